//! What every kind of store does with one folder.
//!
//! The router turns a folder's URL into a [`Folder`], and the lister calls that on its own threads.
//! A new scheme is one more implementation of the trait, and one more line in the router.

use std::io;
use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use fileselect::{Fields, ListRequest, Listing, Location};
use futures_util::stream::BoxStream;

/// A folder's entries, a page at a time.
pub(crate) type Pages = BoxStream<'static, io::Result<Listing>>;

/// A file's bytes, a piece at a time.
pub(crate) type Chunks = BoxStream<'static, io::Result<Bytes>>;

/// A file that has been opened.
pub(crate) struct Contents {
    pub chunks: Chunks,
    /// The ETag of these very bytes, from a store that never changes a file in place.
    pub snapshot: Option<String>,
}

/// To make one does no I/O.
#[async_trait]
pub(crate) trait Folder: Send + Sync {
    async fn list(self: Arc<Self>, request: ListRequest) -> io::Result<Pages>;

    /// Fills in the entries that lack their kind or any of `want`, with the facts that
    /// [`list`](Self::list) would give.
    async fn examine(&self, batch: Listing, want: Fields) -> io::Result<Listing>;

    /// The folder's one real spelling, or `None` if its URL says it all.
    async fn resolve(&self) -> io::Result<Option<Location>> {
        Ok(None)
    }

    async fn read(&self, name: &[u8]) -> io::Result<Contents>;
}
