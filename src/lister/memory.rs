//! A lister over listings that are already in memory.

use std::borrow::Cow;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use foldhash::HashMap;
use futures_core::Stream;

use super::{AsyncDirectoryLister, BatchStream, Batches, DirectoryLister, ListRequest};
use crate::listing::{Listing, Matches};
use crate::location::Location;

/// Lists the folders that it was given, and no others, without copying them. `""` is its root,
/// and `./in` is `in`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MemoryLister {
    folders: HashMap<Location, Arc<Listing>>,
}

impl MemoryLister {
    /// A lister without folders.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder, or replaces it.
    pub fn folder(mut self, folder: impl Into<Location>, mut listing: Listing) -> Self {
        if listing.find_bad_name(&Matches::all(listing.len())).is_none() {
            listing.vouch_for_names();
        }
        self.folders.insert(folder.into().tidied().into_owned(), Arc::new(listing));
        self
    }

    fn find(&self, request: &ListRequest) -> io::Result<&Listing> {
        let listing = self.folders.get(&*request.folder().tidied()).map(Arc::as_ref);
        listing.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "no such folder"))
    }
}

impl DirectoryLister for MemoryLister {
    fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
        self.find(request).map(Batches::one)
    }
}

impl AsyncDirectoryLister for MemoryLister {
    fn list_async<'a>(&'a self, request: &ListRequest) -> BatchStream<'a> {
        Box::pin(Once(Some(self.find(request).map(Cow::Borrowed))))
    }
}

struct Once<T>(Option<T>);

impl<T: Unpin> Stream for Once<T> {
    type Item = T;

    fn poll_next(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Option<T>> {
        Poll::Ready(self.0.take())
    }
}
