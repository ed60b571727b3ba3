//! Stacks of cards: laying them out, the rules that each follows, and what happens to a card that comes into one.

use clix_vm::{Fault, Result};

use super::{Card, CardGrid, CardStack, Grid, Level, Record, Spot, Thing, World};
use crate::plan::{Rect, Tracks};
use crate::{deck, limits};

/// The size of a stack that nothing gives one.
pub const CARD: [f64; 2] = [70.0, 98.0];

impl World<'_> {
    pub fn stack_of(&self, thing: Thing) -> Option<CardStack> {
        self.cast(self.get(thing.cell())?)
    }

    /// The same card, if it is one that lies in a stack.
    pub fn stacked_card(&self, thing: Thing) -> Option<(Card, CardStack)> {
        self.cast(thing).zip(self.stack_of(thing))
    }

    /// From the bottom.
    pub fn cards(&self, stack: CardStack) -> Vec<Card> {
        let mut cards = Vec::from_iter(self.cards_down(stack));
        cards.reverse();
        cards
    }

    pub fn cards_down(&self, stack: CardStack) -> impl Iterator<Item = Card> {
        self.stacked(stack.top()).filter_map(|thing| self.cast(thing))
    }

    /// Its row, and then its board.
    pub fn groups(&self, stack: CardStack) -> impl Iterator<Item = CardGrid> {
        let grid = self.get(stack.grid()).and_then(|grid| self.cast(grid));
        self.get(stack.row()).map(|row| *row).into_iter().chain(grid)
    }

    /// The stack whose properties hold for this one.
    pub fn rules(&self, stack: CardStack) -> CardStack {
        let usual = || self.groups(stack).find_map(|group| self.get(group.def_stack()));
        self.get(stack.is_default()).then(usual).flatten().unwrap_or(stack)
    }

    pub fn stack_rect(&self, stack: CardStack) -> Rect {
        self.spot_of(*stack).map_or(Rect::default(), |spot| self.rect(spot))
    }

    /// As its constructor would leave it.
    pub fn new_stack(&mut self) -> Result<CardStack> {
        let stack: CardStack = self.make()?;
        [stack.has_border(), stack.visible(), stack.can_drag(), stack.can_drop()]
            .into_iter()
            .for_each(|flag| self.set(flag, true));
        Ok(stack)
    }

    /// One of the same class as a group's default stack, which it follows.
    pub fn default_stack(&mut self, usual: Option<CardStack>) -> Result<CardStack> {
        let stack = match usual {
            Some(usual) => CardStack::of(self.heap.duplicate(&self.roster.types, usual.address())?),
            None => self.new_stack()?,
        };
        [stack.top(), stack.borders()].into_iter().for_each(|link| self.set(link, None));
        self.set(stack.frame(), None);
        self.set(stack.grid(), None);
        self.set(stack.vector(), None);
        self.set(stack.container_id(), 0);
        self.set(stack.is_default(), true);
        self.write(stack.name(), "").map(|()| stack)
    }

    /// Makes a table of rows of stacks, each of which lies where it says within the level.
    pub fn lay_stacks(&mut self, grid: Grid, level: Level, rows: &[Vec<(CardStack, Rect)>]) -> Result<()> {
        let all = || rows.iter().flatten();
        if self.values(self.realm().stacks()).len() + all().count() > limits::STACKS {
            return Err(Fault::script(format!("a world may have {} stacks at most", limits::STACKS)));
        }
        let at = [0, 1].map(|axis| all().map(|(_, rect)| rect.at[axis]).reduce(f64::min).unwrap_or(0.0));
        let counts = [rows.iter().map(Vec::len).max().unwrap_or(0), rows.len()].map(|count| count.max(1));
        let tracks = [0, 1].map(|axis| {
            let size = all().map(|(_, rect)| rect.end()[axis] - at[axis]).fold(0.0, f64::max);
            Tracks::Uneven(
                (1..=counts[axis]).map(|track| size * track as f64 / counts[axis] as f64).collect(),
            )
        });
        self.add_grid(grid, level, at, &tracks)?;
        let corner = self.level_rect(level).at;
        for (y, row) in (0..).zip(rows) {
            for (x, &(stack, rect)) in (0..).zip(row) {
                if self.get(stack.grid()).is_some() {
                    return Err(Fault::script("this stack is already laid out"));
                }
                self.install(*stack, grid, [x, y], [1, 1])?;
                self.add_frame(*stack, rect.shifted(corner))?;
                let id = self.count(self.realm().serial(), 1);
                self.set(stack.id(), id);
                self.set(stack.number(), self.values(self.realm().stacks()).len() as i32);
                self.push(self.realm().stacks(), stack)?;
            }
        }
        Ok(())
    }

    pub fn lay_stack(&mut self, stack: CardStack, level: Level, rect: Rect) -> Result<()> {
        let grid: Grid = self.make()?;
        self.hold(grid.name(), self.held(stack.name()));
        self.lay_stacks(grid, level, &[vec![(stack, rect)]])
    }

    pub fn birth(&mut self, card: Card) -> i32 {
        if self.get(card.birth()) == 0 {
            let birth = self.count(self.realm().births(), 1);
            self.set(card.birth(), birth);
        }
        self.get(card.birth())
    }

    /// A card gets a new id whenever it is put down, so that no id says where it has been.
    pub(super) fn receive(&mut self, card: Card, stack: CardStack) {
        match self.text(self.rules(stack).face()) {
            "down" => self.set(card.face_down(), true),
            face if face == "up" || !self.text(stack.seat()).is_empty() => self.set(card.face_down(), false),
            _ => {}
        }
        self.birth(card);
        self.set(card.id(), 0);
        self.set(card.home(), self.get(card.home()).or(Some(stack)));
        self.set(self.realm().sided(), self.get(self.realm().sided()) || self.get(card.value()) < 0);
    }

    pub fn put_on(&mut self, card: Card, stack: CardStack) -> Result<()> {
        let spot: Option<Spot> = self.spot_of(*stack);
        self.place(
            *card,
            spot.ok_or_else(|| Fault::script("this stack has not been laid out: see `&add-stack`"))?,
        )
    }

    /// Puts a stack's own cards in this order, from the bottom. Each stays the way up that it is.
    pub fn restack(&mut self, stack: CardStack, cards: &[Card]) -> Result<()> {
        self.heap.pay(10 * cards.len())?;
        let others =
            Vec::from_iter(self.piled(stack.top()).into_iter().filter(|&thing| !self.is::<Card>(thing)));
        self.set(stack.top(), None);
        for card in cards {
            self.set(card.id(), 0);
            self.stack_on(stack.top(), **card);
        }
        others.into_iter().for_each(|thing| self.stack_on(stack.top(), thing));
        Ok(())
    }

    /// By suit, with the colours apart, and then by rank.
    pub fn sort(&mut self, stack: CardStack) -> Result<()> {
        let mut cards = self.cards(stack);
        let suit = |card: &Card| {
            ["spades", "hearts", "clubs", "diamonds"].iter().position(|&suit| suit == self.text(card.suit()))
        };
        cards.sort_by_key(|card| (suit(card), self.get(card.rank()), self.get(card.value())));
        self.restack(stack, &cards)
    }

    /// Names a playing card as moves do.
    pub(super) fn make_playing(&mut self, card: Card, rank: usize, suit: usize) -> Result<()> {
        self.set(card.rank(), rank as i32);
        self.write(card.suit(), deck::SUITS[suit])?;
        self.write(card.name(), &deck::name(rank, suit))
    }

    /// The 52 cards, face down, as copies of a model if there is one.
    pub fn add_deck(&mut self, stack: CardStack, model: Option<Card>) -> Result<()> {
        for (suit, rank) in (0..4).flat_map(|suit| (1..=13).map(move |rank| (suit, rank))) {
            let card: Card = match model {
                Some(model) => Card::of(self.copy(*model)?.address()),
                None => self.make()?,
            };
            [card.can_drag(), card.can_drop()]
                .into_iter()
                .filter(|_| model.is_none())
                .for_each(|flag| self.set(flag, true));
            self.set(card.face_down(), true);
            self.make_playing(card, rank, suit)?;
            self.put_on(card, stack)?;
        }
        Ok(())
    }
}
