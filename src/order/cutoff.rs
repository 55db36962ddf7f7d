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
        level.write_key(last, 0, usize::MAX, &mut key);
        Cutoff { number: level.number(last), level, direction, key }
    }

    /// Drops from `rows` the entries that can't get within the limit any more.
    pub fn narrow(&self, listing: &Listing, rows: &mut Matches) {
        let past = self.direction.apply(Ordering::Greater);
        // Flipping all bits reverses the order of numbers without a branch.
        let flip = if past.is_gt() { 0 } else { -1 };
        let last = self.number.unwrap_or(0) ^ flip;
        let within = move |number: Option<i128>| number.unwrap_or(0) ^ flip <= last;
        let mut key = Vec::new();
        match self.level {
            Level::Modified => listing.times().retain(rows, |time| within(Some(time.0))),
            Level::Size => listing.sizes().retain(rows, |size| within(size.map(i128::from))),
            Level::Bytes => rows.retain(|row| listing.name(row).cmp(&self.key) != past),
            _ => rows.retain(|row| {
                key.clear();
                self.level.write_key(listing.entry(row), 0, self.key.len() + 1, &mut key);
                key.cmp(&self.key) != past
            }),
        }
    }
}
