//! Places and changes in a text, counted as editors count them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Severity;

/// From 0, with characters in UTF-16's units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Position {
    pub line: u32,
    pub character: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Extent {
    pub start: Position,
    pub end: Position,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Location {
    pub file: String,
    pub range: Extent,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Edit {
    pub range: Extent,
    pub text: String,
}

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Mark {
    pub severity: Severity,
    pub message: String,
    pub hint: Option<String>,
    pub place: Location,
    pub fix: Option<Edit>,
}
