//! The game's files, as they are put together.

use std::collections::{BTreeMap, BTreeSet};

use clix_render::tiny_skia::Pixmap;
use clix_world::files::{FORMAT, Field, File, Id, NAMES, Table, Value};

use crate::classes::{Classes, Kind, camel};
use crate::node::Properties;
use crate::{Imported, Result};

/// A game may have a thousand files.
const PICTURES: usize = 950;

#[derive(Default)]
pub struct Output {
    /// Those of all layers, which the grid gets.
    pub layer_properties: Properties,
    /// The map's, as a class may have it.
    name: String,
    /// `world.json` and `vertex.json`.
    tables: [File; 2],
    classes: Classes,
    cells: BTreeMap<[i32; 2], usize>,
    /// By width and pixels.
    pictures: BTreeMap<(u32, Vec<u8>), String>,
    files: BTreeMap<String, Vec<u8>>,
    notes: BTreeSet<String>,
}

pub fn number(number: f64) -> Value {
    Value::Number(number)
}

pub fn text(text: &str) -> Value {
    Value::Text(text.to_owned())
}

pub fn color(rgba: [u8; 4]) -> Value {
    text(&format!("#{:08x}", u32::from_be_bytes(rgba))[..if rgba[3] == 255 { 7 } else { 9 }])
}

impl Output {
    pub fn new(name: &str) -> Self {
        let name = Some(camel(name)).filter(|name| !name.is_empty()).unwrap_or("Map".into());
        let mut output = Self { name, ..Self::default() };
        output.add(Table::Game, [(Field::Format, number(FORMAT.into()))]);
        output
    }

    pub fn note(&mut self, sentence: impl Into<String>) {
        self.notes.insert(sentence.into());
    }

    /// Gives the new record's number.
    pub fn add(&mut self, table: Table, fields: impl IntoIterator<Item = (Field, Value)>) -> Value {
        let file = &mut self.tables[usize::from(matches!(table, Table::PolyGroups | Table::Polygons))];
        let index = file.tables.get(&table).map_or(0, Vec::len);
        let record = file.record_mut(Id(table, index));
        fields.into_iter().for_each(|(field, value)| record.set(field, value));
        number(index as f64)
    }

    /// The number of its record, which it is given if it has none.
    pub fn cell(&mut self, at: [i32; 2]) -> Value {
        if !self.cells.contains_key(&at) {
            self.cells.insert(at, self.cells.len());
            let [column, row] = at.map(|track| number(track.into()));
            self.add(
                Table::Cells,
                [(Field::ParentTable, number(0.0)), (Field::Col, column), (Field::Row, row)],
            );
        }
        number(self.cells[&at] as f64)
    }

    pub fn set_in_cell(&mut self, at: [i32; 2], fields: impl IntoIterator<Item = (Field, Value)>) {
        self.cell(at);
        let record = self.tables[0].record_mut(Id(Table::Cells, self.cells[&at]));
        fields.into_iter().for_each(|(field, value)| record.set(field, value));
    }

    pub fn class(&mut self, kind: Kind, name: &str, properties: Properties) -> Option<(Field, Value)> {
        self.classes
            .find(kind, name, properties, &self.name)
            .map(|index| (Field::ClassIdx, number(index as f64)))
    }

    /// Gives its name within `assets/`, which is the same for the same pixels.
    pub fn picture(&mut self, kind: &str, picture: &Pixmap) -> Result<String> {
        let (key, count) = ((picture.width(), picture.data().to_vec()), self.pictures.len());
        if let Some(known) = self.pictures.get(&key) {
            return Ok(known.clone());
        }
        if count == PICTURES {
            return Err(format!(
                "The map's tiles and objects need more than the limit of {PICTURES} pictures."
            ));
        }
        let name = format!("{}/{kind}-{count}.png", self.name.to_lowercase());
        let bytes = picture.encode_png().map_err(|error| format!("{name} cannot be encoded: {error}."))?;
        self.files.insert(format!("assets/{name}"), bytes);
        Ok(self.pictures.entry(key).or_insert(name).clone())
    }

    /// To the level's background.
    pub fn add_scenery(&mut self, kind: &str, picture: &Pixmap, [x, y]: [f64; 2]) -> Result<()> {
        let file = (Field::ImageFile, text(&self.picture(kind, picture)?));
        let fields =
            [Field::ParentIdx, Field::IsLevel, Field::PosX, Field::PosY, Field::Width, Field::Height];
        let values = [0.0, 1.0, x, y, picture.width().into(), picture.height().into()].map(number);
        self.add(Table::SimpleObjects, fields.into_iter().zip(values).chain([file]));
        Ok(())
    }

    pub fn finish(mut self) -> Imported {
        let classes = std::mem::take(&mut self.classes);
        for class in &classes.0 {
            let parent = class.parent.map(|parent| (Field::ParentClass, number(parent as f64)));
            self.add(Table::Classes, [(Field::Name, text(&class.name))].into_iter().chain(parent));
        }
        let texts = NAMES.iter().zip(&self.tables).filter(|(_, file)| !file.tables.is_empty());
        self.files.extend(texts.map(|(name, file)| (name.to_string(), file.json().into())));
        let script = Some(classes.script()).filter(|script| !script.is_empty());
        let heading =
            "// The map's properties. Each set of values is a subclass of the class that has their fields.\n";
        self.files.extend(script.map(|script| ("main.clix".to_owned(), format!("{heading}{script}").into())));
        Imported { files: self.files, notes: self.notes }
    }
}
