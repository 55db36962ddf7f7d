//! Finds, among many sets of patterns, the few that a name could match.
//!
//! A trie leads from a name's head on to its tail, and takes up to eight bytes in a step. Patterns
//! that it can't tell apart are found by their inner text instead.

use std::ops::Range;

use aho_corasick::AhoCorasick;
use foldhash::HashMap;

use super::guard::word_at;
use super::keys::{FOLD, Keys};
use super::outline::Side;

/// When more patterns than this share head and tail, their inner text is worth a search.
const CROWD: usize = 4;

pub(crate) struct Index {
    /// The root is the last.
    nodes: Vec<Node>,
    edges: HashMap<(u32, u64), u32>,
    owners: Vec<usize>,
    inner: Option<(AhoCorasick, Vec<usize>)>,
    covered: Vec<bool>,
}

#[derive(Clone)]
struct Node {
    /// How many bytes lead to each child; 0 if there is none.
    step: u8,
    /// In the trie of heads: where to go on with the tail, if a head ends here.
    tails: Option<u32>,
    /// In a trie of tails: the owners whose tail ends here.
    owners: Range<u32>,
}

/// What is left to read of a head and of a tail, and whose they are.
type Route<'k> = (&'k [u8], &'k [u8], usize);

impl Index {
    /// Each owner wants the names that fit any of its keys; one with no keys wants all.
    pub fn new(owners: &[Vec<&Keys>]) -> Index {
        let mut crowds = HashMap::<_, usize>::default();
        owners
            .iter()
            .flatten()
            .for_each(|keys| *crowds.entry((&keys.heads, &keys.tails)).or_default() += 1);
        let has_empty = |keys: &[Vec<u8>]| keys.iter().any(Vec::is_empty);
        let is_open = |keys: &Keys| has_empty(&keys.heads) && has_empty(&keys.tails);
        let covers = |all: &Vec<&Keys>| {
            !all.is_empty() && !all.iter().any(|keys| is_open(keys) && has_empty(&keys.inner))
        };
        let covered: Vec<_> = owners.iter().map(covers).collect();

        let (mut routes, mut inner, mut inner_owners) = (Vec::new(), Vec::new(), Vec::new());
        for (owner, all) in owners.iter().enumerate().filter(|(owner, _)| covered[*owner]) {
            for keys in all {
                let crowded = is_open(keys) || crowds[&(&keys.heads, &keys.tails)] > CROWD;
                if crowded && !has_empty(&keys.inner) {
                    inner.extend(&keys.inner);
                    inner_owners.resize(inner.len(), owner);
                } else {
                    let heads = keys.heads.iter().map(Vec::as_slice);
                    routes.extend(heads.flat_map(|head| {
                        keys.tails.iter().map(move |tail| (head, &tail[..], owner))
                    }));
                }
            }
        }
        let mut index = Index {
            nodes: Vec::new(),
            edges: HashMap::default(),
            owners: Vec::new(),
            inner: None,
            covered,
        };
        match (!inner.is_empty()).then(|| AhoCorasick::new(inner)) {
            Some(Ok(searcher)) => index.inner = Some((searcher, inner_owners)),
            Some(Err(_)) => inner_owners.into_iter().for_each(|owner| index.covered[owner] = false),
            None => {}
        }
        index.grow(&mut routes, Side::Head);
        index
    }

    /// Whether [`find`](Self::find) gives `owner` for every name that it could want.
    pub fn covers(&self, owner: usize) -> bool {
        self.covered[owner]
    }

    fn grow(&mut self, routes: &mut [Route<'_>], side: Side) -> u32 {
        fn unread<'r, 'k>(route: &'r mut Route<'k>, side: Side) -> &'r mut &'k [u8] {
            if side == Side::Head { &mut route.0 } else { &mut route.1 }
        }
        let key = |route: &Route<'_>| -> usize {
            if side == Side::Head { route.0.len() } else { route.1.len() }
        };
        routes
            .sort_unstable_by(|a, b| if side == Side::Head { a.0.cmp(b.0) } else { a.1.cmp(b.1) });
        let (ended, longer) = routes.split_at_mut(routes.partition_point(|route| key(route) == 0));

        let step = longer.iter().map(key).min().unwrap_or(0).min(8);
        let mut words = Vec::with_capacity(longer.len());
        for route in &mut *longer {
            let (read, rest) = unread(route, side).split_at(step);
            words.push(word_at(read, 0, Side::Head));
            *unread(route, side) = rest;
        }
        let mut children = Vec::new();
        let mut start = 0;
        for same in words.chunk_by(|a, b| a == b) {
            children.push((same[0], self.grow(&mut longer[start..start + same.len()], side)));
            start += same.len();
        }

        let tails = (side == Side::Head && !ended.is_empty()).then(|| self.grow(ended, Side::Tail));
        let first_owner = self.owners.len() as u32;
        self.owners.extend(ended.iter().filter(|_| side == Side::Tail).map(|route| route.2));
        let node = self.nodes.len() as u32;
        self.nodes.push(Node {
            step: step as u8,
            tails,
            owners: first_owner..self.owners.len() as u32,
        });
        self.edges.extend(children.into_iter().map(|(word, child)| ((node, word), child)));
        node
    }

    /// Calls `found` with each owner that `name` could match, perhaps more than once.
    #[inline]
    pub fn find(&self, name: &[u8], mut found: impl FnMut(usize)) {
        self.descend(self.nodes.len() as u32 - 1, name, Side::Head, |head| {
            let Some(tails) = head.tails else { return };
            self.descend(tails, name, Side::Tail, |tail| {
                self.owners[tail.owners.start as usize..tail.owners.end as usize]
                    .iter()
                    .for_each(|&owner| found(owner));
            });
        });
        if let Some((searcher, owners)) = &self.inner {
            let folded: Vec<u8> = name.iter().map(|byte| byte | FOLD).collect();
            searcher.find_overlapping_iter(&folded).for_each(|hit| found(owners[hit.pattern()]));
        }
    }

    #[inline]
    fn descend(&self, mut at: u32, name: &[u8], side: Side, mut visit: impl FnMut(&Node)) {
        let mut read = 0;
        loop {
            let node = &self.nodes[at as usize];
            visit(node);
            let step = usize::from(node.step);
            if step == 0 || read + step > name.len() {
                return;
            }
            let word = match side {
                Side::Head => word_at(name, read, side),
                Side::Tail => word_at(name, name.len() - read, side).swap_bytes(),
            };
            let word = (word | u64::from_le_bytes([FOLD; 8])) & u64::MAX >> (64 - 8 * step);
            let Some(&child) = self.edges.get(&(at, word)) else { return };
            (at, read) = (child, read + step);
        }
    }
}
