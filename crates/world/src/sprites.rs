//! The built-in vector art, which the browser and `clix render` both draw from.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

/// Each sprite's layers, by its name. A layer is an SVG path in a box of 100 by 100, with its paints.
pub const JSON: &str = include_str!("../art/sprites.json");

pub fn names() -> Vec<&'static str> {
    serde_json::from_str::<BTreeMap<&str, IgnoredAny>>(JSON).unwrap_or_default().into_keys().collect()
}
