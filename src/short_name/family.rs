//! From a long name to its candidates. Rule numbers are those of `docs/short-names.md`.

use std::ops::RangeInclusive;

use super::ShortName;

/// Seven digits and the tilde fill the eight characters before the dot.
pub(super) const LAST_TAIL: u32 = 9_999_999;

/// What each byte becomes in a short name; 0 if it is dropped (rules 6 and 7).
static CLEANED: [u8; 256] = {
    let mut cleaned = [0; 256];
    let mut byte = b'!';
    while byte < 0x7F {
        cleaned[byte as usize] = match byte {
            b'.' => 0,
            b'+' | b',' | b';' | b'=' | b'[' | b']' => b'_',
            b'"' | b'*' | b'/' | b':' | b'<' | b'>' | b'?' | b'\\' | b'|' => b'_',
            _ => byte.to_ascii_uppercase(),
        };
        byte += 1;
    }
    cleaned
};

/// Whether `byte` may stand on either side of the dot of an 8.3 name, in any case.
#[inline]
pub(crate) fn is_short_name_byte(byte: u8) -> bool {
    byte != 0 && CLEANED[usize::from(byte)] == byte.to_ascii_uppercase()
}

/// Rules 1 and 2.
#[inline]
fn is_legal_8_3(name: &[u8]) -> bool {
    let legal = |part: &[u8], most| {
        (1..=most).contains(&part.len()) && part.iter().all(|&byte| is_short_name_byte(byte))
    };
    name.len() <= 12
        && match name.iter().position(|&byte| byte == b'.') {
            Some(dot) => legal(&name[..dot], 8) && legal(&name[dot + 1..], 3),
            None => legal(name, 8),
        }
}

/// Stem and extension (rule 4).
#[inline]
fn split(name: &[u8]) -> (&[u8], &[u8]) {
    const LOW_BITS: u64 = u64::from_ne_bytes([0x7F; 8]);
    // The dot is nearly always among the last eight bytes, where finding it takes no loop.
    let dots = name.last_chunk().map_or(0, |&tail| {
        let others = u64::from_le_bytes(tail) ^ u64::from_ne_bytes([b'.'; 8]);
        !(((others & LOW_BITS) + LOW_BITS) | others | LOW_BITS)
    });
    let dot = match dots {
        0 => name.iter().rposition(|&byte| byte == b'.'),
        _ => Some(name.len() - 1 - dots.leading_zeros() as usize / 8),
    };
    dot.map_or((name, &[]), |dot| (&name[..dot], &name[dot + 1..]))
}

/// The extension that all of a name's candidates have, if they have one. It is quick to get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Extension(Chars);

impl Extension {
    #[inline]
    pub fn of(name: &[u8]) -> Extension {
        Extension(Chars::cleaned::<3>(split(name).1))
    }
}

/// Up to eight characters, the first in the lowest byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Chars(u64);

impl Chars {
    /// The first `N` characters that are left of `text` after cleaning (rule 8).
    #[inline]
    fn cleaned<const N: usize>(text: &[u8]) -> Chars {
        let append = |(chars, len): (u64, usize), &byte: &u8| {
            let cleaned = CLEANED[usize::from(byte)];
            (chars | u64::from(cleaned) << (8 * len), len + usize::from(cleaned != 0))
        };
        // As a rule nothing is dropped, and the first bytes are enough.
        let first = text.first_chunk::<N>().map(|first| first.iter().fold((0, 0), append));
        match first {
            Some((chars, len)) if len == N => Chars(chars),
            _ => {
                let kept = text.iter().filter(|&&byte| CLEANED[usize::from(byte)] != 0);
                Chars(kept.take(N).fold((0, 0), append).0)
            }
        }
    }

    #[inline]
    fn len(self) -> u32 {
        8 - self.0.leading_zeros() / 8
    }

    /// `len` is under 8.
    #[inline]
    fn cut(self, len: u32) -> Chars {
        Chars(self.0 & ((1 << (8 * len)) - 1))
    }

    /// Both must fit, and `self` must leave room.
    #[inline]
    fn then(self, more: Chars) -> Chars {
        Chars(self.0 | more.0 << (8 * self.len()))
    }
}

/// What candidates have in common but for their `~1`, `~2` and so on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Family {
    basis: Chars,
    extension: Chars,
}

impl Family {
    /// `None` if the name needs no short name.
    #[inline]
    pub fn of(name: &[u8]) -> Option<Family> {
        if matches!(name, b"" | b"." | b"..") || is_legal_8_3(name) {
            return None;
        }
        let (stem, extension) = split(name);
        let basis = Chars::cleaned::<6>(stem);
        Some(if basis.len() == 0 && name[0] == b'.' {
            Family { basis: Chars::cleaned::<6>(name), extension: Chars::default() } // rule 5
        } else {
            Family { basis, extension: Chars::cleaned::<3>(extension) }
        })
    }

    /// The tails that are tried before the name is hashed (rules 10 and 12).
    #[inline]
    pub fn plain_tails(self) -> RangeInclusive<u32> {
        1..=if self.basis.len() >= 3 { 4 } else { 0 }
    }

    /// The family of the candidates that follow the plain ones (rules 11 and 13).
    pub fn hashed(self, name: &[u8]) -> Family {
        let mix = |hash: u16, unit: u16| hash.wrapping_mul(37).wrapping_add(unit);
        let hash = if name.is_ascii() {
            name.iter().map(|&byte| byte.into()).fold(0, mix)
        } else {
            String::from_utf8_lossy(name).encode_utf16().fold(0, mix)
        };
        let scrambled = i32::from(hash).wrapping_mul(314_159_269).unsigned_abs() % 1_000_000_007;
        let digits =
            [0, 4, 8, 12].map(|shift| b"0123456789ABCDEF"[(scrambled >> shift) as usize & 15]);
        let basis = self.basis.cut(2).then(Chars(u32::from_le_bytes(digits).into()));
        Family { basis, ..self }
    }

    /// The family of the first four candidates.
    #[inline]
    pub fn leading(self, name: &[u8]) -> Family {
        if self.plain_tails().is_empty() { self.hashed(name) } else { self }
    }

    /// The family that this one is part of once its tails have `digits` digits (rule 15).
    #[inline]
    pub(super) fn cut_for(self, digits: u32) -> Family {
        Family { basis: self.basis.cut(7 - digits), ..self }
    }

    /// The first two characters.
    pub(super) fn opening(self) -> u16 {
        self.basis.0 as u16
    }

    /// The candidate with this tail, which is from 1 to [`LAST_TAIL`].
    #[inline]
    pub fn numbered(self, tail: u32) -> ShortName {
        let (mut digits, mut rest) = (0, tail);
        while rest > 0 {
            (digits, rest) = (digits << 8 | u64::from(b'0') | u64::from(rest % 10), rest / 10);
        }
        let stem =
            self.cut_for(Chars(digits).len()).basis.then(Chars(digits << 8 | u64::from(b'~')));
        let dotted = Chars(match self.extension.0 {
            0 => 0,
            extension => extension << 8 | u64::from(b'.'),
        });
        let [bytes @ .., _] =
            (u128::from(stem.0) | u128::from(dotted.0) << (8 * stem.len())).to_le_bytes();
        ShortName { bytes, len: (stem.len() + dotted.len()) as u8 }
    }
}
