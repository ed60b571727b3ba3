//! What a player brings from their account, and what a script has it keep.

use clix_engine::{Input, Match, Memo, Profile, SeatId, Setup};

use crate::{compile, play, scene};

const LEVEL: &str = r#"(&level "yard" (&list "@..")) "#;

fn arrival(seat: &str, user: i64, record: &[(&str, &str)]) -> Input {
    let record = record.iter().map(|&(key, json)| (key.into(), json.into())).collect();
    let profile = Profile { user, look: "unit/mage".into(), color: "#112233".into(), record };
    Input::Join { seat: seat.into(), name: None, square: Some(true), profile: Some(profile.into()) }
}

/// With `wave` for a verb of the game's own.
fn waving(body: &str, record: &[(&str, &str)]) -> Match {
    let script = format!("{LEVEL}(wave (((Event e)) (let me (: e source)) {body}))");
    let mut played = Match::start(compile(&[("main.clix", &script)]), Setup::default()).unwrap();
    played.apply(&arrival("p1", 7, record)).unwrap();
    played
}

fn memo(key: &str, json: Option<&str>) -> Memo {
    Memo { user: 7, key: key.into(), json: json.map(Into::into) }
}

#[test]
fn values_come_and_go_as_json() {
    let all = r#"[1,5000000000,0.1,true,"é\"",{"a":[null]}]"#;
    let body = r#"(&print (&user me) (&recall me "no" 3) (&recall me "no")) (&remember me "copy" (&recall me "all"))
        (&remember me "all" (&recall me "all")) (&remember me "old" null)"#;
    let mut played = waving(body, &[("all", all), ("old", "1")]);
    let applied = play(&mut played, "wave");
    assert_eq!(applied.said, ["7 3 null"]);
    assert_eq!(applied.memos, [memo("copy", Some(all)), memo("old", None)]);
    assert_eq!(play(&mut played, "wave").memos, []);
}

#[test]
fn what_cannot_be_kept_is_a_fault_and_keeps_nothing() {
    for (bad, why) in [
        (r#"(&remember me "a" me)"#, "holds only"),
        (r#"(let a (&list)) (&push a a) (&remember me "a" a)"#, "8 levels"),
        (r#"(let a "x") (for i (0 13) (= a (+ a a))) (&remember me "a" a)"#, "4000 bytes"),
        (r#"(for i (0 100) (&remember me (&str i) i))"#, "100 keys"),
        (r#"(&remember (Npc) "a" 1)"#, "who is here"),
    ] {
        let mut played = waving(&format!(r#"(&remember me "first" 1) {bad}"#), &[]);
        let outcome = played.apply(&Input::Move { seat: "p1".into(), text: "wave".into() });
        let (reason, memos) = outcome.map_or_else(
            |refusal| (refusal.reason, vec![]),
            |applied| (applied.faults[0].reason.clone(), applied.memos),
        );
        assert!(reason.contains(why) && memos.is_empty(), "{bad}: {reason} {memos:?}");
        assert_eq!(played.world().unwrap().record(SeatId(0)).to_string(), "{}");
    }
}

#[test]
fn a_guest_who_signs_in_keeps_what_their_account_lacks() {
    let mut played = crate::start(&format!(
        r#"{LEVEL}(wave (((Event e)) (each key "ab" (&remember (: e source) key 1))))"#
    ));
    assert_eq!(play(&mut played, "wave").memos, []);
    assert_eq!(played.apply(&arrival("p1", 7, &[("a", "5")])).unwrap().memos, [memo("b", Some("1"))]);
    assert_eq!(played.world().unwrap().record(SeatId(0)).to_string(), r#"{"a":5,"b":1}"#);
}

#[test]
fn a_move_that_is_taken_back_takes_its_records_back() {
    let script = format!(r#"{LEVEL}(wave (((Event e)) (each key "ab" (&remember (: e source) key 2))))"#);
    let game = compile(&[("main.clix", &script), ("game.toml", "turns = true\nundo = true\nplayers = 1")]);
    let mut played = Match::start(game, Setup::default()).unwrap();
    played.apply(&arrival("p1", 7, &[("a", "1")])).unwrap();
    play(&mut played, "wave");
    assert_eq!(
        played.apply(&Input::Undo { seat: "p1".into() }).unwrap().memos,
        [memo("a", Some("1")), memo("b", None)]
    );
}

#[test]
fn a_handle_shows_until_the_script_gives_a_look() {
    let mut played = waving(r#"(= (: me look) "unit/rat")"#, &[]);
    let seen = |played: &mut Match| {
        scene(played)
            .things
            .iter()
            .map(|own| (own.look.sprite.clone().unwrap(), own.look.color.clone(), own.round))
            .next()
    };
    assert_eq!(seen(&mut played), Some(("unit/mage".into(), "#112233".into(), false)));
    play(&mut played, "wave");
    assert_eq!(seen(&mut played).unwrap().0, "unit/rat");
}
