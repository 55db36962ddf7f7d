//! Finds the few places in a name at which one of many keys might start.
//!
//! The sieve hashes one word in every `stride` bytes. Wherever a key lies, one of those words
//! begins within its first `stride` bytes, so the table holds each key at that many shifts.

use std::ops::Range;

use super::keys::CASE_BIT;
use crate::compact_sort::CompactSort;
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
    pub fn new<'k>(keys: impl Iterator<Item = &'k [u8]> + Clone) -> Sieve {
        let shortest = keys.clone().map(<[u8]>::len).min().unwrap_or(1);
        let stride = match shortest {
            ..6 => 1,
            6..8 => 2,
            8.. => 4,
        };
        let len = (shortest + 1 - stride).min(8);
        // Keys often begin alike, and a smaller table stays in the first cache.
        let mut openings: Vec<_> = keys.map(|key| &key[..len + stride - 1]).collect();
        openings.compact_sort();
        openings.dedup();
        let mut sieve = Sieve {
            stride,
            mask: word_at(&[!CASE_BIT; 8][..len], 0, Side::Head),
            starts: vec![0; (256 * openings.len()).next_power_of_two().min(1 << 16)].into(),
        };
        for (key, shift) in
            openings.into_iter().flat_map(|key| (0..stride).map(move |shift| (key, shift)))
        {
            sieve.starts[sieve.hash(word_at(key, shift, Side::Head))] |= 1 << (stride - 1 - shift);
        }
        sieve
    }

    #[inline(always)]
    fn hash(&self, word: u64) -> usize {
        let hash = (word & self.mask).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48;
        hash as usize & (self.starts.len() - 1)
    }

    /// A bit for each of at least the first `len` places that passes.
    #[inline(always)]
    fn sift<const STRIDE: usize>(&self, bytes: &[u8; 72], len: usize) -> u64 {
        let mut passed = 0;
        // Sixteen places at a time, as a rounded count of steps is easier to predict.
        for first in (0..len.div_ceil(16)).rev().map(|round| 16 * (round % 4)) {
            for step in (1..16 / STRIDE + 1).rev() {
                let word = word_at(bytes, first + step * STRIDE - 1, Side::Head);
                passed = passed << STRIDE | u64::from(self.starts[self.hash(word)]);
            }
        }
        passed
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
            let passed = match self.stride {
                1 => self.sift::<1>(bytes, len),
                2 => self.sift::<2>(bytes, len),
                _ => self.sift::<4>(bytes, len),
            };
            ones(passed & u64::MAX >> (64 - len)).for_each(|at| found(start + at));
        }
    }
}
