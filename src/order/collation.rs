//! Each collation, as keys whose bytes sort as the names do.

use super::weights::{NUMBER, Weight};
use crate::case::upcase;

/// A way to order names. Names that it finds equal are ordered by their bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Collation {
    /// As `dir /O:N`: ignoring case, punctuation before digits before letters, hyphens skipped.
    /// `ITEM.csv`, `ITEM_2024.csv`, `ITEMS.csv`.
    Dir,
    /// As NTFS stores names, and plain `dir` shows them: upper-cased UTF-16 units.
    /// `ITEM.csv`, `ITEMS.csv`, `ITEM_2024.csv`.
    Ntfs,
    /// As Explorer: like `Dir`, with runs of digits read as numbers. `a2`, `a10`.
    Natural,
    /// By the names' bytes. `B`, `_`, `a`, `é`.
    Bytes,
}

/// The most digits that make one number (N3).
const MAX_DIGITS: usize = 19;
/// The accent and the variant of a plain letter.
const PLAIN: u8 = 2;

pub(super) fn write_ntfs_key(name: &[u8], key: &mut Vec<u8>) {
    if name.is_ascii() {
        return key.extend(name.iter().map(u8::to_ascii_uppercase));
    }
    for unit in String::from_utf8_lossy(name).encode_utf16().map(upcase) {
        match unit.to_be_bytes() {
            [0, ascii @ ..0x80] => key.push(ascii),
            [high, low] => key.extend([0x80, high, low]),
        }
    }
}

/// The word sort's lists A, V and T, for names whose primaries are equal.
pub(super) fn write_detail_key(name: &[u8], natural: bool, key: &mut Vec<u8>) {
    let (mut accents, mut variants, mut ties) = (Vec::new(), Vec::new(), Vec::new());
    let mut rest = name;
    while let Some((item, after)) = next_item(rest, natural) {
        let weight = match item {
            Item::Number(_) => Weight::Unlisted(NUMBER),
            Item::Char(c) => Weight::of(c),
        };
        match weight {
            Weight::Unlisted(_) => {
                accents.push(PLAIN);
                variants.push(PLAIN);
            }
            Weight::Base(letters) => {
                accents.extend(letters.iter().map(|letter| letter.1));
                variants.extend(letters.iter().map(|letter| letter.2));
            }
            Weight::Mark(accent) => match accents.last_mut() {
                Some(last) => *last = last.wrapping_add(accent),
                None => accents.push(accent),
            },
            Weight::Tie(weight) => {
                // There is a variant for each primary. The later position comes first (D3).
                ties.extend((!(variants.len() as u32)).to_be_bytes());
                ties.extend(weight.to_be_bytes());
            }
            Weight::Ignored => {}
        }
        rest = after;
    }
    for list in [accents, variants] {
        let kept = list.iter().rposition(|&weight| weight > PLAIN).map_or(0, |last| last + 1);
        // A weight can wrap to 0, so each gets a 1 in front, and a 0 ends the list.
        key.extend(list[..kept].iter().flat_map(|&weight| [1, weight]));
        key.push(0);
    }
    key.extend(ties);
}

pub(super) enum Item<'a> {
    Number(&'a [u8]),
    Char(char),
}

#[inline]
pub(super) fn next_item(name: &[u8], natural: bool) -> Option<(Item<'_>, &[u8])> {
    if natural && name.first()?.is_ascii_digit() {
        let digits = name.iter().take(MAX_DIGITS).take_while(|byte| byte.is_ascii_digit()).count();
        return Some((Item::Number(&name[..digits]), &name[digits..]));
    }
    // No character is longer than four bytes.
    let chunk = name[..name.len().min(4)].utf8_chunks().next()?;
    let (c, len) = match chunk.valid().chars().next() {
        Some(c) => (c, c.len_utf8()),
        None => (char::REPLACEMENT_CHARACTER, chunk.invalid().len()),
    };
    Some((Item::Char(c), &name[len..]))
}
