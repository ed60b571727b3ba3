//! A handler that goes wrong is undone and reported, and the world goes on.

use clix_engine::{Input, Match, RefusalKind, Setup};

use crate::{compile, play, start, tick};

#[test]
fn a_faulting_handler_is_undone_and_the_next_runs() {
    let mut played = start(
        "(var (int count) (array none))
         (move (\"Player\" ((Event e)) (+= count 100) (&print \"lost\")
                 (&pop none))
               (() (+= count 1) (&print count)))",
    );
    let applied = play(&mut played, "left");
    assert_eq!(applied.said, ["1"]);
    assert!(applied.faults[0].reason.ends_with("(main.clix, line 3)."), "{:?}", applied.faults);
    assert_eq!(play(&mut played, "left").said, ["2"]);
}

#[test]
fn an_endless_tick_handler_rests_and_replays_the_same() {
    let mut played = start(
        "(var (int spins count)) (tick (() (while true (+= spins 1))) (() (+= count 1))) (tell (() (&print spins count)))",
    );
    let faults = tick(&mut played, 100).faults;
    assert_eq!(Vec::from_iter(faults.iter().map(|fault| fault.kind)), [RefusalKind::OutOfFuel; 2]);
    assert_eq!(play(&mut played, "tell").said, ["0 100"]);
    assert_eq!(
        Match::replay(played.game(), Setup::default(), None, played.inputs()).unwrap().hash(),
        played.hash()
    );
}

#[test]
fn events_that_raise_each_other_come_to_an_end() {
    let mut played =
        start("(go (() (&after 0 \"again\"))) (again (() (&after 0 \"again\") (&after 0 \"again\")))");
    assert!(!play(&mut played, "go").faults.is_empty());
    assert!(play(&mut played, "left").faults.is_empty());
}

#[test]
fn a_script_that_fills_the_memory_does_not_stop_the_world() {
    for leak in ["(&push kept (Item))", "(&after 9999 \"ring\")"] {
        let mut played = start(&format!(
            "(var (array kept)) (tick (() (for i (0 9000) {leak}))) (ring (() (return 1))) (move (() (&print (&now))))"
        ));
        assert!(!tick(&mut played, 100).faults.is_empty(), "{leak}");
        for second in 2..4 {
            tick(&mut played, 60);
            assert_eq!(
                play(&mut played, ["left", "right"][second % 2]).said,
                [(60 * second + 40).to_string()],
                "{leak}"
            );
        }
    }
}

#[test]
fn a_refusal_changes_nothing() {
    let mut played = start("(var (int count)) (move (() (+= count 1) (&refuse \"No.\")))");
    let before = played.hash();
    for text in ["left", "", "fly", "acquire", "give @0 to @-1", "click 9999999999,1", &"talk x".repeat(9000)]
    {
        let refusal = played.apply(&Input::Move { seat: "p1".into(), text: text.into() }).unwrap_err();
        assert_eq!((refusal.kind, played.hash()), (RefusalKind::Illegal, before.clone()), "{text}");
    }
}

#[test]
fn a_fault_outside_a_handler_refuses_the_start() {
    let game = compile(&[("main.clix", "(&level \"a\" (&list \"@?\"))")]);
    assert!(Match::start(game, Setup::default()).unwrap_err().reason.contains("`?`, in column 1 of row 0"));
}
