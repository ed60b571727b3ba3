//! Where each container lies. A position or a size that follows from others is worked out, and checked if given.

use std::collections::BTreeMap;

use super::tracks::{self, AXES, Area, Tracks};
use super::tree::Tree;
use super::{Errors, Rect};
use crate::files::{Field, Files, Id, Row, Table};

/// The size of a table's cell that nothing gives one.
const USUAL_CELL: [f64; 2] = [120.0, 36.0];
/// How far a given length may be from the one that is worked out, since files may round.
const TOLERANCE: f64 = 1.0;

impl Rect {
    fn of(area: Area, tracks: &[Tracks; 2]) -> Self {
        let at = [0, 1].map(|axis| tracks[axis].edge(area[axis].0));
        Self { at, size: [0, 1].map(|axis| tracks[axis].edge(area[axis].0 + area[axis].1) - at[axis]) }
    }
}

#[derive(Debug, Default)]
pub(super) struct Measured {
    /// Of multilevels and tables within their level, of levels within their multilevel, and of cells within their table.
    pub rects: BTreeMap<Id, Rect>,
    /// The columns and the rows of each table.
    pub tracks: BTreeMap<Id, [Tracks; 2]>,
    /// Of the cells that are no parts of others.
    pub areas: BTreeMap<Id, Area>,
}

struct Surveyor<'a> {
    files: &'a Files,
    tree: &'a Tree,
    errors: &'a mut Errors,
    measured: Measured,
    covered: usize,
}

pub(super) fn measure(files: &Files, tree: &Tree, errors: &mut Errors) -> Option<Measured> {
    let mut surveyor = Surveyor { files, tree, errors, measured: Measured::default(), covered: 0 };
    let containers =
        [Table::MultiLevels, Table::Levels, Table::Tables].into_iter().flat_map(|table| files.rows(table));
    for outermost in containers.filter(|row| tree.parent(row.id).is_none()) {
        surveyor.container(outermost);
    }
    surveyor.errors.so_far().map(|()| surveyor.measured)
}

/// Unless it says, it is one if it has no rows or columns.
pub(super) fn is_stack(multilevel: Row<'_>) -> bool {
    multilevel
        .given(Field::IsStack)
        .map_or(AXES.iter().all(|axis| multilevel.whole(axis.count) == 0), |flag| flag != 0.0)
}

fn position(row: Row<'_>) -> [f64; 2] {
    AXES.map(|axis| row.number(axis.position))
}

/// The size that a record gives itself, or else one that reaches the ends of what it holds.
fn enclosing(row: Row<'_>, inside: &[Rect]) -> [f64; 2] {
    [0, 1].map(|axis| {
        row.size(AXES[axis].size)
            .unwrap_or_else(|| inside.iter().map(|rect| rect.end()[axis]).fold(0.0, f64::max))
    })
}

impl<'a> Surveyor<'a> {
    fn children(&self, parent: Row<'_>, table: Table) -> Vec<Row<'a>> {
        self.tree.children(parent.id, table).map(|child| self.files.row(child)).collect()
    }

    fn container(&mut self, row: Row<'a>) -> Rect {
        let size = match row.id.0 {
            Table::MultiLevels => self.multilevel(row),
            Table::Levels => Some(self.level(row)),
            _ => self.table(row),
        };
        let rect = Rect { at: position(row), size: size.unwrap_or_default() };
        self.measured.rects.insert(row.id, rect);
        rect
    }

    /// Gives a record the place that follows from its parent's.
    fn settle(&mut self, row: Row<'_>, rect: Rect) {
        for (axis, fields) in AXES.into_iter().enumerate() {
            self.confirm(row, fields.position, row.given(fields.position), rect.at[axis]);
            self.confirm(row, fields.size, row.size(fields.size), rect.size[axis]);
        }
        self.measured.rects.insert(row.id, rect);
    }

    fn confirm(&mut self, row: Row<'_>, field: Field, given: Option<f64>, real: f64) {
        if given.is_some_and(|given| (given - real).abs() >= TOLERANCE) {
            self.errors.add(
                row,
                field,
                format!("by the rows and columns, this is {real}; it may be left out"),
            );
        }
    }

    fn arrange(
        &mut self,
        parent: Row<'_>,
        counts: [usize; 2],
        children: &[Row<'_>],
    ) -> Option<(Vec<Area>, [usize; 2])> {
        let (areas, counts) = tracks::arrange(parent, counts, children, &mut self.covered, self.errors)?;
        // Uneven rows and columns take room even when they are empty.
        if parent.size(Field::CellSize).is_none() {
            tracks::cover(&mut self.covered, counts[0] + counts[1], parent, self.errors)?;
        }
        Some((areas, counts))
    }

    fn multilevel(&mut self, row: Row<'a>) -> Option<[f64; 2]> {
        let levels = self.children(row, Table::Levels);
        let rects: Vec<Rect> = levels.iter().map(|&level| self.container(level)).collect();
        if is_stack(row) {
            return Some(enclosing(row, &rects));
        }
        let (areas, counts) = self.arrange(row, AXES.map(|axis| row.whole(axis.count)), &levels)?;
        let tracks = [0, 1].map(|axis| {
            let runs = areas.iter().zip(&rects).map(|(area, rect)| (area[axis].0, 1, rect.size[axis]));
            let largest = rects.iter().map(|rect| rect.size[axis]).fold(0.0, f64::max);
            match row.size(AXES[axis].size) {
                Some(whole) => Tracks::Even { count: counts[axis], size: whole / counts[axis].max(1) as f64 },
                None => Tracks::fitting(counts[axis], runs.collect(), None, largest),
            }
        });
        for (&level, area) in levels.iter().zip(areas) {
            let Rect { at, size } = Rect::of(area, &tracks);
            self.settle(
                level,
                Rect { at, size: [0, 1].map(|axis| level.size(AXES[axis].size).unwrap_or(size[axis])) },
            );
        }
        Some(tracks.map(|tracks| tracks.edge(tracks.count())))
    }

    fn level(&mut self, row: Row<'a>) -> [f64; 2] {
        let containers = [self.children(row, Table::Tables), self.children(row, Table::MultiLevels)].concat();
        let mut inside: Vec<Rect> = containers.into_iter().map(|child| self.container(child)).collect();
        let images = self.children(row, Table::SimpleObjects).into_iter();
        inside.extend(
            images.map(|image| Rect { at: position(image), size: AXES.map(|axis| image.number(axis.size)) }),
        );
        enclosing(row, &inside)
    }

    fn table(&mut self, row: Row<'a>) -> Option<[f64; 2]> {
        let (cells, side) = (self.children(row, Table::Cells), row.size(Field::CellSize));
        let counts = AXES.map(|axis| match (row.whole(axis.count), side) {
            (0, Some(side)) => (row.number(axis.size) / side) as usize,
            (count, _) => count,
        });
        let (areas, counts) = self.arrange(row, counts, &cells)?;
        let tracks = [0, 1].map(|axis| {
            let (count, size) = (counts[axis], AXES[axis].size);
            let runs = areas
                .iter()
                .zip(&cells)
                .filter_map(|(area, cell)| Some((area[axis].0, area[axis].1, cell.size(size)?)));
            side.map_or_else(
                || Tracks::fitting(count, runs.collect(), row.size(size), USUAL_CELL[axis]),
                |size| Tracks::Even { count, size },
            )
        });
        for (&cell, area) in cells.iter().zip(areas) {
            if let Some(axis) = (0..2).find(|&axis| side.is_some() && area[axis].1 > 1) {
                self.errors.add(
                    cell,
                    AXES[axis].count,
                    "only the cells of a table merge, and not those of a grid",
                );
            }
            self.measured.areas.insert(cell.id, area);
            self.cell(cell, Rect::of(area, &tracks));
        }
        let size = tracks.each_ref().map(|tracks| tracks.edge(tracks.count()));
        (0..2).for_each(|axis| self.confirm(row, AXES[axis].size, row.size(AXES[axis].size), size[axis]));
        self.measured.tracks.insert(row.id, tracks);
        Some(size)
    }

    fn cell(&mut self, row: Row<'a>, rect: Rect) {
        self.settle(row, rect);
        let (parts, padding) = (self.children(row, Table::Cells), row.number(Field::Padding));
        let along = usize::from(!row.flag(Field::IsHorizontal));
        let room = rect.size[along] - padding * (parts.len() + 1) as f64;
        let runs = parts
            .iter()
            .enumerate()
            .filter_map(|(index, part)| Some((index, 1, part.size(AXES[along].size)?)));
        let tracks = Tracks::fitting(parts.len(), runs.collect(), Some(room), 0.0);
        if !parts.is_empty() && tracks.edge(parts.len()) >= room + TOLERANCE {
            self.errors.add(
                row,
                Field::CellList,
                "these cells and their padding are larger than the cell that they split",
            );
        }
        for (index, part) in parts.into_iter().enumerate() {
            let mut own = Rect {
                at: rect.at.map(|at| at + padding),
                size: rect.size.map(|size| (size - 2.0 * padding).max(0.0)),
            };
            own.at[along] += tracks.edge(index) + padding * index as f64;
            own.size[along] = tracks.edge(index + 1) - tracks.edge(index);
            self.cell(part, own);
        }
    }
}
