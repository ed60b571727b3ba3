//! A world's time: what is due when, and the events of its start and of each tick.

use clix_vm::{Fault, Result, Slot};
use clix_world::live::{Missile, Npc, Record, Thing, Timer};

use super::deeds::{Deed, Kind, subject};
use super::host::Stage;
use crate::limits;

impl Stage<'_, '_> {
    pub(super) fn now(&self) -> i64 {
        self.world.get(self.world.realm().tick())
    }

    pub(super) fn pass(&mut self, ticks: i64) {
        self.world.set(self.world.realm().tick(), self.now() + ticks);
    }

    /// The ticks until it next thinks, from 0. Its id spreads NPCs of one pace over the ticks.
    fn wait_of(&self, npc: Npc, from: i64) -> Option<i64> {
        let pace = i64::from(self.world.get(npc.pace()));
        (pace > 0).then(|| (-from - 7 * i64::from(self.world.get(npc.id()))).rem_euclid(pace))
    }

    /// The ticks until something is to happen, from 1.
    pub(super) fn due(&self) -> Option<i64> {
        let (handlers, now) = (self.game.handlers(Kind::Tick), self.now());
        let timer = self
            .world
            .each(self.world.realm().timers())
            .next_back()
            .map(|timer| self.world.get(timer.due()) - now);
        let has_ticks = handlers.iter().any(|handler| subject(&handler.classes).is_none())
            || !handlers.is_empty() && self.tick_deeds().iter().any(|deed| !self.matching(deed).is_empty());
        let wait = match has_ticks || self.is_anything_flying() {
            true => Some(1),
            false => self
                .awake_npcs()
                .into_iter()
                .filter_map(|npc| Some(1 + self.wait_of(npc, now + 1)?))
                .chain(timer)
                .chain(self.until_dusk())
                .min(),
        };
        wait.filter(|_| !self.is_over()).map(|wait| wait.max(1))
    }

    /// One for each character, moving missile, grid and level that is awake.
    fn tick_deeds(&self) -> Vec<Deed> {
        let npcs = self.awake_npcs().into_iter().map(|npc| **npc);
        let awake = self.awake();
        let is_awake =
            |missile: &Missile| self.world.get(missile.level()).is_some_and(|level| awake.contains(&level));
        let missiles = self.world.each(self.world.realm().flying()).filter(is_awake).map(|missile| *missile);
        let characters = self.present().into_iter().map(|player| **player).chain(npcs).chain(missiles);
        let containers = awake.iter().copied().flat_map(|level| {
            let grids = self.world.each(level.grids()).map(Some).chain([None]);
            grids.map(move |grid| Deed { grid, level: Some(level), ..Deed::new(Kind::Tick, None, None) })
        });
        characters.map(|character| self.about(Kind::Tick, character)).chain(containers).collect()
    }

    pub(super) fn queue_tick(&mut self) -> Result<()> {
        let (timers, now) = (self.world.realm().timers(), self.now());
        while let Some(timer) =
            { self.world.each(timers).next_back() }.filter(|timer| self.world.get(timer.due()) <= now)
        {
            self.world.heap.remove_at(self.world.held(timers), self.world.values(timers).len() - 1)?;
            self.ring(self.game.kind(self.world.text(timer.event())), self.world.get(timer.thing()))?;
        }
        if self.game.handlers(Kind::Tick).iter().any(|handler| subject(&handler.classes).is_some()) {
            self.tick_deeds().iter().try_for_each(|deed| self.notify(deed))?;
        }
        self.notify(&Deed::new(Kind::Tick, None, None))?;
        let npcs = self.awake_npcs();
        self.world.heap.pay(20 + npcs.len())?;
        let due = Vec::from_iter(npcs.into_iter().filter(|&npc| self.wait_of(npc, now) == Some(0)));
        due.into_iter().try_for_each(|npc| self.queue(&self.about(Kind::Think, **npc)))
    }

    fn ring(&mut self, kind: Option<Kind>, thing: Option<Thing>) -> Result<()> {
        let Some(kind) = kind else { return Ok(()) };
        self.notify(&thing.map_or(Deed::new(kind, None, None), |thing| self.about(kind, thing)))
    }

    pub(super) fn after(&mut self, ticks: i32, event: clix_vm::Ref, thing: Option<Thing>) -> Result<()> {
        let kind = self.game.kind(self.world.heap.text(event));
        if !matches!(kind, None | Some(Kind::Own(_))) {
            return Err(Fault::script(
                "a timer raises an event of the game's own, and not one of the engine's",
            ));
        }
        if ticks <= 0 {
            return self.count_asked().and_then(|()| self.ring(kind, thing));
        }
        if self.world.values(self.world.realm().timers()).len() >= limits::TIMERS {
            return Err(Fault::script(format!("a world may have {} timers at most", limits::TIMERS)));
        }
        let (timer, due, world) =
            (self.world.make::<Timer>()?, self.now() + i64::from(ticks), &mut self.world);
        world.set(timer.due(), due);
        world.hold(timer.event(), event);
        world.set(timer.thing(), thing);
        // The next to ring is last.
        let timers = world.realm().timers();
        let is_later = |&other: &Slot| world.get(Timer::of(clix_vm::Ref::of(other)).due()) > due;
        let index = world.values(timers).partition_point(is_later);
        world.heap.insert(world.held(timers), index as Slot, timer.address().slot())
    }

    /// For all that is in the levels from this number on.
    pub(super) fn queue_init(&mut self, first: usize) -> Result<()> {
        let world_wide = Deed::new(Kind::Init, None, None);
        if self.game.handlers(Kind::Init).iter().any(|handler| subject(&handler.classes).is_some()) {
            for thing in self.world.everything()? {
                let is_new =
                    |level: clix_world::live::Level| self.world.get(level.number()) as usize >= first;
                if first == 0 || self.world.level_at(thing).is_some_and(is_new) {
                    self.notify(&self.about(Kind::Init, thing))?;
                }
            }
            for level in Vec::from_iter(self.world.each(self.world.realm().levels()).skip(first)) {
                for grid in Vec::from_iter(self.world.each(level.grids())) {
                    for cell in self
                        .world
                        .cells_in(grid, self.world.grid_rect(grid))
                        .into_iter()
                        .map(Some)
                        .chain([None])
                    {
                        self.notify(&self.located(Deed { cell, grid: Some(grid), ..world_wide.clone() }))?;
                    }
                }
                self.notify(&Deed { level: Some(level), ..world_wide.clone() })?;
            }
        }
        Ok(())
    }
}
