//! The bytes that the automaton runs over, and the vector kernels that read them.
//!
//! Each kernel takes a set of positions and keeps those at which the text has certain bytes.

use fearless_simd::{Level, Simd, prelude::*, u8x16, u8x64};

use super::positions::{Positions, Words};
use crate::engine::load::vector_at;
use crate::engine::program::{Class, Probe};
use crate::engine::simd::dispatch;

/// One name, or several with one byte between each and the next.
#[derive(Clone, Copy)]
pub(super) struct Text<'t> {
    pub level: Level,
    /// They reach past `len`, with any bytes at all.
    pub vectors: &'t [[u8; 64]],
    pub len: usize,
}

/// The start of `bytes` as `N` vectors.
#[inline]
pub(super) fn first_vectors<const N: usize>(level: Level, bytes: &[u8]) -> [[u8; 64]; N] {
    let mut vectors = [[0; 64]; N];
    dispatch!(level, simd => for (index, vector) in vectors.iter_mut().enumerate() {
        vector_at(simd, bytes, 64 * index).store_slice(vector);
    });
    vectors
}

/// `name` as vectors, with at least one byte after it.
pub(super) fn all_vectors(name: &[u8]) -> Vec<[u8; 64]> {
    let mut vectors = vec![[0; 64]; name.len() / 64 + 1];
    vectors.as_flattened_mut()[..name.len()].copy_from_slice(name);
    vectors
}

impl Text<'_> {
    pub fn as_bytes(&self) -> &[u8] {
        &self.vectors.as_flattened()[..self.len]
    }

    /// Those of `at` at which `probe` takes the byte.
    pub fn equal<W: Words>(&self, mut at: Positions<W>, probe: Probe) -> Positions<W> {
        let words = at.0.as_mut();
        dispatch!(self.level, simd => for (word, vector) in words.iter_mut().zip(self.vectors) {
            *word &= equal(simd, vector, probe);
        });
        at
    }

    /// Where `probes` lead from `at`, taking only `bytes`.
    #[inline]
    pub fn literal<W: Words>(
        &self,
        at: Positions<W>,
        probes: &[Probe],
        bytes: &Positions<W>,
    ) -> Positions<W> {
        let all = self.vectors;
        dispatch!(self.level, simd => {
            let mut at = at;
            let words = at.0.as_mut();
            let vectors = &all[..words.len()];
            for &probe in probes {
                let mut carry = 0;
                for ((word, vector), bytes) in words.iter_mut().zip(vectors).zip(bytes.0.as_ref()) {
                    let taken = *word & bytes & equal(simd, vector, probe);
                    *word = taken << 1 | carry;
                    carry = taken >> 63;
                }
            }
            at
        })
    }

    /// Those of `at` at which the byte is an ASCII member of `class`, or else `takes_wide`.
    #[inline]
    pub fn members<W: Words>(
        &self,
        at: Positions<W>,
        class: &Class,
        takes_wide: bool,
    ) -> Positions<W> {
        let all = self.vectors;
        dispatch!(self.level, simd => {
            let mut at = at;
            let words = at.0.as_mut();
            let vectors = &all[..words.len()];
            for (word, vector) in words.iter_mut().zip(vectors) {
                *word &= members(simd, vector, class, takes_wide);
            }
            at
        })
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn equal<S: Simd>(simd: S, vector: &[u8; 64], probe: Probe) -> u64 {
    (u8x64::from_slice(simd, vector) & probe.mask).simd_eq(probe.value).to_bitmask()
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn members<S: Simd>(simd: S, vector: &[u8; 64], class: &Class, takes_wide: bool) -> u64 {
    const ROW_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
    let bytes = u8x64::from_slice(simd, vector);
    let columns = u8x64::block_splat(u8x16::from_slice(simd, &class.ascii));
    let rows = u8x64::block_splat(u8x16::from_slice(simd, &ROW_BITS));
    let ascii =
        columns.swizzle_dyn_within_blocks(bytes & 15) & rows.swizzle_dyn_within_blocks(bytes >> 4);
    !(ascii | (bytes & (u8::from(takes_wide) << 7))).simd_eq(0).to_bitmask()
}
