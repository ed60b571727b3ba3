//! Cards and stacks in a scene.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::is_default;
use super::scene::sparse;

sparse! {
    StackView {
        /// A move may name it as `@id`.
        id: i32,
        name: String,
        /// Of all its cards. Only the top few of a squared-up pile are among the things.
        count: u32,
        ;
        label: String as "Option<String>",
        /// The name of the player whose hand it is.
        owner: Option<String> as "Option<String>",
        bordered: bool as "Option<bool>",
        border: Option<String> as "Option<String>",
        /// The background and the foreground of a card that is selected.
        selected: Option<String> as "Option<String>",
        selected_ink: Option<String> as "Option<String>",
        /// A card is dragged with all those above it.
        runs: bool as "Option<bool>",
        /// A drag takes a copy.
        endless: bool as "Option<bool>",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum CardShape {
    Circle,
    Square,
}

sparse! {
    /// A card's id changes whenever it is put down. That of one which is `down` says only where it lies.
    CardView {
        ;
        /// The id of the stack that it is in.
        stack: Option<i32> as "Option<i32>",
        /// The viewer does not know which card it is.
        down: bool as "Option<bool>",
        /// Its sprite is as high as its rectangle.
        playing: bool as "Option<bool>",
        /// Negative for the viewer's opponent's.
        value: i32 as "Option<i32>",
        /// Drawn in its look's colour, inside its margins.
        shape: Option<CardShape> as "Option<CardShape>",
        margins: [f64; 2] as "Option<[f64; 2]>",
        background: Option<String> as "Option<String>",
        border: Option<String> as "Option<String>",
        pen: Option<String> as "Option<String>",
        font: String as "Option<String>",
        font_size: Option<f64> as "Option<f64>",
        /// The seat that is dragging it.
        held: Option<String> as "Option<String>",
    }
}

/// Each of these cards may go to each of these stacks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Drops {
    pub cards: Vec<i32>,
    pub to: Vec<i32>,
}
