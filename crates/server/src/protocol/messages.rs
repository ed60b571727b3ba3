//! The messages of the WebSocket.

use std::sync::Arc;

use clix_engine::view::{View, ViewDelta};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{ChatLine, Clock, Table, is_default};

/// Sent as JSON in a text frame, or as MessagePack in a binary one. Each message with an `id` is
/// answered by `done` or `refused`, and may be sent again with that id without happening twice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ClientMessage {
    /// The first message, answered by `welcome`. Send it again to change the seats that the socket holds.
    Hello {
        version: u32,
        #[serde(default)]
        tokens: Vec<String>,
        /// Asks for the spectator's view as well as those of the seats.
        #[serde(default)]
        #[ts(as = "Option<bool>", optional)]
        watch: bool,
        /// Asks for JSON text frames in place of MessagePack.
        #[serde(default)]
        #[ts(as = "Option<bool>", optional)]
        json: bool,
    },
    Move {
        id: String,
        seat: String,
        #[serde(rename = "move")]
        text: String,
        /// Refuses the move if the match has gone past this turn.
        #[ts(optional)]
        turn: Option<u32>,
    },
    /// A move in a world with no turns, which gets no answer. What it changes comes with the next update.
    Step {
        seat: String,
        #[serde(rename = "move")]
        text: String,
    },
    /// The seat's stick, from -1 to 1, and the buttons that are down. It gets no answer.
    Controls {
        seat: String,
        stick: [f64; 2],
        #[serde(default)]
        held: Vec<String>,
        /// They take effect once the world has had so many ticks, if that is within half a second.
        #[ts(optional)]
        tick: Option<i64>,
    },
    /// Asks for all that it takes to run an open game, until the next `welcome`.
    Mirror {
        id: String,
    },
    /// Takes back the seat's last choice in this turn.
    Undo {
        id: String,
        seat: String,
    },
    Resign {
        id: String,
        seat: String,
    },
    /// After the end, makes the next match, which `table` then names.
    Rematch {
        id: String,
        seat: String,
    },
    Chat {
        id: String,
        text: String,
        /// Leave it out to speak as a spectator.
        #[ts(optional)]
        seat: Option<String>,
        /// A spectator's display name. A seat speaks under its `player`.
        #[ts(optional)]
        name: Option<String>,
    },
    /// Where the card that the seat has grabbed is now: so many pixels from the middle of a stack, since each seat
    /// has the hands in other places. It gets no answer, and is not kept.
    Point {
        seat: String,
        stack: i32,
        at: [f32; 2],
    },
    Ping,
    Pong,
}

/// Clients ignore types and fields that they do not know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ServerMessage {
    /// Replaces all that the client knew. It may come at any time: after `hello`, when the client fell
    /// behind, when it lost a seat, and when `clix play` reloads the game.
    Welcome(Box<Welcome>),
    /// A change to one view.
    Delta {
        /// Absent for the spectator's view.
        #[serde(default, skip_serializing_if = "is_default")]
        #[ts(optional)]
        seat: Option<String>,
        delta: Box<ViewDelta>,
        /// Seconds to show the result for, before the next change to this view.
        #[serde(default, skip_serializing_if = "is_default")]
        #[ts(optional)]
        hold: Option<f64>,
    },
    /// The address of the engine as WebAssembly, less `.js` or `.wasm`, and the match as a replay file.
    Mirror {
        engine: String,
        replay: String,
    },
    /// What has happened to a mirrored match since, as a replay's JSON has it, and the ticks that it has now had.
    Inputs {
        inputs: String,
        tick: i64,
    },
    /// No more `inputs` will come.
    Unmirrored {
        reason: String,
    },
    /// The request is durable, or in a world will be within a second. What it changed was sent before this.
    Done {
        id: String,
    },
    /// The request changed nothing.
    Refused {
        id: String,
        reason: String,
        /// The server could not decide: send it again shortly, with the same id.
        #[serde(default, skip_serializing_if = "is_default")]
        #[ts(as = "Option<bool>", optional)]
        retry: bool,
    },
    Table {
        table: Box<Table>,
    },
    /// Where a seat has dragged the card that it holds.
    Point {
        seat: String,
        stack: i32,
        at: [f32; 2],
    },
    /// Replaces the running clocks.
    Clocks {
        clocks: Vec<Clock>,
    },
    Chat {
        line: ChatLine,
    },
    /// The seat cannot play until its user has seen to the game's fees. Then send `hello` again.
    Barred {
        seat: String,
        reason: String,
    },
    /// Under `clix play`: what is wrong with the saved file, or null once nothing is.
    Problems {
        problems: Option<Problems>,
    },
    /// The client sent something that cannot be used. The socket closes, and trying again will not help.
    Error {
        reason: String,
    },
    /// Sent every 10 seconds. Answer with `pong`.
    Ping,
    Pong,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Welcome {
    pub version: u32,
    pub table: Table,
    /// For each token of `hello`, the seat that it holds, or null if it holds none.
    pub held: Vec<Option<String>>,
    /// One for each seat held, and the spectator's if none is or `watch` asked for it.
    pub views: Vec<SeenView>,
    pub clocks: Vec<Clock>,
    /// The latest lines, oldest first.
    pub chat: Vec<ChatLine>,
    pub problems: Option<Problems>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SeenView {
    /// Null for the spectator's view.
    pub seat: Option<String>,
    pub view: Arc<View>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Problems {
    /// The diagnostics as the terminal shows them, without colour. Show it in a fixed-width font.
    pub text: String,
    /// True if the saved file cannot be played, so the match stays as it was. False for warnings.
    pub broken: bool,
}
