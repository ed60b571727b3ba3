//! What no world may exceed.

/// Cells along one side of a grid.
pub const SIDE: i32 = 256;
/// Grids in a match.
pub const GRIDS: usize = 64;
/// Cells in all the grids of a match.
pub const CELLS: usize = 1 << 17;
