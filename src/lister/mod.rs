//! The traits through which folders are read, and the listers that come with the crate.
//!
//! A lister is all the I/O that the crate does, and `walk` is the only module that calls one.

#[cfg(feature = "fs")]
mod fs;
mod memory;
mod pointers;
mod request;

use std::borrow::Cow;
use std::fmt;
use std::pin::Pin;

use futures_core::Stream;

#[cfg(feature = "fs")]
pub use fs::FsLister;
pub use memory::MemoryLister;
pub use request::{ListRequest, Tree};

use crate::listing::{Fields, Listing};
use crate::location::Location;

/// How many folders are listed at a time, unless the lister or the caller says otherwise.
const CONCURRENCY: usize = 16;

/// It is not of the kind `NotFound`, since that would let a walk skip the folder.
pub(crate) fn tree_was_moved() -> std::io::Error {
    std::io::Error::other("the source's folder was moved or emptied while it was being read")
}

/// Lists folders. This is all the I/O that a selector does.
///
/// A lister promises:
///
/// - Every entry that is in the folder throughout the listing is in some batch. The order and the
///   size of the batches are free, and an entry may come twice.
/// - A name is the last component of a path: not empty, `.` or `..`, and without a `/`.
/// - A missing or unreadable folder is an error, of kind [`NotFound`](std::io::ErrorKind::NotFound)
///   if it is missing. So is a listing that breaks off.
/// - A link is [marked](crate::Entry::link) as one, so that a walk through a tree can stay out of
///   it.
///
/// ```
/// use fileselect::{Batches, DirectoryLister, FileSelector, ListRequest, Listing, Selector};
///
/// struct Manifest(&'static str);
///
/// impl DirectoryLister for Manifest {
///     fn list(&self, request: &ListRequest) -> std::io::Result<Batches<'_>> {
///         let folder = format!("{}/", request.folder());
///         let names: Listing = self.0.lines().filter_map(|line| line.strip_prefix(&folder)).collect();
///         if names.is_empty() {
///             return Err(std::io::ErrorKind::NotFound.into());
///         }
///         Ok(Batches::one(names))
///     }
/// }
///
/// let selection = Selector::builder("in").build()?.select(&Manifest("in/b\nout/c\nin/a"))?;
/// assert!(selection.names().eq(["a", "b"]));
/// # Ok::<(), fileselect::Error>(())
/// ```
pub trait DirectoryLister {
    /// Starts to list one folder.
    ///
    /// # Errors
    ///
    /// If the folder is missing or can't be read.
    fn list(&self, request: &ListRequest) -> std::io::Result<Batches<'_>>;

    /// Fills in `want`, and any [unknown](crate::EntryKind::Unknown) kind, for the entries of
    /// `batch` that lack them, and marks those that have [vanished](crate::EntryKind::Vanished).
    ///
    /// It is called only with names that passed the name filters, and only if something is lacking.
    /// It must not add, drop or move entries. The default does nothing, which suits a lister that
    /// gives all that it knows when it lists. After an entry has vanished, the source's folder is
    /// listed a second time, to see that it hasn't been moved.
    ///
    /// # Errors
    ///
    /// If an entry is there, but can't be examined.
    fn metadata(
        &self,
        folder: &Location,
        batch: &mut Listing,
        want: Fields,
    ) -> std::io::Result<()> {
        let _ = (folder, batch, want);
        Ok(())
    }

    /// The one real spelling of `folder`, with its links resolved. Folders that resolve alike are
    /// read once. The result is only compared, and never listed or shown.
    ///
    /// It is asked only in runs that have several folders, or that may follow links. The default
    /// knows that `./in` is `in`, and no more.
    ///
    /// # Errors
    ///
    /// As [`list`](Self::list).
    fn resolve(&self, folder: &Location) -> std::io::Result<Location> {
        Ok(folder.tidied().into_owned())
    }

    /// Return `Some(self)` to have several folders listed at a time, on threads. By default they
    /// are listed one after another, on the caller's thread.
    fn as_sync(&self) -> Option<&(dyn DirectoryLister + Sync)> {
        None
    }

    /// How many threads list folders, if [`as_sync`](Self::as_sync) allows any. The default is 16.
    /// [`Context::concurrency`](crate::Context::concurrency) outranks it.
    fn concurrency(&self) -> usize {
        CONCURRENCY
    }
}

/// A future that can be sent between threads.
pub type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// The batches of one folder, from an [`AsyncDirectoryLister`].
pub type BatchStream<'a> =
    Pin<Box<dyn Stream<Item = std::io::Result<Cow<'a, Listing>>> + Send + 'a>>;

/// [`DirectoryLister`] for async code, with the same promises. It is tied to no runtime.
pub trait AsyncDirectoryLister: Send + Sync {
    /// Lists one folder. A missing folder is the stream's first item.
    fn list_async<'a>(&'a self, request: &ListRequest) -> BatchStream<'a>;

    /// As [`DirectoryLister::metadata`].
    fn metadata_async<'a>(
        &'a self,
        folder: &'a Location,
        batch: &'a mut Listing,
        want: Fields,
    ) -> BoxFuture<'a, std::io::Result<()>> {
        let _ = (folder, batch, want);
        Box::pin(std::future::ready(Ok(())))
    }

    /// As [`DirectoryLister::resolve`].
    fn resolve_async<'a>(
        &'a self,
        folder: &'a Location,
    ) -> BoxFuture<'a, std::io::Result<Location>> {
        Box::pin(std::future::ready(Ok(folder.tidied().into_owned())))
    }

    /// How many folders are listed at a time. The default is 16.
    /// [`Context::concurrency`](crate::Context::concurrency) outranks it.
    fn concurrency_async(&self) -> usize {
        CONCURRENCY
    }
}

/// The batches of one folder. They are pulled one at a time, so memory needn't follow its size.
pub struct Batches<'a> {
    only: Option<Cow<'a, Listing>>,
    many: Option<Box<dyn Iterator<Item = std::io::Result<Cow<'a, Listing>>> + 'a>>,
}

impl<'a> Batches<'a> {
    /// Batches from an iterator over owned or borrowed listings. None is pulled after an error.
    pub fn new<B>(batches: impl IntoIterator<Item = std::io::Result<B>> + 'a) -> Self
    where
        B: Into<Cow<'a, Listing>>,
    {
        let many = Box::new(batches.into_iter().map(|batch| batch.map(B::into)));
        Batches { only: None, many: Some(many) }
    }

    /// A whole folder as one batch.
    pub fn one(listing: impl Into<Cow<'a, Listing>>) -> Self {
        Batches { only: Some(listing.into()), many: None }
    }
}

impl<'a> Iterator for Batches<'a> {
    type Item = std::io::Result<Cow<'a, Listing>>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.many {
            Some(many) => many.next(),
            None => self.only.take().map(Ok),
        }
    }
}

impl fmt::Debug for Batches<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batches").finish_non_exhaustive()
    }
}
