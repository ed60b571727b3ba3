//! A world is the same whether it is played, replayed, or saved and loaded; and deltas rebuild its views.

use std::fs;

use clix_engine::view::{Ask, View};
use clix_engine::{Game, Input, Match, Rng, SeatId, Setup};
use serde_json::{Value, json};

use crate::{bundled, cases, compile, play, scene};

/// Levels of grids and tables with all kinds of things in them, and a script that keeps state of every type.
fn generated(rng: &mut Rng) -> Game {
    let mut world = json!({"MultiLevels": [{"IsStack": rng.below(2), "ColCount": 2}]});
    let mut add = |table: &str, record: Value| {
        let records =
            world.as_object_mut().unwrap().entry(table).or_insert(json!([])).as_array_mut().unwrap();
        records.push(record);
        records.len() - 1
    };
    let (mut door, mut key) = (-1, json!([]));
    for _ in 0..=rng.below(3) {
        let level = add("Levels", json!({"ParentMultiLevel": 0}));
        for x in [0, 80] {
            let size = 20 * rng.below(2);
            let table = json!({"ParentLevel": level, "PosX": x, "Width": 80, "Height": 60, "CellSize": size, "ColCount": 4, "RowCount": 3, "TableTyp": rng.below(4)});
            let table = add("Tables", table);
            for place in 0..12 {
                let mut cell = add(
                    "Cells",
                    json!({"ParentTable": table, "Row": place / 4, "Col": place % 4, "IsLeaf": size > 0 || place != 5}),
                );
                if size == 0 && place == 5 {
                    cell = [0, 1].map(|_| add("Cells", json!({"ParentCell": cell})))[1];
                }
                match rng.below(10) {
                    0 => _ = add("Players", json!({"ParentCell": cell})),
                    1 | 2 => key = json!([add("SimpleObjects", json!({"ParentIdx": cell, "Name": "gem"}))]),
                    3 => {
                        let (pace, explores, list) =
                            (1 + rng.below(9), rng.below(2), ["AttractList", "AvoidList"][rng.below(2)]);
                        add(
                            "NPCs",
                            json!({"ParentCell": cell, "Pace": pace, "Threshold": 0.1, "IsExploring": explores, list: ["Player"], "Range": 2}),
                        );
                    }
                    4 => {
                        _ = add(
                            "Widgets",
                            json!({"ParentCell": cell, "WidgetTyp": rng.below(10), "StrList": ["a", "b"]}),
                        )
                    }
                    5 => {
                        let border = json!({"ParentCell": cell, "Side": rng.below(4), "IsDoor": 1, "IsOpen": rng.below(2), "DestIdx": door, "KeyList": key});
                        door = add("CellBorders", border) as i64;
                    }
                    _ => {}
                }
            }
        }
    }
    let script = r#"
        (class Note (public (Note next) (double weight) (vector int (2 2) marks)))
        (var (Note notes) (map visits) (array mixed) (long total))
        (move (((Event e))
          (let note (Note)) (= (: note next) notes) (= (: note weight) (&random)) (= notes note)
          (&put visits (: e cell) (: e object)) (+= total 5000000000)
          (if ((== (&random 9) 0) (&after 20 "sprout" (: e object))))))
        (sprout (((Event e)) (&push mixed (&list 1.5 "é" mixed true)) (&print (&len visits) total (: notes weight))))"#;
    compile(&[("world.json", &world.to_string()), ("main.clix", script)])
}

pub fn any_input(played: &mut Match, rng: &mut Rng) -> Input {
    let (id, has_turns) = (rng.below(played.seats().len().min(2)), played.game().has_turns());
    let (seat, legal) = (played.seats()[id].clone(), played.ask(SeatId(id as u16)).and_then(|ask| ask.legal));
    match (legal, rng.below(40)) {
        (None, _) | (_, 0 | 1) if has_turns => Input::Tick { count: 1 },
        (None, _) => Input::join(seat),
        (_, 0) => Input::Leave { seat },
        (_, 1) => Input::Resign { seat },
        (_, 20..38) if played.game().has_stick() => {
            Input::controls(seat, [(); 2].map(|()| rng.below(3) as f64 - 1.0), Vec::new())
        }
        (Some(mut legal), 10..) if !legal.is_empty() => {
            Input::Move { seat, text: legal.swap_remove(rng.below(legal.len())) }
        }
        _ => Input::Tick { count: rng.below(20) as u32 },
    }
}

/// Generated ones, the cases, and the bundled games.
pub fn all_sorts(rng: &mut Rng) -> Vec<Game> {
    let own = ["crazy-eights", "klondike", "tabletop"].repeat(3).into_iter().chain([
        "dungeon",
        "squareball",
        "town",
    ]);
    let cases = cases::all().into_iter().map(|(_, game, _)| game);
    (0..40).map(|_| generated(rng)).chain(cases).chain(own.map(bundled)).collect()
}

#[test]
fn any_world_comes_back_from_its_save_and_its_log() {
    let mut rng = Rng::new(1);
    for (seed, game) in (0..).zip(all_sorts(&mut rng)) {
        let setup = Setup::new(seed, None);
        let mut played = Match::start(game.clone(), setup.clone()).unwrap();
        let (mut twin, mut shown) = (played.clone(), played.view(Some(SeatId(0))));
        for step in 0..150 {
            let input = any_input(&mut played, &mut rng);
            let said = played.apply(&input).map(|applied| applied.said);
            assert_eq!(said, twin.apply(&input).map(|applied| applied.said), "{seed}: {input:?}");
            assert!(
                said.is_ok() || played.result().is_some(),
                "{seed}: {input:?} was offered, but: {said:?}"
            );
            let view = played.view(Some(SeatId(0)));
            shown.delta_to(&view).into_iter().for_each(|delta| shown.update(delta));
            assert_eq!(shown, view, "{seed}");
            if step % 25 == 0 {
                twin = Match::replay(game.clone(), setup.clone(), Some(&twin.world().unwrap().save()), &[])
                    .unwrap();
                // A save has no moves to take back.
                let view = View { ask: view.ask.map(|ask| Ask { undo: false, ..ask }), ..view };
                assert_eq!((twin.hash(), twin.view(Some(SeatId(0)))), (played.hash(), view), "{seed}");
            }
        }
        let replayed = Match::replay(game, setup, None, &Input::packed(played.inputs())).unwrap();
        assert_eq!([twin.hash(), replayed.hash()], [played.hash(), played.hash()], "{seed}");
    }
}

#[test]
fn a_damaged_save_is_refused() {
    let game = compile(&[("main.clix", r#"(&level "yard" (&list "@.."))"#)]);
    let open = |saved: Option<&[u8]>| Match::replay(game.clone(), Setup::default(), saved, &[]);
    let saved = open(None).unwrap().world().unwrap().snapshot().save();
    open(Some(&saved)).unwrap();
    for place in 1..saved.len() {
        let mut changed = saved.clone();
        changed[place] ^= 1;
        for damaged in [&changed, &saved[..place]] {
            assert_eq!(open(Some(damaged)).err().unwrap().reason, "The world's save is damaged.");
        }
    }
}

/// The fixture is what that format holds for this script after `right`, `acquire coin` and `wind`. It never changes.
#[test]
fn a_save_of_the_first_format_still_opens() {
    let script = r#"(class Coin Item (public (int worth)) (cons () (super "coin" "") (= worth 7))) (var (int steps))
        (&legend "c" (Coin)) (&legend "n" (Npc "cat" "")) (&level "yard" (&list "@.c#n."))
        (move ("Player" ((Event e)) (+= steps 1))) (wind (((Event e)) (&after 9 "ring" (: e source))))
        (ring (((Event e)) (&print steps (: (&carried (: e source) "coin") (Coin) worth))))"#;
    let saved = fs::read("tests/worlds/format-1.save").unwrap();
    let mut played =
        Match::replay(compile(&[("main.clix", script)]), Setup::default(), Some(&saved), &[]).unwrap();
    play(&mut played, "right");
    assert_eq!(crate::tick(&mut played, 9).said, ["2 7"]);
    assert_eq!(
        Vec::from_iter(scene(&mut played).things.iter().map(|thing| thing.name.as_str())),
        ["cat", "p1"]
    );
}

#[test]
fn a_move_that_is_taken_back_leaves_the_match_as_it_was() {
    let (game, mut rng) = (bundled("klondike"), Rng::new(1));
    let mut played = Match::start(game.clone(), Setup::default()).unwrap();
    let mut hashes = Vec::new();
    for _ in 0..80 {
        let ask = played.ask(SeatId(0)).unwrap();
        assert_eq!(ask.undo, !hashes.is_empty());
        if ask.undo && rng.below(3) == 0 {
            played.apply(&Input::Undo { seat: "p1".into() }).unwrap();
            assert_eq!(Some(played.hash()), hashes.pop());
            continue;
        }
        hashes.push(played.hash());
        let legal = ask.legal.unwrap();
        let text = &legal[rng.below(legal.len())];
        text.split_once('>')
            .into_iter()
            .for_each(|(card, _)| drop(play(&mut played, &format!("grab {card}"))));
        play(&mut played, text);
    }
    assert_eq!(Match::replay(game, Setup::default(), None, played.inputs()).unwrap().hash(), played.hash());
}
