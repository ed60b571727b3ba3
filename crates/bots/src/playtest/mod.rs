//! Tries a game out with bots and random players, for its designer.
//!
//! Each game depends only on the seed and its number, so they may be played in any order, on any thread.

mod coverage;
mod findings;
mod summary;
mod trial;

use std::sync::Arc;

use clix_engine::{Game, Report, Rng, Setup};

use crate::hashing;
pub use findings::{Fault, Findings, Recording};
pub use summary::Summary;
pub use trial::Trial;

/// Who plays a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lineup {
    /// Quick, and they stumble into every corner of the rules.
    Random,
    /// They reach the ends that take some purpose.
    Bots,
    /// In this seat, among random players.
    OneBot(usize),
}

#[derive(Debug)]
pub struct Playtest {
    game: Arc<Game>,
    /// The same game, compiled for coverage.
    traced: Arc<Game>,
    setup: Setup,
    picks: usize,
}

impl Playtest {
    /// Unless `setup` has a number of seats, every number is tried. A game is given up after so many picks.
    pub fn new(game: Arc<Game>, setup: Setup, picks: usize) -> Result<Self, Report> {
        Ok(Self { traced: Game::compile_for_coverage(game.package().clone())?, game, setup, picks })
    }

    /// Plays one game.
    pub fn play(&self, number: u64) -> Trial {
        let mut rng = Rng::new(hashing::of_words([self.setup.seed, 1, number]));
        let (fewest, most) = self.game.players().into_inner();
        let seats = self.setup.players.unwrap_or(fewest + rng.below((most - fewest) as usize + 1) as u32);
        let lineup = match number % 8 {
            1 => Lineup::Bots,
            5 => Lineup::OneBot((number / 8 % u64::from(seats.max(1))) as usize),
            _ => Lineup::Random,
        };
        // A short seed is easy to give to `clix sim`.
        let setup = Setup { seed: rng.bits() >> 34, players: Some(seats) };
        Trial::play(self, number, setup, lineup, rng)
    }

    /// Nothing yet, to add the games to.
    pub fn findings(&self) -> Findings {
        Findings::new(self.game.clone(), self.traced.lines().clone(), self.picks)
    }
}
