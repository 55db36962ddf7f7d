//! The weights of Windows' word sort. Rule numbers are those of `docs/orders.md`.

mod table;

use std::sync::LazyLock;

use table::WEIGHTS;

/// What a character adds to a name's four lists of weights.
#[derive(Clone, Copy)]
pub(super) enum Weight {
    /// A primary, an accent and a variant for each letter that the character stands for.
    Base(&'static [(u16, u8, u8)]),
    /// Added to the last accent.
    Mark(u8),
    /// Counts only when all else is equal, as a hyphen does.
    Tie(u16),
    Ignored,
    /// A base that isn't in the table: its primary (D7).
    Unlisted(u32),
}

/// The primary of a number in the natural order (N1).
pub(super) const NUMBER: u32 = 0x0D02;

impl Weight {
    pub fn of(c: char) -> Weight {
        let code = u32::from(c);
        // The table has no gap for a long way, so the usual letters need no search.
        let guess =
            WEIGHTS.get((code as usize).wrapping_sub(1)).filter(|row| u32::from(row.0) == code);
        let search =
            || Some(&WEIGHTS[WEIGHTS.binary_search_by_key(&code, |row| row.0.into()).ok()?]);
        guess.or_else(search).map(|row| row.1).unwrap_or(Weight::Unlisted(match c {
            '\u{4E00}'..='\u{9FFF}' => code + 0x40_0000,
            '\u{AC00}'..='\u{D7A3}' => code + 0x20_0000,
            _ => code + 0x1_0000,
        }))
    }
}

/// Primaries as bytes that sort as they do: one byte for those of ASCII, four for the others.
pub(super) struct PrimaryCodes {
    /// The primaries of ASCII and [`NUMBER`], ascending. The one at `i` has the code `2i + 2`;
    /// `2i + 1` opens the code of one that lies just before it.
    common: Vec<u32>,
    /// The code for each ASCII character; 0 if it has no primary, and [`Self::LONG`] for other bytes.
    pub ascii: [u8; 256],
}

pub(super) static PRIMARY_CODES: LazyLock<PrimaryCodes> = LazyLock::new(|| {
    let primary = |byte: u8| match Weight::of(byte.into()) {
        Weight::Base([(primary, ..)]) => Some(u32::from(*primary)),
        _ => None,
    };
    let mut common: Vec<u32> = (0..0x80).filter_map(primary).chain([NUMBER]).collect();
    common.sort_unstable();
    common.dedup();
    let mut codes = PrimaryCodes { common, ascii: [PrimaryCodes::LONG; 256] };
    for byte in 1..0x80 {
        codes.ascii[usize::from(byte)] =
            primary(byte).map_or(0, |primary| codes.first_byte(primary));
    }
    codes
});

impl PrimaryCodes {
    pub const LONG: u8 = 0xFF;

    fn first_byte(&self, primary: u32) -> u8 {
        match self.common.binary_search(&primary) {
            Ok(index) => 2 * index as u8 + 2,
            Err(index) => 2 * index as u8 + 1,
        }
    }

    pub fn write(&self, primary: u32, key: &mut Vec<u8>) {
        let first = self.first_byte(primary);
        key.push(first);
        if first % 2 == 1 {
            key.extend_from_slice(&primary.to_be_bytes()[1..]);
        }
    }
}
