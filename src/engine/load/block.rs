//! Neighbouring names, 64 at a time: one bit each in a `u64`.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u32x16};

/// In bytes.
const LOOK_AHEAD: usize = 8 * 1024;

pub(crate) struct Block<'a, S> {
    pub simd: S,
    pub offsets: &'a [u32; 65],
    /// The whole arena.
    pub bytes: &'a [u8],
    /// How far ahead to fetch.
    ahead: usize,
}

impl<'a, S: Simd> Block<'a, S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(simd: S, offsets: &'a [u32; 65], bytes: &'a [u8]) -> Self {
        // What lies past the arena is somebody else's, and would only be in the way.
        let ahead = LOOK_AHEAD.min(bytes.len() - offsets[64] as usize);
        Block { simd, offsets, bytes, ahead }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn span(&self, name: usize) -> Range<usize> {
        self.offsets[name] as usize..self.offsets[name + 1] as usize
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load(&self, at: usize) -> u32x16<S> {
        u32x16::from_slice(self.simd, &self.offsets[at..at + 16])
    }

    /// Starts to fetch what lies some blocks after the byte at `offset`. The hardware's own
    /// prefetching falls behind a loop that does next to nothing but load.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn prefetch_after(&self, offset: usize) {
        prefetch(self.bytes, offset + self.ahead);
    }

    /// In the first block, starts to fetch the bytes that none comes far enough before.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn prefetch_start(&self) {
        if self.offsets[0] == 0 {
            (0..self.bytes.len().min(LOOK_AHEAD))
                .step_by(64)
                .for_each(|at| prefetch(self.bytes, at));
        }
    }

    /// The names of at least `len` bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn at_least(&self, len: usize) -> u64 {
        let Ok(len) = u32::try_from(len) else { return 0 };
        let mut names = 0;
        for at in [0, 16, 32, 48] {
            names |= (self.load(at + 1) - self.load(at)).simd_ge(len).to_bitmask() << at;
        }
        names
    }

    /// The name that the byte at `offset` is in; the last, if it lies past them all.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn name_at(&self, offset: u32) -> usize {
        let mut started = 0;
        for at in [0, 16, 32, 48] {
            started += self.load(at).simd_le(offset).to_bitmask().count_ones() as usize;
        }
        (started - 1) % 64
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn prefetch(bytes: &[u8], offset: usize) {
    let _address = bytes.as_ptr().wrapping_add(offset);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    #[allow(unsafe_code, reason = "without it, the simplest patterns take twice the time")]
    // SAFETY: SSE is enabled, and a prefetch is a hint that faults on no address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}
