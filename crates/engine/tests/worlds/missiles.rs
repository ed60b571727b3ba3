//! Missiles at any speed, and what a scene has of them and of sound.

use std::sync::Arc;

use clix_engine::view::ThingKind;
use clix_engine::worlds::Watch;
use clix_engine::{Match, Rng, SeatId, Setup};

use crate::{compile, play, scene, start, tick};

/// Each shuts off the pen from x = 80 to 240 and y = 80 to 200, in a field of 8 by 7 cells.
const PENS: [&str; 4] = [
    "(for x (1 7) (for y (1 6) (if ((|| (== x 1) (== x 6) (== y 1) (== y 5)) (= (: (&cell ground x y) solid) true)))))",
    r#"(for x (2 6) (&wall (&cell ground x 2) "up" true) (&wall (&cell ground x 4) "down" true))
       (for y (2 5) (let wall (Border)) (= (: wall side) "left") (&place wall (&cell ground 2 y))
         (let door (Door)) (= (: door side) "right") (&place door (&cell ground 5 y)))"#,
    "(bar 160 79.5 170 1) (bar 160 200.5 170 1) (bar 79.5 140 1 130) (bar 240.5 140 1 130)",
    r#"(let crate (Item "crate" "")) (= (: crate solid) true)
       (for x (1 7) (for y (1 6) (if ((|| (== x 1) (== x 6) (== y 1) (== y 5)) (&place (&copy crate) (&cell ground x y))))))"#,
];

#[test]
fn nothing_passes_through_a_wall_at_any_speed() {
    let mut rng = Rng::new(3);
    for round in 0..120 {
        let mut script = format!(
            r#"(var (Level field) (Grid ground)) (= field (Level)) (= ground (&add-grid field (Grid) 8 7))
            (&add-start (&cell ground 0 0))
            (proc bar ((double x y across down))
              (let made (Missile "" across down)) (= (: made fixed) true) (&launch made field x y))
            (proc shot ((Missile made) (double x y heading speed bounce mass push))
              (= (: made name) "shot") (= (: made bounce) bounce) (= (: made mass) mass)
              (&impel (&launch made field x y) heading speed) (&accelerate made push (- push)))
            {}"#,
            PENS[round % PENS.len()]
        );
        let count = 1 + rng.below(6);
        for index in 0..count {
            let size = [0.5, 3.0, 12.0][rng.below(3)];
            let shape = if rng.below(3) == 0 { format!("{size} {}", 2.0 * size) } else { format!("{size}") };
            let (x, y) = (110 + 50 * (index % 3), 115 + 50 * (index / 3));
            let heading = rng.below(16) as f64 * std::f64::consts::FRAC_PI_8 + [0.0, 0.013][rng.below(2)];
            let speed = [0.3, 7.0, 39.0, 40.0, 333.0, 9999.0, 1e9][rng.below(7)];
            let (bounce, mass) = ([0.0, 0.5, 1.0, 3.0][rng.below(4)], [0.01, 1.0, 1000.0][rng.below(3)]);
            let push = [0.0, 0.0, 0.5, 200.0][rng.below(4)];
            script += &format!(
                r#" (shot (Missile "" {shape}) {x} {y} {heading:.9} {speed:.1} {bounce} {mass} {push})"#
            );
        }
        let mut played = start(&script);
        for _ in 0..60 {
            assert_eq!(tick(&mut played, 1 + rng.below(4) as u32).faults.len(), 0, "{script}");
            let scene = scene(&mut played);
            let inside = scene.things.iter().filter(|thing| {
                let ([left, top], [right, bottom]) = (thing.rect.at, thing.rect.end());
                thing.name == "shot" && left > 79.5 && top > 79.5 && right < 240.5 && bottom < 200.5
            });
            assert_eq!(inside.count(), count, "{script}");
        }
    }
}

#[test]
fn missiles_at_rest_need_no_ticks() {
    let mut played = start(
        r#"(var (Missile puck)) (let rink (: (&level "rink" (&list "@....")) level))
        (= puck (&launch (Missile "" 4) rink 100 20)) (= (: puck friction) 0.5)
        (nudge (() (&velocity puck 4 0)))"#,
    );
    assert_eq!(played.world().unwrap().due(), None);
    play(&mut played, "nudge");
    assert_eq!(played.world().unwrap().due(), Some(1));
    tick(&mut played, 20);
    assert_eq!(played.world().unwrap().due(), None);
}

#[test]
fn a_scene_has_how_a_missile_looks_unless_it_is_hidden_or_far() {
    let mut played = start(
        r#"(let field (Level)) (&add-start (&cell (&add-grid field (Grid) 60 3) 0 0))
        (let star (&launch (Missile "star" 10) field 100 60))
        (= (: star tint) "red") (= (: star z) 7) (&spin star 0.1) (&fade star 20)
        (&cycle star "circle" 0.5) (&cycle star "ring" 0.25)
        (= (: (&launch (Missile "" 4) field 160 20) hidden) true)
        (&launch (Missile "" 4) field 2000 20)"#,
    );
    tick(&mut played, 10);
    let seen = scene(&mut played);
    let [star] = Vec::from_iter(seen.things.iter().filter(|thing| thing.kind == ThingKind::Missile))[..]
    else {
        panic!("{seen:?}")
    };
    let own = star.missile.as_ref().unwrap();
    assert_eq!((star.rect.at, star.layer, own.angle, own.faded), ([90.0, 50.0], 7, 57, 50));
    assert_eq!(own.tint.as_deref(), Some("#ff0000"));
    assert_eq!(Vec::from_iter(own.cycle.iter().map(|element| element.seconds)), [0.5, 0.25]);
    tick(&mut played, 10);
    assert!(scene(&mut played).things.iter().all(|thing| thing.missile.is_none()));
}

#[test]
fn sounds_reach_those_who_see_their_source_and_music_lasts() {
    let script = r#"(let field (Level)) (let ground (&add-grid field (Grid) 60 3))
        (&add-start (&cell ground 0 0)) (&add-start (&cell ground 59 0))
        (shout (((Event e)) (&sound "a.wav" 0.5 (: e source)) (&sound "b.wav") (&music "a.wav" 0.25 true 30)
          (&overlay "own" "Psst" 10 20 4 "red" (: e player))))
        (quiet (() (&hush "" 60)))
        (typo (() (&sound "c.wav")))"#;
    let game = compile(&[("main.clix", script), ("assets/a.wav", ""), ("assets/b.wav", "")]);
    let mut played = Match::open_with_players(game, Setup::new(0, Some(2))).unwrap().0;
    let seats = [0, 1].map(|seat| Some(SeatId(seat)));
    let (mut views, mut heard) = (seats.map(|seat| Arc::new(played.view(seat))), Vec::new());
    played.world().unwrap().shown();
    play(&mut played, "shout");
    let watches =
        seats.into_iter().zip(&mut views).map(|(seat, view)| Watch { seat, view, is_thorough: false });
    played.world().unwrap().refresh(watches, true, |_, delta| {
        heard.push(Vec::from_iter(delta.shift.unwrap().sounds.into_iter().map(|sound| sound.volume)));
    });
    assert_eq!(heard, [vec![0.5, 1.0], vec![1.0]]);
    let [own, other] = views.map(|view| view.scene.as_ref().unwrap().show.clone());
    assert_eq!((own.overlays[0].at, other.overlays.len()), ([10.0, 20.0], 0));
    assert_eq!((other.tracks[0].volume, other.tracks[0].fade, other.tracks[0].loops), (0.25, 0.5, true));
    play(&mut played, "quiet");
    let track = scene(&mut played).show.tracks[0].clone();
    assert_eq!((track.number, track.volume, track.fade), (other.tracks[0].number, 0.0, 1.0));
    let refusal = played.apply(&clix_engine::Input::Move { seat: "p1".into(), text: "typo".into() });
    assert!(format!("{refusal:?}").contains("there is no sound called `c.wav`"));
}

#[test]
fn a_stack_in_motion_takes_its_cards_along_and_bounces() {
    let world = r#"{"Levels": [{"Width": 400, "Height": 400}], "Cards": [{"ParentStack": 0, "Character": "a"}],
        "CardStacks": [{"Name": "pile", "PosX": 100, "PosY": 100}]}"#;
    let script = r#"(slide (() (&velocity (&vector (: ((&all "Card") 0) (Card) cell (CardStack))) -10 2)))
        (hit-wall ("" "" "" "Missile" ((Event e)) (&print (: e missile cargo name))))"#;
    let game = compile(&[("world.json", world), ("main.clix", script)]);
    let mut played = Match::open_with_players(game, Setup::default()).unwrap().0;
    let place =
        |played: &mut Match| scene(played).things.iter().find(|thing| thing.card.is_some()).unwrap().rect.at;
    let [x, y] = place(&mut played);
    play(&mut played, "slide");
    assert_eq!(tick(&mut played, 15).said, ["pile"]);
    assert_eq!(place(&mut played).map(f64::round), [x - 50.0, y + 30.0]);
}
