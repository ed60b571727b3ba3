//! How long a bot thinks.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::limits;

/// A search ends when it has used its playouts or its fuel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub(crate) playouts: u64,
    pub(crate) fuel: u64,
    /// For making its guesses agree with what it has seen since its last pick.
    pub(crate) repair_fuel: u64,
}

impl Effort {
    /// That many playouts, or fewer in a game whose moves are very slow.
    pub fn playouts(playouts: u64) -> Self {
        let fuel = playouts.saturating_mul(limits::PLAYOUT_FUEL).max(4 * limits::MOVE_FUEL);
        Self { playouts, fuel, repair_fuel: playouts.clamp(100, 4000) * limits::REPAIR_FUEL }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    /// Takes a win in one move, and often misses a threat.
    Easy,
    Medium,
    /// Thinks for about two seconds.
    Hard,
}

impl Strength {
    /// The longest that a host lets it think about a move.
    pub fn patience(self) -> Duration {
        Duration::from_millis([300, 1000, 3000][self as usize])
    }

    pub fn effort(self) -> Effort {
        match self {
            Self::Easy => Effort { playouts: 30, fuel: 50_000_000, repair_fuel: 15_000_000 },
            Self::Medium => Effort { playouts: 1500, fuel: 150_000_000, repair_fuel: 80_000_000 },
            Self::Hard => Effort { playouts: 400_000, fuel: 600_000_000, repair_fuel: 200_000_000 },
        }
    }
}
