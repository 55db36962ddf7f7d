//! Finds the few places in some bytes at which one of many texts might start.

use std::ops::Range;

use super::keys::FOLD;
use crate::engine::load::{Side, word_at};
use crate::listing::ones;

/// Looks at one word in every `stride` bytes, which some part of any of the texts must then be.
pub(crate) struct Sieve {
    stride: usize,
    mask: u64,
    /// By the hash of a word: the places in the stride at which a text that has the word starts.
    starts: Box<[u8]>,
}

impl Sieve {
    /// No text is empty.
    pub fn new(texts: &[&[u8]]) -> Sieve {
        let shortest = texts.iter().map(|text| text.len()).min().unwrap_or(1);
        let stride = match shortest {
            ..6 => 1,
            6..8 => 2,
            8.. => 4,
        };
        let len = (shortest + 1 - stride).min(8);
        let mut sieve = Sieve {
            stride,
            mask: word_at(&[!FOLD; 8][..len], 0, Side::Head),
            starts: vec![0; (128 * texts.len()).next_power_of_two().min(1 << 16)].into(),
        };
        for (text, skip) in texts.iter().flat_map(|text| (0..stride).map(move |skip| (text, skip)))
        {
            sieve.starts[sieve.hash(word_at(text, skip, Side::Head))] |= 1 << (stride - 1 - skip);
        }
        sieve
    }

    #[inline(always)]
    fn hash(&self, word: u64) -> usize {
        let hash = (word & self.mask).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48;
        hash as usize & (self.starts.len() - 1)
    }

    /// Calls `found` with each of `places` that passes, ascending.
    #[inline(always)]
    pub fn search(&self, bytes: &[u8], places: Range<usize>, mut found: impl FnMut(usize)) {
        for start in places.clone().step_by(64) {
            let (mut passed, mut at) = (0, 64);
            while at > 0 {
                let word = word_at(bytes, start + at - 1, Side::Head);
                passed = passed << self.stride | u64::from(self.starts[self.hash(word)]);
                at -= self.stride;
            }
            let inside = u64::MAX >> 64usize.saturating_sub(places.end - start);
            ones(passed & inside).for_each(|at| found(start + at));
        }
    }
}
