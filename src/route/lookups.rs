//! What the sources of a folder need to have looked up, and what came of that.

use crate::error::Error;
use crate::listing::{EntryKind, EntryRef, Fields, Listing};

/// Some rows that lack what one source needs.
pub(crate) struct Lookup {
    /// `None` if only an explanation would like to know.
    pub source: Option<usize>,
    pub rows: Vec<usize>,
    pub want: Fields,
}

/// The entries of a batch that the lister has been asked about.
#[derive(Default)]
pub(crate) struct Examined {
    /// They ascend.
    pub rows: Vec<usize>,
    /// The entry of each of those rows.
    pub entries: Listing,
    /// By source, why its lookups failed.
    errors: Vec<Option<Error>>,
}

impl Examined {
    pub fn new(rows: Vec<usize>, entries: Listing) -> Examined {
        Examined { rows, entries, errors: Vec::new() }
    }

    pub fn error(&self, source: usize) -> Option<&Error> {
        self.errors.get(source)?.as_ref()
    }

    pub fn fail(&mut self, source: usize, error: Error) {
        self.errors.resize(self.errors.len().max(source + 1), None);
        self.errors[source] = Some(error);
    }

    #[inline]
    pub fn has_vanished_entries(&self) -> bool {
        self.entries.other_kinds() > 0
            && self.entries.iter().any(|entry| entry.kind() == EntryKind::Vanished)
    }

    pub fn get(&self, row: usize) -> Option<EntryRef<'_>> {
        Some(self.entries.entry(self.rows.binary_search(&row).ok()?))
    }

    /// The entry at `row` of `batch`, with all that is known of it.
    #[inline]
    pub fn entry<'e>(&'e self, batch: &'e Listing, row: usize) -> EntryRef<'e> {
        self.get(row).unwrap_or_else(|| batch.entry(row))
    }
}
