//! What no script may exceed, in either language, as it is compiled and as it runs.

/// Bytes of source, in all of a script's files together.
pub const SOURCE: usize = 8 << 20;
/// Files that a script is made of.
pub const MODULES: usize = 1000;
/// Blocks, brackets and operators inside one another.
pub const NESTING: usize = 256;
/// Array and map types inside one another, a vector's dimensions, and the indexes of one element.
pub const TYPE_DEPTH: usize = 32;
/// Classes in a tiler game, and attributes in one of them.
pub const CLASSES: usize = 1000;
/// Clixtalk's classes in a program, its vector types, and the fields of one class.
pub const TYPES: usize = 20_000;
/// Classes that extend one another.
pub const ANCESTORS: usize = 256;
/// Parameters of a Clixtalk function.
pub const PARAMETERS: usize = 200;
/// Variables that a Clixtalk function has at once.
pub const VARIABLES: usize = 60_000;
/// Lines in `rules`.
pub const RULES: usize = 1000;
/// Steps of compiling one script: about one for each value in it.
pub const STEPS: usize = 3_000_000;
/// Seats in a tiler game.
pub const SEATS: usize = 32;
/// Players that a Clixtalk game may ask for.
pub const PLAYERS: usize = 10_000;
/// Diagnostics that one run reports.
pub const DIAGNOSTICS: usize = 100;

/// Undo marks inside one another, which is to say nested `suppose`s.
pub const MARK_DEPTH: usize = 200;
/// Registers in one frame: a function's variables, and the values that it is in the middle of using.
pub const REGISTERS: usize = 256;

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
pub const MATCH: Room = Room { memory: 64 << 20, calls: 10_000, slack: 32 << 10 };
/// For a program that has a process to itself.
pub const PROGRAM: Room = Room { memory: 256 << 20, calls: 100_000, slack: 512 << 10 };
/// Elements of a vector.
pub const ELEMENTS: usize = 30_000_000;
