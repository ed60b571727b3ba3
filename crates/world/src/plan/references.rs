//! Checks what can be told of each record by itself: that its indexes lead somewhere, and that its art can be read.

use std::collections::BTreeMap;

use super::Errors;
use crate::art::{Bitmap, Vertex};
use crate::files::{Field, Files, Id, OBJECT_TABLES, Row, Table, Type, WIDGETS};

pub(super) fn check(files: &Files, has_picture: &dyn Fn(&str) -> bool, errors: &mut Errors) -> Option<()> {
    let mut class_names = BTreeMap::new();
    for row in Table::ALL.iter().flat_map(|&table| files.rows(table)) {
        for &(field, ty) in row.id.0.fields() {
            if row.entries(field).count() > 1 {
                errors.add(row, field, "another of the game's files gives this too");
            }
            if let Type::Index(table) | Type::Indexes(table) = ty
                && let Some(table) = table.or_else(|| target(row, field))
                && let Some(index) = row
                    .index(field)
                    .into_iter()
                    .chain(row.indexes(field))
                    .find(|&index| index >= files.count(table))
            {
                errors.add(row, field, missing(files, table, index));
            }
        }
        let problem = match row.id.0 {
            Table::Game if row.id.1 > 0 => {
                Some((Field::Format, "a game has only one such record".to_owned()))
            }
            Table::Polygons => Vertex::all_of(row).err().map(|problem| (Field::VertexList, problem)),
            Table::Bitmaps => Bitmap::of(row).err(),
            Table::Classes => class_names
                .insert(row.text(Field::Name), row.id.1)
                .filter(|_| !row.text(Field::Name).is_empty())
                .map(|other| (Field::Name, format!("record {other} has this name too"))),
            _ => particular(files, row, has_picture),
        };
        problem.into_iter().for_each(|(field, problem)| errors.add(row, field, problem));
    }
    super::cards::check(files, errors);
    errors.so_far()
}

pub(super) fn missing(files: &Files, table: Table, index: usize) -> String {
    match (table.name(), files.count(table)) {
        (name, 0) => format!("there is no record {index} in {name}, which is empty"),
        (name, count) => format!("there is no record {index} in {name}, which goes from 0 to {}", count - 1),
    }
}

/// The table of an index whose record has another field to say which. A cell's list is checked with the tree.
fn target(row: Row<'_>, field: Field) -> Option<Table> {
    let either = |flag, yes, no| if row.flag(flag) { yes } else { no };
    Some(match (row.id.0, field) {
        (Table::CellObjects, _) => OBJECT_TABLES[row.whole(Field::ObjTyp)],
        (Table::SimpleObjects, _) => either(Field::IsLevel, Table::Levels, Table::Cells),
        (Table::Matrices | Table::PolyGroups, _) => {
            either(Field::IsMissile, Table::CycleElements, Table::SimpleObjects)
        }
        (Table::Polygons, _) => either(Field::IsDoor, Table::CellBorders, Table::PolyGroups),
        _ => return None,
    })
}

fn particular(files: &Files, row: Row<'_>, has_picture: &dyn Fn(&str) -> bool) -> Option<(Field, String)> {
    let lacks = |field| row.index(field).is_none();
    let is_door = |index| files.row(Id(Table::CellBorders, index)).flag(Field::IsDoor);
    let is_group = |widget: Row<'_>| matches!(WIDGETS[widget.whole(Field::WidgetTyp)], "groupBox" | "panel");
    let (picture, choices) = (row.text(Field::ImageFile), row.texts(Field::StrList).len());
    Some(match row.id.0 {
        Table::CellObjects if lacks(Field::CellObjIdx) => {
            (Field::CellObjIdx, "this is needed, to say which object it is".into())
        }
        Table::CellBorders if lacks(Field::ParentCell) => {
            (Field::ParentCell, "this is needed, to say whose border it is".into())
        }
        Table::CellBorders
            if row.index(Field::DestIdx).is_some_and(|other| !is_door(other) || !is_door(row.id.1)) =>
        {
            (Field::DestIdx, "only a door leads anywhere, and only to a door".into())
        }
        Table::Matrices
            if row.numbers(Field::TransMat).get(6..).is_some_and(|last| last != [0.0, 0.0, 1.0]) =>
        {
            (Field::TransMat, "its last row must be 0, 0, 1; the shifts in X and Y end the first two".into())
        }
        Table::SimpleObjects | Table::Cards if !picture.is_empty() && !has_picture(picture) => {
            (Field::ImageFile, format!("there is no picture assets/{picture}"))
        }
        Table::Widgets
            if row
                .index(Field::ParentWidget)
                .is_some_and(|parent| !is_group(files.row(Id(Table::Widgets, parent)))) =>
        {
            (Field::ParentWidget, "only a group box or a panel holds widgets".into())
        }
        Table::Widgets if row.indexes(Field::WidgetList).next().is_some() && !is_group(row) => {
            (Field::WidgetList, "only a group box or a panel holds widgets".into())
        }
        Table::Widgets if row.index(Field::SelectedIdx).is_some_and(|line| line >= choices.max(1)) => {
            (Field::SelectedIdx, format!("StrList has only {choices} lines"))
        }
        _ => return None,
    })
}
