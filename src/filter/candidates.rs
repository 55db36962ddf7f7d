//! The entries of one batch that are still in the running for one part of a source.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::compact_sort::CompactSort;
use crate::error::Error;
use crate::listing::{Arena, Column, EntryRef, Groups, Listing, Matches};
use crate::verdict::Rejection;

/// A *row* is a place in the batch. An *index* is a place in `entries`, which start as the batch
/// and may become a copy of some of its rows.
pub(crate) struct Candidates<'b> {
    pub entries: Entries<'b>,
    /// The same entries, if a selection may keep them without a copy.
    pub shared: Option<&'b Arc<Listing>>,
    /// The row of each entry, once they are a copy. They ascend.
    rows: Option<Cow<'b, [usize]>>,
    /// The indices that no rule has rejected.
    pub alive: Matches,
    /// The files that were taken by a short name, and in an explanation all. Their rows ascend.
    pub taken_by: Vec<(usize, TakenBy)>,
    /// For each clause, which of its patterns took each name, from the first index of `alive` on.
    /// It is kept only where something reads it.
    pub(super) takers: Vec<Column<u32>>,
    /// What the claim has found out about values, if it had to read them anyway.
    pub(super) read_early: Option<Box<ReadEarly>>,
    /// The row of the one file that the part names.
    pub named_row: Option<usize>,
    /// The error, if that name fits several files of a subfolder. It counts only if one is wanted.
    pub(super) ambiguity: Option<Error>,
    /// The first failure. The names that might be the source's stay in, so that no other gets them.
    pub error: Option<Error>,
    pub journal: Option<Journal>,
}

/// Like a `Cow`, but small, since candidates are moved about for each source and each folder.
pub(crate) enum Entries<'b> {
    Batch(&'b Listing),
    Copy(Box<Listing>),
}

impl Deref for Entries<'_> {
    type Target = Listing;

    #[inline]
    fn deref(&self) -> &Listing {
        match self {
            Entries::Batch(batch) => batch,
            Entries::Copy(copy) => copy,
        }
    }
}

/// The indices of the claimed files that meet the conditions, and a column of each of their values.
pub(super) struct ReadEarly {
    pub wanted: Matches,
    pub columns: Vec<Arena>,
}

/// How a file came to be its source's.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TakenBy {
    pub pattern: Option<Arc<str>>,
    pub short_name: Option<SmallVec<u8, 16>>,
}

/// What each rule rejected, for an explanation.
pub(crate) struct Journal {
    /// Each reason, with its rows.
    pub entries: Vec<(Rejection, Vec<usize>)>,
    /// Whether to note the names that simply don't match. Each of many sources would note them all.
    pub notes_misses: bool,
}

impl Journal {
    pub fn new(notes_misses: bool) -> Journal {
        Journal { entries: Vec::new(), notes_misses }
    }

    pub fn note(&mut self, rejection: Rejection, rows: impl IntoIterator<Item = usize>) {
        match self.entries.last_mut() {
            Some((last, earlier_rows)) if *last == rejection => earlier_rows.extend(rows),
            _ => self.entries.push((rejection, Vec::from_iter(rows))),
        }
    }
}

impl<'b> Candidates<'b> {
    pub fn among(batch: &'b Listing, alive: Matches) -> Self {
        Candidates {
            entries: Entries::Batch(batch),
            shared: None,
            rows: None,
            alive,
            taken_by: Vec::new(),
            takers: Vec::new(),
            read_early: None,
            named_row: None,
            ambiguity: None,
            error: None,
            journal: None,
        }
    }

    pub fn group(groups: &'b Groups, group: usize) -> Self {
        Candidates {
            shared: Some(&groups.entries),
            rows: Some(Cow::Borrowed(&groups.rows)),
            ..Self::among(&groups.entries, groups.members(group))
        }
    }

    #[inline]
    pub fn row(&self, index: usize) -> usize {
        self.rows.as_ref().map_or(index, |rows| rows[index])
    }

    pub fn alive_rows(&self) -> impl Iterator<Item = usize> {
        self.alive.iter().map(|index| self.row(index))
    }

    /// Whether no later rule has anything to do or to report.
    pub fn are_done(&self) -> bool {
        self.alive.is_empty()
            && self.named_row.is_none()
            && self.error.is_none()
            && self.journal.is_none()
    }

    /// Notes how the files at some rows were taken. The first note on a file stands.
    pub(super) fn note_taken(&mut self, notes: Vec<(usize, TakenBy)>) {
        if self.taken_by.is_empty() {
            self.taken_by = notes;
        } else {
            self.taken_by.extend(notes);
        }
        self.taken_by.compact_sort_by_key(|note| note.0);
        self.taken_by.dedup_by_key(|note| note.0);
    }

    pub fn fail(&mut self, error: impl Into<Error>) {
        self.error.get_or_insert_with(|| error.into());
    }

    /// Rejects `indices`, all for one reason.
    pub fn reject<R: Into<Rejection>>(&mut self, indices: &Matches, reason: impl FnOnce() -> R) {
        if let Some(mut journal) = self.journal.take() {
            journal.note(reason().into(), indices.iter().map(|index| self.row(index)));
            self.journal = Some(journal);
        }
        self.alive.remove_all(indices);
    }

    /// Rejects each entry for which `fails` is true. `reason` is asked only for an explanation.
    #[inline]
    pub fn reject_if<R: Into<Rejection>>(
        &mut self,
        mut fails: impl FnMut(EntryRef<'_>, usize) -> bool,
        reason: impl Fn(EntryRef<'_>, usize) -> R,
    ) {
        let Candidates { entries, rows, alive, journal, .. } = self;
        alive.retain(|index| {
            let entry = entries.entry(index);
            let row = rows.as_ref().map_or(index, |rows| rows[index]);
            let is_rejected = fails(entry, row);
            if is_rejected && let Some(journal) = journal {
                journal.note(reason(entry, row).into(), [row]);
            }
            !is_rejected
        });
    }

    /// Takes over all that is known of the `examined` entries, which are those at `rows`.
    pub fn update(&mut self, rows: &'b [usize], examined: &'b Listing) {
        let are_all_examined =
            self.alive.len() == rows.len() && self.alive_rows().eq(rows.iter().copied());
        if are_all_examined && self.entries.values().is_empty() {
            self.entries = Entries::Batch(examined);
            self.shared = None;
            self.rows = Some(Cow::Borrowed(rows));
            self.alive = Matches::all(rows.len());
            return;
        }
        let places: Vec<_> = self.alive_rows().map(|row| rows.binary_search(&row).ok()).collect();
        let entries = self.compact();
        for (index, place) in places.into_iter().enumerate() {
            place.into_iter().for_each(|place| entries.update(index, examined.entry(place)));
        }
    }

    /// Makes the entries a copy of those that are alive, so that they can be changed.
    pub fn compact(&mut self) -> &mut Listing {
        let indices = self.alive.to_rows();
        if matches!(self.entries, Entries::Batch(_)) || indices.len() < self.entries.len() {
            self.rows = Some(indices.iter().map(|&index| self.row(index)).collect());
            self.entries = Entries::Copy(self.entries.gather(&indices).into());
            self.shared = None;
            self.alive = Matches::all(indices.len());
        }
        let Entries::Copy(copy) = &mut self.entries else { unreachable!("they are copied above") };
        copy
    }
}
