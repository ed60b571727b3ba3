//! Grids, cells and the objects on them, kept in the heap of the virtual machine.
//!
//! The types here are handles. All that they stand for is in a [`Heap`], so it is cloned, undone,
//! hashed and saved with the script's own state. Those at the top are tiler's boards, and
//! those of [`live`] are Clixtalk's. A [`plan`] is a world as its [`files`] describe it, and never changes.

#![forbid(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

pub mod art;
pub mod atlas;
mod cell;
pub mod color;
pub mod deck;
pub mod drawing;
pub mod files;
mod grid;
pub mod limits;
pub mod live;
mod object;
pub mod plan;
mod search;
pub mod shape;
pub mod sprites;

use clix_vm::{Heap, Kind, Layout, LayoutId, Result};

pub use cell::{Cell, Ground, NEIGHBORS, SURROUNDINGS};
pub use grid::Grid;
pub use object::Object;
pub use search::Search;

/// The globals of the world, which come first in every program.
mod root {
    use std::ops::Range;

    /// A block with each grid's size and first cell.
    pub const GRIDS: usize = 0;
    /// A block with two texts for each grid: its name and its background.
    pub const GRID_TEXTS: usize = 1;
    /// For each cell, its top object.
    pub const TOPS: usize = 2;
    /// For each cell, its [`Ground`](crate::Ground) if it has one.
    pub const GROUNDS: usize = 3;
    /// A block with the first and last placed object of each layout.
    pub const ROSTERS: usize = 4;
    pub const CELL_COUNT: usize = 5;
    pub const SERIAL: usize = 6;
    // Scripts read shapes and tops more than anything else, so the first are here, one load away.
    /// A copy of the start of [`GRIDS`].
    pub const NEAR_GRIDS: Range<usize> = 7..11;
    /// In place of the start of [`TOPS`].
    pub const NEAR_TOPS: Range<usize> = NEAR_GRIDS.end..NEAR_GRIDS.end + 2 * crate::cell::CHUNK;
}

pub const GLOBALS: [Kind; root::NEAR_TOPS.end] = {
    let (mut kinds, mut global) = ([Kind::Ref; root::NEAR_TOPS.end], root::CELL_COUNT);
    while global < root::NEAR_GRIDS.end {
        kinds[global] = Kind::Bits;
        global += 1;
    }
    kinds
};

const GROUND: LayoutId = LayoutId::FIRST_FREE;
const SEARCH: LayoutId = LayoutId(GROUND.0 + 1);
/// The first layout after those of [`records`].
pub const NEXT_LAYOUT: LayoutId = LayoutId(SEARCH.0 + 1);

/// The layouts of the world's records, which come first in every program.
pub fn records() -> Vec<Layout> {
    vec![Ground::FIELDS.to_vec(), Search::FIELDS.to_vec()]
}

/// Makes an empty world, in a program that has this many layouts.
pub fn create(heap: &mut Heap, layouts: usize) -> Result<()> {
    let reserved = Grid::MAIN.id() + 1;
    for (global, kind, length) in [
        (root::GRIDS, Kind::Bits, reserved),
        (root::GRID_TEXTS, Kind::Ref, 2 * reserved),
        (root::TOPS, Kind::Ref, 1),
        (root::GROUNDS, Kind::Ref, 1),
        (root::ROSTERS, Kind::Ref, 2 * layouts),
    ] {
        let block = heap.block(kind, length)?;
        heap.set_global(global, block.slot());
    }
    Ok(())
}
