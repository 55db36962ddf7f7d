//! Finds, among the patterns of many owners, the few that a name could match.
//!
//! Most are found by their heads and tails; those that these can't tell apart, by their inner text.

mod fork;
mod keys;
mod sieve;
mod trie;

use foldhash::HashMap;

use crate::engine::load::Side;
use crate::listing::Arena;
pub(crate) use keys::Keys;
use trie::{Route, Trie};

/// When more patterns than this share head and tail, their inner text is worth a search.
const CROWD: usize = 4;
/// So many names stay in the cache from one trie to the next.
const NAMES_AT_ONCE: usize = 1024;

/// Owners that it can't tell apart are one *group*.
pub(crate) struct Index {
    tries: Vec<Trie>,
    group_of: Vec<Option<usize>>,
    groups: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Lookup<'k> {
    /// A head and a tail, of which one may be empty.
    Ends(&'k [u8], &'k [u8]),
    Inner(&'k [u8]),
}

impl Index {
    /// Each owner wants the names that fit any of its keys; one with no keys wants all.
    pub fn new(owners: &[Vec<&Keys>]) -> Index {
        let mut crowds = HashMap::<_, usize>::default();
        for keys in owners.iter().flatten().filter(|keys| !has_empty(&keys.inner)) {
            *crowds.entry((&keys.heads, &keys.tails)).or_default() += 1;
        }
        let is_crowded = |keys: &Keys| crowds.get(&(&keys.heads, &keys.tails)) > Some(&CROWD);

        let (mut by_head, mut by_tail, mut by_inner) = (Vec::new(), Vec::new(), Vec::new());
        let mut groups = HashMap::default();
        let group_of = owners.iter().map(|all| {
            let each = all.iter().map(|keys| lookups(keys, is_crowded(keys)));
            let lookups = each.collect::<Option<Vec<_>>>().filter(|_| !all.is_empty())?.concat();
            let group = groups.len();
            Some(*groups.entry(lookups).or_insert_with_key(|lookups| {
                for lookup in lookups {
                    match *lookup {
                        Lookup::Ends([], tail) => by_tail.push(Route { keys: [&[], tail], group }),
                        Lookup::Ends(head, tail) => {
                            by_head.push(Route { keys: [head, tail], group })
                        }
                        Lookup::Inner(text) => by_inner.push(Route { keys: [text, &[]], group }),
                    }
                }
                group
            }))
        });
        let group_of = group_of.collect();
        let tries = [
            Trie::new(&mut by_head, Side::Head),
            Trie::new(&mut by_tail, Side::Tail),
            Trie::unanchored(&mut by_inner),
        ];
        Index { tries: tries.into_iter().flatten().collect(), group_of, groups: groups.len() }
    }

    /// `None` for an owner that has to look at every name.
    pub fn group_of(&self, owner: usize) -> Option<usize> {
        self.group_of[owner]
    }

    pub fn groups(&self) -> usize {
        self.groups
    }

    /// Calls `found` with each name and each group that it could match, at least once. There are
    /// under 2³² names.
    pub fn find(&self, names: &Arena, mut found: impl FnMut(u32, u32)) {
        for start in (0..names.len()).step_by(NAMES_AT_ONCE) {
            let some = start..names.len().min(start + NAMES_AT_ONCE);
            self.tries.iter().for_each(|trie| trie.find(names, some.clone(), &mut found));
        }
    }
}

/// One of these finds each match. `None` if the keys say nothing about some.
fn lookups(keys: &Keys, is_crowded: bool) -> Option<Vec<Lookup<'_>>> {
    let Keys { heads, tails, inner } = keys;
    let has_ends = !has_empty(heads) || !has_empty(tails);
    if !has_empty(inner) && (is_crowded || !has_ends) {
        return Some(inner.iter().map(|text| Lookup::Inner(text)).collect());
    }
    let ends = heads.iter().flat_map(|head| tails.iter().map(|tail| Lookup::Ends(head, tail)));
    has_ends.then(|| ends.collect())
}

fn has_empty(keys: &[Vec<u8>]) -> bool {
    keys.iter().any(Vec::is_empty)
}
