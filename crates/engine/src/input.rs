//! What goes into a match, and why it may be turned away.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A seat, by its place in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SeatId(pub u8);

impl SeatId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// With the game and the inputs, this decides all that happens in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Setup {
    pub seed: u64,
    /// How many seats there are, or `None` for the fewest that the game allows.
    pub players: Option<u32>,
}

/// One thing that happens to a match from outside. Its JSON is a stored format: databases and
/// replays hold it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    Move {
        seat: String,
        #[serde(rename = "move")]
        text: String,
    },
    /// Takes back the seat's last choice in this turn.
    Undo {
        seat: String,
    },
    Resign {
        seat: String,
    },
    /// The seat's clock ran out, which puts it out of the game as resigning does.
    Timeout {
        seat: String,
    },
}

impl Input {
    pub fn seat(&self) -> &str {
        match self {
            Self::Move { seat, .. }
            | Self::Undo { seat }
            | Self::Resign { seat }
            | Self::Timeout { seat } => seat,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// The rules say no: out of turn, not an option, too late, or a wrong number of players.
    Illegal,
    /// The script went wrong.
    Fault,
    /// The script used all the fuel that it was given.
    OutOfFuel,
}

/// Why an input changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub kind: RefusalKind,
    /// For the player who acted. A fault's reason names its line and the calls that led there.
    pub reason: String,
    /// For the designer's terminal: a fault with its source lines.
    pub report: Option<String>,
    /// The line of the script at which a fault arose.
    pub line: Option<u32>,
}

impl Refusal {
    pub fn illegal(reason: impl Into<String>) -> Self {
        Self { kind: RefusalKind::Illegal, reason: reason.into(), report: None, line: None }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Refusal {}
