//! A quick test for the entries that sort past a limit.

use std::cmp::Ordering;

use super::Direction;
use super::level::Level;
use crate::listing::{EntryRef, Listing, Matches};

/// The first key of the last file within a limit.
pub(crate) struct Cutoff {
    level: Level,
    direction: Direction,
    key: Vec<u8>,
    number: Option<i128>,
}

impl Cutoff {
    pub(super) fn new(level: Level, direction: Direction, last: EntryRef<'_>) -> Cutoff {
        let mut key = Vec::new();
        level.write_key(last, usize::MAX, &mut key);
        Cutoff { number: level.number(last), level, direction, key }
    }

    /// Drops from `rows` the entries that can't get within the limit any more.
    pub fn narrow(&self, listing: &Listing, rows: &mut Matches) {
        let past = self.direction.apply(Ordering::Greater);
        if self.number.is_some() {
            return rows
                .retain(|row| self.level.number(listing.entry(row)).cmp(&self.number) != past);
        }
        let mut key = Vec::new();
        rows.retain(|row| {
            key.clear();
            self.level.write_key(listing.entry(row), self.key.len() + 1, &mut key);
            key.cmp(&self.key) != past
        });
    }
}
