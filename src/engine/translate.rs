//! Replaces the bytes of a name by codes from a table, 32 at a time. Sort keys are written that way.

use fearless_simd::{Level, Simd, prelude::*, u8x16, u8x32};

use super::simd::dispatch;

/// The first printable character of ASCII. Only those from here on can have a code.
const FIRST: u8 = b' ';

/// A code for some printable ASCII characters.
pub(crate) struct ByteTable {
    /// Sixteen characters each. A shuffle looks bytes up in one row.
    rows: [[u8; 16]; 6],
    level: Level,
}

impl ByteTable {
    /// `code_of` gives 0 for a character without a code.
    pub fn new(code_of: impl Fn(u8) -> u8) -> ByteTable {
        let row = |row| std::array::from_fn(|column| code_of(FIRST + (16 * row + column) as u8));
        ByteTable { rows: std::array::from_fn(row), level: Level::new() }
    }

    #[inline]
    pub fn code_of(&self, byte: u8) -> Option<u8> {
        let code = self.rows.as_flattened().get(usize::from(byte.wrapping_sub(FIRST)));
        code.copied().filter(|&code| code != 0)
    }

    /// Writes the codes of the first `bytes`, up to one that has none, and returns their number.
    #[inline]
    pub fn translate(&self, bytes: &[u8], codes: &mut [u8; 32]) -> usize {
        let mut padded = None;
        let bytes = bytes.first_chunk().unwrap_or_else(|| {
            let padded = padded.insert([0; 32]);
            padded[..bytes.len()].copy_from_slice(bytes);
            padded
        });
        dispatch!(self.level, simd => self.look_up(simd, bytes, codes))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn look_up<S: Simd>(&self, simd: S, bytes: &[u8; 32], codes: &mut [u8; 32]) -> usize {
        let bytes = u8x32::from_slice(simd, bytes);
        let mut found = u8x32::splat(simd, 0);
        for (first, row) in (FIRST..).step_by(16).zip(&self.rows) {
            let row = u8x32::block_splat(u8x16::from_slice(simd, row));
            let in_row = (bytes & 0xF0).simd_eq(first);
            found = in_row.select(row.swizzle_dyn_within_blocks(bytes & 15), found);
        }
        found.store_slice(codes);
        (found.simd_eq(0).to_bitmask() as u32).trailing_zeros() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::simd::all_levels;

    #[test]
    fn at_each_level_every_byte_gets_its_code_or_ends_the_run() {
        let code_of = |byte: u8| if byte == b'-' { 0 } else { !byte };
        for level in all_levels() {
            let table = ByteTable { level, ..ByteTable::new(code_of) };
            for (byte, at) in (0..=255).flat_map(|byte| (0..32).map(move |at| (byte, at))) {
                let name = [&[b'a'; 32][..at], &[byte]].concat();
                let has_code = (b' '..0x80).contains(&byte) && byte != b'-';
                let expected = name[..at + usize::from(has_code)].iter().map(|&it| code_of(it));
                let mut codes = [0; 32];
                let len = table.translate(&name, &mut codes);
                assert_eq!(codes[..len], Vec::from_iter(expected), "{byte} at {at}, {level:?}");
            }
        }
    }
}
