//! Maps that keep their keys in order of insertion.
//!
//! Entries are appended to three parallel blocks, and an open-addressed index finds them. Removing
//! one zeroes its hash, and the gap closes when the blocks are next full.

use super::{Heap, Kind, LayoutId, Ref, canonical};
use crate::value::{self, Value};
use crate::{Result, Slot};

pub(super) const FIELDS: [Kind; 6] = [Kind::Bits, Kind::Bits, Kind::Ref, Kind::Ref, Kind::Ref, Kind::Ref];
const COUNT: usize = 0;
/// Entries, with the gaps.
const USED: usize = 1;
const KEYS: usize = 2;
const VALUES: usize = 3;
const HASHES: usize = 4;
/// A power of two of slots, each zero or else an entry's hash with its number above that.
const INDEX: usize = 5;

const NEIGHBORS: u64 = 8;

/// Where in a map's index a search ended.
#[derive(Clone, Copy)]
struct Probe {
    /// Never zero.
    hash: u32,
    place: usize,
    entry: Option<usize>,
}

/// The same for numbers that are equal, whatever their types.
fn number_hash(float: f64) -> u64 {
    let whole = float as i64;
    if whole as f64 == float { whole as u64 } else { canonical(float.to_bits()) }
}

impl Heap {
    /// Folds a word into a hash. It is quick and well spread, and no defence against an adversary:
    /// fuel is, since every probe is paid for.
    #[inline]
    pub fn mix(hash: u64, word: u64) -> u64 {
        let product = u128::from(hash ^ word ^ 0x2d35_8dcc_aa6c_78a5) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    }

    pub fn new_map(&mut self, keys: Kind, values: Kind) -> Result<Ref> {
        let map = self.record(LayoutId::MAP, FIELDS.len())?;
        self.reset_map(map, keys, values, 0)?;
        Ok(map)
    }

    fn reset_map(&mut self, map: Ref, keys: Kind, values: Kind, capacity: usize) -> Result<()> {
        let places = (capacity + capacity / 4 + 1).next_power_of_two();
        let blocks = [(keys, capacity), (values, capacity), (Kind::Bits, capacity), (Kind::Bits, places)];
        for (field, (kind, length)) in (KEYS..).zip(blocks) {
            let block = self.block(kind, length)?;
            self.set_ref(map, field, block);
        }
        self.set(map, USED, 0);
        Ok(())
    }

    #[inline]
    pub fn map_length(&self, map: Ref) -> usize {
        self.get(map, COUNT) as usize
    }

    #[inline(always)]
    fn key_hash(&mut self, kind: Kind, key: Slot) -> Result<u32> {
        let object = value::referent(key);
        let word = match value::as_small_integer(key) {
            Some(integer) if kind == Kind::Ref => integer as u64,
            None if kind == Kind::Ref && self.layout(object) == LayoutId::TEXT => {
                self.pay(self.block_length(object)).map(|()| self.text_hash(object))?
            }
            _ => self.word_of(kind, key),
        };
        Ok(Self::spread(word))
    }

    /// Keys that count up lie side by side, a few at a time, which spares most trips to memory.
    #[inline(always)]
    fn spread(word: u64) -> u32 {
        Self::mix(0, word / NEIGHBORS).wrapping_add(word % NEIGHBORS) as u32 | 1 << 31
    }

    /// The value of an int key, in a map whose keys a host has chosen, and so for no fuel.
    #[inline]
    pub fn map_peek(&self, map: Ref, key: i32) -> Option<Slot> {
        let (places, hash) = (self.slots(self.get_ref(map, INDEX)), Self::spread(key as u64));
        let run =
            (hash as usize..).map(|next| places[next & (places.len() - 1)]).take_while(|&found| found != 0);
        let mut alike = run.filter(|&found| found as u32 == hash).map(|found| (found >> 32) as usize);
        let entry = alike.find(|&entry| self.get(self.get_ref(map, KEYS), entry) == value::of_int(key))?;
        Some(self.get(self.get_ref(map, VALUES), entry))
    }

    /// What stands for any other key in its hash.
    #[inline(never)]
    fn word_of(&self, kind: Kind, key: Slot) -> u64 {
        match kind {
            Kind::Bits => key,
            Kind::Float => number_hash(f64::from_bits(key)),
            Kind::Ref => match self.value(key) {
                Value::Object(object) | Value::Array(object) | Value::Map(object) => {
                    self.words[object.index()] >> 32
                }
                other => other.number().map_or(key >> 32, number_hash),
            },
        }
    }

    #[inline(always)]
    fn probe(&mut self, map: Ref, key: Slot) -> Result<Probe> {
        let (index, keys) = (self.get_ref(map, INDEX), self.get_ref(map, KEYS));
        let kind = self.block_kind(keys);
        let hash = self.key_hash(kind, key)?;
        let mut next = hash as usize;
        loop {
            let (places, start) = (self.slots(index), next);
            let (place, found) = loop {
                let place = next & (places.len() - 1);
                next += 1;
                if places[place] as u32 == hash || places[place] == 0 {
                    break (place, places[place]);
                }
            };
            self.pay(3 + next - start)?;
            if found == 0 {
                return Ok(Probe { hash, place, entry: None });
            }
            let entry = (found >> 32) as usize;
            let other = self.get(keys, entry);
            if kind != Kind::Float && key == other || self.same(kind, key, other)? {
                return Ok(Probe { hash, place, entry: Some(entry) });
            }
        }
    }

    /// Adds an entry, for which there is room, at or after a place of the index.
    #[inline(always)]
    fn append(&mut self, map: Ref, [key, value, hash]: [Slot; 3], mut place: usize) -> Result<()> {
        let (entry, index) = (self.get(map, USED), self.get_ref(map, INDEX));
        for (field, item) in [(KEYS, key), (VALUES, value), (HASHES, hash)] {
            self.set(self.get_ref(map, field), entry as usize, item);
        }
        let mask = self.block_length(index) - 1;
        while self.get(index, place & mask) != 0 {
            self.pay(1)?;
            place += 1;
        }
        self.set(index, place & mask, entry << 32 | hash);
        self.set(map, USED, entry + 1);
        Ok(())
    }

    #[inline(never)]
    fn rebuild(&mut self, map: Ref) -> Result<()> {
        let blocks @ [keys, values, _] = [KEYS, VALUES, HASHES].map(|field| self.get_ref(map, field));
        let (used, capacity) = (self.get(map, USED) as usize, (2 * self.map_length(map)).max(3));
        self.reset_map(map, self.block_kind(keys), self.block_kind(values), capacity)?;
        for entry in 0..used {
            let entry @ [_, _, hash] = blocks.map(|block| self.get(block, entry));
            if hash != 0 {
                self.append(map, entry, hash as usize)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub fn map_get(&mut self, map: Ref, key: Slot) -> Result<Option<Slot>> {
        Ok(self.probe(map, key)?.entry.map(|entry| self.get(self.get_ref(map, VALUES), entry)))
    }

    #[inline(never)]
    pub fn map_put(&mut self, map: Ref, key: Slot, value: Slot) -> Result<()> {
        let Probe { hash, mut place, entry } = self.probe(map, key)?;
        if let Some(entry) = entry {
            self.set(self.get_ref(map, VALUES), entry, value);
            return Ok(());
        }
        if self.get(map, USED) as usize == self.block_length(self.get_ref(map, KEYS)) {
            self.rebuild(map)?;
            place = hash as usize;
        }
        self.set(map, COUNT, self.get(map, COUNT) + 1);
        self.append(map, [key, value, hash.into()], place)
    }

    /// Gives the value that the key had.
    #[inline(never)]
    pub fn map_remove(&mut self, map: Ref, key: Slot) -> Result<Option<Slot>> {
        let Probe { place: mut gap, entry: Some(entry), .. } = self.probe(map, key)? else { return Ok(None) };
        let (value, index) = (self.get(self.get_ref(map, VALUES), entry), self.get_ref(map, INDEX));
        for field in [KEYS, VALUES, HASHES] {
            self.set(self.get_ref(map, field), entry, 0);
        }
        self.set(map, COUNT, self.get(map, COUNT) - 1);
        // A search stops at an empty place, so each later entry that passed this one moves back to it.
        let (mask, mut place) = (self.block_length(index) - 1, gap);
        loop {
            self.pay(1)?;
            place = (place + 1) & mask;
            let found = self.get(index, place);
            if found == 0 {
                self.set(index, gap, 0);
                return Ok(Some(value));
            }
            if place.wrapping_sub(found as usize) & mask >= place.wrapping_sub(gap) & mask {
                self.set(index, gap, found);
                gap = place;
            }
        }
    }

    /// Keys and values, in order of insertion.
    pub fn map_entries(&self, map: Ref) -> impl Iterator<Item = (Slot, Slot)> {
        let [keys, values, hashes] = [KEYS, VALUES, HASHES].map(|field| self.slots(self.get_ref(map, field)));
        let entries = (0..self.get(map, USED) as usize).filter(|&entry| hashes[entry] != 0);
        entries.map(|entry| (keys[entry], values[entry]))
    }

    pub(crate) fn map_keys(&mut self, map: Ref) -> Result<Ref> {
        self.pay(self.get(map, USED) as usize)?;
        let keys: Vec<Slot> = self.map_entries(map).map(|(key, _)| key).collect();
        self.list_of(self.block_kind(self.get_ref(map, KEYS)), keys.into_iter())
    }
}
