//! A trie that leads from a name's head on to its tail, up to eight bytes in a step.
//!
//! It reads no further than it takes to tell owners apart, so it may give an owner too many.

use std::ops::Range;

use foldhash::HashMap;

use super::guard::{word_at, word_in};
use super::keys::FOLD;
use super::outline::Side;
use crate::listing::Arena;

const NAMES_AT_ONCE: usize = 512;

/// A head and a tail (backwards), and whose they are.
pub(super) struct Route<'k> {
    pub keys: [&'k [u8]; 2],
    pub owner: usize,
}

#[derive(Default)]
pub(super) struct Trie {
    /// The root is the last.
    nodes: Vec<Node>,
    edges: HashMap<(u32, u64), u32>,
    owners: Vec<usize>,
}

#[derive(Default)]
struct Node {
    /// How many bytes lead to each child; 0 if there is none.
    step: u32,
    /// Where to go on with the tail, if heads end here.
    tails: Option<u32>,
    /// Those whom a name that gets here is given to.
    owners: Range<u32>,
}

#[derive(Clone, Copy)]
struct Cursor {
    name: usize,
    node: u32,
    read: u32,
}

impl Trie {
    pub fn new(routes: &mut [Route<'_>]) -> Trie {
        let mut trie = Trie::default();
        trie.grow(routes, Side::Head, true);
        trie
    }

    /// Adds a node for routes that agree on all that has been read of them.
    fn grow(&mut self, routes: &mut [Route<'_>], side: Side, is_root: bool) -> u32 {
        let (mut node, mut children) = (Node::default(), Vec::new());
        if !is_root && routes.iter().all(|route| route.owner == routes[0].owner) {
            node.owners = self.store(&routes[..1]);
        } else {
            let key = side as usize;
            routes.sort_unstable_by_key(|route| route.keys[key]);
            let (ended, longer) =
                routes.split_at_mut(routes.partition_point(|route| route.keys[key].is_empty()));
            let step = longer.iter().map(|route| route.keys[key].len()).min().unwrap_or(0).min(8);
            for same in longer.chunk_by_mut(|a, b| a.keys[key][..step] == b.keys[key][..step]) {
                let word = word_at(&same[0].keys[key][..step], 0, Side::Head);
                same.iter_mut().for_each(|route| route.keys[key] = &route.keys[key][step..]);
                children.push((word, self.grow(same, side, false)));
            }
            node.step = step as u32;
            match side {
                Side::Head if !ended.is_empty() => {
                    node.tails = Some(self.grow(ended, Side::Tail, is_root))
                }
                _ => node.owners = self.store(ended),
            }
        }
        let id = self.nodes.len() as u32;
        self.nodes.push(node);
        self.edges.extend(children.into_iter().map(|(word, child)| ((id, word), child)));
        id
    }

    fn store(&mut self, routes: &[Route<'_>]) -> Range<u32> {
        let first = self.owners.len() as u32;
        self.owners.extend(routes.iter().map(|route| route.owner));
        first..self.owners.len() as u32
    }

    /// Calls `found` with each name and each owner that has a route for it.
    pub fn find(&self, names: &Arena, mut found: impl FnMut(usize, usize)) {
        let root = self.nodes.len() as u32 - 1;
        let (mut walking, mut arrived) = (Vec::new(), Vec::new());
        for start in (0..names.len()).step_by(NAMES_AT_ONCE) {
            let some = start..names.len().min(start + NAMES_AT_ONCE);
            walking.extend(some.map(|name| Cursor { name, node: root, read: 0 }));
            for side in [Side::Head, Side::Tail] {
                self.descend(names, side, &mut walking, &mut arrived);
                for Cursor { name, node, .. } in arrived.drain(..) {
                    let Node { tails, owners, .. } = &self.nodes[node as usize];
                    owners.clone().for_each(|at| found(name, self.owners[at as usize]));
                    walking.extend(tails.map(|node| Cursor { name, node, read: 0 }));
                }
            }
        }
    }

    /// Takes all of `walking` down, and notes in `arrived` each node with owners or tails. They go
    /// level by level, so that no lookup waits for another, and no branch on how deep a name goes.
    #[inline(always)]
    fn descend(
        &self,
        names: &Arena,
        side: Side,
        walking: &mut Vec<Cursor>,
        arrived: &mut Vec<Cursor>,
    ) {
        while let Some(&any) = walking.first() {
            let (mut arrivals, mut deeper) = (arrived.len(), 0);
            arrived.resize(arrivals + walking.len(), any);
            for index in 0..walking.len() {
                let cursor = walking[index];
                let node = &self.nodes[cursor.node as usize];
                (arrived[arrivals], walking[deeper]) = (cursor, cursor);
                arrivals += usize::from(!node.owners.is_empty() | node.tails.is_some());
                deeper += usize::from(node.step != 0);
            }
            arrived.truncate(arrivals);

            let mut going_on = 0;
            for index in 0..deeper {
                let Cursor { name, node, read } = walking[index];
                let (span, step) = (names.span(name), self.nodes[node as usize].step);
                let word = word_in(names.bytes(), span.clone(), side, read as usize);
                let word = if side == Side::Head { word } else { word.swap_bytes() };
                let word = (word | u64::from_le_bytes([FOLD; 8])) & u64::MAX >> (64 - 8 * step);
                let child = self.edges.get(&(node, word));
                walking[going_on] =
                    Cursor { name, node: child.copied().unwrap_or(0), read: read + step };
                going_on += usize::from(child.is_some() & ((read + step) as usize <= span.len()));
            }
            walking.truncate(going_on);
        }
    }
}
