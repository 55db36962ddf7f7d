//! Finds, among the patterns of many owners, the few that a name could match.
//!
//! An *owner* is whatever the caller wants to find, such as a source or an include. The index reads
//! a name only as far as it takes to tell the owners' [`keys`] apart. So it may offer a name that
//! doesn't match, but it never withholds one that does, and its cost for a name doesn't grow with
//! the number of owners.

mod build;
mod fork;
mod keys;
mod sieve;
#[cfg(test)]
mod tests;
mod trie;

use foldhash::HashMap;

use crate::listing::Arena;
use build::Route;
pub(crate) use keys::Keys;
use trie::{Search, Trie};

/// So many names are looked up together. They stay in the cache until all are done.
const NAMES_AT_ONCE: usize = 256;

/// Owners with the same keys are one *group*, and are offered names together.
pub(crate) struct Index {
    trie: Trie,
    group_of: Vec<Option<usize>>,
    groups: usize,
    needs_folding: bool,
}

impl Index {
    /// Each owner wants the names that fit any of its keys; one with no keys wants all.
    pub fn new(owners: &[Vec<&Keys>]) -> Index {
        let mut routes = Vec::new();
        let mut groups = HashMap::default();
        let group_of = owners.iter().map(|patterns| {
            let outlines: Vec<_> = patterns.iter().flat_map(|keys| &keys.outlines).collect();
            if patterns.is_empty() || outlines.iter().any(|keys| keys.is_empty()) {
                return None;
            }
            let group = groups.len();
            Some(*groups.entry(outlines).or_insert_with_key(|outlines| {
                routes.extend(outlines.iter().map(|keys| Route { keys, group }));
                group
            }))
        });
        Index {
            group_of: group_of.collect(),
            groups: groups.len(),
            trie: build::trie(&mut routes),
            needs_folding: owners.iter().flatten().any(|keys| keys.needs_folding),
        }
    }

    /// `None` for an owner that has to look at every name.
    pub fn group_of(&self, owner: usize) -> Option<usize> {
        self.group_of[owner]
    }

    /// `owners`, which stand for the index's own in order, by group; and those that have none.
    pub fn members(
        &self,
        owners: impl IntoIterator<Item = usize>,
    ) -> (Vec<Vec<usize>>, Vec<usize>) {
        let mut members = vec![Vec::new(); self.groups()];
        let mut others = Vec::new();
        for (place, owner) in owners.into_iter().enumerate() {
            self.group_of(place).map_or(&mut others, |group| &mut members[group]).push(owner);
        }
        (members, others)
    }

    pub fn groups(&self) -> usize {
        self.groups
    }

    /// Calls `found` with each name and each group that it could match, at least once. There are
    /// under 2³² names.
    pub fn find(&self, names: &Arena, mut found: impl FnMut(u32, u32)) {
        let mut search = Search::default();
        let mut folded = Arena::default();
        for start in (0..names.len()).step_by(NAMES_AT_ONCE) {
            let rows = start..names.len().min(start + NAMES_AT_ONCE);
            let bytes = &names.bytes()[names.span(start).start..names.span(rows.end - 1).end];
            let (names, rows, first) = if self.needs_folding && !bytes.is_ascii() {
                folded.clear();
                rows.for_each(|row| folded.push_with(|to| keys::fold_name(names.get(row), to)));
                (&folded, 0..folded.len(), start as u32)
            } else {
                (names, rows, 0)
            };
            search.run(&self.trie, names, rows, |row, group| found(first + row, group));
        }
    }
}
