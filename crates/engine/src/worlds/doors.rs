//! Opening, shutting, locking and unlocking doors.

use clix_vm::Result;
use clix_world::live::{Character, Door, Thing};

use super::deeds::{Tried, require};
use super::host::Stage;

impl Stage<'_, '_> {
    /// A copy of a key fits too.
    fn fits(&self, key: Thing, door: Door) -> bool {
        let world = &self.world;
        world.values(door.keys()).iter().any(|&wanted| match world.as_record::<Thing>(wanted) {
            Some(wanted) => wanted == key || Some(wanted) == world.get(key.original()),
            None => world.as_text(wanted).is_some_and(|name| world.answers_to(key, name)),
        })
    }

    /// The door within reach that a key fits.
    pub(super) fn door_for(&mut self, key: Thing, user: Character) -> Result<Option<Door>> {
        let near = self.within_reach(user)?.into_iter().filter_map(|thing| self.world.cast(thing));
        Ok(near.into_iter().find(|&door| self.fits(key, door)))
    }

    /// Two doors that lead to each other are one.
    fn set_door(&mut self, door: Door, is_open: bool, is_locked: bool) {
        let twin = self.world.get(door.target()).filter(|twin| self.world.get(twin.target()) == Some(door));
        for door in [door].into_iter().chain(twin) {
            self.world.set(door.open(), is_open);
            self.world.set(door.locked(), is_locked);
        }
    }

    pub(super) fn turn_key(&mut self, door: Door, user: Character) -> Result<()> {
        let was_locked = self.world.get(door.locked());
        self.set_door(door, was_locked, !was_locked);
        let line =
            format!("You {} the {}.", if was_locked { "unlock" } else { "lock" }, self.world.name(**door));
        self.remind(Some(user), &line)
    }

    pub(super) fn toggle(&mut self, door: Door, user: Character) -> Tried {
        let is_open = self.world.get(door.open());
        if is_open || !self.world.get(door.locked()) {
            self.set_door(door, !is_open, false);
            return Ok(());
        }
        let has_key = self.world.stacked(user.top()).any(|key| self.fits(key, door));
        require(has_key, || format!("The {} is locked.", self.world.name(**door)))?;
        Ok(self.turn_key(door, user)?)
    }

    /// Tells one who has walked into a door why it stopped them.
    pub(super) fn bump(&mut self, obstacle: Thing, walker: Character, normal: [f64; 2]) -> Result<()> {
        let door = self
            .world
            .cast::<Door>(obstacle)
            .filter(|door| normal != [0.0; 2] && !self.world.get(door.open()));
        let state = door.map(|door| if self.world.get(door.locked()) { "locked" } else { "shut" });
        state.map_or(Ok(()), |state| {
            self.remind(Some(walker), &format!("The {} is {state}.", self.world.name(obstacle)))
        })
    }
}
