//! Shuffling cards. While a bot goes over a match, each shuffle is first noted, and then done again another way.

use std::sync::Arc;

use clix_vm::{Result, Slot, Value};
use clix_world::live::{Card, CardStack, Record};

use super::host::{Stage, draw};
use crate::Rng;

/// What a shuffle must come to.
#[derive(Debug)]
pub(super) struct Order {
    /// From the bottom: the birth of each card that was seen afterwards.
    pub known: Vec<Option<i32>>,
    /// The other places, in an order that says nothing of what was in them.
    pub unknown: Vec<usize>,
}

/// A card that a player moved: its birth, the number of its stack and its place there, and the number of the other stack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Played {
    pub birth: i32,
    pub from: (i32, usize),
    pub to: i32,
}

#[derive(Clone, Debug)]
pub(super) enum Dealer {
    Noting {
        seat: String,
        /// The births that each shuffle gave, from the bottom.
        orders: Vec<Vec<i32>>,
        played: Option<Played>,
        /// Those that the seat saw land.
        landed: Vec<i32>,
        /// Whether anything but a shuffle took chance.
        has_rolled: bool,
    },
    Stacking(Arc<[Order]>, Rng),
}

impl Stage<'_, '_> {
    pub(super) fn note_chance(&mut self) {
        self.host.has_drawn = true;
        if let Some(Dealer::Noting { has_rolled, .. }) = &mut self.host.dealer {
            *has_rolled = true;
        }
    }

    fn shuffled(&mut self, mut cards: Vec<Card>) -> Result<Vec<Card>> {
        self.host.has_drawn = true;
        let world = &mut self.world;
        cards.iter().for_each(|&card| _ = world.birth(card));
        let number = world.count(world.realm().shuffles(), 1) as usize - 1;
        if let Some(Dealer::Stacking(orders, rng)) = &mut self.host.dealer
            && let Some(order) = orders.get(number).filter(|order| order.known.len() == cards.len())
        {
            cards.sort_by_key(|card| world.get(card.birth()));
            let mut take = |birth: i32| {
                Some(cards.remove(cards.iter().position(|card| world.get(card.birth()) == birth)?))
            };
            let mut places = Vec::from_iter(order.known.iter().map(|birth| take((*birth)?)));
            for place in order.unknown.iter().copied().chain(0..places.len()) {
                places[place].get_or_insert_with(|| cards.remove(rng.below(cards.len())));
            }
            return Ok(places.into_iter().flatten().collect());
        }
        for last in (1..cards.len()).rev() {
            cards.swap(last, draw(world, self.host.setup.seed, last as Slot + 1)? as usize);
        }
        if let Some(Dealer::Noting { orders, .. }) = &mut self.host.dealer {
            orders.truncate(number);
            orders.push(cards.iter().map(|card| world.get(card.birth())).collect());
        }
        Ok(cards)
    }

    pub(super) fn shuffle_stack(&mut self, stack: CardStack) -> Result<()> {
        let cards = self.shuffled(self.world.cards(stack))?;
        self.world.restack(stack, &cards)
    }

    /// Says whether it was one.
    pub(super) fn shuffle_array_of_cards(&mut self, sequence: Slot) -> Result<bool> {
        let Value::Array(array) = self.world.heap.value(sequence) else { return Ok(false) };
        let cards: Option<Vec<Card>> =
            self.world.heap.items(array).iter().map(|&item| self.world.as_record(item)).collect();
        let Some(cards) = cards.filter(|cards| cards.len() > 1) else { return Ok(false) };
        for (index, card) in self.shuffled(cards)?.into_iter().enumerate() {
            self.world.heap.set_item(array, index, card.address().slot());
        }
        Ok(true)
    }
}
