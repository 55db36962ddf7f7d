//! Finds, among the patterns of many owners, the few that a name could match.
//!
//! Most are found by their heads and tails; those that these can't tell apart, by their inner text.

use aho_corasick::AhoCorasick;
use foldhash::HashMap;

use super::keys::{FOLD, Keys};
use super::trie::{Route, Trie};
use crate::listing::Arena;

/// When more patterns than this share head and tail, their inner text is worth a search.
const CROWD: usize = 4;

pub(crate) struct Index {
    trie: Trie,
    /// A search for inner texts, and the owner of each.
    inner: Option<(AhoCorasick, Vec<usize>)>,
    covered: Vec<bool>,
    one_pattern_each: bool,
}

impl Index {
    /// Each owner wants the names that fit any of its keys; one with no keys wants all.
    pub fn new(owners: &[Vec<&Keys>]) -> Index {
        let has_empty = |keys: &[Vec<u8>]| keys.iter().any(Vec::is_empty);
        let has_no_ends = |keys: &Keys| has_empty(&keys.heads) && has_empty(&keys.tails);
        let fits_all = |keys: &&Keys| has_no_ends(keys) && has_empty(&keys.inner);
        let mut covered: Vec<_> =
            owners.iter().map(|all| !all.is_empty() && !all.iter().any(fits_all)).collect();
        let mut crowds = HashMap::<_, usize>::default();
        for keys in owners.iter().flatten().filter(|keys| !has_empty(&keys.inner)) {
            *crowds.entry((&keys.heads, &keys.tails)).or_default() += 1;
        }

        let (mut routes, mut inner, mut inner_owners) = (Vec::new(), Vec::new(), Vec::new());
        for (owner, all) in owners.iter().enumerate().filter(|(owner, _)| covered[*owner]) {
            for keys in all {
                if !has_empty(&keys.inner)
                    && (has_no_ends(keys) || crowds[&(&keys.heads, &keys.tails)] > CROWD)
                {
                    inner.extend(&keys.inner);
                    inner_owners.resize(inner.len(), owner);
                    continue;
                }
                for head in &keys.heads {
                    routes
                        .extend(keys.tails.iter().map(|tail| Route { keys: [head, tail], owner }));
                }
            }
        }
        let searcher = (!inner.is_empty()).then(|| AhoCorasick::new(inner).ok()).flatten();
        if searcher.is_none() {
            // It would be too large, so these owners are offered every name.
            inner_owners.iter().for_each(|&owner| covered[owner] = false);
        }
        Index {
            trie: Trie::new(&mut routes),
            inner: searcher.zip(Some(inner_owners)),
            covered,
            one_pattern_each: owners.iter().all(|all| all.len() <= 1),
        }
    }

    /// Whether [`find`](Self::find) gives `owner` for every name that it could want.
    pub fn covers(&self, owner: usize) -> bool {
        self.covered[owner]
    }

    /// Whether [`find`](Self::find) never gives one name and owner twice.
    pub fn finds_once(&self) -> bool {
        // No key of a pattern starts another.
        self.one_pattern_each && self.inner.is_none()
    }

    /// Calls `found` with each name and each owner that it could match.
    pub fn find(&self, names: &Arena, mut found: impl FnMut(usize, usize)) {
        self.trie.find(names, &mut found);
        let Some((searcher, owners)) = &self.inner else { return };
        let mut folded = Vec::new();
        for name in 0..names.len() {
            folded.clear();
            folded.extend(names.get(name).iter().map(|byte| byte | FOLD));
            searcher
                .find_overlapping_iter(&folded)
                .for_each(|hit| found(name, owners[hit.pattern()]));
        }
    }
}
