//! A whole selection from one folder.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::collation::collate;
use super::short_name::Folder;
use super::{Matcher, candidates, compare};
use crate::{Collation, EntryKind, EntryRef, Listing, ShortNames, Syntax};

/// The slow twin of a [`Selector`](crate::Selector), with the same defaults.
///
/// ```
/// use fileselect::oracle::{Matcher, Query};
/// use fileselect::{Case, ShortNames, Syntax};
///
/// let query = Query {
///     includes: vec![Matcher::new(Syntax::Dir, "*.xls", Case::Insensitive).unwrap()],
///     short_names: ShortNames::Emulate,
///     ..Query::default()
/// };
/// let taken = query.select(&["c.txt", "b.xlsx", "a.xls"].into_iter().collect());
/// assert!(taken.iter().map(|file| &file.name[..]).eq([&b"a.xls"[..], b"b.xlsx"]));
/// assert!(taken[0].short_name.is_none() && taken[1].short_name.is_some());
/// ```
#[derive(Clone, Debug)]
pub struct Query {
    /// A file must match one of these, if there are any.
    pub includes: Vec<Matcher>,
    /// Its long name must match none of these.
    pub excludes: Vec<Matcher>,
    /// Which short names a [`Syntax::Dir`] include can match.
    pub short_names: ShortNames,
    /// Whether to leave hidden and system files.
    pub skip_hidden: bool,
    /// The keys, the weightiest first.
    pub order: Vec<(Key, Direction)>,
    /// How many files to take at most.
    pub limit: Option<usize>,
}

/// What to sort by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The name.
    Name(Collation),
    /// The size.
    Size,
    /// The modification time.
    Modified,
}

/// Which way a [`Key`] runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// The least first.
    Ascending,
    /// The greatest first.
    Descending,
}

/// A file that a [`Query`] takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Taken {
    /// Its long name.
    pub name: Vec<u8>,
    /// The short name that it was taken by, if its long name did not match.
    pub short_name: Option<String>,
}

impl Default for Query {
    fn default() -> Self {
        Query {
            includes: Vec::new(),
            excludes: Vec::new(),
            short_names: ShortNames::Reported,
            skip_hidden: false,
            order: Vec::new(),
            limit: None,
        }
    }
}

impl Query {
    /// The files to load from `folder`, in order. Its entries must have their kinds, and the sizes
    /// and times that the order needs. A name that is listed again counts once.
    pub fn select(&self, folder: &Listing) -> Vec<Taken> {
        let by_name: BTreeMap<_, _> =
            folder.iter().rev().map(|entry| (entry.name_bytes(), entry)).collect();
        let entries = self.with_short_names(by_name.into_values().collect());
        let mut files: Vec<_> = entries
            .into_iter()
            .filter(|(entry, _)| entry.kind() == EntryKind::File)
            .filter(|(entry, _)| !(self.skip_hidden && entry.is_hidden()))
            .filter(|(entry, _)| !self.excludes.iter().any(|it| it.is_match(entry.name_bytes())))
            .filter_map(|(entry, shorts)| Some((entry, self.include(entry.name_bytes(), &shorts)?)))
            .collect();
        files.sort_by(|(a, _), (b, _)| self.compare(*a, *b));
        files.truncate(self.limit.unwrap_or(usize::MAX));
        files.into_iter().map(|(_, taken)| taken).collect()
    }

    /// Each entry, with the short names that must all match for it to be taken by them.
    fn with_short_names<'a>(
        &self,
        mut entries: Vec<EntryRef<'a>>,
    ) -> Vec<(EntryRef<'a>, Vec<String>)> {
        if self.short_names == ShortNames::Replay {
            entries.sort_by(|a, b| compare(Collation::Ntfs, a.name_bytes(), b.name_bytes()));
        }
        let in_use = entries.iter().flat_map(|it| [Some(it.name_bytes()), it.short_name()]);
        let mut folder = Folder::holding(in_use.flatten());
        let mut short_names = |entry: EntryRef<'_>| match (self.short_names, entry.short_name()) {
            (ShortNames::Ignore, _) | (_, Some([])) | (ShortNames::Reported, None) => vec![],
            (_, Some(reported)) => vec![String::from_utf8_lossy(reported).into_owned()],
            (ShortNames::Emulate, None) => candidates(entry.name_bytes()).take(4).collect(),
            (ShortNames::Replay, None) => Vec::from_iter(folder.create(entry.name_bytes())),
        };
        entries.into_iter().map(|entry| (entry, short_names(entry))).collect()
    }

    fn include(&self, name: &[u8], short_names: &[String]) -> Option<Taken> {
        if self.includes.is_empty() || self.includes.iter().any(|it| it.is_match(name)) {
            return Some(Taken { name: name.into(), short_name: None });
        }
        let first = short_names.first()?;
        let mut dir_patterns = self.includes.iter().filter(|it| it.syntax() == Syntax::Dir);
        dir_patterns
            .any(|it| short_names.iter().all(|short| it.is_match(short)))
            .then(|| Taken { name: name.into(), short_name: Some(first.clone()) })
    }

    fn compare(&self, a: EntryRef<'_>, b: EntryRef<'_>) -> Ordering {
        let by_key = |&(key, direction): &(Key, Direction)| {
            let ascending = match key {
                Key::Name(collation) => collate(collation, a.name_bytes(), b.name_bytes()),
                Key::Size => a.size().cmp(&b.size()),
                Key::Modified => a.modified().cmp(&b.modified()),
            };
            match direction {
                Direction::Ascending => ascending,
                Direction::Descending => ascending.reverse(),
            }
        };
        let tie_break = match self.order.last() {
            Some((Key::Name(_), direction)) => (Key::Name(Collation::Bytes), *direction), // G2, G3
            _ => (Key::Name(Collation::Bytes), Direction::Ascending),
        };
        self.order.iter().chain([&tie_break]).map(by_key).fold(Ordering::Equal, Ordering::then)
    }
}
