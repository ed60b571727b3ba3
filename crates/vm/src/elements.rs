//! The elements of a collection whose type is known only as the program runs.

use crate::operators::rank;
use crate::value::{self, Value};
use crate::{Fault, Heap, Kind, Ref, Result, Slot, Type, Types};

/// Where an element is, and its type unless it carries its own.
type Place = (Ref, usize, Option<Type>);

impl Heap {
    /// The block that holds the elements of an array or a vector, how many they are, and a vector's type.
    pub(crate) fn sequence(&self, types: &Types, value: Slot) -> Result<Place> {
        match (self.value(value), self.shape_of(value::referent(value))) {
            (Value::Array(list), _) => Ok((self.block_of(list), self.length(list), None)),
            (Value::Vector(vector), Some(shape)) => {
                Ok((vector, self.block_length(vector), Some(types.shape(shape).item)))
            }
            _ => Err(self.misfit(types, value, "an array or a vector")),
        }
    }

    fn read(&mut self, (block, index, item): Place) -> Result<Slot> {
        let slot = self.get(block, index);
        item.map_or(Ok(slot), |item| self.wrap(item, slot))
    }

    /// The element that the first of the indexes lead to. It takes those off.
    fn place(&self, types: &Types, value: Slot, indexes: &mut &[Slot]) -> Result<Place> {
        let (block, length, item) = (self.sequence(types, value))
            .map_err(|_| self.misfit(types, value, "something with elements"))?;
        let (whole, shape) = ([length as u32], self.shape_of(block));
        let dimensions = shape.map_or(&whole[..], |shape| &types.shape(shape).dimensions);
        let own = indexes.split_off(..dimensions.len()).ok_or_else(|| {
            let vector = self.described(types, value);
            Fault::script(format!("this is {vector}, which needs {} indexes", dimensions.len()))
        })?;
        let mut at = 0;
        for (&index, &size) in own.iter().zip(dimensions) {
            if index >= size.into() {
                let what = if shape.is_some() { "vector" } else { "array" };
                return Err(Fault::index(index as i64, what, size as usize));
            }
            at = at * size as usize + index as usize;
        }
        Ok((block, at, item))
    }

    #[inline(never)]
    pub(crate) fn element(&mut self, types: &Types, mut value: Slot, mut indexes: &[Slot]) -> Result<Slot> {
        while let [index, rest @ ..] = indexes {
            value = if let Value::Text(text) = self.value(value) {
                indexes = rest;
                self.char_at(text, *index as i64)?.slot()
            } else {
                self.read(self.place(types, value, &mut indexes)?)?
            };
        }
        Ok(value)
    }

    #[inline(never)]
    pub(crate) fn set_element(
        &mut self,
        types: &Types,
        mut value: Slot,
        mut indexes: &[Slot],
        new: Slot,
    ) -> Result<()> {
        loop {
            if let Value::Text(_) = self.value(value) {
                return Err(Fault::script("this is a string, whose characters cannot be changed"));
            }
            let place @ (block, at, item) = self.place(types, value, &mut indexes)?;
            if indexes.is_empty() {
                let slot = item.map_or(Ok(new), |item| self.unwrap(types, new, item))?;
                self.set(block, at, slot);
                return Ok(());
            }
            value = self.read(place)?;
        }
    }

    pub(crate) fn count(&self, types: &Types, value: Slot) -> Result<usize> {
        match (self.value(value), self.shape_of(value::referent(value))) {
            (Value::Text(text), _) => Ok(self.text_length(text)),
            (Value::Array(list), _) => Ok(self.length(list)),
            (Value::Map(map), _) => Ok(self.map_length(map)),
            (Value::Vector(_), Some(shape)) => Ok(types.shape(shape).dimensions[0] as usize),
            _ => Err(self.misfit(types, value, "something with a length")),
        }
    }

    /// An array itself, or else a new one of the elements of a vector or the characters of a text.
    pub(crate) fn as_array(&mut self, types: &Types, value: Slot) -> Result<Ref> {
        match self.value(value) {
            Value::Array(list) => Ok(list),
            Value::Text(text) => self.characters(text),
            Value::Vector(_) => {
                let (block, length, item) = self.sequence(types, value)?;
                let list = self.new_list(Kind::Ref, length)?;
                for index in 0..length {
                    let element = self.read((block, index, item))?;
                    self.push(list, element)?;
                }
                Ok(list)
            }
            _ => Err(self.misfit(types, value, "an array, a vector or a string")),
        }
    }

    /// Where a text has a part, or an array or a vector has an element.
    pub(crate) fn position(&mut self, types: &Types, within: Slot, sought: Slot) -> Result<Option<usize>> {
        if let Value::Text(text) = self.value(within) {
            return self.find_part(text, Ref::of(self.unwrap(types, sought, Type::Text)?));
        }
        let (block, length, item) = self.sequence(types, within)?;
        for index in 0..length {
            self.pay(2)?;
            let element = self.read((block, index, item))?;
            if self.equal(element, sought)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Sorts the numbers or the texts of an array or a vector, ascending. Equal ones keep their order.
    pub(crate) fn sort_values(&mut self, types: &Types, sequence: Slot) -> Result<()> {
        let (block, length, _) = self.sequence(types, sequence)?;
        let items = &self.slots(block)[..length];
        if self.block_kind(block) == Kind::Ref && length > 1 {
            let is_text = |value| matches!(self.value(value), Value::Text(_));
            let fits =
                |value| if is_text(items[0]) { is_text(value) } else { rank(self.value(value)).is_some() };
            if let Some(odd) = items.iter().position(|&value| !fits(value)) {
                return Err(self.no_order(types, items[0], items[odd.max(1)]));
            }
        }
        self.sort_block(block, length)
    }

    /// Shuffles an array or a vector. `draw` gives a number below its bound.
    pub fn shuffle(
        &mut self,
        types: &Types,
        sequence: Slot,
        mut draw: impl FnMut(&mut Self, u64) -> Result<u64>,
    ) -> Result<()> {
        let (block, length, _) = self.sequence(types, sequence)?;
        for last in (1..length).rev() {
            let other = draw(self, last as u64 + 1)? as usize;
            let (a, b) = (self.get(block, last), self.get(block, other));
            self.set(block, last, b);
            self.set(block, other, a);
        }
        Ok(())
    }

    /// A value that a map can have as a key.
    #[inline]
    pub(crate) fn key(&self, types: &Types, value: Slot) -> Result<Slot> {
        match self.value(value) {
            Value::Int(_) | Value::Long(_) | Value::Float(_) | Value::Text(_) | Value::Object(_) => Ok(value),
            _ => Err(self.misfit(types, value, "a number, a string or an object")),
        }
    }
}
