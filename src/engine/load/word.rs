//! Eight bytes of a name as one number, the first in the lowest byte.

use std::ops::Range;

/// The end of a name to read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Head,
    Tail,
}

/// The word that lies `skip` bytes in from one side of the name at `span`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn word_in(bytes: &[u8], span: Range<usize>, side: Side, skip: usize) -> u64 {
    let edge = if side == Side::Head { span.start + skip } else { span.end.wrapping_sub(skip) };
    word_at(bytes, edge, side)
}

/// The eight bytes from `edge` on, or those before it. What lies outside `bytes` reads as zero.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn word_at(bytes: &[u8], edge: usize, side: Side) -> u64 {
    word_from(bytes, if side == Side::Head { edge } else { edge.wrapping_sub(8) })
}

/// The same for the bytes from `start` on, which has wrapped around if it lies before them.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn word_from(bytes: &[u8], start: usize) -> u64 {
    match bytes.len().checked_sub(8) {
        Some(last) if start <= last => {
            u64::from_le_bytes(bytes[start..][..8].try_into().expect("eight bytes"))
        }
        _ => partial_word(bytes, start),
    }
}

#[cold]
fn partial_word(bytes: &[u8], start: usize) -> u64 {
    match start.wrapping_neg() {
        before @ 1..8 => short_word(&bytes[..bytes.len().min(8 - before)]) << (8 * before),
        _ => short_word(bytes.get(start..).unwrap_or_default()),
    }
}

/// Under eight bytes, with zeros after them.
#[inline]
pub(crate) fn short_word(bytes: &[u8]) -> u64 {
    // Two loads that may overlap, and no loop whose length has to be guessed.
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(&low), Some(&high)) => {
            u64::from(u32::from_le_bytes(low))
                | u64::from(u32::from_le_bytes(high)) << (8 * (bytes.len() - 4))
        }
        _ => bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}
