//! What a player may do now, found by trying each deed and undoing it.

use std::collections::BTreeMap;

use clix_vm::Result;
use clix_world::live::{Character, Side, Thing, Widget};

use super::deeds::{Deed, Kind};
use super::runner::Runner;
use crate::limits;
use crate::view::Action;
use crate::words::capitalized;

/// A verb that would be allowed.
struct Offer {
    kind: Kind,
    object: Option<Thing>,
    /// Whom it is given to.
    dest: Option<Thing>,
}

impl Runner<'_> {
    /// A trial has fuel of its own. Past the total for all of them, the rest are taken to be allowed.
    pub(super) fn allows(&mut self, deed: Deed, left: &mut u64) -> bool {
        if *left == 0 {
            return true;
        }
        let (outer, own) = (self.machine.heap.fuel(), limits::QUICK_FUEL.min(*left));
        self.machine.heap.refuel(own);
        let is_allowed = self.would_allow(deed);
        *left -= own - self.machine.heap.fuel();
        self.machine.heap.refuel(outer);
        is_allowed
    }

    fn offers(&mut self, player: Character, left: &mut u64) -> Result<Vec<Offer>> {
        let (game, mut offers) = (self.host.game, Vec::new());
        let near = self.stage().within_reach(player)?;
        let has_things = !near.is_empty()
            || !self.stage().carried(*player).is_empty()
            || self.stage().world.has_missiles();
        let others = Vec::from_iter(
            near.into_iter().filter(|&thing| self.stage().world.is::<Character>(thing)).map(Some),
        );
        for kind in game.verbs().filter(|&kind| kind != Kind::Whisper) {
            let is_own = matches!(kind, Kind::Own(_));
            let objects = if has_things { self.stage().pool(kind, player)? } else { Vec::new() };
            let objects = objects.into_iter().take(limits::MENUS).map(Some);
            for object in objects.chain(is_own.then_some(None)) {
                for &dest in if kind == Kind::Give { &others[..] } else { &[None] } {
                    let mut stage = self.stage();
                    let deed =
                        stage.verb(kind, player, object, dest.and_then(|dest| stage.world.cast(dest)))?;
                    // A verb whose handlers take anything is offered once, and not in every menu.
                    let is_about = stage.matching(&deed).iter().any(|handler| handler.classes[0].is_some());
                    let is_named =
                        object.is_some_and(|object| game.kind(stage.world.text(object.verb())) == Some(kind));
                    let is_idle = match kind {
                        Kind::Own(_) => object.is_some(),
                        Kind::Toggle => {
                            object.is_some_and(|object| stage.world.is::<clix_world::live::Item>(object))
                        }
                        _ => false,
                    };
                    // With a stick, such a verb is a command, and far too much changes for it to be tried each time.
                    let is_command = object.is_none() && game.has_stick();
                    if is_command || (!is_idle || is_about || is_named) && self.allows(deed, left) {
                        offers.push(Offer { kind, object, dest });
                    }
                }
            }
        }
        Ok(offers)
    }

    /// For a player's menus, which name things by their ids.
    pub(super) fn actions(&mut self, player: Character) -> Result<Vec<Action>> {
        let (game, offers) = (self.host.game, self.offers(player, &mut { limits::MENU_FUEL })?);
        let stage = self.stage();
        let (world, id) = (&stage.world, |thing: Thing| stage.world.get(thing.id()));
        let mut actions = Vec::from_iter(offers.into_iter().filter_map(|Offer { kind, object, dest }| {
            let verb = game.event(kind).map_or("", |event| &event.name);
            let door = object.and_then(|object| world.cast::<clix_world::live::Door>(object));
            let label = match (kind, object, dest, door) {
                (Kind::Give, _, Some(dest), _) => format!("Give to {}", world.name(dest)),
                (Kind::Receive, Some(object), ..) => format!("Receive {}", world.name(object)),
                (Kind::Toggle, .., Some(door)) => {
                    (if world.get(door.open()) { "Shut" } else { "Open" }).to_owned()
                }
                _ => capitalized(&verb.replace('-', " ")),
            };
            let names = object
                .map(|own| format!(" @{}", id(own)))
                .into_iter()
                .chain(dest.map(|own| format!(" to @{}", id(own))));
            let owner = if kind == Kind::Receive {
                object.and_then(|object| world.get(object.holder()))
            } else {
                object
            };
            let is_default = owner.is_some_and(|owner| world.text(owner.verb()) == verb);
            let action = Action {
                verb: verb.to_owned(),
                label,
                text: verb.to_owned() + &String::from_iter(names),
                object: owner.map(id),
                key: game.settings.keys.get(verb).filter(|_| object.is_none()).cloned(),
                aimed: matches!(kind, Kind::Throw | Kind::Fire),
            };
            // Using a door only toggles it, unless the game says otherwise.
            let is_repeat = kind == Kind::Use && door.is_some() && game.handlers(kind).is_empty();
            (!is_repeat).then_some((!is_default, action))
        }));
        actions.sort_by_key(|(is_later, _)| *is_later);
        Ok(actions.into_iter().map(|(_, action)| action).collect())
    }

    /// Each thing of a pool, as a move names it.
    fn names(&mut self, kind: Kind, player: Character) -> Result<BTreeMap<Thing, String>> {
        let (mut stage, mut counts) = (self.stage(), BTreeMap::new());
        let names = stage.pool(kind, player)?.into_iter().map(|thing| {
            let name = stage.called(thing);
            let count = *counts.entry(name.to_lowercase()).and_modify(|count| *count += 1).or_insert(1);
            (thing, if count == 1 { name } else { format!("{name}#{count}") })
        });
        Ok(names.collect())
    }

    /// The steps, the verbs, and what can be done to widgets. Typing, dragging and clicks on cells are not listed.
    pub(super) fn legal(&mut self, player: Character, mut left: u64) -> Result<Vec<String>> {
        let (game, mut legal, stands) =
            (self.host.game, Vec::new(), self.stage().standing(*player).is_some());
        for side in Side::ALL.into_iter().filter(|_| stands) {
            let deed = self.stage().step_deed(*player, None, side);
            legal.extend(self.allows(deed, &mut left).then(|| side.name().to_owned()));
        }
        let near = self.names(Kind::Acquire, player)?;
        for offers in self.offers(player, &mut left)?.chunk_by(|a, b| a.kind == b.kind) {
            let (verb, names) = (
                game.event(offers[0].kind).map_or("", |event| &event.name),
                self.names(offers[0].kind, player)?,
            );
            legal.extend(offers.iter().map(|Offer { object, dest, .. }| {
                let object = object.and_then(|object| names.get(&object)).map(|name| format!(" {name}"));
                let dest = dest.and_then(|dest| near.get(&dest)).map(|name| format!(" to {name}"));
                [verb.to_owned()].into_iter().chain(object).chain(dest).collect()
            }));
        }
        let names = self.names(Kind::Click, player)?;
        for thing in self.stage().pool(Kind::Click, player)? {
            let stage = self.stage();
            let (widget, click) = (
                stage.world.cast::<Widget>(thing),
                stage.located(Deed::new(Kind::Click, Some(thing), Some(player))),
            );
            let kind = widget.map_or("", |widget| stage.world.text(widget.kind()));
            let is_heard = stage.matching(&click).iter().any(|handler| handler.classes[0].is_some());
            let mut deeds = Vec::from_iter(
                (is_heard || matches!(kind, "button" | "checkbox" | "radioButton"))
                    .then(|| (format!("click {}", names[&thing]), click.clone())),
            );
            for text in
                widget.filter(|_| kind == "combobox").map_or(Vec::new(), |widget| stage.choices(widget))
            {
                deeds.push((
                    format!("change {}: {text}", names[&thing]),
                    Deed { text, ..click.clone().then(Kind::Change) },
                ));
            }
            legal.extend(
                deeds.into_iter().filter_map(|(text, deed)| self.allows(deed, &mut left).then_some(text)),
            );
        }
        Ok(legal)
    }
}
