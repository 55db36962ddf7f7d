//! A listing's entries, dealt out to many groups in one pass.

use std::ops::Range;
use std::sync::Arc;

use super::arena::SPILL;
use super::{Listing, Matches};

/// Copies of entries, group after group. Fillers after each bring the next to a multiple of 64.
pub(crate) struct Groups {
    pub entries: Arc<Listing>,
    /// The row of the original, for each entry.
    pub rows: Vec<usize>,
    ranges: Vec<Range<usize>>,
}

impl Groups {
    /// `members` are rows of `listing`, each with one of so many `groups`. Within a group the rows
    /// come to ascend, without repeats.
    pub fn new(listing: &Listing, mut members: Vec<(u32, u32)>, groups: usize) -> Groups {
        let sizes = count_ascending(&members, groups).unwrap_or_else(|| {
            members.sort_unstable_by_key(|&(row, group)| u64::from(row) << 32 | u64::from(group));
            members.dedup();
            count_ascending(&members, groups).expect("they are sorted")
        });
        let (mut ranges, mut len) = (Vec::with_capacity(groups), 0);
        for size in sizes {
            ranges.push(len..len);
            len += if size == 0 { 0 } else { (size + 1).next_multiple_of(64) };
        }
        let (mut rows, mut bytes) = (vec![0; len], 0);
        for &(row, group) in &members {
            let end = &mut ranges[group as usize].end;
            rows[*end] = row as usize;
            *end += 1;
            bytes += listing.names.span(row as usize).len();
        }

        let (mut entries, mut cursors) = (Listing::new(), vec![0; groups]);
        entries.names.reserve(len, bytes + SPILL * (groups + 1));
        for (range, cursor) in
            ranges.iter().zip(&mut cursors).filter(|(range, _)| !range.is_empty())
        {
            let fillers = (range.end + 1).next_multiple_of(64) - range.end;
            let lengths = rows[range.clone()].iter().map(|&row| listing.names.span(row).len());
            *cursor = entries.names.bytes().len();
            entries.names.extend_blank(lengths);
            // The first filler takes what the copying spills.
            entries.names.extend_blank((0..fillers).map(|at| if at == 0 { SPILL } else { 0 }));
        }
        // In the order of the originals, as scattered writes cost far less than scattered reads.
        for &(row, group) in &members {
            let cursor = &mut cursors[group as usize];
            *cursor = entries.names.overwrite(*cursor, &listing.names, row as usize);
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

/// The size of each group, unless its rows repeat or are out of order.
fn count_ascending(members: &[(u32, u32)], groups: usize) -> Option<Vec<usize>> {
    let mut counts = vec![(0u32, 0u32); groups];
    for &(row, group) in members {
        let (size, least_row) = &mut counts[group as usize];
        if row < *least_row {
            return None;
        }
        (*size, *least_row) = (*size + 1, row + 1);
    }
    Some(counts.into_iter().map(|(size, _)| size as usize).collect())
}
