//! A trie over keys, which reads up to eight bytes of a name in a step.
//!
//! It skips the bytes that all remaining keys share, so a long common prefix costs nothing. Where a
//! key ends and several groups remain, the name goes on to another root, for their next key.

use std::ops::Range;

use super::fork::{Fork, Slot};
use super::keys::Place;
use super::sieve::Sieve;
use crate::engine::load::{Side, word_at};
use crate::listing::Arena;

pub(super) struct Trie {
    /// Where every name starts: one node for each place that a first key has.
    pub roots: Vec<Link>,
    pub nodes: Vec<Node>,
    pub slots: Vec<Slot>,
}

pub(super) struct Node {
    /// Leads on by the word that lies `depth` bytes into the key.
    pub fork: Fork,
    pub depth: usize,
    pub place: Place,
    /// At a root for keys that can lie anywhere, finds where one might start.
    pub sieve: Option<Box<Sieve>>,
    /// The groups and roots that follow the keys which end here.
    pub exits: Box<[Link]>,
}

/// The number of a node or a group, above two flags. 0 leads nowhere.
pub(super) type Link = u32;
/// It is a node.
pub(super) const FORKS: Link = 1;
/// It is a group, or a node that has exits.
pub(super) const EXITS: Link = 2;

pub(super) fn link(number: usize, flags: Link) -> Link {
    (number as Link) << 2 | flags
}

/// A name on its way down the trie.
#[derive(Clone, Copy)]
struct Cursor {
    /// Where in the arena the key would begin.
    edge: usize,
    row: u32,
    link: Link,
}

/// The buffers of a lookup, kept from one batch of names to the next.
#[derive(Default)]
pub(super) struct Search {
    /// By [`Place`].
    cursors: [Vec<Cursor>; 3],
    /// Rows that have come to a link with exits, in the last step down.
    exiting: Vec<(u32, Link)>,
    /// Rows that have come to another root.
    arrived: Vec<(u32, Link)>,
}

impl Search {
    /// Calls `found` with each of the names at `rows` and each group that it could match.
    pub fn run(
        &mut self,
        trie: &Trie,
        names: &Arena,
        rows: Range<usize>,
        mut found: impl FnMut(u32, u32),
    ) {
        for &root in &trie.roots {
            start(trie, root, names, rows.start as u32..rows.end as u32, &mut self.cursors);
        }
        while self.cursors.iter().any(|cursors| !cursors.is_empty()) {
            self.descend(trie, names.bytes(), Place::Head, &mut found);
            self.descend(trie, names.bytes(), Place::Tail, &mut found);
            self.descend(trie, names.bytes(), Place::Anywhere, &mut found);
            for (row, root) in self.arrived.drain(..) {
                start(trie, root, names, row..row + 1, &mut self.cursors);
            }
        }
    }

    /// Takes the cursors down level by level. That way no lookup waits for another, and no branch
    /// depends on how deep a name goes.
    #[inline(always)]
    fn descend(
        &mut self,
        trie: &Trie,
        bytes: &[u8],
        place: Place,
        found: &mut impl FnMut(u32, u32),
    ) {
        let mut cursors = &mut self.cursors[place as usize][..];
        self.exiting.resize(self.exiting.len().max(cursors.len()), (0, 0));
        while !cursors.is_empty() {
            for cursor in cursors.iter_mut() {
                let Node { fork, depth, .. } = &trie.nodes[cursor.link as usize >> 2];
                let word = match place {
                    Place::Tail => word_at(bytes, cursor.edge.wrapping_sub(*depth), Side::Tail),
                    _ => word_at(bytes, cursor.edge + depth, Side::Head),
                };
                cursor.link = fork.follow(word, &trie.slots);
            }
            let mut exiting = 0;
            let mut going_on = 0;
            for at in 0..cursors.len() {
                let cursor = cursors[at];
                self.exiting[exiting] = (cursor.row, cursor.link);
                cursors[going_on] = cursor;
                exiting += usize::from(cursor.link & EXITS != 0);
                going_on += usize::from(cursor.link & FORKS != 0);
            }
            cursors = &mut cursors[..going_on];
            for (at, &(row, link)) in self.exiting[..exiting].iter().enumerate() {
                // A name may hold a key many times, and each key after it would multiply that.
                let mut earlier = self.exiting[..at].iter().rev().take_while(|it| it.0 == row);
                if place == Place::Anywhere && earlier.any(|it| it.1 == link) {
                    continue;
                }
                if link & FORKS == 0 {
                    found(row, link >> 2);
                    continue;
                }
                for &exit in &trie.nodes[link as usize >> 2].exits {
                    match exit & FORKS {
                        0 => found(row, exit >> 2),
                        _ => self.arrived.push((row, exit)),
                    }
                }
            }
        }
        self.cursors[place as usize].clear();
    }
}

/// Adds the cursors with which the names at `rows` start at `root`.
#[inline(always)]
fn start(trie: &Trie, root: Link, names: &Arena, rows: Range<u32>, cursors: &mut [Vec<Cursor>; 3]) {
    let node = &trie.nodes[root as usize >> 2];
    let cursors = &mut cursors[node.place as usize];
    let span = |row| names.span(row as usize);
    let cursor = |row, edge| Cursor { edge, row, link: root };
    match (&node.sieve, node.place) {
        (Some(sieve), _) => rows.for_each(|row| {
            sieve.search(names.bytes(), span(row), |edge| cursors.push(cursor(row, edge)));
        }),
        (None, Place::Tail) => cursors.extend(rows.map(|row| cursor(row, span(row).end))),
        (None, _) => cursors.extend(rows.map(|row| cursor(row, span(row).start))),
    }
}
