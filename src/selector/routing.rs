//! The result of selecting for a set.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::iter::Zip;
use std::slice::Iter;
use std::sync::Arc;

use crate::collect::{Overlaps, Selection};
use crate::compact_sort::CompactSort;
use crate::error::Error;
use crate::folder::Folder;
use crate::listing::Listing;
use crate::location::Location;
use crate::order::rows_by_name;
use crate::plan::Source;
use crate::route::Leftovers;
use crate::walk::Outcome;

/// What each source of a [`SelectorSet`](super::SelectorSet) gets, and the files in doubt.
///
/// A source *claims* the files that it wants, whether or not it takes them in this run: also those
/// that a later version replaces, that have to wait, that are loaded or that lie past its limit.
#[derive(Clone)]
pub struct Routing {
    places: Arc<HashMap<Arc<str>, usize>>,
    selections: Vec<Result<Selection, Error>>,
    overlaps: Arc<Overlaps>,
    /// The folders that have contested or unclaimed files, in order.
    folders: Vec<Doubts>,
}

#[derive(Clone)]
struct Doubts {
    folder: Arc<Folder>,
    folder_id: usize,
    unclaimed: Listing,
}

impl Routing {
    pub(super) fn new(
        sources: &Arc<[Source]>,
        places: Arc<HashMap<Arc<str>, usize>>,
        outcome: Outcome,
    ) -> Routing {
        let mut overlaps = Overlaps { sources: sources.clone(), folders: Default::default() };
        let mut folders = Vec::new();
        for Leftovers { folder, folder_id, contested, unclaimed } in outcome.leftovers {
            overlaps
                .folders
                .extend((!contested.files.is_empty()).then_some((folder_id, contested)));
            folders.push(Doubts { folder, folder_id, unclaimed });
        }
        folders.compact_sort_by(|a, b| a.folder.location.cmp(&b.folder.location));
        let overlaps = Arc::new(overlaps);
        let selections = outcome.results.into_iter().map(|mut result| {
            result.selection.overlaps = (!overlaps.folders.is_empty()).then(|| overlaps.clone());
            result.into_result()
        });
        Routing { places, selections: selections.collect(), overlaps, folders }
    }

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
    pub fn iter(&self) -> Selections<'_> {
        Selections(self.overlaps.sources.iter().zip(&self.selections))
    }

    /// The files that several sources claim, by folder and name.
    pub fn contested(&self) -> impl Iterator<Item = RoutedFile<'_>> {
        let folders = self.folders.iter();
        let folders = folders.filter_map(|it| {
            Some((&it.folder.location, self.overlaps.folders.get(&it.folder_id)?))
        });
        folders.flat_map(move |(folder, contested)| {
            let files = contested.files.iter().zip(&contested.sources);
            files.map(move |(file, sources)| RoutedFile {
                folder,
                name: file.name_bytes(),
                sources: self.overlaps.names(sources),
            })
        })
    }

    /// The files that no source claims, by folder and name. A claimed file's marker is not one.
    /// A link is among them unless it is known to lead to no file: none is examined for this.
    pub fn unclaimed(&self) -> impl Iterator<Item = RoutedFile<'_>> {
        self.folders.iter().flat_map(|Doubts { folder, unclaimed, .. }| {
            let rows = rows_by_name(unclaimed).0.into_iter();
            rows.map(move |row| RoutedFile {
                folder: &folder.location,
                name: unclaimed.name(row),
                sources: Vec::new(),
            })
        })
    }
}

impl<'a> IntoIterator for &'a Routing {
    type Item = (&'a str, Result<&'a Selection, &'a Error>);
    type IntoIter = Selections<'a>;

    fn into_iter(self) -> Selections<'a> {
        self.iter()
    }
}

impl IntoIterator for Routing {
    type Item = (String, Result<Selection, Error>);
    type IntoIter = IntoSelections;

    fn into_iter(self) -> IntoSelections {
        let names: Vec<_> = self.iter().map(|(name, _)| name.to_owned()).collect();
        names.into_iter().zip(self.selections).collect::<Vec<_>>().into_iter()
    }
}

/// An iterator that owns each source's name and result.
pub type IntoSelections = std::vec::IntoIter<(String, Result<Selection, Error>)>;

/// An iterator over each source's name and result.
#[derive(Clone, Debug)]
pub struct Selections<'a>(Zip<Iter<'a, Source>, Iter<'a, Result<Selection, Error>>>);

impl<'a> Iterator for Selections<'a> {
    type Item = (&'a str, Result<&'a Selection, &'a Error>);

    fn next(&mut self) -> Option<Self::Item> {
        self.0
            .next()
            .map(|(source, result)| (source.name.as_deref().unwrap_or(""), result.as_ref()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Selections<'_> {}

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
