//! What a test may ask about a world. It sees only what a player would.

use std::sync::Arc;

use super::answers;
use crate::Match;
use crate::view::{Scene, ThingKind, ThingView};

/// A seat's, or else a spectator's.
pub(super) fn of(played: &mut Match, viewer: Option<&str>) -> Result<Arc<Scene>, String> {
    let seat = viewer.map(|name| answers::seat(played, name)).transpose()?;
    played.view(seat).scene.ok_or_else(|| "this line is for worlds".to_owned())
}

fn tile(scene: &Scene, thing: &ThingView) -> String {
    let name = scene.pane(thing.pane).map_or("", |pane| &pane.name);
    if name.is_empty() { thing.tile.clone() } else { format!("{name}:{}", thing.tile) }
}

fn handle(scene: &Scene) -> Option<&ThingView> {
    scene.thing(scene.you.as_ref()?.id)
}

pub(super) fn place(scene: &Scene) -> String {
    handle(scene).map_or("away".to_owned(), |handle| tile(scene, handle))
}

/// From the bottom up, and then the borders. A tile with no name is in the viewer's grid, or else in the first.
fn layers(scene: &Scene, place: &str, say: impl Fn(&ThingView) -> String) -> String {
    let first = || scene.panes.iter().find(|pane| pane.grid.is_some()).map(|pane| pane.id);
    let own = handle(scene).map(|handle| handle.pane).or_else(first);
    let stack = scene.cells.iter().filter_map(|cell| cell.stack.as_ref()).find(|stack| stack.name == place);
    let is_there = |thing: &&ThingView| match place.contains(':') {
        _ if let Some(stack) = stack => thing.card.as_ref().is_some_and(|card| card.stack == Some(stack.id)),
        true => tile(scene, thing) == place,
        false => thing.tile == place && Some(thing.pane) == own,
    };
    let mut things = Vec::from_iter(scene.things.iter().filter(is_there));
    things.sort_by_key(|thing| (thing.border.is_some(), thing.layer));
    if things.is_empty() {
        "empty".to_owned()
    } else {
        Vec::from_iter(things.into_iter().map(say)).join("; ")
    }
}

/// "coin; gate (locked)"
pub(super) fn contents(scene: &Scene, place: &str) -> String {
    layers(scene, place, |thing| {
        let state = match (&thing.border, &thing.widget) {
            (Some(door), _) if thing.kind == ThingKind::Door => match (door.open, door.locked) {
                (true, _) => "open",
                (_, true) => "locked",
                _ => "shut",
            },
            (_, Some(widget)) if widget.checked => "checked",
            (_, Some(widget)) if widget.text != thing.name => &widget.text,
            _ if thing.on => "on",
            _ => "",
        };
        if state.is_empty() {
            thing.name.clone()
        } else {
            format!("{} ({})", thing.name, state.replace('\n', " "))
        }
    })
}

pub(super) fn appearance(scene: &Scene, place: &str) -> String {
    layers(scene, place, |thing| answers::look(&thing.look))
}
