//! What the level editor and its server say to each other.

use std::collections::BTreeMap;

use clix_engine::view::Scene;
use clix_engine::world::drawing::Drawing;
use clix_engine::world::plan::Rect;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// One set of three files.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Sheet {
    /// Empty for the game's own, and otherwise `levels/NAME/`.
    pub folder: String,
    /// All the game's texts that differ from their files.
    pub drafts: BTreeMap<String, String>,
}

#[derive(Serialize, TS)]
pub struct Schema {
    pub tables: Vec<TableInfo>,
    pub links: Vec<LinkInfo>,
    pub sprites: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct TableInfo {
    pub name: String,
    pub fields: Vec<FieldInfo>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Holds {
    Number,
    Size,
    Count,
    Flag,
    Choice,
    Index,
    Indexes,
    Color,
    Text,
    Texts,
    Matrix,
}

#[derive(Serialize, TS)]
pub struct FieldInfo {
    pub name: String,
    pub holds: Holds,
    /// Its default.
    pub usual: f64,
    pub choices: Vec<String>,
    /// The table of an index.
    pub target: Option<String>,
}

/// The fields by which one table's records hold another's.
#[derive(Serialize, TS)]
pub struct LinkInfo {
    pub parent: String,
    pub list: Option<String>,
    pub child: String,
    pub back: String,
    pub next: Option<String>,
}

#[derive(Default, Serialize, TS)]
pub struct Structure {
    /// In fours, with each parent's children in order: the parent's table and record, and the child's.
    pub links: Vec<usize>,
    /// The record, the column and the row of each cell that does not give its own.
    pub areas: Vec<[usize; 3]>,
}

/// Where a container is: a cell within its table, and any other within its parent.
#[derive(Serialize, TS)]
pub struct Place {
    pub table: String,
    pub index: usize,
    pub rect: Rect,
    /// Of a grid's or a table's columns, and of its rows.
    pub ends: Option<[Vec<f64>; 2]>,
}

#[derive(Serialize, TS)]
pub struct Layout {
    pub scene: Scene,
    /// Of all but the cells of grids.
    pub places: Vec<Place>,
    /// Those that the scene has.
    pub drawings: BTreeMap<String, Drawing>,
    /// Why the script was left out.
    pub trouble: Option<String>,
}

#[derive(Serialize, TS)]
pub struct ImportedLevel {
    pub notes: Vec<String>,
    pub structure: Structure,
    /// The three files.
    pub texts: Vec<String>,
    pub script: String,
}
