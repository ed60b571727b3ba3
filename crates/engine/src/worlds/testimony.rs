//! What one seat has seen of a game of turns, and matches that are imagined from that alone.
//!
//! An imagined match is played from its start, with other chance. Each shuffle puts the cards that the seat saw later
//! where they really were, and the others at random. Any other draw, and any other seat's answer, is guessed until
//! the seat would have seen the same. So the script works out its own secrets afresh, and none is copied.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use clix_world::live::Die;
use siphasher::sip::SipHasher13;

use super::dealer::{Dealer, Order};
use super::host::Stage;
use super::matches::lasting;
use super::turns::is_gesture;
use super::{WorldGame, WorldMatch};
use crate::{Input, Rng, SeatId, Setup, limits};

/// Guesses at one input's chance.
const GUESSES: usize = 100;

#[derive(Debug)]
enum Heard {
    Start,
    Input(Input),
    /// Another seat answered a question.
    Answer(SeatId),
}

#[derive(Debug)]
struct Step {
    heard: Heard,
    has_rolled: bool,
    /// Of what the seat saw after it.
    print: u64,
}

#[derive(Debug)]
pub struct Testimony {
    game: Arc<WorldGame>,
    /// With no seed.
    setup: Setup,
    seat: SeatId,
    orders: Arc<[Order]>,
    steps: Vec<Step>,
}

impl Stage<'_, '_> {
    /// A hash of the cards, the dice, the lines and the figures that a seat sees, with the births of the cards that it knows.
    fn glimpse(&self, seat: SeatId) -> (u64, Vec<i32>) {
        let (world, mut hasher, mut known) = (&self.world, SipHasher13::new(), Vec::new());
        let Some(player) = self.player(seat) else { return Default::default() };
        for stack in self.stacks_in_sight(*player) {
            for (place, card) in self.shown_cards(stack) {
                let birth =
                    self.knows(world.text(player.seat()), card, stack).then(|| world.get(card.birth()));
                let pips = birth.and(world.cast::<Die>(card)).map(|die| world.get(die.pips()));
                (world.get(stack.number()), place as u32, birth, pips).hash(&mut hasher);
                known.extend(birth);
            }
        }
        let lines = world.get(player.log()).into_iter().flat_map(|log| world.each(log.lines()).rev().take(8));
        lines.for_each(|line| world.text(line.text()).hash(&mut hasher));
        self.present().into_iter().for_each(|player| self.figures(player).hash(&mut hasher));
        (self.waiting(), self.question(player)).hash(&mut hasher);
        (hasher.finish(), known)
    }
}

impl Testimony {
    /// The only place where a bot's side reads the true match.
    pub fn of(played: &WorldMatch, seat: SeatId) -> Option<Self> {
        let mut real = WorldMatch::empty(played.game().clone(), played.setup().clone()).ok()?;
        let name = played.seats()[seat.index()].clone();
        real.dealer = Some(Box::new(Dealer::Noting {
            seat: name,
            orders: Vec::new(),
            played: None,
            landed: Vec::new(),
            has_rolled: false,
        }));
        // By birth: how many shuffles there had been when the card was last seen.
        let (mut seen, mut steps) = (BTreeMap::new(), Vec::new());
        let counts = |input: &&Input| {
            !matches!(input, Input::Exhausted { .. })
                && !matches!(input, Input::Move { text, .. } if is_gesture(text))
        };
        for input in [None].into_iter().chain(lasting(played.inputs()).into_iter().filter(counts).map(Some)) {
            let mover = input
                .filter(|input| matches!(input, Input::Move { .. }))
                .and_then(|input| real.seat(input.seat()?));
            let answerer = mover.filter(|&other| {
                other != seat
                    && real.study(|runner| {
                        runner.stage().player(other).is_some_and(|own| runner.stage().question(own).is_some())
                    })
            });
            let before = if let Some(Dealer::Noting { orders, .. }) = real.dealer.as_deref() {
                orders.len()
            } else {
                0
            };
            match input {
                None => real.begin(limits::FUEL).ok()?,
                Some(input) => real.apply_within(input, limits::FUEL).ok()?,
            };
            let (print, known) = real.study(|runner| runner.stage().glimpse(seat));
            let Some(Dealer::Noting { orders, played, landed, has_rolled, .. }) = real.dealer.as_deref_mut()
            else {
                return None;
            };
            let is_known = played.is_some_and(|played| {
                landed.contains(&played.birth)
                    || known.contains(&played.birth)
                    || mover == Some(seat) && seen.get(&played.birth) == Some(&before)
            });
            seen.extend(
                landed
                    .drain(..)
                    .map(|birth| (birth, before))
                    .chain(known.into_iter().map(|birth| (birth, orders.len()))),
            );
            let heard = match (input, answerer, played.take()) {
                (None, ..) => Heard::Start,
                (_, Some(other), _) => Heard::Answer(other),
                (Some(Input::Move { seat, .. }), _, Some(card)) => {
                    let from = if is_known {
                        card.birth.to_string()
                    } else {
                        format!("{}.{}", card.from.0, card.from.1)
                    };
                    Heard::Input(Input::Move { seat: seat.clone(), text: format!("%{from}>{}", card.to) })
                }
                (Some(input), ..) => Heard::Input(input.clone()),
            };
            steps.push(Step { heard, has_rolled: std::mem::take(has_rolled), print });
        }
        let Dealer::Noting { orders, .. } = *real.dealer.take()? else { return None };
        let places = real.study(|runner| {
            let world = runner.stage().world;
            let cards = world.each(world.realm().stacks()).flat_map(|stack| world.cards(stack));
            BTreeMap::from_iter(cards.map(|card| world.get(card.birth())).zip(0..))
        });
        let order = |(number, births): (usize, &Vec<i32>)| {
            let known =
                Vec::from_iter(births.iter().map(|birth| {
                    seen.get(birth).is_some_and(|&shuffles| shuffles > number).then_some(*birth)
                }));
            let mut unknown = Vec::from_iter((0..births.len()).filter(|&place| known[place].is_none()));
            // By where each lies now, unless it has been shuffled again.
            unknown.sort_by_key(|&place| {
                places
                    .get(&births[place])
                    .filter(|_| !orders[number + 1..].iter().any(|later| later.contains(&births[place])))
            });
            Order { known, unknown }
        };
        let (orders, setup) =
            (orders.iter().enumerate().map(order).collect(), Setup { seed: 0, ..played.setup().clone() });
        Some(Self { game: played.game().clone(), setup, seat, orders, steps })
    }

    /// The inputs that one imagining takes.
    pub fn length(&self) -> usize {
        self.steps.len()
    }

    /// A match that may be the real one, with whether the seat would have seen all the same in it.
    pub fn imagine(&self, rng: &mut Rng) -> Option<(WorldMatch, bool)> {
        let (mut imagined, mut agrees) =
            (WorldMatch::empty(self.game.clone(), self.setup.clone()).ok()?, true);
        imagined.dealer = Some(Box::new(Dealer::Stacking(self.orders.clone(), Rng::new(rng.bits()))));
        for step in &self.steps {
            let is_unsure = step.has_rolled || matches!(step.heard, Heard::Answer(_));
            let before = is_unsure.then(|| imagined.clone());
            let mut fits = self.follow(&mut imagined, step, rng);
            for before in std::iter::repeat_n(before.as_ref(), GUESSES).flatten() {
                if fits == Some(true) {
                    break;
                }
                let mut other = before.clone();
                if let also @ Some(_) = self.follow(&mut other, step, rng) {
                    (imagined, fits) = (other, also);
                }
            }
            agrees &= fits?;
            imagined.inputs.clear();
        }
        imagined.dealer = None;
        imagined.reseed(rng.bits());
        Some((imagined, agrees))
    }

    /// `None` if it is refused.
    fn follow(&self, imagined: &mut WorldMatch, step: &Step, rng: &mut Rng) -> Option<bool> {
        imagined.reseed(rng.bits());
        match &step.heard {
            Heard::Start => imagined.begin(limits::FUEL).ok()?,
            Heard::Input(input) => imagined.apply_within(input, limits::FUEL).ok()?,
            Heard::Answer(other) => {
                let mut choices =
                    imagined.guess(*other)?.legal.unwrap_or_else(|| vec![rng.below(10).to_string()]);
                let (seat, text) =
                    (imagined.seats()[other.index()].clone(), choices.swap_remove(rng.below(choices.len())));
                imagined.apply_within(&Input::Move { seat, text }, limits::FUEL).ok()?
            }
        };
        Some(imagined.study(|runner| runner.stage().glimpse(self.seat)).0 == step.print)
    }
}

impl WorldMatch {
    /// For a copy whose future is only imagined.
    pub fn reseed(&mut self, seed: u64) {
        self.setup.seed = seed;
    }
}
