//! Levels with files of their own: each is built when a player first comes near, and sleeps while none is.

use std::collections::{BTreeMap, BTreeSet};

use clix_vm::{FaultKind, Ref, Result};
use clix_world::live::{self, Character, Level, Made};

use super::host::Stage;
use super::runner::{Mode, Runner};
use crate::limits;

/// Cells beyond a player's sight: within the first, a level wakes, and past the second, it may sleep.
const MARGINS: [f64; 2] = [4.0, 8.0];
/// Ticks from a player's move to the next search for levels that may sleep.
const DUSK: i64 = 300;

impl Runner<'_> {
    /// Makes an object for each record, by its class's constructor, and then puts them in their places.
    pub(super) fn build_sheet(&mut self, index: usize) -> Result<()> {
        let (game, mut classes, mut records) = (self.host.game, BTreeMap::new(), Vec::new());
        let sheet = &game.atlas.sheets[index];
        for (row, base) in live::wanted(&sheet.plan) {
            let name = sheet.class_name(row).unwrap_or(base);
            let class =
                *classes.entry((name, base)).or_insert_with(|| game.tabled.class(&game.roster, name, base));
            let object = self.make(class, base, sheet.is_far())?;
            let world = self.stage().world;
            world.heap.push(world.held(world.realm().made()), object)?;
            records.push(row.id);
        }
        let mut world = self.stage().world;
        let made: Made = records
            .into_iter()
            .zip(world.values(world.realm().made()).iter().map(|&object| Ref::of(object)))
            .collect();
        world.clear(world.realm().made())?;
        world.build(&game.atlas, index, &made)?;
        let unshuffled = Vec::from_iter(
            world.values(world.realm().made()).iter().filter_map(|&stack| world.as_record(stack)),
        );
        world.clear(world.realm().made())?;
        unshuffled.into_iter().try_for_each(|stack| self.stage().shuffle_stack(stack))
    }

    /// Wakes a sheet's level, and says whether it had to be built. A fault in its lines leaves the rest of them out.
    pub(super) fn open_sheet(&mut self, index: usize) -> Result<bool> {
        let (game, mut world) = (self.host.game, self.stage().world);
        let (Some(host), first) =
            (world.host_of(&game.atlas.sheets[index]), world.values(world.realm().levels()).len())
        else {
            return Ok(false);
        };
        if world.get(host.built()) {
            return if world.get(host.asleep()) { world.wake(host) } else { Ok(()) }.map(|()| false);
        }
        self.build_sheet(index)?;
        match self.stage().letter_grids(first) {
            Err(fault) if fault.kind == FaultKind::Script => {
                self.faults.extend((self.mode == Mode::Live).then(|| game.refusal_for(&fault)))
            }
            other => other?,
        }
        self.stage().queue_init(first).map(|()| true)
    }

    /// Around the players who have moved. At the start, that is where spectators look.
    pub(super) fn wake_levels(&mut self, is_start: bool) -> Result<()> {
        loop {
            let mut stage = self.stage();
            let realm = stage.world.realm();
            let viewers = stage
                .world
                .each(realm.travellers())
                .map(|player| Some(*player))
                .chain(is_start.then_some(None));
            let sheets =
                BTreeSet::from_iter(viewers.flat_map(|viewer| stage.sheets_near(viewer, MARGINS[0])));
            if stage.world.get(realm.dusk()) == 0 && !stage.world.values(realm.travellers()).is_empty() {
                stage.world.set(realm.dusk(), stage.now() + DUSK);
            }
            // What is built may have doors in sight, to more that is not.
            if !sheets
                .into_iter()
                .try_fold(false, |any, sheet| self.open_sheet(sheet).map(|is_new| any || is_new))?
            {
                let mut world = self.stage().world;
                let travellers = world.realm().travellers();
                return if world.values(travellers).is_empty() { Ok(()) } else { world.clear(travellers) };
            }
        }
    }
}

impl Stage<'_, '_> {
    /// Those whose levels lie around a viewer, and those that the doors there lead to.
    fn sheets_near(&self, viewer: Option<Character>, margin: f64) -> Vec<usize> {
        let Some(from) = self.viewpoint(viewer) else { return Vec::new() };
        let world = &self.world;
        let area = from.window.grown(margin * from.spot.map_or(limits::world::CELL, |spot| world.unit(spot)));
        let hosts = world
            .shown(from.level, area)
            .into_iter()
            .filter_map(|(level, _)| (world.get(level.sheet()) as usize).checked_sub(1));
        let doors = world.each(world.realm().dangling()).filter(|door| {
            world.whereabouts(***door).is_some_and(|spot| world.is_within(from.level, area, spot))
        });
        hosts
            .chain(doors.filter_map(|door| Some(self.game.atlas.door(world.text(door.wanted()))?.0)))
            .collect()
    }

    /// The ticks until levels may sleep, if any player has moved since they last did.
    pub(super) fn until_dusk(&self) -> Option<i64> {
        Some(self.world.get(self.world.realm().dusk())).filter(|&dusk| dusk > 0).map(|dusk| dusk - self.now())
    }

    /// Follows the players who are missiles, and puts the levels that nobody is near to sleep.
    pub(super) fn tend_levels(&mut self) -> Result<()> {
        let realm = self.world.realm();
        if self.game.has_stick() && !self.world.values(realm.hosts()).is_empty() {
            self.present().into_iter().try_for_each(|player| self.world.push(realm.travellers(), player))?;
        }
        if self.until_dusk().is_none_or(|wait| wait > 0) {
            return Ok(());
        }
        self.world.set(realm.dusk(), 0);
        let viewers = self.seated().map(|(_, player)| Some(*player)).chain([None]);
        let (kept, world) = (
            BTreeSet::from_iter(viewers.flat_map(|viewer| self.sheets_near(viewer, MARGINS[1]))),
            &mut self.world,
        );
        let is_idle = |host: &Level| {
            !world.get(host.asleep()) && !kept.contains(&(world.get(host.sheet()) as usize - 1))
        };
        match &Vec::from_iter(world.each(realm.hosts()).filter(is_idle))[..] {
            [] => Ok(()),
            idle => world.lull(idle, &self.game.script.program.layouts),
        }
    }

    /// Draws each grid's `LineList`, in the levels from this number on.
    pub(super) fn letter_grids(&mut self, first: usize) -> Result<()> {
        let world = &self.world;
        for grid in Vec::from_iter(
            world.each(world.realm().levels()).skip(first).flat_map(|level| world.each(level.grids())),
        ) {
            let lines = Vec::from_iter(self.world.text(grid.lines()).lines().map(str::to_owned));
            self.world.write(grid.lines(), "")?;
            self.letter(grid, &lines)?;
        }
        Ok(())
    }

    /// With the level that is seen in a game of the board kind, and those of the missiles that players follow.
    pub(super) fn awake(&self) -> Vec<Level> {
        let seen = self.game.is_board().then(|| self.viewpoint(None)).flatten().map(|from| from.level);
        let players = self.game.calls("follow").then(|| self.seated()).into_iter().flatten();
        let followed = players.filter_map(|(_, player)| self.world.get(self.body_of(Some(*player))?.level()));
        self.world.awake(seen.into_iter().chain(followed))
    }
}
