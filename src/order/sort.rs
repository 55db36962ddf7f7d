//! The sort: by one key after another, each written only for the entries that still tie.

use std::ops::Range;

use super::cutoff::Cutoff;
use super::level::Level;
use super::pass::Pass;
use super::{Collation, Direction, Key, SortOrder};
use crate::listing::{EntryRef, Listing, Matches};

/// An order, spelled out as the keys to try one after another.
#[derive(Clone)]
pub(crate) struct Sorter {
    levels: Vec<(Level, Direction)>,
}

impl std::fmt::Debug for Sorter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sorter").finish_non_exhaustive()
    }
}

impl Sorter {
    pub fn new(order: &SortOrder) -> Sorter {
        let mut levels = Vec::new();
        for (key, direction) in &order.keys {
            let mut add = |level| levels.push((level, *direction));
            match key {
                Key::Name(Collation::Bytes) => add(Level::Bytes),
                Key::Name(Collation::Ntfs) => add(Level::Ntfs),
                Key::Name(collation) => {
                    let natural = *collation == Collation::Natural;
                    add(Level::Primary { natural });
                    add(Level::Detail { natural });
                }
                Key::Modified => add(Level::Modified),
                Key::Size => add(Level::Size),
                Key::Custom(write, _) => add(Level::Custom(write.clone())),
            }
        }
        match order.keys.last() {
            Some((Key::Name(Collation::Bytes), _)) => {}
            Some((Key::Name(_), direction)) => levels.push((Level::Bytes, *direction)),
            _ => levels.push((Level::Bytes, Direction::Ascending)),
        }
        Sorter { levels }
    }

    /// Whether entries with one name always end up side by side.
    pub fn is_by_name(&self) -> bool {
        let reads_more =
            |level: &Level| matches!(level, Level::Modified | Level::Size | Level::Custom(_));
        !self.levels.iter().any(|(level, _)| reads_more(level))
    }

    /// Sorts `rows` of `listing`, which has fewer than 2³² entries. Returns the place of each run
    /// of rows that are equal to the last key, and so have one name.
    pub fn sort(&self, listing: &Listing, rows: &mut [usize]) -> Vec<Range<usize>> {
        let mut ties = Vec::from_iter(Some(0..rows.len()));
        for (level, direction) in &self.levels {
            if ties.is_empty() {
                break;
            }
            ties = Pass::new(level, *direction, listing).sort(rows, &ties);
        }
        ties
    }

    /// A quick test for the entries that sort after `last`.
    pub fn cutoff(&self, last: EntryRef<'_>) -> Cutoff {
        let (level, direction) = self.levels[0].clone();
        Cutoff::new(level, direction, last)
    }
}

/// One row for each name, in the order of their bytes. Calls `repeat` with each other row, and the
/// one that stands for it.
pub(crate) fn rows_by_name(listing: &Listing, mut repeat: impl FnMut(usize, usize)) -> Vec<usize> {
    let mut rows: Vec<_> = (0..listing.len()).collect();
    let mut repeats = Matches::none(listing.len());
    for same in Sorter::new(&SortOrder::name(Collation::Bytes)).sort(listing, &mut rows) {
        for &row in &rows[same.start + 1..same.end] {
            repeats.insert(row);
            repeat(row, rows[same.start]);
        }
    }
    rows.retain(|&row| !repeats.contains(row));
    rows
}
