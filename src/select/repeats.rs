//! Files that were listed twice, or that several parts of a source name.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};

use crate::listing::{Column, Listing};

/// False if `rows` all have different names. That is usual, and far quicker to see than which
/// repeat.
pub(super) fn may_share_a_name(files: &Listing, rows: &[usize]) -> bool {
    let hasher = RandomState::default();
    let mut hashes: Vec<_> = rows.iter().map(|&row| hasher.hash_one(files.name(row))).collect();
    hashes.sort_unstable();
    hashes.windows(2).any(|pair| pair[0] == pair[1])
}

/// Keeps the first row of each file. Returns those of other parts than the one that gave it.
/// `parts` is by row, and `folders` has a number for each part's folder.
pub(super) fn drop_repeats(
    order: &mut Vec<usize>,
    files: &Listing,
    parts: &Column<usize>,
    folders: &Column<usize>,
) -> Vec<usize> {
    let mut first_rows = HashMap::with_capacity_and_hasher(order.len(), Default::default());
    let (mut repeated, mut reported) = (Vec::new(), HashSet::default());
    order.retain(|&row| {
        let part = parts.get(row);
        let first = *first_rows.entry((folders.get(part), files.name(row))).or_insert(row);
        if parts.get(first) != part && reported.insert((first, part)) {
            repeated.push(row);
        }
        first == row
    });
    repeated
}
