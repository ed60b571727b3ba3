//! `clix run` and `clix check` on Clixtalk, as a shell meets them.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// With its address space capped at 4 GiB.
fn command(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -v 4194304; exec "$@""#, "sh", env!("CARGO_BIN_EXE_clix")]);
    command.args(args).current_dir(folder);
    command
}

fn clix(folder: &TempDir, args: &[&str]) -> (i32, String, String) {
    let output = command(folder.path(), args).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

#[test]
fn a_program_runs_with_the_modules_of_its_own_folder() {
    let folder = folder_of(&[
        ("game/main.clix", "(import (ai dice)) (&print 'rolled' (roll))"),
        ("game/ai/dice.clix", "(func int roll () (return (&random 1000000)))"),
        ("chess.tile", ""),
    ]);
    let first = clix(&folder, &["run", "game/main.clix"]);
    assert!(first.0 == 0 && first.1.starts_with("rolled ") && first.2.is_empty(), "{first:?}");
    assert_eq!(clix(&folder, &["run", "game", "--seed", "0"]), first);
    assert_ne!(clix(&folder, &["run", "game", "--seed", "1"]), first);
    assert_eq!(clix(&folder, &["check", "game"]).1, "main.clix has no errors.\n");
    assert_eq!(clix(&folder, &["check", "game/main.clix", "--json"]), (0, "[]\n".into(), String::new()));

    for (args, told) in [
        (["run", "gone.clix"], "gone.clix"),
        (["run", "game/main"], "Did you mean game/main.clix?"),
        (["run", "chess.tile"], "clix play"),
    ] {
        let (status, out, err) = clix(&folder, &args);
        assert!(status == 1 && out.is_empty() && err.contains(told), "{args:?}: {err}");
    }
    assert_eq!(clix(&folder, &["run"]).0, 2);
}

#[test]
fn an_error_names_its_module_and_nothing_runs() {
    let folder = folder_of(&[
        ("main.clix", "(import util)\n(&print 1)"),
        ("util.clix", "(var (int a))\n(&print (a + 1))"),
    ]);
    let (status, out, err) = clix(&folder, &["run", "main.clix"]);
    assert!(status == 1 && out.is_empty() && err.contains("util.clix:2:9"), "{err}");
    let (status, out, _) = clix(&folder, &["check", "main.clix", "--json"]);
    let entry = json!({
        "severity": "error", "message": "`+` comes before its operands, inside parentheses",
        "hint": "write `(+ a 1)`\n(&print (+ a 1))", "file": "util.clix", "line": 2, "column": 9,
    });
    assert_eq!((status, serde_json::from_str::<Value>(&out).unwrap()), (1, json!([entry])));
}

#[test]
fn a_fault_keeps_what_was_printed_and_shows_a_trace() {
    let folder =
        folder_of(&[("main.clix", "(proc half ((int n))\n  (&print (/ 10 n)))\n(half 2)\n(half 0)\n")]);
    let (status, out, err) = clix(&folder, &["run", "main.clix"]);
    assert_eq!((status, out.as_str()), (1, "5\n"));
    for part in [
        "divides by zero",
        "main.clix:2 in half: (&print (/ 10 n)))",
        "main.clix:4 in the top level: (half 0)",
    ] {
        assert!(err.contains(part), "{err}");
    }
}

#[test]
fn running_away_gets_a_short_error_that_names_the_limit() {
    let locals: String = (0..240).map(|n| format!(" v{n}")).collect();
    for (text, limit) in [
        ("(proc a () (b)) (proc b () (a)) (a)".to_owned(), "100000"),
        (format!("(proc wide () (var (int{locals})) (wide)) (wide)"), "100000"),
        ("(let s 'x') (while true (+= s s))".to_owned(), "256 MB"),
        ("(var (array a)) (while true (&push a 0))".to_owned(), "256 MB"),
        (
            "(class Big (public (vector int (29000000) v))) (var (array a)) (while true (&push a (Big)))"
                .to_owned(),
            "256 MB",
        ),
        ("(var (vector long (100000 100000) v))".to_owned(), "30000000"),
        ("(&print ".repeat(200_000), "256"),
    ] {
        let (status, _, err) = clix(&folder_of(&[("main.clix", &text)]), &["run", "main.clix"]);
        assert!(status == 1 && err.contains("limit") && err.contains(limit) && err.len() < 5000, "{err}");
    }
}

#[cfg(unix)]
#[test]
fn no_link_leads_an_import_outside_the_folder() {
    let folder = folder_of(&[
        ("secret/words.clix", "(&print 'secret')"),
        ("game/file.clix", "(import words)"),
        ("game/folder.clix", "(import (linked words))"),
    ]);
    std::os::unix::fs::symlink("../secret/words.clix", folder.path().join("game/words.clix")).unwrap();
    std::os::unix::fs::symlink("../secret", folder.path().join("game/linked")).unwrap();
    for main in ["game/file.clix", "game/folder.clix"] {
        let (status, out, err) = clix(&folder, &["run", main]);
        assert!(status == 1 && out.is_empty() && err.contains("outside the game's folder"), "{err}");
    }
}

#[test]
fn a_program_stops_when_nobody_reads_it() {
    let folder = folder_of(&[("main.clix", "(while true (try e ((&print 'yes'))))")]);
    let mut child = command(folder.path(), &["run", "main.clix"]).stdout(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "yes");
    assert!(child.wait().unwrap().success());
}
