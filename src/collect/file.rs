//! One selected file: borrowed from its selection, or owned.

use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use super::table::Table;
use super::{Origin, Overlaps, Receipt};
use crate::error::{Error, ErrorKind};
use crate::filter::TakenBy;
use crate::listing::{EntryRef, Fields};
use crate::location::Location;
use crate::plan::Source;
use crate::value::Value;

/// One file of a [`Selection`](crate::Selection).
#[derive(Clone, Copy)]
pub struct SelectedFile<'a> {
    pub(super) table: &'a Table,
    pub(super) row: usize,
    pub(super) source: &'a Source,
    pub(super) overlaps: Option<&'a Arc<Overlaps>>,
}

/// A [`SelectedFile`] that borrows nothing, to send to a worker.
#[derive(Clone)]
pub struct OwnedFile {
    /// It has one row.
    table: Table,
    source: Source,
    overlaps: Option<Arc<Overlaps>>,
}

/// Defines each method on `SelectedFile`, and on `OwnedFile` by way of that.
macro_rules! on_both_files {
    ($($(#[$doc:meta])* fn $name:ident($file:ident $(, $argument:ident: $type:ty)*) -> $result:ty $body:block)*) => {
        impl<'a> SelectedFile<'a> {
            $($(#[$doc])* pub fn $name(&self $(, $argument: $type)*) -> $result {
                let $file = self;
                $body
            })*
        }

        #[allow(clippy::needless_lifetimes, reason = "some of the results borrow")]
        impl OwnedFile {
            $($(#[$doc])* pub fn $name<'a>(&'a self $(, $argument: $type)*) -> $result {
                self.as_file().$name($($argument),*)
            })*
        }
    };
}

on_both_files! {
    /// The name as it is stored, with U+FFFD for any bytes that aren't UTF-8.
    fn name(file) -> Cow<'a, str> {
        file.entry().name()
    }

    /// The name, exactly.
    #[inline]
    fn name_bytes(file) -> &'a [u8] {
        file.entry().name_bytes()
    }

    /// The folder that it is in.
    fn folder(file) -> &'a Location {
        &file.origin().folder.location
    }

    /// Its path below the source's folder, with `/` between the levels and U+FFFD for any bytes
    /// that aren't UTF-8.
    fn relative_path(file) -> String {
        file.origin().folder.relative_text(file.name_bytes())
    }

    /// Its path or URL.
    fn location(file) -> Location {
        file.folder().join(file.name_bytes())
    }

    /// The exact path to open it by; `None` for a URL.
    fn path(file) -> Option<PathBuf> {
        file.location().into_path()
    }

    /// The size in bytes, if it was needed or came with the listing.
    fn size(file) -> Option<u64> {
        file.entry().size()
    }

    /// The modification time, if it was needed or came with the listing.
    fn modified(file) -> Option<SystemTime> {
        file.entry().modified()
    }

    /// The ETag, if the lister gave one.
    fn etag(file) -> Option<&'a str> {
        file.entry().etag()
    }

    /// The value that a template or a regex's named group read from its name or path.
    fn value(file, name: &str) -> Option<Value> {
        let values = &file.source.rules.values;
        values.get(file.entry(), values.slot_of(name)?)
    }

    /// Each [value](Self::value) that it has, with its name, in the order of the patterns.
    fn values(file) -> Vec<(&'a str, Value)> {
        let values = &file.source.rules.values;
        let slots = values.slots.iter().enumerate();
        slots.filter_map(|(place, slot)| Some((&*slot.name, values.get(file.entry(), place)?))).collect()
    }

    /// The short name that it was taken by, if its long name did not match.
    fn taken_by_short_name(file) -> Option<Cow<'a, str>> {
        file.taken_by()?.short_name.as_deref().map(String::from_utf8_lossy)
    }

    /// Its done marker.
    fn marker(file) -> Option<Location> {
        let notes = file.table.notes();
        if let Some(name) = notes.marker_names.get_ref(file.row) {
            return Some(file.folder().join(name));
        }
        let stem = &file.name_bytes()[..notes.marker_stems.get(file.row)? as usize];
        let suffix = &file.source.rules.options.done_marker.as_ref()?.suffix;
        Some(file.folder().join([stem, suffix.as_bytes()].concat()))
    }

    /// Which part of a [`MultiFlatFile`](crate::MultiFlatFile) gave it, counted from 0.
    fn part(file) -> usize {
        file.origin().part
    }

    /// The name of its source, if that is in a set.
    fn source(file) -> Option<&'a str> {
        file.source.name.as_deref()
    }

    /// The other sources of its set that want it too. Move or delete it only when they have it.
    fn shared_with(file) -> Vec<&'a str> {
        let Some(overlaps) = file.overlaps else { return Vec::new() };
        let mut sources = overlaps.sources_of(file.origin().folder_id, file.name_bytes());
        sources.retain(|&name| Some(name) != file.source());
        sources
    }

    /// What to keep to know that this version of the file is loaded.
    ///
    /// # Errors
    ///
    /// If the size and time weren't fetched. They are when the [`Context`](crate::Context) has a
    /// test for "already loaded", and under
    /// [`with_metadata`](crate::SelectorBuilder::with_metadata).
    fn receipt(file) -> Result<Receipt, Error> {
        file.check_fetched(file.source.rules.identity.fields())?;
        Ok(Receipt::new(file.source, file.origin(), file.entry()))
    }
}

impl<'a> SelectedFile<'a> {
    /// A copy that borrows nothing.
    pub fn into_owned(self) -> OwnedFile {
        let table = self.table.gather(&[self.row]);
        OwnedFile { table, source: self.source.clone(), overlaps: self.overlaps.cloned() }
    }

    #[inline]
    pub(crate) fn entry(&self) -> EntryRef<'a> {
        self.table.entries.entry(self.row)
    }

    #[inline]
    pub(crate) fn origin(&self) -> &'a Origin {
        self.table.origin(self.row)
    }

    pub(crate) fn taken_by(&self) -> Option<&'a TakenBy> {
        self.table.notes().taken_by.peek(self.row)
    }

    /// Its row in its folder's listing. The run has kept the files that it skips.
    pub(crate) fn listed_row(&self) -> usize {
        self.table.notes().listed_rows.get(self.row)
    }

    pub(crate) fn check_fetched(&self, fields: Fields) -> Result<(), Error> {
        self.entry().unknown_fact(fields).map_or(Ok(()), |field| {
            Err(ErrorKind::MissingMetadata { file: self.location(), field, was_asked: false }
                .into())
        })
    }
}

impl OwnedFile {
    /// The same file, borrowed.
    pub fn as_file(&self) -> SelectedFile<'_> {
        SelectedFile {
            table: &self.table,
            row: 0,
            source: &self.source,
            overlaps: self.overlaps.as_ref(),
        }
    }
}

impl From<SelectedFile<'_>> for OwnedFile {
    fn from(file: SelectedFile<'_>) -> Self {
        file.into_owned()
    }
}

impl<'a> From<&'a OwnedFile> for SelectedFile<'a> {
    fn from(file: &'a OwnedFile) -> Self {
        file.as_file()
    }
}

impl<'a> From<&SelectedFile<'a>> for SelectedFile<'a> {
    fn from(file: &SelectedFile<'a>) -> Self {
        *file
    }
}

impl fmt::Debug for SelectedFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.location(), f)
    }
}

impl fmt::Debug for OwnedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_file().fmt(f)
    }
}
