//! The one place where a script's state lives.
//!
//! Objects lie end to end in a single vector of slots, each after a header, and a reference is an
//! index. So allocating is a bump, cloning is a copy, and undoing an allocation is a truncation.

mod collector;
mod digest;
mod journal;
mod list;
mod map;
mod parts;
mod records;
mod text;
mod vector;

use journal::Journal;

use crate::limits::{self, Room};
use crate::{Fault, Result, Slot};

/// The index of an object's header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ref(u32);

impl Ref {
    pub const NULL: Self = Self(0);
    /// The record whose fields are the globals.
    pub const GLOBALS: Self = Self(1);

    #[inline]
    pub const fn of(slot: Slot) -> Self {
        Self(slot as u32)
    }

    #[inline]
    pub const fn slot(self) -> Slot {
        self.0 as Slot
    }

    #[inline]
    pub const fn is_null(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn some(self) -> Option<Self> {
        (!self.is_null()).then_some(self)
    }

    /// Itself, or the fault of using null.
    #[inline]
    pub fn checked(self) -> Result<Self> {
        self.some().ok_or_else(Fault::null)
    }

    #[inline]
    const fn index(self) -> usize {
        self.0 as usize
    }
}

/// As much of a slot's type as the collector and the hash need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Bits,
    Float,
    /// A reference, or any other value that carries its type.
    Ref,
}

/// The kinds of a record's fields.
pub type Layout = Vec<Kind>;

/// The low bits of a header. The high half is a block's length, or a record's identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayoutId(pub u16);

impl LayoutId {
    // Blocks, which have any length. Nothing has layout 0, so null is of no layout.
    pub(crate) const TEXT: Self = Self(1);
    const BITS: Self = Self(2);
    const FLOATS: Self = Self(3);
    const REFS: Self = Self(4);
    /// A count, that many references, and then plain bits.
    pub(crate) const MIXED: Self = Self(5);
    // Records.
    pub(crate) const LIST: Self = Self(6);
    pub(crate) const MAP: Self = Self(7);
    const GLOBALS: Self = Self(8);
    /// The first that is free for a host's records and a script's classes.
    pub const FIRST_FREE: Self = Self(9);

    /// The table of layouts up to [`Self::FIRST_FREE`].
    pub fn built_in(globals: Layout) -> Vec<Layout> {
        let mut layouts = vec![Layout::new(); usize::from(Self::LIST.0)];
        layouts.extend([list::FIELDS.to_vec(), map::FIELDS.to_vec(), globals]);
        layouts
    }

    fn block_of(kind: Kind) -> Self {
        match kind {
            Kind::Bits => Self::BITS,
            Kind::Float => Self::FLOATS,
            Kind::Ref => Self::REFS,
        }
    }
}

/// Garbage is found only between instructions, so the heap may outgrow its limit so many times meanwhile.
const OVERSHOOT: usize = 3;

#[derive(Debug)]
pub struct Heap {
    /// From `top` on they are all zero, so a new object needs only its header.
    words: Vec<Slot>,
    top: usize,
    /// Below this are the globals and the constant texts, which never move.
    fixed: u32,
    /// The size at which to collect.
    threshold: usize,
    room: Room,
    journal: Journal,
    /// What the running script has left. It is kept here so that whatever has the heap can pay.
    fuel: i64,
}

impl Clone for Heap {
    fn clone(&self) -> Self {
        Self { words: self.words().to_vec(), journal: self.journal.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        if self.words.len() < source.top {
            self.words.resize(source.top, 0);
        }
        self.cut(source.top.min(self.top));
        self.words[..source.top].copy_from_slice(source.words());
        self.journal.clone_from(&source.journal);
        (self.top, self.fixed, self.threshold, self.room, self.fuel) =
            (source.top, source.fixed, source.threshold, source.room, source.fuel);
    }
}

impl Heap {
    /// A program's first heap, and where in it each constant text is. The texts must all differ.
    pub fn image<'a>(globals: usize, texts: impl Iterator<Item = &'a str>) -> Result<(Self, Vec<Ref>)> {
        let mut heap = Self {
            words: vec![0],
            top: 1,
            fixed: 0,
            threshold: 0,
            room: limits::MATCH,
            journal: Journal::default(),
            fuel: i64::MAX,
        };
        heap.record(LayoutId::GLOBALS, globals)?;
        let texts = texts.map(|text| heap.new_text(text)).collect::<Result<_>>()?;
        heap.fixed = heap.top as u32;
        heap.plan_collection(0);
        Ok((heap, texts))
    }

    /// The whole state, for saving.
    pub fn words(&self) -> &[Slot] {
        &self.words[..self.top]
    }

    /// A heap of the same program as this one, from what [`Self::words`] gave.
    pub fn with_words(&self, words: Vec<Slot>) -> Self {
        let mut heap = Self { top: words.len(), words, journal: Journal::default(), ..*self };
        heap.plan_collection(0);
        heap
    }

    /// The same heap with other limits than a match's.
    pub fn with_room(mut self, room: Room) -> Self {
        self.room = room;
        self.plan_collection(0);
        self
    }

    #[inline]
    pub(crate) fn room(&self) -> Room {
        self.room
    }

    #[inline]
    fn word_limit(&self) -> usize {
        self.room.memory / size_of::<Slot>()
    }

    #[cold]
    pub(crate) fn exhausted(&self) -> Box<Fault> {
        Fault::memory(self.room.memory)
    }

    pub fn refuel(&mut self, fuel: u64) {
        self.fuel = i64::try_from(fuel).unwrap_or(i64::MAX);
    }

    pub fn fuel(&self) -> u64 {
        self.fuel.max(0) as u64
    }

    #[inline]
    pub fn pay(&mut self, fuel: usize) -> Result<()> {
        self.fuel -= fuel as i64;
        if self.fuel < 0 { Err(Fault::fuel()) } else { Ok(()) }
    }

    /// Makes a record whose fields are all zero.
    #[inline]
    pub fn record(&mut self, layout: LayoutId, fields: usize) -> Result<Ref> {
        let header = self.record_header(layout);
        self.allocate(header, fields)
    }

    /// Each record has a number that moves with it, by which maps hash it. The high half of the word
    /// that null points to counts them.
    #[inline]
    fn record_header(&mut self, layout: LayoutId) -> Slot {
        let count = &mut self.words[0];
        *count = count.wrapping_add(1 << 32);
        *count | Slot::from(layout.0)
    }

    /// Makes a record with these fields.
    #[inline]
    pub fn record_of<const N: usize>(&mut self, layout: LayoutId, fields: [Slot; N]) -> Result<Ref> {
        let object = self.record(layout, N)?;
        self.words[object.index() + 1..object.index() + 1 + N].copy_from_slice(&fields);
        Ok(object)
    }

    /// Makes a run of zeroed slots of one kind, which are read and written as fields.
    #[inline]
    pub fn block(&mut self, kind: Kind, length: usize) -> Result<Ref> {
        self.block_as(LayoutId::block_of(kind), length)
    }

    #[inline]
    pub(crate) fn block_as(&mut self, layout: LayoutId, length: usize) -> Result<Ref> {
        if length > self.word_limit() {
            return Err(self.exhausted());
        }
        self.allocate((length as Slot) << 32 | Slot::from(layout.0), length)
    }

    /// A new block that begins with as much of `block` as fits.
    pub fn resized(&mut self, block: Ref, length: usize) -> Result<Ref> {
        let copy = self.block_as(self.layout(block), length)?;
        let start = block.index() + 1;
        let kept = self.block_length(block).min(length);
        self.words.copy_within(start..start + kept, copy.index() + 1);
        Ok(copy)
    }

    #[inline]
    fn allocate(&mut self, header: Slot, size: usize) -> Result<Ref> {
        let (start, end) = (self.top, self.top + 1 + size);
        if end > self.words.len() {
            self.grow(end)?;
        }
        self.pay(2 + size)?;
        (self.words[start], self.top) = (header, end);
        Ok(Ref(start as u32))
    }

    #[cold]
    fn grow(&mut self, end: usize) -> Result<()> {
        let ceiling = OVERSHOOT * self.word_limit();
        if end > ceiling {
            return Err(self.exhausted());
        }
        let length = (end + end / 4 + 128).min(ceiling);
        if length > self.words.capacity() {
            let capacity = length.max(2 * self.words.capacity()).min(ceiling);
            self.words.try_reserve_exact(capacity - self.words.len()).map_err(|_| self.exhausted())?;
        }
        self.words.resize(length, 0);
        Ok(())
    }

    /// Frees all that lies from `top` on.
    #[inline]
    fn cut(&mut self, top: usize) {
        if top < self.top {
            self.words[top..self.top].fill(0);
            self.top = top;
        }
    }

    #[inline]
    pub fn layout(&self, object: Ref) -> LayoutId {
        LayoutId(self.words[object.index()] as u16)
    }

    #[inline]
    pub fn block_length(&self, block: Ref) -> usize {
        (self.words[block.index()] >> 32) as usize
    }

    #[inline]
    pub fn slots(&self, block: Ref) -> &[Slot] {
        &self.words[block.index() + 1..][..self.block_length(block)]
    }

    /// The slots of a block that was just made, which need no journal.
    #[inline]
    pub(crate) fn fresh_slots(&mut self, block: Ref) -> &mut [Slot] {
        let length = self.block_length(block);
        &mut self.words[block.index() + 1..][..length]
    }

    #[inline]
    pub fn get(&self, object: Ref, field: usize) -> Slot {
        self.words[object.index() + 1 + field]
    }

    #[inline]
    pub fn get_ref(&self, object: Ref, field: usize) -> Ref {
        Ref::of(self.get(object, field))
    }

    #[inline]
    pub fn set(&mut self, object: Ref, field: usize, value: Slot) {
        self.write(object, field, value);
    }

    #[inline]
    pub fn set_ref(&mut self, object: Ref, field: usize, value: Ref) {
        self.set(object, field, value.slot());
    }

    #[inline]
    pub fn global(&self, index: usize) -> Slot {
        self.get(Ref::GLOBALS, index)
    }

    #[inline]
    pub fn set_global(&mut self, index: usize, value: Slot) {
        self.set(Ref::GLOBALS, index, value);
    }

    /// How many slots follow the header.
    #[inline]
    fn size(&self, object: Ref, layouts: &[Layout]) -> usize {
        match self.layout(object) {
            layout if layout < LayoutId::LIST => self.block_length(object),
            layout => layouts[usize::from(layout.0)].len(),
        }
    }

    fn kind_of(&self, object: Ref, field: usize, layouts: &[Layout]) -> Kind {
        match self.layout(object) {
            LayoutId::MIXED if (1..=self.get(object, 0) as usize).contains(&field) => Kind::Ref,
            layout if layout < LayoutId::LIST => self.block_kind(object),
            layout => layouts[usize::from(layout.0)][field],
        }
    }

    #[inline]
    pub(crate) fn block_kind(&self, block: Ref) -> Kind {
        match self.layout(block) {
            LayoutId::FLOATS => Kind::Float,
            LayoutId::REFS => Kind::Ref,
            _ => Kind::Bits,
        }
    }
}

/// NaN's bits differ between processors, and no script can tell one NaN from another.
#[inline]
pub(crate) fn canonical(float: Slot) -> Slot {
    if f64::from_bits(float).is_nan() { 0x7ff8 << 48 } else { float }
}
