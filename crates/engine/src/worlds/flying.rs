//! The events of missiles in flight, and what scripts do to them.

use clix_vm::{Fault, Ref, Result, Slot, Type};
use clix_world::live::{Border, CardStack, Character, Contact, Field, Hit, Level, Missile, Thing, bounded};
use clix_world::shape::{Point, Shape, plus, towards};

use super::deeds::{Deed, Kind, Tried, require};
use super::host::Stage;
use crate::limits;

/// Pixels between the points that a path goes by, unless a script says.
const PATH_STEP: f64 = 20.0;

impl Stage<'_, '_> {
    pub(super) fn is_anything_flying(&self) -> bool {
        let mut flying = self.world.each(self.world.realm().flying()).peekable();
        let awake = flying.peek().map(|_| self.awake()).unwrap_or_default();
        flying.any(|missile| self.world.get(missile.level()).is_some_and(|level| awake.contains(&level)))
    }

    fn is_spent(&self, missile: Missile) -> bool {
        self.world.get(missile.thrown()) || self.world.get(missile.fired())
    }

    /// Moves the missiles by one tick, and queues what came of it.
    pub(super) fn fly(&mut self) -> Result<()> {
        if self.world.values(self.world.realm().flying()).is_empty() {
            return Ok(());
        }
        let flown = self.world.fly(&self.awake())?;
        let (turned, stopped): (Vec<_>, Vec<_>) =
            flown.stopped.iter().partition(|missile| self.world.get(missile.moving()));
        turned.into_iter().try_for_each(|missile| self.tell_of(Kind::Stop, missile))?;
        flown.started.into_iter().try_for_each(|missile| self.tell_of(Kind::Start, missile))?;
        flown.contacts.into_iter().try_for_each(|contact| self.report(contact))?;
        for missile in stopped {
            match self.is_spent(missile) {
                true => self.queue(&self.about(Kind::Stop, *missile))?,
                false => self.tell_of(Kind::Stop, missile)?,
            }
        }
        flown.faded.into_iter().try_for_each(|missile| self.destroy(*missile))
    }

    pub(super) fn tell_of(&mut self, kind: Kind, missile: Missile) -> Result<()> {
        if self.game.handlers(kind).is_empty() { Ok(()) } else { self.notify(&self.about(kind, *missile)) }
    }

    fn collision(&self, missile: Missile, object: Option<Thing>, normal: Point, at: Point) -> Deed {
        let (world, level) = (&self.world, self.world.get(missile.level()));
        let spot = level.and_then(|level| world.spot_under(level, at));
        Deed {
            dest: object.and_then(|object| world.cast(object)),
            missile: Some(missile),
            cell: spot.and_then(|spot| spot.cell),
            grid: spot.map(|spot| spot.grid),
            level,
            normal,
            at,
            ..Deed::new(Kind::Collision, object, world.get(missile.owner()))
        }
    }

    /// The same collision of two missiles, as the other has it.
    fn mirror(&self, deed: &Deed) -> Option<Deed> {
        let other: Missile = self.world.cast(deed.object.filter(|_| !deed.is_mirrored)?)?;
        let mirror = self.collision(other, Some(*deed.missile?), deed.normal.map(|part| 0.0 - part), deed.at);
        Some(Deed { is_mirrored: true, ..mirror })
    }

    fn matters(&self, deed: &Deed) -> bool {
        deed.missile.is_some_and(|missile| self.world.get(missile.fired())) || !self.matching(deed).is_empty()
    }

    fn report(
        &mut self,
        Contact { missile, thing, spot, is_wall, is_solid, at, normal }: Contact,
    ) -> Result<()> {
        let is_heard =
            [Kind::Collision, Kind::HitWall].iter().any(|&kind| !self.game.handlers(kind).is_empty());
        let other = thing.and_then(|thing| self.world.cast::<Missile>(thing));
        if !is_heard && ![Some(missile), other].into_iter().flatten().any(|own| self.is_spent(own)) {
            return Ok(());
        }
        let Shape { half, radius, .. } = self.world.shape(missile);
        let touched = [0, 1].map(|axis| at[axis] - normal[axis] * (half[axis] + radius));
        let mut deed = self.collision(missile, thing, normal, touched);
        if let Some(spot) = spot {
            deed = self.located_at(deed, spot)?;
        }
        if self.matters(&deed) || self.mirror(&deed).is_some_and(|mirror| self.matters(&mirror)) {
            self.queue(&deed)?;
        }
        match deed.dest.filter(|_| is_solid && self.world.get(missile.thrown())) {
            Some(catcher) => {
                self.verb(Kind::Catch, catcher, Some(*missile), None).and_then(|catch| self.queue(&catch))
            }
            None if is_wall => self.notify(&deed.then(Kind::HitWall)),
            None => Ok(()),
        }
    }

    /// A thing that has stepped into a cell meets the missiles there.
    pub(super) fn meet_missiles(&mut self, thing: Thing) -> Result<()> {
        let is_heard = !self.game.handlers(Kind::Collision).is_empty() && self.world.has_missiles();
        let place = is_heard.then(|| self.world.level_at(thing).zip(self.world.shape_of(thing))).flatten();
        let Some((level, shape)) = place else { return Ok(()) };
        self.world.missiles_near(level, shape.bounds()).into_iter().try_for_each(|missile| {
            let ((gap, normal), at) = (self.world.shape(missile).gap(shape), self.world.position(missile));
            let is_owner = self.world.get(missile.owner()).is_some_and(|owner| *owner == thing);
            if gap < 0.0 && !is_owner {
                self.notify(&self.collision(missile, Some(thing), normal, at))
            } else {
                Ok(())
            }
        })
    }

    /// Once the first of two missiles' events is under way, the second comes whatever becomes of them.
    pub(super) fn begin_collision(&mut self, deed: &Deed, missile: Missile) -> Tried {
        let is_gone = [Some(*missile), deed.object]
            .into_iter()
            .flatten()
            .any(|thing| self.world.get(thing.destroyed()));
        require(deed.is_mirrored || !is_gone, || "That is gone.".into())?;
        Ok(self
            .mirror(deed)
            .filter(|mirror| self.matters(mirror))
            .map_or(Ok(()), |mirror| self.queue_first(&mirror))?)
    }

    pub(super) fn end_collision(&mut self, deed: &Deed, missile: Missile) -> Result<()> {
        let world = &self.world;
        let stops = |thing: Thing| world.is::<Border>(thing) || world.clashes(missile, thing);
        if world.get(missile.fired()) && deed.object.is_none_or(stops) {
            self.destroy(*missile)
        } else {
            Ok(())
        }
    }

    pub(super) fn launch(&mut self, missile: Missile, level: Level, point: Point) -> Result<()> {
        if self.world.get(missile.id()) == 0 {
            self.world.set(missile.was_hidden(), self.world.get(missile.hidden()));
        }
        self.bring(*missile, |stage| stage.world.launch(missile, level, point))
    }

    pub(super) fn impel(&mut self, missile: Missile, heading: f64, speed: f64) -> Result<()> {
        self.world.set(missile.turned(), true);
        self.world.set_velocity(missile, towards(heading, speed))
    }

    /// Sets what changes it with each tick.
    pub(super) fn set_rates<const N: usize>(
        &mut self,
        missile: Missile,
        rates: [(Field<f64>, f64); N],
    ) -> Result<()> {
        let most = limits::world::SPEED;
        rates.into_iter().for_each(|(field, rate)| self.world.set(field, bounded(rate, -most, most)));
        self.world.rouse(missile)
    }

    pub(super) fn add_to_cycle(&mut self, missile: Missile, look: Ref, seconds: f64) -> Result<()> {
        match self.world.values(missile.cycle()).len() / 2 {
            _ if seconds <= 0.0 => self.world.clear(missile.cycle()),
            limits::CYCLE.. => {
                Err(Fault::script(format!("a missile may go round {} looks at most", limits::CYCLE)))
            }
            _ => self.world.add_frame_of_cycle(missile, look, seconds),
        }
    }

    /// The missile that moves a stack, which is made when it is first wanted.
    pub(super) fn vector(&mut self, stack: CardStack) -> Result<Missile> {
        if let Some(known) = self.world.get(stack.vector()).filter(|known| !self.world.get(known.destroyed()))
        {
            return Ok(known);
        }
        let level = self
            .world
            .level_of(self.spot(*stack)?)
            .ok_or_else(|| Fault::script("this stack is in no level"))?;
        let (missile, rect, world) =
            (self.world.new_missile()?, self.world.stack_rect(stack), &mut self.world);
        world.set(missile.width(), rect.size[0]);
        world.set(missile.height(), rect.size[1]);
        world.hold(missile.name(), world.held(stack.name()));
        world.set(missile.cargo(), Some(stack));
        world.set(stack.vector(), Some(missile));
        self.launch(missile, level, rect.middle()).map(|()| missile)
    }

    /// Of a player who follows a missile, it is that one's.
    pub(super) fn embodied(&self, thing: Thing) -> Thing {
        self.body_of(self.world.cast(thing)).map_or(thing, |body| *body)
    }

    pub(super) fn body_of(&self, character: Option<Character>) -> Option<Missile> {
        let body = self.world.get(self.world.cast::<clix_world::live::Player>(character?)?.body());
        body.filter(|body| self.world.get(body.level()).is_some())
    }

    pub(super) fn shape_of(&self, thing: Thing) -> Result<Shape> {
        let nowhere = || Fault::script(format!("`{}` is nowhere", self.world.name(thing)));
        self.world.shape_of(self.embodied(thing)).ok_or_else(nowhere)
    }

    /// From the middle of one to that of another.
    pub(super) fn offset(&self, from: Thing, to: Thing) -> Result<Point> {
        Ok(plus(self.shape_of(to)?.middle, -1.0, self.shape_of(from)?.middle))
    }

    pub(super) fn ray(&mut self, from: Thing, heading: f64, reach: f64) -> Result<Option<Hit>> {
        let (from, middle) = (self.embodied(from), self.shape_of(from)?.middle);
        let Some((barrier, distance, normal)) = self.world.ray(from, heading, reach)? else {
            return Ok(None);
        };
        let (hit, cell, [x, y]) = (
            self.world.make::<Hit>()?,
            self.cell_or_null(barrier.spot)?,
            plus(middle, 1.0, towards(heading, distance)),
        );
        self.world.set(hit.thing(), barrier.thing);
        self.world.set(hit.cell(), cell);
        let fields = [hit.x(), hit.y(), hit.distance(), hit.normal_x(), hit.normal_y()];
        fields
            .into_iter()
            .zip([x, y, distance, normal[0], normal[1]])
            .for_each(|(field, value)| self.world.set(field, value));
        Ok(Some(hit))
    }

    pub(super) fn path(&mut self, mover: Thing, goal: Point, step: f64) -> Result<Ref> {
        let corners =
            self.world.path(self.embodied(mover), goal, if step > 0.0 { step } else { PATH_STEP })?;
        let numbers =
            corners.as_flattened().iter().map(|number| self.world.heap.wrap(Type::Float, number.to_bits()));
        let numbers = numbers.collect::<Result<Vec<Slot>>>()?;
        self.world.heap.list_of(clix_vm::Kind::Ref, numbers.into_iter())
    }
}
