//! Immutable Unicode text: a slot with its two lengths, and then UTF-8.

use std::cmp::Ordering;

use super::{Heap, LayoutId, Ref};
use crate::{Fault, Result, Slot};

impl Heap {
    pub fn new_text(&mut self, text: &str) -> Result<Ref> {
        let object = self.blank_text(text.len(), text.chars().count())?;
        bytemuck::cast_slice_mut(&mut self.fresh_slots(object)[1..])[..text.len()]
            .copy_from_slice(text.as_bytes());
        Ok(object)
    }

    fn blank_text(&mut self, bytes: usize, chars: usize) -> Result<Ref> {
        let object = self.block_as(LayoutId::TEXT, 1 + bytes.div_ceil(size_of::<Slot>()))?;
        self.fresh_slots(object)[0] = (chars as Slot) << 32 | bytes as Slot;
        Ok(object)
    }

    /// Null reads as the word "null".
    pub fn text(&self, text: Ref) -> &str {
        std::str::from_utf8(self.text_bytes(text)).unwrap_or_default()
    }

    #[inline]
    pub fn text_bytes(&self, text: Ref) -> &[u8] {
        if text.is_null() {
            return b"null";
        }
        let slots = self.slots(text);
        &bytemuck::cast_slice(&slots[1..])[..slots[0] as u32 as usize]
    }

    /// In code points.
    pub fn text_length(&self, text: Ref) -> usize {
        if text.is_null() { self.text_bytes(text).len() } else { (self.get(text, 0) >> 32) as usize }
    }

    /// Whether the text is one of the program's constants. Two of those are equal only if they are the same.
    #[inline]
    pub fn is_constant(&self, text: Ref) -> bool {
        text.0 < self.fixed
    }

    #[inline]
    pub fn same_text(&mut self, a: Ref, b: Ref) -> Result<bool> {
        if a == b || self.is_constant(a.max(b)) || a.min(b).is_null() {
            return Ok(a == b);
        }
        Ok(self.get(a, 0) == self.get(b, 0) && self.compare_texts(a, b)?.is_eq())
    }

    /// By code point, which is also the order of UTF-8's bytes.
    pub(crate) fn compare_texts(&mut self, a: Ref, b: Ref) -> Result<Ordering> {
        self.pay(2 + self.text_bytes(a).len().min(self.text_bytes(b).len()) / 16)?;
        Ok(self.text_bytes(a).cmp(self.text_bytes(b)))
    }

    pub(crate) fn join_texts(&mut self, parts: &[Slot]) -> Result<Ref> {
        let parts = parts.iter().map(|&part| Ref::of(part));
        let bytes = parts.clone().map(|part| self.text_bytes(part).len()).sum();
        let chars = parts.clone().map(|part| self.text_length(part)).sum();
        let joined = self.blank_text(bytes, chars)?;
        let start_of = |text: Ref| (text.index() + 2) * size_of::<Slot>();
        let mut end = start_of(joined);
        for part in parts {
            let length = self.text_bytes(part).len();
            let memory: &mut [u8] = bytemuck::cast_slice_mut(&mut self.words);
            match part.some() {
                Some(part) => memory.copy_within(start_of(part)..start_of(part) + length, end),
                None => memory[end..end + length].copy_from_slice(b"null"),
            }
            end += length;
        }
        Ok(joined)
    }

    /// The text of one character.
    pub(crate) fn char_at(&mut self, text: Ref, index: i64) -> Result<Ref> {
        let length = self.text_length(text.checked()?);
        let at = usize::try_from(index).ok().filter(|&at| at < length);
        let at = at.ok_or_else(|| Fault::index(index, "string", length))?;
        let bytes = self.text_bytes(text).len();
        let char = if bytes == length {
            char::from(self.text_bytes(text)[at])
        } else {
            self.pay(bytes / 2)?;
            self.text(text).chars().nth(at).unwrap_or_default()
        };
        self.new_text(char.encode_utf8(&mut [0; 4]))
    }

    /// A hash of the text's content that is the same on every machine.
    #[inline]
    pub fn text_hash(&self, text: Ref) -> u64 {
        let slots = text.some().map_or(&[][..], |text| self.slots(text));
        slots.iter().fold(1, |hash, &slot| Self::mix(hash, slot))
    }
}
