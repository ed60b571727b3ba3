//! The built-in vector art, which the browser and `clix render` both draw from.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

use crate::deck;

const DRAWN: &str = include_str!("../art/sprites.json");

/// Each sprite's layers, by its name. A layer is an SVG path in a box of 100 by 100, with its paints.
pub fn json() -> String {
    let more =
        deck::sprites().map(|(name, draw)| format!(",\n\"{name}\": {}", serde_json::Value::from(draw())));
    format!("{}{}\n}}\n", DRAWN.trim_end_matches(['\n', '\r', '}']), String::from_iter(more))
}

/// In order.
pub fn names() -> Vec<String> {
    let drawn = serde_json::from_str::<BTreeMap<String, IgnoredAny>>(DRAWN).unwrap_or_default();
    let mut names = Vec::from_iter(drawn.into_keys().chain(deck::sprites().map(|(name, _)| name)));
    names.sort();
    names
}
