//! All that stands still and that a missile can meet: ground, walls, things in cells, resting missiles and the world's edge.

use super::missiles::bounded;
use super::{Cell, Grid, Level, Missile, Player, Side, Spot, Thing, Way, Widget, World};
use crate::limits::EXTENT;
use crate::plan::Rect;
use crate::shape::{Point, Shape, length};

/// A sweep looks this many pixels ahead at a time, so that a long one stops looking at its first wall.
const STRIDE: f64 = 128.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Barrier {
    pub shape: Shape,
    pub thing: Option<Thing>,
    pub spot: Option<Spot>,
    /// Ground, a border or an edge, which stops even what is not solid.
    pub is_wall: bool,
}

fn wall(rect: Rect, thing: Option<Thing>, spot: Option<Spot>) -> Barrier {
    Barrier { shape: Shape::of(rect), thing, spot, is_wall: true }
}

impl World<'_> {
    /// Round all the levels that lie together with one.
    pub(super) fn bounds(&self, level: Level) -> Rect {
        let top = std::iter::successors(Some(level), |&level| self.outer(level)).last().unwrap_or(level);
        let group = self.get(top.group()).filter(|group| !self.get(group.stack()));
        let rects =
            group.into_iter().flat_map(|group| self.each(group.levels())).map(|own| self.level_rect(own));
        rects.fold(self.level_rect(top), Rect::with)
    }

    /// Of a missile, or of a thing in a cell, which keeps within that. Any other has that of what carries it.
    pub fn shape_of(&self, thing: Thing) -> Option<Shape> {
        let thing = self.holders(thing).last()?;
        if let Some(missile) = self.cast::<Missile>(thing) {
            return self.get(missile.level()).map(|_| self.shape(missile));
        }
        let cell = self.rect(self.spot_of(self.get(thing.cell())?)?);
        let [x, y, width, height, radius] =
            [thing.offset_x(), thing.offset_y(), thing.width(), thing.height(), thing.radius()]
                .map(|field| bounded(self.get(field), -EXTENT, EXTENT));
        let size = [width, height]
            .map(|size| [size, 2.0 * radius].into_iter().find(|&size| size > 0.0).unwrap_or(EXTENT));
        let rect = Rect { size, ..cell.shifted([x, y]) }.within(cell);
        let is_round =
            self.cast::<Player>(thing).map_or(radius > 0.0, |player| self.text(player.shape()) != "square");
        let widest = rect.size[0].min(rect.size[1]) / 2.0;
        Some(match is_round {
            true => Shape::circle(rect.middle(), if radius > 0.0 { radius.min(widest) } else { widest }),
            false => Shape::of(rect),
        })
    }

    fn add_side(&self, spot: Spot, side: Side, found: &mut Vec<Barrier>) {
        let border = match self.way(spot, side) {
            Way::Open(_) => return,
            Way::Shut(door) => Some(**door),
            Way::Closed(border) => border.map(|border| *border),
            Way::Leads(_) => None,
        };
        let (mut rect, axis) = (self.rect(spot), side.axis());
        rect.at[axis] += if side.sign() > 0 { rect.size[axis] } else { 0.0 };
        rect.size[axis] = 0.0;
        found.push(wall(rect, border, Some(spot)));
    }

    fn add_cell(&self, cell: Cell, found: &mut Vec<Barrier>) {
        let Some(spot) = self.spot_of(cell) else { return };
        if self.get(cell.solid()) {
            found.push(wall(self.rect(spot), None, Some(spot)));
        }
        let borders = self.stacked(cell.borders()).filter_map(|thing| self.cast::<super::Border>(thing));
        let sides = borders.fold(self.get(cell.walls()), |mask, border| mask | 1 << self.get(border.edge()));
        Side::ALL
            .into_iter()
            .filter(|side| sides & side.bit() != 0)
            .for_each(|side| self.add_side(spot, side, found));
        let things = self
            .stacked(cell.top())
            .filter(|&thing| !self.is::<Widget>(thing) && self.stack_of(thing).is_none());
        found.extend(things.filter_map(|thing| {
            Some(Barrier {
                shape: self.shape_of(thing)?,
                thing: Some(thing),
                spot: Some(spot),
                is_wall: false,
            })
        }));
    }

    fn add_ground(&self, grid: Grid, area: Rect, found: &mut Vec<Barrier>) {
        if self.get(grid.solid()) || self.is_packed(grid) {
            return found.push(wall(self.grid_rect(grid), None, None));
        }
        self.cells_in(grid, area).into_iter().for_each(|cell| self.add_cell(cell, found));
        let (span, counts) = (self.span(grid, area), self.counts(grid));
        for side in Side::ALL.into_iter().filter(|side| self.get(grid.fence()) & side.bit() != 0) {
            let (axis, mut at) = (side.axis(), [0; 2]);
            at[axis] = if side.sign() > 0 { counts[axis] - 1 } else { 0 };
            let is_near = span[axis].contains(&at[axis]);
            for along in span[1 - axis].clone().filter(|_| is_near) {
                at[1 - axis] = along;
                self.spot(grid, at).into_iter().for_each(|spot| self.add_side(spot, side, found));
            }
        }
    }

    /// Adds those in an area around a level, and some that are only near it.
    pub(super) fn barriers(&self, level: Level, area: Rect, found: &mut Vec<Barrier>) {
        // A wall belongs to the cell on either side of it.
        let (area, own) = (area.grown(1.0), self.level_rect(level));
        let shown = self.shown(level, area);
        for grid in shown.iter().flat_map(|(level, _)| self.each(level.grids())) {
            if self.grid_rect(grid).meets(area) {
                self.add_ground(grid, area, found);
            }
        }
        self.lying_near(area, |missile| {
            let shape = self.shape(missile);
            if shape.bounds().meets(area)
                && shown.iter().any(|&(own, _)| Some(own) == self.get(missile.level()))
            {
                found.push(Barrier { shape, thing: Some(*missile), spot: None, is_wall: false });
            }
        });
        if own.gap_to(area.at) + own.gap_to(area.end()) > 0.0 {
            let inside = self.bounds(level);
            found.extend(Side::ALL.map(|side| {
                let (mut rect, axis) = (inside.grown(EXTENT / 100.0), side.axis());
                rect.size[axis] = EXTENT / 100.0;
                rect.at[axis] = if side.sign() > 0 { inside.end()[axis] } else { rect.at[axis] };
                wall(rect, None, None)
            }));
        }
    }

    /// Gives `met` each barrier on a shape's way, with the share of the move and the normal, up to the first of which
    /// it says that it stops the shape, and perhaps a few more. Gives how many it tried.
    pub fn sweep(
        &self,
        level: Level,
        shape: Shape,
        by: Point,
        mut met: impl FnMut(Barrier, f64, Point) -> bool,
    ) -> usize {
        let (strides, mut near, mut tried, mut stop) = ((length(by) / STRIDE).ceil(), Vec::new(), 0, 1.0_f64);
        for stride in 0..strides as u32 {
            let start = f64::from(stride) / strides;
            if start > stop {
                break;
            }
            self.barriers(level, shape.shifted(start, by).swept(by.map(|by| by / strides)), &mut near);
            tried += 20 + near.len();
            for barrier in near.drain(..) {
                let stopped =
                    shape.meeting(by, barrier.shape).filter(|&(share, normal)| met(barrier, share, normal));
                stop = stopped.map_or(stop, |(share, _)| stop.min(share));
            }
        }
        tried
    }
}
