//! What no bot may exceed. Work is counted in the engine's fuel, so it is the same on every machine.

/// Fuel for one move that a search only imagines.
pub const MOVE_FUEL: u64 = 25_000_000;
/// Fuel for each playout that an effort asks for, on average.
pub const PLAYOUT_FUEL: u64 = 2_000_000;
/// Fuel for repairing candidate histories, for each playout that an effort asks for.
pub const REPAIR_FUEL: u64 = 100_000;
/// Picks in one playout, after which it counts as a draw.
pub const PLAYOUT_PICKS: u32 = 600;
/// Options that one search keeps figures for. Past it, the tree stops growing.
pub const EDGES: usize = 1_000_000;

/// Imagined states that one search is given.
pub const WORLDS: usize = 48;
/// Words of memory in all of them together. A very large game has fewer.
pub const WORLD_WORDS: usize = 8 << 20;
/// States that a candidate history keeps to replay from.
pub const STOPS: usize = 16;
/// Words of memory in all of them together.
pub const STOP_WORDS: usize = 1 << 20;
/// Picks of other seats in a row that a bot can imagine having missed.
pub const UNSEEN_PICKS: usize = 200;
/// Fuel for showing that only one state can follow from what a seat has just seen.
pub const CERTAINTY_FUEL: u64 = 50_000_000;
/// Fuel, at least, for finding any picks that lead to it, before that is left to repairs.
pub const EXPLAINING_FUEL: u64 = 2_000_000;

/// Picks after which a playtest takes a game never to end, unless it is told otherwise.
pub const PLAYTEST_PICKS: u32 = 5000;
/// Picks after which a playtest's bots leave the rest of a game to random players.
pub const PLAYTEST_BOT_PICKS: usize = 500;
/// Moves after which a playtest leaves a world, unless it is told otherwise.
pub const PLAYTEST_MOVES: u32 = 1000;
/// Players beyond the fewest that it brings to one.
pub const PLAYTEST_VISITORS: u32 = 3;
