//! What goes into a match, and why it may be turned away.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A seat, by its place in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SeatId(pub u16);

impl SeatId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// With the game and the inputs, this decides all that happens in a match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Setup {
    pub seed: u64,
    /// How many seats there are, or `None` for the game's default.
    pub players: Option<u32>,
    /// Those of the game's options that were chosen.
    pub options: BTreeMap<String, String>,
}

impl Setup {
    pub fn new(seed: u64, players: Option<u32>) -> Self {
        Self { seed, players, options: BTreeMap::new() }
    }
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
    /// A player comes to a world, or comes back. For one who is there, it changes their name.
    Join {
        seat: String,
        name: Option<String>,
        /// The shape of their handle, or `None` to leave it as it is.
        square: Option<bool>,
        /// What they bring from their account, or `None` to leave that as it is.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        profile: Option<Box<Profile>>,
    },
    Leave {
        seat: String,
    },
    Tick {
        count: u32,
    },
    /// A seat's controls have changed, in a game that has a stick.
    Controls {
        seat: String,
        /// In hundredths, to the right and down.
        stick: [i8; 2],
        held: Vec<String>,
    },
    /// The script is to play the seat, which joins if it must, or is to give it back.
    Bot {
        seat: String,
        plays: bool,
    },
    /// The payment that the seat was asked for has been made, or else has not for this reason.
    Settled {
        seat: String,
        failure: Option<String>,
    },
    /// This handler of the next input, or of the start, ran out of fuel, memory or depth. With `rest`, those
    /// after it in the same move or tick did not run.
    Exhausted {
        run: u32,
        rest: bool,
        start: bool,
    },
    /// A world's inputs of about a second, as one row of its log.
    Several(Vec<Input>),
}

/// What a world learns of a player's account. A guest has the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub user: i64,
    /// The inside of their handle: a sprite, or a picture under [`PAINTINGS`].
    pub look: String,
    pub color: String,
    /// Their record in this game, with each value as JSON.
    pub record: BTreeMap<String, String>,
}

/// Among any game's pictures, the host has painted handles under this path.
pub const PAINTINGS: &str = "~handles/";

/// A change to a user's record, for the host to keep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Memo {
    pub user: i64,
    pub key: String,
    /// `None` removes the key.
    pub json: Option<String>,
}

/// A payment that a script asks the host for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    pub payer: SeatId,
    /// `None` for the game's designer.
    pub payee: Option<SeatId>,
    pub amount: i64,
    pub what: String,
}

impl Input {
    /// A seat's answer to a request for payment, where no money is at stake.
    pub fn settled(seat: String, is_paid: bool) -> Self {
        Self::Settled { seat, failure: (!is_paid).then(|| "The payment was cancelled.".into()) }
    }

    /// Under the seat's own name.
    pub fn join(seat: String) -> Self {
        Self::Join { seat, name: None, square: None, profile: None }
    }

    /// Each part of the stick is from -1 to 1.
    pub fn controls(seat: String, stick: [f64; 2], held: Vec<String>) -> Self {
        Self::Controls { seat, stick: stick.map(|part| (100.0 * part.clamp(-1.0, 1.0)).round() as i8), held }
    }

    pub fn seat(&self) -> Option<&str> {
        match self {
            Self::Move { seat, .. }
            | Self::Undo { seat }
            | Self::Resign { seat }
            | Self::Timeout { seat }
            | Self::Join { seat, .. }
            | Self::Controls { seat, .. }
            | Self::Bot { seat, .. }
            | Self::Settled { seat, .. }
            | Self::Leave { seat } => Some(seat),
            Self::Tick { .. } | Self::Exhausted { .. } | Self::Several(_) => None,
        }
    }

    /// Itself, or the several that it is.
    pub fn parts(&self) -> &[Self] {
        if let Self::Several(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// The same inputs, with each run of ticks as one.
    pub fn packed(inputs: &[Self]) -> Vec<Self> {
        let mut packed = Vec::new();
        for input in inputs {
            match (packed.last_mut(), input) {
                (Some(Self::Tick { count }), Self::Tick { count: more })
                    if *count + more <= crate::limits::TICKS_AT_ONCE =>
                {
                    *count += more;
                }
                _ => packed.push(input.clone()),
            }
        }
        packed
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
    /// Where a fault arose, as [`Game::line`](crate::Game::line) takes it.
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
