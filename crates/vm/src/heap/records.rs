//! Objects of a script's classes that a host makes, with no constructor.

use super::{Heap, Kind, LayoutId, Ref};
use crate::{Result, Slot, Type, Types};

impl Heap {
    /// What a variable of this type starts as.
    pub fn first_value(&mut self, types: &Types, ty: Type) -> Result<Slot> {
        match ty {
            Type::Text if !types.empty.is_null() => Ok(types.empty),
            Type::Text => self.new_text(""),
            Type::Array => self.new_list(Kind::Ref, 0),
            Type::Map => self.new_map(Kind::Ref, Kind::Ref),
            Type::Vector(shape) => {
                let filling = self.first_value(types, types.shape(shape).item)?;
                self.new_vector(types, shape, filling)
            }
            _ => Ok(Ref::NULL),
        }
        .map(Ref::slot)
    }

    /// An object whose fields have their first values.
    pub fn blank(&mut self, types: &Types, layout: LayoutId) -> Result<Ref> {
        self.filled(types, layout, |heap, _, ty| heap.first_value(types, ty))
    }

    /// An object with the same fields, but for arrays, maps and vectors, which are copies.
    pub fn duplicate(&mut self, types: &Types, object: Ref) -> Result<Ref> {
        self.filled(types, self.layout(object), |heap, index, ty| {
            let field = heap.get(object, index);
            let copy = match (ty, Ref::of(field)) {
                (Type::Array, list) => heap.copy_list(list)?,
                (Type::Map, map) => {
                    let (copy, entries) =
                        (heap.new_map(Kind::Ref, Kind::Ref)?, Vec::from_iter(heap.map_entries(map)));
                    entries.into_iter().try_for_each(|(key, value)| heap.map_put(copy, key, value))?;
                    copy
                }
                (Type::Vector(shape), vector) => {
                    let (copy, slots) = (heap.new_vector(types, shape, 0)?, heap.slots(vector).to_vec());
                    heap.fresh_slots(copy).copy_from_slice(&slots);
                    copy
                }
                _ => return Ok(field),
            };
            Ok(copy.slot())
        })
    }

    fn filled(
        &mut self,
        types: &Types,
        layout: LayoutId,
        mut value: impl FnMut(&mut Self, usize, Type) -> Result<Slot>,
    ) -> Result<Ref> {
        let mut end = types.lineage(layout).map(|above| types.class(above).fields.len()).sum();
        let object = self.record(layout, end)?;
        for &(_, ty) in types.lineage(layout).flat_map(|above| types.class(above).fields.iter().rev()) {
            end -= 1;
            let slot = value(self, end, ty)?;
            self.set(object, end, slot);
        }
        Ok(object)
    }
}
