//! A cell: a place on a grid, as a plain value.
//!
//! What cells hold is in chunks that are made when first written, so an empty grid costs almost nothing.

use clix_vm::{Fault, Heap, Kind, Ref, Result, Slot};

use crate::grid::Shape;
use crate::{GROUND, Grid, Object, root};

pub(crate) const CHUNK: usize = 64;

/// Up, left, right, down: the order of reading.
pub const NEIGHBORS: [(i32, i32); 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
pub const SURROUNDINGS: [(i32, i32); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// From the top: y and x in 13 signed bits each, the grid in 12, and in 26 the cell's number among
/// all cells, which is 0 off the grid. Zero is null.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(pub Slot);

const GRID_SHIFT: u32 = 26;
const X_SHIFT: u32 = 38;
const Y_SHIFT: u32 = 51;
/// A coordinate further off the grid than this stays at this.
const FAR: i32 = 4095;

impl Cell {
    pub const NULL: Self = Self(0);

    #[inline(always)]
    pub(crate) fn at(grid: Grid, shape: Shape, x: i32, y: i32) -> Self {
        let place =
            |x: i32, y: i32| (y as Slot) << Y_SHIFT | (x as Slot & 0x1fff) << X_SHIFT | grid.0 << GRID_SHIFT;
        if shape.has(x, y) {
            Self(place(x, y) | Slot::from(shape.first() + (y * shape.width() + x) as u32))
        } else {
            Self(place(x.clamp(-FAR, FAR), y.clamp(-FAR, FAR)))
        }
    }

    /// Itself, or the fault of using null.
    #[inline]
    pub fn checked(self) -> Result<Self> {
        if self == Self::NULL { Err(Fault::null()) } else { Ok(self) }
    }

    #[inline]
    pub fn number(self) -> usize {
        (self.0 & ((1 << GRID_SHIFT) - 1)) as usize
    }

    #[inline]
    pub fn exists(self) -> bool {
        self.number() != 0
    }

    #[inline]
    pub fn grid(self) -> Grid {
        Grid(self.0 >> GRID_SHIFT & 0xfff)
    }

    #[inline]
    pub fn x(self) -> i32 {
        ((self.0 << (64 - Y_SHIFT)) as i64 >> Y_SHIFT) as i32
    }

    #[inline]
    pub fn y(self) -> i32 {
        (self.0 as i64 >> Y_SHIFT) as i32
    }

    #[inline(always)]
    pub fn step(self, heap: &Heap, dx: i32, dy: i32) -> Self {
        let shape = self.grid().shape(heap);
        let (x, y) = (self.x().wrapping_add(dx), self.y().wrapping_add(dy));
        if shape.has(x, y) {
            return Self::at(self.grid(), shape, x, y);
        }
        self.step_off(dx, dy)
    }

    #[inline(never)]
    fn step_off(self, dx: i32, dy: i32) -> Self {
        Self::at(self.grid(), Shape::NONE, self.x().saturating_add(dx), self.y().saturating_add(dy))
    }

    /// The cells from the next one in a direction to the edge. There are none if the direction is (0, 0).
    #[inline]
    pub fn ray(self, heap: &Heap, dx: i32, dy: i32) -> impl Iterator<Item = Self> + use<> {
        let (grid, mut x, mut y) = (self.grid(), self.x(), self.y());
        let shape = if (dx, dy) == (0, 0) { Shape::NONE } else { grid.shape(heap) };
        std::iter::from_fn(
            #[inline(always)]
            move || {
                (x, y) = (x.wrapping_add(dx), y.wrapping_add(dy));
                shape.has(x, y).then(|| Self::at(grid, shape, x, y))
            },
        )
    }

    /// The first cell from this one on that has an object, or that has none. Null if there is no such cell.
    #[inline(always)]
    pub fn seek(self, heap: &mut Heap, occupied: bool) -> Result<Self> {
        if self.exists() && self.top(heap).is_some() == occupied {
            Ok(self)
        } else {
            self.seek_on(heap, occupied)
        }
    }

    #[inline(never)]
    fn seek_on(self, heap: &mut Heap, occupied: bool) -> Result<Self> {
        if !self.exists() {
            return Ok(Self::NULL);
        }
        let (shape, mut number) = (self.grid().shape(heap), self.number() + 1);
        // A number alone is enough to find a top by.
        while number < shape.end() && Self(number as Slot).top(heap).is_some() != occupied {
            number += 1;
        }
        heap.pay(number - self.number())?;
        if number >= shape.end() {
            return Ok(Self::NULL);
        }
        let (index, width) = (number as u32 - shape.first(), shape.width() as u32);
        Ok(Self::at(self.grid(), shape, (index % width) as i32, (index / width) as i32))
    }

    /// The next cell of its grid, row by row, or null after the last.
    #[inline(always)]
    pub fn next(self, heap: &Heap) -> Self {
        let shape = self.grid().shape(heap);
        if self.x() + 1 < shape.width() {
            Self(self.0 + (1 << X_SHIFT | 1))
        } else if self.y() + 1 < shape.height() {
            Self((self.0 & !(0x1fff << X_SHIFT)) + (1 << Y_SHIFT | 1))
        } else {
            Self::NULL
        }
    }

    /// The next cell of any grid, where null comes before the first and after the last.
    pub fn next_anywhere(self, heap: &Heap) -> Self {
        match self.next(heap) {
            Self::NULL => Grid::all(heap)
                .find(|grid| grid.0 > self.grid().0)
                .map_or(Self::NULL, |grid| grid.cell(heap, 0, 0)),
            next => next,
        }
    }

    #[inline]
    fn read(self, heap: &Heap, layer: usize) -> Ref {
        match heap.slots(Ref::of(heap.global(layer))).get(self.number() / CHUNK) {
            None | Some(0) => Ref::NULL,
            Some(&chunk) => heap.get_ref(Ref::of(chunk), self.number() % CHUNK),
        }
    }

    fn write(self, heap: &mut Heap, layer: usize, value: Ref) -> Result<()> {
        let chunks = Ref::of(heap.global(layer));
        let mut chunk = heap.get_ref(chunks, self.number() / CHUNK);
        if chunk.is_null() {
            chunk = heap.block(Kind::Ref, CHUNK)?;
            heap.set_ref(chunks, self.number() / CHUNK, chunk);
        }
        heap.set_ref(chunk, self.number() % CHUNK, value);
        Ok(())
    }

    /// Itself, or a fault if it is null or off its grid.
    #[inline]
    pub fn on_grid(self, heap: &Heap) -> Result<Self> {
        if self.exists() && self.grid().exists(heap) { Ok(self) } else { Err(self.off_grid(heap)) }
    }

    #[cold]
    fn off_grid(self, heap: &Heap) -> Box<Fault> {
        let (width, height) = (self.grid().width(heap), self.grid().height(heap));
        Fault::script(match width {
            _ if self == Self::NULL => "this tile is null".to_owned(),
            0 => "the board has not been made yet: call `board(width, height)` first".to_owned(),
            _ => format!(
                "{},{} is off the board, which goes from 0,0 to {},{}",
                self.x(),
                self.y(),
                width - 1,
                height - 1
            ),
        })
    }

    #[inline(always)]
    pub fn top(self, heap: &Heap) -> Option<Object> {
        let top = match self.near_top() {
            Some(global) => Ref::of(heap.global(global)),
            None => self.read(heap, root::TOPS),
        };
        top.some().map(Object)
    }

    #[inline]
    fn near_top(self) -> Option<usize> {
        (self.number() < root::NEAR_TOPS.len()).then(|| root::NEAR_TOPS.start + self.number())
    }

    #[inline(always)]
    pub(crate) fn set_top(self, heap: &mut Heap, top: Ref) -> Result<()> {
        let Some(global) = self.near_top() else { return self.write(heap, root::TOPS, top) };
        heap.set_global(global, top.slot());
        Ok(())
    }

    /// From the top down.
    #[inline]
    pub fn objects(self, heap: &Heap) -> impl Iterator<Item = Object> {
        std::iter::successors(self.top(heap), |object| object.below(heap))
    }

    #[inline]
    pub fn clear(self, heap: &mut Heap) -> Result<()> {
        while let Some(top) = self.top(heap) {
            top.remove(heap)?;
        }
        Ok(())
    }

    #[inline]
    pub fn ground(self, heap: &Heap) -> Option<Ground> {
        self.read(heap, root::GROUNDS).some().map(Ground)
    }

    pub fn set_ground(self, heap: &mut Heap, ground: Ground) -> Result<()> {
        self.on_grid(heap)?.write(heap, root::GROUNDS, ground.0)
    }

    /// Its ground, which is made if it has none.
    pub fn own_ground(self, heap: &mut Heap) -> Result<Ground> {
        if let Some(ground) = self.ground(heap) {
            return Ok(ground);
        }
        let ground = Ground(heap.record(GROUND, Ground::FIELDS.len())?);
        self.set_ground(heap, ground)?;
        Ok(ground)
    }
}

/// The record of a cell that has properties of its own. A script's tile attributes follow these fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ground(pub Ref);

impl Ground {
    pub const FIELDS: [Kind; 3] = [Kind::Ref, Kind::Ref, Kind::Bits];
    pub const COLOR: usize = 0;
    pub const TEXT: usize = 1;
    /// The viewers for whom the cell is under fog, as bits.
    pub const HIDDEN: usize = 2;
}
