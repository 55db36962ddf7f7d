//! A file as a rule of the caller's own sees it.

use std::ops::Deref;

use super::values::Values;
use crate::folder::Folder;
use crate::listing::EntryRef;
use crate::location::Location;
use crate::value::Value;

/// A file in the list that [`keep_among`](crate::SelectorBuilder::keep_among) is given. It has the
/// name, size and time of an [`EntryRef`] too.
#[derive(Clone, Copy)]
pub struct WantedFile<'a> {
    pub(crate) entry: EntryRef<'a>,
    pub(crate) row: usize,
    pub(crate) folder: &'a Folder,
    pub(crate) values: &'a Values,
}

impl<'a> WantedFile<'a> {
    /// The folder that it is in.
    pub fn folder(&self) -> &'a Location {
        &self.folder.location
    }

    /// Its path below the source's folder, with `/` between the levels.
    pub fn relative_path(&self) -> String {
        self.folder.relative_text(self.entry.name_bytes())
    }

    /// The value that a template or a regex's named group read from its name or path.
    pub fn value(&self, name: &str) -> Option<Value> {
        self.values.get(self.entry, self.values.slot_of(name)?)
    }
}

impl<'a> Deref for WantedFile<'a> {
    type Target = EntryRef<'a>;

    fn deref(&self) -> &EntryRef<'a> {
        &self.entry
    }
}

impl std::fmt::Debug for WantedFile<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.relative_path().fmt(f)
    }
}
