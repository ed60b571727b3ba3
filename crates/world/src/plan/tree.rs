//! What is inside what. A file may say so in a parent's list, in a child's field, or in both if they agree.

use std::collections::{BTreeMap, BTreeSet};

use super::{Errors, references};
use crate::files::Field::{self, CellList, ParentCell, ParentIdx, ParentLevel, ParentTable};
use crate::files::Table::{self, CellObjects, Cells, Levels, MultiLevels, SimpleObjects, Tables};
use crate::files::{Files, Id, OBJECT_TABLES, Row};
use crate::limits;

/// A parent's table and list, its children's table, and their fields for their parent and their next sibling.
#[derive(Clone, Copy)]
pub struct Link(pub Table, pub Option<Field>, pub Table, pub Field, pub Option<Field>);

/// Cells inside cells come before those of tables, since such a cell may name its table too.
pub const LINKS: [Link; 19] = [
    Link(Table::BoardGrids, Some(Field::RowList), Table::RowGrids, Field::ParentBoard, None),
    Link(Table::RowGrids, Some(CellList), Table::CardStacks, Field::ParentRow, None),
    Link(Table::CardStacks, Some(Field::CardList), Table::Cards, Field::ParentStack, None),
    Link(Levels, Some(Field::BoardGridList), Table::BoardGrids, ParentLevel, None),
    Link(Levels, Some(Field::RowGridList), Table::RowGrids, ParentLevel, None),
    Link(Levels, Some(Field::StackList), Table::CardStacks, ParentLevel, None),
    Link(Table::Widgets, Some(Field::WidgetList), Table::Widgets, Field::ParentWidget, None),
    Link(MultiLevels, Some(Field::LevelList), Levels, Field::ParentMultiLevel, Some(Field::NextLevel)),
    Link(Levels, Some(Field::MultiLevelList), MultiLevels, ParentLevel, None),
    Link(Levels, Some(Field::TableList), Tables, ParentLevel, None),
    Link(Levels, Some(Field::ImageList), SimpleObjects, ParentIdx, None),
    Link(Cells, Some(CellList), Cells, ParentCell, Some(Field::NextCell)),
    Link(Tables, Some(CellList), Cells, ParentTable, Some(Field::NextCell)),
    Link(Cells, Some(CellList), CellObjects, ParentCell, None),
    Link(Cells, None, Table::CellBorders, ParentCell, None),
    Link(Tables, Some(Field::MisList), Table::Missiles, ParentTable, None),
    Link(
        Table::Missiles,
        Some(Field::CycElemList),
        Table::CycleElements,
        Field::ParentMissile,
        Some(Field::NextCycElem),
    ),
    Link(Table::PolyGroups, Some(Field::PolyList), Table::Polygons, Field::ParentObj, None),
    Link(
        Table::Classes,
        Some(Field::SubClassList),
        Table::Classes,
        Field::ParentClass,
        Some(Field::NextClass),
    ),
];

#[derive(Debug, Default)]
pub(super) struct Tree {
    /// Each with the record and the field that say so.
    parents: BTreeMap<Id, (Id, (Id, Field))>,
    children: BTreeMap<Id, Vec<Id>>,
}

struct Builder<'a> {
    files: &'a Files,
    errors: &'a mut Errors,
    tree: Tree,
    /// The cells that hold cells, and not objects.
    split: BTreeSet<usize>,
}

impl Tree {
    pub fn of(files: &Files, errors: &mut Errors) -> Option<Self> {
        let named = files.rows(Cells).filter_map(|cell| cell.index(ParentCell));
        let unsaid = named.filter(|&cell| files.row(Id(Cells, cell)).given(Field::IsLeaf).is_none());
        let said = files.rows(Cells).filter(|cell| !cell.flag(Field::IsLeaf)).map(|cell| cell.id.1);
        let mut builder =
            Builder { files, errors, tree: Self::default(), split: unsaid.chain(said).collect() };
        LINKS.into_iter().for_each(|link| builder.link(link));
        builder.errors.so_far()?;
        builder.place_objects();
        builder.check_depths();
        builder.errors.so_far()?;
        builder.check_roots();
        builder.errors.so_far().map(|()| builder.tree)
    }

    pub fn parent(&self, child: Id) -> Option<Id> {
        self.parents.get(&child).map(|(parent, _)| *parent)
    }

    pub fn all_children(&self, parent: Id) -> impl Iterator<Item = Id> {
        self.children.get(&parent).into_iter().flatten().copied()
    }

    pub fn children(&self, parent: Id, table: Table) -> impl Iterator<Item = Id> {
        self.all_children(parent).filter(move |child| child.0 == table)
    }

    pub fn contents(&self, cell: Id) -> impl Iterator<Item = Id> {
        self.all_children(cell).filter(|child| OBJECT_TABLES.contains(&child.0))
    }

    pub fn ancestors(&self, child: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(self.parent(child), |&above| self.parent(above))
    }
}

impl Builder<'_> {
    /// `by` is the record whose field says so.
    fn adopt(&mut self, parent: Id, child: Id, by: Row<'_>, field: Field) {
        match self.tree.parent(child) {
            Some(other) => self.errors.add(by, field, format!("{child} is already in {other}")),
            None => {
                self.tree.parents.insert(child, (parent, (by.id, field)));
                self.tree.children.entry(parent).or_default().push(child);
            }
        }
    }

    fn can_hold(&self, parent: Id, child: Table) -> bool {
        parent.0 != Cells || child == Table::CellBorders || self.split.contains(&parent.1) == (child == Cells)
    }

    /// Whether a child's field is about this kind of parent.
    fn speaks_of(&self, child: Row<'_>, parent: Table) -> bool {
        match child.id.0 {
            SimpleObjects => {
                child.given(Field::IsLevel).map_or(self.tree.parent(child.id).is_some(), |flag| flag != 0.0)
            }
            Table::Polygons => !child.flag(Field::IsDoor),
            Cells => parent == Cells || self.tree.parent(child.id).is_none_or(|above| above.0 == Tables),
            _ => true,
        }
    }

    fn link(&mut self, Link(parents, list, children, back, next): Link) {
        let files = self.files;
        for parent in files.rows(parents) {
            let Some(list) = list.filter(|_| self.can_hold(parent.id, children)) else { continue };
            for index in parent.indexes(list) {
                match index < files.count(children) {
                    true => self.adopt(parent.id, Id(children, index), parent, list),
                    false => self.errors.add(parent, list, references::missing(files, children, index)),
                }
            }
        }
        for child in files.rows(children) {
            if child.given(back).is_none() || !self.speaks_of(child, parents) {
                continue;
            }
            let named = child.index(back).map(|index| Id(parents, index));
            match (named, self.tree.parent(child.id).filter(|above| above.0 == parents)) {
                (named, Some(listed)) if named != Some(listed) => {
                    self.errors.add(
                        child,
                        back,
                        format!("this differs from {listed}, whose list has this record"),
                    );
                }
                (Some(parent), None) if !self.can_hold(parent, children) => {
                    self.errors.add(
                        child,
                        back,
                        format!("by its IsLeaf, cell {} cannot hold this", parent.1),
                    );
                }
                (Some(parent), None)
                    if let Some(list) = list.filter(|&list| files.row(parent).value(list).is_some()) =>
                {
                    self.errors.add(
                        child,
                        back,
                        format!("the {} of {parent} lacks this record", list.name()),
                    );
                }
                (Some(parent), None) => self.adopt(parent, child.id, child, back),
                _ => {}
            }
        }
        for (parent, next) in files.rows(parents).filter_map(|parent| Some((parent.id, next?))) {
            let mut siblings = self.tree.children(parent, children).peekable();
            while let Some(child) = siblings.next().map(|child| files.row(child)) {
                let real = siblings.peek().map_or(-1.0, |sibling| sibling.1 as f64);
                if child.given(next).is_some_and(|given| given != real) {
                    self.errors.add(child, next, format!("by the order within {parent}, this is {real}"));
                }
            }
        }
    }

    /// An object is in the cell of its `CellObjects` record, or else in the one that it names, unless it is carried.
    fn place_objects(&mut self) {
        let files = self.files;
        for cell in files.rows(Cells) {
            for entry in Vec::from_iter(self.tree.children(cell.id, CellObjects))
                .into_iter()
                .map(|entry| files.row(entry))
            {
                let object = Id(OBJECT_TABLES[entry.whole(Field::ObjTyp)], entry.whole(Field::CellObjIdx));
                self.adopt(cell.id, object, entry, Field::CellObjIdx);
            }
        }
        let carriers =
            [Table::Players, Table::NPCs, Table::Widgets].into_iter().flat_map(|table| files.rows(table));
        let carried: BTreeSet<usize> = carriers.flat_map(|carrier| carrier.indexes(Field::ObjList)).collect();
        for object in OBJECT_TABLES.into_iter().flat_map(|table| files.rows(table)) {
            let back = if object.id.0 == SimpleObjects { ParentIdx } else { ParentCell };
            let is_elsewhere =
                back == ParentIdx && (object.flag(Field::IsLevel) || carried.contains(&object.id.1));
            let Some(cell) = object.index(back).filter(|_| !is_elsewhere).map(|cell| Id(Cells, cell)) else {
                continue;
            };
            match self.tree.parent(object.id) {
                Some(Id(Levels, _)) => {}
                Some(placed) if placed == cell => {}
                Some(placed) => self.errors.add(
                    object,
                    back,
                    format!("this differs from {placed}, which holds this record"),
                ),
                None if self.can_hold(cell, object.id.0) => self.adopt(cell, object.id, object, back),
                None => {
                    self.errors.add(object, back, format!("cell {} holds cells, and so no objects", cell.1))
                }
            }
        }
    }

    fn check_depths(&mut self) {
        let is_too_deep = |(child, _): &(&Id, _)| self.tree.ancestors(**child).nth(limits::DEPTH).is_some();
        let Some((&child, _)) = self.tree.parents.iter().find(is_too_deep) else { return };
        // So far up, a chain that has no end is within its cycle.
        let (within, problem) = match self.tree.ancestors(child).nth(self.tree.parents.len()) {
            Some(within) => (within, format!("this makes a cycle, in which {within} is inside itself")),
            None => (child, format!("this is nested more than the limit of {} deep", limits::DEPTH)),
        };
        let (by, field) = self.tree.parents[&within].1;
        self.errors.add(self.files.row(by), field, problem);
    }

    fn check_roots(&mut self) {
        for cell in self.files.rows(Cells) {
            let table = self.tree.ancestors(cell.id).find(|above| above.0 == Tables);
            match (table, cell.index(ParentTable)) {
                (None, _) => self.errors.add(cell, ParentTable, "this cell is in no table"),
                (Some(table), Some(named)) if named != table.1 => {
                    self.errors.add(cell, ParentTable, format!("this cell is in {table}"))
                }
                _ => {}
            }
        }
        let game = self.files.row(Id(Table::Game, 0));
        for field in [Field::RootMultiIdx, Field::ExtraMultiIdx] {
            if let Some(level) = game.index(field).and_then(|root| self.tree.parent(Id(MultiLevels, root))) {
                self.errors.add(
                    game,
                    field,
                    format!("the root cannot be inside anything, but it is in {level}"),
                );
            }
        }
        if game
            .index(Field::ExtraMultiIdx)
            .is_some_and(|extra| game.index(Field::RootMultiIdx) == Some(extra))
        {
            self.errors.add(game, Field::ExtraMultiIdx, "the root cannot also lie outside the game");
        }
    }
}
