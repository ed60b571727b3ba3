//! Who sees a card, and which cards a player may drag from one stack to another.

use clix_vm::{Result, Slot, Value};
use clix_world::live::{Card, CardStack, Character, Player, Record, Thing};

use super::dealer::Dealer;
use super::deeds::{Deed, Kind, Tried, refused, require};
use super::host::Stage;
use crate::limits;

/// The cards of a squared-up pile that are shown, from the top.
const PILE: usize = 3;

impl Stage<'_, '_> {
    /// Empty for a spectator.
    pub(super) fn seat_of(&self, character: Option<Character>) -> &str {
        character
            .and_then(|own| self.world.cast::<Player>(own))
            .map_or("", |player| self.world.text(player.seat()))
    }

    /// A hand of a seat that this match does not have is left out.
    pub(super) fn is_visible(&self, stack: CardStack) -> bool {
        let (world, seat) = (&self.world, self.world.text(stack.seat()));
        world.get(world.rules(stack).visible())
            && world.groups(stack).all(|group| world.get(group.visible()))
            && (seat.is_empty() || self.game.seats[..self.seat_count()].iter().any(|own| own == seat))
    }

    pub(super) fn visible_stacks(&self) -> Vec<CardStack> {
        self.world.each(self.world.realm().stacks()).filter(|&stack| self.is_visible(stack)).collect()
    }

    pub(super) fn stacks_in_sight(&self, viewer: Character) -> Vec<CardStack> {
        let mut stacks = self.visible_stacks();
        let from = (!stacks.is_empty()).then(|| self.viewpoint(Some(viewer))).flatten();
        let sees = |stack: &CardStack| {
            from.zip(self.world.spot_of(**stack))
                .is_some_and(|(from, spot)| self.world.is_within(from.level, from.window, spot))
        };
        stacks.retain(sees);
        stacks
    }

    pub(super) fn is_anothers(&self, stack: CardStack, seat: &str) -> bool {
        !["", seat].contains(&self.world.text(stack.seat()))
    }

    pub(super) fn knows(&self, seat: &str, card: Card, stack: CardStack) -> bool {
        !self.world.get(card.face_down()) && !self.is_anothers(stack, seat)
    }

    pub(super) fn is_fanned(&self, stack: CardStack) -> bool {
        let rules = self.world.rules(stack);
        [rules.left_offset(), rules.top_offset()].into_iter().any(|offset| self.world.get(offset) != 0.0)
    }

    /// Those that views have, from the bottom, each with its place among all that are not hidden.
    pub(super) fn shown_cards(&self, stack: CardStack) -> Vec<(usize, Card)> {
        let (world, is_fanned) = (&self.world, self.is_fanned(stack));
        let mut cards =
            Vec::from_iter(world.cards(stack).into_iter().filter(|card| self.is_shown(**card)).enumerate());
        cards.drain(..cards.len().saturating_sub(if is_fanned { limits::STACK } else { PILE }));
        cards
    }

    /// The cards that go along with one, from itself up.
    pub(super) fn run_of(&self, card: Card) -> Vec<Card> {
        let Some(stack) =
            self.world.stack_of(*card).filter(|&stack| self.world.get(self.world.rules(stack).multi_drag()))
        else {
            return vec![card];
        };
        self.world.cards(stack).into_iter().skip_while(|&below| below != card).collect()
    }

    /// The player who is dragging a card.
    pub(super) fn gripper(&self, card: Card) -> Option<Player> {
        self.seated()
            .map(|(_, player)| player)
            .find(|player| self.world.get(player.grip()) == self.world.get(card.id()))
    }

    /// Why a player may not handle a stack's cards at all.
    pub(super) fn bar_to_using(&self, player: Character, stack: CardStack) -> Option<&'static str> {
        match self.world.spot_of(*stack) {
            _ if self.is_anothers(stack, self.seat_of(Some(player))) => {
                Some("That is another player's hand.")
            }
            Some(spot) if self.game.is_board() || self.is_beside(player, spot) => None,
            _ => Some("You must stand beside that."),
        }
    }

    pub(super) fn bar_to_taking(
        &self,
        player: Character,
        card: Card,
        stack: CardStack,
    ) -> Option<&'static str> {
        let (world, rules) = (&self.world, self.world.rules(stack));
        let is_reachable = world.get(rules.multi_drag())
            || world.get(rules.can_pick())
            || world.cards_down(stack).find(|own| self.is_shown(**own)) == Some(card);
        let is_theirs = || {
            let (value, is_second) = (world.get(card.value()), self.seat_of(Some(player)) == "p2");
            let is_sided = world.get(world.realm().sided()) && self.seat_count() == 2;
            is_sided && value != 0 && !world.get(card.face_down()) && (value < 0) != is_second
        };
        let is_held = || {
            let others = Vec::from_iter(
                self.seated().map(|(_, own)| own).filter(|own| **own != player && world.get(own.grip()) != 0),
            );
            let mut gripped = world
                .cards_down(stack)
                .filter(|own| others.iter().any(|other| world.get(other.grip()) == world.get(own.id())));
            !others.is_empty()
                && !world.get(rules.infinite())
                && gripped.any(|own| own == card || world.get(rules.multi_drag()))
        };
        self.bar_to_using(player, stack).or(match () {
            _ if !world.get(rules.can_drag()) => Some("No card can be taken from there."),
            _ if !is_reachable => Some("Only the top card can be taken."),
            _ if self.run_of(card).iter().any(|own| !world.get(own.can_drag()) || world.get(own.fixed())) => {
                Some("That cannot be moved.")
            }
            _ if is_theirs() => Some("That is your opponent's."),
            _ if is_held() => Some("Another player has hold of that."),
            _ => None,
        })
    }

    fn is_named_by(&self, entry: Slot, stack: CardStack) -> bool {
        let world = &self.world;
        let groups = world.groups(stack).map(|group| (group.address(), group.container_id(), group.name()));
        groups.chain([(stack.address(), stack.container_id(), stack.name())]).any(|(object, id, name)| {
            match world.heap.value(entry) {
                Value::Object(named) => named == object,
                Value::Text(named) => world.heap.text(named) == world.text(name),
                other => other.number() == Some(world.get(id).into()),
            }
        })
    }

    pub(super) fn bar_to_dropping(
        &self,
        player: Character,
        from: CardStack,
        to: CardStack,
    ) -> Option<&'static str> {
        let (world, dests) = (&self.world, self.world.values(self.world.rules(from).dest_list()));
        match world.spot_of(*to) {
            _ if from == to => Some("It is there already."),
            _ if !world.get(world.rules(to).can_drop()) => Some("No card can be put there."),
            _ if !dests.is_empty() && !dests.iter().any(|&entry| self.is_named_by(entry, to)) => {
                Some("That card cannot go there.")
            }
            _ if world.cards_down(to).next().is_some_and(|top| !world.get(top.can_drop())) => {
                Some("Nothing can be put on that.")
            }
            Some(spot) if self.game.is_board() || self.is_beside(player, spot) => None,
            _ => Some("You must stand beside that."),
        }
    }

    pub(super) fn card_deed(&self, player: Character, card: Card, from: CardStack, to: CardStack) -> Deed {
        let deed = Deed {
            cell: Some(*from),
            from: Some(*from),
            goal: Some(*to),
            ..Deed::new(Kind::Drag, Some(*card), Some(player))
        };
        self.located(deed)
    }

    /// `None` for a deed that is not about a card from a stack.
    pub(super) fn check_card_drag(&self, deed: &Deed) -> Option<Tried> {
        let from: CardStack = self.world.cast(deed.from?)?;
        let (card, player) = (self.world.cast::<Card>(deed.object?)?, deed.source?);
        let Some(to) = deed.goal.and_then(|goal| self.world.cast(goal)) else {
            return Some(refused("A card goes on a stack."));
        };
        // The card that chance has chosen need not be on top.
        let taken = self
            .world
            .cards_down(from)
            .next()
            .filter(|_| self.world.get(self.world.rules(from).random()))
            .unwrap_or(card);
        let bar = self.bar_to_taking(player, taken, from).or_else(|| self.bar_to_dropping(player, from, to));
        Some(
            require(self.world.stack_of(*card) == Some(from), || "That card has moved.".into())
                .and(bar.map_or(Ok(()), refused)),
        )
    }

    /// In a stack that gives cards at random, another is dragged than the one that was taken hold of.
    pub(super) fn choose_card(&mut self, deed: Deed) -> Result<Deed> {
        let from = deed.from.and_then(|from| self.world.cast::<CardStack>(from));
        let Some(from) = from.filter(|&from| self.world.get(self.world.rules(from).random())) else {
            return Ok(deed);
        };
        let cards = self.world.cards(from);
        Ok(Deed { object: self.any_of(&cards)?.map(|card| *card), ..deed })
    }

    pub(super) fn drop_cards(
        &mut self,
        deed: &Deed,
        card: Card,
        from: CardStack,
        to: CardStack,
    ) -> Result<()> {
        let (rules, mut lowest) = (self.world.rules(from), None);
        let is_endless = self.world.get(rules.infinite());
        for card in if self.world.get(rules.random()) { vec![card] } else { self.run_of(card) } {
            let card = if is_endless { Card::of(self.world.copy(*card)?.address()) } else { card };
            // A supply that never runs out takes its own copies back.
            let is_returned = self.world.get(self.world.rules(to).infinite())
                && self
                    .world
                    .get(card.original())
                    .is_some_and(|original| self.world.stack_of(original) == Some(to));
            match is_returned {
                true => self.destroy(*card)?,
                false => self.world.put_on(card, to)?,
            }
            lowest = lowest.or(Some(*card).filter(|_| !is_returned));
            let is_known =
                matches!(&self.host.dealer, Some(Dealer::Noting { seat, .. }) if self.knows(seat, card, to));
            if let Some(Dealer::Noting { landed, .. }) = self.host.dealer.as_mut().filter(|_| is_known) {
                landed.push(self.world.get(card.birth()));
            }
        }
        let object: Option<Thing> = lowest;
        let after = [(Kind::Subtract, from), (Kind::Add, to)]
            .map(|(kind, stack)| self.located(Deed { kind, object, cell: Some(*stack), ..deed.clone() }));
        after.iter().try_for_each(|deed| self.notify(deed))
    }

    /// From the top of one stack to another, one at a time. Gives how many there were.
    pub(super) fn deal(&mut self, from: CardStack, to: CardStack, count: i32) -> Result<i32> {
        let cards = Vec::from_iter(self.world.cards_down(from).take(count.max(0) as usize));
        self.world.heap.pay(30 * cards.len())?;
        cards.iter().try_for_each(|&card| self.world.put_on(card, to)).map(|()| cards.len() as i32)
    }
}
