//! Where chance comes from.

use std::hash::Hasher;

use siphasher::sip::SipHasher13;

/// A source of chance in place of a match's seed, for a bot that must not know the real one.
pub trait Chance {
    /// A number below `bound`. `shown` says that it is a die, which everyone sees, less one.
    fn draw(&mut self, bound: u64, shown: bool) -> u64;
}

fn scaled(bits: u64, bound: u64) -> u64 {
    ((u128::from(bits) * u128::from(bound)) >> 64) as u64
}

/// A match's own draws: a keyed hash of how many came before, so that seeing some tells nothing of
/// the others. Stored matches replay through this, so it never changes.
pub(crate) fn seeded(seed: u64, draws: u64, bound: u64) -> u64 {
    let mut hasher = SipHasher13::new_with_keys(seed, u64::from_le_bytes(*b"clixdice"));
    hasher.write(&draws.to_le_bytes());
    scaled(hasher.finish(), bound)
}

/// A quick generator (SplitMix64) for choices that are no secret: playouts and searches.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        scaled(self.bits(), bound as u64) as usize
    }
}

impl Chance for Rng {
    fn draw(&mut self, bound: u64, _: bool) -> u64 {
        scaled(self.bits(), bound)
    }
}
