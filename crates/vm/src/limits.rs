//! The limits of scripts, and the room that one runs in.

pub use clix_limits::script::*;

/// The room that a running script has.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// Bytes that it may keep reachable.
    pub memory: usize,
    /// Calls inside calls.
    pub calls: usize,
    /// Bytes of garbage that are not yet worth a collection. With 0, one follows every allocation.
    pub slack: usize,
}

/// For a match, which shares a server with thousands of others.
pub const MATCH: Room = Room { memory: MEMORY, calls: CALLS, slack: 32 << 10 };
/// For a program that has a process to itself.
pub const PROGRAM: Room = Room { memory: PROGRAM_MEMORY, calls: PROGRAM_CALLS, slack: 512 << 10 };
