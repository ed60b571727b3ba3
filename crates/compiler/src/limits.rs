//! What no script's source may exceed.

/// Bytes in one file.
pub const SOURCE: usize = 2 << 20;
/// Blocks, brackets and operators inside one another.
pub const NESTING: usize = 256;
/// Arrays and maps inside one another.
pub const TYPE_DEPTH: usize = 32;
/// Classes in a game, and attributes in a class.
pub const CLASSES: usize = 1000;
/// Lines in `rules`.
pub const RULES: usize = 1000;
/// Steps of compiling one script: about one for each value in it.
pub const STEPS: usize = 3_000_000;
/// Seats in a match.
pub const SEATS: usize = 32;
/// Diagnostics that one run reports.
pub const DIAGNOSTICS: usize = 100;
