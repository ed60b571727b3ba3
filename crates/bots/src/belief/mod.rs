//! The states that a match may be in, going only by what one seat has seen.
//!
//! A belief keeps a few candidate histories, extends them by each glimpse, and repairs those that it
//! contradicts. It depends on the glimpses and its fuel alone, never on when it was brought up to date, so
//! a belief that was kept is the one that would be built afresh.

mod edits;
mod explain;
mod history;
mod repair;
mod stage;

use std::sync::Arc;

use clix_engine::{BoardGame, Env, Position, Rng, SeatId, Setup};

use crate::limits;
use crate::seeing::{Cause, Eye, Glimpse, Pick};
use crate::words::Words;
use history::{Candidate, State, guesses};
use repair::{Leeway, Record};
use stage::Stage;

/// Histories that are kept.
const CANDIDATES: usize = 3;
/// Changes that are tried between one world and the next.
const STIRS: usize = 12;
/// Seeds that are tried for a start that does not fault.
const STARTS: u64 = 8;
/// Tries that a span is taken to have failed already, if the seat saw the tile of its pick change.
const PLAIN_TO_SEE: u32 = 30;

#[derive(Clone, Debug)]
pub(crate) struct Belief {
    seat: SeatId,
    words: Arc<Words>,
    rng: Rng,
    /// For repairs, between one of the seat's picks and the next, and how much of that is left.
    fuel: u64,
    fuel_left: u64,
    /// How many glimpses it has taken in, and the last one's trail.
    taken: usize,
    trail: u64,
    /// How many glimpses had one explanation each. Histories begin after those.
    certain: usize,
    /// How many it had taken in when the seat was last asked.
    answered: usize,
    candidates: Vec<Candidate>,
    leeway: Vec<Leeway>,
}

impl Belief {
    /// Before anything is seen. `None` if the game will not start.
    pub fn new(game: &Arc<BoardGame>, seats: usize, seat: SeatId, fuel: u64) -> Option<Self> {
        let start =
            |seed| Position::start(game.clone(), &Setup::new(seed, Some(seats as u32)), &mut Env::default());
        let position = (0..STARTS).find_map(|seed| start(seed).ok())?;
        Some(Self {
            seat,
            words: Arc::new(Words::default().and_script(game)),
            rng: Rng::new(0),
            fuel,
            // A whole deal or map may have to be matched before the first pick.
            fuel_left: 2 * fuel,
            taken: 0,
            trail: 0,
            certain: 0,
            answered: 0,
            candidates: vec![Candidate::from(Arc::new(State { position, eye: Eye::default() }))],
            leeway: Vec::new(),
        })
    }

    /// Whether a new belief would pass through this one on its way through these glimpses.
    pub fn leads_to(&self, game: &Arc<BoardGame>, seats: usize, glimpses: &[Glimpse], fuel: u64) -> bool {
        let position = &self.candidates[0].end.position;
        let last = self.taken.checked_sub(1).and_then(|last| glimpses.get(last));
        Arc::ptr_eq(position.game(), game)
            && (position.seats().len(), self.fuel) == (seats, fuel)
            && last.is_some_and(|last| last.trail == self.trail)
    }

    /// Takes in the glimpses that are new, and gives `count` states that fit them, or come closest; or one,
    /// if no other can be found. Once `stop` says so, the rest is guessed in haste, and that guess is not kept.
    pub fn worlds(
        &mut self,
        glimpses: &[Glimpse],
        count: usize,
        rng: Rng,
        stop: &dyn Fn() -> bool,
    ) -> Vec<Position> {
        while self.taken < glimpses.len() && !stop() {
            self.take_in(glimpses);
        }
        if self.taken < glimpses.len() {
            let mut hasty = Self { fuel: 0, fuel_left: 0, ..self.clone() };
            hasty.candidates.truncate(1);
            (self.taken..glimpses.len()).for_each(|_| hasty.take_in(glimpses));
            return vec![hasty.candidates[0].end.position.clone()];
        }
        let mut worlds = self.sample(glimpses, count, rng, stop);
        let first = worlds[0].fingerprint();
        if worlds[1..].iter().all(|world| world.fingerprint() == first) {
            worlds.truncate(1);
        }
        worlds
    }

    fn sample(&self, glimpses: &[Glimpse], count: usize, rng: Rng, stop: &dyn Fn() -> bool) -> Vec<Position> {
        let (mut candidates, mut leeway) = (self.candidates.clone(), self.leeway.clone());
        let end = State::clone(&candidates[0].end);
        if self.certain == self.taken {
            return vec![end.position];
        }
        let count = count.min(limits::WORLD_WORDS / end.position.size()).max(1);
        let mut stage = Stage::new(self.seat, end, &self.words, rng);
        let mut record = Record { glimpses: &glimpses[self.certain..], leeway: &mut leeway };
        let world = |nth: usize| {
            let candidate = &mut candidates[nth % self.candidates.len()];
            // The first world of each candidate has the furthest to go from it, which every seed shares.
            let (stirs, fuel) =
                (if nth < CANDIDATES { 3 * STIRS } else { STIRS }, self.fuel / 2 / count as u64);
            for _ in 0..stirs {
                if stage.spent > fuel * (nth as u64 + 1) || stop() {
                    break;
                }
                stage.stir(candidate, &mut record);
            }
            candidate.end.position.clone()
        };
        (0..count).map(world).collect()
    }

    fn take_in(&mut self, glimpses: &[Glimpse]) {
        let (glimpse, words) = (&glimpses[self.taken], self.words.clone());
        let end = State::clone(&self.candidates[0].end);
        let mut stage = Stage::new(self.seat, end, &words, Rng::new(self.rng.bits()));
        let was_certain = self.certain == self.taken;
        (self.taken, self.trail) = (self.taken + 1, glimpse.trail);

        let fuel =
            if was_certain { limits::CERTAINTY_FUEL } else { limits::EXPLAINING_FUEL.max(self.fuel / 32) };
        let mut is_certain = was_certain;
        for candidate in &mut self.candidates {
            is_certain &= stage.extend(candidate, glimpse, fuel, was_certain && self.fuel > 0);
        }
        if is_certain {
            self.candidates = vec![Candidate::from(self.candidates[0].end.clone())];
            self.certain = self.taken;
        } else {
            if was_certain && self.fuel > 0 {
                self.candidates.resize(CANDIDATES, self.candidates[0].clone());
            }
            self.leeway.push(first_leeway(&self.candidates[0], glimpse));
            self.mend(&mut stage, &glimpses[self.certain..self.taken]);
        }
        if glimpse.asked {
            (self.fuel_left, self.answered) = (self.fuel, self.taken);
        }
    }

    /// Repairs the closest candidates first, and replaces those that stay behind.
    fn mend(&mut self, stage: &mut Stage<'_>, glimpses: &[Glimpse]) {
        let (news, is_asked) =
            (self.answered.saturating_sub(self.certain), glimpses[glimpses.len() - 1].asked);
        let mut record = Record { glimpses, leeway: &mut self.leeway };
        self.candidates.sort_by_cached_key(Candidate::distance);
        for (rank, candidate) in self.candidates.iter_mut().enumerate() {
            let due = if is_asked { news } else { glimpses.len() - 1 };
            if candidate.spans[due..].iter().all(|span| span.distance == 0) {
                continue;
            }
            let (fuel, spent) =
                (self.fuel_left >> (u32::from(!is_asked) + 2 * u32::from(rank > 0)), stage.spent);
            stage.repair(candidate, &mut record, news, fuel);
            self.fuel_left = self.fuel_left.saturating_sub(stage.spent - spent);
        }
        self.candidates.sort_by_cached_key(Candidate::distance);
        if let Some((best, others)) = self.candidates.split_first_mut().filter(|_| is_asked) {
            others
                .iter_mut()
                .filter(|other| other.distance() > best.distance())
                .for_each(|other| other.clone_from(best));
        }
    }
}

fn first_leeway(candidate: &Candidate, glimpse: &Glimpse) -> Leeway {
    let is_plain = match candidate.spans.last().map(|span| &span.plays[..]) {
        Some([play]) if play.draws.is_empty() => {
            matches!(play.pick, Pick::Option { gist, .. } if glimpse.clues.iter().any(|clue| clue.gist.place == gist.place))
        }
        _ => false,
    };
    Leeway { tries: if is_plain { PLAIN_TO_SEE } else { 0 }, fits: 0 }
}

impl Stage<'_> {
    /// Adds a span for a new glimpse. If `thorough`, says whether it is the only one possible.
    fn extend(&mut self, candidate: &mut Candidate, glimpse: &Glimpse, fuel: u64, thorough: bool) -> bool {
        let (start, index) = (candidate.end.clone(), candidate.spans.len());
        let explanation =
            matches!(glimpse.cause, Cause::Others).then(|| self.explain(&start, glimpse, fuel, thorough));
        self.enter(&start);
        let span = self.act_out(glimpse, explanation.as_ref().map_or(&[], |found| &found.plays));
        let is_guessed = guesses(&span.plays) > 0;
        let is_sole = span.distance == 0 && explanation.map_or(!is_guessed, |found| found.is_sole);
        candidate.rewrite(index, vec![span], Arc::new(self.snapshot()));
        if is_guessed {
            candidate.add_stop(index, start, &mut self.rng);
        }
        is_sole
    }
}
