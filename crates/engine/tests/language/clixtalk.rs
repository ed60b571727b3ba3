//! Runs the files under `clixtalk/`, each of which is one program.
//!
//! `// expect:` is a line that it prints, and `// file:` begins a module. What ends it early is written as an
//! `error:`. One that compiles is also run with a collection after every allocation, and with its top level
//! short of registers, and must do the same.

use std::fs;

use clix_engine::limits::script::{PROGRAM, Room};
use clix_engine::program::{Program, Stop, Terms};
use clix_engine::{Entry, Report};

use crate::inline::{files, is_updating, with_diagnostics, without_diagnostics};

const MODULE: &str = "// file: ";

/// By name, with the main one first. Each has blank lines in place of the others, to keep its lines' numbers.
fn modules(text: &str) -> Vec<(&str, String)> {
    let mut modules = vec![("main.clix", String::new())];
    for (number, line) in text.lines().enumerate() {
        modules.extend(line.strip_prefix(MODULE).map(|name| (name, "\n".repeat(number))));
        modules.last_mut().unwrap().1 += &format!("{line}\n");
    }
    modules
}

pub fn compile(text: &str) -> Result<Program, Report> {
    let modules = modules(text);
    let mut load =
        |path: &str| Ok(modules.iter().find(|(name, _)| *name == path).map(|(_, text)| text.clone().into()));
    Program::compile("main.clix", modules[0].1.as_bytes(), &mut load)
}

/// What it prints, and the error that ends it, if any.
pub fn run(program: &Program, terms: Terms) -> (String, Vec<Entry>) {
    let mut out = Vec::new();
    let errors = match program.run(terms, &mut out) {
        Ok(_) => Vec::new(),
        Err(Stop::Crashed(crash)) => crash.report.entries(),
        Err(Stop::Unheard(error)) => panic!("{error}"),
    };
    (String::from_utf8(out).unwrap(), errors)
}

/// Of a program that must compile and come to its end.
pub fn output(text: &str) -> String {
    let (out, errors) = run(&compile(text).unwrap_or_else(|report| panic!("{report}")), Terms::default());
    assert_eq!(errors, []);
    out
}

/// Gives the text with the diagnostics that it really gets.
fn check(text: &str) -> Result<String, String> {
    let bare = without_diagnostics(text);
    let expected = bare.lines().filter_map(|line| line.split_once("// expect:"));
    let expected: String =
        expected.map(|(_, line)| format!("{}\n", line.strip_prefix(' ').unwrap_or(line))).collect();
    let program = match compile(&bare) {
        Ok(program) => program,
        Err(report) if expected.is_empty() && !report.render(false).is_empty() => {
            return Ok(with_diagnostics(&bare, &report.entries()));
        }
        Err(report) => return Err(format!("must run, but does not compile:\n{report}")),
    };
    let terms = Terms { fuel: 100_000_000, ..Terms::default() };
    let (out, errors) = run(&program, terms);
    if let Some((line, _)) =
        (1..).zip(out.lines().chain([""]).zip(expected.lines().chain([""]))).find(|(_, (a, b))| a != b)
    {
        return Err(format!("differs in line {line} of what it prints:\n{out}{errors:?}"));
    }
    let crowd: String = (0..300).map(|n| format!(" crowd{n}")).collect();
    let crowded = format!("(if (true (var (int{crowd})))) {bare}");
    let collecting = Terms { room: Room { slack: 0, ..PROGRAM }, ..terms };
    for (how, (other, ending)) in
        [("collecting", run(&program, collecting)), ("crowded", run(&compile(&crowded).unwrap(), terms))]
    {
        if other != out
            || !ending.iter().map(|error| &error.message).eq(errors.iter().map(|error| &error.message))
        {
            return Err(format!("runs differently when {how}:\n{other}{ending:?}"));
        }
    }
    let entries = [program.warnings().entries(), errors].concat();
    if out.is_empty() && entries.is_empty() {
        return Err("checks nothing".to_owned());
    }
    Ok(with_diagnostics(&bare, &entries))
}

fn check_folder(folder: &str) {
    let mut failures = Vec::new();
    for path in files(&format!("clixtalk/{folder}")) {
        let (name, text) = (path.file_name().unwrap().display(), fs::read_to_string(&path).unwrap());
        match check(&text) {
            Ok(actual) if actual == text => {}
            Ok(actual) if is_updating() => fs::write(&path, actual).unwrap(),
            Ok(actual) => failures.push(format!("{name} gets other diagnostics:\n{actual}")),
            Err(failure) => failures.push(format!("{name} {failure}")),
        }
    }
    assert!(failures.is_empty(), "{} failed:\n\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn each_production_of_the_grammar_works() {
    check_folder("productions");
}

#[test]
fn values_and_built_ins_do_what_the_reference_says() {
    check_folder("programs");
}

#[test]
fn mistakes_get_their_diagnostics() {
    check_folder("mistakes");
}

#[test]
fn faults_name_their_cause_and_their_line() {
    check_folder("faults");
}

#[test]
fn every_built_in_has_a_test() {
    let texts: String =
        files("clixtalk/programs").iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    for entry in clix_compiler::clixtalk::BUILTINS.iter().flat_map(|group| group.entries) {
        let name = entry.signatures().next().unwrap().split([' ', '(']).nth(1).unwrap();
        assert!(texts.contains(&format!("(&{name} ")), "&{name}");
    }
}

#[test]
fn a_title_and_players_reach_the_engine() {
    let program = compile("(players 2 4) (title 'Шашки') (tick (() (return 1)))").unwrap();
    let outline = program.outline();
    assert_eq!((outline.title.as_deref(), outline.players.clone()), (Some("Шашки"), Some(2..=4)));
    assert_eq!(Vec::from_iter(outline.handlers.keys()), ["tick"]);
}

#[test]
fn a_trace_has_each_call_with_its_source_line() {
    let program = compile(
        "(import util)\n(proc twice ()\n  (down 3))\n(twice)\n\
         // file: util.clix\n(proc down ((int n))\n  (if ((== n 0) (throw 'deep')))\n  (down (- n 1)))",
    );
    let Err(Stop::Crashed(crash)) = program.unwrap().run(Terms::default(), &mut Vec::new()) else { panic!() };
    let trace = [
        "util.clix:7 in down: (if ((== n 0) (throw 'deep')))",
        "util.clix:8 in down, 3 times: (down (- n 1)))",
        "main.clix:3 in twice: (down 3))",
        "main.clix:4 in the top level: (twice)",
    ];
    assert_eq!(crash.trace, trace);
}

#[test]
fn a_program_means_the_same_however_it_is_saved() {
    let text = "// A note.\n(proc größe ()\n    { 象棋 }\n    (&print 'Á\\tb 🎲'))\n(größe)\n";
    let compile = |bytes: &[u8]| Program::compile("main.clix", bytes, &mut |_| Ok(None));
    for saved in [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace("    ", "\t"),
    ] {
        assert_eq!(run(&compile(saved.as_bytes()).unwrap(), Terms::default()).0, "Á\tb 🎲\n");
    }
    let latin = || b"(&print 'Caf\xe9')".to_vec();
    let module = Program::compile("main.clix", b"(import old)", &mut |_| Ok(Some(latin())));
    for (report, file) in [(compile(&latin()).unwrap_err(), "main.clix"), (module.unwrap_err(), "old.clix")] {
        let entry = &report.entries()[0];
        assert!(entry.message.contains("UTF-8") && entry.file == file && entry.column == 13, "{entry:?}");
    }
}
