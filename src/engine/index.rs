//! Finds, among many sets of patterns, the few that a name could match.
//!
//! A trie leads from a name's head on to its tail, and takes up to eight bytes in a step. Patterns
//! that it can't tell apart are found by their inner text instead.

use std::ops::Range;

use aho_corasick::AhoCorasick;
use foldhash::HashMap;

use super::guard::{word_at, word_in};
use super::keys::{FOLD, Keys};
use super::outline::Side;
use crate::listing::Arena;

/// When more patterns than this share head and tail, their inner text is worth a search.
const CROWD: usize = 4;
const NAMES_AT_ONCE: usize = 512;

pub(crate) struct Index {
    /// The root is the last.
    nodes: Vec<Node>,
    edges: HashMap<(u32, u64), u32>,
    owners: Vec<usize>,
    inner: Option<(AhoCorasick, Vec<usize>)>,
    covered: Vec<bool>,
    one_route_each: bool,
}

#[derive(Clone)]
struct Node {
    /// How many bytes lead to each child; 0 if there is none.
    step: u32,
    /// What ends here: for a head the root of its tails, and for a tail its places in `owners`.
    ends: Range<u32>,
}

#[derive(Clone, Copy)]
struct Cursor {
    name: usize,
    node: u32,
    read: u32,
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
            one_route_each: owners.iter().all(|all| all.len() <= 1),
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

    /// Whether [`find`](Self::find) never gives one name and owner twice.
    pub fn finds_once(&self) -> bool {
        // No key of a pattern starts another.
        self.one_route_each && self.inner.is_none()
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

        let ends = if side == Side::Head && !ended.is_empty() {
            let tails = self.grow(ended, Side::Tail);
            tails..tails + 1
        } else {
            let first = self.owners.len() as u32;
            self.owners.extend(ended.iter().map(|route| route.2));
            first..self.owners.len() as u32
        };
        let node = self.nodes.len() as u32;
        self.nodes.push(Node { step: step as u32, ends });
        self.edges.extend(children.into_iter().map(|(word, child)| ((node, word), child)));
        node
    }

    /// Calls `found` with each name and each owner that it could match.
    pub fn find(&self, names: &Arena, mut found: impl FnMut(usize, usize)) {
        let root = self.nodes.len() as u32 - 1;
        let (mut walking, mut ended, mut folded) = (Vec::new(), Vec::new(), Vec::new());
        for start in (0..names.len()).step_by(NAMES_AT_ONCE) {
            let some = start..names.len().min(start + NAMES_AT_ONCE);
            walking.extend(some.clone().map(|name| Cursor { name, node: root, read: 0 }));
            self.descend(names, Side::Head, &mut walking, &mut ended);
            let at_tails = |head: Cursor| Cursor {
                node: self.nodes[head.node as usize].ends.start,
                read: 0,
                ..head
            };
            walking.extend(ended.drain(..).map(at_tails));
            self.descend(names, Side::Tail, &mut walking, &mut ended);
            for tail in ended.drain(..) {
                let owners = self.nodes[tail.node as usize].ends.clone();
                owners.for_each(|at| found(tail.name, self.owners[at as usize]));
            }

            let Some((searcher, owners)) = &self.inner else { continue };
            for name in some {
                folded.clear();
                folded.extend(names.get(name).iter().map(|byte| byte | FOLD));
                searcher
                    .find_overlapping_iter(&folded)
                    .for_each(|hit| found(name, owners[hit.pattern()]));
            }
        }
    }

    /// Takes all of `walking` down a trie, and notes in `ended` each place where a key ends. They go
    /// level by level, so that no lookup waits for another, and no branch on how deep a name goes.
    fn descend(
        &self,
        names: &Arena,
        side: Side,
        walking: &mut Vec<Cursor>,
        ended: &mut Vec<Cursor>,
    ) {
        while !walking.is_empty() {
            let (mut ends, mut deeper) = (ended.len(), 0);
            ended.resize(ends + walking.len(), walking[0]);
            for index in 0..walking.len() {
                let cursor = walking[index];
                let node = &self.nodes[cursor.node as usize];
                (ended[ends], walking[deeper]) = (cursor, cursor);
                ends += usize::from(!node.ends.is_empty());
                deeper += usize::from(node.step != 0);
            }
            ended.truncate(ends);
            walking.truncate(deeper);
            walking.retain_mut(|cursor| {
                let (span, step) = (names.span(cursor.name), self.nodes[cursor.node as usize].step);
                let word = word_in(names.bytes(), span.clone(), side, cursor.read as usize);
                let word = if side == Side::Head { word } else { word.swap_bytes() };
                let word = (word | u64::from_le_bytes([FOLD; 8])) & u64::MAX >> (64 - 8 * step);
                cursor.read += step;
                let child = self.edges.get(&(cursor.node, word));
                cursor.node = child.copied().unwrap_or(0);
                child.is_some() & (cursor.read as usize <= span.len())
            });
        }
    }
}
