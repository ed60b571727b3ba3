//! The manual's examples work, and its tables are made from the code.

use std::collections::BTreeMap;
use std::fs;

use clix_engine::limits::{self, script, world};
use clix_engine::{BUILTINS, Game, Package, scenario};

#[test]
fn examples_compile_and_their_tests_pass() {
    let pages =
        fs::read_dir("../../docs").unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let mut examples = 0;
    for page in pages.chain(["../../README.md".into()]) {
        // A test is for the game above it on its page, or else for tic-tac-toe.
        let mut script = fs::read_to_string("../../games/tic-tac-toe.tile").unwrap();
        for block in fs::read_to_string(&page).unwrap().split("```").skip(1).step_by(2) {
            let (language, text) = block.split_once('\n').unwrap();
            match language {
                "tiler" if text.contains("\nturn ") => script = text.to_owned(),
                "tiler" => script = format!("{text} turn white, black {{ pick([1]); }}"),
                "test" => {}
                _ => continue,
            }
            let game = Game::compile(Package::of_script("example", script.as_str()));
            let game = game.unwrap_or_else(|report| panic!("{page:?}: {report}"));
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
    for name in clix_world::sprites::names() {
        groups
            .entry(name.split_once('/').map_or("", |(group, _)| group))
            .or_default()
            .push(format!("`{name}`"));
    }
    groups.into_values().map(|names| format!("- {}\n", names.join(", "))).collect()
}

fn limit_rows() -> String {
    let rows = [
        ("megabytes of a script", script::SOURCE >> 20),
        ("blocks, brackets and operators inside one another", script::NESTING),
        ("classes, and attributes of a class", script::CLASSES),
        ("rules", script::RULES),
        ("seats", script::SEATS),
        ("variables and values that a function holds at once", script::REGISTERS),
        ("calls inside calls", script::MATCH.calls),
        ("`suppose`s inside one another", script::MARK_DEPTH - 1),
        ("megabytes of memory in a match", script::MATCH.memory >> 20),
        ("millions of instructions for one move", limits::FUEL as usize / 1_000_000),
        ("tiles along a board's side", world::SIDE as usize),
        ("boards", world::GRIDS),
        ("tiles on all boards", world::CELLS),
        ("options of a pick", limits::OPTIONS),
        ("characters of a typed line", limits::TYPED),
        ("bytes of a printed line, a prompt or a button", limits::LINE),
        ("characters shown of an attribute, a label or a tile's text", limits::CAPTION),
        ("seconds of a pause", limits::PAUSE as usize),
    ];
    rows.map(|(what, limit)| format!("| {what} | {limit} |\n")).concat()
}

#[test]
fn the_page_of_built_ins_is_current() {
    let page = format!(
        "# Built-ins\n\n\
         <!-- Made by `UPDATE=1 cargo test -p clix-engine --test manual`. -->\n\n\
         What the engine offers a [tiler](tiler.md) script, besides the forms on that page. A `place` is a tile, a\n\
         piece or a coord. A `seat`, `color`, `picture` or `sprite` is a string that names one.\n\n\
         {}## Sprites\n\n{}\n## Limits\n\n| Of | Most |\n|---|--:|\n{}",
        builtins(),
        sprites(),
        limit_rows()
    );
    let path = "../../docs/builtins.md";
    if std::env::var_os("UPDATE").is_some() {
        fs::write(path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page, "run this test with UPDATE=1");
}
