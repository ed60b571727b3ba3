//! What is near a place: the levels that show together, and their cells and things.

use std::ops::Range;

use clix_vm::{Ref, Result};

use super::{Cell, Grid, Level, Multilevel, Record, Spot, Thing, World};
use crate::limits;
use crate::plan::Rect;

impl World<'_> {
    pub fn level_of(&self, spot: Spot) -> Option<Level> {
        self.get(spot.grid.level())
    }

    pub(super) fn outer(&self, level: Level) -> Option<Level> {
        self.get(self.get(level.group())?.parent())
    }

    /// The levels that someone in this one sees within a window, from the back, each with what shows of it.
    /// Of a stack, that is the level that they are in, or else its front one.
    pub fn shown(&self, level: Level, window: Rect) -> Vec<(Level, Rect)> {
        let chain = Vec::from_iter(std::iter::successors(Some(level), |&level| self.outer(level)));
        let mut shown = Vec::new();
        if let Some(root) = chain.last().and_then(|top| self.get(top.group())) {
            self.gather(root, &chain, window, None, &mut shown);
        }
        shown
    }

    /// A level with what is inside it, as it is seen from itself.
    pub fn shown_within(&self, level: Level) -> Vec<(Level, Rect)> {
        let (rect, mut shown) = (self.level_rect(level), vec![(level, self.level_rect(level))]);
        self.each(level.groups()).for_each(|group| self.gather(group, &[], rect, Some(rect), &mut shown));
        shown
    }

    fn gather(
        &self,
        group: Multilevel,
        chain: &[Level],
        window: Rect,
        clip: Option<Rect>,
        shown: &mut Vec<(Level, Rect)>,
    ) {
        let own = || chain.iter().copied().find(|level| self.get(level.group()) == Some(group));
        let only = self.get(group.stack()).then(|| own().or(self.get(group.front()))).flatten();
        for level in self.each(group.levels()).filter(|_| only.is_none()).chain(only) {
            let rect = clip.map_or(self.level_rect(level), |clip| clip.within(self.level_rect(level)));
            if rect.meets(window) || chain.contains(&level) {
                shown.push((level, rect));
                self.each(level.groups())
                    .for_each(|inner| self.gather(inner, chain, window, Some(rect), shown));
            }
        }
    }

    /// The pixels that a cell counts for, at a spot.
    pub fn unit(&self, spot: Spot) -> f64 {
        match self.is_table(spot.grid) {
            true => self.rect(spot).size.into_iter().fold(limits::CELL, f64::max),
            false => self.get(spot.grid.size()),
        }
    }

    /// The square that reaches so many cells from a spot.
    pub fn window(&self, spot: Spot, range: i32) -> Rect {
        let half = (f64::from(range.clamp(0, limits::RANGE)) + 0.5) * self.unit(spot);
        Rect { at: self.rect(spot).middle().map(|middle| middle - half), size: [2.0 * half; 2] }
    }

    /// Whether a spot shows within a window around a level.
    pub fn is_within(&self, own: Level, window: Rect, spot: Spot) -> bool {
        let Some(level) = self.level_of(spot).filter(|_| window.meets(self.rect(spot))) else { return false };
        own == level || self.shown(own, window).iter().any(|(shown, _)| *shown == level)
    }

    /// The columns and the rows that a window has.
    pub fn span(&self, grid: Grid, window: Rect) -> [Range<i32>; 2] {
        let (counts, inner) = (self.counts(grid), window.grown(-Rect::HAIR));
        [0, 1].map(|axis| {
            self.track(grid, axis, inner.at).max(0)
                ..self.track(grid, axis, inner.end()).min(counts[axis] - 1) + 1
        })
    }

    /// The cells that have objects, row by row, each followed by its parts.
    pub fn cells_in(&self, grid: Grid, window: Rect) -> Vec<Cell> {
        let (counts, map, [columns, rows]) =
            (self.counts(grid), self.held(grid.cells()), self.span(grid, window));
        let mut cells: Vec<Cell> = if columns.len() * rows.len() <= 4 * self.heap.map_length(map) {
            let keys = rows.flat_map(|y| columns.clone().map(move |x| y * counts[0] + x));
            keys.filter_map(|key| self.heap.map_peek(map, key)).map(|cell| Cell::of(Ref::of(cell))).collect()
        } else {
            let inside = |key: i32| columns.contains(&(key % counts[0])) && rows.contains(&(key / counts[0]));
            let entries = self.heap.map_entries(map).filter(|&(key, _)| inside(key as i32));
            entries.map(|(_, cell)| Cell::of(Ref::of(cell))).collect()
        };
        cells.sort_by_key(|cell| (self.get(cell.y()), self.get(cell.x())));
        cells.dedup();
        let mut all = Vec::with_capacity(cells.len());
        cells.into_iter().for_each(|cell| self.with_parts(cell, &mut all));
        all
    }

    pub fn with_parts(&self, cell: Cell, all: &mut Vec<Cell>) {
        all.push(cell);
        self.parts(Some(cell)).for_each(|part| self.with_parts(part, all));
    }

    /// The grids that show within a window around a level, from the back.
    pub fn grids_in(&self, level: Level, window: Rect) -> Vec<Grid> {
        let grids = self.shown(level, window).into_iter().flat_map(|(level, _)| self.each(level.grids()));
        grids.filter(|&grid| self.grid_rect(grid).meets(window)).collect()
    }

    /// The things and the borders within a window around a level, from its middle outward.
    pub fn things_near(&mut self, level: Level, window: Rect) -> Result<Vec<Thing>> {
        let grids = self.grids_in(level, window);
        let cells = Vec::from_iter(grids.iter().flat_map(|&grid| self.cells_in(grid, window)));
        let (middle, mut found) = (window.middle(), Vec::new());
        for &cell in &cells {
            let own = self.stacked(cell.top()).chain(self.stacked(cell.borders()));
            found.extend(
                own.filter_map(|thing| Some((self.rect(self.spot_of(cell)?).distance_to(middle), thing))),
            );
        }
        self.heap.pay(20 * grids.len() + 4 * cells.len() + 8 * found.len())?;
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(found.into_iter().map(|(_, thing)| thing).collect())
    }

    /// The levels that have a player's handle, these others, and those that show beside or inside them and do not sleep.
    pub fn awake(&self, others: impl Iterator<Item = Level>) -> Vec<Level> {
        let occupied = self.each(self.realm().levels()).filter(|level| self.get(level.players()) > 0);
        let near =
            occupied.chain(others).flat_map(|level| self.shown(level, self.level_rect(level).grown(1.0)));
        let mut awake =
            Vec::from_iter(near.map(|(level, _)| level).filter(|level| !self.get(level.asleep())));
        awake.sort_by_key(|level| self.get(level.number()));
        awake.dedup();
        awake
    }
}
