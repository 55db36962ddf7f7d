//! Loads 64 bytes of a name into one vector, without reading past the end of its buffer.

use fearless_simd::{Simd, i8x64, prelude::*, u8x16, u8x64};

use super::word::{Side, word_at};

/// The bytes from `64 * index` on. Near the end of `bytes` they are pieced together in registers:
/// going through a padded copy would stall the load.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn vector_at<S: Simd>(simd: S, bytes: &[u8], index: usize) -> u8x64<S> {
    let start = 64 * index;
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

/// Whether the first `len` of `bytes` are all ASCII, and none is a control character.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn is_printable<S: Simd>(simd: S, bytes: &[u8], len: usize) -> bool {
    let mut others = 0;
    for index in 0..len.div_ceil(64) {
        let below_space = vector_at(simd, bytes, index).bitcast::<i8x64<S>>().simd_lt(0x20);
        others |= below_space.to_bitmask() << (64 * index + 64).saturating_sub(len);
    }
    others == 0
}
