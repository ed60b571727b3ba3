//! The limits of a match, and the figures that tune the engine.

pub use clix_limits::play::*;

pub use clix_vm::limits as script;
pub use clix_world::limits as world;

/// Enough for nearly every input, and little enough to spend on a thread that others wait for.
pub const QUICK_FUEL: u64 = 500_000;
/// For an input that has succeeded before. Another release's compiler may count differently.
pub const REPLAY_FUEL: u64 = 20 * FUEL;

/// Picks after which `clix bench` gives a game up.
pub const PLAYOUT: u64 = 100_000;

/// A world's ticks in a second.
pub const TICKS: i64 = 60;
/// Steps of one `walk` in a test.
pub const WALK: usize = 5000;
/// A world with more seats than this does not announce who comes and goes.
pub const CROWD: usize = 64;
