//! One game of a playtest. As in a real match, a move that faults is refused and its player tries another.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use clix_engine::view::Ask;
use clix_engine::{Answer, BoardGame, BoardMatch, Input, Match, Refusal, RefusalKind, Rng, SeatId, Setup};

use super::Lineup;
use super::coverage::Coverage;
use super::findings::{Fault, FaultKey, Recording};
use crate::search::shuffled;
use crate::words::Words;
use crate::{Bot, Effort, limits};

/// Enough to play with a purpose, and little enough to play many games.
pub(super) const EFFORT: Effort = Effort { playouts: 100, fuel: 1_000_000, repair_fuel: 1_000_000 };
/// Faults at one pick, after which the game is given up.
const FAULTS: usize = 200;
/// `score` and `look` are run after one pick in this many, and at both ends of a game.
const INSPECTION: usize = 8;

#[derive(Clone, Debug)]
pub(super) enum Ending {
    /// With its winners.
    Finished(Vec<SeatId>),
    Endless(Recording),
    /// A fault left no way on, or a world was left running.
    Stopped,
}

/// How one game went.
#[derive(Debug)]
pub struct Trial {
    pub(super) number: u64,
    pub(super) lineup: Lineup,
    pub(super) seats: Vec<String>,
    pub(super) ending: Ending,
    pub(super) turns: u32,
    pub(super) faults: BTreeMap<FaultKey, Fault>,
    pub(super) lines: BTreeSet<u32>,
}

struct Table {
    number: u64,
    played: BoardMatch,
    rng: Rng,
    bots: BTreeMap<SeatId, Bot>,
    words: Option<Words>,
    coverage: Coverage,
    faults: BTreeMap<FaultKey, Fault>,
}

/// What came of asking a seat to act.
enum Attempt {
    Made,
    /// Every option is a dead end.
    Cornered,
    Faulted,
}

impl Trial {
    pub(super) fn unstarted(
        number: u64,
        lineup: Lineup,
        setup: Setup,
        refusal: Refusal,
        lines: BTreeSet<u32>,
    ) -> Self {
        let recording = Recording { setup, played: None, refused: None };
        let faults = [(FaultKey::of(&refusal), Fault::first(refusal, number, recording))].into();
        Self { number, lineup, seats: Vec::new(), ending: Ending::Stopped, turns: 0, faults, lines }
    }

    pub(super) fn play(
        [game, traced]: [&Arc<BoardGame>; 2],
        picks: usize,
        number: u64,
        setup: Setup,
        lineup: Lineup,
        rng: Rng,
    ) -> Self {
        let (opening, mut coverage) = (BoardMatch::start(game.clone(), setup.clone()), Coverage::default());
        coverage.start(traced, &setup, opening.as_ref().err());
        let played = match opening {
            Ok(played) => played,
            Err(refusal) => return Self::unstarted(number, lineup, setup, refusal, coverage.lines),
        };
        let seats = played.seats().to_vec();
        let is_bot = |seat: &SeatId| lineup == Lineup::Bots || lineup == Lineup::OneBot(seat.index());
        let bots =
            (0..seats.len() as u16).map(SeatId).filter(is_bot).map(|seat| (seat, Bot::new(seat))).collect();
        let mut table = Table { number, played, rng, bots, words: None, coverage, faults: BTreeMap::new() };
        let ending = table.play_out(picks);
        let (turns, faults, lines) = (table.played.turn(), table.faults, table.coverage.lines);
        Self { number, lineup, seats, ending, turns, faults, lines }
    }
}

impl Table {
    fn play_out(&mut self, picks: usize) -> Ending {
        loop {
            let (made, is_over) = (self.played.inputs().len(), self.played.position().is_over());
            if made == 0 || is_over || self.rng.below(INSPECTION) == 0 {
                self.coverage.inspect().into_iter().for_each(|refusal| self.note(refusal, None));
            }
            if is_over {
                return Ending::Finished(self.played.position().winners().seats().collect());
            }
            if made >= picks {
                return Ending::Endless(self.recording(None));
            }
            if made == limits::PLAYTEST_BOT_PICKS {
                self.bots.clear();
            }
            if !self.advance() {
                return Ending::Stopped;
            }
        }
    }

    /// Has any waiting seat act, and says whether one could.
    fn advance(&mut self) -> bool {
        let (waiting, mut is_faulted) = (self.played.waiting(), false);
        for index in shuffled(waiting.len(), &mut self.rng) {
            match self.act(waiting[index]) {
                Attempt::Made => return true,
                Attempt::Cornered => {}
                Attempt::Faulted => is_faulted = true,
            }
        }
        if !is_faulted {
            let reason = "The game is stuck: every choice leads to a pick that has no options.";
            self.note(Refusal::illegal(reason), None);
        }
        false
    }

    fn act(&mut self, seat: SeatId) -> Attempt {
        let Some(ask) = self.played.ask(seat) else { return Attempt::Cornered };
        let (name, may_undo) = (self.played.seats()[seat.index()].clone(), ask.undo);
        if !may_undo {
            self.coverage.commit();
        }
        let mut faults = 0;
        for (index, text) in self.choices(seat, ask) {
            let input = Input::Move { seat: name.clone(), text: text.clone() };
            let refusal = self.played.apply(&input).err();
            self.coverage.choose(seat, index.map_or(Answer::Typed(&text), Answer::Option), refusal.as_ref());
            let Some(refusal) = refusal else { return Attempt::Made };
            if refusal.kind != RefusalKind::Illegal {
                faults += if refusal.kind == RefusalKind::OutOfFuel { FAULTS } else { 1 };
                self.note(refusal, Some(input));
            }
            if faults >= FAULTS {
                break;
            }
        }
        if faults > 0 {
            return Attempt::Faulted;
        }
        if may_undo && self.played.apply(&Input::Undo { seat: name }).is_ok() {
            self.coverage.undo();
            return Attempt::Made;
        }
        Attempt::Cornered
    }

    /// A seat's moves in the order that it tries them, each with its option's index unless it is typed.
    fn choices(&mut self, seat: SeatId, ask: Ask) -> Vec<(Option<usize>, String)> {
        let is_typed = ask.legal.is_none();
        let mut texts = ask.legal.unwrap_or_else(|| {
            let words = self.words.get_or_insert_with(|| Words::default().and_script(self.played.game()));
            words.list.clone()
        });
        let seed = self.rng.bits();
        let best = self.bots.get_mut(&seat).and_then(|bot| bot.choose(&self.played, EFFORT, seed, &|| false));
        let order = shuffled(texts.len(), &mut self.rng).into_iter();
        let mut choices: Vec<_> =
            order.map(|index| ((!is_typed).then_some(index), std::mem::take(&mut texts[index]))).collect();
        if let Some(best) = best {
            match choices.iter().position(|(_, text)| *text == best) {
                Some(place) => choices.swap(0, place),
                None => choices.insert(0, (None, best)),
            }
        }
        choices
    }

    fn note(&mut self, refusal: Refusal, refused: Option<Input>) {
        let key = FaultKey::of(&refusal);
        if !self.faults.contains_key(&key) {
            self.faults.insert(key, Fault::first(refusal, self.number, self.recording(refused)));
        }
    }

    fn recording(&self, refused: Option<Input>) -> Recording {
        Recording {
            setup: self.played.setup().clone(),
            played: Some(Box::new(Match::Board(self.played.clone()))),
            refused,
        }
    }
}
