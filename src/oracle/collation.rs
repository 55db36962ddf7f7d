//! The four orders of names: `docs/orders.md`.

use std::cmp::{Ordering, Reverse};

use super::tables::{Weight, listed_weight, upper_units};
use crate::Collation;

/// The accent and the variant of a plain letter.
const PLAIN: u32 = 2;
/// The primary of every number.
const NUMBER: u32 = 0x0D02;

/// Which of two names comes first. Only names with the same bytes are equal.
pub fn compare(collation: Collation, a: impl AsRef<[u8]>, b: impl AsRef<[u8]>) -> Ordering {
    let (a, b) = (a.as_ref(), b.as_ref());
    collate(collation, a, b).then(a.cmp(b)) // G2
}

/// The order by the collation alone, which can find different names equal.
pub(super) fn collate(collation: Collation, a: &[u8], b: &[u8]) -> Ordering {
    let [x, y] = [a, b].map(String::from_utf8_lossy); // G5
    match collation {
        Collation::Bytes => a.cmp(b),                             // B1
        Collation::Ntfs => upper_units(&x).cmp(&upper_units(&y)), // T1 to T3
        Collation::Dir | Collation::Natural => {
            Lists::of(&x, collation).cmp(&Lists::of(&y, collation))
        }
    }
}

/// The lists P, A, V and T. The derived order compares one after the other, each by G4.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Lists {
    primaries: Vec<Primary>,
    accents: Vec<u32>,
    variants: Vec<u32>,
    /// The larger position first, then the smaller weight (D3).
    ties: Vec<(Reverse<usize>, u32)>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Primary {
    weight: u32,
    /// By value (N1), then the one with more digits first (N2).
    number: Option<(u64, Reverse<usize>)>,
}

impl Lists {
    fn of(name: &str, collation: Collation) -> Lists {
        let mut lists = Lists::default();
        let mut rest = name;
        while let Some(c) = rest.chars().next() {
            if collation == Collation::Natural && c.is_ascii_digit() {
                let digits = rest.bytes().take_while(u8::is_ascii_digit).take(19).count(); // N3, N4
                let value = rest[..digits].parse().expect("19 digits fit");
                lists.add_plain(Primary { weight: NUMBER, number: Some((value, Reverse(digits))) });
                rest = &rest[digits..];
            } else {
                lists.add(c);
                rest = &rest[c.len_utf8()..];
            }
        }
        for list in [&mut lists.accents, &mut lists.variants] {
            while list.last().is_some_and(|&last| last <= PLAIN) {
                list.pop();
            }
        }
        lists
    }

    fn add(&mut self, c: char) {
        match listed_weight(c) {
            Some(Weight::Base { primaries, accents, variants }) => {
                self.primaries
                    .extend(primaries.iter().map(|&weight| Primary { weight, number: None }));
                self.accents.extend(accents);
                self.variants.extend(variants);
            }
            Some(Weight::Mark { accent }) => match self.accents.last_mut() {
                Some(last) => *last = (*last + accent) % 256,
                None => self.accents.push(*accent),
            },
            Some(Weight::Tie { primary }) => {
                self.ties.push((Reverse(self.primaries.len()), *primary));
            }
            Some(Weight::Ignored) => {}
            None => self.add_plain(Primary { weight: fallback_weight(c), number: None }),
        }
    }

    fn add_plain(&mut self, primary: Primary) {
        self.primaries.push(primary);
        self.accents.push(PLAIN);
        self.variants.push(PLAIN);
    }
}

/// D7
fn fallback_weight(c: char) -> u32 {
    let script = match c {
        '\u{4E00}'..='\u{9FFF}' => 0x40_0000,
        '\u{AC00}'..='\u{D7A3}' => 0x20_0000,
        _ => 0x1_0000,
    };
    script + u32::from(c)
}
