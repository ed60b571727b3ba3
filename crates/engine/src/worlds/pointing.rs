//! Moves that only tell of a player's pointer and keys.

use clix_world::live::{Character, Missile, Thing};
use clix_world::plan::Rect;
use clix_world::shape::{Point, Shape};

use super::deeds::{Deed, Kind, Tried, refused};
use super::host::Stage;

/// The events that a client sends only to a game that has handlers for them.
pub(super) const HEARD: [Kind; 6] =
    [Kind::DoubleClick, Kind::MouseDown, Kind::MouseUp, Kind::MouseMove, Kind::KeyDown, Kind::KeyUp];

impl Stage<'_, '_> {
    pub(super) fn missiles_in_sight(&self, viewer: Character) -> Vec<Missile> {
        let from = self.world.has_missiles().then(|| self.viewpoint(Some(viewer))).flatten();
        let mut missiles = from.map_or(Vec::new(), |from| self.world.missiles_near(from.level, from.window));
        missiles.retain(|missile| self.is_shown(**missile));
        missiles
    }

    /// `X,Y` in pixels, within the player's sight.
    pub(super) fn pointer_deed(&mut self, kind: Kind, player: Character, text: &str) -> Tried<Deed> {
        let point =
            text.split_once(',').and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]));
        let is_seen = |point: &Point, window: Rect| {
            point.iter().all(|at| at.is_finite()) && window.gap_to(*point) == 0.0
        };
        let Some((at, from)) =
            point.zip(self.viewpoint(Some(player))).filter(|(at, from)| is_seen(at, from.window))
        else {
            return refused("Say where, as X,Y in pixels that you can see.");
        };
        let (world, spot) = (&self.world, self.world.spot_under(from.level, at));
        let mut missiles = world.missiles_near(from.level, Rect::around(at));
        missiles.sort_by_key(|missile| world.get(missile.z()));
        let below = spot.and_then(|spot| spot.cell).into_iter().flat_map(|cell| world.stacked(cell.top()));
        let is_hit = |&thing: &Thing| {
            self.is_shown(thing)
                && world.shape_of(thing).is_some_and(|shape| Shape::circle(at, 0.0).gap(shape).0 <= 0.0)
        };
        let object = missiles.into_iter().rev().map(|missile| *missile).chain(below).find(is_hit);
        let deed = Deed { at, level: Some(from.level), ..Deed::new(kind, object, Some(player)) };
        Ok(match spot {
            Some(spot) => self.located_at(deed, spot)?,
            None => self.located(deed),
        })
    }
}
