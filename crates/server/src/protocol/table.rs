//! What surrounds a match and is no part of its view: who sits where, clocks and chat.

use clix_store::Face;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::ToSchema;

use super::is_default;

/// The same for everyone at a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub struct Table {
    /// The game's name.
    pub game: String,
    pub title: String,
    pub description: String,
    /// Put before a picture's path, this makes its address.
    pub pictures: String,
    pub seats: Vec<SeatStatus>,
    /// In a world of over 64 seats, a socket gets only some of them, and this count of the players who are there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub crowd: Option<u32>,
    /// How many sockets hold no seat.
    pub spectators: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock: Option<ClockRule>,
    /// The id of the match that follows this one. Tokens of this match hold seats there too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rematch: Option<String>,
    /// The lobby lists it while it has a free seat and someone is there.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>", optional)]
    pub public: bool,
    /// Its result changes its players' ratings.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>", optional)]
    pub rated: bool,
    /// The game's source is closed, so only its designer can download a replay.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>", optional)]
    pub closed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub struct SeatStatus {
    pub name: String,
    /// By a person or a bot.
    pub taken: bool,
    /// The display name that its owner chose.
    #[serde(default, skip_serializing_if = "is_default")]
    pub player: Option<String>,
    /// Set if its owner has an account, whose name `player` then is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub handle: Option<Face>,
    /// Set while a bot plays the seat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bot: Option<Strength>,
    /// The bot is standing in for a person, who alone can take the seat back.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>", optional)]
    pub lent: bool,
    /// Its owner has a socket open.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>", optional)]
    pub online: bool,
    /// Its owner has been gone so long that another player may give the seat to a bot.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>", optional)]
    pub left: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    Easy,
    #[default]
    Medium,
    Hard,
}

impl Strength {
    /// The word that the store keeps.
    pub(crate) fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Self {
        [Self::Easy, Self::Hard].into_iter().find(|strength| strength.name() == name).unwrap_or_default()
    }
}

/// A seat that takes longer than this over a turn is out. Clocks start once every seat is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClockRule {
    pub turn_seconds: u32,
}

/// A clock that is running.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, ToSchema)]
pub struct Clock {
    pub seat: String,
    /// What was left when this was sent.
    pub millis: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, ToSchema)]
#[ts(optional_fields)]
pub struct ChatLine {
    /// Counts the match's lines of chat, from 0.
    pub number: u32,
    /// Absent for a spectator.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seat: Option<String>,
    /// The display name that the speaker chose.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// That is the name of their account.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>", optional)]
    pub member: bool,
    pub text: String,
}
