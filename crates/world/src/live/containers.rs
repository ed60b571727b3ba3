//! Making levels, grids and tables, and merging and splitting cells.

use clix_vm::{Fault, Result, Type};

use super::{Cell, Corridor, Frame, Grid, Level, Multilevel, Room, Side, Spot, World};
use crate::limits;
use crate::plan::{Rect, Tracks};

impl World<'_> {
    pub(super) fn add_group(&mut self, parent: Option<Level>, is_stack: bool) -> Result<Multilevel> {
        let group: Multilevel = self.make()?;
        self.set(group.parent(), parent);
        self.set(group.stack(), is_stack);
        parent.map_or(Ok(()), |parent| self.push(parent.groups(), group)).map(|()| group)
    }

    /// Gives a level its number.
    pub(super) fn enrol(&mut self, level: Level) -> Result<()> {
        self.set(level.number(), self.values(self.realm().levels()).len() as i32);
        self.push(self.realm().levels(), level)
    }

    /// Those of the extra-game multilevel have numbers, but are never built.
    pub fn levels_in_play(&self) -> Vec<Level> {
        self.each(self.realm().levels()).filter(|level| self.get(level.group()).is_some()).collect()
    }

    pub(super) fn add_level(&mut self, level: Level, group: Multilevel, rect: Rect) -> Result<()> {
        self.set(level.group(), Some(group));
        self.set(group.front(), self.get(group.front()).or(Some(level)));
        let fields = [level.left(), level.upper(), level.width(), level.height()];
        fields
            .into_iter()
            .zip([rect.at, rect.size].as_flattened())
            .for_each(|(field, &value)| self.set(field, value));
        self.push(group.levels(), level)
    }

    pub fn add_lone_level(&mut self, level: Level, size: [f64; 2]) -> Result<()> {
        let group = self.add_group(None, true)?;
        self.enrol(level)?;
        self.set(self.realm().root(), self.get(self.realm().root()).or(Some(group)));
        self.add_level(level, group, Rect { at: [0.0; 2], size })
    }

    /// Puts a grid in front in a level, which grows to hold it. A level that is new lies apart from all others.
    pub fn add_grid(&mut self, grid: Grid, level: Level, at: [f64; 2], tracks: &[Tracks; 2]) -> Result<()> {
        if self.get(grid.level()).is_some() {
            return Err(Fault::script("this grid is already in a level"));
        }
        if self.get(level.group()).is_none() {
            self.add_lone_level(level, [0.0; 2])?;
        }
        self.settle_grid(grid, level, at, tracks)?;
        let (rect, end) = (self.level_rect(level), self.grid_rect(grid).end());
        self.set(level.width(), rect.size[0].max(end[0] - rect.at[0]));
        self.set(level.height(), rect.size[1].max(end[1] - rect.at[1]));
        Ok(())
    }

    pub(super) fn settle_grid(
        &mut self,
        grid: Grid,
        level: Level,
        at: [f64; 2],
        tracks: &[Tracks; 2],
    ) -> Result<()> {
        let id = self.count(self.realm().serial(), 1);
        self.set(grid.id(), id);
        self.set(grid.level(), Some(level));
        self.set(grid.left(), self.get(level.left()) + at[0]);
        self.set(grid.upper(), self.get(level.upper()) + at[1]);
        for (axis, tracks) in tracks.iter().enumerate() {
            self.set([grid.columns(), grid.rows()][axis], tracks.count() as i32);
            match tracks {
                Tracks::Even { size, .. } => self.set(grid.size(), *size),
                Tracks::Uneven(ends) => ends.iter().try_for_each(|end| {
                    let end = self.heap.wrap(Type::Float, end.to_bits())?;
                    self.heap.push(self.held(Self::ends(grid, axis)), end)
                })?,
            }
        }
        let is_across = tracks[0].count() >= tracks[1].count();
        self.fence(grid, self.is::<Room>(grid), self.is::<Corridor>(grid).then_some((is_across, [false; 2])));
        self.push(level.grids(), grid)
    }

    /// A corridor comes with whether it runs across, and whether each end has a wall.
    pub(super) fn fence(&mut self, grid: Grid, is_room: bool, corridor: Option<(bool, [bool; 2])>) {
        let has_wall = |side: &Side| {
            corridor.map_or(is_room, |(is_across, ends)| {
                (side.axis() == 1) == is_across || ends[*side as usize % 2]
            })
        };
        self.set(grid.fence(), Side::ALL.iter().filter(|side| has_wall(side)).map(|side| side.bit()).sum());
    }

    pub(super) fn add_frame(&mut self, cell: Cell, rect: Rect) -> Result<Frame> {
        let frame = self.get(cell.frame()).map_or_else(|| self.make(), Ok)?;
        let fields = [frame.left(), frame.upper(), frame.width(), frame.height()];
        fields
            .into_iter()
            .zip([rect.at, rect.size].as_flattened())
            .for_each(|(field, &value)| self.set(field, value));
        self.set(cell.frame(), Some(frame));
        Ok(frame)
    }

    pub(super) fn add_part(&mut self, part: Cell, whole: Spot, rect: Rect) -> Result<()> {
        self.install(part, whole.grid, whole.at, [0, 0])?;
        let frame = self.add_frame(part, rect)?;
        self.set(frame.parent(), whole.cell);
        self.frame(whole.cell).map_or(Ok(()), |outer| self.push(outer.parts(), part))
    }

    /// Sets how a cell lays out its things.
    pub fn arrange(
        &mut self,
        spot: Spot,
        padding: f64,
        offset: f64,
        [is_across, is_clipped]: [bool; 2],
    ) -> Result<()> {
        let cell = self.cell(spot)?;
        let frame = self.add_frame(cell, self.rect(spot))?;
        self.set(frame.padding(), padding);
        self.set(frame.offset(), offset);
        self.set(frame.clipped(), is_clipped);
        if self.values(frame.parts()).is_empty() {
            self.set(frame.horizontal(), is_across);
        }
        Ok(())
    }

    fn is_bare(&self, spot: Spot) -> bool {
        spot.cell.is_none_or(|cell| self.get(cell.top()).or(self.get(cell.borders())).is_none())
            && self.parts(spot.cell).next().is_none()
    }

    /// Has a table's cell take in those to its right and below it.
    pub fn merge(&mut self, spot: Spot, counts: [i32; 2]) -> Result<()> {
        let ([x, y], all) = (spot.at, self.counts(spot.grid));
        let fits = (0..2).all(|axis| (1..=all[axis] - spot.at[axis]).contains(&counts[axis]));
        if !fits || !self.is_table(spot.grid) {
            return Err(Fault::script("only cells of a table merge, and only within it"));
        }
        self.heap.pay(counts[0] as usize * counts[1] as usize)?;
        let places = (y..y + counts[1]).flat_map(|y| (x..x + counts[0]).map(move |x| [x, y]));
        let covered = Vec::from_iter(places.filter_map(|at| self.spot(spot.grid, at)));
        let is_single = |own: &Spot| self.rect(*own) == self.area(own.grid, own.at, [1, 1]);
        if !covered.contains(&spot) || !covered.iter().all(|own| self.is_bare(*own) && is_single(own)) {
            return Err(Fault::script("only empty cells merge, which are not merged or split already"));
        }
        covered[1..].iter().filter_map(|own| own.cell).for_each(|cell| self.set(cell.grid(), None));
        let cell = self.cell(spot)?;
        self.install(cell, spot.grid, spot.at, counts)?;
        self.add_frame(cell, self.area(spot.grid, spot.at, counts)).map(drop)
    }

    /// Splits a cell into equal parts, with its padding around each.
    pub fn divide(&mut self, spot: Spot, count: i32, is_across: bool) -> Result<Vec<Cell>> {
        let is_deep = self.enclosing(spot.cell).count() >= limits::DEPTH;
        if !self.is_bare(spot) || is_deep || !(1..=limits::TRACKS as i32).contains(&count) {
            return Err(Fault::script(format!(
                "only an empty cell splits, once, into 1 to {} parts",
                limits::TRACKS
            )));
        }
        let (cell, along) = (self.cell(spot)?, usize::from(!is_across));
        let frame = self.add_frame(cell, self.rect(spot))?;
        self.set(frame.horizontal(), is_across);
        let padding = self.get(frame.padding());
        let mut rect = self.rect(spot).grown(-padding);
        let stride = (rect.size[along] + padding) / f64::from(count);
        rect.size[along] = (stride - padding).max(0.0);
        let parts = (0..count).map(|_| {
            let part = self.make()?;
            self.add_part(part, Spot { cell: Some(cell), ..spot }, rect)?;
            rect.at[along] += stride;
            Ok(part)
        });
        parts.collect()
    }

    /// Walls a grid so that one way leads between any two cells. `draw` gives a number below its bound.
    pub fn carve(
        &mut self,
        grid: Grid,
        mut draw: impl FnMut(&mut Self, usize) -> Result<usize>,
    ) -> Result<()> {
        let [columns, rows] = self.counts(grid);
        self.heap.pay(40 * columns as usize * rows as usize)?;
        self.fence(grid, true, None);
        for at in (0..rows).flat_map(|y| (0..columns).map(move |x| [x, y])) {
            let cell = self.spot(grid, at).map(|spot| self.cell(spot)).transpose()?;
            let walls = i32::from(at[0] > 0) * Side::Left.bit() + i32::from(at[1] > 0) * Side::Up.bit();
            cell.into_iter().for_each(|cell| self.set(cell.walls(), walls));
        }
        let (mut seen, mut trail) =
            (vec![false; (columns * rows) as usize], Vec::from_iter(self.spot(grid, [0, 0])));
        while let Some(&spot) = trail.last() {
            seen[self.key(grid, spot.at) as usize] = true;
            let next = Side::ALL.into_iter().filter_map(|side| {
                let mut at = spot.at;
                at[side.axis()] += side.sign();
                self.spot(grid, at)
                    .filter(|next| !seen[self.key(grid, next.at) as usize])
                    .map(|next| (side, next))
            });
            match &Vec::from_iter(next)[..] {
                [] => drop(trail.pop()),
                open => {
                    let (side, next) = open[draw(self, open.len())?];
                    self.set_wall(spot, side, false)?;
                    trail.push(next);
                }
            }
        }
        Ok(())
    }
}
