//! A name, loaded into vectors.

use fearless_simd::{Simd, prelude::*, u8x16, u8x64};

use super::outline::Side;
use super::positions::{Positions, Words};
use super::word::word_at;

/// A name's bytes, 64 to a vector, followed by any bytes at all.
pub(super) trait Text<S: Simd>: Clone + AsRef<[u8x64<S>]> {
    type Words: Words;

    /// The first `len` of `bytes`. What follows them is used as padding, if there is enough.
    fn load(simd: S, bytes: &[u8], len: usize) -> Self;

    /// The positions of the bytes that `test` marks in each vector.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark(&self, len: usize, test: impl Fn(u8x64<S>) -> u64) -> Positions<Self::Words> {
        let mut marks = Positions::<Self::Words>::none(len);
        for (word, &vector) in marks.0.as_mut().iter_mut().zip(self.as_ref()) {
            *word = test(vector);
        }
        marks
    }
}

/// For names of under `64 * N` bytes. It lives in registers.
impl<S: Simd, const N: usize> Text<S> for [u8x64<S>; N] {
    type Words = [u64; N];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load(simd: S, bytes: &[u8], _: usize) -> Self {
        let mut vectors = [u8x64::splat(simd, 0); N];
        for (index, vector) in vectors.iter_mut().enumerate() {
            *vector = vector_at(simd, bytes, 64 * index);
        }
        vectors
    }
}

impl<S: Simd> Text<S> for Vec<u8x64<S>> {
    type Words = Vec<u64>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load(simd: S, bytes: &[u8], len: usize) -> Self {
        (0..=len / 64).map(|index| vector_at(simd, bytes, 64 * index)).collect()
    }
}

/// The 64 bytes from `start` on. Near the end of `bytes` they are pieced together in registers:
/// going through a padded copy would stall the load.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn vector_at<S: Simd>(simd: S, bytes: &[u8], start: usize) -> u8x64<S> {
    if let Some(whole) = bytes.get(start..start + 64) {
        return u8x64::from_slice(simd, whole);
    }
    let Some(last) = bytes.len().checked_sub(16) else {
        let low = word_at(bytes, 0, Side::Head);
        let high = word_at(bytes, bytes.len(), Side::Tail) >> (8 * (16 - bytes.len()) % 64);
        let short = u128::from(high) << 64 | u128::from(low);
        return u8x64::block_splat(u8x16::from_slice(simd, &short.to_le_bytes()));
    };
    let quarter = |at: usize| &bytes[last.min(start + at)..][..16];
    let low = u8x16::from_slice(simd, quarter(0)).combine(u8x16::from_slice(simd, quarter(16)));
    let high = u8x16::from_slice(simd, quarter(32)).combine(u8x16::from_slice(simd, quarter(48)));
    // The quarter that holds the end was loaded too early, and is moved down by as much.
    let places = u8x64::from_fn(simd, |lane| lane as u8);
    let in_place = (bytes.len().saturating_sub(start) & 0x30) as u8;
    let moved = places.simd_lt(in_place).select(places, places - (last as u8 & 15));
    low.combine(high).swizzle_dyn_within_blocks(moved & 15)
}
