//! The files that a source has collected, and what is known of each beyond its entry.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use smallvec::SmallVec;

use super::notes::{Notes, Origin};
use crate::compact_sort::CompactSort;
use crate::listing::{Column, Listing};
use crate::order::{Folders, Sorter};
use crate::verdict::Rejection;

/// Stored by column. The usual file of a single folder takes no room beyond its entry.
#[derive(Clone)]
pub(crate) struct Table {
    /// The sources of a set may share these, so not every row is this source's.
    pub entries: Arc<Listing>,
    pub origins: SmallVec<Origin, 1>,
    /// For each row, its place in `origins`.
    pub origin_of: Column<u32>,
    notes: Option<Box<Notes>>,
}

impl Default for Table {
    fn default() -> Table {
        // Each source of a set starts with a table, and most never write to its entries.
        static EMPTY: LazyLock<Arc<Listing>> = LazyLock::new(Arc::default);
        Table {
            entries: EMPTY.clone(),
            origins: SmallVec::new(),
            origin_of: Column::new(),
            notes: None,
        }
    }
}

impl Table {
    #[inline]
    pub fn origin(&self, row: usize) -> &Origin {
        &self.origins[self.origin_of.get(row) as usize]
    }

    pub fn notes(&self) -> &Notes {
        self.notes.as_deref().unwrap_or(Notes::NONE)
    }

    pub fn notes_mut(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }

    pub fn waits(&self, row: usize) -> Option<&Rejection> {
        self.notes().waits.get_ref(row)
    }

    pub fn relative_text(&self, row: usize) -> Arc<str> {
        self.origin(row).folder.relative_text(self.entries.name(row)).into()
    }

    /// Notes that the `count` rows from `start` on came from `origin`.
    pub fn set_origin(&mut self, start: usize, count: usize, origin: &Origin) {
        let is_last =
            |last: &Origin| Arc::ptr_eq(&last.folder, &origin.folder) && last.part == origin.part;
        if !self.origins.last().is_some_and(is_last) {
            self.origins.push(origin.clone());
        }
        self.origin_of.fill(start, count, self.origins.len() as u32 - 1);
    }

    /// Appends the files of `other` at `rows`, and only the origins that they have.
    pub fn append(&mut self, other: &Table, rows: &[usize]) {
        let mut start = self.entries.len();
        Arc::make_mut(&mut self.entries).append(&other.entries, rows);
        if let Some(notes) = &other.notes {
            self.notes_mut().copy(start, notes, rows);
        }
        let mut places = HashMap::default();
        for run in rows.chunk_by(|&a, &b| other.origin_of.get(a) == other.origin_of.get(b)) {
            let place = *places.entry(other.origin_of.get(run[0])).or_insert_with(|| {
                self.origins.push(other.origin(run[0]).clone());
                self.origins.len() as u32 - 1
            });
            self.origin_of.fill(start, run.len(), place);
            start += run.len();
        }
    }

    pub fn gather(&self, rows: &[usize]) -> Table {
        let mut gathered = Table::default();
        gathered.append(self, rows);
        gathered
    }

    /// Sorts `rows`. Files that tie on every key go by their part. Returns where they are.
    pub fn sort(&self, sorter: &Sorter, rows: &mut [usize], is_tree: bool) -> Vec<Range<usize>> {
        let paths = || self.origins.iter().map(|origin| &*origin.folder.relative).collect();
        let tree = is_tree.then(|| Folders { paths: paths(), of_row: &self.origin_of });
        let ties = sorter.sort(&self.entries, tree.as_ref(), rows);
        for tie in &ties {
            rows[tie.clone()].compact_sort_by_key(|&row| (self.origin(row).part, row));
        }
        ties
    }

    /// Whether two files have the same values in `slots`.
    pub fn same_values(&self, slots: &[usize], a: usize, b: usize) -> bool {
        slots
            .iter()
            .all(|&slot| self.entries.entry(a).cell(slot) == self.entries.entry(b).cell(slot))
    }
}
