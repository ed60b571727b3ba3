//! Quick hashes, the same on every machine, of what a seat sees.

use clix_engine::{CellSight, Rng};

#[inline]
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    Rng::new(hash.rotate_left(23) ^ word).bits()
}

pub(crate) fn of_words(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, mix)
}

pub(crate) fn of_text(text: &str) -> u64 {
    of_words(
        text.as_bytes()
            .chunks(8)
            .map(|bytes| bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))),
    )
}

pub(crate) fn of_cells(cells: &[CellSight]) -> u64 {
    of_words(cells.iter().map(|cell| cell.pieces ^ cell.ground.rotate_left(1)))
}
