//! A lister that is as awkward as its contract allows, blocking and async.

use std::borrow::Cow;
use std::io;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use futures_core::Stream;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{
    AsyncDirectoryLister, BatchStream, Batches, BoxFuture, DirectoryLister, Entry, EntryKind,
    Fields, ListRequest, Listing, Location,
};

/// How a lister hands over a folder.
#[derive(Clone, Debug)]
pub struct Habits {
    swaps: Vec<(Index, Index)>,
    repeats: Vec<(Index, Index)>,
    batch_sizes: Vec<usize>,
    /// Kinds, sizes and times come only through `metadata`.
    is_lazy: bool,
}

pub fn habits() -> impl Strategy<Value = Habits> {
    let pairs = |most| vec(any::<(Index, Index)>(), 0..most);
    let batch_sizes = vec(prop_oneof![0..4usize, 0..100usize], 0..12);
    (pairs(30), pairs(6), batch_sizes, any::<bool>()).prop_map(
        |(swaps, repeats, batch_sizes, is_lazy)| Habits { swaps, repeats, batch_sizes, is_lazy },
    )
}

/// Gives the same entries for any folder.
pub struct AwkwardLister {
    truth: Listing,
    batches: Vec<Listing>,
}

impl AwkwardLister {
    pub fn new(truth: Listing, habits: &Habits) -> Self {
        let mut rows: Vec<usize> = (0..truth.len()).collect();
        if !rows.is_empty() {
            for (a, b) in &habits.swaps {
                rows.swap(a.index(truth.len()), b.index(truth.len()));
            }
            for (row, place) in &habits.repeats {
                rows.insert(place.index(rows.len() + 1), row.index(truth.len()));
            }
        }
        let mut rest = &rows[..];
        let batch = |&size: &usize| {
            let batch = truth.gather(rest.split_off(..size.min(rest.len())).unwrap());
            if habits.is_lazy { without_metadata(&batch) } else { batch }
        };
        let batches = habits.batch_sizes.iter().chain([&usize::MAX]).map(batch).collect();
        AwkwardLister { truth, batches }
    }
}

fn without_metadata(batch: &Listing) -> Listing {
    let entries = batch.iter().map(|known| {
        let entry = Entry::new(known.name_bytes(), EntryKind::Unknown).hidden(known.is_hidden());
        known.short_name().into_iter().fold(entry, Entry::short_name)
    });
    entries.collect()
}

impl DirectoryLister for AwkwardLister {
    fn list(&self, _: &ListRequest) -> io::Result<Batches<'_>> {
        Ok(Batches::new(self.batches.iter().map(Ok)))
    }

    fn metadata(&self, _: &Location, batch: &mut Listing, want: Fields) -> io::Result<()> {
        for row in 0..batch.len() {
            let known = self.truth.iter().find(|it| it.name_bytes() == batch.name(row)).unwrap();
            batch.set_kind(row, known.kind());
            if want.size {
                batch.set_size(row, known.size().unwrap());
            }
            if want.modified {
                batch.set_modified(row, known.modified().unwrap());
            }
        }
        Ok(())
    }
}

impl AsyncDirectoryLister for AwkwardLister {
    fn list_async<'a>(&'a self, _: &ListRequest) -> BatchStream<'a> {
        Box::pin(Hesitant { batches: self.batches.iter(), has_waited: false })
    }

    fn metadata_async<'a>(
        &'a self,
        folder: &'a Location,
        batch: &'a mut Listing,
        want: Fields,
    ) -> BoxFuture<'a, io::Result<()>> {
        Box::pin(async move { self.metadata(folder, batch, want) })
    }
}

/// A stream that is pending once before each item.
struct Hesitant<'a> {
    batches: std::slice::Iter<'a, Listing>,
    has_waited: bool,
}

impl<'a> Stream for Hesitant<'a> {
    type Item = io::Result<Cow<'a, Listing>>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.has_waited = !self.has_waited;
        if self.has_waited {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        Poll::Ready(self.batches.next().map(|batch| Ok(batch.into())))
    }
}

pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return output;
        }
    }
}
