//! Names, and the small changes that turn a match into a near miss.

use std::fmt;

use proptest::prelude::*;

use super::dice::{Dice, dice};

/// Few enough that patterns and names often share them.
pub(super) const COMMON: &[&str] =
    &["a", "b", "a", "b", ".", ".", "A", "B", "s", "k", "1", "0", "_", "-", " ", "ab", ".csv"];

/// Characters that differ in one bit as letters do, have an odd other case, take two UTF-16
/// units, or stand for a byte that isn't UTF-8; and words as long as a vector.
#[rustfmt::skip]
pub(super) const RARE: &[&str] = &[
    "@", "`", "[", "{", "]", "}", "^", "~", ",", "+", "$", "'", "\n", "\0", "\x7f", "Z", "z", "9",
    "é", "É", "e\u{301}", "ß", "ẞ", "ſ", "\u{212A}", "µ", "ı", "İ", "σ", "ς", "Σ", "ÿ", "Ÿ", "я",
    "中", "Ａ", "😀", "😁", "𐐀", "𐐨", "\u{FFFD}", "ITEM_", "2024", "report_1", "Quarterly_figures",
];

/// A stray byte of each kind, characters that are cut short, and a lone surrogate.
const NOT_UTF_8: &[&[u8]] =
    &[b"\xff", b"\x80", b"\xc3", b"\xe2\x84", b"\xf0\x9f\x98", b"\xed\xa0\x80", b"\xc0\xae"];

/// The lengths at which a matcher is likely to change its method.
const EDGES: &[usize] = &[8, 8, 16, 16, 32, 32, 64, 64, 64, 128, 255, 256];

/// A name in any bytes, which `Debug` shows as text.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(pub Vec<u8>);

impl AsRef<[u8]> for Name {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        for chunk in self.0.utf8_chunks() {
            write!(f, "{}{}", chunk.valid().escape_debug(), chunk.invalid().escape_ascii())?;
        }
        f.write_str("\"")
    }
}

/// Any names: empty, ASCII, astral, not UTF-8, and with lengths around 8, 16, 32, 64, 128 and 255.
pub fn names() -> impl Strategy<Value = Name> {
    dice().prop_map(|mut dice| any_name(&mut dice))
}

pub(super) fn any_name(dice: &mut Dice) -> Name {
    let mut name: Vec<u8> = (0..dice.below(7)).flat_map(|_| fragment(dice).to_vec()).collect();
    if dice.one_in(4) {
        let (at, filler) = (dice.within(0..=name.len()), fragment(dice));
        stretch_to_an_edge(&mut name, at, filler, dice);
    }
    Name(name)
}

pub(super) fn fragment(dice: &mut Dice) -> &'static [u8] {
    match dice.below(20) {
        0 => dice.pick::<&[u8]>(NOT_UTF_8),
        1..4 => dice.pick(RARE).as_bytes(),
        _ => dice.pick(COMMON).as_bytes(),
    }
}

/// Repeats `filler` at `at` until the name is about as long as one of the [`EDGES`].
pub(super) fn stretch_to_an_edge(name: &mut Vec<u8>, at: usize, filler: &[u8], dice: &mut Dice) {
    let length = dice.pick(EDGES) + dice.below(4) - 2;
    let copies = length.saturating_sub(name.len()).checked_div(filler.len()).unwrap_or(0);
    name.splice(at..at, filler.repeat(copies));
}

/// Makes one small change, most often near an end of the name.
pub(super) fn spoil(name: &mut Vec<u8>, dice: &mut Dice) {
    let at = match dice.below(3) {
        0 => dice.below(10).min(name.len()),
        1 => name.len().saturating_sub(dice.below(10)),
        _ => dice.within(0..=name.len()),
    };
    let next = name.len().min(at + 1);
    match dice.below(10) {
        0 => drop(name.drain(at..next)),
        1 => drop(name.splice(at..at, fragment(dice).iter().copied())),
        2 => drop(name.splice(at..next, fragment(dice).iter().copied())),
        3 => name[at..next].iter_mut().for_each(|byte| *byte ^= 0x20),
        4 => name[at..next].iter_mut().for_each(|byte| *byte ^= 1 << dice.below(8)),
        5 => name.truncate(at),
        6 => name.insert(at, 0x80),
        7 => name.extend(*dice.pick(NOT_UTF_8)),
        _ => *name = in_other_cases(&String::from_utf8_lossy(name), dice).into(),
    }
}

fn in_other_cases(text: &str, dice: &mut Dice) -> String {
    let respell = |c: char| match (c, dice.below(4)) {
        ('s' | 'S', 0) => "ſ".into(),
        ('k' | 'K', 0) => "\u{212A}".into(),
        (_, 0 | 1) => c.to_uppercase().to_string(),
        (_, 2) => c.to_lowercase().to_string(),
        _ => c.to_string(),
    };
    text.chars().map(respell).collect()
}
