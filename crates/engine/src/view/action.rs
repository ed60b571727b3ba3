//! Missiles, overlays and sound in a scene.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::scene::sparse;
use super::{Look, is_default};

sparse! {
    /// A missile's `rect` is to a quarter of a pixel, and its `layer` is its Z-order.
    MissileView {
        ;
        /// Degrees, clockwise.
        angle: i32 as "Option<i32>",
        /// How much of it does not show, in hundredths.
        faded: i32 as "Option<i32>",
        tint: Option<String> as "Option<String>",
        /// The looks that it goes round, in place of its own.
        cycle: Vec<CycleElement> as "Option<Vec<CycleElement>>",
        /// It changes whenever the missile has jumped, and so is not to be drawn on its way.
        warps: i32 as "Option<i32>",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct CycleElement {
    pub look: Arc<Look>,
    pub seconds: f64,
}

sparse! {
    /// What is written over a scene, and what plays with it.
    Show {
        ;
        overlays: Vec<Overlay> as "Option<Vec<Overlay>>",
        tracks: Vec<Track> as "Option<Vec<Track>>",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Overlay {
    pub text: String,
    /// Its middle, in hundredths of the picture's width and height.
    pub at: [f64; 2],
    /// In hundredths of that height.
    pub size: f64,
    pub color: String,
}

sparse! {
    Track {
        /// A track with another number is played from its start.
        number: i32,
        /// Among the game's pictures.
        path: String,
        /// From 0 to 1.
        volume: f64,
        ;
        /// Seconds in which it comes to that volume, and in which the music before it ends.
        fade: f64 as "Option<f64>",
        loops: bool as "Option<bool>",
        music: bool as "Option<bool>",
    }
}

/// It is in a delta, and never in a view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Sound {
    pub path: String,
    pub volume: f64,
}
