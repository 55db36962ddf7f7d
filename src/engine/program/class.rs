//! Sets of bytes and of characters, in the shapes that a vector can test.
//!
//! A [`Probe`] tests one byte with a mask. A [`Class`] tests one character, by a table for ASCII.

use std::ops::RangeInclusive;

use crate::listing::ones;

/// The bytes that have `value` in the bits of `mask`. An ASCII letter in either case is one probe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Probe {
    pub mask: u8,
    pub value: u8,
}

impl Probe {
    pub const NON_ASCII: Probe = Probe { mask: 0x80, value: 0x80 };

    pub const fn exactly(value: u8) -> Probe {
        Probe { mask: 0xFF, value }
    }

    pub fn spell(c: char) -> Vec<Probe> {
        c.encode_utf8(&mut [0; 4]).bytes().map(Probe::exactly).collect()
    }

    /// The tightest probe that takes what either does.
    pub fn or(self, other: Probe) -> Probe {
        let mask = self.mask & other.mask & !(self.value ^ other.value);
        Probe { mask, value: self.value & mask }
    }

    /// One literal that takes all of these, if they differ only in their values, and how many bits
    /// that sets free. With one at most, it takes nothing more than they do.
    pub(crate) fn covering(literals: &[Vec<Probe>]) -> Option<(Vec<Probe>, u32)> {
        let (first, others) = literals.split_first()?;
        let mut covering = first.clone();
        for other in others {
            if other.len() != first.len() || first.iter().zip(other).any(|(a, b)| a.mask != b.mask)
            {
                return None;
            }
            covering.iter_mut().zip(other).for_each(|(probe, &other)| *probe = probe.or(other));
        }
        let freed = covering
            .iter()
            .zip(first)
            .map(|(now, before)| (now.mask ^ before.mask).count_ones())
            .sum();
        Some((covering, freed))
    }
}

/// What a class takes one of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Char,
    Utf16,
}

/// A set of units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Class {
    /// Bit `b >> 4` of entry `b & 15` stands for ASCII byte `b`: the shape for a vector shuffle.
    pub ascii: [u8; 16],
    pub wide: Wide,
}

/// Which units beyond ASCII a class has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wide {
    None,
    /// Only the pattern's regex knows which.
    Some,
    All,
}

impl Class {
    pub const ANY: Class = Class { ascii: [0xFF; 16], wide: Wide::All };
    pub const ANY_BUT_DOT: Class = {
        let mut class = Class::ANY;
        class.ascii[b'.' as usize & 15] ^= 1 << (b'.' >> 4);
        class
    };
    /// The ASCII part of a regex's `\w`.
    pub(crate) const WORD: Class = Class::new(&['0'..='9', 'A'..='Z', '_'..='_', 'a'..='z']);

    /// The ranges must not touch.
    pub const fn new(mut ranges: &[RangeInclusive<char>]) -> Class {
        let mut class = Class { ascii: [0; 16], wide: Wide::None };
        while let [range, rest @ ..] = ranges {
            let (mut member, last) = (*range.start() as usize, *range.end() as usize);
            if last > 0x7F {
                class.wide = if member <= 0x80 && last == char::MAX as usize {
                    Wide::All
                } else {
                    Wide::Some
                };
            }
            while member <= last && member <= 0x7F {
                class.ascii[member & 15] |= 1 << (member >> 4);
                member += 1;
            }
            ranges = rest;
        }
        class
    }

    /// The tightest probe that takes every ASCII member, and whether it takes nothing else.
    pub fn ascii_probe(&self) -> Option<(Probe, bool)> {
        // A probe tests each bit by itself, so the two halves of a byte are widened apart.
        let highs = self.ascii.iter().fold(0, |all, highs| all | highs);
        let highs = ones(highs.into()).map(|high| Probe::exactly((high as u8) << 4));
        let lows = (0..).zip(self.ascii).filter(|it| it.1 != 0).map(|it| Probe::exactly(it.0));
        let (high, low) = (highs.reduce(Probe::or)?, lows.reduce(Probe::or)?);
        let probe = Probe { mask: high.mask & low.mask, value: high.value | low.value };
        Some((probe, u128::from_ne_bytes(self.ascii).count_ones() == 1 << probe.mask.count_zeros()))
    }
}
