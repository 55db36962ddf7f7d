//! Finds, among the patterns of many owners, the few that a name could match.
//!
//! Most are found by their heads and tails; those that these can't tell apart, by their inner text.

use foldhash::HashMap;

use super::keys::Keys;
use super::outline::Side;
use super::trie::{Route, Trie};
use crate::listing::Arena;

/// When more patterns than this share head and tail, their inner text is worth a search.
const CROWD: usize = 4;
/// So many names stay in the cache from one trie to the next.
const NAMES_AT_ONCE: usize = 1024;

#[derive(Debug)]
pub(crate) struct Index {
    tries: Vec<Trie>,
    covered: Vec<bool>,
}

impl Index {
    /// Each owner wants the names that fit any of its keys; one with no keys wants all.
    pub fn new(owners: &[Vec<&Keys>]) -> Index {
        let has_empty = |keys: &[Vec<u8>]| keys.iter().any(Vec::is_empty);
        let has_no_ends = |keys: &Keys| has_empty(&keys.heads) && has_empty(&keys.tails);
        let fits_all = |keys: &&Keys| has_no_ends(keys) && has_empty(&keys.inner);
        let covered: Vec<_> =
            owners.iter().map(|all| !all.is_empty() && !all.iter().any(fits_all)).collect();
        let mut crowds = HashMap::<_, usize>::default();
        for keys in owners.iter().flatten().filter(|keys| !has_empty(&keys.inner)) {
            *crowds.entry((&keys.heads, &keys.tails)).or_default() += 1;
        }

        let (mut by_head, mut by_tail, mut by_inner) = (Vec::new(), Vec::new(), Vec::new());
        for (owner, all) in owners.iter().enumerate().filter(|(owner, _)| covered[*owner]) {
            for keys in all {
                if !has_empty(&keys.inner)
                    && (has_no_ends(keys) || crowds[&(&keys.heads, &keys.tails)] > CROWD)
                {
                    by_inner
                        .extend(keys.inner.iter().map(|text| Route { keys: [text, &[]], owner }));
                    continue;
                }
                for head in &keys.heads {
                    let routes = if head.is_empty() { &mut by_tail } else { &mut by_head };
                    routes
                        .extend(keys.tails.iter().map(|tail| Route { keys: [head, tail], owner }));
                }
            }
        }
        let tries = [
            Trie::new(&mut by_head, Side::Head),
            Trie::new(&mut by_tail, Side::Tail),
            Trie::unanchored(&mut by_inner),
        ];
        Index { tries: tries.into_iter().flatten().collect(), covered }
    }

    /// Whether [`find`](Self::find) gives `owner` for every name that it could want.
    pub fn covers(&self, owner: usize) -> bool {
        self.covered[owner]
    }

    /// Calls `found` with each name and each owner that it could match, at least once. There are
    /// under 2³² names.
    pub fn find(&self, names: &Arena, mut found: impl FnMut(u32, u32)) {
        for start in (0..names.len()).step_by(NAMES_AT_ONCE) {
            let some = start..names.len().min(start + NAMES_AT_ONCE);
            self.tries.iter().for_each(|trie| trie.find(names, some.clone(), &mut found));
        }
    }
}
