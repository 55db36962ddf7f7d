//! A trie that leads from a name's head on to its tail, up to eight bytes in a step.
//!
//! It reads only what it takes to tell groups apart, and of that compares only a hash, so it may
//! give a group too many.

use std::ops::Range;

use super::fork::{Fork, Slot};
use super::keys::FOLD;
use super::sieve::Sieve;
use crate::engine::load::{Side, word_at};
use crate::listing::Arena;

/// The number of cursors that go down together.
const BATCH: usize = 256;

/// A head and a tail (backwards), and the group that has them.
pub(crate) struct Route<'k> {
    pub keys: [&'k [u8]; 2],
    pub group: usize,
}

pub(crate) struct Trie {
    side: Side,
    /// Where in a name to start, if not at its `side`.
    sieve: Option<Sieve>,
    /// The root is the last.
    nodes: Vec<Node>,
    slots: Vec<Slot>,
}

struct Node {
    /// For the word that lies `depth` bytes into the name.
    fork: Fork,
    depth: usize,
    /// Where else a name that gets here goes: to groups, and to a node for its tail.
    exits: Box<[Link]>,
}

/// A group or a node, above two flags. 0 leads nowhere.
type Link = u32;
const FORKS: Link = 1;
/// Alone, it marks a group.
const EXITS: Link = 2;

fn link(place: usize, flags: Link) -> Link {
    (place as Link) << 2 | flags
}

#[derive(Clone, Copy)]
struct Cursor {
    /// The place in the arena that depths count from.
    edge: usize,
    name: u32,
    link: Link,
}

/// The words that a fork reads from some routes.
#[derive(Clone, Copy)]
struct Reading {
    side: Side,
    depth: usize,
    len: usize,
}

impl Reading {
    fn new(routes: &[Route<'_>], side: Side, depth: usize) -> Reading {
        let rests = routes.iter().map(|route| route.keys[side as usize].len() - depth);
        Reading { side, depth, len: rests.fold(8, usize::min) }
    }

    fn word(self, route: &Route<'_>) -> u64 {
        self.as_in_a_name(&route.keys[self.side as usize][self.depth..])
    }

    fn mask(self) -> u64 {
        self.as_in_a_name(&[!FOLD; 8])
    }

    fn as_in_a_name(self, key: &[u8]) -> u64 {
        let word = word_at(&key[..self.len], 0, Side::Head);
        if self.side == Side::Head { word } else { word.swap_bytes() }
    }

    fn distinct_words(self, routes: &[Route<'_>]) -> Vec<u64> {
        let mut words: Vec<_> = routes.iter().map(|route| self.word(route)).collect();
        words.sort_unstable();
        words.dedup();
        words
    }
}

impl Trie {
    /// Each of `routes` has a key for `side`. `None` if there are none.
    pub fn new(routes: &mut [Route<'_>], side: Side) -> Option<Trie> {
        let mut trie = Trie { side, sieve: None, nodes: Vec::new(), slots: vec![Slot::default()] };
        (!routes.is_empty()).then(|| trie.add_node(routes, side, 0)).map(|_| trie)
    }

    /// For heads that may start anywhere in a name.
    pub fn unanchored(routes: &mut [Route<'_>]) -> Option<Trie> {
        let trie = Trie::new(routes, Side::Head)?;
        let heads: Vec<_> = routes.iter().map(|route| route.keys[0]).collect();
        Some(Trie { sieve: Some(Sieve::new(&heads)), ..trie })
    }

    fn add_child(&mut self, routes: &mut [Route<'_>], side: Side) -> Link {
        if routes.iter().all(|route| route.group == routes[0].group) {
            return link(routes[0].group, EXITS);
        }
        let first = routes[0].keys[side as usize];
        let shared = |route: &Route<'_>| {
            first.iter().zip(route.keys[side as usize]).take_while(|(a, b)| a == b).count()
        };
        let depth = routes.iter().map(shared).min().unwrap_or(0);
        self.add_node(routes, side, depth)
    }

    /// Adds a node for routes that agree up to `depth`.
    fn add_node(&mut self, routes: &mut [Route<'_>], side: Side, depth: usize) -> Link {
        let (longer, ended) = partition(routes, |route| route.keys[side as usize].len() > depth);
        let (with_tails, whole) =
            partition(ended, |it| side == Side::Head && !it.keys[1].is_empty());
        let groups = whole.iter().map(|route| link(route.group, EXITS));
        let tails = (!with_tails.is_empty()).then(|| self.add_node(with_tails, Side::Tail, 0));
        let fork =
            (!longer.is_empty()).then(|| self.add_fork(longer, Reading::new(longer, side, depth)));
        let node =
            Node { fork: fork.unwrap_or_default(), depth, exits: groups.chain(tails).collect() };
        let flags = if node.exits.is_empty() { FORKS } else { FORKS | EXITS };
        self.nodes.push(node);
        link(self.nodes.len() - 1, flags)
    }

    fn add_fork(&mut self, routes: &mut [Route<'_>], reading: Reading) -> Fork {
        let fork = Fork::new(&reading.distinct_words(routes), reading.mask(), &mut self.slots);
        let slot = |route: &Route<'_>| fork.slot(reading.word(route));
        routes.sort_unstable_by_key(slot);
        for sharing in routes.chunk_by_mut(|a, b| slot(a) == slot(b)) {
            let child = self.add_child(sharing, reading.side);
            fork.connect(&reading.distinct_words(sharing), child, &mut self.slots);
        }
        fork
    }

    /// Calls `found` with each of the names at `indices` and each group that has a route for it.
    /// There are under 2³² names.
    pub fn find(&self, names: &Arena, indices: Range<usize>, found: &mut impl FnMut(u32, u32)) {
        let root = link(self.nodes.len() - 1, FORKS);
        let start = |name: usize, edge| Cursor { edge, name: name as u32, link: root };
        let (mut heads, mut tails) = (Vec::new(), Vec::new());
        match (&self.sieve, self.side) {
            (None, Side::Head) => {
                heads.extend(indices.map(|name| start(name, names.span(name).start)))
            }
            (None, Side::Tail) => {
                tails.extend(indices.map(|name| start(name, names.span(name).end)))
            }
            (Some(sieve), _) => {
                let mut name = indices.start;
                sieve.search(names.bytes(), names.stretch(indices), |edge| {
                    while names.span(name).end <= edge {
                        name += 1;
                    }
                    heads.push(start(name, edge));
                });
            }
        }
        self.descend(names.bytes(), Side::Head, &mut heads, |name, link| match link & FORKS {
            0 => found(name, link >> 2),
            _ => tails.push(Cursor { edge: names.span(name as usize).end, name, link }),
        });
        self.descend(names.bytes(), Side::Tail, &mut tails, |name, link| found(name, link >> 2));
    }

    /// Takes `cursors` down, and calls `exit` for each way out that they come by. They go level by
    /// level, so that no lookup waits for another, and no branch on how deep a name goes.
    #[inline(always)]
    fn descend(
        &self,
        bytes: &[u8],
        side: Side,
        cursors: &mut [Cursor],
        mut exit: impl FnMut(u32, Link),
    ) {
        let (nodes, slots, mut exiting) = (&self.nodes[..], &self.slots[..], [(0, 0); BATCH]);
        for mut batch in cursors.chunks_mut(BATCH) {
            while !batch.is_empty() {
                for cursor in &mut *batch {
                    let Node { fork, depth, .. } = &nodes[cursor.link as usize >> 2];
                    let edge = match side {
                        Side::Head => cursor.edge + depth,
                        Side::Tail => cursor.edge.wrapping_sub(*depth),
                    };
                    cursor.link = fork.follow(word_at(bytes, edge, side), slots);
                }
                let (mut exits, mut going_on) = (0, 0);
                for index in 0..batch.len() {
                    let cursor = batch[index];
                    (exiting[exits % BATCH], batch[going_on]) =
                        ((cursor.name, cursor.link), cursor);
                    exits += usize::from(cursor.link & EXITS != 0);
                    going_on += usize::from(cursor.link & FORKS != 0);
                }
                for &(name, link) in &exiting[..exits] {
                    match link & FORKS {
                        0 => exit(name, link),
                        _ => nodes[link as usize >> 2]
                            .exits
                            .iter()
                            .for_each(|&link| exit(name, link)),
                    }
                }
                batch = &mut batch[..going_on];
            }
        }
    }
}

/// The routes that pass `test`, and the others.
fn partition<'r, 'k>(
    routes: &'r mut [Route<'k>],
    test: impl Fn(&Route<'k>) -> bool,
) -> (&'r mut [Route<'k>], &'r mut [Route<'k>]) {
    routes.sort_unstable_by_key(|route| !test(route));
    routes.split_at_mut(routes.partition_point(test))
}
