//! A player for one seat.

use clix_engine::{Match, Rng, SeatId};

use crate::Effort;
use crate::search::{self, Problem};

#[derive(Debug)]
pub struct Bot {
    seat: SeatId,
}

impl Bot {
    pub fn new(seat: SeatId) -> Self {
        Self { seat }
    }

    /// A legal move, or `None` if the seat has none. Once `stop` says so, it is the best so far.
    pub fn choose(
        &mut self,
        played: &Match,
        effort: Effort,
        seed: u64,
        stop: &dyn Fn() -> bool,
    ) -> Option<String> {
        let words: Vec<String> = (0..10).map(|digit| digit.to_string()).collect();
        let legal = played.ask(self.seat)?.legal.unwrap_or_else(|| words.clone());
        let (worlds, mut keys) = ([played.position().clone()], Vec::new());
        search::option_keys(&worlds[0], self.seat, &words, &mut keys);
        let problem = Problem { seat: self.seat, worlds: &worlds, certain: true, keys: &keys, words: &words };
        legal.into_iter().nth(search::best(&problem, effort, Rng::new(seed), stop))
    }
}
