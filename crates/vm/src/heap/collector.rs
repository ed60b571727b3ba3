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
}

impl Survivors {
    fn has(&self, address: usize) -> bool {
        self.bits[address / 64] >> (address % 64) & 1 == 1
    }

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

    fn next_from(&self, address: usize) -> Option<usize> {
        let mut group = address / 64;
        let mut bits = self.bits[group] & u64::MAX << (address % 64);
        while bits == 0 {
            group += 1;
            bits = *self.bits.get(group)?;
        }
        Some(group * 64 + bits.trailing_zeros() as usize)
    }
}

impl Heap {
    #[inline]
    pub fn is_due_for_collection(&self) -> bool {
        self.top > self.threshold
    }

    pub(super) fn plan_collection(&mut self) {
        let growth = self.top.min(self.word_limit() / 2);
        self.threshold = self.top + growth + self.room.slack / size_of::<Slot>();
    }

    /// Frees what neither the globals, the journal nor `roots` reach, and updates `roots`. It fails
    /// if what is left exceeds the memory limit.
    pub fn collect(&mut self, layouts: &[Layout], roots: &mut [Slot]) -> Result<()> {
        self.journal.forget_repeats();
        let owners = self.journal_owners(layouts);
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

        self.slide(layouts, &survivors);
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

        self.plan_collection();
        // Each collection looks at the whole stack, which a deep recursion must not make it do often.
        self.threshold += roots.len();
        if self.words.capacity() > 4 * self.threshold {
            self.words.truncate(self.threshold);
            self.words.shrink_to_fit();
        }
        if self.top > self.word_limit() { Err(self.exhausted()) } else { Ok(()) }
    }

    /// The object that each entry of the journal was written to.
    fn journal_owners(&self, layouts: &[Layout]) -> Vec<Ref> {
        let entries = &self.journal.entries;
        let mut by_address: Vec<usize> = (0..entries.len()).collect();
        by_address.sort_unstable_by_key(|&entry| entries[entry].address);
        let mut owners = vec![Ref::NULL; entries.len()];
        let (mut object, mut next) = (Ref::NULL, Ref::GLOBALS);
        for entry in by_address {
            while next.0 <= entries[entry].address {
                object = next;
                next = Ref(object.0 + 1 + self.size(object, layouts) as u32);
            }
            owners[entry] = object;
        }
        owners
    }

    fn trace(&self, layouts: &[Layout], mut pending: Vec<Ref>) -> Survivors {
        let mut survivors = Survivors { bits: vec![0; self.top / 64 + 1], before: Vec::new() };
        survivors.keep(0, self.fixed as usize);
        self.each_ref(Ref::GLOBALS, layouts, |address| pending.push(referent(self.words[address])));
        while let Some(object) = pending.pop() {
            if !survivors.has(object.index()) {
                survivors.keep(object.index(), object.index() + 1 + self.size(object, layouts));
                self.each_ref(object, layouts, |address| {
                    let next = referent(self.words[address]);
                    if !survivors.has(next.index()) {
                        pending.push(next);
                    }
                });
            }
        }
        survivors.count();
        survivors
    }

    fn slide(&mut self, layouts: &[Layout], survivors: &Survivors) {
        let mut refs = Vec::new();
        let mut free = Ref::GLOBALS.index();
        let mut next = Some(free);
        while let Some(start) = next {
            let object = Ref(start as u32);
            let end = start + 1 + self.size(object, layouts);
            self.each_ref(object, layouts, |address| refs.push(address));
            for address in refs.drain(..) {
                self.words[address] = survivors.moved_ref(self.words[address]);
            }
            self.words.copy_within(start..end, free);
            free += end - start;
            next = survivors.next_from(end);
        }
        self.cut(free);
    }

    /// Visits the address of each field that holds a reference.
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
