//! A grid: a rectangle of square cells.

use clix_vm::{Fault, Heap, Ref, Result, Slot};

use crate::cell::CHUNK;
use crate::{Cell, limits, root};

/// Zero is null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid(pub Slot);

/// A grid's size, and the number of its first cell. All zero for a grid that is not made yet.
#[derive(Clone, Copy)]
pub(crate) struct Shape(Slot);

impl Shape {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn has(self, x: i32, y: i32) -> bool {
        (x as u32) < self.width() as u32 && (y as u32) < self.height() as u32
    }

    /// The number after its last cell's.
    #[inline]
    pub fn end(self) -> usize {
        self.first() as usize + (self.width() * self.height()) as usize
    }

    #[inline]
    pub fn first(self) -> u32 {
        self.0 as u32
    }

    #[inline]
    pub fn width(self) -> i32 {
        i32::from((self.0 >> 32) as u16)
    }

    #[inline]
    pub fn height(self) -> i32 {
        (self.0 >> 48) as i32
    }
}

impl Grid {
    /// The grid with no name. Its id is fixed, so code can refer to it before it is made.
    pub const MAIN: Self = Self(1);

    pub fn create(heap: &mut Heap, width: i32, height: i32, name: Option<Ref>) -> Result<Self> {
        if !(1..=limits::SIDE).contains(&width) || !(1..=limits::SIDE).contains(&height) {
            let limit = limits::SIDE;
            return Err(Fault::script(format!(
                "a board cannot be {width} by {height}: the limit is 1 to {limit} each way"
            )));
        }
        let (shapes, texts) = (Ref::of(heap.global(root::GRIDS)), Ref::of(heap.global(root::GRID_TEXTS)));
        let grid = name.map_or(Self::MAIN, |_| Self(heap.block_length(shapes) as Slot));
        let before = heap.global(root::CELL_COUNT) as usize;
        let cells = before + (width * height) as usize;
        if grid.id() > limits::GRIDS || cells > limits::CELLS {
            let (grids, cells) = (limits::GRIDS, limits::CELLS);
            return Err(Fault::script(format!(
                "the limit for a game is {grids} boards, with {cells} tiles in all"
            )));
        }
        let count = heap.block_length(shapes).max(grid.id() + 1);
        let (shapes, texts) = (heap.resized(shapes, count)?, heap.resized(texts, 2 * count)?);
        let shape = (height as Slot) << 48 | (width as Slot) << 32 | (before + 1) as Slot;
        heap.set(shapes, grid.id(), shape);
        if grid.id() < root::NEAR_GRIDS.len() {
            heap.set_global(root::NEAR_GRIDS.start + grid.id(), shape);
        }
        heap.set_ref(texts, 2 * grid.id(), name.unwrap_or_default());
        heap.set_global(root::GRIDS, shapes.slot());
        heap.set_global(root::GRID_TEXTS, texts.slot());
        heap.set_global(root::CELL_COUNT, cells as Slot);
        for layer in [root::TOPS, root::GROUNDS] {
            let chunks = heap.resized(Ref::of(heap.global(layer)), cells / CHUNK + 1)?;
            heap.set_global(layer, chunks.slot());
        }
        Ok(grid)
    }

    /// The main grid first, and then in order of making.
    pub fn all(heap: &Heap) -> impl Iterator<Item = Self> {
        let ids = Self::MAIN.0..heap.block_length(Ref::of(heap.global(root::GRIDS))) as Slot;
        ids.map(Self).filter(|grid| grid.exists(heap))
    }

    #[inline]
    pub(crate) const fn id(self) -> usize {
        self.0 as usize
    }

    /// Itself, or the fault of using null.
    #[inline]
    pub fn checked(self) -> Result<Self> {
        if self.0 == 0 { Err(Fault::null()) } else { Ok(self) }
    }

    #[inline(always)]
    pub(crate) fn shape(self, heap: &Heap) -> Shape {
        if self.id() < root::NEAR_GRIDS.len() {
            return Shape(heap.global(root::NEAR_GRIDS.start + self.id()));
        }
        // A grid that was only supposed is gone, though a value may still name it.
        Shape(heap.slots(Ref::of(heap.global(root::GRIDS))).get(self.id()).copied().unwrap_or(0))
    }

    pub fn exists(self, heap: &Heap) -> bool {
        self.width(heap) > 0
    }

    #[inline]
    pub fn width(self, heap: &Heap) -> i32 {
        self.shape(heap).width()
    }

    #[inline]
    pub fn height(self, heap: &Heap) -> i32 {
        self.shape(heap).height()
    }

    pub fn area(self, heap: &Heap) -> usize {
        (self.width(heap) * self.height(heap)) as usize
    }

    /// The cell at a place, which may be off the grid.
    #[inline(always)]
    pub fn cell(self, heap: &Heap, x: i32, y: i32) -> Cell {
        Cell::at(self, self.shape(heap), x, y)
    }

    /// Row by row.
    pub fn cells(self, heap: &Heap) -> impl Iterator<Item = Cell> + use<> {
        let shape = self.shape(heap);
        (0..shape.height()).flat_map(move |y| (0..shape.width()).map(move |x| Cell::at(self, shape, x, y)))
    }

    fn text(self, heap: &Heap, which: usize) -> Option<&str> {
        let text = heap.slots(Ref::of(heap.global(root::GRID_TEXTS))).get(2 * self.id() + which)?;
        Ref::of(*text).some().map(|text| heap.text(text))
    }

    /// Empty for the main grid.
    pub fn name(self, heap: &Heap) -> &str {
        self.text(heap, 0).unwrap_or_default()
    }

    pub fn background(self, heap: &Heap) -> Option<&str> {
        self.text(heap, 1)
    }

    pub fn set_background(self, heap: &mut Heap, picture: Ref) {
        heap.set_ref(Ref::of(heap.global(root::GRID_TEXTS)), 2 * self.id() + 1, picture);
    }
}
