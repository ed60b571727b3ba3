//! The maze wizard's levels. Each has its way on, or its prize, in a closet in the far corner.

use std::collections::BTreeSet;

use clix_engine::world::files::Table;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::Settings;
use super::layouts::Records;
use super::rules::Rule;

const CLASSES: [&str; 4] = ["Coin", "Key", "Crown", "Monster"];
/// The bits of a cell's walls that it has for itself. The others are its neighbours'.
const BOTTOM: u8 = 2;
const RIGHT: u8 = 8;

pub fn script(settings: &Settings) -> String {
    let coin = [
        "When a Player walks into a Coin",
        "add 1 to the score",
        "remove it",
        "everyone wins if no Coin is left",
    ];
    let caught = [
        "When a Player is caught by a Monster",
        r#"tell them "Caught! Back to the start.""#,
        "send them back to the start",
    ];
    let rules = [
        (true, &coin[..if settings.has("hunt") { 4 } else { 3 }]),
        (settings.has("race"), &["When a Player walks into a Crown", "they win"]),
        (settings.has("monsters"), &caught),
    ];
    let codes = rules
        .into_iter()
        .filter(|(applies, _)| *applies)
        .filter_map(|(_, phrases)| Rule::read(phrases.iter().copied())?.code().ok());
    Vec::from_iter(codes).join("\n")
}

/// Each cell's walls, row by row. A few are then taken away, so that there are ways round a monster.
fn carve(columns: usize, rows: usize, chance: &mut StdRng) -> Vec<u8> {
    let closet = columns * rows - 1;
    let own = |cell: usize| {
        BOTTOM * u8::from(cell / columns + 1 < rows) + RIGHT * u8::from(cell % columns + 1 < columns)
    };
    let (mut walls, mut seen, mut path) =
        (Vec::from_iter((0..=closet).map(own)), BTreeSet::from([0, closet]), vec![0]);
    while let Some(&cell) = path.last() {
        let (x, y) = (cell % columns, cell / columns);
        let ways = [
            (x > 0).then(|| (cell - 1, RIGHT)),
            (y > 0).then(|| (cell - columns, BOTTOM)),
            (x + 1 < columns).then_some((cell + 1, RIGHT)),
            (y + 1 < rows).then_some((cell + columns, BOTTOM)),
        ];
        let mut ways = Vec::from_iter(ways.into_iter().flatten());
        ways.shuffle(chance);
        match ways.into_iter().find(|&(next, _)| seen.insert(next)) {
            Some((next, bit)) => {
                walls[cell.min(next)] &= !bit;
                path.push(next);
            }
            None => _ = path.pop(),
        }
    }
    (0..closet / 6).for_each(|_| {
        walls[chance.random_range(0..closet - columns)] &= if chance.random() { BOTTOM } else { RIGHT }
    });
    walls[closet - 1] = 0;
    walls
}

pub fn world(settings: &Settings) -> String {
    let [levels, columns, rows] = ["levels", "columns", "rows"].map(|name| settings.count(name));
    let seed =
        settings.text("title").bytes().fold(0_u64, |seed, byte| seed.wrapping_mul(31) ^ u64::from(byte));
    let (mut records, mut chance) = (Records::new(&CLASSES), StdRng::seed_from_u64(seed));
    records.add(Table::MultiLevels, json!({}));
    records.add(Table::Players, json!({"ParentCell": 0}));
    for level in 0..levels {
        records.add(
            Table::Levels,
            json!({"ParentMultiLevel": 0, "Name": format!("{} {}", settings.text("place"), level + 1)}),
        );
        records.add(
            Table::Tables,
            json!({
                "ParentLevel": level, "CellSize": 40, "ColCount": columns, "RowCount": rows, "TableTyp": 2,
                "Color": settings.text("floor"), "WallColor": settings.text("wall"), "WallWidth": 5,
            }),
        );
        let (first, closet) = (level * columns * rows, (level + 1) * columns * rows - 1);
        for (cell, walls) in carve(columns, rows, &mut chance).into_iter().enumerate() {
            let look = (first + cell == closet && level + 1 < levels || cell == 0 && level > 0)
                .then_some("terrain/stairs");
            records.add(Table::Cells, json!({"ParentTable": level, "Row": cell / columns, "Col": cell % columns, "WallMask": walls, "Look": look}));
        }
        let mut free = Vec::from_iter(first + 2 * columns..closet);
        free.shuffle(&mut chance);
        let mut item = |cell: Option<usize>, class: usize, name: &str, look: &str| {
            let is_fixed = u8::from(look != "item/key");
            records.add(Table::SimpleObjects, json!({"ParentIdx": cell, "ClassIdx": class, "Name": name, "Look": look, "IsFixed": is_fixed}))
        };
        (0..columns / 2).for_each(|_| _ = item(free.pop(), 0, "coin", "item/coin"));
        let key =
            settings.has("locks").then(|| item(free.pop(), 1, &format!("key {}", level + 1), "item/key"));
        if level + 1 == levels {
            _ = if settings.has("race") {
                item(Some(closet), 2, "crown", "item/crown")
            } else {
                item(Some(closet), 0, "coin", "item/coin")
            };
        }
        let door = json!({"ParentCell": closet, "Side": 2, "IsDoor": 1, "Color": "peru", "LineWidth": 6, "KeyList": [key]});
        key.into_iter().for_each(|_| _ = records.add(Table::CellBorders, door.clone()));
        for _ in (0..columns / 6).filter(|_| settings.has("monsters")) {
            let figure = records.add(Table::SimpleObjects, json!({"Look": settings.text("monster")}));
            records.add(Table::NPCs, json!({
                "ParentCell": free.pop(), "ClassIdx": 3, "Name": "monster", "ObjList": [figure], "Pace": 40, "Range": 3,
                "AttractList": settings.has("chasing").then_some(["Player"]),
            }));
        }
        let down = records.count(Table::CellBorders);
        for (cell, side, other) in
            [(closet, 3, down + 1), (closet + 1, 2, down)].into_iter().filter(|_| level + 1 < levels)
        {
            records.add(Table::CellBorders, json!({"ParentCell": cell, "Side": side, "IsDoor": 1, "IsOpen": 1, "Color": "gold", "LineWidth": 12, "DestIdx": other}));
        }
    }
    records.json()
}
