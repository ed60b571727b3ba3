//! The lines of `clix sim`, and the counts of `clix perft`.

use clix_engine::{Env, Game, Package, Position, Setup, Simulation, limits, perft, play_out, playouts};
use serde_json::{Value, json};

const GAME: &str = "
    init { board(2, 1); print('Welcome'); }
    turn a, b {
        Tile t = pick('Where?', board, 'Give up now');
        if (t == null) { win(opponent); }
        print(me + ' says ' + pick(t.x == 0 ? ['hi', 'ho'] : []));
    }";

fn game() -> Game {
    Game::compile(Package::of_script("talk", GAME)).unwrap()
}

fn start() -> (impl FnMut(&str) -> Value, Value) {
    let (mut simulation, status) = Simulation::start(game(), Setup::default()).unwrap();
    let ask = move |line: &str| {
        let bot = |_: &mut _, _, effort, seed| Some(format!("{effort}/{seed}"));
        serde_json::from_str(&simulation.answer(line.as_bytes(), bot)).unwrap()
    };
    (ask, serde_json::from_str(&status).unwrap())
}

#[test]
fn a_match_is_played_taken_back_and_started_again() {
    let (mut ask, first) = start();
    let waiting = json!([{"seat": "a", "prompt": "Where?", "legal": ["0,0", "1,0", "Give up now"]}]);
    assert_eq!(
        first,
        json!({"turn": 0, "waiting": waiting, "said": ["Welcome"], "result": null, "hash": first["hash"]})
    );
    assert_ne!(ask(r#"{"seat":"a","move":"0,0"}"#)["hash"], first["hash"]);
    assert_eq!(ask(r#"{"undo":"a"}"#)["hash"], first["hash"]);
    ask(r#"{"seat":"a","move":"0,0"}"#);
    let status = ask(r#"{"seat":"a","move":"ho"}"#);
    assert_eq!((&status["turn"], &status["said"]), (&json!(1), &json!(["a says ho"])));
    assert_eq!(ask(r#"{"bot":"b","effort":5,"seed":7}"#), json!({"move": "5/7"}));
    assert_eq!(ask(r#"{"view":null}"#)["view"]["ask"], Value::Null);
    assert_eq!(ask(r#"{"view":"b"}"#)["view"]["ask"]["prompt"], "Where?");
    let last = ask(r#"{"seat":"b","move":"Give up now"}"#);
    assert_eq!(
        (&last["waiting"], &last["result"]),
        (&json!([]), &json!({"winners": ["a"], "message": "a wins"}))
    );
    assert_eq!(ask(r#"{"reset":0}"#), first);
}

#[test]
fn each_bad_line_is_refused_with_its_cause() {
    let (mut ask, first) = start();
    for (line, cause) in [
        (r#"{"seat":"b","move":"0,0"}"#, "not b's turn"),
        (r#"{"seat":"c","move":"0,0"}"#, "no seat called 'c'"),
        (r#"{"seat":"a","move":"5,5"}"#, "'5,5' is not"),
        (r#"{"seat":"a","move":"1,0"}"#, "dead end"),
        (r#"{"seat":"a","move":3}"#, "expected a string"),
        (r#"{"undo":"a"}"#, "no choice to take back"),
        (r#"{"bot":"b"}"#, "not b's turn"),
        (r#"{"tick":60}"#, "in a board game"),
        ("[1]", "not a request"),
        ("", "not a request"),
        (&" ".repeat(limits::REQUEST + 1), "longer than the limit"),
    ] {
        let answer = ask(line);
        assert!(answer["refused"].as_str().unwrap().contains(cause), "{line:.40}: {answer}");
    }
    ask(r#"{"seat":"a","move":"0,0"}"#);
    assert_eq!(ask(r#"{"undo":"a"}"#)["hash"], first["hash"]);
}

#[test]
fn perft_leaves_out_dead_ends_and_games_that_end_sooner() {
    let mut position =
        Position::start(game().board().unwrap().clone(), &Setup::default(), &mut Env::default()).unwrap();
    assert_eq!([0, 1, 2, 3].map(|depth| perft(&position, depth).unwrap()), [1, 3, 6, 12]);
    play_out(&mut position, "0,0 hi  Give up now").unwrap();
    assert_eq!(perft(&position, 1), Ok(0));
    assert!(play_out(&mut position, "0,0").is_err());
}

#[test]
fn playouts_count_picks_and_repeat_by_seed() {
    let run = |seed| playouts(game().board().unwrap(), &Setup::new(seed, None), 1000).unwrap();
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
    // Each turn is given up half the time, and otherwise has two picks.
    assert!((2700..3300).contains(&run(1).picks), "{:?}", run(1));
}
