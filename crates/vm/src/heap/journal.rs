//! Undo: the old value of each slot written since a mark.

use std::collections::BTreeSet;

use super::{Heap, Ref};
use crate::{Fault, Layout, Result, Slot, limits};

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub address: u32,
    /// Within its object.
    field: u32,
    pub old: Slot,
}

impl Entry {
    pub fn owner(&self) -> Ref {
        Ref(self.address - 1 - self.field)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    entries: usize,
    /// The heap's size at the mark.
    pub top: usize,
    records: Slot,
}

#[derive(Debug, Default)]
pub(super) struct Journal {
    pub entries: Vec<Entry>,
    pub marks: Vec<Mark>,
    /// The last mark's `top`. Objects above it vanish with an undo, so their changes are not noted.
    pub floor: usize,
}

impl Clone for Journal {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), marks: self.marks.clone(), floor: self.floor }
    }

    fn clone_from(&mut self, source: &Self) {
        self.entries.clone_from(&source.entries);
        self.marks.clone_from(&source.marks);
        self.floor = source.floor;
    }
}

/// A journal this long is searched for repeats before it grows.
const LONG: usize = 1 << 14;

impl Journal {
    #[inline]
    fn note(&mut self, address: usize, field: usize, old: Slot) {
        if self.entries.len() == self.entries.capacity() {
            self.make_room();
        }
        self.entries.push(Entry { address: address as u32, field: field as u32, old });
    }

    #[cold]
    fn make_room(&mut self) {
        if self.entries.len() >= LONG {
            self.forget_repeats();
        }
        self.entries.reserve(self.entries.len().max(32));
    }

    /// Only a slot's first entry after each mark matters. Without the others, a loop that counts in a
    /// global does not fill memory, and what the global held along the way is garbage.
    pub fn forget_repeats(&mut self) {
        let ends: Vec<usize> = self.marks.iter().skip(1).map(|mark| mark.entries).collect();
        let mut kept = Vec::with_capacity(self.entries.capacity());
        for (mark, end) in self.marks.iter_mut().zip(ends.into_iter().chain([self.entries.len()])) {
            let (start, mut seen) = (std::mem::replace(&mut mark.entries, kept.len()), BTreeSet::new());
            kept.extend(self.entries[start..end].iter().filter(|entry| seen.insert(entry.address)));
        }
        self.entries = kept;
    }

    #[inline]
    fn pop_mark(&mut self) -> Option<Mark> {
        let mark = self.marks.pop();
        self.floor = self.marks.last().map_or(0, |outer| outer.top);
        mark
    }
}

impl Heap {
    #[inline]
    pub(super) fn write(&mut self, object: Ref, field: usize, value: Slot) {
        let address = object.index() + 1 + field;
        // Reading the old value only when it is wanted spares a plain write the wait for memory.
        let slot = &mut self.words[address];
        if address < self.journal.floor {
            self.journal.note(address, field, *slot);
        }
        *slot = value;
    }

    /// A write that an undo reverts even in an object that is newer than the mark and outlives it.
    #[inline]
    pub fn set_revertibly(&mut self, object: Ref, field: usize, value: Slot) {
        let address = object.index() + 1 + field;
        let old = std::mem::replace(&mut self.words[address], value);
        if self.journal.floor > 0 {
            self.journal.note(address, field, old);
        }
    }

    /// Begins changes that [`Self::undo`] reverts or [`Self::commit`] keeps.
    #[inline]
    pub fn mark(&mut self) -> Result<()> {
        if self.journal.marks.len() >= limits::MARK_DEPTH {
            return Err(Fault::depth("suppositions", limits::MARK_DEPTH));
        }
        if self.journal.entries.len() > self.word_limit() {
            return Err(self.exhausted());
        }
        let top = self.top;
        self.journal.floor = top;
        self.journal.marks.push(Mark { entries: self.journal.entries.len(), top, records: self.words[0] });
        Ok(())
    }

    /// How many marks are open.
    #[inline]
    pub fn depth(&self) -> usize {
        self.journal.marks.len()
    }

    /// Whether anything that is older than the last mark has had another value since.
    pub fn has_changed(&mut self) -> bool {
        let Journal { entries, marks, .. } = &self.journal;
        let since = &entries[marks.last().map_or(0, |mark| mark.entries)..];
        since.iter().any(|entry| self.words[entry.address as usize] != entry.old)
    }

    /// Each field that has had another value since the last mark, and with no field, each object that is newer.
    pub fn changes<'a>(&'a self, layouts: &'a [Layout]) -> impl Iterator<Item = (Ref, Option<usize>)> {
        let (first, top) = self.journal.marks.last().map_or((0, self.top), |mark| (mark.entries, mark.top));
        let changed = self.journal.entries[first..]
            .iter()
            .filter(|entry| self.words[entry.address as usize] != entry.old);
        let within = |address: usize| (address < self.top).then_some(Ref(address as u32));
        let new = std::iter::successors(within(top), move |&object| {
            within(object.index() + 1 + self.size(object, layouts))
        });
        changed
            .map(|entry| (entry.owner(), Some(entry.field as usize)))
            .chain(new.map(|object| (object, None)))
    }

    /// Keeps the changes since the last mark. An outer mark can still undo them.
    #[inline]
    pub fn commit(&mut self) {
        self.journal.pop_mark();
        if self.journal.marks.is_empty() {
            self.journal.entries.clear();
        }
    }

    /// Goes back to the last mark. With `keep_new`, the objects made since stay, as they now are.
    #[inline]
    pub fn undo(&mut self, keep_new: bool) {
        let Some(mark) = self.journal.pop_mark() else { return };
        for entry in self.journal.entries[mark.entries..].iter().rev() {
            self.words[entry.address as usize] = entry.old;
        }
        self.journal.entries.truncate(mark.entries);
        if !keep_new {
            self.cut(mark.top);
            self.words[0] = mark.records;
        }
    }

    /// Undoes marks until only `depth` are open.
    pub fn unwind(&mut self, depth: usize) {
        while self.depth() > depth {
            self.undo(false);
        }
    }
}
