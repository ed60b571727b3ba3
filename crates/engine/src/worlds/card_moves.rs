//! Cards and stacks as moves name them, and the moves that a player may make with them.

use std::collections::BTreeMap;

use clix_world::live::{Card, CardStack, Character, Player};

use super::CARD_VERBS;
use super::dealer::{Dealer, Played};
use super::deeds::{Deed, Kind, Stop, Tried, refused};
use super::host::Stage;
use super::runner::Runner;
use crate::view::{Action, Drops};
use crate::words;

/// The ids of cards that a viewer does not know begin here, and say only where they lie.
const PLACES: i32 = 1 << 30;

/// A card that a player can see, or see the back of.
#[derive(Clone)]
pub(super) struct Sighted {
    pub card: Card,
    pub stack: CardStack,
    pub id: i32,
    pub name: String,
}

/// What a player may do with cards.
#[derive(Default)]
pub(super) struct Plays {
    /// Each card with the stacks that it may go to.
    pub drags: Vec<(Sighted, Vec<CardStack>)>,
    /// Each verb with the id and the name of what it is done to.
    pub verbs: Vec<(&'static str, i32, String)>,
}

impl Stage<'_, '_> {
    /// `deck`, `board:3,4`, `hand` for the viewer's own, or `hand:p2`.
    pub(super) fn stack_name(&self, stack: CardStack, viewer: Option<&str>) -> String {
        let (world, seat) = (&self.world, self.world.text(stack.seat()));
        let grid = world.get(stack.grid()).map_or("", |grid| world.text(grid.name()));
        let is_alone = world.groups(stack).next().is_none();
        match world.text(stack.name()) {
            "" if is_alone => format!("@{}", world.get(stack.id())),
            "" if grid.is_empty() => format!("{},{}", world.get(stack.x()), world.get(stack.y())),
            "" => format!("{}:{},{}", words::caption(grid), world.get(stack.x()), world.get(stack.y())),
            name if seat.is_empty() || viewer == Some(seat) => words::caption(name),
            name => format!("{}:{seat}", words::caption(name)),
        }
    }

    pub(super) fn card_id(&self, seat: &str, (place, card): (usize, Card), stack: CardStack) -> i32 {
        match self.knows(seat, card, stack) {
            true => self.world.get(card.id()),
            false => PLACES + 256 * self.world.get(stack.number()) + (place % 256) as i32,
        }
    }

    /// A card goes by its own name if the player knows it and it has one, and otherwise by its stack's. Later ones
    /// of one name, counted from the top, have `#2` and so on.
    fn sighted(&self, player: Character, stacks: &[CardStack]) -> Vec<Sighted> {
        let (seat, mut counts, mut all) = (self.seat_of(Some(player)), BTreeMap::new(), Vec::new());
        for &stack in stacks {
            let (cards, called) = (self.shown_cards(stack), self.stack_name(stack, Some(seat)));
            for &(place, card) in cards.iter().rev() {
                let own = Some(self.world.text(card.name()))
                    .filter(|name| !name.is_empty() && self.knows(seat, card, stack));
                let is_on_board =
                    self.world.groups(stack).next().is_some() && self.world.get(card.rank()) == 0;
                let name = own.filter(|_| !is_on_board).map_or(called.clone(), words::caption);
                let count = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
                let name = if count == 1 { name } else { format!("{name}#{count}") };
                all.push(Sighted { card, stack, id: self.card_id(seat, (place, card), stack), name });
            }
        }
        all
    }

    fn find_stack(&self, player: Character, stacks: &[CardStack], text: &str) -> Option<CardStack> {
        let (seat, id) = (self.seat_of(Some(player)), text.strip_prefix('@').and_then(|id| id.parse().ok()));
        let is_called = |stack, viewer| self.stack_name(stack, viewer).eq_ignore_ascii_case(text);
        let by_name =
            || stacks.iter().copied().find(|&stack| is_called(stack, Some(seat)) || is_called(stack, None));
        let by_tile =
            || self.world.cast(self.tile(player, text)?.cell?).filter(|stack| stacks.contains(stack));
        stacks
            .iter()
            .copied()
            .find(|stack| Some(self.world.get(stack.id())) == id)
            .or_else(by_name)
            .or_else(by_tile)
    }

    /// By its name or its id, or else the top one of a stack.
    fn find_card(&self, player: Character, stacks: &[CardStack], text: &str) -> Option<(Card, CardStack)> {
        let (all, id) = (self.sighted(player, stacks), text.strip_prefix('@').and_then(|id| id.parse().ok()));
        let on_top = || {
            self.find_stack(player, stacks, text).and_then(|stack| all.iter().find(|own| own.stack == stack))
        };
        let on_board = || {
            let is_known = |own: &&Sighted| self.knows(self.seat_of(Some(player)), own.card, own.stack);
            all.iter()
                .filter(is_known)
                .find(|own| !text.is_empty() && self.world.text(own.card.name()) == text)
        };
        let found = all.iter().find(|own| Some(own.id) == id || own.name.eq_ignore_ascii_case(text));
        let found = found.or_else(on_top).or_else(on_board);
        found.map(|own| (own.card, own.stack))
    }

    /// A move that a bot's witness noted: `%BIRTH>STACK`, or `%STACK.PLACE>STACK`, with stacks by their numbers.
    fn recalled(&self, player: Character, text: &str) -> Option<Deed> {
        let (card, to) = text.strip_prefix('%').filter(|_| self.host.dealer.is_some())?.split_once('>')?;
        let stacks = || self.world.each(self.world.realm().stacks());
        let card = match card.split_once('.') {
            Some((stack, place)) => {
                *self.world.cards(stacks().nth(stack.parse().ok()?)?).get(place.parse::<usize>().ok()?)?
            }
            None => stacks()
                .flat_map(|stack| self.world.cards_down(stack))
                .find(|own| Ok(self.world.get(own.birth())) == card.parse())?,
        };
        Some(self.card_deed(player, card, self.world.stack_of(*card)?, stacks().nth(to.parse().ok()?)?))
    }

    /// `CARD>STACK`, `drag CARD to STACK`, or a verb or `click` with a card or a stack. `None` for any other move.
    pub(super) fn understand_cards(&mut self, player: Character, text: &str) -> Tried<Option<Deed>> {
        if self.world.values(self.world.realm().stacks()).is_empty() {
            return Ok(None);
        }
        if let Some(deed) = self.recalled(player, text) {
            return Ok(Some(deed));
        }
        let (stacks, (word, rest)) =
            (self.stacks_in_sight(player), text.trim().split_once(' ').unwrap_or_default());
        let (find_card, find_stack) = (
            |text: &str| self.find_card(player, &stacks, text.trim()),
            |text: &str| self.find_stack(player, &stacks, text.trim()),
        );
        let target = || match (find_stack(rest), find_card(rest)) {
            (Some(stack), _) => Some((stack, None)),
            (_, card) => card.map(|(card, stack)| (stack, Some(card))),
        };
        if word == "click" {
            return Ok(target().map(|(stack, card)| self.click_deed(player, stack, card)));
        }
        if CARD_VERBS.iter().any(|(verb, _)| *verb == word) {
            return Ok(target().and_then(|(stack, card)| self.card_verb(word, player, stack, card)));
        }
        let is_other = self.game.kind(word).is_some_and(|kind| kind != Kind::Drag);
        let parts = if word == "drag" {
            rest.rsplit_once(" to ")
        } else {
            text.rsplit_once('>').filter(|_| !is_other)
        };
        let Some((source, goal)) = parts else { return Ok(None) };
        let Some((card, from)) = find_card(source) else {
            return if word == "drag" {
                Ok(None)
            } else {
                refused("That card is not there, or has just been taken.")
            };
        };
        let to = find_stack(goal).or_else(|| find_card(goal).map(|(_, stack)| stack));
        let to = to.ok_or_else(|| {
            Stop::Refused(format!("There is no stack called {}.", words::caption(goal.trim())))
        })?;
        let (world, deed) = (&self.world, self.card_deed(player, card, from, to));
        if let Some(Dealer::Noting { played, .. }) = &mut self.host.dealer {
            let place = world.cards(from).iter().position(|&own| own == card).unwrap_or(0);
            *played = Some(Played {
                birth: world.get(card.birth()),
                from: (world.get(from.number()), place),
                to: world.get(to.number()),
            });
        }
        Ok(Some(deed))
    }

    /// Where a click sends a stack's cards.
    fn sole_dest(&self, player: Character, stack: CardStack) -> Option<CardStack> {
        let rules = self.world.rules(stack);
        (self.world.get(rules.clickable()) && self.world.values(rules.dest_list()).len() == 1)
            .then_some(())?;
        let open = self
            .stacks_in_sight(player)
            .into_iter()
            .filter(|&to| self.bar_to_dropping(player, stack, to).is_none());
        // Among hands, that is the player's own. In a row, it is the first stack that is empty.
        open.min_by_key(|&to| {
            (self.is_anothers(to, self.seat_of(Some(player))), self.world.get(to.top()).is_some())
        })
    }

    fn click_deed(&self, player: Character, stack: CardStack, card: Option<Card>) -> Deed {
        let card = card.or_else(|| self.world.cards_down(stack).next());
        match card.zip(self.sole_dest(player, stack)) {
            Some((card, to)) => self.card_deed(player, card, stack, to),
            None => self.located(Deed {
                cell: Some(*stack),
                ..Deed::new(Kind::Click, card.map(|card| *card), Some(player))
            }),
        }
    }

    /// `grab CARD` keeps a card from other players, who see it being dragged, until `release` or any other move.
    pub(super) fn grab(&mut self, player: Player, text: &str) -> Tried {
        let found = self.find_card(*player, &self.stacks_in_sight(*player), text);
        let Some((card, stack)) = found else {
            return refused("That card is not there, or has just been taken.");
        };
        self.bar_to_taking(*player, card, stack).map_or(Ok(()), refused)?;
        self.world.set(player.grip(), self.world.get(card.id()));
        Ok(())
    }
}

impl Runner<'_> {
    /// With no fuel left for trials, it has all that the stacks' own rules allow.
    pub(super) fn plays(&mut self, player: Character, left: &mut u64) -> Plays {
        let (game, stage, mut plays) = (self.host.game, self.stage(), Plays::default());
        let stacks = stage.stacks_in_sight(player);
        let usable = Vec::from_iter(
            stacks.iter().copied().filter(|&stack| stage.bar_to_using(player, stack).is_none()),
        );
        let is_heard = |kind| !game.handlers(kind).is_empty();
        let mut verbs = Vec::new();
        let mut sighted = stage.sighted(player, &stacks);
        sighted.retain(|own| usable.contains(&own.stack));
        let seat = stage.seat_of(Some(player)).to_owned();
        let whole = usable
            .iter()
            .map(|&stack| (stack, None, stage.world.get(stack.id()), stage.stack_name(stack, Some(&seat))));
        for (stack, card, id, name) in
            sighted.iter().map(|own| (own.stack, Some(own.card), own.id, own.name.clone())).chain(whole)
        {
            let own = if card.is_some() { &CARD_VERBS[..2] } else { &CARD_VERBS[2..] };
            let offered = own.iter().filter(|(verb, _)| stage.offers_verb(verb, stack, card));
            verbs.extend(offered.filter_map(|&(verb, _)| {
                Some((stage.card_verb(verb, player, stack, card)?, (verb, id, name.clone())))
            }));
            // A handler for cards is offered on each card, and one for stacks on each stack.
            let click = (is_heard(Kind::Click) || stage.world.get(stage.world.rules(stack).clickable()))
                .then(|| stage.click_deed(player, stack, card));
            let is_meant = |deed: &Deed| match deed.kind {
                Kind::Click => stage.matching(deed).iter().any(|handler| {
                    handler.classes[0].is_some() == card.is_some()
                        && (card.is_some() || handler.classes[4].is_some())
                }),
                _ => card.is_none(),
            };
            verbs.extend(click.filter(is_meant).map(|deed| (deed, ("click", id, name))));
        }
        sighted.retain(|own| stage.bar_to_taking(player, own.card, own.stack).is_none());
        for cards in sighted.chunk_by(|a, b| a.stack == b.stack) {
            let stage = self.stage();
            let open = Vec::from_iter(
                stacks
                    .iter()
                    .copied()
                    .filter(|&to| stage.bar_to_dropping(player, cards[0].stack, to).is_none()),
            );
            for own in cards {
                let mut to = open.clone();
                if *left > 0 && (is_heard(Kind::Drag) || is_heard(Kind::Drop)) {
                    to.retain(|&to| {
                        let deed = self.stage().card_deed(player, own.card, own.stack, to);
                        self.allows(deed, left)
                    });
                }
                plays.drags.extend((!to.is_empty()).then(|| (own.clone(), to)));
            }
        }
        plays.verbs =
            verbs.into_iter().filter_map(|(deed, verb)| self.allows(deed, left).then_some(verb)).collect();
        plays
    }
}

impl Plays {
    /// A click that only sends a card on is listed as that drag.
    pub fn legal(&self, stage: &Stage<'_, '_>, player: Character) -> Vec<String> {
        let seat = Some(stage.seat_of(Some(player)));
        let drags = self.drags.iter().flat_map(|(own, to)| {
            to.iter().map(|&to| format!("{}>{}", own.name, stage.stack_name(to, seat)))
        });
        let is_drag = |id: i32| {
            self.drags.iter().any(|(own, _)| {
                stage.world.get(own.stack.id()) == id && stage.sole_dest(player, own.stack).is_some()
            })
        };
        let verbs = self.verbs.iter().filter(|&&(verb, id, _)| verb != "click" || !is_drag(id));
        drags.chain(verbs.map(|(verb, _, name)| format!("{verb} {name}"))).collect()
    }

    pub fn drops(&self, stage: &Stage<'_, '_>) -> Vec<Drops> {
        let alike = self.drags.chunk_by(|(_, a), (_, b)| a == b);
        let drops = alike.map(|cards| Drops {
            cards: cards.iter().map(|(own, _)| own.id).collect(),
            to: cards[0].1.iter().map(|to| stage.world.get(to.id())).collect(),
        });
        drops.collect()
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.verbs.iter().map(|&(verb, id, _)| Action {
            verb: verb.to_owned(),
            label: words::capitalized(verb),
            text: format!("{verb} @{id}"),
            object: Some(id),
            ..Action::default()
        })
    }
}
