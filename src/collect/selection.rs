//! The result of selecting.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::table::Table;
use super::{Overlaps, OwnedFile, SelectedFile};
use crate::plan::Source;
use crate::verdict::{Rejection, Rule};

/// The files that a source loads, in order.
#[derive(Clone, Default)]
pub struct Selection {
    /// The sources of its run, and the place of its own. `None` only in an empty default.
    pub(super) source: Option<(Arc<[Source]>, usize)>,
    pub(super) table: Table,
    /// Rows of `table`, as are the next two.
    pub(super) order: Vec<usize>,
    pub(super) repeated: Vec<usize>,
    pub(super) skipped: Vec<(usize, Rejection)>,
    pub(super) gap: Option<RangeInclusive<u64>>,
    pub(crate) overlaps: Option<Arc<Overlaps>>,
}

impl Selection {
    /// The number of files.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether there are no files.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// The file at `position`, counted from 0.
    pub fn get(&self, position: usize) -> Option<SelectedFile<'_>> {
        self.order.get(position).map(|&row| self.file(row))
    }

    /// The first file.
    pub fn first(&self) -> Option<SelectedFile<'_>> {
        self.get(0)
    }

    /// The files, in order.
    pub fn iter(&self) -> Files<'_> {
        Files { selection: self, rows: self.order.iter() }
    }

    /// The files' [names](SelectedFile::name), in order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = Cow<'_, str>> {
        self.iter().map(|file| file.name())
    }

    /// How many of the files each part of a [`MultiFlatFile`](crate::MultiFlatFile) gave, in the
    /// order written. Other selectors have one part.
    pub fn files_per_part(&self) -> Vec<usize> {
        let mut counts = vec![0; self.source().map_or(0, |source| source.rules.parts.len())];
        self.iter().for_each(|file| counts[file.part()] += 1);
        counts
    }

    /// The selected files that a further part named again. Each is selected once, for the first.
    pub fn repeated(&self) -> Files<'_> {
        Files { selection: self, rows: self.repeated.iter() }
    }

    /// The first numbers that a [`sequence`](crate::SelectorBuilder::sequence) lacks, if a later
    /// one is there.
    pub fn gap(&self) -> Option<RangeInclusive<u64>> {
        self.gap.clone()
    }

    /// The files that the source wants and doesn't take in this run, each with the rule that says
    /// so: it is replaced, waits, is loaded already, or lies past the limit. There are none unless
    /// the run's context asked to [`keep_skipped`](crate::Context::keep_skipped).
    pub fn skipped(&self) -> impl ExactSizeIterator<Item = (SelectedFile<'_>, &Rule)> {
        self.rejections().map(|(file, rejection)| (file, &rejection.rule))
    }

    pub(crate) fn rejections(
        &self,
    ) -> impl ExactSizeIterator<Item = (SelectedFile<'_>, &Rejection)> {
        self.skipped.iter().map(|(row, rejection)| (self.file(*row), rejection))
    }

    #[inline]
    fn source(&self) -> Option<&Source> {
        self.source.as_ref().map(|(sources, place)| &sources[*place])
    }

    #[inline]
    fn file(&self, row: usize) -> SelectedFile<'_> {
        SelectedFile {
            table: &self.table,
            row,
            source: self.source().expect("it has files"),
            overlaps: self.overlaps.as_ref(),
        }
    }
}

impl fmt::Debug for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().fmt(f)
    }
}

impl<'a> IntoIterator for &'a Selection {
    type Item = SelectedFile<'a>;
    type IntoIter = Files<'a>;

    fn into_iter(self) -> Files<'a> {
        self.iter()
    }
}

/// An iterator over the files of a [`Selection`].
#[derive(Clone)]
pub struct Files<'a> {
    selection: &'a Selection,
    rows: std::slice::Iter<'a, usize>,
}

impl<'a> Iterator for Files<'a> {
    type Item = SelectedFile<'a>;

    #[inline]
    fn next(&mut self) -> Option<SelectedFile<'a>> {
        self.rows.next().map(|&row| self.selection.file(row))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl DoubleEndedIterator for Files<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.rows.next_back().map(|&row| self.selection.file(row))
    }
}

impl ExactSizeIterator for Files<'_> {}

impl fmt::Debug for Files<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl IntoIterator for Selection {
    type Item = OwnedFile;
    type IntoIter = IntoFiles;

    fn into_iter(self) -> IntoFiles {
        IntoFiles { positions: 0..self.len(), selection: self }
    }
}

/// An iterator that owns a [`Selection`], and gives a copy of each file.
#[derive(Clone, Debug)]
pub struct IntoFiles {
    selection: Selection,
    positions: Range<usize>,
}

impl Iterator for IntoFiles {
    type Item = OwnedFile;

    fn next(&mut self) -> Option<OwnedFile> {
        self.selection.get(self.positions.next()?).map(SelectedFile::into_owned)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.positions.size_hint()
    }
}

impl DoubleEndedIterator for IntoFiles {
    fn next_back(&mut self) -> Option<OwnedFile> {
        self.selection.get(self.positions.next_back()?).map(SelectedFile::into_owned)
    }
}

impl ExactSizeIterator for IntoFiles {}
