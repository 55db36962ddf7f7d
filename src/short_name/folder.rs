//! Which short names a folder has given out (rules 17 and 18 of `docs/short-names.md`).

use foldhash::{HashMap, HashSet};

use super::family::LAST_TAIL;
use super::{Family, ShortName};

#[derive(Default)]
pub(crate) struct Folder {
    /// Names that stand in the way of a candidate, in upper case.
    reserved: HashSet<ShortName>,
    /// The next tail to try, by family and number of digits. Every tail before it is taken, so no
    /// candidate is ever tried twice. Names that come in order use one inner map after another.
    next_tail: HashMap<u16, HashMap<(Family, u32), u32>>,
}

impl Folder {
    /// Keeps `name` from being given out.
    pub fn reserve(&mut self, name: &[u8]) {
        if name.len() <= 12 && name.contains(&b'~') {
            let mut bytes = [0; 15];
            bytes[..name.len()].copy_from_slice(name);
            bytes.make_ascii_uppercase();
            self.reserved.insert(ShortName { bytes, len: name.len() as u8 });
        }
    }

    /// The first free candidate. `None` if the name needs none, or if all ten million are taken.
    pub fn create(&mut self, name: &[u8]) -> Option<ShortName> {
        let family = Family::of(name)?;
        self.take(family, 1, *family.plain_tails().end()).or_else(|| {
            let hashed = family.hashed(name);
            (1..=LAST_TAIL.ilog10() + 1)
                .find_map(|digits| self.take(hashed, digits, 10u32.pow(digits) - 1))
        })
    }

    fn take(&mut self, family: Family, digits: u32, last_tail: u32) -> Option<ShortName> {
        let first_tail = 10u32.pow(digits - 1);
        let cut = family.cut_for(digits);
        let next = self
            .next_tail
            .entry(cut.opening())
            .or_default()
            .entry((cut, digits))
            .or_insert(first_tail);
        while *next <= last_tail {
            let candidate = family.numbered(*next);
            *next += 1;
            if !self.reserved.contains(&candidate) {
                return Some(candidate);
            }
        }
        None
    }
}
