//! Entries that were listed twice. A lister may do that while its folder changes.

use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::fast::RandomState;

use super::Matches;

/// False if no two `rows` have one `key`. Repeats are rare, and their hashes show that there are
/// none far sooner than a table of the keys does.
pub(crate) fn may_repeat<K: Hash>(rows: &[usize], key: impl Fn(usize) -> K) -> bool {
    let hasher = RandomState::default();
    let mut hashes: Vec<_> = rows.iter().map(|&row| hasher.hash_one(key(row))).collect();
    // Only the few hashes that agree with another in their low bits have to be sorted.
    let slots = rows.len().saturating_mul(8).next_power_of_two();
    let slot = |hash: u64| hash as usize & (slots - 1);
    let mut seen = Matches::none(slots);
    let mut seen_twice = Matches::none(slots);
    for &hash in &hashes {
        seen_twice.set(slot(hash), seen.contains(slot(hash)));
        seen.insert(slot(hash));
    }
    hashes.retain(|&hash| seen_twice.contains(slot(hash)));
    hashes.sort_unstable();
    hashes.array_windows().any(|[a, b]| a == b)
}

/// Keeps the first of the `rows` that have one `key`. Returns each row that it dropped, with the
/// row that stands for it.
pub(crate) fn drop_repeats<K: Hash + Eq>(
    rows: &mut Vec<usize>,
    key: impl Fn(usize) -> K,
) -> Vec<(usize, usize)> {
    let mut repeats = Vec::new();
    let mut first_rows = HashMap::default();
    rows.retain(|&row| {
        let first = *first_rows.entry(key(row)).or_insert(row);
        repeats.extend((first != row).then_some((row, first)));
        first == row
    });
    repeats
}
