//! What no script may exceed.

/// Bytes that a match may keep reachable.
pub const MEMORY: usize = 64 << 20;
/// Calls inside calls.
pub const CALL_DEPTH: usize = 10_000;
/// Undo marks inside one another, which is to say nested `suppose`s.
pub const MARK_DEPTH: usize = 200;
/// Registers in one frame: a function's variables, and the values that it is in the middle of using.
pub const REGISTERS: usize = 256;
