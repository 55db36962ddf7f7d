//! The weights of Windows' word sort. Rule numbers are those of `docs/orders.md`.

mod table;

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
    /// Every character of the table, and its weight.
    pub fn listed() -> impl Iterator<Item = (u16, Weight)> {
        WEIGHTS.iter().copied()
    }

    pub fn of(c: char) -> Weight {
        let code = u32::from(c);
        match c {
            '\u{4E00}'..='\u{9FFF}' => Weight::Unlisted(code + 0x40_0000),
            '\u{AC00}'..='\u{D7A3}' => Weight::Unlisted(code + 0x20_0000),
            _ => Self::in_table(code).unwrap_or(Weight::Unlisted(code + 0x1_0000)),
        }
    }

    fn in_table(code: u32) -> Option<Weight> {
        // The table has no gap for a long way, so the usual letters need no search.
        let guess =
            WEIGHTS.get((code as usize).wrapping_sub(1)).filter(|row| u32::from(row.0) == code);
        let search =
            || Some(&WEIGHTS[WEIGHTS.binary_search_by_key(&code, |row| row.0.into()).ok()?]);
        guess.or_else(search).map(|row| row.1)
    }
}
