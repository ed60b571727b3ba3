//! What a world's files put in a level is in its picture, and compiling its art changes little.

use std::collections::BTreeMap;

use clix_engine::{Game, Match, Package, Setup};
use clix_world::art::{Pen, Vertex};
use clix_world::plan::Plan;
use resvg::tiny_skia::{Color, Pixmap};
use serde_json::{Value, json};

type Files = BTreeMap<String, Vec<u8>>;

fn files(world: &Value) -> Files {
    Files::from([("world.json".to_owned(), world.to_string().into())])
}

fn plan(files: &Files) -> Plan {
    Plan::read(|path| files.get(path).map(Vec::as_slice)).unwrap_or_else(|report| panic!("{report}"))
}

fn level(files: &Files, number: usize) -> Result<Vec<u8>, String> {
    let game =
        Game::compile(Package { name: "test".into(), main: "world.json".into(), files: files.clone() });
    let mut played =
        Match::start(game.unwrap_or_else(|report| panic!("{report}")), Setup::default()).unwrap();
    clix_render::level_png(played.world().unwrap(), number)
}

fn draw(files: &Files) -> Pixmap {
    Pixmap::decode_png(&level(files, 0).unwrap()).unwrap()
}

fn colors<const N: usize>(image: &Pixmap, places: [(u32, u32); N]) -> [String; N] {
    places
        .map(|(x, y)| image.pixel(x, y).unwrap())
        .map(|pixel| format!("{:02x}{:02x}{:02x}", pixel.red(), pixel.green(), pixel.blue()))
}

fn vertices(list: &[(Pen, u8, u8)]) -> Vec<String> {
    list.iter().map(|&(pen, x, y)| Vertex { pen, x: x.into(), y: y.into() }.text()).collect()
}

/// A white grid of four cells of 40 pixels on a blue level. Group 0 is a red square of 20, and 1 a green half disc.
fn world(more: Value) -> Value {
    use Pen::{Arc, Plain};
    let mut world = json!({
        "Levels": [{"Width": 180, "Height": 60, "BackgroundColor": "blue"}],
        "Tables": [{"ParentLevel": 0, "PosX": 10, "PosY": 10, "CellSize": 40, "CellList": [0, 1, 2, 3], "Color": "white"}],
        "Cells": [{}, {}, {}, {}],
        "PolyGroups": [{"PolyList": [0]}, {"PolyList": [1]}],
        "Polygons": [
            {"Color": "red", "VertexList": vertices(&[(Plain, 0, 0), (Plain, 20, 0), (Plain, 20, 20), (Plain, 0, 20)])},
            {"Color": "lime", "VertexList": vertices(&[(Arc, 40, 20), (Plain, 20, 20), (Plain, 0, 20)])},
        ],
    });
    world.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    world
}

#[test]
fn objects_follow_their_matrix_padding_offset_and_clipping() {
    let image = draw(&files(&world(json!({
        "Cells": [{}, {}, {"Padding": 5, "Offset": 25, "IsHorizontal": 1, "IsClipped": 1}, {}],
        "Matrices": [{"TransMat": [2, 0, 0, 0, 1, 20, 0, 0, 1]}],
        "SimpleObjects": [
            {"ParentIdx": 0, "PolyGrpIdx": 0, "MatIdx": 0}, {"ParentIdx": 1, "PolyGrpIdx": 1},
            {"ParentIdx": 2, "PolyGrpIdx": 0}, {"ParentIdx": 2, "PolyGrpIdx": 0},
        ],
    }))));
    assert_eq!((image.width(), image.height()), (180, 60));
    assert_eq!(colors(&image, [(5, 5), (15, 15), (48, 48)]), ["0000ff", "ffffff", "ff0000"]);
    assert_eq!(colors(&image, [(70, 15), (70, 45), (52, 48)]), ["ffffff", "00ff00", "ffffff"]);
    assert_eq!(
        colors(&image, [(92, 20), (100, 20), (117, 20), (125, 20), (135, 20)]),
        ["ffffff", "ff0000", "ffffff", "ff0000", "ffffff"]
    );
}

#[test]
fn walls_are_solid_and_doors_dotted() {
    let borders = json!([{"ParentCell": 0, "Side": 3, "Color": "red"}, {"ParentCell": 1, "Side": 3, "Color": "red", "IsDoor": 1}]);
    let image = draw(&files(&world(json!({"CellBorders": borders}))));
    let red_in = |x| (10..50).filter(|&y| colors(&image, [(x, y)]) == ["ff0000"]).count();
    assert_eq!([red_in(50), red_in(90), red_in(130)], [40, 21, 0]);
}

#[test]
fn a_merged_cell_has_no_line_through_it() {
    let image = draw(&files(&world(json!({
        "Tables": [{"ParentLevel": 0, "Width": 100, "Height": 40, "ColCount": 2, "CellList": [0, 1, 2], "Color": "white", "PenColor": "red", "LineWidth": 2}],
        "Cells": [{"ColCount": 2}, {}, {}],
    }))));
    assert_eq!(colors(&image, [(50, 10), (50, 30), (25, 20)]), ["ffffff", "ff0000", "ff0000"]);
}

#[test]
fn a_stack_shows_its_first_level_and_a_grid_all() {
    let inner = |color| json!({"Width": 30, "Height": 30, "BackgroundColor": color});
    let image = draw(&files(&json!({
        "MultiLevels": [{"ParentLevel": 0, "LevelList": [1, 2]}, {"ParentLevel": 0, "PosX": 30, "ColCount": 2, "LevelList": [3, 4]}],
        "Levels": [{}, inner("red"), inner("black"), inner("lime"), inner("blue")],
    })));
    assert_eq!(colors(&image, [(15, 15), (45, 15), (75, 15)]), ["ff0000", "00ff00", "0000ff"]);
}

#[test]
fn pictures_come_from_the_assets() {
    let mut picture = Pixmap::new(2, 2).unwrap();
    picture.fill(Color::BLACK);
    let mut files = files(&world(json!({"SimpleObjects": [{"ParentIdx": 3, "ImageFile": "coal.png"}]})));
    files.insert("assets/coal.png".into(), picture.encode_png().unwrap());
    assert_eq!(colors(&draw(&files), [(125, 30), (135, 15), (165, 45)]), ["ffffff", "000000", "000000"]);
}

#[test]
fn compiled_art_looks_the_same_and_painted_art_stays() {
    let drawn = json!([{"ParentIdx": 0, "PolyGrpIdx": 0}, {"ParentIdx": 1, "PolyGrpIdx": 1}, {"ParentIdx": 2, "Width": 40, "Height": 40}]);
    let mut game = files(&world(json!({"SimpleObjects": drawn})));
    let painted = json!({"SimpleObjects": [{}, {}, {"BitmapIdx": 0}], "Bitmaps": [{"Width": 2, "Height": 1, "PixelList": ["////AAAA////"]}]});
    game.insert("bitmap.json".into(), painted.to_string().into());
    let before = draw(&game);
    assert_eq!(colors(&before, [(100, 30), (120, 30)]), ["000000", "ffffff"]);

    let build = |game: &Files| clix_render::bitmaps::compile(&plan(game)).unwrap().0.json().into_bytes();
    game.insert("bitmap.json".into(), build(&game));
    assert_eq!(build(&game), game["bitmap.json"]);
    let bare = json!([{"ParentIdx": 0}, {"ParentIdx": 1}, drawn[2]]);
    game.extend(files(&world(json!({"SimpleObjects": bare}))));
    let after = draw(&game);
    let changed = before.pixels().iter().zip(after.pixels()).filter(|(a, b)| a != b).count();
    assert!((1..100).contains(&changed), "only the arc's edge may differ, but {changed} pixels do");
}

#[test]
fn a_level_that_cannot_be_drawn_says_why() {
    let game = files(&json!({"Levels": [{}, {"Width": 32000, "Height": 32000}]}));
    for (number, told) in [(0, "no size"), (1, "limit"), (2, "from 0 to 1")] {
        assert!(level(&game, number).unwrap_err().contains(told));
    }
}
