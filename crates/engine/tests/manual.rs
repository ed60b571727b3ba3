//! The manual's examples work, and its tables are made from the code.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use clix_engine::program::{Program, Terms};
use clix_engine::world::files::{Table, Type};
use clix_engine::world::live::DECLARED;
use clix_engine::{BUILTINS, Game, Package, scenario, worlds};

/// Each page of the manual, with the language and the text of each of its examples.
fn pages() -> impl Iterator<Item = (PathBuf, Vec<(String, String)>)> {
    let pages =
        fs::read_dir("../../docs").unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    pages.chain(["../../README.md".into()]).map(|page| {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
        (page, blocks.map(|(language, text)| (language.to_owned(), text.to_owned())).collect())
    })
}

#[test]
fn examples_compile_and_their_tests_pass() {
    let mut examples = 0;
    for (page, blocks) in pages() {
        // A test is for the game above it on its page, or else for tic-tac-toe.
        let mut package = Package::of_script("example", fs::read("../../games/tic-tac-toe.tile").unwrap());
        // A world has the settings above it, and `clix more` adds to its script.
        let (mut settings, mut script) = (String::new(), String::new());
        let world = |main: &str, text: &str, settings: &str| Package {
            name: "example".into(),
            main: main.into(),
            files: [(main, text), ("game.toml", settings)]
                .map(|(path, text)| (path.into(), text.into()))
                .into(),
        };
        for (language, text) in blocks.iter().map(|(language, text)| (language.as_str(), text.as_str())) {
            package = match language {
                "tiler" if text.contains("\nturn ") => Package::of_script("example", text),
                "tiler" => {
                    Package::of_script("example", format!("{text} turn white, black {{ pick([1]); }}"))
                }
                "clix" | "clix more" => {
                    script = if language == "clix" { text.to_owned() } else { script + text };
                    world("main.clix", &script, &settings)
                }
                "world" => world("world.json", text, ""),
                "toml" => {
                    settings = text.to_owned();
                    world("world.json", "{}", text)
                }
                "test" => package,
                _ => continue,
            };
            let game = Game::compile(package.clone()).unwrap_or_else(|report| panic!("{page:?}: {report}"));
            assert!(!game.is_world() || game.warnings().is_empty(), "{page:?}");
            let tests = if language == "test" { text } else { "turn: 0" };
            for verdict in scenario::run(&game, "example.test", tests.as_bytes()).unwrap() {
                assert_eq!(verdict.failure.map(|report| report.to_string()), None, "{page:?}");
            }
            examples += 1;
        }
    }
    assert!(examples >= 9);
}

fn builtins() -> String {
    let owners = [
        ("", "Functions and values"),
        ("Board", "Boards"),
        ("Tile", "Tiles"),
        ("piece", "Pieces"),
        ("Move", "Moves"),
        ("coord", "Coords"),
        ("look", "Looks of pieces and tiles"),
        ("boardLook", "Looks of boards"),
    ];
    let mut rows: BTreeMap<&str, String> = BTreeMap::new();
    for builtin in BUILTINS.iter().filter(|builtin| !builtin.signature.contains(['$', '='])) {
        let (result, usage) = builtin.signature.split_once(' ').unwrap();
        let (owner, usage) = usage.split_once('.').unwrap_or(("", usage));
        assert!(!builtin.help.is_empty() && owners.iter().any(|(known, _)| *known == owner), "{usage}");
        let result = if result == "void" { String::new() } else { format!("`{result}`") };
        *rows.entry(owner).or_default() += &format!("| `{usage}` | {result} |{} |\n", builtin.help);
    }
    owners
        .map(|(owner, title)| format!("## {title}\n\n| Name | Gives | |\n|---|---|---|\n{}\n", rows[owner]))
        .concat()
}

fn sprites() -> String {
    let mut groups: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let names = clix_world::sprites::names();
    for name in &names {
        groups
            .entry(name.split_once('/').map_or("", |(group, _)| group))
            .or_default()
            .push(format!("`{name}`"));
    }
    groups.into_values().map(|names| format!("- {}\n", names.join(", "))).collect()
}

#[test]
fn the_page_of_built_ins_is_current() {
    let page = format!(
        "# tiler's built-ins\n\n\
         <!-- Made by `UPDATE=1 cargo test -p clix-engine --test manual`. -->\n\n\
         What the engine offers a [tiler](tiler.md) script, besides the forms on that page. A `place` is a tile, a\n\
         piece or a coord. A `seat`, `color`, `picture` or `sprite` is a string that names one.\n\n\
         {}## Sprites\n\n{}",
        builtins(),
        sprites(),
    );
    keep_current("builtins.md", &page);
}

fn keep_current(name: &str, page: &str) {
    let (path, page) = (format!("../../docs/{name}"), format!("{}\n", page.trim_end()));
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page, "run this test with UPDATE=1");
}

/// A row for the forms of one built-in, each written as `int abs(int n)`.
fn clixtalk_row<'a>(signatures: impl Iterator<Item = &'a str>, help: &str) -> String {
    let mut name = "";
    let forms = signatures.map(|signature| {
        let (result, rest) = signature.split_once(' ').unwrap();
        let params;
        (name, params) = rest.trim_end_matches(')').split_once('(').unwrap();
        let params = params.split_terminator(", ").map(|param| format!("`{}`", param.replace("...", "…")));
        let params = Some(Vec::from_iter(params).join(", ")).filter(|params| !params.is_empty());
        let result = if result == "void" { String::new() } else { format!(" → `{result}`") };
        params.unwrap_or("nothing".to_owned()) + &result
    });
    let forms = Vec::from_iter(forms).join("<br>");
    format!("| `&{name}` | {forms} |{help} |\n")
}

#[test]
fn the_page_of_clixtalks_built_ins_is_current() {
    let table = |title: &str, rows: String| {
        format!("## {title}\n\n| Name | Takes and gives | |\n|---|---|---|\n{rows}\n")
    };
    let groups = clix_compiler::clixtalk::BUILTINS.iter().map(|group| {
        table(
            group.name,
            group.entries.iter().map(|entry| clixtalk_row(entry.signatures(), entry.help)).collect(),
        )
    });
    let engines = worlds::BUILTINS.iter().filter(|builtin| !builtin.signature.contains('$'));
    let engines = engines.map(|builtin| clixtalk_row([builtin.signature].into_iter(), builtin.help));
    let page = format!(
        "# Clixtalk's built-ins\n\n\
         <!-- Made by `UPDATE=1 cargo test -p clix-engine --test manual`. -->\n\n\
         A [Clixtalk](clixtalk.md) call takes the first form that its arguments fit, or widen to. With an element of an\n\
         array or a map, the form is chosen as the program runs. `any` is a value of any type, a `sequence` is an array\n\
         or a vector, and a `key` is a number, a string or an object. `…` stands for any number of arguments.\n\n\
         The engine's classes and events are on [a page of their own](world-classes.md). A parameter with `?` may be left out.\n\n\
         {}{}",
        String::from_iter(groups),
        table("The engine's functions", engines.collect()),
    );
    keep_current("clixtalk-builtins.md", &page);
}

/// An example whose first line is `// NAME.clix` is a module for those after it. Each other prints what its
/// `// prints:` comments say.
#[test]
fn clixtalks_examples_print_what_they_say() {
    let mut modules = BTreeMap::new();
    let examples = pages().flat_map(|(_, blocks)| blocks).filter(|(language, _)| language == "clixtalk");
    let printed = examples.map(|(_, text)| {
        let mut load = |path: &str| Ok(modules.get(path).cloned());
        let program = Program::compile("example.clix", text.as_bytes(), &mut load)
            .unwrap_or_else(|report| panic!("{report}"));
        let mut out = Vec::new();
        program.run(Terms::default(), &mut out).unwrap();
        let said = text.lines().filter_map(|line| Some(format!("{}\n", line.split_once("// prints: ")?.1)));
        assert_eq!((String::from_utf8(out).unwrap(), program.warnings().entries()), (said.collect(), vec![]));
        let name = text
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("// "))
            .filter(|name| name.ends_with(".clix"));
        modules.extend(name.map(|name| (name.to_owned(), text.clone().into_bytes())));
    });
    assert!(printed.count() >= 10);
}

#[test]
fn the_page_of_a_worlds_fields_is_current() {
    let tables = Table::ALL.iter().map(|table| {
        let rows = table.fields().chunk_by(|a, b| a.1 == b.1).map(|run| {
            let names = Vec::from_iter(run.iter().map(|(field, _)| field.name())).join("`, `");
            format!("| `{names}` | {} |\n", described(run[0].1))
        });
        format!("## {}\n\n| Field | Holds |\n|---|---|\n{}\n", table.name(), String::from_iter(rows))
    });
    let page = format!(
        "# A world's fields\n\n<!-- Made by `UPDATE=1 cargo test -p clix-engine --test manual`. -->\n\n\
         The tables of a [world's files](world-files.md). A field that is left out is 0, no, -1 or empty, unless it has a\n\
         default here. Where an index has no table here, its record's `ObjTyp` or a flag that begins with `Is` says which.\n\n\
         {}",
        String::from_iter(tables),
    );
    keep_current("world-fields.md", &page);
}

#[test]
fn the_page_of_a_worlds_classes_is_current() {
    let classes = DECLARED.iter().filter(|class| !class.help.is_empty());
    let summary = classes.clone().map(|class| {
        format!(
            "| `{}` | {} |{} |\n",
            class.name,
            class.parent.map_or(String::new(), |parent| format!("`{parent}`")),
            class.help
        )
    });
    let fields = classes.flat_map(|class| {
        class.runs.iter().filter(|run| run.access != "private").map(|run| {
            let (names, access) = (
                Vec::from_iter(run.words()).join("`, `"),
                if run.access == "public" { "" } else { ", read only" },
            );
            format!("| `{}` | `{names}` | `{}`{access} |{} |\n", class.name, run.ty, run.help)
        })
    });
    let events = worlds::EVENTS.iter().chain(worlds::CARD_VERBS);
    let page = format!(
        "# A world's classes and events\n\n<!-- Made by `UPDATE=1 cargo test -p clix-engine --test manual`. -->\n\n\
         Every container, object, event and verb of a [world](worlds.md), by its name in Clixtalk. A multilevel has no class: it\n\
         comes from `MultiLevels` in the [files](world-files.md), and `&reveal` changes what a stack shows. A background is an\n\
         `Item` in a level's `ImageList`.\n\n\
         ## Containers and objects\n\n| Class | Extends | |\n|---|---|---|\n{}\n\
         ## Fields\n\n| Class | Field | Type | |\n|---|---|---|---|\n{}\n\
         A `Character` also has `facing`: `\"up\"`, `\"down\"`, `\"left\"`, `\"right\"` or `\"inward\"`.\n\n\
         ## Events and verbs\n\n| Name | |\n|---|---|\n{}\n\
         ",
        String::from_iter(summary),
        String::from_iter(fields),
        String::from_iter(events.map(|(name, help)| format!("| `{name}` |{help} |\n"))),
    );
    keep_current("world-classes.md", &page);
}

fn described(ty: Type) -> String {
    let (kind, more) = match ty {
        Type::Number => ("number", None),
        Type::Size(usual) => ("number from 0", (usual > 0.0).then(|| format!(", by default {usual}"))),
        Type::Count(usual) => ("whole number from 0", (usual > 0).then(|| format!(", by default {usual}"))),
        Type::Flag(usual) => ("yes or no", usual.then(|| ", by default yes".to_owned())),
        Type::Choice(names) => ("from 0: ", Some(names.join(", "))),
        Type::Index(table) => ("index", table.map(|table| format!(" of `{}`", table.name()))),
        Type::Indexes(table) => ("indexes", table.map(|table| format!(" of `{}`", table.name()))),
        Type::Color => ("colour", None),
        Type::Text => ("string", None),
        Type::Texts => ("strings", None),
        Type::Matrix => ("nine numbers", None),
    };
    kind.to_owned() + &more.unwrap_or_default()
}

#[test]
fn the_page_of_limits_is_current() {
    let rows = clix_limits::all().into_iter().map(|limit| {
        let area = match limit.area {
            "play" => "match",
            area => area,
        };
        format!(
            "| {area} | {} | {} | {} |\n",
            limit.meaning,
            limit.value,
            if limit.refuses { "refused" } else { "cut" }
        )
    });
    let page = format!(
        "# Limits\n\n<!-- Made by `UPDATE=1 cargo test -p clix-engine --test manual`. -->\n\n\
         What goes past a limit is either **refused**, with the reason, or **cut**: the rest is left out, or waits.\n\
         An IPv6 address counts with the rest of its /64, and each node of a cluster counts addresses by itself.\n\n\
         | Of a | What | Limit | Past it |\n|---|---|--:|---|\n{}",
        String::from_iter(rows)
    );
    keep_current("limits.md", &page);
}
