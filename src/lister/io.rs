//! Both kinds of lister behind one async interface, so that selecting is written once.

use std::borrow::Cow;
use std::io;
use std::ops::Deref;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use super::{AsyncDirectoryLister, BatchStream, Batches, DirectoryLister, ListRequest};
use crate::listing::{Fields, Listing};
use crate::location::Location;

pub(crate) trait Io: Copy {
    type Batches;
    type Batch: Deref<Target = Listing>;

    fn list(self, request: &ListRequest) -> io::Result<Self::Batches>;

    fn poll_batch(
        batches: &mut Self::Batches,
        task: &mut Context<'_>,
    ) -> Poll<Option<io::Result<Self::Batch>>>;

    async fn metadata(self, folder: &Location, batch: &mut Listing, want: Fields)
    -> io::Result<()>;
}

/// Never suspends.
#[derive(Clone, Copy)]
pub(crate) struct Blocking<'a>(pub &'a dyn DirectoryLister);

impl<'a> Io for Blocking<'a> {
    type Batches = Batches<'a>;
    type Batch = Cow<'a, Listing>;

    fn list(self, request: &ListRequest) -> io::Result<Batches<'a>> {
        self.0.list(request)
    }

    fn poll_batch(
        batches: &mut Batches<'a>,
        _: &mut Context<'_>,
    ) -> Poll<Option<io::Result<Self::Batch>>> {
        Poll::Ready(batches.next())
    }

    async fn metadata(
        self,
        folder: &Location,
        batch: &mut Listing,
        want: Fields,
    ) -> io::Result<()> {
        self.0.metadata(folder, batch, want)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Nonblocking<'a>(pub &'a dyn AsyncDirectoryLister);

impl<'a> Io for Nonblocking<'a> {
    type Batches = BatchStream<'a>;
    type Batch = Cow<'a, Listing>;

    fn list(self, request: &ListRequest) -> io::Result<BatchStream<'a>> {
        Ok(self.0.list_async(request))
    }

    fn poll_batch(
        batches: &mut BatchStream<'a>,
        task: &mut Context<'_>,
    ) -> Poll<Option<io::Result<Self::Batch>>> {
        batches.as_mut().poll_next(task)
    }

    async fn metadata(
        self,
        folder: &Location,
        batch: &mut Listing,
        want: Fields,
    ) -> io::Result<()> {
        self.0.metadata_async(folder, batch, want).await
    }
}

/// The value of a future that waits on nothing but a [`Blocking`] lister.
pub(crate) fn block_on_ready<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value,
        Poll::Pending => unreachable!("a blocking lister never suspends"),
    }
}
