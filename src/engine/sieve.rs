//! Finds the few places in some bytes at which one of many words might start.

use std::ops::Range;

use super::outline::Side;
use super::word::word_at;
use crate::listing::ones;

const HASH_BITS: u32 = 17;

/// A bit for the hash of each word.
#[derive(Debug)]
pub(super) struct Sieve {
    mask: u64,
    bits: Box<[u32; 1 << (HASH_BITS - 5)]>,
}

impl Sieve {
    /// The words count only in the bits of `mask`.
    pub fn new(words: impl Iterator<Item = u64>, mask: u64) -> Sieve {
        let mut sieve = Sieve { mask, bits: Box::new([0; _]) };
        for word in words {
            let hash = sieve.hash(word);
            sieve.bits[hash / 32] |= 1 << (hash % 32);
        }
        sieve
    }

    #[inline(always)]
    fn hash(&self, word: u64) -> usize {
        ((word & self.mask).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - HASH_BITS)) as usize
    }

    /// Calls `found` with each of `places` that passes, ascending.
    #[inline(always)]
    pub fn search(&self, bytes: &[u8], places: Range<usize>, mut found: impl FnMut(usize)) {
        let passes =
            |word| u64::from(self.bits[self.hash(word) / 32] >> (self.hash(word) % 32) & 1);
        for start in places.clone().step_by(64) {
            let note = |word: &dyn Fn(usize) -> u64| {
                (0..64).rfold(0, |all, at| 2 * all + passes(word(at)))
            };
            let passed = match bytes[start..].first_chunk::<{ 64 + 7 }>() {
                Some(window) => note(&|at| word_at(window, at, Side::Head)),
                None => note(&|at| word_at(bytes, start + at, Side::Head)),
            };
            let inside = u64::MAX >> 64usize.saturating_sub(places.end - start);
            ones(passed & inside).for_each(|at| found(start + at));
        }
    }
}
