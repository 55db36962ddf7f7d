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
    let start = if side == Side::Head { edge } else { edge.wrapping_sub(8) };
    match bytes.len().checked_sub(8) {
        Some(last) if start <= last => {
            u64::from_le_bytes(bytes[start..][..8].try_into().expect("eight bytes"))
        }
        _ => short_word_at(bytes, edge, side),
    }
}

#[cold]
#[inline]
pub(crate) fn short_word_at(bytes: &[u8], edge: usize, side: Side) -> u64 {
    let part =
        if side == Side::Head { bytes.get(edge..) } else { bytes.get(..edge) }.unwrap_or_default();
    // Two loads that may overlap, and no loop whose length has to be guessed.
    let word = match (part.first_chunk(), part.last_chunk()) {
        (Some(&low), Some(&high)) => {
            u64::from(u32::from_le_bytes(low))
                | u64::from(u32::from_le_bytes(high)) << (8 * (part.len() - 4))
        }
        _ => part.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    if side == Side::Head { word } else { word << 8 << (8 * (7 - part.len())) }
}
