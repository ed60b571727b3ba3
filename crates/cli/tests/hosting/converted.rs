//! Games whose scripts run in Node and in Python.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::running::{Running, call, clix, get};

const LANGUAGES: [(&str, &str); 2] = [("js", "out/main.js"), ("python", "out/main.py")];
const COINS: &str = r#"
(class Coin Item (public (int worth) (array marks)) (cons () (super "coin" "circle") (= worth 2)))
(const PRIZES (&list 1 2))
(var (int total) (map purses) (vector double (2 2) places) (array kept))
(&legend "$" (Coin))
(&level "Vault" (&list "@$$"))
(acquire ("Coin" "Player" ((Event e))
  (let coin (: e object (Coin)))
  (let same (&list (&long 5) 0.5))
  (&push kept same)
  (&push same (&random 100))
  (&shuffle same)
  (&push (: coin marks) places)
  (+= (places 1 1) 0.25)
  (+= total (: coin worth))
  (&put purses (: e source) PRIZES)
  (try caught ((&level "" (&list 1))) (&print caught))
  (if ((> total 2) (&refuse "One is enough.")))
  (&print total kept (&get purses (: e source)) (: coin marks))))
(count (() (&print total kept places)))"#;

fn with_path(folder: &Path, args: &str) -> Command {
    let mut command = clix(folder, args);
    command.env("PATH", std::env::var_os("PATH").unwrap());
    command
}

/// Whether it succeeded, with its standard output and error.
fn run(folder: &Path, args: &str, input: &str) -> (bool, String, String) {
    let piped = || Stdio::piped();
    let mut child = with_path(folder, args).stdin(piped()).stdout(piped()).stderr(piped()).spawn().unwrap();
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [out, said] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.success(), out, said)
}

fn convert(folder: &Path, game: &str, (language, file): (&str, &str)) {
    let (is_done, _, said) = run(folder, &format!("convert --to {language} {game} -o {file}"), "");
    assert!(is_done, "{said}");
}

fn passes_its_tests(folder: &Path, game: &str) {
    for language in LANGUAGES {
        convert(folder, game, language);
        let (has_passed, out, said) = run(folder, &format!("test {game} --converted {}", language.1), "");
        assert!(has_passed && out.starts_with("ok"), "{game} in {}: {out}{said}", language.0);
    }
}

fn edit(file: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(old), "{text}");
    fs::write(file, text.replacen(old, new, 1)).unwrap();
}

fn coins() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("coins.clix"), COINS).unwrap();
    LANGUAGES.into_iter().for_each(|language| convert(folder.path(), "coins.clix", language));
    folder
}

#[test]
fn bundled_games_pass_their_own_tests() {
    for game in ["dungeon", "crazy-eights", "klondike"] {
        passes_its_tests(tempfile::tempdir().unwrap().path(), game);
    }
}

#[test]
fn the_engines_own_cases_pass() {
    for entry in fs::read_dir("../engine/tests/worlds/cases").unwrap() {
        let (path, folder) = (entry.unwrap().path(), tempfile::tempdir().unwrap());
        let (game, text) = (path.file_stem().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        fs::create_dir_all(folder.path().join(game).join("tests")).unwrap();
        let text = format!("\n{text}");
        let mut files =
            Vec::from_iter(text.split("\n== ").skip(1).map(|part| part.split_once('\n').unwrap()));
        files.last_mut().unwrap().0 = "tests/all.test";
        for (name, content) in files {
            let file = folder.path().join(game).join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, content).unwrap();
        }
        passes_its_tests(folder.path(), game);
    }
}

#[test]
fn state_is_shared_and_undone_as_on_the_machine() {
    let folder = coins();
    let moves = ["acquire coin", "right", "acquire coin", "count"];
    let input = String::from_iter(moves.map(|text| format!("{}\n", json!({"seat": "p1", "move": text}))));
    let play = |flag: &str| {
        let (_, out, said) = run(folder.path(), &format!("sim coins.clix --seed 3 {flag}"), &input);
        let mut answers = Vec::from_iter(out.lines().map(|line| line.parse::<Value>().unwrap()));
        answers.iter_mut().for_each(|answer| _ = answer.as_object_mut().unwrap().remove("hash"));
        (answers, said)
    };
    let expected = play("");
    assert_eq!(expected.0[3]["refused"], "One is enough.", "{expected:?}");
    assert!(expected.0[4]["said"][0].as_str().unwrap().ends_with("((0.0 0.0) (0.0 0.25))"), "{expected:?}");
    LANGUAGES.into_iter().for_each(|(_, file)| assert_eq!(play(&format!("--converted {file}")), expected));
}

#[test]
fn a_slip_in_written_code_is_named_and_undone() {
    let folder = coins();
    let slips = [
        ["game.total = 1.5;", "game.total = 1.5", "`total` cannot be set: this is a double"],
        ["game.kept.push({});", "game.kept.append({})", "the engine keeps only"],
        ["game.totl = 1;", "game.totl = 1", "totl"],
        ["world.level(4, []);", "world.level(4, [])", "`&level` cannot take its `name`: this is an int"],
        ["console.log('aside'); nonsense();", "print('aside'); nonsense()", "aside\n"],
        ["process.exit();", "__import__('os')._exit(0)", "the converted program has ended"],
    ];
    let heads = ["function onCount(event) {\n  ", "def on_count(event: world.Event | None):\n    "];
    for slip in slips {
        for (place, language) in LANGUAGES.into_iter().enumerate() {
            convert(folder.path(), "coins.clix", language);
            edit(
                &folder.path().join(language.1),
                heads[place],
                &format!("{}{}\n    ", heads[place], slip[place]),
            );
            let input = json!({"seat": "p1", "move": "count"}).to_string();
            let (_, out, said) =
                run(folder.path(), &format!("sim coins.clix --converted {}", language.1), &input);
            assert!(
                format!("{out}{said}").contains(slip[2]) && !said.contains("declarations"),
                "{}: {out}{said}",
                slip[place]
            );
        }
    }
    fs::write(folder.path().join("plain.py"), "print('hello')").unwrap();
    let (is_done, _, said) = run(folder.path(), "sim coins.clix --converted plain.py", "");
    assert!(!is_done && said.contains("without describing a game"), "{said}");
}

#[test]
fn a_converted_game_is_played_and_follows_its_file() {
    let folder = coins();
    let mut play = Running::start(&mut with_path(
        folder.path(),
        "play coins.clix --port 0 --no-open --converted out/main.py",
    ));
    let link = play
        .output
        .find_map(|line| Some(line.ok()?.strip_prefix("Play at ")?.replace("/m/", "/api/matches/")))
        .unwrap();
    let token = call(&format!("{link}/seats/p1"), &Value::Null, json!({})).unwrap()["token"].take();
    call(&format!("{link}/moves"), &token, json!({"id": "1", "move": "acquire coin"})).unwrap();
    assert!(get(&link)["view"]["log"].to_string().contains("\"2 (("));
    edit(&folder.path().join("out/main.py"), "rt.print(game.total,", "rt.print('Now', game.total,");
    assert!((0..600).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        get(&link)["view"]["log"].to_string().contains("Now 2")
    }));
}

#[test]
fn the_manuals_games_play_alike() {
    let (folder, page) = (coins(), fs::read_to_string("../../docs/converting.md").unwrap());
    let input = format!("{}\n{}", json!({"seat": "p1", "move": "acquire coin"}), json!({"view": "p1"}));
    let figures = LANGUAGES.map(|(language, file)| {
        let (example, _) = page.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap();
        fs::write(folder.path().join(file), example).unwrap();
        let (_, out, said) = run(folder.path(), &format!("sim coins.clix --converted {file}"), &input);
        assert_eq!(said, "");
        out.lines().last().unwrap().parse::<Value>().unwrap()["view"]["scene"]["you"]["figures"].take()
    });
    assert!(figures[0][0]["label"] == "Gold" && figures[0] == figures[1], "{figures:?}");
}

#[test]
fn a_program_of_format_1_still_plays() {
    let folder = coins();
    fs::write(folder.path().join("old.py"), include_str!("format-1.py")).unwrap();
    let (_, out, said) =
        run(folder.path(), "sim coins.clix --converted old.py", r#"{"seat": "p1", "move": "count"}"#);
    assert!(out.contains(r#""said":["Coin ['double', '2.5']"]"#), "{out}{said}");
}

#[test]
fn no_script_can_call_a_program_by_itself() {
    let folder = coins();
    for call in ["(&guest 1)", "(&$guest 1)"] {
        fs::write(folder.path().join("sly.clix"), call).unwrap();
        assert!(!run(folder.path(), "check sly.clix", "").0);
    }
}
