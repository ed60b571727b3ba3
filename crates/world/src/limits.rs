//! The limits of worlds.

pub use clix_limits::world::*;

/// Pixels along the side of a cell that a script makes.
pub const CELL: f64 = 40.0;
