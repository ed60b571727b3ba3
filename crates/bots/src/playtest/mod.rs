//! Tries a game out with bots and random players, for its designer.
//!
//! Each game depends only on the seed and its number, so they may be played in any order, on any thread.

mod coverage;
mod findings;
mod summary;
mod trial;
mod visit;

use clix_engine::{Game, Report, Rng, Setup};

use crate::{hashing, limits};
pub use findings::{Fault, Findings, Rate, Rates, Recording};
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
    game: Game,
    /// The same game, compiled for coverage.
    traced: Game,
    setup: Setup,
    picks: usize,
}

impl Playtest {
    /// Unless `setup` has a number of seats, every number is tried. A game is given up after so many picks.
    pub fn new(game: Game, setup: Setup, picks: usize) -> Result<Self, Report> {
        Ok(Self { traced: game.traced()?, game, setup, picks })
    }

    /// The picks after which a game is usually taken never to end.
    pub fn usual_picks(game: &Game) -> u32 {
        if game.is_world() { limits::PLAYTEST_MOVES } else { limits::PLAYTEST_PICKS }
    }

    /// Plays one game.
    pub fn play(&self, number: u64) -> Trial {
        let mut rng = Rng::new(hashing::of_words([self.setup.seed, 1, number]));
        let (fewest, most) = self.game.players().into_inner();
        let most = if self.game.has_turns() { most } else { most.min(fewest + limits::PLAYTEST_VISITORS) };
        let seats = self.setup.players.unwrap_or(fewest + rng.below((most - fewest) as usize + 1) as u32);
        // A short seed is easy to give to `clix sim`.
        let setup = Setup { seed: rng.bits() >> 34, players: Some(seats), ..self.setup.clone() };
        let lineup = match number % 8 {
            0 | 4 => Lineup::Random,
            _ if !self.game.has_turns() => Lineup::Bots,
            1 => Lineup::Bots,
            5 => Lineup::OneBot((number / 8 % u64::from(seats.max(1))) as usize),
            _ => Lineup::Random,
        };
        match (&self.game, &self.traced) {
            (Game::Board(game), Game::Board(traced)) => {
                Trial::play([game, traced], self.picks, number, setup, lineup, rng)
            }
            _ => visit::play(self, number, setup, lineup, rng),
        }
    }

    /// Nothing yet, to add the games to.
    pub fn findings(&self) -> Findings {
        Findings::new(self.traced.clone(), self.traced.lines().clone(), self.picks)
    }
}
