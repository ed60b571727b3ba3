//! What players do to cards besides dragging them. Each verb is an event, and a game that has no cards may use its name.

use clix_vm::{Result, Slot};
use clix_world::live::{Card, CardStack, Character, Die, Player};

use super::deeds::{Deed, Kind, Tried, Verdict, refused, require};
use super::host::Stage;

/// The `key` of such a deed.
const ON_CARDS: &str = "cards";

/// Each with the manual's sentence. The first two are done to a card, and the others to a stack.
pub const CARD_VERBS: &[(&str, &str)] = &[
    ("roll", " A verb: gives a die a new number."),
    ("flip", " A verb of a stack's `verbs`: turns a card over."),
    ("deal", " A verb of a stack's `verbs`: gives a card to the hand of each player who is here."),
    ("shuffle", " A verb of a stack's `verbs`: shuffles it."),
    ("gather", " A verb of a stack's `verbs`: brings back all the cards whose `home` it is, from hands too."),
    ("sort", " A verb of a stack's `verbs`: puts its cards in order of suit and rank."),
];

impl Stage<'_, '_> {
    pub(super) fn card_verb(
        &self,
        verb: &str,
        player: Character,
        stack: CardStack,
        card: Option<Card>,
    ) -> Option<Deed> {
        let card = card.or_else(|| self.world.cards_down(stack).next());
        let deed = Deed::new(self.game.kind(verb)?, card.map(|card| *card), Some(player));
        Some(self.located(Deed { cell: Some(*stack), key: ON_CARDS.into(), ..deed }))
    }

    /// `None` if it is not such a deed.
    fn parts(&self, deed: &Deed) -> Option<(&'static str, Character, CardStack, Option<Card>)> {
        let name = &self
            .game
            .event(deed.kind)
            .filter(|_| matches!(deed.kind, Kind::Own(_)) && deed.key == ON_CARDS)?
            .name;
        let (verb, _) = CARD_VERBS.iter().find(|(verb, _)| verb == name)?;
        Some((
            verb,
            deed.source?,
            self.world.cast(deed.cell?)?,
            deed.object.and_then(|card| self.world.cast(card)),
        ))
    }

    pub(super) fn offers_verb(&self, verb: &str, stack: CardStack, card: Option<Card>) -> bool {
        let world = &self.world;
        match verb {
            "roll" => card.is_some_and(|card| world.is::<Die>(card) && !world.get(card.face_down())),
            _ => world.values(world.rules(stack).verbs()).iter().any(|&own| world.as_text(own) == Some(verb)),
        }
    }

    pub(super) fn check_card_verb(&self, deed: &Deed) -> Option<Tried> {
        let (verb, player, stack, card) = self.parts(deed)?;
        let is_possible = match verb {
            "gather" => !self.strays(stack).is_empty(),
            "deal" => card.is_some() && !self.hands().is_empty(),
            "shuffle" | "sort" => self.world.cards_down(stack).nth(1).is_some(),
            _ => card.is_some_and(|card| {
                let is_covered = !self.is_fanned(stack)
                    && self.shown_cards(stack).pop().is_none_or(|(_, top)| top != card);
                !is_covered && self.gripper(card).is_none_or(|holder| *holder == player)
            }),
        };
        let allowed = require(self.offers_verb(verb, stack, card) && is_possible, || {
            format!("You cannot {verb} that.")
        });
        Some(self.bar_to_using(player, stack).map_or(allowed, refused))
    }

    fn hands(&self) -> Vec<CardStack> {
        let mut seated = Vec::from_iter(self.seated());
        seated.sort_by_key(|(seat, _)| *seat);
        seated.into_iter().filter_map(|(_, player)| self.world.get(player.hand())).collect()
    }

    fn strays(&self, home: CardStack) -> Vec<Card> {
        let others = self.world.each(self.world.realm().stacks()).filter(|&stack| stack != home);
        others
            .flat_map(|stack| self.world.cards(stack))
            .filter(|card| self.world.get(card.home()) == Some(home))
            .collect()
    }

    pub(super) fn roll(&mut self, die: Die) -> Result<i32> {
        let pips = 1 + self.below(self.world.get(die.sides()) as Slot)? as i32;
        self.world.set(die.pips(), pips);
        // With a new id, the same number twice is seen as a new roll.
        if self.world.stack_of(**die).is_some() {
            self.world.set(die.id(), 0);
            self.world.identify(**die);
        }
        Ok(pips)
    }

    /// Everyone is told, unless the game has handlers to do that.
    pub(super) fn do_card_verb(&mut self, deed: &Deed, verdict: Verdict) -> Option<Result<()>> {
        let (verb, player, stack, card) = self.parts(deed)?;
        let mut done = || {
            let mut what = self.stack_name(stack, None);
            match (verb, card) {
                ("flip", Some(card)) => self.world.set(card.face_down(), !self.world.get(card.face_down())),
                ("roll", Some(card)) if let Some(die) = self.world.cast(card) => {
                    what = self.roll(die)?.to_string()
                }
                ("deal", _) => {
                    self.hands().into_iter().try_for_each(|hand| self.deal(stack, hand, 1).map(drop))?
                }
                ("shuffle", _) => self.shuffle_stack(stack)?,
                ("gather", _) => {
                    self.strays(stack).into_iter().try_for_each(|card| self.world.put_on(card, stack))?
                }
                _ => self.world.sort(stack)?,
            }
            let is_private = !self.world.text(stack.seat()).is_empty() || !self.world.is::<Player>(player);
            match verdict == Verdict::Unheard && verb != "flip" && !is_private {
                true => self.announce(&format!(
                    "{} {verb}s {}{what}.",
                    self.world.name(*player),
                    if verb == "deal" { "from " } else { "" }
                )),
                false => Ok(()),
            }
        };
        Some(done())
    }
}
