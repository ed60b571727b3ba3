//! Maps that keep their keys in order of insertion.
//!
//! Entries are appended to three parallel lists, and an open-addressed index finds them. Removing
//! one zeroes its hash, and the gap closes when the index is next rebuilt.

use super::{Heap, Kind, LayoutId, Ref, canonical};
use crate::value::Value;
use crate::{Result, Slot};

pub(super) const FIELDS: [Kind; 5] = [Kind::Bits, Kind::Ref, Kind::Ref, Kind::Ref, Kind::Ref];
const COUNT: usize = 0;
const KEYS: usize = 1;
const VALUES: usize = 2;
const HASHES: usize = 3;
/// A power of two of slots, each empty or one more than the number of an entry.
const INDEX: usize = 4;

impl Heap {
    /// Folds a word into a hash. It is quick and well spread, and no defence against an adversary:
    /// fuel is, since every probe is paid for.
    #[inline]
    pub fn mix(hash: u64, word: u64) -> u64 {
        let product = u128::from(hash ^ word ^ 0x2d35_8dcc_aa6c_78a5) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    }

    pub(crate) fn new_map(&mut self, keys: Kind, values: Kind) -> Result<Ref> {
        let map = self.record(LayoutId::MAP, FIELDS.len())?;
        self.reset_map(map, keys, values, 0)?;
        Ok(map)
    }

    fn reset_map(&mut self, map: Ref, keys: Kind, values: Kind, capacity: usize) -> Result<()> {
        for (field, kind) in [(KEYS, keys), (VALUES, values), (HASHES, Kind::Bits)] {
            let list = self.new_list(kind, capacity)?;
            self.set_ref(map, field, list);
        }
        let index = self.block(Kind::Bits, (2 * capacity).next_power_of_two())?;
        self.set_ref(map, INDEX, index);
        Ok(())
    }

    pub(crate) fn map_length(&self, map: Ref) -> usize {
        self.get(map, COUNT) as usize
    }

    /// Never zero.
    fn key_hash(&mut self, map: Ref, key: Slot) -> Result<Slot> {
        // Numbers that are equal have the same hash, whatever their types.
        let number = |float: f64| canonical((float + 0.0).to_bits());
        let word = match self.item_kind(self.get_ref(map, KEYS)) {
            Kind::Bits => key,
            Kind::Float => number(f64::from_bits(key)),
            Kind::Ref => match self.value(key) {
                Value::Text(text) => self.pay(self.block_length(text)).map(|()| self.text_hash(text))?,
                Value::Object(object) | Value::Array(object) | Value::Map(object) => {
                    self.words[object.index()] >> 32
                }
                other => other.number().map_or(key, number),
            },
        };
        Ok(Self::mix(0, word) | 1 << 63)
    }

    fn entry(&mut self, map: Ref, key: Slot, hash: Slot) -> Result<Option<usize>> {
        let (index, keys, hashes) =
            (self.get_ref(map, INDEX), self.get_ref(map, KEYS), self.get_ref(map, HASHES));
        let (kind, mask) = (self.item_kind(keys), self.block_length(index) - 1);
        let mut place = hash as usize & mask;
        while let Some(entry) = (self.get(index, place) as usize).checked_sub(1) {
            self.pay(2)?;
            if self.item(hashes, entry) == hash {
                let other = self.item(keys, entry);
                if kind == Kind::Ref && key == other || self.same(kind, key, other)? {
                    return Ok(Some(entry));
                }
            }
            place = (place + 1) & mask;
        }
        Ok(None)
    }

    fn append(&mut self, map: Ref, key: Slot, value: Slot, hash: Slot) -> Result<()> {
        for (field, item) in [(KEYS, key), (VALUES, value), (HASHES, hash)] {
            self.push(self.get_ref(map, field), item)?;
        }
        let index = self.get_ref(map, INDEX);
        let mask = self.block_length(index) - 1;
        let mut place = hash as usize & mask;
        while self.get(index, place) != 0 {
            self.pay(1)?;
            place = (place + 1) & mask;
        }
        self.set(index, place, self.length(self.get_ref(map, KEYS)) as Slot);
        Ok(())
    }

    fn rebuild(&mut self, map: Ref) -> Result<()> {
        let [keys, values, hashes] = [KEYS, VALUES, HASHES].map(|field| self.get_ref(map, field));
        let capacity = (2 * self.map_length(map)).max(4);
        self.reset_map(map, self.item_kind(keys), self.item_kind(values), capacity)?;
        for entry in 0..self.length(keys) {
            let [key, value, hash] = [keys, values, hashes].map(|list| self.item(list, entry));
            if hash != 0 {
                self.append(map, key, value, hash)?;
            }
        }
        Ok(())
    }

    pub(crate) fn map_get(&mut self, map: Ref, key: Slot) -> Result<Option<Slot>> {
        let hash = self.key_hash(map, key)?;
        Ok(self.entry(map, key, hash)?.map(|entry| self.item(self.get_ref(map, VALUES), entry)))
    }

    pub(crate) fn map_put(&mut self, map: Ref, key: Slot, value: Slot) -> Result<()> {
        let hash = self.key_hash(map, key)?;
        if let Some(entry) = self.entry(map, key, hash)? {
            self.set_item(self.get_ref(map, VALUES), entry, value);
            return Ok(());
        }
        if 2 * (self.length(self.get_ref(map, KEYS)) + 1) > self.block_length(self.get_ref(map, INDEX)) {
            self.rebuild(map)?;
        }
        self.set(map, COUNT, self.get(map, COUNT) + 1);
        self.append(map, key, value, hash)
    }

    /// Gives the value that the key had.
    pub(crate) fn map_remove(&mut self, map: Ref, key: Slot) -> Result<Option<Slot>> {
        let hash = self.key_hash(map, key)?;
        let Some(entry) = self.entry(map, key, hash)? else { return Ok(None) };
        let value = self.item(self.get_ref(map, VALUES), entry);
        for field in [KEYS, VALUES, HASHES] {
            self.set_item(self.get_ref(map, field), entry, 0);
        }
        self.set(map, COUNT, self.get(map, COUNT) - 1);
        Ok(Some(value))
    }

    /// Keys and values, in order of insertion.
    pub fn map_entries(&self, map: Ref) -> impl Iterator<Item = (Slot, Slot)> {
        let [keys, values, hashes] = [KEYS, VALUES, HASHES].map(|field| self.items(self.get_ref(map, field)));
        (0..keys.len()).filter(|&entry| hashes[entry] != 0).map(|entry| (keys[entry], values[entry]))
    }

    pub(crate) fn map_keys(&mut self, map: Ref) -> Result<Ref> {
        let (keys, hashes) = (self.get_ref(map, KEYS), self.get_ref(map, HASHES));
        self.pay(self.length(keys))?;
        let list = self.new_list(self.item_kind(keys), self.map_length(map))?;
        for entry in 0..self.length(keys) {
            if self.item(hashes, entry) != 0 {
                self.push(list, self.item(keys, entry))?;
            }
        }
        Ok(list)
    }
}
