//! Both kinds of lister behind one async interface, so that selecting is written once.

use std::borrow::Cow;
use std::future::poll_fn;
use std::io;
use std::ops::Deref;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use crate::lister::{AsyncDirectoryLister, BatchStream, Batches, DirectoryLister, ListRequest};
use crate::listing::{Fields, Listing};
use crate::location::Location;

pub(crate) trait Io: Copy {
    const IS_ASYNC: bool;
    type Batches;
    type Batch: Deref<Target = Listing>;

    fn list(self, request: &ListRequest) -> io::Result<Self::Batches>;

    fn poll_batch(
        batches: &mut Self::Batches,
        task: &mut Context<'_>,
    ) -> Poll<Option<io::Result<Self::Batch>>>;

    async fn metadata(self, folder: &Location, batch: &mut Listing, want: Fields)
    -> io::Result<()>;

    async fn resolve(self, folder: &Location) -> io::Result<Location>;

    /// The lister's own choice of how many folders to list at a time.
    fn concurrency(self) -> usize;

    /// The lister for other threads. `None` if it is async, or can't be shared.
    fn for_threads<'l>(self) -> Option<&'l (dyn DirectoryLister + Sync)>
    where
        Self: 'l;
}

/// Never suspends.
#[derive(Clone, Copy)]
pub(crate) struct Blocking<'a>(pub &'a dyn DirectoryLister);

impl<'a> Io for Blocking<'a> {
    const IS_ASYNC: bool = false;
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

    async fn resolve(self, folder: &Location) -> io::Result<Location> {
        self.0.resolve(folder)
    }

    fn concurrency(self) -> usize {
        self.0.concurrency()
    }

    fn for_threads<'l>(self) -> Option<&'l (dyn DirectoryLister + Sync)>
    where
        Self: 'l,
    {
        self.0.as_sync()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Nonblocking<'a>(pub &'a dyn AsyncDirectoryLister);

impl<'a> Io for Nonblocking<'a> {
    const IS_ASYNC: bool = true;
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

    async fn resolve(self, folder: &Location) -> io::Result<Location> {
        self.0.resolve_async(folder).await
    }

    fn concurrency(self) -> usize {
        self.0.concurrency_async()
    }

    fn for_threads<'l>(self) -> Option<&'l (dyn DirectoryLister + Sync)>
    where
        Self: 'l,
    {
        None
    }
}

/// The value of a future that waits on nothing but a [`Blocking`] lister.
#[inline(always)]
pub(crate) fn block_on_ready<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value,
        Poll::Pending => unreachable!("a blocking lister never suspends"),
    }
}

/// Runs `futures` side by side, and gives their values in order. They are few, so each wake-up polls
/// them all.
pub(super) async fn join_all<F: Future>(futures: impl IntoIterator<Item = F>) -> Vec<F::Output> {
    let mut running: Vec<_> = futures.into_iter().map(|future| (Box::pin(future), None)).collect();
    poll_fn(|task| {
        for (future, value) in running.iter_mut().filter(|(_, value)| value.is_none()) {
            if let Poll::Ready(ready) = future.as_mut().poll(task) {
                *value = Some(ready);
            }
        }
        if running.iter().all(|(_, value)| value.is_some()) {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    })
    .await;
    running.into_iter().filter_map(|(_, value)| value).collect()
}
