//! Parts of texts: characters, substrings, searching and splitting.

use memchr::memmem;

use super::text::count_chars;
use super::{Heap, Kind, Ref};
use crate::{Fault, Result};

impl Heap {
    /// The character at an index, if the text is all ASCII and has one there.
    #[inline(always)]
    pub(crate) fn ascii_at(&self, text: Ref, index: u64) -> Option<u8> {
        let lengths = self.get(text, 0);
        let is_plain = lengths >> 32 == lengths & 0xffff_ffff && index < lengths >> 32;
        is_plain.then(|| self.get(text, 1 + index as usize / 8).to_ne_bytes()[index as usize % 8])
    }

    /// The text of one character.
    #[inline(never)]
    pub(crate) fn char_at(&mut self, text: Ref, index: i64) -> Result<Ref> {
        let length = self.text_length(text.checked()?);
        if index as u64 >= length as u64 {
            return Err(Fault::index(index, "string", length));
        }
        self.substring(text, index, index + 1)
    }

    pub(crate) fn substring(&mut self, text: Ref, from: i64, to: i64) -> Result<Ref> {
        let length = self.text_length(text);
        if from < 0 || from > to || to > length as i64 {
            return Err(Fault::script(format!(
                "there is no part from {from} to {to} in a string of length {length}"
            )));
        }
        self.pay(10)?;
        let bytes = self.offset_of(text, from as usize)..self.offset_of(text, to as usize);
        self.copy_text(text, bytes, (to - from) as usize)
    }

    /// The index of the character at which a part first begins.
    pub(crate) fn find_part(&mut self, text: Ref, part: Ref) -> Result<Option<usize>> {
        let (bytes, part) = (self.text_bytes(text), self.text_bytes(part));
        let found = memmem::find(bytes, part);
        let is_ascii = bytes.len() == self.text_length(text);
        let index = found.map(|at| if is_ascii { at } else { count_chars(&bytes[..at]) });
        self.pay(10 + (found.unwrap_or(bytes.len()) + part.len()) / 4)?;
        Ok(index)
    }

    pub(crate) fn characters(&mut self, text: Ref) -> Result<Ref> {
        let length = self.text_length(text);
        let list = self.new_list(Kind::Ref, length)?;
        for index in 0..length {
            let char = self.char_at(text, index as i64)?;
            self.push(list, char.slot())?;
        }
        Ok(list)
    }

    /// Empty pieces are kept. An empty separator gives the characters.
    pub(crate) fn split(&mut self, text: Ref, separator: Ref) -> Result<Ref> {
        let (length, gap) = (self.text_bytes(text).len(), self.text_bytes(separator).len());
        if gap == 0 {
            return self.characters(text);
        }
        self.pay(10 + (length + gap) / 4)?;
        let finder = memmem::Finder::new(self.text_bytes(separator)).into_owned();
        let (list, mut start) = (self.new_list(Kind::Ref, 4)?, 0);
        while start <= length {
            let rest = &self.text_bytes(text)[start..];
            let piece = &rest[..finder.find(rest).unwrap_or(rest.len())];
            let end = start + piece.len();
            let piece = self.copy_text(text, start..end, count_chars(piece))?;
            self.push(list, piece.slot())?;
            start = end + gap;
        }
        Ok(list)
    }

    /// The code point of the first character.
    pub(crate) fn first_code(&self, text: Ref) -> Result<u32> {
        let bytes = self.text_bytes(text);
        let first =
            bytes[..bytes.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        first.map(u32::from).ok_or_else(|| Fault::script("this string is empty, so it has no character"))
    }
}
