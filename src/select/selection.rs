//! The result of selecting.

use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use super::Receipt;
use crate::error::{Error, ErrorKind};
use crate::listing::{Column, EntryRef, Fields, Listing};
use crate::location::Location;

/// The files that a source loads, in order.
#[derive(Clone, Default)]
pub struct Selection {
    /// The folder of each part.
    pub(super) folders: Vec<Arc<Location>>,
    /// They may hold more than the selection: those of a set share theirs.
    pub(super) files: Arc<Listing>,
    pub(super) notes: Notes,
    /// Rows of `files`.
    pub(super) order: Vec<usize>,
    pub(super) repeated: Vec<usize>,
}

/// How each file came to be taken. Nothing is stored for the usual file.
#[derive(Clone, Default)]
pub(super) struct Notes {
    pub parts: Column<usize>,
    pub short_names: Column<Option<Box<[u8]>>>,
    pub markers: Column<Option<Box<[u8]>>>,
}

impl Notes {
    pub fn gather(&self, rows: &[usize]) -> Notes {
        let mut notes = Notes::default();
        notes.parts.copy(0, &self.parts, rows);
        notes.short_names.copy(0, &self.short_names, rows);
        notes.markers.copy(0, &self.markers, rows);
        notes
    }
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
        self.order.get(position).map(|&row| SelectedFile { selection: self, row })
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
        let mut counts = vec![0; self.folders.len()];
        self.iter().for_each(|file| counts[file.part()] += 1);
        counts
    }

    /// The files that a further part named again. Each is selected once, for the first.
    pub fn repeated(&self) -> Files<'_> {
        Files { selection: self, rows: self.repeated.iter() }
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
        self.rows.next().map(|&row| SelectedFile { selection: self.selection, row })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl DoubleEndedIterator for Files<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.rows.next_back().map(|&row| SelectedFile { selection: self.selection, row })
    }
}

impl ExactSizeIterator for Files<'_> {}

impl fmt::Debug for Files<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// One file of a [`Selection`].
#[derive(Clone, Copy)]
pub struct SelectedFile<'a> {
    selection: &'a Selection,
    row: usize,
}

impl<'a> SelectedFile<'a> {
    #[inline]
    fn entry(&self) -> EntryRef<'a> {
        self.selection.files.entry(self.row)
    }

    /// The name as it is stored, with U+FFFD for any bytes that aren't UTF-8.
    pub fn name(&self) -> Cow<'a, str> {
        self.entry().name()
    }

    /// The name, exactly.
    #[inline]
    pub fn name_bytes(&self) -> &'a [u8] {
        self.entry().name_bytes()
    }

    /// The folder that it is in.
    pub fn folder(&self) -> &'a Location {
        &self.selection.folders[self.part()]
    }

    /// Its path or URL.
    pub fn location(&self) -> Location {
        self.folder().join(self.name_bytes())
    }

    /// The exact path to open it by; `None` for a URL.
    pub fn path(&self) -> Option<PathBuf> {
        self.location().into_path()
    }

    /// The size in bytes, if it was needed or came with the listing.
    pub fn size(&self) -> Option<u64> {
        self.entry().size()
    }

    /// The modification time, if it was needed or came with the listing.
    pub fn modified(&self) -> Option<SystemTime> {
        self.entry().modified()
    }

    /// The short name that it was taken by, if its long name did not match.
    pub fn taken_by_short_name(&self) -> Option<Cow<'a, str>> {
        self.selection.notes.short_names.get_ref(self.row).map(String::from_utf8_lossy)
    }

    /// The done marker that released it.
    pub fn marker(&self) -> Option<Location> {
        Some(self.folder().join(self.selection.notes.markers.get_ref(self.row)?))
    }

    /// Which part of a [`MultiFlatFile`](crate::MultiFlatFile) gave it, counted from 0.
    pub fn part(&self) -> usize {
        self.selection.notes.parts.get(self.row)
    }

    /// What to keep to know that this version of the file is loaded.
    ///
    /// # Errors
    ///
    /// If the size and time weren't fetched. They are when the [`Context`](crate::Context) has a
    /// test for "already loaded", and under
    /// [`with_metadata`](crate::SelectorBuilder::with_metadata).
    pub fn receipt(&self) -> Result<Receipt, Error> {
        Receipt::new(self.folder(), self.entry()).ok_or_else(|| {
            let field = self.entry().unknown_fact(Fields::ALL).unwrap_or("modification time");
            let reason = "it was not fetched: build the selector with .with_metadata()";
            ErrorKind::MissingMetadata { file: self.location(), field, reason }.into()
        })
    }
}

impl fmt::Debug for SelectedFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.location(), f)
    }
}
