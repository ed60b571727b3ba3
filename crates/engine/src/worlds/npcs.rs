//! What an NPC does by itself: it flees, or else follows, or else explores, or else goes straight on.

use clix_vm::{Result, Slot, Type};
use clix_world::live::{Character, Npc, Reached, Side, Spot, Thing, Urge, World};

use super::deeds::Deed;
use super::host::Stage;
use crate::limits;

/// Spots that an explorer remembers having been in, and that it looks through for another.
const MEMORY: usize = 1000;
const OUTLOOK: i32 = 400;

/// Tells spots apart, nearly always.
fn visit_key(world: &World<'_>, spot: Spot) -> i32 {
    let parts = [world.get(spot.grid.id()), spot.at[0], spot.at[1], world.part_number(spot) as i32];
    parts.into_iter().fold(0, |hash, part| clix_vm::Heap::mix(hash, part as u64)) as i32
}

impl Stage<'_, '_> {
    /// Makes an NPC go towards a thing or a name, or away from it.
    pub(super) fn urge(&mut self, npc: Npc, target: Slot, range: i32, avoids: bool) -> Result<()> {
        let urge = self.world.add_urge(npc, range, avoids)?;
        match (self.world.as_record::<Thing>(target), self.world.as_text(target)) {
            (None, None) => {
                return Err(self.world.heap.misfit(&self.game.roster.types, target, "a Thing or a name"));
            }
            (None, _) => self.world.hold(urge.name(), clix_vm::Ref::of(target)),
            (thing, _) => self.world.set(urge.thing(), thing),
        }
        Ok(())
    }

    /// The step that it takes, if any.
    pub(super) fn behave(&mut self, character: Character) -> Result<Option<Deed>> {
        let Some((npc, spot)) = self.world.cast::<Npc>(character).zip(self.standing(*character)) else {
            return Ok(None);
        };
        let threats = self.sensed(npc, spot, true)?;
        let lures = if threats.is_empty() { self.sensed(npc, spot, false)? } else { Vec::new() };
        let way = if lures.is_empty() { None } else { self.approach(npc, spot, &lures)? };
        let side = match way {
            _ if !threats.is_empty() => self.flee(npc, spot, &threats)?,
            Some(way) => way.first,
            None if self.world.get(npc.exploring()) => self.explore(npc, spot)?,
            None => self.wander(npc, spot)?,
        };
        Ok(side.map(|side| self.step_deed(**npc, None, side)))
    }

    fn urges(&self, npc: Npc, avoids: bool) -> Vec<Urge> {
        self.world.each(npc.urges()).filter(|urge| self.world.get(urge.avoids()) == avoids).collect()
    }

    fn range(&self, npc: Npc, avoids: bool) -> Option<i32> {
        let ranges = self.urges(npc, avoids).into_iter().map(|urge| self.world.get(urge.range()));
        ranges.max().map(|range| range.clamp(0, limits::world::RANGE))
    }

    /// Where the things are that it avoids, or else is attracted by, within their radius.
    fn sensed(&mut self, npc: Npc, spot: Spot, avoids: bool) -> Result<Vec<Spot>> {
        let Some((range, level)) = self.range(npc, avoids).zip(self.world.level_of(spot)) else {
            return Ok(Vec::new());
        };
        let (urges, near) =
            (self.urges(npc, avoids), self.world.things_near(level, self.world.window(spot, range))?);
        self.world.heap.pay(urges.len() * near.len())?;
        let world = &self.world;
        let sensed =
            near.into_iter().filter(|&thing| thing != **npc && self.is_shown(thing)).filter_map(|thing| {
                let there = world.whereabouts(thing)?;
                let cells = world.rect(there).distance_to(world.rect(spot).middle()) / world.unit(spot);
                let is_meant = |urge: &Urge| {
                    world
                        .get(urge.thing())
                        .map_or_else(|| world.answers_to(thing, world.text(urge.name())), |own| own == thing)
                };
                urges
                    .iter()
                    .any(|urge| cells < f64::from(world.get(urge.range())) + 0.01 && is_meant(urge))
                    .then_some(there)
            });
        Ok(sensed.collect())
    }

    /// The shortest way round walls to any of these, if it is not much longer than the straight one could be.
    fn approach(&mut self, npc: Npc, from: Spot, lures: &[Spot]) -> Result<Option<Reached>> {
        let limits = [4 * self.range(npc, false).unwrap_or(0) + 4, limits::SEARCH];
        let (mut reached, is_found) =
            self.world.search(from, Some(**npc), limits, |_, own| lures.contains(&own.spot))?;
        Ok(reached.pop().filter(|_| is_found))
    }

    /// Towards the spot within a few steps that is furthest from every threat.
    fn flee(&mut self, npc: Npc, from: Spot, threats: &[Spot]) -> Result<Option<Side>> {
        let limits = [self.range(npc, true).unwrap_or(0) + 2, OUTLOOK];
        let (reached, _) = self.world.search(from, Some(**npc), limits, |_, _| false)?;
        self.world.heap.pay(reached.len() * threats.len())?;
        let world = &self.world;
        let safety = |spot: Spot| {
            let distances =
                threats.iter().map(|&threat| world.rect(threat).distance_to(world.rect(spot).middle()));
            distances.fold(f64::INFINITY, f64::min)
        };
        // Of those that are as safe, the nearest.
        let open = reached.iter().rev().filter(|own| !own.is_blocked);
        Ok(open.max_by(|a, b| safety(a.spot).total_cmp(&safety(b.spot))).and_then(|best| best.first))
    }

    /// Towards the nearest spot that it does not remember, or else the one that it left longest ago.
    fn explore(&mut self, npc: Npc, from: Spot) -> Result<Option<Side>> {
        let (visits, now) = (self.world.held(npc.visits()), self.world.get(self.world.realm().tick()));
        let (key, heap) = (clix_world::live::int_key(visit_key(&self.world, from)), &mut *self.world.heap);
        let oldest = heap.map_entries(visits).next().filter(|_| heap.map_length(visits) >= MEMORY);
        [key]
            .into_iter()
            .chain(oldest.map(|(key, _)| key))
            .try_for_each(|key| heap.map_remove(visits, key).map(drop))?;
        let when = heap.wrap(Type::Long, now as Slot)?;
        heap.map_put(visits, key, when)?;
        let visited = |world: &World<'_>, spot| {
            world
                .heap
                .map_peek(visits, visit_key(world, spot))
                .and_then(|when| world.heap.value(when).integer())
        };
        let is_new = |world: &World<'_>, own: &Reached| !own.is_blocked && visited(world, own.spot).is_none();
        let (reached, _) = self.world.search(from, Some(**npc), [OUTLOOK; 2], is_new)?;
        let open = reached.iter().filter(|own| !own.is_blocked);
        Ok(open.min_by_key(|own| visited(&self.world, own.spot)).and_then(|best| best.first))
    }

    /// Straight on until it bumps into something, then to one side, or else back.
    fn wander(&mut self, npc: Npc, from: Spot) -> Result<Option<Side>> {
        let heading = Side::numbered(self.world.get(npc.heading()));
        let clear = Vec::from_iter(Side::ALL.into_iter().filter(|&side| self.is_clear(**npc, from, side)));
        // One draw stands for that of each tick since its last step.
        let calm = (1.0 - self.world.get(npc.threshold())).clamp(0.0, 1.0);
        let is_restless =
            calm < 1.0 && self.fraction()? >= libm::pow(calm, self.world.get(npc.pace()).into());
        let others =
            |keep: &dyn Fn(Side) -> bool| Vec::from_iter(clear.iter().copied().filter(|&side| keep(side)));
        let turns = match is_restless || !self.world.get(npc.has_walked()) {
            true => others(&|side| side != heading || !is_restless),
            false => others(&|side| {
                if clear.contains(&heading) { side == heading } else { side.axis() != heading.axis() }
            }),
        };
        self.any_of(if turns.is_empty() { &clear } else { &turns })
    }

    /// The direction of the first step of a shortest way, or nothing.
    pub(super) fn direction(&mut self, thing: Thing, to: Spot) -> Result<&'static str> {
        let Some(from) = self.world.whereabouts(thing) else { return Ok("") };
        let end = self.world.route(from, to, Some(thing), [limits::LONG_SEARCH; 2])?;
        Ok(end.and_then(|end| end.first).map_or("", Side::name))
    }

    /// Those whose levels are awake, in the order in which they came there.
    pub(super) fn awake_npcs(&self) -> Vec<Npc> {
        let mut levels = self.world.each(self.world.realm().levels());
        if levels.all(|level| self.world.values(level.npcs()).is_empty()) {
            return Vec::new();
        }
        self.awake().into_iter().flat_map(|level| self.world.each(level.npcs())).collect()
    }
}
