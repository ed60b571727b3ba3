//! Levels with files of their own are built as players come near, and sleep when they have gone.

use clix_engine::{Input, Match, SeatId, Setup};

use crate::{bundled, compile, play, scene, tick};

/// Six fields of 40 by 40 cells in a row, each with a sheep.
fn fields() -> Match {
    let hosts = (0..6)
        .map(|n| format!(r#"{{"ParentMultiLevel": 0, "Folder": "f{n}", "Width": 1600, "Height": 1600}}"#));
    let world =
        format!(r#"{{"MultiLevels": [{{"ColCount": 6}}], "Levels": [{}]}}"#, Vec::from_iter(hosts).join(","));
    let levels = Vec::from_iter((0..6).map(|n| {
        let mut lines = vec![",".repeat(40); 40];
        lines[0].replace_range(0..2, if n == 0 { "@h" } else { ",," });
        lines[30].replace_range(20..21, "s");
        let table = serde_json::json!({"Name": format!("f{n}"), "CellSize": 40, "ColCount": 40, "RowCount": 40, "LineList": lines});
        (format!("levels/f{n}/world.json"), format!(r#"{{"Levels": [{{"TableList": [0]}}], "Tables": [{table}]}}"#))
    }));
    let script = r#"(class Sheep Npc (public (int thoughts)) (cons () (super "sheep" "") (= pace 10)))
        (var (array flock))
        (&legend "," (Cell "terrain/grass")) (&legend "h" (Item "hat" "")) (&legend "s" (Sheep))
        (init ("Sheep" ((Event e)) (&push flock (: e object)) (&print "built" (: e grid name))))
        (think ("Sheep" ((Event e)) (+= (: e object (Sheep) thoughts) 1) (return -1)))
        (count (() (&print (: (flock 0) (Sheep) thoughts))))"#;
    let own = levels.iter().map(|(path, text)| (path.as_str(), text.as_str()));
    let game = compile(&Vec::from_iter(own.chain([("main.clix", script), ("world.json", &world)])));
    Match::open_with_players(game, Setup::new(0, Some(1))).unwrap().0
}

/// Gives what was printed.
fn walk(played: &mut Match, direction: &str, steps: usize) -> Vec<String> {
    (0..steps).flat_map(|_| [play(played, direction).said, tick(played, 8).said].concat()).collect()
}

fn has_hat(played: &mut Match) -> bool {
    scene(played).things.iter().any(|thing| thing.name == "hat")
}

#[test]
fn levels_are_built_before_they_are_seen_and_keep_what_was_left_in_them() {
    let mut played = fields();
    assert_eq!(walk(&mut played, "right", 1), [""; 0]);
    play(&mut played, "acquire hat");
    assert_eq!(walk(&mut played, "right", 49), ["built f1"]);
    play(&mut played, "discard hat");
    let there = scene(&mut played);
    assert_eq!(walk(&mut played, "right", 160), ["built f2", "built f3", "built f4", "built f5"]);
    assert!(!has_hat(&mut played));

    let (saved, game) = (played.world().unwrap().save(), played.game().clone());
    let mut played = Match::replay(game, Setup::new(0, Some(1)), Some(&saved), &[]).unwrap();
    assert_eq!(walk(&mut played, "left", 160), [""; 0]);
    assert!(has_hat(&mut played));
    assert_eq!(scene(&mut played).cells, there.cells);
}

#[test]
fn a_level_that_is_left_costs_no_time_and_little_room() {
    let (mut played, size) = (fields(), |played: &mut Match| played.world().unwrap().save().len());
    let one = size(&mut played);
    walk(&mut played, "right", 235);
    tick(&mut played, 600);
    // The first is kept for spectators, so two of the six have their cells.
    assert!(size(&mut played) < 3 * one, "{} against {one}", size(&mut played));
    let thoughts = play(&mut played, "count").said;
    tick(&mut played, 600);
    assert_eq!(play(&mut played, "count").said, thoughts);
}

#[test]
fn the_roads_of_town_join_its_25_districts() {
    let mut played = Match::open_with_players(bundled("town"), Setup::new(0, Some(1))).unwrap().0;
    let mut districts = std::collections::BTreeSet::new();
    walk(&mut played, "right", 1);
    walk(&mut played, "down", 1);
    let rows = ["right", "left", "right", "left", "right"].map(|along| [(along, 4), ("down", 1)]);
    let legs = [("up", 2), ("left", 2)].into_iter().chain(rows.into_iter().flatten().take(9));
    for direction in legs.flat_map(|(direction, count)| std::iter::repeat_n(direction, 24 * count)) {
        let (step, before) = (
            Input::Move { seat: "p1".into(), text: direction.into() },
            played.world().unwrap().whereabouts(SeatId(0)),
        );
        // Someone may be in the way for a while.
        let has_moved = (0..100).any(|_| {
            _ = played.apply(&step);
            assert_eq!(tick(&mut played, 8).faults.len(), 0);
            played.world().unwrap().whereabouts(SeatId(0)) != before
        });
        assert!(has_moved, "the road {direction} from {before:?} is blocked");
        districts.extend(before.map(|(grid, _)| grid));
    }
    assert_eq!(districts.len(), 25);
}
