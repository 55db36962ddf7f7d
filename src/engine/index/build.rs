//! Builds the [trie](super::trie), node by node from the top.

use super::fork::{Fork, Slot};
use super::keys::{CASE_BIT, Key, Place};
use super::sieve::Sieve;
use super::trie::{EXITS, FORKS, Link, Node, Trie, link};
use crate::compact_sort::CompactSort;
use crate::engine::load::{Side, word_at};

/// The keys that are still to be read on the way to a group. The first is being read.
pub(super) struct Route<'k> {
    pub keys: &'k [Key],
    pub group: usize,
}

impl<'k> Route<'k> {
    fn text(&self) -> &'k [u8] {
        &self.keys[0].text
    }
}

struct Builder<'r, 'k> {
    trie: Trie,
    /// The nodes that have no fork or exits yet, and the routes through each. Recursion would go as
    /// deep as the longest key.
    pending: Vec<(usize, &'r mut [Route<'k>])>,
}

pub(super) fn trie(routes: &mut [Route<'_>]) -> Trie {
    let trie = Trie { roots: Vec::new(), nodes: Vec::new(), slots: vec![Slot::default()] };
    let mut builder = Builder { trie, pending: Vec::new() };
    builder.trie.roots = builder.add_roots(routes);
    while let Some((node, routes)) = builder.pending.pop() {
        builder.fill(node, routes);
    }
    builder.trie
}

impl<'r, 'k> Builder<'r, 'k> {
    /// Adds a root for each place at which the routes have their next key.
    fn add_roots(&mut self, routes: &'r mut [Route<'k>]) -> Vec<Link> {
        // A key that several groups all have tells none apart, and is skipped unless it is a last.
        while routes.iter().any(|route| route.group != routes[0].group)
            && routes.iter().all(|it| it.keys.len() > 1 && it.keys[0] == routes[0].keys[0])
        {
            routes.iter_mut().for_each(|route| route.keys = &route.keys[1..]);
        }
        let (heads, others) = partition(routes, |route| route.keys[0].place == Place::Head);
        let (tails, inner) = partition(others, |route| route.keys[0].place == Place::Tail);
        let places = [heads, tails, inner].into_iter().filter(|routes| !routes.is_empty());
        let roots = places.map(|routes| {
            let is_searched = routes[0].keys[0].place == Place::Anywhere;
            let sieve = is_searched.then(|| Box::new(Sieve::new(routes.iter().map(Route::text))));
            self.add_node(routes, 0, sieve)
        });
        roots.collect()
    }

    /// Adds a node for routes whose keys agree up to `depth`.
    fn add_node(
        &mut self,
        routes: &'r mut [Route<'k>],
        depth: usize,
        sieve: Option<Box<Sieve>>,
    ) -> Link {
        let place = routes[0].keys[0].place;
        let has_exits = routes.iter().any(|route| route.text().len() == depth);
        let node = self.trie.nodes.len();
        self.trie.nodes.push(Node { fork: Fork::default(), depth, place, sieve, exits: [].into() });
        self.pending.push((node, routes));
        link(node, if has_exits { FORKS | EXITS } else { FORKS })
    }

    fn fill(&mut self, node: usize, routes: &'r mut [Route<'k>]) {
        let depth = self.trie.nodes[node].depth;
        let (longer, ended) = partition(routes, |route| route.text().len() > depth);
        ended.iter_mut().for_each(|route| route.keys = &route.keys[1..]);
        // A further key is worth reading only if it can tell groups apart.
        let mut groups = ended.iter().filter(|it| !it.keys.is_empty()).map(|it| it.group);
        let reads_on = groups.next().is_some_and(|first| groups.any(|group| group != first));
        let (unfinished, finished) = partition(ended, |route| reads_on && !route.keys.is_empty());

        let mut exits = self.add_roots(unfinished);
        exits.extend(finished.iter().map(|route| link(route.group, EXITS)));
        exits.compact_sort();
        exits.dedup();
        self.trie.nodes[node].exits = exits.into();
        if !longer.is_empty() {
            self.trie.nodes[node].fork = self.add_fork(longer, depth);
        }
    }

    /// Adds a fork on as many bytes from `depth` on as all the keys have, up to eight.
    fn add_fork(&mut self, routes: &'r mut [Route<'k>], depth: usize) -> Fork {
        let len = routes.iter().map(|route| route.text().len() - depth).fold(8, usize::min);
        let is_backwards = routes[0].keys[0].place == Place::Tail;
        let as_in_a_name = |text: &[u8]| {
            let word = word_at(&text[..len], 0, Side::Head);
            if is_backwards { word.swap_bytes() } else { word }
        };
        let word = |route: &Route<'_>| as_in_a_name(&route.text()[depth..]);
        let mask = as_in_a_name(&[!CASE_BIT; 8]);
        let fork = Fork::new(routes.iter().map(word).collect(), mask, &mut self.trie.slots);

        let slot = |route: &Route<'_>| fork.slot(word(route));
        routes.compact_sort_by_key(slot);
        for sharing in routes.chunk_by_mut(|a, b| slot(a) == slot(b)) {
            let words: Vec<_> = sharing.iter().map(word).collect();
            let child = self.add_child(sharing, depth);
            fork.connect(&words, child, &mut self.trie.slots);
        }
        fork
    }

    /// Links to the routes' one group, or to a node at the first byte at which they differ.
    fn add_child(&mut self, routes: &'r mut [Route<'k>], depth: usize) -> Link {
        if routes.iter().all(|route| route.group == routes[0].group) {
            return link(routes[0].group, EXITS);
        }
        let first = &routes[0].text()[depth..];
        let shared = |route: &Route<'_>| {
            first.iter().zip(&route.text()[depth..]).take_while(|(a, b)| a == b).count()
        };
        let shared = routes.iter().map(shared).min().unwrap_or(0);
        self.add_node(routes, depth + shared, None)
    }
}

/// The routes that pass `test`, and the others.
fn partition<'r, 'k>(
    routes: &'r mut [Route<'k>],
    test: impl Fn(&Route<'k>) -> bool,
) -> (&'r mut [Route<'k>], &'r mut [Route<'k>]) {
    let mut passed = 0;
    for at in 0..routes.len() {
        if test(&routes[at]) {
            routes.swap(passed, at);
            passed += 1;
        }
    }
    routes.split_at_mut(passed)
}
