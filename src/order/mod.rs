//! Collations, sort keys and the sort.
//!
//! A [`SortOrder`] is what a user writes. A [`Sorter`] spells it out as keys whose bytes compare as
//! the files do, and sorts the rows of a listing by them.

mod collation;
mod cutoff;
mod few;
mod folders;
mod key;
mod level;
mod packed;
mod pass;
mod primary;
mod record;
mod sort;
mod text;
mod weights;

use std::cmp::Ordering;
use std::sync::Arc;

pub use collation::Collation;
pub(crate) use cutoff::Cutoff;
pub(crate) use folders::Folders;
pub use key::SortKey;
pub(crate) use sort::{Sorter, rows_by_name, sorted_once_each};

use crate::listing::{EntryRef, Fields};

/// The order of a selection: one key or several.
///
/// Every order is total. Files that tie on all keys are ordered by the bytes of their names:
/// ascending, unless the last key is a descending name. In a tree, name order is by folder, level
/// by level, and then by name, so a folder's own files come before those of its subfolders.
///
/// ```
/// use fileselect::{Collation, SortOrder};
///
/// let newest_first = SortOrder::modified().descending().then(SortOrder::name(Collation::Natural));
/// assert_eq!(newest_first.to_string(), "modified descending, natural name");
/// assert_eq!("Date desc, Natural".parse::<SortOrder>()?.to_string(), newest_first.to_string());
/// # Ok::<(), fileselect::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SortOrder {
    pub(crate) keys: Vec<(Key, Direction)>,
}

#[derive(Clone)]
pub(crate) enum Key {
    Name(Collation),
    Modified,
    Size,
    /// A value in the name.
    Value(Arc<str>),
    /// The caller's own, and what it needs.
    Custom(Arc<WriteKey>, Fields),
}

type WriteKey = dyn Fn(EntryRef<'_>, &mut Vec<u8>) + Send + Sync;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Ascending,
    Descending,
}

impl Direction {
    #[inline]
    fn apply(self, ascending: Ordering) -> Ordering {
        if self == Direction::Ascending { ascending } else { ascending.reverse() }
    }
}

impl SortOrder {
    fn by(key: Key) -> Self {
        SortOrder { keys: vec![(key, Direction::Ascending)] }
    }

    /// By name.
    pub fn name(collation: Collation) -> Self {
        Self::by(Key::Name(collation))
    }

    /// By modification time, oldest first.
    pub fn modified() -> Self {
        Self::by(Key::Modified)
    }

    /// By size, smallest first.
    pub fn size() -> Self {
        Self::by(Key::Size)
    }

    /// By a value that a template or a regex's named group reads from the name, least first.
    pub fn value(name: &str) -> Self {
        Self::by(Key::Value(name.into()))
    }

    /// By the caller's own key, computed from the name.
    ///
    /// ```
    /// use fileselect::{FileSelector, MemoryLister, Pattern, Selector, SortOrder};
    ///
    /// let dated = Pattern::regex(r"sales_(?<day>\d\d)-(?<month>\d\d)-(?<year>\d{4})\.csv")?;
    /// let selector = Selector::builder("in").include(dated.clone()).sort(SortOrder::name_key(move |name| {
    ///     let date = dated.captures(name)?;
    ///     Some(["year", "month", "day"].map(|part| date.name(part).map(str::to_owned)))
    /// }));
    ///
    /// let files = ["sales_01-01-2025.csv", "sales_31-12-2024.csv"].into_iter().collect();
    /// let selection = selector.build()?.select(&MemoryLister::new().folder("in", files))?;
    /// assert!(selection.names().eq(["sales_31-12-2024.csv", "sales_01-01-2025.csv"]));
    /// # Ok::<(), fileselect::Error>(())
    /// ```
    pub fn name_key<K: SortKey>(key: impl Fn(&str) -> K + Send + Sync + 'static) -> Self {
        let write = move |entry: EntryRef<'_>, bytes: &mut _| key(&entry.name()).write_key(bytes);
        Self::by(Key::Custom(Arc::new(write), Fields::default()))
    }

    /// By the caller's own key, computed from the file. Its size and time are fetched for that.
    pub fn key<K: SortKey>(key: impl Fn(EntryRef<'_>) -> K + Send + Sync + 'static) -> Self {
        Self::by(Key::Custom(
            Arc::new(move |entry, bytes| key(entry).write_key(bytes)),
            Fields::ALL,
        ))
    }

    /// Reverses all the keys so far.
    pub fn descending(mut self) -> Self {
        for (_, direction) in &mut self.keys {
            *direction = match direction {
                Direction::Ascending => Direction::Descending,
                Direction::Descending => Direction::Ascending,
            };
        }
        self
    }

    /// Adds keys for the files that tie on those so far.
    pub fn then(mut self, further: SortOrder) -> Self {
        self.keys.extend(further.keys);
        self
    }

    /// The names of the values that it sorts by.
    pub(crate) fn values(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().filter_map(|(key, _)| match key {
            Key::Value(name) => Some(&**name),
            _ => None,
        })
    }

    pub(crate) fn fields(&self) -> Fields {
        self.keys.iter().fold(Fields::default(), |fields, (key, _)| match key {
            Key::Name(_) | Key::Value(_) => fields,
            Key::Modified => Fields { modified: true, ..fields },
            Key::Size => Fields { size: true, ..fields },
            Key::Custom(_, more) => fields | *more,
        })
    }
}
