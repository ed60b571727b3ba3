//! Maps in each form that Tiled has written, and what their games look like.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use clix_engine::{Game, Match, Package, Setup};
use clix_import::Imported;
use clix_render::tiny_skia::Pixmap;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::{Value, json};

/// The letters that stand for pixels.
const COLORS: [(char, [u8; 3]); 7] = [
    ('r', [255, 0, 0]),
    ('g', [0, 255, 0]),
    ('b', [0, 0, 255]),
    ('k', [0, 0, 0]),
    ('m', [255, 0, 255]),
    ('p', [255, 127, 127]),
    ('.', [255, 255, 255]),
];
/// A red tile, and one with four colours, of 2 × 2 pixels.
const SET: &str =
    r#"<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>"#;
const TWO: &str = "rrrg rrbk";

fn png(picture: &str) -> Vec<u8> {
    let rows = Vec::from_iter(picture.split(' '));
    let mut pixmap = Pixmap::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    for (pixel, letter) in pixmap.data_mut().as_chunks_mut().0.iter_mut().zip(rows.concat().chars()) {
        let [red, green, blue] = COLORS.iter().find(|own| own.0 == letter).unwrap().1;
        *pixel = [red, green, blue, 255];
    }
    pixmap.encode_png().unwrap()
}

fn import(map: &str, others: &[(&str, &str)]) -> Result<Imported, String> {
    let texts = [("map.tmx", map), ("tiles.png", TWO)].into_iter().chain(others.iter().copied());
    let files =
        BTreeMap::from_iter(texts.map(|(name, text)| {
            (Path::new(name), if name.ends_with(".png") { png(text) } else { text.into() })
        }));
    clix_import::import(Path::new("map.tmx"), &|path| {
        files.get(path).cloned().ok_or(format!("No {}.", path.display()))
    })
}

fn start(imported: &Imported) -> Match {
    let main = if imported.files.contains_key("main.clix") { "main.clix" } else { "world.json" };
    let game =
        Game::compile(Package { name: "map".into(), main: main.into(), files: imported.files.clone() });
    Match::start(game.unwrap_or_else(|report| panic!("{report}")), Setup::default()).unwrap()
}

fn picture(map: &str, others: &[(&str, &str)]) -> String {
    let Match::World(mut world) = start(&import(map, others).unwrap()) else { panic!() };
    let drawn = clix_render::decode(&clix_render::level_png(&mut world, 0).unwrap()).unwrap();
    let letter = |pixel: &[u8]| {
        let is_near = |color: &[u8; 3]| color.iter().zip(pixel).all(|(a, b)| a.abs_diff(*b) <= 2);
        COLORS.iter().find(|own| is_near(&own.1)).map_or('?', |own| own.0)
    };
    let rows = drawn.data().chunks(4 * drawn.width() as usize);
    Vec::from_iter(rows.map(|row| String::from_iter(row.chunks(4).map(letter)))).join(" ")
}

fn tmx(inner: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2">{inner}</map>"#
    )
}

fn layer(attributes: &str, gids: &str) -> String {
    format!(
        r#"<layer name="floor" width="2" height="1" {attributes}><data encoding="csv">{gids}</data></layer>"#
    )
}

fn records(imported: &Imported, table: &str) -> Value {
    serde_json::from_slice::<Value>(&imported.files["world.json"]).unwrap()[table].clone()
}

/// Tiles 1 and 2, in base 64, after each compression.
fn packings() -> [(&'static str, String); 4] {
    let plain = [1, 0, 0, 0, 2, 0, 0, 0];
    let (mut zlib, mut gzip) =
        (ZlibEncoder::new(Vec::new(), Compression::best()), GzEncoder::new(Vec::new(), Compression::best()));
    zlib.write_all(&plain).and(gzip.write_all(&plain)).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&plain[..], ruzstd::encoding::CompressionLevel::Fastest);
    [("", plain.to_vec()), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)]
        .map(|(compression, bytes)| (compression, STANDARD.encode(bytes)))
}

#[test]
fn every_encoding_of_a_layer_gives_the_same_picture() {
    let packed = packings()
        .map(|(way, digits)| format!("<data encoding='base64' compression='{way}'>\n {digits}\n</data>"));
    let plain = ["<data encoding='csv'>\r\n1,2\r\n</data>", "<data><tile gid='1'/><tile gid='2'/></data>"];
    for data in packed.iter().map(String::as_str).chain(plain) {
        assert_eq!(
            picture(&tmx(&format!("{SET}<layer width='2' height='1'>{data}</layer>")), &[]),
            TWO,
            "{data}"
        );
    }
    let packed =
        packings().map(|(way, digits)| json!({"encoding": "base64", "compression": way, "data": digits}));
    for mut own in packed.into_iter().chain([json!({"data": [1, 2]}), json!({"data": ["1", "2"]})]) {
        [own["type"], own["width"], own["height"]] = [json!("tilelayer"), json!(2), json!(1)];
        let map = json!({
            "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2, "layers": [own],
            "tilesets": [{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "tiles.png"}],
        });
        assert_eq!(picture(&format!("\u{feff}{map}"), &[]), TWO, "{map}");
    }
}

#[test]
fn tilesets_may_be_external_spaced_collections_or_have_a_transparent_colour() {
    let map = |source: &str| tmx(&format!("<tileset firstgid='5' source='{source}'/>{}", layer("", "5,6")));
    let spaced = r#"<tileset tilewidth="2" tileheight="2" margin="1" spacing="1"><image source="s.png" trans="ff00ff"/></tileset>"#;
    let others = [("sets/a.tsx", spaced), ("sets/s.png", "kkkkkkk krmkbbk krrkbgk kkkkkkk")];
    assert_eq!(picture(&map("sets/a.tsx"), &others), "r.bb rrbg");
    let old = json!({"tiles": {"0": {"image": "a.png"}, "1": {"image": "b.png"}}});
    let new = json!({"tiles": [{"id": 0, "image": "a.png"}, {"id": 1, "image": "b.png"}]});
    for collection in [old, new] {
        let others = [("c.json", &*collection.to_string()), ("a.png", "gg gg"), ("b.png", "b")];
        assert_eq!(picture(&map("c.json"), &others), "gg.. ggb.");
    }
}

#[test]
fn tiles_are_flipped_across_down_and_over_their_diagonal() {
    let flipped = |[first, second]: [u32; 2]| {
        picture(
            &tmx(&format!("{SET}{}", layer("", &format!("{},{}", 2 | first << 29, 2 | second << 29)))),
            &[],
        )
    };
    assert_eq!(flipped([4, 2]), "grbk kbrg");
    assert_eq!(flipped([1, 5]), "rbbr gkkg");
}

#[test]
fn groups_pass_on_their_offsets_opacity_and_visibility() {
    let grouped = |attributes: &str| {
        picture(&tmx(&format!("{SET}<group {attributes}>{}</group>", layer("offsetx='1'", "1,0"))), &[])
    };
    assert_eq!(grouped("offsety='1'"), "..... .rr.. .rr..");
    assert_eq!(grouped("opacity='0.5' offsetx='-1'"), "pp.. pp..");
    assert_eq!(grouped("visible='0' offsetx='-1'"), ".... ....");
}

#[test]
fn an_infinite_map_reaches_as_far_as_its_chunks() {
    let chunk = |x: i32, gid: u32| format!("<chunk x='{x}' y='0' width='1' height='1'>{gid}</chunk>");
    let inner = format!("{SET}<layer><data encoding='csv'>{}{}</data></layer>", chunk(-16, 1), chunk(15, 2));
    let drawn = picture(&tmx(&inner).replace("<map", "<map infinite='1'"), &[]);
    assert_eq!(drawn.split(' ').count(), 32);
    assert_eq!(drawn.split(' ').next().unwrap(), format!("rr{}rg", ".".repeat(60)));
}

#[test]
fn objects_keep_their_names_classes_and_properties_and_those_of_their_templates() {
    let template = r#"<template><tileset firstgid="1" source="a.tsx"/><object type="treasure chest" gid="2" width="2" height="2">
        <properties><property name="gold" type="int" value="5"/><property name="note" value="old"/></properties></object></template>"#;
    let objects = r#"<objectgroup><object name="box" template="t.tx" x="2" y="2">
        <properties><property name="note" value="&quot;new&quot;"/></properties></object></objectgroup>"#;
    let (map, others) =
        (tmx(&format!("{SET}{}{objects}", layer("", "1,1"))), [("t.tx", template), ("a.tsx", SET)]);
    assert_eq!(picture(&map, &others), TWO);
    let mut imported = import(&map, &others).unwrap();
    let report =
        r#"(report (() (let box (: (&named "box") (TreasureChest))) (&print (: box gold) (: box note))))"#;
    imported.files.get_mut("main.clix").unwrap().extend(report.bytes());
    let mut played = start(&imported);
    played.apply(&clix_engine::Input::join("p1".into())).unwrap();
    let applied = played.apply(&clix_engine::Input::Move { seat: "p1".into(), text: "report".into() });
    assert_eq!(applied.unwrap().said, [r#"5 "new""#]);
}

#[test]
fn solid_tiles_block_and_a_start_is_a_start() {
    let set = SET.replace(
        "</tileset>",
        "<tile id='1'><properties><property name='solid' value='true'/></properties></tile></tileset>",
    );
    let objects = "<objectgroup><object name='Player start' x='0' y='0' width='2' height='2'/></objectgroup>";
    let imported = import(&tmx(&format!("{set}{}{objects}", layer("", "1,2"))), &[]).unwrap();
    let cells = records(&imported, "Cells");
    let solid = cells.as_array().unwrap().iter().filter(|cell| cell["IsSolid"] == 1);
    assert_eq!(Vec::from_iter(solid.map(|cell| &cell["Col"])), [1]);
    assert_eq!(records(&imported, "Players").as_array().unwrap().len(), 1);
}

#[test]
fn what_is_dropped_is_listed() {
    let set =
        SET.replace("</tileset>", "<tile id='0'><animation><frame tileid='1'/></animation></tile></tileset>");
    let notes = import(&tmx(&format!("{set}{}", layer("parallaxx='2'", "1,2"))), &[]).unwrap().notes;
    assert_eq!(
        Vec::from_iter(notes),
        [
            r#"The animations of tileset "" were dropped: each shows its first frame."#,
            r#"The parallax of layer "floor" was dropped."#
        ]
    );
}

#[test]
fn a_map_that_cannot_be_used_is_refused_with_the_cause() {
    let plain = tmx(&format!("{SET}{}", layer("", "1,2")));
    for (old, new, cause) in [
        ("orthogonal", "isometric", "the isometric kind"),
        ("orthogonal", "hexagonal", "the hexagonal kind"),
        ("orthogonal", "staggered", "the staggered isometric kind"),
        ("1,2", "1", "does not have the 2 × 1 tiles"),
        ("1,2", "1,9", "tile 9, which none of its tilesets has"),
        ("1,2", "1,x", r#""x" is not a tile's number"#),
        (r#"csv">1,2"#, r#"base64" compression="zlib">AAAA"#, "its zlib data is damaged"),
        ("tiles.png", "lost.png", "No lost.png."),
        ("<layer", "<layer offsetx='n/a'", r#"its offsetx of "n/a" is not a number"#),
        ("</map>", "", "map.tmx cannot be read"),
        (r#"l" width="2""#, r#"l" width="900000000""#, "The limits are"),
        (r#"r" width="2""#, r#"r" width="900000000""#, "more than the limit"),
    ] {
        let refusal = import(&plain.replace(old, new), &[]).err().unwrap_or_default();
        assert!(refusal.contains(cause), "{new}: {refusal}");
    }
}
