//! What a search needs to know of a position, besides how it moves on.

use std::hash::Hasher;

use siphasher::sip::SipHasher13;

use crate::Position;

impl Position {
    /// Equal for equal states. It covers secrets, so it is no part of any view.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = SipHasher13::new();
        self.digest(&mut hasher);
        hasher.finish()
    }

    /// How many words a copy of it takes.
    #[inline]
    pub fn size(&self) -> usize {
        self.heap().words().len()
    }
}
