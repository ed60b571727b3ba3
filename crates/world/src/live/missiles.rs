//! Missiles in and out of the world. One that moves is in a list, and one that does not is in an index by where it lies.

use clix_vm::{Fault, Kind, Ref, Result, Type};

use super::{Level, Missile, Record, Spot, World, int_key};
use crate::limits::{EXTENT, FLYING, SPEED};
use crate::plan::Rect;
use crate::shape::{Point, Shape, length};

/// Pixels along the side of a square of the index.
const BUCKET: f64 = 128.0;
/// Of a missile that is given no size.
const RADIUS: f64 = 8.0;

/// A script's number, within bounds. What is no number is the nearest to 0.
pub fn bounded(number: f64, least: f64, most: f64) -> f64 {
    (if number.is_nan() { 0.0 } else { number }).clamp(least, most)
}

fn buckets_of(rect: Rect) -> [i32; 4] {
    let [[west, north], [east, south]] =
        [rect.at, rect.end()].map(|point| point.map(|at| (at / BUCKET).floor() as i32));
    [west, north, east, south]
}

/// Squares that are far apart may share one.
fn keys([west, north, east, south]: [i32; 4]) -> impl Iterator<Item = i32> {
    (north..=south).flat_map(move |y| (west..=east).map(move |x| y << 16 | x & 0xffff))
}

impl World<'_> {
    /// As its constructor would leave it.
    pub fn new_missile(&mut self) -> Result<Missile> {
        let missile: Missile = self.make()?;
        self.set(missile.solid(), true);
        [missile.bounce(), missile.mass(), missile.opacity()]
            .into_iter()
            .for_each(|field| self.set(field, 1.0));
        self.set(missile.launch_speed(), 10.0);
        Ok(missile)
    }

    pub fn position(&self, missile: Missile) -> Point {
        [self.get(missile.x()), self.get(missile.y())]
    }

    pub fn velocity(&self, missile: Missile) -> Point {
        [self.get(missile.vx()), self.get(missile.vy())]
    }

    pub fn shape(&self, missile: Missile) -> Shape {
        let [width, height, radius] = [missile.width(), missile.height(), missile.radius()]
            .map(|field| bounded(self.get(field), 0.0, SPEED));
        match self.position(missile) {
            middle if radius > 0.0 => Shape::circle(middle, radius.max(0.5)),
            middle if width * height == 0.0 => Shape::circle(middle, RADIUS),
            middle => Shape { middle, half: [width, height].map(|size| size.max(1.0) / 2.0), radius: 0.0 },
        }
    }

    /// As fast as it may go, and for a rectangle, along the axis that has most of it.
    pub(super) fn allowed(&self, missile: Missile, velocity: Point) -> Point {
        let mut velocity = velocity.map(|part| bounded(part, -EXTENT, EXTENT));
        if self.shape(missile).radius == 0.0 && self.get(missile.cargo()).is_none() {
            velocity[usize::from(velocity[0].abs() >= velocity[1].abs())] = 0.0;
        }
        let most = Some(self.get(missile.top_speed()))
            .filter(|&most| most > 0.0)
            .map_or(SPEED, |most| most.min(SPEED));
        let speed = length(velocity);
        if speed > most { velocity.map(|part| part * most / speed) } else { velocity }
    }

    pub fn set_velocity(&mut self, missile: Missile, velocity: Point) -> Result<()> {
        let [x, y] = self.allowed(missile, velocity);
        self.set(missile.vx(), x);
        self.set(missile.vy(), y);
        self.rouse(missile)
    }

    pub(super) fn is_still(&self, missile: Missile) -> bool {
        let rates = [missile.vx(), missile.vy(), missile.ax(), missile.ay(), missile.spin(), missile.fade()];
        rates.into_iter().all(|rate| self.get(rate) == 0.0)
    }

    /// Puts it among those that fly, if it is in the world and has begun to change.
    pub fn rouse(&mut self, missile: Missile) -> Result<()> {
        if self.is_still(missile) { Ok(()) } else { self.take_off(missile) }
    }

    pub(super) fn take_off(&mut self, missile: Missile) -> Result<()> {
        if self.get(missile.flying()) || self.get(missile.level()).is_none() {
            return Ok(());
        }
        if self.values(self.realm().flying()).len() >= FLYING {
            return Err(Fault::script(format!("a world may have {FLYING} missiles moving at most")));
        }
        self.unfile(missile)?;
        self.set(missile.flying(), true);
        self.push(self.realm().flying(), missile)
    }

    /// Puts one that is not in the list of those that fly in the index.
    pub(super) fn file(&mut self, missile: Missile) -> Result<()> {
        let (buckets, lying) = (buckets_of(self.shape(missile).bounds()), self.held(self.realm().lying()));
        let fields = [missile.west(), missile.north(), missile.east(), missile.south()];
        fields.into_iter().zip(buckets).for_each(|(field, bucket)| self.set(field, bucket));
        self.set(missile.flying(), false);
        keys(buckets).try_for_each(|key| {
            let known = self.heap.map_peek(lying, key).map(Ref::of);
            let list = known.map_or_else(|| self.heap.new_list(Kind::Ref, 2), Ok)?;
            self.heap.push(list, missile.address().slot())?;
            self.heap.map_put(lying, int_key(key), list.slot())
        })
    }

    fn unfile(&mut self, missile: Missile) -> Result<()> {
        let lying = self.held(self.realm().lying());
        for key in keys(
            [missile.west(), missile.north(), missile.east(), missile.south()].map(|field| self.get(field)),
        ) {
            let Some(list) = self.heap.map_peek(lying, key).map(Ref::of) else { continue };
            self.heap.pay(4 + self.heap.length(list) / 8)?;
            match self.heap.items(list).iter().position(|&own| own == missile.address().slot()) {
                Some(_) if self.heap.length(list) == 1 => drop(self.heap.map_remove(lying, int_key(key))?),
                Some(index) => self.heap.remove_at(list, index)?,
                None => {}
            }
        }
        Ok(())
    }

    /// Takes it out of its level.
    pub(super) fn ground(&mut self, missile: Missile) -> Result<()> {
        match self.get(missile.level()) {
            Some(_) if self.get(missile.flying()) => self.remove(self.realm().flying(), missile)?,
            Some(_) => self.unfile(missile)?,
            None => {}
        }
        self.set(missile.flying(), false);
        self.set(missile.level(), None);
        Ok(())
    }

    /// Puts its middle at a point at once, whatever is in the way.
    pub fn launch(&mut self, missile: Missile, level: Level, point: Point) -> Result<()> {
        self.check_movable(*missile)?;
        if self.get(level.group()).is_none() {
            return Err(Fault::script("this level has no grid yet, and so no size"));
        }
        self.lift(*missile)?;
        self.identify(*missile);
        self.count(missile.warps(), 1);
        self.set(missile.level(), Some(level));
        self.carry(missile, point.map(|at| bounded(at, -EXTENT, EXTENT)));
        self.file(missile)?;
        self.rouse(missile)
    }

    /// Moves it, with its stack of cards, and into the next level if it has left its own.
    pub(super) fn carry(&mut self, missile: Missile, point: Point) {
        self.set(missile.x(), point[0]);
        self.set(missile.y(), point[1]);
        if let Some((stack, frame)) =
            self.get(missile.cargo()).and_then(|stack| Some((stack, self.frame(Some(*stack))?)))
        {
            let [left, upper] = self.shape(missile).bounds().at;
            self.set(frame.left(), left);
            self.set(frame.upper(), upper);
            if let Some(grid) = self.get(stack.grid()).filter(|&grid| self.counts(grid) == [1, 1]) {
                self.set(grid.left(), left);
                self.set(grid.upper(), upper);
            }
        }
        let Some(level) = self.get(missile.level()) else { return };
        if self.level_rect(level).gap_to(point) > 0.0 || !self.values(level.groups()).is_empty() {
            let shown = self.shown(level, Rect::around(point));
            let front = shown.into_iter().rfind(|(_, rect)| rect.gap_to(point) == 0.0);
            self.set(missile.level(), Some(front.map_or(level, |(level, _)| level)));
        }
    }

    pub fn add_frame_of_cycle(&mut self, missile: Missile, look: Ref, seconds: f64) -> Result<()> {
        let seconds = self.heap.wrap(Type::Float, bounded(seconds, 1.0 / 60.0, EXTENT).to_bits())?;
        let cycle = self.heap.copy_list(self.held(missile.cycle()))?;
        // In a new list, so that the missile is seen to have changed.
        self.hold(missile.cycle(), cycle);
        [look.slot(), seconds].into_iter().try_for_each(|item| self.heap.push(cycle, item))
    }

    /// In the grid or the table that is in front there.
    pub fn spot_under(&self, level: Level, point: Point) -> Option<Spot> {
        self.grids_in(level, Rect::around(point)).into_iter().rev().find_map(|grid| self.spot_at(grid, point))
    }

    /// Those that rest in or near an area of any level, some more than once.
    pub fn lying_near(&self, area: Rect, mut found: impl FnMut(Missile)) {
        let (lying, buckets @ [west, north, east, south]) =
            (self.held(self.realm().lying()), buckets_of(area));
        let mut all =
            |list| self.heap.items(Ref::of(list)).iter().for_each(|&own| found(Missile::of(Ref::of(own))));
        let count = (i64::from(east) - i64::from(west) + 1) * (i64::from(south) - i64::from(north) + 1);
        match count as usize > self.heap.map_length(lying) {
            true => self.heap.map_entries(lying).for_each(|(_, list)| all(list)),
            false => keys(buckets).filter_map(|key| self.heap.map_peek(lying, key)).for_each(all),
        }
    }

    /// By id.
    fn missiles_where(&self, area: Rect, wanted: impl Fn(Missile) -> bool) -> Vec<Missile> {
        let mut found = Vec::from_iter(self.each(self.realm().flying()));
        self.lying_near(area, |missile| found.push(missile));
        found.retain(|&missile| wanted(missile));
        found.sort_unstable_by_key(|missile| self.get(missile.id()));
        found.dedup();
        found
    }

    pub fn has_missiles(&self) -> bool {
        self.values(self.realm().flying()).len() + self.heap.map_length(self.held(self.realm().lying())) > 0
    }

    pub fn missiles(&self) -> Vec<Missile> {
        self.missiles_where(Rect::around([0.0; 2]).grown(2.0 * EXTENT), |_| true)
    }

    /// Those that show within a window around a level.
    pub fn missiles_near(&self, level: Level, window: Rect) -> Vec<Missile> {
        let shown = if self.has_missiles() { self.shown(level, window) } else { return Vec::new() };
        self.missiles_where(window, |missile| {
            self.shape(missile).bounds().meets(window)
                && shown.iter().any(|&(own, _)| Some(own) == self.get(missile.level()))
        })
    }
}
