//! Rays, and ways for a missile round what stands still.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use clix_vm::Result;

use super::missiles::bounded;
use super::{Barrier, Level, Thing, World};
use crate::limits::{LATTICE, SPEED};
use crate::plan::Rect;
use crate::shape::{Point, Shape, length, plus, towards};

/// A ray has a little width, so that it finds no way through the joint of two walls.
const RAY: f64 = 0.01;
/// Steps that a way may go wide of its two ends.
const DETOUR: f64 = 24.0;
/// What a step costs, straight and diagonally.
const COSTS: [u32; 2] = [10, 14];

/// Points so many pixels apart, each of which is free or not.
struct Lattice {
    corner: Point,
    step: f64,
    counts: [usize; 2],
    is_blocked: Vec<bool>,
}

impl Lattice {
    fn point(&self, node: usize) -> Point {
        plus(self.corner, self.step, [node % self.counts[0], node / self.counts[0]].map(|track| track as f64))
    }

    fn within(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let [columns, rows] = [0, 1].map(|axis| {
            let track =
                |at: f64| (((at - self.corner[axis]) / self.step).ceil() as usize).min(self.counts[axis]);
            track(rect.at[axis])..track(rect.end()[axis] + Rect::HAIR)
        });
        let width = self.counts[0];
        rows.flat_map(move |y| columns.clone().map(move |x| y * width + x))
    }

    /// With what each costs. No step cuts a corner.
    fn neighbours(&self, node: usize) -> impl Iterator<Item = (usize, u32)> {
        let free = move |[dx, dy]: [isize; 2]| {
            let x = (node % self.counts[0]).checked_add_signed(dx).filter(|&x| x < self.counts[0])?;
            let y = (node / self.counts[0]).checked_add_signed(dy).filter(|&y| y < self.counts[1])?;
            Some(y * self.counts[0] + x).filter(|&next| !self.is_blocked[next])
        };
        let steps = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];
        steps.into_iter().filter_map(move |[dx, dy]| {
            Some((free([dx, 0]).and(free([0, dy])).and(free([dx, dy]))?, COSTS[usize::from(dx * dy != 0)]))
        })
    }

    /// By A*, from any of the starts to the node that is nearest to the goal. The start comes last.
    fn search(&self, starts: &[(usize, u32)], goal: Point, work: &mut usize) -> Vec<usize> {
        let left = |node| (length(plus(self.point(node), -1.0, goal)) / self.step * 9.8) as u32;
        let (mut before, mut nearest) = (vec![None; self.is_blocked.len()], None::<usize>);
        let mut open = BinaryHeap::from_iter(
            starts.iter().map(|&(node, cost)| Reverse((cost + left(node), cost, node, node))),
        );
        while let Some(Reverse((_, cost, node, from))) = open.pop() {
            if before[node].is_some() {
                continue;
            }
            (before[node], *work) = (Some(from), *work + 40);
            nearest = nearest.filter(|&best| left(best) <= left(node)).or(Some(node));
            if left(node) <= COSTS[1] / 2 {
                break;
            }
            let next = self.neighbours(node).filter(|&(next, _)| before[next].is_none());
            open.extend(
                next.map(|(next, more)| Reverse((cost + more + left(next), cost + more, next, node))),
            );
        }
        std::iter::successors(nearest, |&node| before[node].filter(|&from| from != node)).collect()
    }
}

impl World<'_> {
    fn stops(&self, barrier: &Barrier, mover: Thing) -> bool {
        barrier.is_wall || barrier.thing.is_some_and(|thing| thing != mover && self.get(thing.solid()))
    }

    /// The first wall or solid thing on a line from a thing's middle, with how far it is and the normal there.
    pub fn ray(&mut self, from: Thing, heading: f64, reach: f64) -> Result<Option<(Barrier, f64, Point)>> {
        let Some((level, own)) = self.level_at(from).zip(self.shape_of(from)) else { return Ok(None) };
        let (reach, ray, mut first) = (bounded(reach, 0.0, SPEED), Shape::circle(own.middle, RAY), None);
        let by = towards(bounded(heading, f64::MIN, f64::MAX), reach);
        let mut met = |barrier: Barrier, share: f64, normal| {
            let stops = self.stops(&barrier, from);
            if stops && first.is_none_or(|(_, distance, _)| share * reach + RAY < distance) {
                first = Some((barrier, share * reach + RAY, normal));
            }
            stops
        };
        let mut work = self.sweep(level, ray, by, &mut met);
        for missile in
            self.each(self.realm().flying()).filter(|missile| self.get(missile.level()) == Some(level))
        {
            let barrier =
                Barrier { shape: self.shape(missile), thing: Some(*missile), spot: None, is_wall: false };
            ray.meeting(by, barrier.shape)
                .into_iter()
                .for_each(|(share, normal)| _ = met(barrier, share, normal));
            work += 1;
        }
        self.heap.pay(8 * work).map(|()| first)
    }

    /// The corners of a short way to a point, or to as near as it can get, over a lattice of so many pixels.
    pub fn path(&mut self, mover: Thing, goal: Point, step: f64) -> Result<Vec<Point>> {
        let Some((level, own)) = self.level_at(mover).zip(self.shape_of(mover)) else {
            return Ok(Vec::new());
        };
        let step = bounded(step, 1.0, SPEED);
        let (corner, widest) = (self.level_rect(level).at, step * (LATTICE / 2 - 1) as f64);
        let goal = [0, 1].map(|axis| bounded(goal[axis], own.middle[axis] - SPEED, own.middle[axis] + SPEED));
        let area =
            Rect::around(own.middle).with(Rect::around(goal)).grown(DETOUR * step).within(self.bounds(level));
        let (area, mut work) = (area.within(Rect::around(own.middle).grown(widest)), 0);
        let mut is_clear = |shape: Shape, to: Point| {
            let mut is_clear = true;
            work += self.sweep(level, shape, plus(to, -1.0, shape.middle), |barrier, _, _| {
                is_clear &= !self.stops(&barrier, mover)
                    || barrier.thing.is_some() && barrier.shape.bounds().gap_to(goal) == 0.0;
                !is_clear
            });
            is_clear
        };
        if is_clear(own, goal) {
            return self.heap.pay(8 * work).map(|()| vec![goal]);
        }
        let corner = [0, 1].map(|axis| corner[axis] + ((area.at[axis] - corner[axis]) / step).ceil() * step);
        let counts = [0, 1].map(|axis| ((area.end()[axis] - corner[axis]) / step) as usize + 1);
        let mut lattice = Lattice { corner, step, counts, is_blocked: vec![false; counts[0] * counts[1]] };
        // At least so wide that no wall fits between two nodes.
        let widened =
            own.radius + (0.5 * step + Rect::HAIR - own.radius - own.half[0].min(own.half[1])).max(0.0);
        let (mut barriers, mut painted) = (Vec::new(), 0);
        self.barriers(level, area.with(own.bounds()).grown(own.bounds().size[0]), &mut barriers);
        for barrier in barriers.iter().filter(|barrier| self.stops(barrier, mover)) {
            for node in lattice.within(barrier.shape.bounds().grown(widened + own.half[0].max(own.half[1]))) {
                let there = Shape { middle: lattice.point(node), radius: widened, ..own };
                lattice.is_blocked[node] |= there.gap(barrier.shape).0 < 0.0;
                painted += 1;
            }
        }
        let near = lattice
            .within(Rect::around(own.middle).grown(1.5 * step))
            .filter(|&node| !lattice.is_blocked[node]);
        let starts = near.filter(|&node| is_clear(Shape::circle(own.middle, RAY), lattice.point(node)));
        let starts =
            Vec::from_iter(starts.map(|node| {
                (node, (length(plus(lattice.point(node), -1.0, own.middle)) / step * 10.0) as u32)
            }));
        let mut work = 8 * (work + barriers.len() + painted) + lattice.is_blocked.len() / 4;
        let nodes = lattice.search(&starts, goal, &mut work);
        let is_corner = |&place: &usize| {
            place == 0 || nodes.get(place + 1).is_none_or(|next| next + nodes[place - 1] != 2 * nodes[place])
        };
        self.heap.pay(work).map(|()| {
            (0..nodes.len()).rev().filter(is_corner).map(|place| lattice.point(nodes[place])).collect()
        })
    }

    pub fn level_at(&self, thing: Thing) -> Option<Level> {
        match self.cast::<super::Missile>(self.holders(thing).last()?) {
            Some(missile) => self.get(missile.level()),
            None => self.level_of(self.whereabouts(thing)?),
        }
    }
}
