//! Lists: a length, and a block that is replaced by a larger one when it is full.

use std::ops::Range;

use super::{Heap, Kind, LayoutId, Ref};
use crate::operators::rank;
use crate::value::{self, Value};
use crate::{Fault, Result, Slot};

pub(super) const FIELDS: [Kind; 2] = [Kind::Bits, Kind::Ref];
const LENGTH: usize = 0;
const BLOCK: usize = 1;

impl Heap {
    #[inline(always)]
    pub fn new_list(&mut self, items: Kind, capacity: usize) -> Result<Ref> {
        let block = self.block(items, capacity)?;
        self.record_of(LayoutId::LIST, [0, block.slot()])
    }

    pub fn list_of(&mut self, kind: Kind, items: impl ExactSizeIterator<Item = Slot>) -> Result<Ref> {
        let length = items.len();
        let block = self.block(kind, length)?;
        self.fresh_slots(block).iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
        self.record_of(LayoutId::LIST, [length as Slot, block.slot()])
    }

    #[inline]
    pub fn length(&self, list: Ref) -> usize {
        self.get(list, LENGTH) as usize
    }

    #[inline]
    pub(crate) fn block_of(&self, list: Ref) -> Ref {
        self.get_ref(list, BLOCK)
    }

    #[inline]
    pub fn items(&self, list: Ref) -> &[Slot] {
        &self.words[self.get_ref(list, BLOCK).index() + 1..][..self.length(list)]
    }

    /// The item at an index that is known to be in range.
    #[inline]
    pub fn item(&self, list: Ref, index: usize) -> Slot {
        self.get(self.get_ref(list, BLOCK), index)
    }

    #[inline]
    pub fn set_item(&mut self, list: Ref, index: usize, value: Slot) {
        self.set(self.get_ref(list, BLOCK), index, value);
    }

    /// A script's index, if the list has it.
    #[inline]
    pub(crate) fn checked_index(&self, list: Ref, index: Slot) -> Result<usize> {
        let length = self.length(list.checked()?);
        if index < length as Slot {
            Ok(index as usize)
        } else {
            Err(Fault::index(index as i64, "array", length))
        }
    }

    #[inline(always)]
    pub fn push(&mut self, list: Ref, value: Slot) -> Result<()> {
        let (block, length) = (self.get_ref(list, BLOCK), self.length(list));
        // Most lists are filled as soon as they are made, and need no journal.
        if length == self.block_length(block) || list.min(block).index() < self.journal.floor {
            return self.push_with_care(list, value);
        }
        self.words[block.index() + 1 + length] = value;
        self.words[list.index() + 1 + LENGTH] += 1;
        Ok(())
    }

    #[inline(never)]
    fn push_with_care(&mut self, list: Ref, value: Slot) -> Result<()> {
        let length = self.length(list);
        let mut block = self.get_ref(list, BLOCK);
        if length == self.block_length(block) {
            block = self.resized(block, (2 * length).max(4))?;
            self.set_ref(list, BLOCK, block);
        }
        self.set(block, length, value);
        self.set(list, LENGTH, length as Slot + 1);
        Ok(())
    }

    pub fn remove_at(&mut self, list: Ref, index: usize) -> Result<()> {
        let last = self.length(list) - 1;
        self.shift(list, index + 1..last + 1, index)?;
        self.set_item(list, last, 0);
        self.set(list, LENGTH, last as Slot);
        Ok(())
    }

    /// Removes the item at a script's index, and gives it.
    pub(crate) fn take(&mut self, list: Ref, index: Slot) -> Result<Slot> {
        let index = self.checked_index(list, index)?;
        let item = self.item(list, index);
        self.remove_at(list, index).map(|()| item)
    }

    pub fn insert(&mut self, list: Ref, index: Slot, value: Slot) -> Result<()> {
        let length = self.length(list);
        if index > length as Slot {
            let index = index as i64;
            return Err(Fault::script(format!("there is no index {index} to insert at: only 0 to {length}")));
        }
        self.push(list, value)?;
        self.shift(list, index as usize..length, index as usize + 1)?;
        self.set_item(list, index as usize, value);
        Ok(())
    }

    /// Moves a run of items so that it begins at another index.
    fn shift(&mut self, list: Ref, run: Range<usize>, to: usize) -> Result<()> {
        let first = self.block_of(list).index() + 1;
        if first > self.journal.floor {
            self.pay(run.len() / 8)?;
            self.words.copy_within(first + run.start..first + run.end, first + to);
            return Ok(());
        }
        self.pay(run.len())?;
        for step in 0..run.len() {
            let offset = if to < run.start { step } else { run.len() - 1 - step };
            self.set_item(list, to + offset, self.item(list, run.start + offset));
        }
        Ok(())
    }

    pub fn copy_list(&mut self, list: Ref) -> Result<Ref> {
        let length = self.length(list);
        let block = self.resized(self.get_ref(list, BLOCK), length)?;
        self.record_of(LayoutId::LIST, [length as Slot, block.slot()])
    }

    pub(crate) fn join_lists(&mut self, a: Ref, b: Ref) -> Result<Ref> {
        let (first, second) = (self.length(a), self.length(b));
        let block = self.resized(self.get_ref(a, BLOCK), first + second)?;
        let source = self.get_ref(b, BLOCK).index() + 1;
        self.words.copy_within(source..source + second, block.index() + 1 + first);
        self.record_of(LayoutId::LIST, [(first + second) as Slot, block.slot()])
    }

    /// Whether two values of one type are equal: texts and floats by value, and objects only to themselves.
    #[inline(never)]
    pub(super) fn same(&mut self, kind: Kind, a: Slot, b: Slot) -> Result<bool> {
        match kind {
            Kind::Float => Ok(f64::from_bits(a) == f64::from_bits(b)),
            Kind::Ref => self.equal(a, b),
            Kind::Bits => Ok(a == b),
        }
    }

    pub(crate) fn find(&mut self, list: Ref, value: Slot) -> Result<Option<usize>> {
        self.pay(self.length(list))?;
        let kind = self.block_kind(self.block_of(list));
        if kind == Kind::Bits {
            return Ok(self.items(list).iter().position(|&item| item == value));
        }
        for index in 0..self.length(list) {
            if self.same(kind, value, self.item(list, index))? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub(crate) fn sort(&mut self, list: Ref) -> Result<()> {
        self.sort_block(self.block_of(list), self.length(list))
    }

    /// Sorts the numbers or the texts at the start of a block, ascending.
    pub(crate) fn sort_block(&mut self, block: Ref, length: usize) -> Result<()> {
        let kind = self.block_kind(block);
        let mut items = self.slots(block)[..length].to_vec();
        let is_text = |&item: &Slot| matches!(self.value(item), Value::Text(_) | Value::Null);
        let has_texts = kind == Kind::Ref && items.first().is_some_and(is_text);
        let size = |&item: &Slot| if has_texts { 4 + self.text_bytes(Ref::of(item)).len() / 16 } else { 2 };
        let work = items.iter().map(size).sum::<usize>().saturating_mul(length.max(2).ilog2() as usize);
        self.pay(work)?;
        match kind {
            Kind::Bits => items.sort_unstable_by_key(|&item| item as i64),
            Kind::Ref if has_texts => items.sort_by_key(|&item| self.text_bytes(Ref::of(item))),
            Kind::Ref if items.iter().all(|&item| value::as_int(item).is_some()) => {
                items.sort_unstable_by_key(|&item| item as i32);
            }
            Kind::Float | Kind::Ref => items.sort_by_cached_key(|&item| {
                rank(if kind == Kind::Ref { self.value(item) } else { Value::Float(f64::from_bits(item)) })
            }),
        }
        for (index, item) in items.into_iter().enumerate() {
            self.set(block, index, item);
        }
        Ok(())
    }
}
