//! The word sort's list P, which settles nearly every comparison, as bytes that sort as it does.

use std::sync::LazyLock;

use super::collation::{Item, next_item};
use super::weights::{NUMBER, Weight};
use crate::compact_sort::CompactSort;

/// In the table for ASCII: a byte that needs a closer look.
const SPECIAL: u8 = 0xFF;
/// Opens the code of a character that has no weights, and so sorts after all that have.
const UNLISTED: u8 = 0xFE;
/// The characters of up to two bytes are looked up directly: Latin, Greek and Cyrillic.
const DIRECT: usize = 0x800;

struct Codes {
    /// Each primary and its code, ascending. Those of ASCII take one byte, and the others two.
    by_primary: Vec<(u32, Vec<u8>)>,
    number: u8,
    /// The codes of a character, and in the last byte their length.
    direct: Vec<[u8; 8]>,
    /// The code for each byte, 0 if it adds none; without and with numbers.
    ascii: [[u8; 256]; 2],
}

static CODES: LazyLock<Codes> = LazyLock::new(Codes::new);

impl Codes {
    fn new() -> Codes {
        let mut primaries = vec![(NUMBER, false)];
        for (code, weight) in Weight::listed() {
            if let Weight::Base(letters) = weight {
                primaries.extend(letters.iter().map(|letter| (letter.0.into(), code > 0x7F)));
            }
        }
        primaries.compact_sort();
        primaries.dedup_by_key(|(primary, _)| *primary);

        let mut codes = Codes {
            by_primary: Vec::new(),
            number: 0,
            direct: Vec::new(),
            ascii: [[SPECIAL; 256]; 2],
        };
        let families = primaries.chunk_by(|a, b| a.1 && b.1).flat_map(|rare| rare.chunks(256));
        for (first, family) in (1..UNLISTED).zip(families) {
            for (second, &(primary, rare)) in (0..=255).zip(family) {
                codes
                    .by_primary
                    .push((primary, if rare { vec![first, second] } else { vec![first] }));
            }
        }
        codes.number = codes.code(NUMBER)[0];
        for c in ('\0'..).take(DIRECT) {
            let (mut written, mut direct) = (Vec::new(), [0; 8]);
            codes.write_weight(Weight::of(c), &mut written);
            direct[..written.len()].copy_from_slice(&written);
            direct[7] = written.len() as u8;
            codes.direct.push(direct);
            if c.is_ascii() && written.len() <= 1 {
                codes.ascii[0][c as usize] = direct[0];
                codes.ascii[1][c as usize] = if c.is_ascii_digit() { SPECIAL } else { direct[0] };
            }
        }
        codes
    }

    fn code(&self, primary: u32) -> &[u8] {
        &self.by_primary[self.by_primary.partition_point(|known| known.0 < primary)].1
    }

    fn write_weight(&self, weight: Weight, key: &mut Vec<u8>) {
        match weight {
            Weight::Base(letters) => {
                letters.iter().for_each(|letter| key.extend(self.code(letter.0.into())))
            }
            Weight::Unlisted(primary) => {
                key.extend((u32::from(UNLISTED) << 24 | primary).to_be_bytes())
            }
            _ => {}
        }
    }
}

/// Appends the key, or at least its first `needed` bytes.
pub(super) fn write_primary_key(name: &[u8], natural: bool, needed: usize, key: &mut Vec<u8>) {
    let codes = &*CODES;
    let ascii = &codes.ascii[usize::from(natural)];
    let (mut rest, end) = (name, key.len().saturating_add(needed));
    while !rest.is_empty() && key.len() < end {
        let part = &rest[..rest.len().min(end - key.len())];
        rest = &rest[part.len() - write_plain(part, ascii, key).len()..];
        while let [lead @ 0xC2..=0xDF, follow @ 0x80..=0xBF, after @ ..] = rest {
            let direct = &codes.direct[usize::from(lead & 0x1F) << 6 | usize::from(follow & 0x3F)];
            append_part(key, direct, direct[7].into());
            rest = after;
        }
        if rest.first().is_some_and(|&byte| ascii[usize::from(byte)] == SPECIAL)
            && let Some((item, after)) = next_item(rest, natural)
        {
            match item {
                Item::Number(digits) => write_number(digits, codes, key),
                Item::Char(c) => codes.write_weight(Weight::of(c), key),
            }
            rest = after;
        }
    }
}

/// Writes the codes up to the first special byte, and returns the rest.
#[inline]
fn write_plain<'n>(name: &'n [u8], ascii: &[u8; 256], key: &mut Vec<u8>) -> &'n [u8] {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    let has_zero = |word: u64| word.wrapping_sub(ONES) & !word & ONES << 7 != 0;
    // Eight bytes at a time, as long as each has a code of its own.
    let plain_word = |bytes: &[u8; 8]| {
        let word =
            bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(ascii[usize::from(byte)]));
        (!has_zero(word) && !has_zero(!word)).then_some(word)
    };
    let mut rest = name;
    while let Some(word) = rest.first_chunk().and_then(plain_word) {
        key.extend_from_slice(&word.to_le_bytes());
        rest = &rest[8..];
    }
    if let (..8, Some(word)) = (rest.len(), name.last_chunk().and_then(plain_word)) {
        append_part(key, &(word >> 8 >> (8 * (7 - rest.len()))).to_le_bytes(), rest.len());
        return &[];
    }
    while let [byte, after @ ..] = rest
        && let code = ascii[usize::from(*byte)]
        && code != SPECIAL
    {
        append_part(key, &[code], usize::from(code != 0));
        rest = after;
    }
    rest
}

/// Appends the first `len` of `bytes`, without a branch on `len`.
#[inline]
fn append_part<const N: usize>(key: &mut Vec<u8>, bytes: &[u8; N], len: usize) {
    let end = key.len() + len;
    key.extend_from_slice(bytes);
    key.truncate(end);
}

/// By value, and of equal values the one with more leading zeros first (N1, N2).
fn write_number(digits: &[u8], codes: &Codes, key: &mut Vec<u8>) {
    let value = digits.iter().fold(0u64, |value, digit| 10 * value + u64::from(digit - b'0'));
    let unused = (value | 1).leading_zeros() / 8;
    key.extend_from_slice(&[codes.number, 8 - unused as u8]);
    append_part(key, &(value << (8 * unused)).to_be_bytes(), 8 - unused as usize);
    key.push(!(digits.len() as u8));
}
