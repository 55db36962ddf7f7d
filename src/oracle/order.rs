//! The order of files: `docs/orders.md`.

use std::cmp::Ordering;

use super::File;
use super::collation::{collate, compare};
use crate::Collation;

/// What to sort by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The folder, level by level, and then the name.
    Name(Collation),
    /// The size.
    Size,
    /// The modification time.
    Modified,
    /// The value with this name.
    Value(&'static str),
}

/// Which way a [`Key`] runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// The least first.
    Ascending,
    /// The greatest first.
    Descending,
}

/// Which of two files is first. Those with one path below two parts' folders go by their parts.
pub(super) fn by_keys(keys: &[(Key, Direction)], a: &File<'_>, b: &File<'_>) -> Ordering {
    let by_key = |&(key, direction): &(Key, Direction)| {
        let ascending = match key {
            Key::Name(collation) => by_path(collation, a, b),
            Key::Size => a.entry.size().cmp(&b.entry.size()),
            Key::Modified => a.entry.modified().cmp(&b.entry.modified()),
            Key::Value(name) => a.values.get(name).cmp(&b.values.get(name)),
        };
        match direction {
            Direction::Ascending => ascending,
            Direction::Descending => ascending.reverse(),
        }
    };
    let tie_break = match keys.last() {
        Some((Key::Name(_), direction)) => (Key::Name(Collation::Bytes), *direction), // G2, G3
        _ => (Key::Name(Collation::Bytes), Direction::Ascending),
    };
    let orderings = keys.iter().chain([&tie_break]).map(by_key);
    orderings.fold(Ordering::Equal, Ordering::then).then(a.part.cmp(&b.part))
}

/// Two folders never tie, and a folder's own files come before those of its subfolders.
fn by_path(collation: Collation, a: &File<'_>, b: &File<'_>) -> Ordering {
    let levels = a.folders().zip(b.folders()).map(|(a, b)| compare(collation, a, b));
    levels
        .fold(Ordering::Equal, Ordering::then)
        .then(a.folders().count().cmp(&b.folders().count()))
        .then_with(|| collate(collation, a.entry.name_bytes(), b.entry.name_bytes()))
}
