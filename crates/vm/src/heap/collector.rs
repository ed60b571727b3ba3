//! The garbage collector, which marks what is reachable and slides it down.
//!
//! Sliding keeps objects in order of age, so the journal's marks stay true. Nothing that a script or
//! the hash can see depends on an address, so when a collection happens makes no difference.

use super::{Heap, Kind, Layout, LayoutId, Ref};
use crate::value::referent;
use crate::{Result, Slot};

/// One bit for each word that stays, from which every new address follows.
struct Survivors {
    bits: Vec<u64>,
    /// How many words stay before each group of 64.
    before: Vec<u32>,
    /// The addresses of their references to objects that can move.
    links: Vec<u32>,
}

impl Survivors {
    fn has(&self, address: usize) -> bool {
        self.bits[address / 64] >> (address % 64) & 1 == 1
    }

    #[inline]
    fn keep(&mut self, mut start: usize, end: usize) {
        while start < end {
            let run = (end - start).min(64 - start % 64);
            self.bits[start / 64] |= u64::MAX >> (64 - run) << (start % 64);
            start += run;
        }
    }

    fn count(&mut self) {
        let mut total = 0;
        for group in &self.bits {
            self.before.push(total);
            total += group.count_ones();
        }
    }

    fn moved(&self, address: usize) -> usize {
        let earlier = self.bits[address / 64] & !(u64::MAX << (address % 64));
        (self.before[address / 64] + earlier.count_ones()) as usize
    }

    fn moved_ref(&self, slot: Slot) -> Slot {
        referent(slot).some().map_or(slot, |object| self.moved(object.index()) as Slot)
    }

    /// The first word from an address on that stays, or the first that does not.
    fn next(&self, address: usize, stays: bool) -> Option<usize> {
        let (mut group, flip) = (address / 64, if stays { 0 } else { u64::MAX });
        let mut bits = (self.bits[group] ^ flip) & u64::MAX << (address % 64);
        while bits == 0 {
            group += 1;
            bits = *self.bits.get(group)? ^ flip;
        }
        Some(group * 64 + bits.trailing_zeros() as usize)
    }
}

impl Heap {
    #[inline]
    pub fn is_due_for_collection(&self) -> bool {
        self.top > self.threshold
    }

    /// Puts off collecting, so that no object moves, until what this gives is handed to [`Self::release`].
    pub fn hold_still(&mut self) -> usize {
        std::mem::replace(&mut self.threshold, usize::MAX)
    }

    pub fn release(&mut self, plan: usize) {
        self.threshold = plan;
    }

    /// Waits for the heap to grow by as much as a collection has to look at, stack and all.
    pub(super) fn plan_collection(&mut self, stack: usize) {
        let growth = (self.top + stack).min(self.word_limit() / 2) + self.room.slack / size_of::<Slot>();
        self.threshold = self.top + if self.room.slack == 0 { 0 } else { growth };
    }

    /// Frees what neither the globals, the journal nor `roots` reach, and updates `roots`. It fails
    /// if what is left exceeds the memory limit.
    pub fn collect(&mut self, layouts: &[Layout], roots: &mut [Slot]) -> Result<()> {
        self.journal.forget_repeats();
        let owners = Vec::from_iter(self.journal.entries.iter().map(super::journal::Entry::owner));
        let old_refs: Vec<usize> = (0..owners.len())
            .filter(|&entry| {
                let field =
                    (self.journal.entries[entry].address as usize).checked_sub(owners[entry].index() + 1);
                field.is_some_and(|field| self.kind_of(owners[entry], field, layouts) == Kind::Ref)
            })
            .collect();

        let mut pending = owners;
        pending.extend(old_refs.iter().map(|&entry| referent(self.journal.entries[entry].old)));
        pending.extend(roots.iter().map(|&root| referent(root)));
        let survivors = self.trace(layouts, pending);

        self.slide(&survivors);
        for root in &mut *roots {
            *root = survivors.moved_ref(*root);
        }
        let journal = &mut self.journal;
        for entry in old_refs {
            journal.entries[entry].old = survivors.moved_ref(journal.entries[entry].old);
        }
        for entry in &mut journal.entries {
            entry.address = survivors.moved(entry.address as usize) as u32;
        }
        for mark in &mut journal.marks {
            mark.top = survivors.moved(mark.top);
        }
        journal.floor = survivors.moved(journal.floor);

        self.plan_collection(roots.len());
        if self.words.capacity() > 4 * self.threshold {
            self.words.truncate(self.threshold);
            self.words.shrink_to_fit();
        }
        if self.top > self.word_limit() { Err(self.exhausted()) } else { Ok(()) }
    }

    /// Tells which objects the globals reach.
    pub fn reachable(&self, layouts: &[Layout]) -> impl Fn(Ref) -> bool + use<> {
        let survivors = self.trace(layouts, Vec::new());
        move |object| survivors.has(object.index())
    }

    fn trace(&self, layouts: &[Layout], mut pending: Vec<Ref>) -> Survivors {
        let mut survivors =
            Survivors { bits: vec![0; self.top / 64 + 1], before: Vec::new(), links: Vec::new() };
        survivors.keep(0, self.fixed as usize);
        let mut object = Ref::GLOBALS;
        loop {
            self.each_ref(object, layouts, |address| {
                let next = referent(self.words[address]);
                if next.0 >= self.fixed {
                    survivors.links.push(address as u32);
                    pending.push(next);
                }
            });
            let Some(next) = std::iter::from_fn(|| pending.pop()).find(|next| !survivors.has(next.index()))
            else {
                break;
            };
            object = next;
            survivors.keep(object.index(), object.index() + 1 + self.size(object, layouts));
        }
        survivors.count();
        survivors
    }

    fn slide(&mut self, survivors: &Survivors) {
        // What has outlived earlier collections lies together at the start, and stays where it is.
        let mut free = survivors.next(0, false).unwrap_or(self.top);
        for &address in &survivors.links {
            let link = &mut self.words[address as usize];
            if *link >= free as Slot {
                *link = survivors.moved_ref(*link);
            }
        }
        let mut end = free;
        while let Some(start) = survivors.next(end, true) {
            end = survivors.next(start, false).unwrap_or(self.top);
            self.words.copy_within(start..end, free);
            free += end - start;
        }
        self.cut(free);
    }

    /// Visits the address of each field that holds a reference.
    #[inline]
    fn each_ref(&self, object: Ref, layouts: &[Layout], visit: impl FnMut(usize)) {
        let first = object.index() + 1;
        match self.layout(object) {
            LayoutId::REFS => (first..first + self.block_length(object)).for_each(visit),
            LayoutId::MIXED => (first + 1..=first + self.get(object, 0) as usize).for_each(visit),
            layout => {
                let fields = (first..).zip(&layouts[usize::from(layout.0)]);
                fields.filter(|(_, kind)| **kind == Kind::Ref).map(|(address, _)| address).for_each(visit);
            }
        }
    }
}
