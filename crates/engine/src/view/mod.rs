//! What one seat, or a spectator, sees of a match.
//!
//! Nothing on a board has an id, so nothing hidden can be followed or counted by one. A client finds what
//! slid where by comparing two views. In a world's scene, only what is in sight has one.

mod action;
mod build;
mod cards;
mod delta;
pub(crate) mod history;
pub(crate) mod looks;
mod scene;
mod shift;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use action::*;
pub(crate) use build::{around, build, look_fault};
pub use cards::*;
pub use delta::{BoardDelta, ViewDelta};
pub use history::Step;
pub use scene::*;
pub use shift::SceneDelta;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// How many turns seats have finished. In a world that has none, it stays 0.
    pub turn: u32,
    pub seats: Vec<SeatView>,
    pub boards: Arc<Vec<BoardView>>,
    /// The tiles that the last move visibly changed, as move strings.
    pub marks: Vec<String>,
    /// The dice of the last turn that rolled any.
    pub dice: Dice,
    /// The latest lines printed to everyone or told to this seat, oldest first.
    pub log: Vec<Line>,
    /// The seats that may act now.
    pub waiting: Vec<String>,
    /// What this seat is being asked.
    pub ask: Option<Ask>,
    pub result: Option<Outcome>,
    /// Of a world, which has no `boards`. Unless it has turns, `waiting` has only the viewer's own seat.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub scene: Option<Arc<Scene>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SeatView {
    pub name: String,
    /// The seat's colour and shape.
    pub look: Look,
    /// Eliminated, resigned or out of time.
    pub out: bool,
    pub figures: Vec<Figure>,
}

/// A standing figure beside a seat, from `show`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Figure {
    pub label: String,
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BoardView {
    /// Empty for the main board, whose tiles are `x,y`. Those of a named board are `name:x,y`.
    pub name: String,
    pub width: u32,
    pub height: u32,
    /// None leaves the colour to the client's theme. Two are checkered, with the first at 0,0.
    pub colors: Vec<String>,
    /// A picture's path in the game's files, stretched over the whole board.
    pub background: Option<String>,
    /// Row by row, leaving out the tiles that are plain and empty.
    pub tiles: Vec<TileView>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TileView {
    pub x: u32,
    pub y: u32,
    /// Under fog, a tile has nothing else.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>", optional)]
    pub fog: bool,
    /// The tile's fill.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub color: Option<String>,
    /// Written on the tile: in its middle if nothing else is there, and otherwise in a corner.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub text: Option<String>,
    /// Scenery, drawn over the fill and under the pieces.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub look: Option<Look>,
    /// The tile's own attributes in words: "water".
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub detail: Option<String>,
    /// Bottom first.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<Vec<PieceView>>", optional)]
    pub pieces: Vec<PieceView>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PieceView {
    /// Its owner and what it is, in words: "white pawn".
    pub name: String,
    /// Its other attributes in words: "hp 3, moved".
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub detail: Option<String>,
    /// A face-down piece shows only whose it is.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>", optional)]
    pub face_down: bool,
    pub look: Look,
}

/// How to draw something, in layers from the bottom: sprite, image, text, label.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    /// Of the sprite, or of the text if that stands alone. Every colour in a view is `#rrggbb` or `#rrggbbaa`.
    pub color: String,
    /// A name in the built-in set, which has the plain shapes too: `circle`, `chess/king`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub sprite: Option<String>,
    /// A picture's path in the game's files.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub image: Option<String>,
    /// The path, among the game's pictures, of a `Drawing`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub drawing: Option<String>,
    /// Large, in the middle.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub text: Option<String>,
    /// A small badge in a corner.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub label: Option<String>,
    /// For scenery: the sprite stretches from this tile to the one that is this far away.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub to: Option<(i32, i32)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Dice {
    /// How many dice the match has rolled, so that the same number twice is seen as a new roll.
    pub rolled: u32,
    /// The name of the turn that rolled them.
    pub by: String,
    pub faces: Vec<Die>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Die {
    pub sides: u32,
    pub value: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Line {
    /// Counts the lines that this viewer has been sent, from 0.
    pub number: u32,
    pub text: String,
    /// Told to this seat alone.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>", optional)]
    pub private: bool,
    /// In a world: the name of who said it.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub speaker: Option<String>,
    /// And their id.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub from: Option<i32>,
    /// The seat, or the NPC's name, that it was whispered to or by.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub whisper: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Ask {
    pub prompt: String,
    /// Every move that may be sent, or null for a typed line. One that is not among `buttons` is a
    /// tile (`x,y`) or a move (`x,y>x,y`), with `#2`, `#3`… after it where several are alike.
    pub legal: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<Vec<Labelled>>", optional)]
    pub buttons: Vec<Labelled>,
    /// Words that tell apart the tiles or moves that are alike.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<Vec<Labelled>>", optional)]
    pub alike: Vec<Labelled>,
    /// Whether the seat may take back its last choice.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>", optional)]
    pub undo: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Labelled {
    #[serde(rename = "move")]
    pub text: String,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Outcome {
    /// Empty for a draw.
    pub winners: Vec<String>,
    pub message: String,
}
