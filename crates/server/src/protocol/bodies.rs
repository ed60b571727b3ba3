//! The JSON bodies of HTTP requests and answers.

use std::collections::BTreeMap;
use std::sync::Arc;

use clix_engine::GameOption;
use clix_engine::view::{Outcome, View, ViewDelta};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

use super::{Clock, ClockRule, SeatStatus, Strength, Table};

/// The body of every error.
#[derive(Clone, Debug, Serialize, Deserialize, TS, ToSchema)]
pub struct ErrorBody {
    pub error: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS, ToSchema)]
pub struct GameInfo {
    pub name: String,
    pub title: String,
    pub description: String,
    pub players: PlayerRange,
    /// Players come and go as they like. It has no turns, bots or clocks.
    pub world: bool,
    /// Whether a seat can be given to a bot.
    pub bots: bool,
    pub options: Vec<OptionInfo>,
    /// A spectator's view a few moves into a match.
    #[schema(value_type = Option<Object>)]
    pub picture: Option<View>,
    /// The path of its own picture to show in place of that.
    #[serde(default)]
    pub cover: Option<String>,
    /// Put before a picture's path, this makes its address.
    pub pictures: String,
}

/// Something that is chosen when a match is made.
#[derive(Clone, Debug, Serialize, Deserialize, TS, ToSchema)]
pub struct OptionInfo {
    pub name: String,
    pub default: String,
    /// Empty if it is typed.
    pub choices: Vec<String>,
}

impl OptionInfo {
    pub fn of(name: &str, option: &GameOption) -> Self {
        let choices = option.choices.iter().map(ToString::to_string).collect();
        Self { name: name.to_owned(), default: option.default.to_string(), choices }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS, ToSchema)]
pub struct PlayerRange {
    pub min: u32,
    pub max: u32,
}

#[derive(Clone, Debug, Default, Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub struct NewMatch {
    pub game: String,
    /// How many seats. Unless given, the fewest that a game of turns allows, and the most that any other does.
    pub players: Option<u32>,
    /// The game's own options, by name.
    #[ts(optional, type = "Record<string, unknown>")]
    #[schema(value_type = Option<Object>)]
    pub options: Option<BTreeMap<String, serde_json::Value>>,
    /// The seats that bots play.
    pub bots: Option<Vec<String>>,
    /// Of those bots. Medium, unless given.
    pub strength: Option<Strength>,
    pub clock: Option<ClockRule>,
    /// Has the lobby list it, once someone has sat down.
    pub public: Option<bool>,
}

#[derive(Clone, Debug, Serialize, TS, ToSchema)]
pub struct CreatedMatch {
    pub id: String,
    /// The link to share.
    pub url: String,
    pub seats: Vec<SeatStatus>,
}

/// The best link to a match that the server knows.
#[derive(Clone, Debug, Serialize, TS, ToSchema)]
pub struct Link {
    pub url: String,
    /// The link works on this computer only. Starting the server with `--lan` lets others in.
    pub local: bool,
}

/// A match as one seat, or a spectator, sees it.
#[derive(Clone, Debug, Serialize, TS, ToSchema)]
pub struct MatchStatus {
    #[serde(flatten)]
    pub table: Table,
    /// The token's seat, or null for a spectator.
    pub seat: Option<String>,
    pub turn: u32,
    pub waiting: Vec<Waiting>,
    #[schema(value_type = Option<Object>)]
    pub result: Option<Outcome>,
    pub clocks: Vec<Clock>,
    #[schema(value_type = Object)]
    pub view: Arc<View>,
}

/// A seat that may act. Only one's own has `prompt` and `legal`.
#[derive(Clone, Debug, Serialize, TS, ToSchema)]
pub struct Waiting {
    pub seat: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub prompt: Option<String>,
    /// Null for typed input.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub legal: Option<Option<Vec<String>>>,
}

/// Sent when taking a seat, where it may be left out, and to change one's name.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub struct Player {
    /// A display name.
    pub name: Option<String>,
    /// Of the player's handle, when taking a seat in a world.
    pub shape: Option<Shape>,
    /// The id of one of an account's handles, in place of the one in use.
    pub handle: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Circle,
    Square,
}

#[derive(Clone, Debug, Serialize, TS, ToSchema)]
pub struct SeatToken {
    pub token: String,
}

#[derive(Clone, Debug, Default, Deserialize, TS, ToSchema)]
pub struct HeldTokens {
    #[serde(default)]
    pub tokens: Vec<String>,
}

/// Some of the views of a finished match, in order.
#[derive(Clone, Debug, Serialize, TS, ToSchema)]
pub struct Film {
    /// How many views the whole match has.
    pub length: u32,
    /// Whether they are a fifteenth of a second apart, and not a move.
    pub timed: bool,
    #[schema(value_type = Object)]
    pub first: View,
    /// From each view to the next. Null if nothing changes.
    #[schema(value_type = Vec<Option<Object>>)]
    pub changes: Vec<Option<ViewDelta>>,
}

#[derive(Clone, Debug, Default, Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub struct NewBot {
    /// Medium, unless given.
    pub strength: Option<Strength>,
}

#[derive(Clone, Debug, Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub struct NewMove {
    /// Any text that this seat has not used in this match. Sent again, it plays nothing.
    pub id: String,
    #[serde(rename = "move")]
    pub text: String,
    /// Refuses the move if the match has gone past this turn.
    pub turn: Option<u32>,
}

/// Makes a take-back or a resignation safe to send again.
#[derive(Clone, Debug, Default, Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub struct RequestId {
    pub id: Option<String>,
}

#[derive(Clone, Debug, Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub struct NewChat {
    /// Makes the line safe to send again.
    pub id: Option<String>,
    pub text: String,
    /// A spectator's display name. A seat speaks under its `player`.
    pub name: Option<String>,
}
