//! What no bot may exceed. Work is counted in the engine's fuel, so it is the same on every machine.

/// Fuel for one move that a search only imagines.
pub const MOVE_FUEL: u64 = 25_000_000;
/// Fuel for each playout that an effort asks for, on average.
pub const PLAYOUT_FUEL: u64 = 2_000_000;
/// Picks in one playout, after which it counts as a draw.
pub const PLAYOUT_PICKS: u32 = 600;
/// Options that one search keeps figures for. Past it, the tree stops growing.
pub const EDGES: usize = 1_000_000;
