//! The commands for designers, as a shell meets them: what goes to which stream, and the exit status.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

fn clix_with(folder: &Path, args: &[&str], input: &[u8]) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_clix"));
    command
        .args(args)
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { status: output.status.code().unwrap(), out, err }
}

fn clix(folder: &Path, args: &[&str]) -> Outcome {
    clix_with(folder, args, b"")
}

#[test]
fn a_new_game_runs_at_once_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let made = clix(folder.path(), &["new", "king's-road"]);
    assert!(made.out.contains(r"clix play 'king'\''s-road'"), "{}", made.out);
    let script = folder.path().join("king's-road/main.tile");
    assert!(fs::read_to_string(&script).unwrap().contains(r"title 'King\'s road';"));
    assert_eq!(clix(folder.path(), &["check", "king's-road", "--json"]).out, "[]\n");
    assert_eq!(clix(folder.path(), &["perft", "king's-road", "--depth", "2"]).out, "1260\n");

    fs::write(&script, "mine").unwrap();
    assert_eq!(clix(folder.path(), &["new", "king's-road"]).status, 1);
    assert_eq!(fs::read_to_string(&script).unwrap(), "mine");

    assert_eq!(clix(folder.path(), &["new", "drop", "--template", "four-in-a-row"]).status, 0);
    assert_eq!(clix(folder.path(), &["perft", "drop", "--depth", "2"]).out, "49\n");
    let unknown = clix(folder.path(), &["new", "other", "--template", "nope"]);
    assert!(unknown.status == 2 && unknown.err.contains("starter"), "{}", unknown.err);
}

#[test]
fn check_reports_to_people_on_one_stream_and_to_programs_on_the_other() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.tile"), "init { board(3, 3); }\nturn a {\n\tpick(bord);\n}\n").unwrap();
    let plain = clix(folder.path(), &["check", "bad.tile"]);
    assert!(plain.status == 1 && plain.out.is_empty() && plain.err.contains("bad.tile:3:7"), "{}", plain.err);

    let machine = clix(folder.path(), &["check", "bad.tile", "--json"]);
    let mut entries: Value = serde_json::from_str(&machine.out).unwrap();
    assert!(entries[0]["message"].take().as_str().unwrap().contains("`bord`"));
    assert!(entries[0]["hint"].take().as_str().unwrap().contains("pick(board);"));
    let rest = json!([{"severity": "error", "message": null, "hint": null, "file": "bad.tile", "line": 3, "column": 7}]);
    assert_eq!((machine.status, entries), (1, rest));

    assert_eq!(clix(folder.path(), &["check", "missing.tile"]).status, 1);
    assert_eq!(clix(folder.path(), &["check"]).status, 2);
}

#[test]
fn sim_answers_every_line_with_one() {
    let input = b"{\"seat\":\"x\",\"move\":\"1,1\"}\r\n\xff\xfe\n{\"bot\":\"o\",\"effort\":200,\"seed\":7}";
    let outcome = clix_with(Path::new("."), &["sim", "tic-tac-toe"], input);
    let lines: Vec<Value> = outcome.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [first, moved, garbled, bot] = &lines[..] else { panic!("{}", outcome.out) };
    assert_eq!((&first["turn"], &moved["waiting"][0]["seat"], outcome.status), (&json!(0), &json!("o"), 0));
    assert!(garbled["refused"].is_string());
    assert!(moved["waiting"][0]["legal"].as_array().unwrap().contains(&bot["move"]), "{bot}");

    for wrong in [["--players", "5"], ["--option", "size=4"]] {
        assert_eq!(clix(Path::new("."), &["sim", "tic-tac-toe", wrong[0], wrong[1]]).status, 1);
    }
}

#[test]
fn perft_and_bench_print_their_figures() {
    let here = Path::new(".");
    assert_eq!(clix(here, &["perft", "tic-tac-toe", "--depth", "6"]).out, "54720\n");
    assert_eq!(clix(here, &["perft", "tic-tac-toe", "--depth", "1", "--after", "0,0 1,1"]).out, "7\n");
    let illegal = clix(here, &["perft", "tic-tac-toe", "--depth", "1", "--after", "0,0 0,0"]);
    assert!(illegal.status == 1 && illegal.err.contains("'0,0'"), "{}", illegal.err);

    let timed: Value =
        serde_json::from_str(&clix(here, &["bench", "tic-tac-toe", "--playouts", "100", "--json"]).out)
            .unwrap();
    assert_eq!(timed["playouts"], 100);
    assert!((700..830).contains(&timed["moves"].as_u64().unwrap()) && timed["seconds"].is_f64(), "{timed}");
}
