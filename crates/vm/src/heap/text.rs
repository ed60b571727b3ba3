//! Immutable Unicode text: a slot with its two lengths, and then UTF-8.
//!
//! One that is not all ASCII ends with the offset of every 32nd character, so that any is quick to find.

use std::cmp::Ordering;
use std::ops::Range;

use super::{Heap, LayoutId, Ref};
use crate::{Result, Slot};

const STRIDE: usize = 32;
const SLOT: usize = size_of::<Slot>();

fn begins_char(byte: u8) -> bool {
    byte as i8 >= -0x40
}

pub(super) fn count_chars(bytes: &[u8]) -> usize {
    let (words, rest) = bytes.as_chunks();
    words.iter().map(chars_in).sum::<usize>() + rest.iter().filter(|&&byte| begins_char(byte)).count()
}

/// How many characters begin in a word's bytes: those that do not have 10 for their top bits.
fn chars_in(bytes: &[u8; SLOT]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let word = u64::from_ne_bytes(*bytes);
    (((!word >> 7 | word >> 6) & ONES).wrapping_mul(ONES) >> 56) as usize
}

/// The offset of the character that is `count` after the one at `start`.
fn skip(bytes: &[u8], mut start: usize, mut count: usize) -> usize {
    while let Some(within) = bytes[start..].first_chunk().map(chars_in).filter(|&within| within <= count) {
        (start, count) = (start + SLOT, count - within);
    }
    (start..bytes.len()).filter(|&at| begins_char(bytes[at])).nth(count).unwrap_or(bytes.len())
}

/// Where in the heap's bytes those of a text begin.
fn start_of(text: Ref) -> usize {
    (text.index() + 2) * SLOT
}

impl Heap {
    pub fn new_text(&mut self, text: &str) -> Result<Ref> {
        self.text_of_bytes(text.as_bytes())
    }

    /// The bytes must be UTF-8.
    pub(crate) fn text_of_bytes(&mut self, bytes: &[u8]) -> Result<Ref> {
        self.fill_text(bytes.len(), count_chars(bytes), None, |heap, start| {
            heap.memory()[start..][..bytes.len()].copy_from_slice(bytes);
        })
    }

    /// A text of some of another's bytes, which make so many characters.
    pub(super) fn copy_text(&mut self, text: Ref, bytes: Range<usize>, chars: usize) -> Result<Ref> {
        let source = start_of(text) + bytes.start..start_of(text) + bytes.end;
        self.fill_text(bytes.len(), chars, None, |heap, start| heap.memory().copy_within(source, start))
    }

    fn memory(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.words)
    }

    /// Makes a text, whose bytes `fill` writes to [`Self::memory`] from the place that it is given.
    /// If it begins with another, that one's offsets need not be found again.
    #[inline]
    fn fill_text(
        &mut self,
        bytes: usize,
        chars: usize,
        opening: Option<Ref>,
        fill: impl FnOnce(&mut Self, usize),
    ) -> Result<Ref> {
        let (content, marks) = (1 + bytes.div_ceil(SLOT), if bytes == chars { 0 } else { chars / STRIDE });
        let text = self.block_as(LayoutId::TEXT, content + marks)?;
        self.fresh_slots(text)[0] = (chars as Slot) << 32 | bytes as Slot;
        fill(self, start_of(text));
        if marks > 0 {
            self.mark_offsets(text, content, opening)?;
        }
        Ok(text)
    }

    /// Fills a text's slots from `first` on.
    fn mark_offsets(&mut self, text: Ref, first: usize, opening: Option<Ref>) -> Result<()> {
        let (mut mark, mut offset) = (first, 0);
        if let Some(opening) = opening {
            let own = 1 + self.text_bytes(opening).len().div_ceil(SLOT);
            let known = opening.index() + 1 + own..opening.index() + 1 + self.block_length(opening);
            mark += known.len();
            offset = self.words[known.clone()].last().map_or(0, |&last| last as usize);
            self.words.copy_within(known, text.index() + 1 + first);
        }
        self.pay((self.block_length(text) - mark) * STRIDE / 4)?;
        for mark in mark..self.block_length(text) {
            offset = skip(self.text_bytes(text), offset, STRIDE);
            self.fresh_slots(text)[mark] = offset as Slot;
        }
        Ok(())
    }

    /// Where among a text's bytes a character begins, or the text ends.
    #[inline]
    pub(super) fn offset_of(&self, text: Ref, index: usize) -> usize {
        let bytes = self.text_bytes(text);
        if bytes.len() == self.text_length(text) {
            return index;
        }
        let mark = index / STRIDE;
        let start = if mark == 0 { 0 } else { self.get(text, bytes.len().div_ceil(SLOT) + mark) };
        skip(bytes, start as usize, index % STRIDE)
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
    #[inline]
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
        self.fill_text(bytes, chars, parts.clone().next().and_then(Ref::some), |heap, mut end| {
            for part in parts {
                let length = heap.text_bytes(part).len();
                match part.some() {
                    Some(part) => heap.memory().copy_within(start_of(part)..start_of(part) + length, end),
                    None => heap.memory()[end..end + length].copy_from_slice(b"null"),
                }
                end += length;
            }
        })
    }

    /// A hash of the text's content that is the same on every machine.
    #[inline(always)]
    pub fn text_hash(&self, text: Ref) -> u64 {
        let Some(slots) = text.some().map(|text| self.slots(text)) else { return 1 };
        let content = slots.iter().take(1 + (slots[0] as u32 as usize).div_ceil(SLOT));
        content.fold(1, |hash, &slot| Self::mix(hash, slot))
    }
}
