//! A cell object: something that stands on a cell, in a stack, or on none.
//!
//! The placed objects of each layout are linked in order of creation, which is the index that
//! patterns and move generation walk.

use clix_vm::{Heap, Kind, LayoutId, Ref, Result, Slot};

use crate::{Cell, root};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object(pub Ref);

impl Object {
    /// A class's own attributes follow these.
    pub const FIELDS: [Kind; 8] =
        [Kind::Bits, Kind::Ref, Kind::Ref, Kind::Ref, Kind::Bits, Kind::Bits, Kind::Bits, Kind::Ref];
    /// Null if it is on none, and then the three links mean nothing.
    pub const CELL: usize = 0;
    const BELOW: usize = 1;
    const PREVIOUS: usize = 2;
    pub const NEXT: usize = 3;
    /// Its place in the order of creation.
    pub const SERIAL: usize = 4;
    /// The viewers who do not see that it exists, as bits.
    pub const HIDDEN: usize = 5;
    /// The viewers who see it face down, as bits.
    pub const UNKNOWN: usize = 6;
    /// The name of its owner, or null.
    pub const OWNER: usize = 7;

    #[inline]
    pub fn next_serial(heap: &mut Heap) -> Slot {
        let serial = heap.global(root::SERIAL) + 1;
        heap.set_global(root::SERIAL, serial);
        serial
    }

    /// The oldest placed object of a layout.
    #[inline]
    pub fn first(heap: &Heap, layout: LayoutId) -> Option<Self> {
        Self::link(heap, Ref::of(heap.global(root::ROSTERS)), 2 * usize::from(layout.0))
    }

    #[inline]
    fn link(heap: &Heap, holder: Ref, field: usize) -> Option<Self> {
        heap.get_ref(holder, field).some().map(Self)
    }

    /// The next oldest placed object of its layout.
    #[inline]
    pub fn next(self, heap: &Heap) -> Option<Self> {
        Self::link(heap, self.0, Self::NEXT)
    }

    #[inline]
    pub(crate) fn below(self, heap: &Heap) -> Option<Self> {
        Self::link(heap, self.0, Self::BELOW)
    }

    #[inline]
    pub fn cell(self, heap: &Heap) -> Cell {
        Cell(heap.get(self.0, Self::CELL))
    }

    #[inline]
    pub fn owner(self, heap: &Heap) -> Ref {
        heap.get_ref(self.0, Self::OWNER)
    }

    /// Whether it has an owner, and that is this one.
    #[inline]
    pub fn belongs_to(self, heap: &mut Heap, owner: Ref) -> Result<bool> {
        Ok(!owner.is_null() && heap.same_text(self.owner(heap), owner)?)
    }

    /// The first object from `start` on whose field has these bits.
    #[inline]
    pub fn seek(heap: &mut Heap, start: Option<Self>, field: usize, bits: Slot) -> Result<Option<Self>> {
        let (mut next, mut passed) = (start, 0);
        while let Some(object) = next.filter(|object| heap.get(object.0, field) != bits) {
            (next, passed) = (object.next(heap), passed + 1);
        }
        heap.pay(passed)?;
        Ok(next)
    }

    /// Puts it on top of what a cell holds.
    #[inline]
    pub fn place(self, heap: &mut Heap, cell: Cell) -> Result<()> {
        cell.on_grid(heap)?;
        heap.pay(8)?;
        if self.cell(heap).exists() { self.lift(heap) } else { self.enrol(heap) }?;
        heap.set_ref(self.0, Self::BELOW, cell.top(heap).map_or(Ref::NULL, |top| top.0));
        // An object that was made in a `suppose` and outlives it must not think that it is placed.
        heap.set_revertibly(self.0, Self::CELL, cell.0);
        cell.set_top(heap, self.0)
    }

    /// Takes it off its cell, if it is on one.
    #[inline]
    pub fn remove(self, heap: &mut Heap) -> Result<()> {
        if !self.cell(heap).exists() {
            return Ok(());
        }
        heap.pay(8)?;
        self.lift(heap)?;
        let [previous, next] = [Self::PREVIOUS, Self::NEXT].map(|field| heap.get_ref(self.0, field));
        self.join(heap, previous, next);
        for field in [Self::CELL, Self::BELOW, Self::PREVIOUS, Self::NEXT] {
            heap.set(self.0, field, 0);
        }
        Ok(())
    }

    /// Takes it out of its cell's stack.
    #[inline]
    fn lift(self, heap: &mut Heap) -> Result<()> {
        let (cell, below) = (self.cell(heap), heap.get_ref(self.0, Self::BELOW));
        if cell.top(heap) == Some(self) {
            return cell.set_top(heap, below);
        }
        let above = cell.objects(heap).enumerate().find(|(_, object)| object.below(heap) == Some(self));
        let Some((depth, above)) = above else { return Ok(()) };
        heap.set_ref(above.0, Self::BELOW, below);
        heap.pay(depth)
    }

    /// Links it among the placed objects of its layout. It is nearly always the newest.
    #[inline]
    fn enrol(self, heap: &mut Heap) -> Result<()> {
        let last = 2 * usize::from(heap.layout(self.0).0) + 1;
        let (mut previous, mut next) = (heap.get_ref(Ref::of(heap.global(root::ROSTERS)), last), Ref::NULL);
        while !previous.is_null() && heap.get(previous, Self::SERIAL) > heap.get(self.0, Self::SERIAL) {
            heap.pay(1)?;
            (previous, next) = (heap.get_ref(previous, Self::PREVIOUS), previous);
        }
        self.join(heap, previous, self.0);
        self.join(heap, self.0, next);
        Ok(())
    }

    /// Makes two objects of this one's layout neighbours, where null is either end.
    #[inline]
    fn join(self, heap: &mut Heap, previous: Ref, next: Ref) {
        let (rosters, first) = (Ref::of(heap.global(root::ROSTERS)), 2 * usize::from(heap.layout(self.0).0));
        match previous.some() {
            Some(previous) => heap.set_ref(previous, Self::NEXT, next),
            None => heap.set_ref(rosters, first, next),
        }
        match next.some() {
            Some(next) => heap.set_ref(next, Self::PREVIOUS, previous),
            None => heap.set_ref(rosters, first + 1, previous),
        }
    }
}
