//! Finds the few places in a name at which one of many keys might start.
//!
//! The sieve hashes one word in every `stride` bytes. Wherever a key lies, one of those words
//! begins within its first `stride` bytes, so the table holds each key at that many shifts.

use std::ops::Range;

use super::keys::CASE_BIT;
use crate::engine::load::{Side, word_at};
use crate::listing::ones;

pub(super) struct Sieve {
    stride: usize,
    /// As many bytes of a word count as every key has at every shift.
    mask: u64,
    /// By the hash of a word: a bit for each place in the stride at which a key would start.
    starts: Box<[u8]>,
}

impl Sieve {
    /// No key is empty.
    pub fn new<'k>(keys: impl ExactSizeIterator<Item = &'k [u8]> + Clone) -> Sieve {
        let shortest = keys.clone().map(<[u8]>::len).min().unwrap_or(1);
        let stride = match shortest {
            ..6 => 1,
            6..8 => 2,
            8.. => 4,
        };
        let len = (shortest + 1 - stride).min(8);
        let mut sieve = Sieve {
            stride,
            mask: word_at(&[!CASE_BIT; 8][..len], 0, Side::Head),
            starts: vec![0; (128 * keys.len()).next_power_of_two().min(1 << 16)].into(),
        };
        for (key, shift) in keys.flat_map(|key| (0..stride).map(move |shift| (key, shift))) {
            sieve.starts[sieve.hash(word_at(key, shift, Side::Head))] |= 1 << (stride - 1 - shift);
        }
        sieve
    }

    #[inline(always)]
    fn hash(&self, word: u64) -> usize {
        let hash = (word & self.mask).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48;
        hash as usize & (self.starts.len() - 1)
    }

    /// Calls `found` with each of `places` in `bytes` that passes.
    #[inline(always)]
    pub fn search(&self, bytes: &[u8], places: Range<usize>, mut found: impl FnMut(usize)) {
        for start in places.clone().step_by(64) {
            let len = (places.end - start).min(64);
            let mut padded = None;
            let bytes: &[u8; 72] = bytes[start..].first_chunk().unwrap_or_else(|| {
                let padded = padded.insert([0; 72]);
                padded[..bytes.len() - start].copy_from_slice(&bytes[start..]);
                padded
            });
            let mut passed = 0;
            // A rounded count of steps is easier to predict.
            let mut at = len.next_multiple_of(16);
            while at > 0 {
                let word = word_at(bytes, (at - 1) % 64, Side::Head);
                passed = passed << self.stride | u64::from(self.starts[self.hash(word)]);
                at -= self.stride;
            }
            ones(passed & u64::MAX >> (64 - len)).for_each(|at| found(start + at));
        }
    }
}
