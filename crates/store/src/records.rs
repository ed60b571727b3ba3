//! What the store is given and gives back.

use clix_engine::view::Outcome;
use clix_engine::{Input, Memo, Setup};
pub use clix_limits::site::CHAT_KEPT;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The lobby forgets a vacancy after this long, since its server may have stopped.
pub const VACANCY_LASTS: i64 = 150_000;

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
    /// The key of its game in the catalogue.
    pub game: i64,
    /// Whether the lobby may list it.
    pub is_public: bool,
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
    /// Its owner's account.
    pub sitter: Option<Sitter>,
    /// Those that the account has been given on other devices.
    pub spare_tokens: Vec<TokenHash>,
    /// Whose rating its result counts for, even if they have left it since.
    pub rated_user: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sitter {
    pub user: i64,
    pub name: String,
    /// As it was when their session began.
    pub handle: crate::Face,
    pub session_at: i64,
    /// `None` while they are at the match.
    pub left_at: Option<i64>,
    /// Thousandths of a credit that they have paid for seconds, moves or events to come.
    #[serde(default)]
    pub prepaid: i64,
}

/// What lists say of a match, so that it need not be loaded for them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// Empty in a game with no turns.
    pub waiting: Vec<String>,
    pub result: Option<Outcome>,
    /// Seats that nobody has yet, in a game of turns.
    pub free: u32,
}

/// What the lobby says of a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vacancy {
    pub free: u32,
    pub here: u32,
    /// The first few of those who are there, and the accounts among all of them unless they are a crowd.
    pub names: Vec<String>,
    pub users: Vec<i64>,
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
    /// The account that `name` is the name of.
    pub user: Option<i64>,
}

/// All that is kept of a token, so that a copy of the database opens no seat and no account.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TokenHash(pub(crate) [u8; 32]);

impl TokenHash {
    /// Keeps a seat taken, and is the hash of no token.
    pub const SPENT: Self = Self([0; 32]);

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
    Standing(Standing),
    Public(bool),
    /// Has the lobby list the match for a while, or no longer.
    Vacancy(Option<Vacancy>),
    /// A session of play in this game has begun, for this user or for a guest.
    Session {
        game: i64,
        user: Option<i64>,
    },
    /// Changes a user's record in this game.
    Memo(i64, Memo),
    /// Counts the result for the accounts that played, given the game and the seats that won.
    Scored(i64, Vec<String>),
    /// Takes a player's fees.
    Bill(crate::Bill),
    /// Makes the payment of this id, which both sides have agreed to. If it cannot be made, the commit is refused.
    Trade(i64),
    /// Moves a world to another version of its game. A save must go with it.
    Version(String, Setup),
    /// Moves the match to another version of its game, replacing its seats and its log.
    Rewrite {
        version: String,
        setup: Setup,
        seats: Vec<SeatRecord>,
        inputs: Vec<InputRecord>,
    },
}
