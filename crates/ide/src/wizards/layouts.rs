//! The levels that the wizards lay out, as `world.json`.

use clix_engine::world::files::{FORMAT, Field, File, Id, Table, Value};
use serde_json::json;

use super::Settings;

pub struct Records(File);

impl Records {
    pub fn new(classes: &[&str]) -> Self {
        let mut records = Self(File::default());
        records.add(Table::Game, json!({"Format": FORMAT}));
        classes.iter().for_each(|name| _ = records.add(Table::Classes, json!({"Name": name})));
        records
    }

    pub fn count(&self, table: Table) -> usize {
        self.0.tables.get(&table).map_or(0, Vec::len)
    }

    /// Gives its number. What is null or an empty list is left out.
    pub fn add(&mut self, table: Table, fields: serde_json::Value) -> usize {
        let index = self.count(table);
        let record = self.0.record_mut(Id(table, index));
        for (field, own) in Field::ALL.iter().map(|&field| (field, &fields[field.name()])) {
            let list = own.as_array().filter(|list| !list.is_empty()).map(|list| match list[0].is_string() {
                true => {
                    Value::Texts(list.iter().filter_map(|text| Some(text.as_str()?.to_owned())).collect())
                }
                false => Value::Numbers(list.iter().filter_map(serde_json::Value::as_f64).collect()),
            });
            let value = list
                .or(own.as_f64().map(Value::Number))
                .or(own.as_str().map(|text| Value::Text(text.into())));
            value.into_iter().for_each(|value| record.set(field, value));
        }
        index
    }

    pub fn json(&self) -> String {
        self.0.json()
    }
}

pub fn card_table(settings: &Settings) -> String {
    let (mut records, is_free) = (Records::new(&["Deck", "Pile"]), settings.has("free"));
    let verbs = |verbs: &[&str]| is_free.then(|| json!(verbs));
    records.add(
        Table::Levels,
        json!({"Name": "Table", "Width": 600, "Height": 520, "BackgroundColor": settings.text("color")}),
    );
    let seats = settings.count("players");
    for seat in 1..=seats {
        let room = 588 / (seats - 1);
        let [x, y, width, height, offset] =
            if seat == 1 { [12, 376, 576, 132, 80] } else { [12 + (seat - 2) * room, 30, room - 12, 70, 16] };
        records.add(Table::CardStacks, json!({
            "ParentLevel": 0, "Name": "hand", "Seat": seat, "ContainerId": seat + 1, "PosX": x, "PosY": y, "Width": width,
            "Height": height, "LeftOffset": offset, "CanPick": 1, "HasBorder": 0, "BackgroundColor": "#ffffff10",
            "DestList": (!is_free).then_some([1]), "VerbList": verbs(&["flip", "sort"]),
        }));
    }
    records.add(Table::CardStacks, json!({
        "ParentLevel": 0, "ClassIdx": 0, "Name": "deck", "Label": "Deck", "PosX": 60, "PosY": 150, "Width": 100, "Height": 140,
        "Face": 2, "HasDeck": 1, "IsShuffled": 1, "CanDrag": settings.has("tricks").then_some(0),
        "VerbList": verbs(&["deal", "shuffle", "gather"]),
    }));
    let is_spread = !settings.has("sheds");
    records.add(Table::CardStacks, json!({
        "ParentLevel": 0, "ClassIdx": 1, "Name": "pile", "Label": "Play here", "ContainerId": 1, "PosX": 200, "PosY": 150,
        "Width": if is_spread { 340 } else { 100 }, "Height": 140, "Face": 1, "LeftOffset": is_spread.then_some(80),
        "CanDrag": u8::from(is_free), "CanPick": u8::from(is_free), "VerbList": verbs(&["flip"]),
    }));
    if is_free {
        let die = json!({"ParentLevel": 0, "Name": "die", "PosX": 82, "PosY": 300, "Width": 56, "Height": 56, "HasBorder": 0, "CanDrag": 0, "CanDrop": 0});
        let stack = records.add(Table::CardStacks, die);
        records.add(Table::Cards, json!({"ParentStack": stack, "Sides": 6}));
    }
    records.json()
}

pub fn arena(settings: &Settings) -> String {
    let mut records = Records::new(if settings.has("stars") { &["Arena", "Star"] } else { &["Arena"] });
    records.add(Table::Levels, json!({"Name": "Arena", "ClassIdx": 0}));
    let floor = settings.text("floor");
    records.add(Table::Tables, json!({"ParentLevel": 0, "CellSize": 40, "ColCount": 20, "RowCount": 12, "TableTyp": 2, "Color": floor, "WallWidth": 6}));
    for (column, row) in
        [4, 10, 15].into_iter().flat_map(|x| [(x, 3), (19 - x, 8)]).filter(|_| settings.has("rocks"))
    {
        records.add(
            Table::Cells,
            json!({"ParentTable": 0, "Row": row, "Col": column, "IsSolid": 1, "Look": "terrain/rock"}),
        );
    }
    if settings.has("stars") {
        let star = json!({"ParentTable": 0, "ClassIdx": 1, "PosX": 384, "PosY": 224, "Radius": 16, "Look": "star", "Color": "gold", "IsSolid": 0});
        records.add(Table::Missiles, star);
    }
    records.json()
}
