//! Players get their vicinity and no more, and a world costs what is in it and what happens in it.

use clix_engine::{Input, Match, SeatId, Setup};
use serde_json::json;

use crate::{compile, play, scene, start, tick};

#[test]
fn a_view_has_nothing_that_is_far_hidden_or_carried_by_another() {
    let mut played = start(
        r#"(let plain (&add-grid (Level) (Grid) 100 1)) (&add-start (&cell plain 0 0))
           (&place (Item "seen" "") (&cell plain 16 0)) (&place (Item "secret" "") (&cell plain 17 0))
           (= (: (&place (Item "secret" "") (&cell plain 1 0)) hidden) true)
           (&legend "s" (Item "secret" "")) (&level "secret" (&list "s"))
           (join (((Event e)) (if ((== (: e source name) "p2") (&hand (Item "secret" "") (: e source))))))"#,
    );
    for seat in ["p2", "p3"] {
        played.apply(&Input::join(seat.into())).unwrap();
    }
    played.apply(&Input::Move { seat: "p2".into(), text: "whisper p3: secret".into() }).unwrap();
    for seat in [None, Some(SeatId(0))] {
        let sent = json!([played.view(seat), seat.and_then(|seat| played.ask(seat))]).to_string();
        assert!(sent.contains("seen") && !sent.contains("secret"), "{sent}");
    }
    play(&mut played, "right");
    assert_eq!(scene(&mut played).things.iter().filter(|thing| thing.name == "secret").count(), 1);
}

#[test]
fn nothing_is_due_in_a_world_at_rest() {
    let mut played = start(
        r#"(&legend "n" (Npc "far" "")) (&level "here" (&list "@")) (&level "there" (&list "n."))
           (wind (() (&after 5000 "ring"))) (ring (() (&print "ring")))"#,
    );
    assert_eq!(played.world().unwrap().due(), None);
    play(&mut played, "wind");
    assert_eq!(played.world().unwrap().due(), Some(5000));
    // An hour of ticks fits in the fuel of a few handlers.
    assert_eq!(played.apply_within(&Input::Tick { count: 216_000 }, 2000).unwrap().said, ["ring"]);
}

#[test]
fn a_grid_of_a_million_cells_costs_what_one_of_a_thousand_does() {
    let [small, large] = [40, 1000].map(|side| {
        let cells = json!([{"ParentTable": 0, "Row": 20, "Col": 20}, {"ParentTable": 0, "Row": side - 1, "Col": side - 1}]);
        let world = json!({
            "Levels": [{"TableList": [0]}], "Tables": [{"CellSize": 20, "ColCount": side, "RowCount": side}],
            "Cells": cells, "Players": [{"ParentCell": 0}], "SimpleObjects": [{"ParentIdx": 1}],
        });
        let game = compile(&[("world.json", &world.to_string())]);
        let (mut played, _) = Match::open(game, Setup::default(), 2000).unwrap();
        played.apply_within(&Input::join("p1".into()), 2000).unwrap();
        [json!(scene(&mut played)).to_string().len(), played.world().unwrap().save().len()]
    });
    assert!((0..2).all(|part| large[part] < small[part] + 50), "{small:?} {large:?}");
}

#[test]
fn a_long_walk_leaves_no_cells_behind() {
    let mut played = start("(&add-start (&cell (&add-grid (Level) (Grid) 1000 1000) 0 0))");
    let sizes = ["right", "down", "left", "up", "right", "down"].map(|step| {
        played.apply(&Input::Move { seat: "p1".into(), text: step.into() }).unwrap();
        (0..900).for_each(|_| drop(play(&mut played, step)));
        played.world().unwrap().save().len()
    });
    assert!(sizes.iter().all(|&size| size < 100_000), "{sizes:?}");
}

#[test]
fn a_handle_faces_its_last_step_or_else_inward() {
    let mut played = start("");
    let facings = ["right", "left", "left", "up"].map(|step| {
        play(&mut played, step);
        scene(&mut played).things[0].facing.clone().unwrap()
    });
    assert_eq!(facings, ["right", "inward", "left", "up"]);
}

#[test]
fn a_threshold_makes_an_npc_turn_in_the_open() {
    let [steady, fickle] = [0.0, 0.5].map(|threshold| {
        let mut played = start(&format!(
            r#"(let field (&add-grid (Level) (Grid) 200 200)) (&add-start (&cell field 0 0))
               (let npc (Npc "n" "")) (= (: npc pace) 1) (= (: npc threshold) {threshold:?}) (&place npc (&cell field 100 100))
               (move (((Event e)) (&print (: e key))))"#
        ));
        let mut steps = tick(&mut played, 50).said;
        steps.dedup();
        steps.len()
    });
    assert!(steady == 1 && (10..40).contains(&fickle), "{steady} {fickle}");
}

#[test]
fn a_maze_has_one_way_between_any_two_cells() {
    let mut played = start("(let m (&add-grid (Level) (Maze) 12 9)) (&maze m) (&add-start (&cell m 0 0))");
    let walls: u32 = scene(&mut played).cells.iter().map(|cell| cell.walls.count_ones()).sum();
    assert_eq!(11 * 9 + 12 * 8 - walls, 12 * 9 - 1);
    assert!(
        (0..12 * 9).all(|at| played
            .world()
            .unwrap()
            .way(SeatId(0), &format!("{},{}", at % 12, at / 12))
            .is_some())
    );
}

#[test]
fn nothing_of_the_extra_game_multilevel_is_in_a_match() {
    let world = json!({
        "Game": [{"ExtraMultiIdx": 0}], "MultiLevels": [{}, {}],
        "Levels": [{"ParentMultiLevel": 0, "Name": "secret"}, {"ParentMultiLevel": 1, "Name": "yard"}],
        "Tables": [{"ParentLevel": 0, "CellSize": 20, "ColCount": 2, "RowCount": 1},
                   {"ParentLevel": 1, "CellSize": 20, "ColCount": 2, "RowCount": 1}],
        "Cells": [{"ParentTable": 0, "Col": 0}, {"ParentTable": 1, "Col": 1}],
        "Players": [{"ParentCell": 0}, {"ParentCell": 1}],
        "SimpleObjects": [{"ParentIdx": 0, "Name": "secret"}, {"ParentIdx": 1, "Name": "seen"}],
        "CellBorders": [{"ParentCell": 0, "IsDoor": 1}, {"ParentCell": 1, "Side": 3, "IsDoor": 1, "IsOpen": 1, "DestIdx": 0}],
        "CardStacks": [{"ParentLevel": 0, "Name": "secret", "HasDeck": 1}],
        "Missiles": [{"ParentTable": 0, "Name": "secret", "Radius": 4}],
    });
    let script = r#"(count (() (&print (&len (&levels)) (&len (&all "Item")) (&len (&all "Missile")) (&len (&all "Card")))))"#;
    let game = compile(&[("world.json", &world.to_string()), ("main.clix", script)]);
    let mut played = Match::open_with_players(game, Setup::default()).unwrap().0;
    assert_eq!(play(&mut played, "count").said, ["1 1 0 0"]);
    for _ in 0..2 {
        _ = played.apply(&Input::Move { seat: "p1".into(), text: "right".into() });
    }
    for seat in [None, Some(SeatId(0))] {
        let sent = json!(played.view(seat)).to_string();
        assert!(sent.contains("seen") && !sent.contains("secret"), "{sent}");
    }
}

#[test]
fn the_picture_of_a_level_has_only_its_own_starts() {
    let game = compile(&[("main.clix", r#"(&level "here" (&list "@@")) (&level "there" (&list "@."))"#)]);
    let Ok(Match::World(world)) = Match::start(game, Setup::default()) else { panic!() };
    assert_eq!([0, 1].map(|level| world.level(level).unwrap().things.len()), [2, 1]);
}
