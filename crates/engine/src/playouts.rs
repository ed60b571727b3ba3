//! Whole games of random choices, which is what `clix bench` times.

use std::sync::Arc;

use crate::{BoardGame, Env, Position, Refusal, Rng, Setup, limits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Playouts {
    pub picks: u64,
    /// Games that were given up at [`limits::PLAYOUT`] picks.
    pub unfinished: u64,
}

/// Plays games to their ends, choosing uniformly at every pick. A fault stops them all.
pub fn playouts(game: &Arc<BoardGame>, setup: &Setup, games: u64) -> Result<Playouts, Refusal> {
    let (mut rng, env, mut totals) = (Rng::new(setup.seed), &mut Env::default(), Playouts::default());
    let opening = Position::start(game.clone(), setup, env)?;
    let mut position = opening.clone();
    for _ in 0..games {
        if opening.draws() == 0 {
            position.clone_from(&opening);
            position.reseed(rng.bits());
        } else {
            position = Position::start(game.clone(), &Setup::new(rng.bits(), setup.players), env)?;
        }
        let mut picks = 0;
        while !position.is_over() && picks < limits::PLAYOUT {
            position.choose_at_random(&mut rng, env)?;
            picks += 1;
        }
        totals.picks += picks;
        totals.unfinished += u64::from(!position.is_over());
    }
    Ok(totals)
}
