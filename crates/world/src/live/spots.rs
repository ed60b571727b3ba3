//! Places in grids and tables, and where they lie. A grid's plain cell has an object only while it needs one.

use clix_vm::{Layout, Result};

use super::{Array, Cell, Field, Frame, Grid, Kept, Level, Record, World, int_key};
use crate::files::SIDES;
use crate::plan::Rect;

/// New cells that are not yet worth a search for those to forget.
const FEW_CELLS: i32 = 64;

/// In the order of a border's `Side`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Up,
    Down,
    Left,
    Right,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn numbered(number: i32) -> Self {
        Self::ALL[number as usize % 4]
    }

    /// A direction, or a side of a cell.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|&side| side.name() == name || SIDES[side as usize] == name)
    }

    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// In a mask of walls.
    pub fn bit(self) -> i32 {
        1 << self as i32
    }

    pub fn axis(self) -> usize {
        usize::from(self <= Self::Down)
    }

    pub fn sign(self) -> i32 {
        2 * (self as i32 % 2) - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub grid: Grid,
    /// The column and the row.
    pub at: [i32; 2],
    pub cell: Option<Cell>,
}

impl World<'_> {
    pub fn counts(&self, grid: Grid) -> [i32; 2] {
        [self.get(grid.columns()), self.get(grid.rows())]
    }

    pub(super) fn key(&self, grid: Grid, [x, y]: [i32; 2]) -> i32 {
        y * self.get(grid.columns()) + x
    }

    /// The whole cell at a column and a row, however it is merged or split.
    #[inline]
    pub fn spot(&self, grid: Grid, at: [i32; 2]) -> Option<Spot> {
        let counts = self.counts(grid);
        (0..2).all(|axis| (0..counts[axis]).contains(&at[axis])).then(|| {
            let cell =
                self.heap.map_peek(self.held(grid.cells()), self.key(grid, at)).and_then(Option::of_slot);
            cell.and_then(|cell| self.spot_of(cell)).unwrap_or(Spot { grid, at, cell: None })
        })
    }

    /// `None` for a cell that a script has made and that is in no grid.
    #[inline]
    pub fn spot_of(&self, cell: Cell) -> Option<Spot> {
        Some(Spot {
            grid: self.get(cell.grid())?,
            at: [self.get(cell.x()), self.get(cell.y())],
            cell: Some(cell),
        })
    }

    pub fn cell(&mut self, spot: Spot) -> Result<Cell> {
        if spot.cell.is_none() && self.is_packed(spot.grid) {
            self.unpack(spot.grid)?;
        }
        if let Some(cell) = spot.cell.or_else(|| self.spot(spot.grid, spot.at)?.cell) {
            return Ok(cell);
        }
        let cell = self.make()?;
        self.count(self.realm().new_cells(), 1);
        self.install(cell, spot.grid, spot.at, [1, 1]).map(|()| cell)
    }

    /// Has a cell cover so many columns and rows. With none, it is a part of the cell there.
    pub(super) fn install(
        &mut self,
        cell: Cell,
        grid: Grid,
        [x, y]: [i32; 2],
        [columns, rows]: [i32; 2],
    ) -> Result<()> {
        self.set(cell.grid(), Some(grid));
        self.set(cell.x(), x);
        self.set(cell.y(), y);
        (y..y + rows).flat_map(|y| (x..x + columns).map(move |x| [x, y])).try_for_each(|at| {
            self.heap.map_put(self.held(grid.cells()), int_key(self.key(grid, at)), cell.address().slot())
        })
    }

    /// Once many cells have been walked over, drops those that are plain and that nothing refers to.
    pub fn forget_plain_cells(&mut self, layouts: &[Layout]) -> Result<()> {
        let realm = self.realm();
        if self.get(realm.new_cells()) <= FEW_CELLS + self.get(realm.old_cells()) {
            return Ok(());
        }
        let (mut plain, mut count) = (Vec::new(), 0);
        for grid in Vec::from_iter(self.each(realm.levels()).flat_map(|level| self.each(level.grids()))) {
            let map = self.held(grid.cells());
            count += self.heap.map_length(map);
            let entries =
                self.heap.map_entries(map).map(|(key, cell)| (map, key, Cell::of(clix_vm::Ref::of(cell))));
            plain.extend(entries.filter(|&(.., cell)| self.is_plain(cell)));
        }
        plain.iter().try_for_each(|&(map, key, _)| self.heap.map_remove(map, key).map(drop))?;
        let is_reachable = self.heap.reachable(layouts);
        for (map, key, cell) in plain {
            match is_reachable(cell.address()) {
                true => self.heap.map_put(map, key, cell.address().slot())?,
                false => count -= 1,
            }
        }
        self.set(realm.new_cells(), 0);
        self.set(realm.old_cells(), count as i32);
        Ok(())
    }

    fn is_plain(&self, cell: Cell) -> bool {
        self.heap.layout(cell.address()) == self.roster.family::<Cell>().first && self.is_blank(cell)
    }

    /// Whether there is nothing to show of it.
    pub fn is_blank(&self, cell: Cell) -> bool {
        self.get(cell.top()).or(self.get(cell.borders())).is_none()
            && self.get(cell.frame()).is_none()
            && (self.get(cell.solid()), self.get(cell.walls())) == (false, 0)
            && [cell.color(), cell.look()]
                .iter()
                .all(|&text| self.heap.text_bytes(self.held(text)).is_empty())
    }

    pub fn is_table(&self, grid: Grid) -> bool {
        self.get(grid.size()) == 0.0
    }

    pub(super) fn ends(grid: Grid, axis: usize) -> Field<Array<f64>> {
        [grid.across(), grid.down()][axis]
    }

    /// Where a column or a row begins within its grid.
    pub fn edge(&self, grid: Grid, axis: usize, track: i32) -> f64 {
        match self.values(Self::ends(grid, axis)).get((track as usize).wrapping_sub(1)) {
            Some(&end) => self.heap.value(end).number().unwrap_or(0.0),
            None => f64::from(track) * self.get(grid.size()),
        }
    }

    /// The column or the row that has a point, which is past the first or the last if the point is outside.
    pub(super) fn track(&self, grid: Grid, axis: usize, point: [f64; 2]) -> i32 {
        let within = point[axis] - self.get([grid.left(), grid.upper()][axis]);
        if !self.is_table(grid) {
            return (within / self.get(grid.size())).floor() as i32;
        }
        let is_before = |&end: &u64| self.heap.value(end).number().is_some_and(|end| end <= within);
        self.values(Self::ends(grid, axis)).partition_point(is_before) as i32 - i32::from(within < 0.0)
    }

    pub fn level_rect(&self, level: Level) -> Rect {
        let [left, upper, width, height] =
            [level.left(), level.upper(), level.width(), level.height()].map(|field| self.get(field));
        Rect { at: [left, upper], size: [width, height] }
    }

    pub fn grid_rect(&self, grid: Grid) -> Rect {
        self.area(grid, [0, 0], self.counts(grid))
    }

    pub(super) fn area(&self, grid: Grid, at: [i32; 2], counts: [i32; 2]) -> Rect {
        let start = [0, 1].map(|axis| self.edge(grid, axis, at[axis]));
        Rect {
            at: [self.get(grid.left()) + start[0], self.get(grid.upper()) + start[1]],
            size: [0, 1].map(|axis| self.edge(grid, axis, at[axis] + counts[axis]) - start[axis]),
        }
    }

    pub fn rect(&self, spot: Spot) -> Rect {
        let Some(frame) = self.frame(spot.cell) else { return self.area(spot.grid, spot.at, [1, 1]) };
        let [left, upper, width, height] =
            [frame.left(), frame.upper(), frame.width(), frame.height()].map(|field| self.get(field));
        Rect { at: [left, upper], size: [width, height] }
    }

    #[inline]
    pub fn frame(&self, cell: Option<Cell>) -> Option<Frame> {
        self.get(cell?.frame())
    }

    pub fn parts(&self, cell: Option<Cell>) -> impl Iterator<Item = Cell> {
        self.frame(cell).into_iter().flat_map(|frame| self.each(frame.parts()))
    }

    /// A cell, the one that it splits, and so on.
    pub fn enclosing(&self, cell: Option<Cell>) -> impl Iterator<Item = Cell> {
        std::iter::successors(cell, |&cell| self.get(self.frame(Some(cell))?.parent()))
    }

    /// The cells that things can be in, within a cell that may be split.
    pub fn leaves(&self, cell: Cell) -> Vec<Cell> {
        let within = Vec::from_iter(self.parts(Some(cell)).flat_map(|part| self.leaves(part)));
        if within.is_empty() { vec![cell] } else { within }
    }

    /// The part of a split cell that is nearest to a point.
    pub(super) fn nearest_part(&self, whole: Spot, point: [f64; 2]) -> Spot {
        let parts = self.parts(whole.cell).map(|part| Spot { cell: Some(part), ..whole });
        let nearest =
            parts.min_by(|&a, &b| self.rect(a).gap_to(point).total_cmp(&self.rect(b).gap_to(point)));
        nearest.map_or(whole, |part| self.nearest_part(part, point))
    }

    pub fn spot_at(&self, grid: Grid, point: [f64; 2]) -> Option<Spot> {
        let whole = self.spot(grid, [0, 1].map(|axis| self.track(grid, axis, point)))?;
        Some(self.nearest_part(whole, point))
    }

    /// Which part of its whole cell it is, from 0.
    pub fn part_number(&self, spot: Spot) -> usize {
        let whole = self.enclosing(spot.cell).skip(1).last();
        whole
            .and_then(|whole| self.leaves(whole).iter().position(|&leaf| Some(leaf) == spot.cell))
            .unwrap_or(0)
    }

    pub fn part(&self, whole: Spot, number: usize) -> Option<Spot> {
        let Some(cell) = whole.cell else { return (number == 0).then_some(whole) };
        self.leaves(cell).get(number).map(|&part| Spot { cell: Some(part), ..whole })
    }
}
