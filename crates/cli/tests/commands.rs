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

#[test]
fn playtest_finds_lines_that_never_run_faults_and_endless_games() {
    let folder = tempfile::tempdir().unwrap();
    let playtest = |script: &str| {
        fs::write(folder.path().join("g.tile"), script).unwrap();
        let outcome = clix(
            folder.path(),
            &["playtest", "g.tile", "--games", "24", "--picks", "50", "--json", "--replays", "out"],
        );
        (outcome.status, serde_json::from_str::<Value>(&outcome.out).unwrap())
    };
    let (status, report) = playtest(
        "turn a, b { if (pick([1, 2]) == 1) { win(me); } }
         end {
             case 1: if (round > 2) { draw(); }
             case 2: if (round > 3) {
                 print('too late');
             }
         }",
    );
    assert_eq!(
        (status, &report["games"], &report["neverRan"]),
        (0, &json!(24), &json!([{"file": "g.tile", "line": 5}]))
    );
    let counts =
        [&report["wins"]["a"], &report["wins"]["b"], &report["draws"]].map(|count| count.as_u64().unwrap());
    assert!(counts.iter().sum::<u64>() == 24 && counts[0] > counts[1], "{report}");

    let (status, report) = playtest("turn a {\n print(6 / pick([0, 1, 2]));\n}");
    assert_eq!((status, &report["unfinished"], &report["endless"]["games"]), (1, &json!(24), &json!(24)));
    let [fault] = &report["faults"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!((&fault["line"], &fault["moves"]), (&json!(2), &json!([{"seat": "a", "move": "0"}])));
    let replayed = clix(folder.path(), &["replay", fault["replay"].as_str().unwrap()]);
    assert!(replayed.status == 1 && replayed.err.contains("divides by zero"), "{}", replayed.err);
}

#[test]
fn test_runs_a_folders_scripted_matches() {
    let folder = tempfile::tempdir().unwrap();
    clix(folder.path(), &["new", "g"]);
    let none = clix(folder.path(), &["test", "g"]);
    assert!(none.status == 1 && none.err.contains("no tests"), "{}", none.err);

    fs::create_dir(folder.path().join("g/tests")).unwrap();
    fs::write(folder.path().join("g/tests/a.test"), "\u{feff}test: opening\r\nmoves: 0,0\r\nturn: 1\r\n")
        .unwrap();
    let good = clix(folder.path(), &["test", "g"]);
    assert_eq!((good.status, good.out.as_str()), (0, "ok     tests/a.test  opening\n1 passed, 0 failed\n"));

    fs::write(folder.path().join("g/tests/b.test"), "moves: 0,0\nwaiting: black\n").unwrap();
    let bad = clix(folder.path(), &["test", "g/main.tile"]);
    assert!(
        bad.status == 1 && bad.out.ends_with("1 passed, 1 failed\n") && bad.err.contains("tests/b.test:2"),
        "{}",
        bad.err
    );
}

#[test]
fn every_bundled_game_passes_its_tests_and_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let paths = fs::read_dir("games").unwrap().map(|entry| entry.unwrap().path());
    let games = paths.filter(|path| path.is_file() || path.join("game.toml").exists());
    for name in games.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()) {
        let tested = clix(folder.path(), &["test", &name]);
        assert_eq!((tested.status, tested.err.as_str()), (0, ""), "{name}");
        assert_eq!(clix(folder.path(), &["render", &name, "-o", "out.png"]).status, 0, "{name}");
        assert!(fs::read(folder.path().join("out.png")).unwrap().starts_with(b"\x89PNG"));
    }
    assert_eq!(clix(folder.path(), &["render", "chess", "-o", "chess.tile"]).status, 2);
    assert_eq!(clix(folder.path(), &["render", "chess", "-o", "missing/out.png"]).status, 1);
}

/// Each file holds its game and its result, so these pin the random generator and the order of options.
#[test]
fn matches_that_earlier_releases_saved_still_replay() {
    let paths: Vec<_> = fs::read_dir("tests/replays").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let saved: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let replayed = clix(Path::new("."), &["replay", path.to_str().unwrap()]);
        assert_eq!(
            replayed.out.lines().last(),
            saved["result"]["message"].as_str(),
            "{path:?}: {}",
            replayed.err
        );
    }
}

#[test]
fn a_world_is_checked_built_and_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let run = |args: &[&str]| clix(folder.path(), args);
    write("world.json", r#"{"Levels": [{"Width": 9, "Height": 9}], "SimpleObjects": [{"PolyGrpIdx": 0}]}"#);
    write("main.clix", "(&print nothing)");
    let entries: Value = serde_json::from_str(&run(&["check", ".", "--json"]).out).unwrap();
    assert_eq!([&entries[0]["file"], &entries[1]["file"]], ["world.json", "main.clix"]);
    assert!(run(&["build", "."]).status == 1 && !folder.path().join("bitmap.json").exists());

    write(
        "vertex.json",
        r#"{"PolyGroups": [{"PolyList": [0]}], "Polygons": [{"VertexList": ["AAAAAAAAAAAA", "AP4AAAEAAAAA"]}]}"#,
    );
    write("main.clix", "");
    assert_eq!(run(&["build", "."]).status, 0);
    assert!(fs::read_to_string(folder.path().join("bitmap.json")).unwrap().contains(r#"{"BitmapIdx": 0}"#));
    assert_eq!(run(&["check", "."]).out, "world.json has no errors.\nmain.clix has no errors.\n");
    assert_eq!(run(&["render", ".", "-o", "level.png"]).status, 0);
    assert!(fs::read(folder.path().join("level.png")).unwrap().starts_with(b"\x89PNG"));
    assert!(run(&["render", ".", "-o", "level.png", "--level", "1"]).err.contains("no level 1"));
}

#[test]
fn each_template_for_cards_makes_a_game_that_plays() {
    let folder = tempfile::tempdir().unwrap();
    for template in ["cards", "tabletop", "crazy-eights", "klondike"] {
        let name = format!("my-{template}");
        assert_eq!(clix(folder.path(), &["new", &name, "--template", template]).status, 0);
        let tried = clix(folder.path(), &["playtest", &name, "--games", "2", "--picks", "30"]);
        assert!(tried.status == 0 && tried.out.starts_with("My "), "{}{}", tried.out, tried.err);
    }
    let run = clix_with(folder.path(), &["sim", "my-cards"], b"{\"bot\": \"p1\"}\n");
    let answers = Vec::from_iter(run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(
        answers[0]["waiting"][0]["legal"].as_array().unwrap().contains(&answers[1]["move"]),
        "{}",
        run.out
    );
}

#[test]
fn a_new_world_is_played_by_lines_and_playtested() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(clix(folder.path(), &["new", "glade", "--template", "world"]).status, 0);
    let script = folder.path().join("glade/main.clix");
    let faulty = "\n(var (array none)) (acquire (() (&pop none)))";
    fs::write(&script, fs::read_to_string(&script).unwrap() + faulty).unwrap();
    let moves = ["down", "down", "acquire coin"].map(|text| json!({"seat": "p1", "move": text}));
    let lines = moves.into_iter().chain([
        json!({"join": "p3"}),
        json!({"leave": "p1"}),
        json!({"tick": 60}),
        json!({"leave": "p1"}),
    ]);
    let run = clix_with(
        folder.path(),
        &["sim", "glade"],
        String::from_iter(lines.map(|line| format!("{line}\n"))).as_bytes(),
    );
    let answers = Vec::from_iter(run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(answers[2]["waiting"][0]["legal"].as_array().unwrap().contains(&json!("acquire coin")));
    assert_eq!((&answers[6]["turn"], &answers[6]["waiting"][0]["seat"]), (&json!(3), &json!("p3")));
    assert_eq!(answers[7]["refused"], "p1 has not joined.");
    assert!(run.status == 0 && run.err.contains("(&pop none)"), "{}", run.err);

    let tried = clix(folder.path(), &["playtest", "glade", "--games", "4", "--json", "--replays", "found"]);
    let fault = &serde_json::from_str::<Value>(&tried.out).unwrap()["faults"][0];
    assert_eq!((tried.status, &fault["file"]), (1, &json!("main.clix")));
    assert!(clix(folder.path(), &["replay", fault["replay"].as_str().unwrap()]).err.contains("(&pop none)"));
    assert!(clix(folder.path(), &["perft", "glade", "--depth", "1"]).err.contains("Glade is a world"));
}
