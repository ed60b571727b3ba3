//! The events of missiles that are found by looking after each step, in a game that has handlers for them.

use clix_vm::Result;
use clix_world::live::{Missile, Player};

use super::deeds::{Deed, Kind};
use super::host::Stage;

impl Stage<'_, '_> {
    pub(super) fn watch_missiles(&mut self) -> Result<()> {
        let is_heard = |kinds: &[Kind]| kinds.iter().any(|&kind| !self.game.handlers(kind).is_empty());
        let sights = is_heard(&[Kind::Appear, Kind::Disappear]);
        if is_heard(&[Kind::Show, Kind::Hide, Kind::Reparent, Kind::Add, Kind::Subtract])
            && self.world.has_missiles()
        {
            self.world.missiles().into_iter().try_for_each(|missile| self.watch(missile))?;
        }
        if sights { self.present().into_iter().try_for_each(|player| self.watch_for(player)) } else { Ok(()) }
    }

    fn watch(&mut self, missile: Missile) -> Result<()> {
        self.world.heap.pay(20)?;
        let (is_hidden, load) =
            (self.world.get(missile.hidden()), self.world.stacked(missile.top()).count() as i32);
        if is_hidden != self.world.get(missile.was_hidden()) {
            self.world.set(missile.was_hidden(), is_hidden);
            self.tell_of(if is_hidden { Kind::Hide } else { Kind::Show }, missile)?;
        }
        let growth = load - self.world.get(missile.load());
        if growth != 0 {
            self.world.set(missile.load(), load);
            self.tell_of(if growth > 0 { Kind::Add } else { Kind::Subtract }, missile)?;
        }
        self.note_parent(missile)
    }

    /// Where it first comes is no news.
    pub(super) fn note_parent(&mut self, missile: Missile) -> Result<()> {
        if self.game.handlers(Kind::Reparent).is_empty() {
            return Ok(());
        }
        let world = &mut self.world;
        let grid = || world.whereabouts(*missile).map(|spot| world.get(spot.grid.id()));
        let level = || world.get(missile.level()).map(|level| -1 - world.get(level.number()));
        let parent =
            world.get(missile.holder()).map(|holder| world.get(holder.id())).or_else(grid).or_else(level);
        let before = world.get(missile.parent());
        let Some(parent) = parent.filter(|&parent| parent != before) else { return Ok(()) };
        world.set(missile.parent(), parent);
        if before == 0 { Ok(()) } else { self.tell_of(Kind::Reparent, missile) }
    }

    fn watch_for(&mut self, player: Player) -> Result<()> {
        let (now, before) =
            (self.missiles_in_sight(*player), Vec::from_iter(self.world.each(player.watched())));
        self.world.heap.pay(20 + 4 * now.len())?;
        if now == before {
            return Ok(());
        }
        self.world.array(now.iter().copied()).map(|now| self.world.hold(player.watched(), now))?;
        for (kind, these, those) in [(Kind::Disappear, &before, &now), (Kind::Appear, &now, &before)] {
            let those = std::collections::BTreeSet::from_iter(those);
            for missile in these.iter().filter(|missile| !those.contains(missile)) {
                self.notify(&self.located(Deed::new(kind, Some(**missile), Some(*player))))?;
            }
        }
        Ok(())
    }
}
