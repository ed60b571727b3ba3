//! A level that nobody is near has its ground packed into a few bytes for each cell. Its things stay as they are.

use std::collections::BTreeMap;
use std::fmt::Write;

use clix_vm::{Kind, Layout, Ref, Result};

use super::{Cell, Grid, Level, Record, World, int_key};

impl World<'_> {
    #[inline]
    pub fn is_packed(&self, grid: Grid) -> bool {
        !self.heap.text_bytes(self.held(grid.packed())).is_empty()
    }

    /// A level, and all those inside it.
    pub fn levels_within(&self, level: Level) -> Vec<Level> {
        let inner = self.each(level.groups()).flat_map(|group| self.each(group.levels()));
        [level].into_iter().chain(inner.flat_map(|inner| self.levels_within(inner))).collect()
    }

    /// Gives their grids.
    fn set_asleep(&mut self, host: Level, is_asleep: bool) -> Vec<Grid> {
        let levels = self.levels_within(host);
        levels.iter().for_each(|level| self.set(level.asleep(), is_asleep));
        levels.iter().flat_map(|level| self.each(level.grids())).collect()
    }

    pub fn wake(&mut self, host: Level) -> Result<()> {
        self.set_asleep(host, false).into_iter().try_for_each(|grid| self.unpack(grid))
    }

    pub(super) fn unpack(&mut self, grid: Grid) -> Result<()> {
        let (packed, models) =
            (self.text(grid.packed()).to_owned(), Vec::from_iter(self.each(grid.models())));
        let (mut numbers, mut key) =
            (packed.split_whitespace().filter_map(|number| number.parse::<i32>().ok()), 0);
        while let Some((step, model)) =
            numbers.next().zip(numbers.next().and_then(|model| models.get(model as usize)))
        {
            key += step;
            let (cell, columns) = (
                Cell::of(self.heap.duplicate(&self.roster.types, model.address())?),
                self.get(grid.columns()),
            );
            self.install(cell, grid, [key % columns, key / columns], [1, 1])?;
        }
        self.write(grid.packed(), "")?;
        self.clear(grid.models())
    }

    /// A cell stays as it is if it holds anything, has fields of a script's, or is referred to.
    pub fn lull(&mut self, hosts: &[Level], layouts: &[Layout]) -> Result<()> {
        let mut grids = Vec::from_iter(hosts.iter().flat_map(|&host| self.set_asleep(host, true)));
        grids.retain(|&grid| !self.is_packed(grid) && !self.is_table(grid));
        let mut plain = Vec::new();
        for &grid in &grids {
            let is_plain = |&(_, cell): &(i32, Cell)| {
                layouts[usize::from(self.heap.layout(cell.address()).0)].len() == Cell::FIELDS
                    && self.get(cell.top()).or(self.get(cell.borders())).is_none()
                    && self.get(cell.frame()).is_none()
            };
            let cells = self
                .heap
                .map_entries(self.held(grid.cells()))
                .map(|(key, cell)| (key as i32, Cell::of(Ref::of(cell))));
            let (mut own, others): (Vec<_>, Vec<_>) = cells.partition(is_plain);
            let map = self.heap.new_map(Kind::Ref, Kind::Ref)?;
            others
                .iter()
                .try_for_each(|(key, cell)| self.heap.map_put(map, int_key(*key), cell.address().slot()))?;
            self.hold(grid.cells(), map);
            own.sort_unstable();
            plain.push(own);
        }
        let is_reachable = self.heap.reachable(layouts);
        for (grid, cells) in grids.into_iter().zip(plain) {
            let (referred, free): (Vec<_>, Vec<_>) =
                cells.into_iter().partition(|(_, cell)| is_reachable(cell.address()));
            for (key, cell) in referred {
                self.heap.map_put(self.held(grid.cells()), int_key(key), cell.address().slot())?;
            }
            self.pack(grid, &free)?;
        }
        Ok(())
    }

    fn pack(&mut self, grid: Grid, cells: &[(i32, Cell)]) -> Result<()> {
        let (mut kinds, mut models, mut packed, mut last) = (BTreeMap::new(), Vec::new(), String::new(), 0);
        for &(key, cell) in cells {
            let (layout, rules) =
                (self.heap.layout(cell.address()), (self.get(cell.solid()), self.get(cell.walls())));
            let kind = (self.text(cell.color()), self.text(cell.look()), rules, layout);
            if kind != ("", "", (false, 0), self.roster.family::<Cell>().first) {
                let model = *kinds.entry(kind).or_insert_with(|| {
                    models.push(cell);
                    models.len() - 1
                });
                _ = write!(packed, "{} {model} ", key - std::mem::replace(&mut last, key));
            }
        }
        self.array(models).map(|models| self.hold(grid.models(), models))?;
        self.write(grid.packed(), &packed)
    }
}
