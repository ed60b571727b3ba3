//! A world as its files lay it out, once they are known to make sense: what is in what, and where.

mod cards;
mod geometry;
mod rect;
mod references;
mod tracks;
mod tree;

use clix_compiler::limits::DIAGNOSTICS;
use clix_compiler::{Diagnostic, Report, Severity, Source, Sources};
use geometry::Measured;
pub use rect::Rect;
pub use tracks::{Area, Tracks};
use tree::Tree;
pub use tree::{LINKS, Link};

use crate::files::{self, Field, Files, Id, Row, Table};
use crate::limits;

#[derive(Debug)]
pub struct Plan {
    files: Files,
    warnings: Report,
    tree: Tree,
    measured: Measured,
    sources: Sources,
}

#[derive(Default)]
struct Errors(Vec<Diagnostic>);

impl Errors {
    fn add(&mut self, row: Row<'_>, field: Field, problem: impl AsRef<str>) {
        if self.0.len() < DIAGNOSTICS {
            self.0.push(row.error(field, problem));
        }
    }

    fn so_far(&self) -> Option<()> {
        self.0.is_empty().then_some(())
    }
}

impl Plan {
    /// `file` gives a game's files by their paths.
    pub fn read<'a>(file: impl Fn(&str) -> Option<&'a [u8]>) -> Result<Self, Report> {
        Self::read_in("", file)
    }

    /// The three files whose paths begin with `folder`. Pictures are always the game's own.
    pub fn read_in<'a>(folder: &str, file: impl Fn(&str) -> Option<&'a [u8]>) -> Result<Self, Report> {
        let text = |path: String| Source::read_within(&path, file(&path).unwrap_or(b"{}"), limits::FILE);
        let [world, vertex, bitmap] = files::NAMES.map(|name| text(format!("{folder}{name}")));
        let (texts, mut files, mut diagnostics) = ([world?, vertex?, bitmap?], Files::default(), Vec::new());
        let mut sources = Sources::from(texts[0].clone());
        for (index, source) in texts.into_iter().enumerate() {
            let start = if index == 0 { 0 } else { sources.add(source.clone()) };
            let (own, found) = files::read(&source);
            files.0[index] = own.shifted(start);
            diagnostics.extend(found.into_iter().map(|diagnostic| diagnostic.shifted(start)));
        }
        let mut errors = Errors::default();
        let is_readable = diagnostics.iter().all(|diagnostic| diagnostic.severity == Severity::Warning);
        let has_picture = |name: &str| file(&format!("assets/{name}")).is_some();
        // Each step relies on what the one before has checked.
        let mut steps = || {
            references::check(&files, &has_picture, &mut errors)?;
            let tree = Tree::of(&files, &mut errors)?;
            geometry::measure(&files, &tree, &mut errors).map(|measured| (tree, measured))
        };
        let made = is_readable.then(&mut steps).flatten();
        diagnostics.extend(errors.0);
        let warnings = Report::new(sources.clone(), diagnostics);
        match made {
            Some((tree, measured)) => Ok(Self { files, warnings, tree, measured, sources }),
            None => Err(warnings),
        }
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// In order, from the back.
    pub fn children(&self, parent: Id, table: Table) -> impl Iterator<Item = Row<'_>> {
        self.tree.children(parent, table).map(|child| self.files.row(child))
    }

    /// Of every table.
    pub fn all_children(&self, parent: Id) -> impl Iterator<Item = Id> {
        self.tree.all_children(parent)
    }

    /// Whether it is in the extra-game multilevel, or is that. None of this is put in a match.
    pub fn is_extra(&self, id: Id) -> bool {
        let extra = self.files.row(Id(Table::Game, 0)).index(Field::ExtraMultiIdx);
        extra.is_some_and(|extra| {
            self.tree.ancestors(id).last().unwrap_or(id) == Id(Table::MultiLevels, extra)
        })
    }

    pub fn parent(&self, child: Id) -> Option<Id> {
        self.tree.parent(child)
    }

    /// The players, NPCs, simple objects and widgets in a cell, from the bottom.
    pub fn contents(&self, cell: Id) -> impl Iterator<Item = Row<'_>> {
        self.tree.contents(cell).map(|object| self.files.row(object))
    }

    /// Where a container is. A cell's place is within its table, and any other's within its parent.
    pub fn rect(&self, container: Id) -> Rect {
        self.measured.rects.get(&container).copied().unwrap_or_default()
    }

    /// A table's columns and rows.
    pub fn tracks(&self, table: Id) -> &[Tracks; 2] {
        &self.measured.tracks[&table]
    }

    /// The columns and the rows of a cell that is no part of another.
    pub fn area(&self, cell: Id) -> Area {
        self.measured.areas[&cell]
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The multilevel that the game names, or else the first that is inside nothing.
    pub fn root(&self) -> Option<Row<'_>> {
        let named = self.files.row(Id(Table::Game, 0)).index(Field::RootMultiIdx);
        let named = named.map(|index| self.files.row(Id(Table::MultiLevels, index)));
        let mut all = self.files.rows(Table::MultiLevels);
        named.or_else(|| all.find(|row| self.parent(row.id).is_none() && !self.is_extra(row.id)))
    }

    /// Whether a multilevel shows one level at a time.
    pub fn is_stack(&self, multilevel: Id) -> bool {
        geometry::is_stack(self.files.row(multilevel))
    }
}
