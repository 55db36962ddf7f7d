//! A name, loaded into vectors.

use fearless_simd::{Simd, prelude::*, u8x64};

use super::positions::{Positions, Words};
use crate::engine::load::vector_at;

/// A name's bytes, 64 to a vector, followed by any bytes at all.
pub(crate) trait Text<S: Simd>: Clone + AsRef<[u8x64<S>]> {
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
