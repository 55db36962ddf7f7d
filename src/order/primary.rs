//! The word sort's list P, which settles nearly every comparison, as bytes that sort as it does.

use std::sync::LazyLock;

use super::collation::{Item, next_item};
use super::weights::{NUMBER, Weight};
use crate::compact_sort::CompactSort;
use crate::engine::ByteTable;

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
    /// The characters of ASCII whose code is one byte; with the digits and, for numbers, without.
    plain: [ByteTable; 2],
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
            plain: [(); 2].map(|()| ByteTable::new(|_| 0)),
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
        }
        codes.plain = [false, true].map(|natural| {
            ByteTable::new(|byte| match codes.direct[usize::from(byte)] {
                [code, .., 1] if !(natural && byte.is_ascii_digit()) => code,
                _ => 0,
            })
        });
        codes
    }

    fn code(&self, primary: u32) -> &[u8] {
        &self.by_primary[self.by_primary.partition_point(|known| known.0 < primary)].1
    }

    /// Writes the character or number with which `text` begins, and returns its length.
    #[inline]
    fn write_item(&self, text: &[u8], natural: bool, key: &mut Vec<u8>) -> usize {
        let mut write_direct = |code: usize, len| {
            append_part(key, &self.direct[code], self.direct[code][7].into());
            len
        };
        match *text {
            [lead @ 0xC2..=0xDF, follow @ 0x80..=0xBF, ..] => {
                write_direct(usize::from(lead & 0x1F) << 6 | usize::from(follow & 0x3F), 2)
            }
            [ascii @ ..0x80, ..] if !ascii.is_ascii_digit() => write_direct(ascii.into(), 1),
            _ => {
                let (item, after) = next_item(text, natural).expect("the text is not empty");
                match item {
                    Item::Number(digits) => write_number(digits, self, key),
                    Item::Char(c) => self.write_weight(Weight::of(c), key),
                }
                text.len() - after.len()
            }
        }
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

/// The code of `byte`, if it is a character with a code of one byte, and no part of a number.
#[inline]
pub(super) fn plain_code(byte: u8, natural: bool) -> Option<u8> {
    CODES.plain[usize::from(natural)].code_of(byte)
}

/// Appends the key of the first `len` of `bytes`, or at least its first `needed` bytes. Any bytes
/// after the name only make it quicker to load.
pub(super) fn write_primary_key(
    (bytes, len): (&[u8], usize),
    natural: bool,
    needed: usize,
    key: &mut Vec<u8>,
) {
    let codes = &*CODES;
    let plain = &codes.plain[usize::from(natural)];
    let end = key.len().saturating_add(needed);
    let mut rest = &bytes[..len];
    while let [first, ..] = *rest
        && key.len() < end
    {
        let used = if plain.code_of(first).is_some() {
            let mut run = [0; 32];
            let used = plain.translate(&bytes[len - rest.len()..], &mut run).min(rest.len());
            append_part(key, &run, used);
            used
        } else {
            codes.write_item(rest, natural, key)
        };
        rest = &rest[used..];
    }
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
