//! A listing's entries, dealt out to many groups in one pass.

use std::ops::Range;
use std::sync::Arc;

use super::arena::SPILL;
use super::{Listing, Matches};
use crate::prefetch::prefetch_item;

/// The room for an entry is fetched so many entries before it is written. Otherwise each write
/// would wait for the one before it.
const LOOK_AHEAD: usize = 32;

/// Copies of entries, group after group. Fillers after each bring the next to a multiple of 64.
pub(crate) struct Groups {
    pub entries: Arc<Listing>,
    /// The row of the original, for each entry.
    pub rows: Vec<usize>,
    ranges: Vec<Range<usize>>,
}

/// How much of a listing one group gets.
#[derive(Clone, Copy, Default)]
struct Share {
    entries: u32,
    /// One past its last row.
    rows_end: u32,
    bytes: usize,
}

impl Groups {
    /// `members` are rows of `listing`, each with one of so many `groups`. Within a group the rows
    /// come to ascend, without repeats.
    pub fn new(listing: &Listing, mut members: Vec<(u32, u32)>, groups: usize) -> Groups {
        let shares = measure(listing, &members, groups).unwrap_or_else(|| {
            members.sort_unstable_by_key(|&(row, group)| u64::from(row) << 32 | u64::from(group));
            members.dedup();
            measure(listing, &members, groups).expect("they are sorted")
        });
        let mut entries = Listing::new();
        let names = &mut entries.names;
        names.reserve(
            shares.iter().map(Share::slots).sum(),
            shares.iter().map(|share| share.bytes + SPILL).sum::<usize>() + SPILL,
        );
        let mut ranges = Vec::with_capacity(groups);
        // For each group, its next entry and where that one's name goes.
        let mut cursors = Vec::with_capacity(groups);
        for share in &shares {
            ranges.push(names.len()..names.len() + share.entries as usize);
            cursors.push((names.len(), names.bytes().len()));
            // The first filler keeps what the copying spills.
            names.extend_with_room(share.slots(), share.bytes + SPILL);
        }

        // In the order of the originals, as scattered writes cost far less than scattered reads.
        let mut rows = vec![0; names.len()];
        for (at, &(row, group)) in members.iter().enumerate() {
            if let Some(&(_, coming)) = members.get(at + LOOK_AHEAD) {
                let (index, start) = cursors[coming as usize];
                names.prefetch_room(index, start);
                prefetch_item(&rows, index);
            }
            let (index, start) = cursors[group as usize];
            let end = names.overwrite(start, &listing.names, row as usize);
            names.set_end(index, end);
            rows[index] = row as usize;
            cursors[group as usize] = (index + 1, end);
        }
        entries.copy_facts(0, listing, &rows);
        // The fillers are in no group, so their names don't count.
        if listing.has_sound_names() {
            entries.vouch_for_names();
        }
        Groups { entries: entries.into(), rows, ranges }
    }

    pub fn is_empty(&self, group: usize) -> bool {
        self.ranges[group].is_empty()
    }

    /// The entries of one group.
    pub fn members(&self, group: usize) -> Matches {
        Matches::slice(self.ranges[group].clone())
    }
}

impl Share {
    /// Its entries and fillers. Unless it is empty, it has at least one filler.
    fn slots(&self) -> usize {
        if self.entries == 0 { 0 } else { (self.entries as usize + 1).next_multiple_of(64) }
    }
}

/// The share of each group, unless its rows repeat or are out of order.
fn measure(listing: &Listing, members: &[(u32, u32)], groups: usize) -> Option<Vec<Share>> {
    let mut shares = vec![Share::default(); groups];
    for &(row, group) in members {
        let share = &mut shares[group as usize];
        if row < share.rows_end {
            return None;
        }
        share.entries += 1;
        share.rows_end = row + 1;
        share.bytes += listing.names.span(row as usize).len();
    }
    Some(shares)
}
