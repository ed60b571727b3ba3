//! What the store is given and gives back.

use clix_engine::{Input, Setup};
use sha2::{Digest, Sha256};

/// How many lines of chat a match keeps.
pub const CHAT_KEPT: u32 = 200;

/// The right to write to a match, until someone claims it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub(crate) key: i64,
    pub(crate) epoch: i64,
}

/// All that is kept of a match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MatchRecord {
    pub id: String,
    /// The content hash of the game.
    pub version: String,
    pub setup: Setup,
    pub turn_seconds: Option<u32>,
    pub phase: Phase,
    /// The id of the match that follows.
    pub rematch: Option<String>,
    /// Only those that were ever taken, by name.
    pub seats: Vec<SeatRecord>,
    /// What a world's inputs follow, unless that is its start.
    pub save: Option<SaveRecord>,
    pub inputs: Vec<InputRecord>,
    pub chat: Vec<ChatRecord>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SaveRecord {
    pub state: Vec<u8>,
    /// The latest ids of the inputs that it replaces, each after its seat, with the oldest first.
    pub requests: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Open,
    /// Its clocks run, so a server that starts must wake it.
    Timed,
    Finished,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeatRecord {
    pub name: String,
    pub token: Option<TokenHash>,
    /// The owner's display name.
    pub player: Option<String>,
    /// The strength of the bot that plays it.
    pub bot: Option<String>,
    /// Kept for a player of the match before, who has not come yet.
    pub reserved: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct InputRecord {
    /// The id under which the seat's client sent it.
    pub request: Option<String>,
    pub input: Input,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChatRecord {
    pub number: u32,
    pub request: Option<String>,
    pub seat: Option<String>,
    pub name: Option<String>,
    pub text: String,
}

/// All that is kept of a seat's token, so that a copy of the database opens no seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TokenHash(pub(crate) [u8; 32]);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }
}

#[derive(Clone, Debug)]
pub enum Change {
    /// Adds to the log, whose inputs are numbered from 0.
    Input(u32, InputRecord),
    /// Replaces the seat of that name.
    Seat(SeatRecord),
    /// Adds a line, and drops any beyond the last [`CHAT_KEPT`].
    Chat(ChatRecord),
    /// Replaces the log, whose next input is numbered 0.
    Save(SaveRecord),
    Phase(Phase),
    Rematch(String),
    /// Moves the match to another version of its game, replacing its seats and its log.
    Rewrite {
        version: String,
        setup: Setup,
        seats: Vec<SeatRecord>,
        inputs: Vec<InputRecord>,
    },
}
