//! Listing one folder of a store, and telling a missing one from an empty one.

use std::future::ready;
use std::io;

use fileselect::Listing;
use futures_util::{Stream, StreamExt, TryFutureExt, TryStreamExt, stream};
use object_store::ListResult;
use object_store::path::Path;
use url::Url;

use super::pages::{Names, Pages, Store};
use super::{Clouds, entries};
use crate::place::Place;
use crate::settings::Settings;

pub(crate) struct StoreFolder {
    store: Store,
    key: Path,
    names: Names,
    assumed_to_exist: bool,
}

impl StoreFolder {
    pub fn open(url: &Url, settings: &Settings, clouds: &Clouds) -> io::Result<Self> {
        let place = Place::of(url);
        let (key, store) = match settings.stores.above(&place).last() {
            Some((root, store)) => (place.key(root.segments.len())?, store.clone()),
            None => (place.key(0)?, clouds.bucket(url, settings)?),
        };
        let names = Names {
            start: settings.key_prefixes.at(&place).cloned().unwrap_or_default(),
            after: settings.start_afters.at(&place).cloned(),
        };
        let assumed_to_exist = settings.assumed_folders.covers(&place);
        Ok(StoreFolder { store, key, names, assumed_to_exist })
    }

    /// One batch for each page.
    pub fn batches(self) -> impl Stream<Item = io::Result<Listing>> {
        let started = async move {
            let mut pages = self.filled_pages(&self.names);
            let first = pages.try_next().await?;
            if first.is_none() && !self.exists().await? {
                let message = "no key lies in this folder; if it may be empty, use `assume_exists`";
                return Err(io::Error::new(io::ErrorKind::NotFound, message));
            }
            let pages = stream::iter(first.map(Ok)).chain(pages);
            Ok(pages.map(move |page| entries(&self.key, &page?, |name| self.names.contains(name))))
        };
        started.try_flatten_stream()
    }

    /// Any page may be empty, also one that isn't the last.
    fn filled_pages(&self, names: &Names) -> Pages {
        let is_empty =
            |page: &ListResult| page.objects.is_empty() && page.common_prefixes.is_empty();
        self.store.pages(&self.key, names).try_filter(move |page| ready(!is_empty(page))).boxed()
    }

    /// Whether the folder is there, although its listing showed nothing.
    async fn exists(&self) -> io::Result<bool> {
        // A bucket that is missing has failed to list.
        let (Some(parent), Some(name)) = (self.key.parent(), self.key.filename()) else {
            return Ok(true);
        };
        let all = Names::default();
        if self.assumed_to_exist
            || self.names != all && self.filled_pages(&all).try_next().await?.is_some()
        {
            return Ok(true);
        }
        // Real folders, and Azure's placeholders, show only in their parent.
        let siblings = self.store.pages(&parent, &Names { start: name.to_owned(), after: None });
        siblings.try_any(|page| ready(page.common_prefixes.contains(&self.key))).await
    }
}
