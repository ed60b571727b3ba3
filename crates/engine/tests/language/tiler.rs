//! Runs the files under `tiler/`, each of which holds programs with `// ---` between them.
//!
//! A comment that begins in lower case is a diagnostic, or else a line of a scripted match (see `docs/testing.md`).

use std::fs;

use clix_engine::{Game, Package, scenario};

use crate::inline::{MARKS, files, is_updating, with_diagnostics, without_diagnostics};

const SEPARATOR: &str = "\n// ---\n";

/// The lines of a scripted match, each on the line of the file where it stands.
fn script_of(text: &str, first_line: usize) -> String {
    let lines = text.lines().map(|line| {
        let comment = line.find("// ").map_or("", |at| &line[at..]);
        let is_script =
            comment.get(3..).is_some_and(|rest| rest.starts_with(|char: char| char.is_ascii_lowercase()));
        if is_script && !MARKS.iter().any(|mark| comment.starts_with(mark)) { &comment[3..] } else { "" }
    });
    "\n".repeat(first_line) + &lines.collect::<Vec<_>>().join("\n")
}

/// Gives the text with the diagnostics that it really gets.
fn check(name: &str, text: &str, first_line: usize, failures: &mut Vec<String>) -> String {
    let program = without_diagnostics(text);
    let mut package = Package::of_script("game", program.trim_start_matches('\n'));
    package.files.insert("assets/unit.png".to_owned(), Vec::new());
    let compiled = Game::compile(package);
    let report = compiled.as_ref().map_or_else(|report| report, |game| game.board().unwrap().warnings());
    let blank = &program[..program.len() - program.trim_start_matches('\n').len()];
    let actual = blank.to_owned() + &with_diagnostics(&program[blank.len()..], &report.entries());
    let place = format!("{name}:{}", first_line + 1);
    let script = script_of(text, first_line);
    match compiled {
        Err(report) if !script.trim().is_empty() => {
            failures.push(format!("{place} must be played, but does not compile:\n{report}"));
            return text.to_owned();
        }
        Ok(_) if script.trim().is_empty() && report.is_empty() => {
            failures.push(format!("{place} checks nothing"))
        }
        Ok(ref game) => match scenario::run(game, name, script.as_bytes()) {
            Ok(verdicts) => {
                failures.extend(verdicts.into_iter().filter_map(|verdict| Some(verdict.failure?.to_string())))
            }
            Err(report) => failures.push(report.to_string()),
        },
        Err(_) => {}
    }
    if actual != text && !is_updating() {
        failures.push(format!("{place} gets other diagnostics:\n{actual}"));
    }
    actual
}

fn check_folder(folder: &str) {
    let mut failures = Vec::new();
    for path in files(folder) {
        let name = format!("{folder}/{}", path.file_name().unwrap().display());
        let (text, mut line, mut parts) = (fs::read_to_string(&path).unwrap(), 0, Vec::new());
        for part in text.split(SEPARATOR) {
            parts.push(check(&name, part, line, &mut failures));
            line += part.lines().count() + 2;
        }
        if parts.join(SEPARATOR) != text && is_updating() {
            fs::write(path, parts.join(SEPARATOR)).unwrap();
        }
    }
    assert!(failures.is_empty(), "{} failed:\n\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn programs_do_what_the_reference_says() {
    check_folder("tiler/programs");
}

#[test]
fn mistakes_get_their_diagnostics() {
    check_folder("tiler/mistakes");
}
