//! A player for one seat.

use clix_engine::{BoardMatch, Match, Position, Rng, SeatId};

use crate::belief::Belief;
use crate::search::{self, Problem};
use crate::witness::Witness;
use crate::words::Words;
use crate::{Effort, limits};

/// Glimpses whose lines may suggest what to type.
const RECENT: usize = 4;
/// Worlds that a search is given, however few playouts there are for each option.
const FEWEST_WORLDS: usize = 6;

/// It keeps what it has worked out, which saves time and changes none of its moves.
#[derive(Debug)]
pub struct Bot {
    seat: SeatId,
    witness: Option<Witness>,
    belief: Option<Belief>,
}

impl Bot {
    pub fn new(seat: SeatId) -> Self {
        Self { seat, witness: None, belief: None }
    }

    /// The same as [`Self::choose`], in a game of either language.
    pub fn choose_in(
        &mut self,
        played: &mut Match,
        effort: Effort,
        seed: u64,
        stop: &dyn Fn() -> bool,
    ) -> Option<String> {
        match played {
            Match::Board(played) => self.choose(played, effort, seed, stop),
            Match::World(played) => crate::cards::choose(played, self.seat, effort, seed, stop),
        }
    }

    /// A legal move, or `None` if the seat has none. It depends only on what the seat has seen, the effort
    /// and the seed, unless `stop` says that time is up: then it is the best so far.
    pub fn choose(
        &mut self,
        played: &BoardMatch,
        effort: Effort,
        seed: u64,
        stop: &dyn Fn() -> bool,
    ) -> Option<String> {
        let (ask, mut rng) = (played.ask(self.seat)?, Rng::new(seed));
        if let Some([only]) = ask.legal.as_deref() {
            return Some(only.clone());
        }
        let each = effort.playouts / ask.legal.as_ref().map_or(limits::WORLDS, Vec::len).max(1) as u64;
        let count = each.clamp(FEWEST_WORLDS as u64, limits::WORLDS as u64) as usize;
        let worlds = self.imagine(played, effort, count, Rng::new(rng.bits()), stop).unwrap_or_default();

        let glimpses = self.witness.iter().flat_map(|witness| witness.glimpses().iter().rev().take(RECENT));
        let lines = glimpses.flat_map(|glimpse| &glimpse.lines);
        let words = Words::default()
            .and(worlds.iter().flat_map(Position::variables))
            .and_heard([&ask.prompt].into_iter().chain(lines).map(String::as_str))
            .and_script(played.game())
            .list;
        // The seat's own options are no secret from it, whatever the worlds offer.
        let mut keys = Vec::new();
        search::option_keys(played.position(), self.seat, &words, &mut keys);
        let problem = Problem { seat: self.seat, worlds: &worlds, keys: &keys, words: &words };
        let choice =
            if worlds.is_empty() { rng.below(keys.len()) } else { search::best(&problem, effort, rng, stop) };
        ask.legal.unwrap_or(words).into_iter().nth(choice)
    }

    /// States that agree with what the seat has seen. `None` if the game cannot be played again.
    fn imagine(
        &mut self,
        played: &BoardMatch,
        effort: Effort,
        count: usize,
        rng: Rng,
        stop: &dyn Fn() -> bool,
    ) -> Option<Vec<Position>> {
        self.witness = Witness::of(played, self.seat, self.witness.take());
        let (game, seats, glimpses) =
            (played.game(), played.seats().len(), self.witness.as_ref()?.glimpses());
        let kept =
            self.belief.take().filter(|belief| belief.leads_to(game, seats, glimpses, effort.repair_fuel));
        self.belief = kept.or_else(|| Belief::new(game, seats, self.seat, effort.repair_fuel));
        Some(self.belief.as_mut()?.worlds(glimpses, count, rng, stop))
    }
}
