//! What no world may exceed.

/// Cells along one side of a grid.
pub const SIDE: i32 = 256;
/// Grids in a match.
pub const GRIDS: usize = 64;
/// Cells in all the grids of a match.
pub const CELLS: usize = 1 << 17;

/// Bytes in one of a game's three JSON files.
pub const FILE: usize = 32 << 20;
/// Rows, and columns, of a grid, a table or a multilevel in a game's files.
pub const TRACKS: usize = 10_000;
/// Places that cells cover, merged or not, and rows and columns. A grid's empty ones do not count.
pub const COVERED: usize = 2_000_000;
/// Levels, tables, cells and classes inside one another.
pub const DEPTH: usize = 100;
/// The size of any position or length, in pixels.
pub const EXTENT: f64 = 1e8;
/// Pixels along a side of a bitmap.
pub const BITMAP: usize = 2048;

/// Cells that a character sees, is heard or is drawn to something across.
pub const RANGE: i32 = 64;
/// Characters that players are shown of a name.
pub const NAME: usize = 100;
/// Pixels along the side of a cell that a script makes.
pub const CELL: f64 = 40.0;
/// Stacks of cards in one world.
pub const STACKS: usize = 10_000;
/// Missiles that are moving at one time.
pub const FLYING: usize = 10_000;
/// Pixels that a missile goes in a tick, and along its side or a ray.
pub const SPEED: f64 = 10_000.0;
/// Tests of shapes in one tick. Past them, the missiles that are left wait for the next.
pub const SWEEPS: usize = 5_000_000;
/// Steps along each side of the area that a path is sought in.
pub const LATTICE: usize = 256;
