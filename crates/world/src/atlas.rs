//! All of a game's JSON files: its own three, and those of each folder in `levels/`.

use std::collections::BTreeMap;

use clix_compiler::{Diagnostic, Report};

use crate::drawing::Drawing;
use crate::files::{Field, Id, NAMES, Row, TABLE_TYPES, Table};
use crate::plan::Plan;

pub const LEVELS: &str = "levels/";

/// One set of three files.
#[derive(Debug)]
pub struct Sheet {
    /// Empty for the game's own, and otherwise `levels/NAME/`.
    pub folder: String,
    pub plan: Plan,
    /// The game's level that it lies in.
    pub(crate) host: Option<Id>,
    looks: BTreeMap<Id, String>,
}

#[derive(Debug)]
pub struct Atlas {
    pub sheets: Vec<Sheet>,
    /// By the paths that looks have for them.
    pub drawings: BTreeMap<String, Drawing>,
    /// The look of the first simple object of each name that has one.
    pub named_looks: BTreeMap<String, String>,
    doors: BTreeMap<String, (usize, Id)>,
}

/// The engine's class that a record's object is, or extends.
pub fn base_class(row: Row<'_>) -> Option<&'static str> {
    Some(match row.id.0 {
        Table::Levels => "Level",
        Table::Tables => ["Grid", "Maze", "Room", "Corridor"][row.whole(Field::TableTyp) % TABLE_TYPES.len()],
        Table::Cells => "Cell",
        Table::NPCs => "Npc",
        Table::Players => "Player",
        Table::SimpleObjects => "Item",
        Table::Missiles => "Missile",
        Table::Widgets => "Widget",
        Table::BoardGrids => "BoardGrid",
        Table::RowGrids => "RowGrid",
        Table::CardStacks => "CardStack",
        Table::Cards if row.whole(Field::Sides) > 0 => "Die",
        Table::Cards => "Card",
        Table::CellBorders if row.flag(Field::IsDoor) => "Door",
        Table::CellBorders if row.flag(Field::IsOpening) => "Opening",
        Table::CellBorders => "Border",
        _ => return None,
    })
}

impl Sheet {
    pub(crate) fn look(&self, id: Id) -> Option<&str> {
        self.looks.get(&id).map(String::as_str)
    }

    /// Whether it waits to be built until a player comes near.
    pub fn is_far(&self) -> bool {
        let files = self.plan.files();
        let has_start = |grid: Row<'_>| grid.texts(Field::LineList).iter().any(|line| line.contains('@'));
        self.host.is_some() && files.count(Table::Players) == 0 && !files.rows(Table::Tables).any(has_start)
    }

    /// The name of a record's class.
    pub fn class_name<'a>(&'a self, row: Row<'_>) -> Option<&'a str> {
        Some(self.plan.files().row(Id(Table::Classes, row.index(Field::ClassIdx)?)).text(Field::Name))
    }

    pub fn error(&self, diagnostic: Diagnostic) -> Report {
        Report::new(self.plan.sources().clone(), vec![diagnostic])
    }
}

impl Atlas {
    /// `files` is by path within the game.
    pub fn read(files: &BTreeMap<String, Vec<u8>>) -> Result<Self, Report> {
        let folders = files.keys().filter_map(|path| path.strip_suffix(NAMES[0])).filter(|folder| {
            folder
                .strip_prefix(LEVELS)
                .and_then(|rest| rest.strip_suffix('/'))
                .is_some_and(|name| !name.contains('/'))
        });
        let sheets = [""].into_iter().chain(folders).map(|folder| {
            let plan = Plan::read_in(folder, |path| files.get(path).map(Vec::as_slice))?;
            Ok(Sheet { folder: folder.to_owned(), plan, host: None, looks: BTreeMap::new() })
        });
        let (drawings, named_looks, doors) = Default::default();
        let mut atlas = Self { sheets: sheets.collect::<Result<_, Report>>()?, drawings, named_looks, doors };
        atlas.find_hosts()?;
        atlas.find_doors()?;
        atlas.draw();
        Ok(atlas)
    }

    pub fn door(&self, name: &str) -> Option<(usize, Id)> {
        self.doors.get(name).copied()
    }

    fn find_hosts(&mut self) -> Result<(), Report> {
        let Some((own, others)) = self.sheets.split_first_mut() else { return Ok(()) };
        for level in
            own.plan.files().rows(Table::Levels).filter(|level| !level.text(Field::Folder).is_empty())
        {
            let folder = format!("{LEVELS}{}/", level.text(Field::Folder));
            let problem = match others.iter_mut().find(|sheet| sheet.folder == folder) {
                None => format!("there is no file {folder}{}", NAMES[0]),
                Some(_) if own.plan.rect(level.id).size.contains(&0.0) => {
                    "this level needs a Width and a Height".to_owned()
                }
                Some(sheet) => match sheet.host.replace(level.id) {
                    Some(other) => format!("{other} has this folder too"),
                    None => continue,
                },
            };
            return Err(own.error(level.error(Field::Folder, problem)));
        }
        Ok(())
    }

    fn find_doors(&mut self) -> Result<(), Report> {
        let borders = || {
            let sheets = self.sheets.iter().enumerate();
            sheets.flat_map(|(index, sheet)| {
                sheet.plan.files().rows(Table::CellBorders).map(move |row| (index, row))
            })
        };
        for (sheet, door) in
            borders().filter(|(_, row)| row.flag(Field::IsDoor) && !row.text(Field::Name).is_empty())
        {
            self.doors.entry(door.text(Field::Name).to_owned()).or_insert((sheet, door.id));
        }
        let is_lost = |name: &str| !name.is_empty() && !self.doors.contains_key(name);
        borders().find(|(_, row)| is_lost(row.text(Field::DestName))).map_or(Ok(()), |(sheet, row)| {
            Err(self.sheets[sheet].error(row.error(Field::DestName, "no door has this Name")))
        })
    }

    fn draw(&mut self) {
        for Sheet { plan, looks, .. } in &mut self.sheets {
            // Thousands of objects may share their art.
            let mut known = BTreeMap::new();
            let tables = [
                Table::SimpleObjects,
                Table::Missiles,
                Table::CycleElements,
                Table::CellBorders,
                Table::Cards,
            ];
            for row in tables.into_iter().flat_map(|table| plan.files().rows(table)) {
                let source = plan.children(row.id, Table::CycleElements).next().unwrap_or(row);
                let missile = plan.parent(row.id).filter(|parent| parent.0 == Table::Missiles);
                let owner = missile.map_or(row, |missile| plan.files().row(missile));
                let path = known.entry(Drawing::recipe(source, owner)).or_insert_with(|| {
                    let drawing = Drawing::of(plan, source, owner)?;
                    let path = drawing.path();
                    self.drawings.insert(path.clone(), drawing);
                    Some(path)
                });
                let given = [source, row]
                    .into_iter()
                    .flat_map(|row| [row.text(Field::ImageFile), row.text(Field::Look)]);
                let Some(look) = path.as_deref().or({ given }.find(|text| !text.is_empty())) else {
                    continue;
                };
                looks.insert(row.id, look.to_owned());
                if row.id.0 == Table::SimpleObjects && !["", look].contains(&row.text(Field::Name)) {
                    self.named_looks
                        .entry(row.text(Field::Name).to_owned())
                        .or_insert_with(|| look.to_owned());
                }
            }
        }
    }
}
