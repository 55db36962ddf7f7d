//! Each collation, as keys whose bytes sort as the names do.

use super::weights::{NUMBER, PRIMARY_CODES, PrimaryCodes, Weight};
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

/// The word sort's list P, which settles nearly every comparison.
pub(super) fn write_primary_key(name: &[u8], natural: bool, key: &mut Vec<u8>) {
    let codes = &*PRIMARY_CODES;
    let mut rest = name;
    loop {
        // Plain ASCII goes by the table, without a branch on the hyphens that drop out.
        let mut len = key.len();
        key.resize(len + rest.len(), 0);
        let mut plain = 0;
        for &byte in rest {
            let code = codes.ascii[usize::from(byte)];
            if code == PrimaryCodes::LONG || (natural && byte.is_ascii_digit()) {
                break;
            }
            key[len] = code;
            len += usize::from(code != 0);
            plain += 1;
        }
        key.truncate(len);
        let Some((item, after)) = next_item(&rest[plain..], natural) else { return };
        match item {
            Item::Number(digits) => write_number(digits, key),
            Item::Char(Weight::Base(letters)) => {
                letters.iter().for_each(|letter| codes.write(letter.0.into(), key));
            }
            Item::Char(Weight::Unlisted(primary)) => codes.write(primary, key),
            Item::Char(_) => {}
        }
        rest = after;
    }
}

/// By value, and of equal values the one with more leading zeros first (N1, N2).
fn write_number(digits: &[u8], key: &mut Vec<u8>) {
    let value = digits.iter().fold(0u64, |value, digit| 10 * value + u64::from(digit - b'0'));
    let leading_zero_bytes = value.leading_zeros() as usize / 8;
    PRIMARY_CODES.write(NUMBER, key);
    key.push(8 - leading_zero_bytes as u8);
    key.extend_from_slice(&value.to_be_bytes()[leading_zero_bytes..]);
    key.push(!(digits.len() as u8));
}

/// The word sort's lists A, V and T, for names whose primaries are equal.
pub(super) fn write_detail_key(name: &[u8], natural: bool, key: &mut Vec<u8>) {
    let (mut accents, mut variants, mut ties) = (Vec::new(), Vec::new(), Vec::new());
    let mut rest = name;
    while let Some((item, after)) = next_item(rest, natural) {
        match item {
            Item::Number(_) | Item::Char(Weight::Unlisted(_)) => {
                accents.push(PLAIN);
                variants.push(PLAIN);
            }
            Item::Char(Weight::Base(letters)) => {
                accents.extend(letters.iter().map(|letter| letter.1));
                variants.extend(letters.iter().map(|letter| letter.2));
            }
            Item::Char(Weight::Mark(accent)) => match accents.last_mut() {
                Some(last) => *last = last.wrapping_add(accent),
                None => accents.push(accent),
            },
            Item::Char(Weight::Tie(weight)) => {
                // There is a variant for each primary. The later position comes first (D3).
                ties.extend((!(variants.len() as u32)).to_be_bytes());
                ties.extend(weight.to_be_bytes());
            }
            Item::Char(Weight::Ignored) => {}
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

enum Item<'a> {
    Number(&'a [u8]),
    Char(Weight),
}

#[inline]
fn next_item(name: &[u8], natural: bool) -> Option<(Item<'_>, &[u8])> {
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
    Some((Item::Char(Weight::of(c)), &name[len..]))
}
