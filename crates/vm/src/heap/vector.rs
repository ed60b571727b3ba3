//! Vectors: blocks of one kind, row after row, with their shape in the header.

use super::{Heap, Ref};
use crate::{Result, ShapeId, Slot, Types};

/// Where in a header the shape is.
const SHAPE: u32 = 16;

impl Heap {
    pub(crate) fn new_vector(&mut self, types: &Types, id: ShapeId, filling: Slot) -> Result<Ref> {
        let shape = types.shape(id);
        let vector = self.block(shape.item.kind(), shape.length())?;
        self.words[vector.index()] |= Slot::from(id.0) << SHAPE;
        if filling != 0 {
            self.fresh_slots(vector).fill(filling);
        }
        Ok(vector)
    }

    /// `None` for anything but a vector.
    #[inline]
    pub fn shape_of(&self, object: Ref) -> Option<ShapeId> {
        let id = (self.words[object.index()] >> SHAPE) as u16;
        (id != 0).then_some(ShapeId(id))
    }
}
