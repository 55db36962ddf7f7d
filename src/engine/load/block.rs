//! Up to 64 names in one buffer. A `u64` stands for a subset of them, one bit each.

use std::ops::Range;

use fearless_simd::{Simd, mask32x16, prelude::*, u32x8, u32x16};

use super::word::{Side, word_from};
use crate::prefetch::prefetch_item;

/// How many bytes ahead of a scan the names are fetched into the cache.
const LOOK_AHEAD: usize = 4 * 1024;

/// The names lie within `bytes`, in order, and don't overlap. Empty names fill a block up.
pub(crate) struct Block<'a> {
    pub starts: &'a [u32; 64],
    pub ends: &'a [u32; 64],
    pub bytes: &'a [u8],
}

impl<'a> Block<'a> {
    #[inline(always)]
    pub fn new(starts: &'a [u32; 64], ends: &'a [u32; 64], bytes: &'a [u8]) -> Self {
        Block { starts, ends, bytes }
    }

    #[inline(always)]
    pub fn span(&self, name: usize) -> Range<usize> {
        self.starts[name % 64] as usize..self.ends[name % 64] as usize
    }

    /// Where all the names lie.
    #[inline(always)]
    pub fn extent(&self) -> Range<usize> {
        self.starts[0] as usize..self.ends[63] as usize
    }

    /// Whether the buffer goes on far enough to fetch ahead. What lies past it is somebody else's,
    /// and would only be in the way.
    #[inline(always)]
    pub fn has_bytes_ahead(&self) -> bool {
        self.bytes.len() - self.ends[63] as usize >= LOOK_AHEAD
    }

    /// Starts to fetch what lies some blocks after the byte at `offset`. The hardware's own
    /// prefetching falls behind a loop that does next to nothing but load.
    #[inline(always)]
    pub fn prefetch_after(&self, offset: usize) {
        prefetch_item(self.bytes, offset + LOOK_AHEAD);
    }

    /// The word that lies `skip` bytes in from one side of each name. Between the loads, it fetches
    /// the blocks ahead.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn words(&self, side: Side, skip: usize) -> [[u64; 8]; 8] {
        let (edges, shift) = match side {
            Side::Head => (self.starts, skip),
            Side::Tail => (self.ends, (8 + skip).wrapping_neg()),
        };
        let bytes = self.bytes;
        let Range { start, end } = self.extent();
        // Every cache line is fetched, since one that is left out stalls a later stage.
        let (rounds, stride) = match end - start {
            _ if !self.has_bytes_ahead() => (0, 0),
            len @ ..2304 => (1, len / 32),
            len @ ..3072 => (2, len / 64),
            len => (4, len / 128),
        };
        let mut next = start;
        let mut words = [[0; 8]; 8];
        for (eighth, words) in words.iter_mut().enumerate() {
            if self.starts[8 * eighth] as usize == end {
                break;
            }
            for _ in 0..rounds {
                (0..4).for_each(|step| self.prefetch_after(next + step * stride));
                next += 4 * stride;
            }
            for (word, &edge) in words.iter_mut().zip(&edges[8 * eighth..]) {
                *word = word_from(bytes, (edge as usize).wrapping_add(shift));
            }
        }
        words
    }

    /// The names of at least `len` bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn at_least<S: Simd>(&self, simd: S, len: usize) -> u64 {
        let Ok(len @ 1..) = u32::try_from(len) else { return if len == 0 { u64::MAX } else { 0 } };
        let lens = std::array::from_fn(|name| self.ends[name] - self.starts[name]);
        lanes(simd, &lens, |lens| lens.simd_ge(len))
    }

    /// A function that gives the last name to start at or before an offset in the block's extent.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn name_finder<S: Simd>(&self, simd: S) -> impl Fn(usize) -> usize {
        let rows = self.starts.as_chunks::<8>().0;
        let firsts = u32x8::from_fn(simd, |row| rows[row][0]);
        #[inline(always)]
        move |offset| {
            let last = |starts: u32x8<S>| {
                starts.simd_le(offset as u32).to_bitmask().count_ones().wrapping_sub(1) as usize % 8
            };
            let row = last(firsts);
            8 * row + last(u32x8::from_slice(simd, &rows[row]))
        }
    }
}

/// A bit for each of `values` that passes `test`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn lanes<S: Simd>(
    simd: S,
    values: &[u32; 64],
    test: impl Fn(u32x16<S>) -> mask32x16<S>,
) -> u64 {
    let mut passed = 0;
    for at in [0, 16, 32, 48] {
        passed |= test(u32x16::from_slice(simd, &values[at..at + 16])).to_bitmask() << at;
    }
    passed
}
