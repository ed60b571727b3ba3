//! Plays imagined moves, with dice of its own, and counts what they cost.

use std::collections::BTreeSet;

use clix_engine::{Answer, CellSight, Chance, Env, Event, Position, RefusalKind, Rng, SeatId, Viewers};

use crate::{hashing, limits};

/// What the engine does around a script, in fuel.
const MOVE_COST: u64 = 100;
/// A refusal is put into words.
const REFUSAL_COST: u64 = 2000;
/// How many options are tried in search of one that is accepted, or that wins.
const TRIES: usize = 200;

/// Fills `keys` with a number for each of a seat's options, all different. A seat that is to type has `words`.
pub(crate) fn option_keys(position: &Position, seat: SeatId, words: &[String], keys: &mut Vec<u64>) {
    position.option_keys(seat, keys);
    if position.option_count(seat).is_none() {
        return keys.extend(words.iter().map(|word| hashing::of_text(word)));
    }
    if keys.is_sorted_by(|first, second| first < second) {
        return;
    }
    let mut met = BTreeSet::new();
    let mut copies = 0;
    for key in keys {
        while !met.insert(*key) {
            copies += 1;
            *key = hashing::mix(*key, copies);
        }
    }
}

/// What chance did during one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Luck {
    /// A hash of the dice that all saw; 0 for none.
    pub dice: u64,
    pub hidden: bool,
}

impl Luck {
    pub fn is_none(self) -> bool {
        self == Self::default()
    }
}

struct Cup<'a> {
    rng: &'a mut Rng,
    luck: &'a mut Luck,
}

impl Chance for Cup<'_> {
    fn draw(&mut self, bound: u64, shown: bool) -> u64 {
        let value = self.rng.draw(bound, shown);
        if shown {
            self.luck.dice = hashing::mix(self.luck.dice, value);
        } else {
            self.luck.hidden |= bound > 1;
        }
        value
    }
}

pub(super) struct Sandbox<'a> {
    pub position: Position,
    pub rng: Rng,
    pub spent: u64,
    /// Of the last move, even if it was refused.
    pub luck: Luck,
    spare: Position,
    words: &'a [String],
    events: Vec<Event>,
    cells: Vec<CellSight>,
    keys: Vec<u64>,
}

impl<'a> Sandbox<'a> {
    pub fn new(position: Position, words: &'a [String], rng: Rng) -> Self {
        let (events, cells, keys) = Default::default();
        Self {
            spare: position.clone(),
            position,
            rng,
            spent: 0,
            luck: Luck::default(),
            words,
            events,
            cells,
            keys,
        }
    }

    pub fn enter(&mut self, world: &Position) {
        self.spent += MOVE_COST + world.size() as u64 / 8;
        self.position.clone_from(world);
    }

    /// Who acts next. Of seats that play together, the last to act goes on.
    #[inline]
    pub fn actor(&self, last: SeatId) -> Option<SeatId> {
        let waiting = self.position.waiting();
        if waiting.has(Some(last)) { Some(last) } else { waiting.seats().next() }
    }

    #[inline]
    pub fn option_count(&self, seat: SeatId) -> usize {
        self.position.option_count(seat).unwrap_or(self.words.len())
    }

    pub fn option_keys(&mut self, seat: SeatId) -> &[u64] {
        option_keys(&self.position, seat, self.words, &mut self.keys);
        self.spent += 10 * self.keys.len() as u64;
        &self.keys
    }

    /// With `listen`, [`Self::appearance`] covers what the move says.
    #[inline]
    pub fn play(&mut self, seat: SeatId, option: usize, listen: bool) -> Result<(), RefusalKind> {
        let answer = match self.position.option_count(seat) {
            Some(_) => Answer::Option(option),
            None => Answer::Typed(&self.words[option]),
        };
        self.luck = Luck::default();
        self.events.clear();
        let mut env = Env {
            fuel: limits::MOVE_FUEL,
            chance: Some(&mut Cup { rng: &mut self.rng, luck: &mut self.luck }),
            events: listen.then_some(&mut self.events),
            ..Env::default()
        };
        let outcome = self.position.choose(seat, answer, &mut env).map_err(|refusal| refusal.kind);
        let overhead = if outcome.is_ok() { MOVE_COST } else { REFUSAL_COST };
        self.spent += overhead + limits::MOVE_FUEL.saturating_sub(self.position.fuel_left());
        outcome
    }

    /// Says whether it found a move that the game accepts.
    #[inline]
    pub fn play_any(&mut self, seat: SeatId) -> bool {
        let count = self.option_count(seat);
        let first = self.rng.below(count);
        for option in (first..count).chain(0..first).take(TRIES) {
            match self.play(seat, option, false) {
                Ok(()) => return true,
                Err(RefusalKind::OutOfFuel) => break,
                Err(_) => {}
            }
        }
        false
    }

    /// Whether one of a seat's options wins for it alone, with no luck. Looks until `fuel` is spent.
    pub fn can_win(&mut self, seat: SeatId, fuel: u64) -> bool {
        self.spare.clone_from(&self.position);
        (0..self.option_count(seat).min(TRIES)).any(|option| {
            let is_played = self.spent <= fuel && self.play(seat, option, false).is_ok();
            let wins = is_played && self.luck.is_none() && self.position.winners() == Viewers::of(Some(seat));
            self.spent += self.spare.size() as u64 / 8;
            self.position.clone_from(&self.spare);
            wins
        })
    }

    pub fn fingerprint(&mut self) -> u64 {
        self.spent += 2 * self.position.size() as u64;
        self.position.fingerprint()
    }

    /// A hash of all that a seat has to go by after the last move.
    pub fn appearance(&mut self, seat: SeatId) -> u64 {
        self.position.sight(Some(seat), &mut self.cells);
        self.position.option_keys(seat, &mut self.keys);
        self.spent += 5 * self.cells.len() as u64;
        let texts = self.events.iter().filter_map(|event| match event {
            Event::Said(text) | Event::Shown { value: text, .. } => Some(text.as_str()),
            Event::Told(to, text) if *to == seat => Some(text),
            _ => None,
        });
        let texts = texts.chain(self.position.prompt(seat)).map(hashing::of_text);
        hashing::of_words(texts.chain(self.keys.iter().copied()).chain([hashing::of_cells(&self.cells)]))
    }
}
