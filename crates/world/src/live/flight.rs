//! One tick of all the missiles that move. Contacts are taken in the order of their times, so that no speed is too high.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use clix_vm::Result;

use super::missiles::bounded;
use super::{Barrier, Level, Missile, Spot, Thing, World};
use crate::limits;
use crate::shape::{Point, ROUNDING, Shape, dot, length, plus};

/// Bounces after which a missile waits for the next tick.
const BOUNCES: u32 = 8;
/// Friction stops what is slower than this.
const CRAWL: f64 = 0.05;
/// What a contact counts for, of a tick's sweeps.
const CONTACT: usize = 200;

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub missile: Missile,
    pub thing: Option<Thing>,
    pub spot: Option<Spot>,
    pub is_wall: bool,
    /// Whether the missile was stopped, or else passed on.
    pub is_solid: bool,
    /// Where the missile's middle was, and the direction away from what it met.
    pub at: Point,
    pub normal: Point,
}

#[derive(Debug, Default)]
pub struct Flown {
    pub started: Vec<Missile>,
    pub contacts: Vec<Contact>,
    pub stopped: Vec<Missile>,
    pub faded: Vec<Missile>,
}

struct Body {
    missile: Missile,
    level: Level,
    /// Where it is at `since`, a share of the tick.
    shape: Shape,
    since: f64,
    velocity: Point,
    /// A contact that was foreseen before its last bounce does not happen.
    bounces: u32,
    /// The bodies that it might meet.
    others: Vec<usize>,
}

impl Body {
    fn pace(&self) -> Point {
        if self.bounces < BOUNCES { self.velocity } else { [0.0; 2] }
    }

    fn at(&self, time: f64) -> Shape {
        self.shape.shifted(time - self.since, self.pace())
    }
}

#[derive(Clone, Copy)]
enum Other {
    Still(Barrier),
    /// With its bounces.
    Moving(usize, u32),
}

#[derive(Clone, Copy)]
struct Foreseen {
    time: f64,
    body: (usize, u32),
    other: Other,
    normal: Point,
    is_solid: bool,
}

#[derive(Default)]
struct Flight {
    bodies: Vec<Body>,
    foreseen: Vec<Foreseen>,
    /// Times, which sort as their bits do, with places among the foreseen.
    order: BinaryHeap<Reverse<(u64, usize)>>,
    /// The pairs that have been reported. `None` is any wall.
    met: BTreeSet<(Thing, Option<Thing>)>,
    work: usize,
    flown: Flown,
}

impl World<'_> {
    /// Moves those in these levels.
    pub fn fly(&mut self, awake: &[Level]) -> Result<Flown> {
        let mut flight = Flight::default();
        for missile in Vec::from_iter(self.each(self.realm().flying())) {
            if let Some(level) = self.get(missile.level()).filter(|level| awake.contains(level)) {
                let velocity = self.next_velocity(missile);
                flight.bodies.push(self.body(missile, level, velocity, 0.0));
            }
        }
        flight.pair(self);
        (0..flight.bodies.len()).for_each(|body| flight.foresee(self, body));
        while let Some(Reverse((_, next))) = flight.order.pop() {
            flight.happen(self, flight.foreseen[next]);
        }
        self.heap.pay(flight.work)?;
        flight.bodies.iter().for_each(|body| self.land(body, &mut flight.flown));
        let (still, moving): (Vec<_>, Vec<_>) = self
            .each(self.realm().flying())
            .partition(|&missile| self.is_still(missile) && !self.get(missile.moving()));
        if !still.is_empty() {
            self.array(moving).map(|moving| self.hold(self.realm().flying(), moving))?;
        }
        still.into_iter().try_for_each(|missile| self.file(missile)).map(|()| flight.flown)
    }

    fn body(&self, missile: Missile, level: Level, velocity: Point, since: f64) -> Body {
        Body { missile, level, shape: self.shape(missile), since, velocity, bounces: 0, others: Vec::new() }
    }

    fn next_velocity(&self, missile: Missile) -> Point {
        let (push, kept) = (
            [self.get(missile.ax()), self.get(missile.ay())],
            1.0 - bounded(self.get(missile.friction()), 0.0, 1.0),
        );
        let velocity = self.allowed(missile, plus(self.velocity(missile), 1.0, push).map(|part| part * kept));
        if kept < 1.0 && push == [0.0; 2] && length(velocity) < CRAWL { [0.0; 2] } else { velocity }
    }

    fn land(&mut self, body: &Body, flown: &mut Flown) {
        let (missile, end) = (body.missile, body.at(1.0).middle);
        let (was_moving, is_moving) = (self.get(missile.moving()), body.velocity != [0.0; 2]);
        let has_moved = is_moving || end != self.position(missile);
        let is_new_course = was_moving && is_moving && self.get(missile.turned());
        flown.started.extend((has_moved && !was_moving || is_new_course).then_some(missile));
        flown.stopped.extend((!is_moving && (was_moving || has_moved) || is_new_course).then_some(missile));
        self.set(missile.moving(), is_moving);
        self.set(missile.turned(), false);
        self.set(missile.vx(), body.velocity[0]);
        self.set(missile.vy(), body.velocity[1]);
        self.carry(missile, end);
        self.set(missile.angle(), self.get(missile.angle()) + self.get(missile.spin()));
        if self.get(missile.fade()) > 0.0 {
            let opacity = bounded(self.get(missile.opacity()) - self.get(missile.fade()), 0.0, 1.0);
            self.set(missile.opacity(), opacity);
            flown.faded.extend((opacity < ROUNDING).then_some(missile));
        }
    }

    /// Whether a thing is in a missile's way.
    pub fn clashes(&self, missile: Missile, thing: Thing) -> bool {
        let group = self.get(missile.group());
        let is_kin =
            group != 0 && self.cast::<Missile>(thing).is_some_and(|other| self.get(other.group()) == group);
        self.get(missile.solid()) && self.get(thing.solid()) && !is_kin
    }

    /// How readily it is pushed.
    fn lightness(&self, missile: Missile) -> f64 {
        if self.get(missile.fixed()) { 0.0 } else { 1.0 / bounded(self.get(missile.mass()), 1e-6, 1e12) }
    }
}

impl Flight {
    /// Sorts them by the left edges of all that they could reach, so that each is tried only with those beside it.
    fn pair(&mut self, world: &World<'_>) {
        let reach = |body: &Body| body.shape.bounds().grown(length(body.velocity) + 1.0);
        let mut reaches = Vec::from_iter(self.bodies.iter().map(reach).zip(0..));
        reaches.sort_by(|a, b| a.0.at[0].total_cmp(&b.0.at[0]));
        for (place, &(rect, a)) in reaches.iter().enumerate() {
            for &(other, b) in
                reaches[place + 1..].iter().take_while(|(other, _)| other.at[0] < rect.end()[0])
            {
                self.work += 1;
                if self.work > limits::SWEEPS / 2 {
                    return;
                }
                if rect.meets(other) {
                    self.introduce(world, a, b);
                }
            }
        }
    }

    fn introduce(&mut self, world: &World<'_>, a: usize, b: usize) {
        let (own, other) = (self.bodies[a].level, self.bodies[b].level);
        if own == other || world.shown(own, world.level_rect(other)).iter().any(|&(level, _)| level == other)
        {
            self.work += 4;
            self.bodies[a].others.push(b);
            self.bodies[b].others.push(a);
        }
    }

    /// Finds what a body meets in the rest of the tick, if it keeps its course.
    fn foresee(&mut self, world: &World<'_>, index: usize) {
        if self.work > limits::SWEEPS {
            self.bodies[index].bounces = self.bodies[index].bounces.max(BOUNCES);
            return;
        }
        let Self { bodies, foreseen, order, work, .. } = self;
        let body @ &Body { missile, shape, since, .. } = &bodies[index];
        let by = body.pace().map(|part| part * (1.0 - since));
        let mut note = |other, there: Shape, thing: Option<Thing>, share: f64, normal| {
            let is_wall = matches!(other, Other::Still(Barrier { is_wall: true, .. }));
            let is_solid = is_wall || thing.is_some_and(|thing| world.clashes(missile, thing));
            let is_owner = thing.is_some() && thing == world.get(missile.owner()).map(|owner| *owner);
            // What it may pass through is met only as they come to touch.
            if (!is_solid || is_owner) && shape.gap(there).0 <= ROUNDING {
                return false;
            }
            let time = since + share * (1.0 - since);
            order.push(Reverse((time.abs().to_bits(), foreseen.len())));
            foreseen.push(Foreseen { time, body: (index, body.bounces), other, normal, is_solid });
            is_solid
        };
        *work += body.others.len()
            + world.sweep(body.level, shape, by, |barrier, share, normal| {
                note(Other::Still(barrier), barrier.shape, barrier.thing, share, normal)
            });
        for (&place, other) in body.others.iter().map(|place| (place, &bodies[*place])) {
            let there = other.at(since);
            if let Some((share, normal)) = shape.meeting(plus(by, since - 1.0, other.pace()), there) {
                note(Other::Moving(place, other.bounces), there, Some(*other.missile), share, normal);
            }
        }
    }

    /// Brings a body up to a time, and sends it on with this much more velocity.
    fn bounce(&mut self, world: &World<'_>, index: usize, time: f64, change: Point) {
        let body = &mut self.bodies[index];
        (body.shape, body.since) = (body.at(time), time);
        body.velocity = world.allowed(body.missile, plus(body.velocity, 1.0, change));
        body.bounces += if world.get(body.missile.fired()) { BOUNCES } else { 1 };
    }

    /// One that was at rest joins the bodies, unless nothing can push it.
    fn stir(&mut self, world: &mut World<'_>, barrier: Barrier, time: f64) -> Option<usize> {
        let missile =
            world.cast::<Missile>(barrier.thing?).filter(|&missile| world.lightness(missile) > 0.0)?;
        world.take_off(missile).ok()?;
        self.bodies.push(world.body(missile, world.get(missile.level())?, [0.0; 2], time));
        let new = self.bodies.len() - 1;
        (0..new).for_each(|old| self.introduce(world, old, new));
        Some(new)
    }

    fn happen(
        &mut self,
        world: &mut World<'_>,
        Foreseen { time, body: (own, bounces), other, normal, is_solid }: Foreseen,
    ) {
        let (thing, spot, is_wall) = match other {
            _ if self.bodies[own].bounces != bounces => return,
            Other::Moving(other, bounces) if self.bodies[other].bounces != bounces => return,
            Other::Moving(other, _) => (Some(*self.bodies[other].missile), None, false),
            Other::Still(barrier) => (barrier.thing, barrier.spot, barrier.is_wall),
        };
        let struck = thing.and_then(|thing| world.cast::<Missile>(thing));
        if matches!(other, Other::Still(_)) && struck.is_some_and(|struck| world.get(struck.flying())) {
            // Another has knocked it away meanwhile.
            self.bounce(world, own, time, [0.0; 2]);
            return self.foresee(world, own);
        }
        let (missile, at) = (self.bodies[own].missile, self.bodies[own].at(time).middle);
        let is_known = thing.is_some_and(|thing| self.met.contains(&(thing, Some(*missile))));
        if !is_known && self.work < 2 * limits::SWEEPS && (self.met.insert((*missile, thing)) || is_wall) {
            self.work += CONTACT;
            self.flown.contacts.push(Contact { missile, thing, spot, is_wall, is_solid, at, normal });
        }
        if !is_solid {
            return;
        }
        let other = match other {
            Other::Moving(other, _) => Some(other),
            Other::Still(barrier) => self.stir(world, barrier, time),
        };
        let closing = -dot(
            plus(self.bodies[own].pace(), -1.0, other.map_or([0.0; 2], |other| self.bodies[other].pace())),
            normal,
        );
        let lightness = [Some(own), other]
            .map(|body| body.map_or(0.0, |body| world.lightness(self.bodies[body].missile)));
        let share = match lightness[0] + lightness[1] {
            0.0 => {
                if other.is_some() {
                    0.5
                } else {
                    1.0
                }
            }
            both => lightness[0] / both,
        };
        let both = [Some((own, share)), other.map(|other| (other, share - 1.0))];
        for (body, share) in both.into_iter().flatten() {
            let kept = bounded(world.get(self.bodies[body].missile.bounce()), 0.0, 10.0);
            self.bounce(world, body, time, normal.map(|part| part * closing * share * (1.0 + kept)));
        }
        both.into_iter().flatten().for_each(|(body, _)| self.foresee(world, body));
    }
}
