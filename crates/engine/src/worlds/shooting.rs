//! The verbs `throw`, `catch` and `fire`.

use clix_vm::Result;
use clix_world::live::{Character, Item, Missile, Record, Side, Thing};
use clix_world::shape::{Point, length, towards};

use super::deeds::{Deed, Kind, Tried, refused, require};
use super::host::Stage;
use crate::limits::world::CELL;

/// A thrown item's speed, friction and bounce, which carry it about five cells.
const THROW: [f64; 3] = [8.0, 0.04, 0.4];
/// Of a cell: the radius of a thrown item, and of a shot that has no model.
const SIZES: [f64; 2] = [0.35, 0.1];

/// Degrees, clockwise from the right, or a direction.
pub(super) fn aim(text: &str) -> Tried<Point> {
    let degrees = Side::named(text).map(|side| [270.0, 90.0, 180.0, 0.0][side as usize]);
    match degrees.or_else(|| text.parse().ok().filter(|degrees: &f64| degrees.is_finite())) {
        // So that a shot to the right has no drift up or down.
        Some(degrees) => Ok(towards(degrees.to_radians(), 1.0).map(|part| (part * 1e12).round() / 1e12)),
        None => refused("Aim by degrees, clockwise from the right, or by up, down, left or right."),
    }
}

impl Stage<'_, '_> {
    fn unit_at(&self, thing: Thing) -> f64 {
        self.world.whereabouts(self.embodied(thing)).map_or(CELL, |spot| self.world.unit(spot))
    }

    /// The missiles that a character could catch, if the game lets it.
    pub(super) fn catchable(&self, catcher: Character) -> Vec<Thing> {
        let (world, own) = (&self.world, self.embodied(*catcher));
        let place = world.has_missiles().then(|| world.level_at(own).zip(world.shape_of(own))).flatten();
        let Some((level, shape)) = place else { return Vec::new() };
        let reach =
            f64::from(world.get(catcher.reach()).clamp(0, crate::limits::world::RANGE)) * self.unit_at(own);
        let is_heard = !self.game.handlers(Kind::Catch).is_empty();
        let near = world.missiles_near(level, shape.bounds().grown(reach)).into_iter();
        let near =
            near.filter(|missile| is_heard || world.get(missile.thrown()) || world.get(missile.throwable()));
        near.map(|missile| *missile).filter(|&thing| thing != own && self.is_shown(thing)).collect()
    }

    /// A catch is about the item that was thrown.
    pub(super) fn catching(&self, deed: Deed) -> Deed {
        let thrown = deed.missile.filter(|missile| self.world.get(missile.thrown()));
        Deed { object: thrown.and_then(|missile| self.world.get(missile.top())).or(deed.object), ..deed }
    }

    fn shot_of(&self, thing: Thing) -> Option<Missile> {
        self.world.get(self.world.cast::<Item>(thing)?.shot())
    }

    /// Whether the verb works with no handler to grant it.
    pub(super) fn is_fit(&self, kind: Kind, object: Thing) -> bool {
        let thrown = || {
            self.world
                .get(self.world.cast::<Missile>(self.world.get(object.holder())?)?.thrown())
                .then_some(())
        };
        match kind {
            Kind::Fire => self.shot_of(object).is_some(),
            _ => self.world.get(object.throwable()) || kind == Kind::Catch && thrown().is_some(),
        }
    }

    pub(super) fn check_shooting(&mut self, deed: &Deed, object: Thing, source: Character) -> Tried {
        let is_near = match deed.kind {
            Kind::Catch => deed.missile.is_some_and(|missile| self.catchable(source).contains(&missile)),
            _ => {
                self.world.get(object.holder()) == Some(*source)
                    && self.world.level_at(self.embodied(*source)).is_some()
            }
        };
        let is_free = deed.kind == Kind::Fire || !self.world.get(object.fixed());
        let may_be = self.is_fit(deed.kind, object) || !self.game.handlers(deed.kind).is_empty();
        require(is_near && is_free && may_be, || self.cannot(deed.kind, object))?;
        if deed.kind == Kind::Catch { self.has_room(source) } else { Ok(()) }
    }

    fn cannot(&self, kind: Kind, object: Thing) -> String {
        format!(
            "You cannot {} {}.",
            self.game.event(kind).map_or("", |event| &event.name),
            self.world.name(object)
        )
    }

    /// Makes the missile, so that handlers may change it.
    pub(super) fn load(&mut self, deed: Deed) -> Tried<Deed> {
        let Some((object, source)) = deed.object.zip(deed.source) else { return Ok(deed) };
        let unit = self.unit_at(*source);
        let missile = match (deed.kind, self.shot_of(object), self.world.cast::<Missile>(object)) {
            (Kind::Fire, Some(model), _) => Missile::of(self.world.copy(*model)?.address()),
            (Kind::Throw, _, Some(itself)) => itself,
            (Kind::Throw, ..) => self.wrapping(object, unit)?,
            _ => self.world.new_missile().inspect(|shot| self.world.set(shot.radius(), SIZES[1] * unit))?,
        };
        self.world.set(missile.fired(), deed.kind == Kind::Fire);
        self.world.set(missile.owner(), Some(source));
        let facing = Side::numbered(self.world.get(source.heading())).name();
        Ok(Deed {
            missile: Some(missile),
            normal: if deed.normal == [0.0; 2] { aim(facing)? } else { deed.normal },
            ..deed
        })
    }

    fn wrapping(&mut self, item: Thing, unit: f64) -> Result<Missile> {
        let (missile, name, world) = (self.world.new_missile()?, self.world.name(item), &mut self.world);
        let fields = [missile.launch_speed(), missile.friction(), missile.bounce()];
        fields.into_iter().zip(THROW).for_each(|(field, value)| world.set(field, value));
        world.set(missile.radius(), SIZES[0] * unit);
        world.set(missile.spin(), 0.2);
        world.set(missile.thrown(), true);
        world.hold(missile.look(), world.held(item.look()));
        world.hold(missile.color(), world.held(item.color()));
        world.write(missile.name(), &name).map(|()| missile)
    }

    pub(super) fn shoot(&mut self, deed: &Deed, object: Thing, source: Character, is_granted: bool) -> Tried {
        require(is_granted || self.is_fit(deed.kind, object), || self.cannot(deed.kind, object))?;
        let Some(missile) = deed.missile else { return Ok(()) };
        if deed.kind == Kind::Catch {
            self.world.hand(object, *source)?;
            return Ok(if object == *missile { Ok(()) } else { self.destroy(*missile) }?);
        }
        let from = self.embodied(*source);
        let (Some(level), middle) = (self.world.level_at(from), self.shape_of(from)?.middle) else {
            return Ok(());
        };
        let speed = self.world.get(missile.launch_speed()) / length(deed.normal);
        self.world.set(missile.angle(), libm::atan2(deed.normal[1], deed.normal[0]));
        self.world.set_velocity(missile, deed.normal.map(|part| part * speed))?;
        self.launch(missile, level, middle)?;
        if deed.kind == Kind::Throw && object != *missile {
            self.world.hand(object, *missile)?;
        }
        Ok(())
    }

    /// What was thrown lies where it has stopped, or else at the feet of its thrower. What was fired is gone.
    pub(super) fn come_down(&mut self, missile: Missile) -> Result<()> {
        if self.world.velocity(missile) != [0.0; 2]
            || !self.world.get(missile.thrown()) && !self.world.get(missile.fired())
        {
            return Ok(());
        }
        let home = || self.world.whereabouts(*self.world.get(missile.owner())?).or_else(|| self.start_of(0));
        if let Some(spot) =
            self.world.whereabouts(*missile).or_else(home).filter(|_| self.world.get(missile.thrown()))
        {
            self.world.piled(missile.top()).into_iter().try_for_each(|item| self.world.place(item, spot))?;
        }
        self.destroy(*missile)
    }
}
