//! What a character sees, and what it can lay hands on.

use clix_vm::Result;
use clix_world::live::{Character, Level, Player, Side, Spot, Thing, Way, Widget};
use clix_world::plan::Rect;

use super::host::Stage;
use crate::limits;
use crate::limits::world::{CELL, RANGE};

/// How far spectators see, in cells.
const SIGHT: i32 = 16;

/// Where someone looks from.
#[derive(Clone, Copy)]
pub(super) struct Viewpoint {
    pub level: Level,
    pub window: Rect,
    /// `None` in a board game, for a player who has no handle.
    pub spot: Option<Spot>,
}

impl Stage<'_, '_> {
    /// A spectator looks from where players begin, or over the first one's shoulder in a game that has no secrets.
    pub(super) fn viewpoint(&self, viewer: Option<Character>) -> Option<Viewpoint> {
        let followed =
            || self.game.settings.open.then(|| self.seated().next()).flatten().map(|(_, player)| *player);
        let viewer = viewer.or_else(followed);
        let sight = viewer.map_or(SIGHT, |viewer| self.world.get(viewer.sight()));
        if let Some((body, level)) =
            self.body_of(viewer).and_then(|body| Some((body, self.world.get(body.level())?)))
        {
            // By whole cells, so that the window seldom changes.
            let corner = self.world.position(body).map(|at| (at / CELL).floor() * CELL);
            let near = Rect { at: corner, size: [CELL; 2] }.grown(f64::from(sight.clamp(0, RANGE)) * CELL);
            return Some(Viewpoint {
                level,
                window: if self.game.is_board() { self.world.level_rect(level) } else { near },
                spot: None,
            });
        }
        let spot = viewer.and_then(|viewer| self.world.whereabouts(*viewer));
        let centre = spot.or_else(|| self.start_of(0));
        let front = || self.world.get(self.world.get(self.world.realm().root())?.front());
        let level = centre.and_then(|centre| self.world.level_of(centre)).or_else(front)?;
        let near = centre.filter(|_| !self.game.is_board()).map(|centre| self.world.window(centre, sight));
        Some(Viewpoint { level, window: near.unwrap_or(self.world.level_rect(level)), spot })
    }

    pub(super) fn sees(&self, viewer: Character, spot: Spot) -> bool {
        self.viewpoint(Some(viewer)).is_some_and(|from| self.world.is_within(from.level, from.window, spot))
    }

    pub(super) fn is_shown(&self, thing: Thing) -> bool {
        !self.world.get(thing.hidden()) && !self.world.get(thing.destroyed())
    }

    /// The nearest first. Cards in stacks have rules of their own.
    pub(super) fn in_sight(&mut self, viewer: Character) -> Result<Vec<Thing>> {
        let Some(Viewpoint { level, window, .. }) = self.viewpoint(Some(viewer)) else {
            return Ok(Vec::new());
        };
        let mut things = self.world.things_near(level, window)?;
        things.retain(|&thing| self.is_shown(thing) && self.world.stacked_card(thing).is_none());
        Ok(things)
    }

    /// What a character knows that it carries, with the primary object first.
    pub(super) fn carried(&self, holder: Thing) -> Vec<Thing> {
        self.world.stacked(holder.top()).filter(|&thing| self.is_shown(thing)).collect()
    }

    fn handles_all(&self, character: Character) -> bool {
        self.game.is_board() && self.world.is::<Player>(character)
    }

    /// What lies one step from a spot: the borders on the way, and what is beyond them if they are open.
    fn ahead(&self, spot: Spot, side: Side) -> impl Iterator<Item = Thing> {
        let beyond = if let Way::Open(to) = self.world.way(spot, side) { to.cell } else { None };
        let borders = self.world.borders(spot, side, self.world.beyond(spot, side)).map(|border| *border);
        beyond.into_iter().flat_map(|cell| self.world.stacked(cell.top())).chain(borders)
    }

    /// What a character faces: the cell ahead, unless it faces inward; and then its own cell.
    pub(super) fn faced(&self, character: Character) -> Vec<Thing> {
        let Some(spot) = self.standing(*character) else { return Vec::new() };
        let side = Some(Side::numbered(self.world.get(character.heading())))
            .filter(|_| !self.world.get(character.inward()));
        let own = spot.cell.into_iter().flat_map(|cell| self.world.stacked(cell.top()));
        let all = side.into_iter().flat_map(|side| self.ahead(spot, side)).chain(own);
        all.filter(|&thing| self.world.stacked_card(thing).is_none())
            .filter(|&thing| thing != *character && self.is_shown(thing) && !self.world.is::<Widget>(thing))
            .collect()
    }

    /// Those that it faces come first. Widgets have a rule of their own.
    pub(super) fn within_reach(&mut self, character: Character) -> Result<Vec<Thing>> {
        let mut things = self.faced(character);
        if self.handles_all(character) {
            things.extend(self.in_sight(character)?);
        } else if let Some(spot) = self.standing(*character) {
            let steps = self.world.get(character.reach()).min(limits::world::RANGE);
            let (reached, _) = self.world.search(spot, None, [steps - 1, limits::SEARCH], |_, _| false)?;
            things.extend(spot.cell.into_iter().flat_map(|cell| self.world.stacked(cell.top())));
            for from in reached.iter().filter(|from| steps > 0 && !from.is_blocked) {
                things.extend(Side::ALL.into_iter().flat_map(|side| self.ahead(from.spot, side)));
            }
        }
        self.world.heap.pay(100 + 4 * things.len())?;
        things.retain(|&thing| self.world.stacked_card(thing).is_none());
        let mut seen = std::collections::BTreeSet::from([*character]);
        things.retain(|&thing| seen.insert(thing) && self.is_shown(thing) && !self.world.is::<Widget>(thing));
        Ok(things)
    }

    pub(super) fn reaches(&mut self, character: Character, thing: Thing) -> Result<bool> {
        if !self.handles_all(character) {
            return Ok(self.within_reach(character)?.contains(&thing));
        }
        let spot = self.world.get(thing.cell()).and_then(|cell| self.world.spot_of(cell));
        // In a board game, a player need have no handle to be given something.
        Ok(self.is_shown(thing)
            && spot.map_or(self.world.is::<Player>(thing), |spot| self.sees(character, spot)))
    }

    /// What those within reach hold out.
    pub(super) fn offers(&mut self, character: Character) -> Result<Vec<Thing>> {
        let held = self.within_reach(character)?.into_iter().flat_map(|holder| self.carried(holder));
        Ok(held.filter(|thing| self.world.get(thing.offered())).collect())
    }
}
