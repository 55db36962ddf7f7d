//! The result of selecting for a set.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use super::Selection;
use super::claims::Leftovers;
use super::plan::Source;
use crate::error::Error;
use crate::listing::Listing;
use crate::location::Location;
use crate::order::rows_by_name;

/// What each source of a [`SelectorSet`](super::SelectorSet) gets, and the files in doubt.
///
/// A source *claims* the files that pass its filters, or that only have to wait: those that are too
/// young, lack their done marker, are already loaded or lie past its limit.
#[derive(Clone)]
pub struct Routing {
    pub(super) sources: Arc<[Source]>,
    pub(super) places: Arc<HashMap<Arc<str>, usize>>,
    pub(super) selections: Vec<Result<Selection, Error>>,
    pub(super) leftovers: Vec<Leftovers>,
}

impl Routing {
    /// The files of one source.
    ///
    /// # Errors
    ///
    /// The error that this source would give alone, or that the set has no such source.
    pub fn selection(&self, source: &str) -> Result<&Selection, Error> {
        let place = self.places.get(source);
        let place = place
            .ok_or_else(|| Error::setting("source name", source, "the set has no such source"))?;
        self.selections[*place].as_ref().map_err(Error::clone)
    }

    /// Each source's name and result, in the order that they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, Result<&Selection, &Error>)> {
        self.sources
            .iter()
            .zip(&self.selections)
            .map(|(source, result)| (&*source.name, result.as_ref()))
    }

    /// The files that several sources claim, by folder and name.
    pub fn contested(&self) -> impl Iterator<Item = RoutedFile<'_>> {
        self.leftovers.iter().flat_map(move |left| {
            files(&left.folder, &left.contested, move |row| {
                left.claimants[row].iter().map(|&source| &*self.sources[source].name).collect()
            })
        })
    }

    /// The files that no source claims, by folder and name. A claimed file's marker is not one.
    pub fn unclaimed(&self) -> impl Iterator<Item = RoutedFile<'_>> {
        self.leftovers.iter().flat_map(|left| files(&left.folder, &left.unclaimed, |_| Vec::new()))
    }
}

fn files<'a>(
    folder: &'a Location,
    entries: &'a Listing,
    sources: impl Fn(usize) -> Vec<&'a str>,
) -> impl Iterator<Item = RoutedFile<'a>> {
    let rows = rows_by_name(entries, |_, _| ()).into_iter();
    rows.map(move |row| RoutedFile { folder, name: entries.name(row), sources: sources(row) })
}

impl fmt::Debug for Routing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// A file that several sources claim, or none.
#[derive(Clone, Debug)]
pub struct RoutedFile<'a> {
    folder: &'a Location,
    name: &'a [u8],
    sources: Vec<&'a str>,
}

impl<'a> RoutedFile<'a> {
    /// The name, with U+FFFD for any bytes that aren't UTF-8.
    pub fn name(&self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.name)
    }

    /// Its exact path or URL.
    pub fn location(&self) -> Location {
        self.folder.join(self.name)
    }

    /// The sources that claim it, in the order that they were added.
    pub fn sources(&self) -> &[&'a str] {
        &self.sources
    }
}
