//! Where cards and stacks lie, how they look to each seat, and what is said of records that are wrong.

use clix_engine::view::{Scene, ThingView};
use clix_engine::{Game, Match, Package, SeatId, Setup};
use serde_json::{Value, json};

use crate::{compile, play, scene};

fn table(mut world: Value, settings: &str) -> Match {
    world["Levels"] = json!([{"Width": 800, "Height": 600}]);
    let game = compile(&[("world.json", &world.to_string()), ("game.toml", settings)]);
    Match::open_with_players(game, Setup::new(0, Some(2))).unwrap().0
}

fn rect_of(scene: &Scene, name: &str) -> [f64; 4] {
    let cell = scene.cells.iter().find(|cell| cell.stack.as_ref().is_some_and(|stack| stack.name == name));
    let rect = cell.unwrap_or_else(|| panic!("no {name}")).rect.unwrap();
    [rect.at[0], rect.at[1], rect.size[0], rect.size[1]]
}

#[test]
fn rows_and_boards_lay_their_stacks_out_by_offset_or_by_size() {
    let world = json!({
        "CardStacks": [{"Name": "lone", "PosX": 5, "PosY": 6, "Width": 30, "Height": 40}],
        "RowGrids": [
            {"Name": "across", "Count": 3, "PosX": 100, "Offset": 50, "Height": 60},
            {"Name": "down", "Count": 4, "PosX": 300, "Horizontal": 0, "Width": 20, "Height": 100},
        ],
        "BoardGrids": [{"Name": "board", "Count": 2, "ColCount": 3, "PosY": 200, "Width": 90, "Offset": 25}],
    });
    let scene = scene(&mut table(world, ""));
    assert_eq!(
        ["lone", "across:2,0", "down:0,3", "board:2,1"].map(|name| rect_of(&scene, name)),
        [[5., 6., 30., 40.], [200., 0., 50., 60.], [300., 75., 20., 25.], [60., 225., 30., 25.]]
    );
}

#[test]
fn a_card_has_its_own_looks_or_else_its_stacks() {
    let world = json!({
        "CardStacks": [{
            "Width": 200, "Height": 200, "LeftOffset": 10, "TopOffset": 20, "LeftMargin": 3, "TopMargin": 4,
            "BackgroundColor": "#000001", "BorderColor": "#000002", "SelectedColor": "#000003",
            "SelectedForegroundColor": "#000004", "FontName": "Courier", "FontSize": 18,
        }],
        "Cards": [
            {"ParentStack": 0, "Value": 1, "Width": 40, "Height": 50, "LeftMargin": 7, "TopMargin": 8, "HasBorder": 1,
             "ForegroundColor": "#000005", "BackgroundColor": "#000006", "BorderColor": "#000007", "PenColor": "#000008"},
            {"ParentStack": 0, "Value": -2, "Width": 40, "Height": 50, "Transparent": 1},
            {"ParentStack": 0, "Character": "Q", "Width": 40, "Height": 50},
            {"ParentStack": 0, "Look": "Go to jail", "Width": 40, "Height": 50},
            {"ParentStack": 0, "PolyGrpIdx": 0, "Width": 40, "Height": 50},
        ],
        "PolyGroups": [{"PolyList": [0]}],
        "Polygons": [{"Color": "gold", "VertexList": ["CQeAAAEGAAAA", "AQYAAAEGAAAA", "AQeAAAEGAAAA"]}],
    });
    let mut played = table(world, "");
    let own = scene(&mut played);
    let (stack, things) = (json!(own.cells[0].stack), json!(own.things));
    let picked = |of: &Value, keys: &[&str]| json!(Vec::from_iter(keys.iter().map(|key| of.pointer(key))));
    assert_eq!(
        picked(&stack, &["/bordered", "/border", "/selected", "/selectedInk"]),
        json!([true, "#000002", "#000003", "#000004"])
    );
    let keys = [
        "/rect/at",
        "/card/shape",
        "/look/text",
        "/card/margins",
        "/card/background",
        "/card/border",
        "/card/pen",
    ];
    assert_eq!(
        Vec::from_iter((0..4).map(|card| picked(&things[card], &keys))),
        [
            json!([[0., 0.], "circle", null, [7., 8.], "#000006", "#000007", "#000008"]),
            json!([[10., 20.], "square", null, [3., 4.], null, null, null]),
            json!([[20., 40.], null, "Q", [3., 4.], "#000001", null, null]),
            json!([[30., 60.], null, "Go\nto\njail", [3., 4.], "#000001", null, null]),
        ]
    );
    assert_eq!(
        picked(&things, &["/0/look/color", "/2/card/font", "/2/card/fontSize"]),
        json!(["#000005", "Courier", 18.])
    );
    assert!(own.things[4].look.drawing.is_some());
    let values =
        |scene: &Scene| Vec::from_iter(scene.things[..2].iter().map(|own| own.card.as_ref().unwrap().value));
    assert_eq!([values(&own), values(&played.view(Some(SeatId(1))).scene.unwrap())], [[1, -2], [-1, 2]]);
}

#[test]
fn each_seat_has_its_hand_in_the_first_place_and_sees_who_drags() {
    let hands = [1, 2, 3].map(|seat| json!({"Name": "hand", "Seat": seat, "PosX": 100 * seat}));
    let mut played =
        table(json!({"CardStacks": hands, "Cards": [{"ParentStack": 0, "Rank": 1}]}), "players = 2");
    play(&mut played, "grab AS");
    let second = played.view(Some(SeatId(1))).scene.unwrap();
    assert_eq!(
        (second.cells.len(), rect_of(&second, "hand")[0], rect_of(&second, "hand:p1")[0]),
        (2, 100., 200.)
    );
    let ThingView { name, card, .. } = &second.things[0];
    assert_eq!((name.as_str(), card.as_ref().unwrap().held.as_deref()), ("card", Some("p1")));
}

#[test]
fn suits_have_two_colours_or_four() {
    let cards = [0, 1, 2, 3].map(|suit| json!({"ParentStack": 0, "Rank": 10, "Suit": suit}));
    let counts = ["", "four-colours = true"].map(|settings| {
        let scene = scene(&mut table(json!({"CardStacks": [{"LeftOffset": 9}], "Cards": cards}), settings));
        std::collections::BTreeSet::from_iter(scene.things.iter().map(|card| card.look.color.clone())).len()
    });
    assert_eq!(counts, [2, 4]);
}

#[test]
fn a_wrong_record_is_named_with_its_field() {
    let wrong = [
        (json!({"Cards": [{"Value": 3}]}), "Value", "1 (a circle)"),
        (json!({"Cards": [{"Character": "ab"}]}), "Character", "one letter"),
        (json!({"Cards": [{"Character": "a", "Value": 1}]}), "Character", "differs"),
        (json!({"Cards": [{"Rank": 14}]}), "Rank", "the king"),
        (json!({"CardStacks": [{"DestList": [4]}]}), "DestList", "ContainerId 4"),
        (json!({"CardStacks": [{"VerbList": ["eat"]}]}), "VerbList", "flip, shuffle"),
        (
            json!({"CardStacks": [{"ContainerId": 1}], "RowGrids": [{"ContainerId": 1}]}),
            "ContainerId",
            "this number too",
        ),
        (json!({"BoardGrids": [{"Count": 900, "ColCount": 900}]}), "Count", "limit"),
        (json!({"RowGrids": [{"DefStack": 3}]}), "DefStack", "3"),
    ];
    for (world, field, words) in wrong {
        let package = Package::of_script("test", world.to_string()).renamed("test", "world.json");
        let report = Game::compile(package).err().unwrap_or_else(|| panic!("{world} compiled")).to_string();
        assert!(report.contains(field) && report.contains(words), "{report}");
    }
}
