//! A file, as one query has found it.

use super::NamedValues;
use super::disk::Way;
use crate::{EntryRef, Value};

/// An entry of a [`Disk`](super::Disk), under one path from one part of a query.
#[derive(Clone, Debug)]
pub struct File<'d> {
    /// Its name, kind, size and time.
    pub entry: EntryRef<'d>,
    /// The part that found it, counted from 0.
    pub part: usize,
    /// The values in its name and path.
    pub values: NamedValues,
    /// The short name that it was taken by, if its long name did not match.
    pub short_name: Option<String>,
    pub(super) way: Way,
    /// How long a name the query has for it, in a set where the longest wins.
    pub(super) name_length: usize,
}

/// The real path of a file's folder, and its name. Two files with one place are one file.
pub type Place = (String, Vec<u8>);

impl<'d> File<'d> {
    pub(super) fn new(entry: EntryRef<'d>, part: usize, way: Way) -> Self {
        File { entry, part, values: NamedValues::new(), short_name: None, way, name_length: 0 }
    }

    /// Its path below the part's folder.
    pub fn relative_path(&self) -> Vec<u8> {
        let levels = self.folders().map(str::as_bytes).chain([self.entry.name_bytes()]);
        levels.collect::<Vec<_>>().join(&b'/')
    }

    /// Where it really is.
    pub fn place(&self) -> Place {
        (self.way.real.clone(), self.entry.name_bytes().into())
    }

    /// The names of the folders in its path.
    pub(super) fn folders(&self) -> impl Iterator<Item = &str> {
        self.way.levels.iter().map(|(name, _)| name.as_str())
    }

    /// How many of those are links.
    pub(super) fn links(&self) -> usize {
        self.way.levels.iter().filter(|(_, is_link)| *is_link).count()
    }

    /// The values with these names, which the files of one group have in common.
    pub(super) fn group(&self, names: &[String]) -> Vec<Option<&Value>> {
        names.iter().map(|name| self.values.get(name)).collect()
    }
}
