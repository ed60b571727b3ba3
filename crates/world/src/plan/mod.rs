//! A world as its files lay it out, once they are known to make sense: what is in what, and where.

mod geometry;
mod references;
mod tracks;
mod tree;

use std::collections::BTreeMap;

use clix_compiler::limits::DIAGNOSTICS;
use clix_compiler::{Diagnostic, Report, Severity, Source, Sources};
pub use geometry::Rect;
pub use tracks::Tracks;
use tree::Tree;

use crate::files::{self, Field, Files, Id, Row, Table};
use crate::limits;

#[derive(Debug)]
pub struct Plan {
    files: Files,
    warnings: Report,
    tree: Tree,
    /// Of multilevels and tables within their level, of levels within their multilevel, and of cells within their table.
    rects: BTreeMap<Id, Rect>,
    /// The columns and the rows of each table.
    tracks: BTreeMap<Id, [Tracks; 2]>,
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
        let text = |name| Source::read_within(name, file(name).unwrap_or(b"{}"), limits::FILE);
        let [world, vertex, bitmap] = files::NAMES.map(text);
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
        let warnings = Report::new(sources, diagnostics);
        match made {
            Some((tree, (rects, tracks))) => Ok(Self { files, warnings, tree, rects, tracks }),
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

    pub fn parent(&self, child: Id) -> Option<Id> {
        self.tree.parent(child)
    }

    /// The players, NPCs, simple objects and widgets in a cell, from the bottom.
    pub fn contents(&self, cell: Id) -> impl Iterator<Item = Row<'_>> {
        self.tree.contents(cell).map(|object| self.files.row(object))
    }

    /// Where a container is. A cell's place is within its table, and any other's within its parent.
    pub fn rect(&self, container: Id) -> Rect {
        self.rects.get(&container).copied().unwrap_or_default()
    }

    /// A table's columns and rows.
    pub fn tracks(&self, table: Id) -> &[Tracks; 2] {
        &self.tracks[&table]
    }

    /// Whether a multilevel shows one level at a time.
    pub fn is_stack(&self, multilevel: Id) -> bool {
        geometry::is_stack(self.files.row(multilevel))
    }
}
