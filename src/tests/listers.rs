//! A lister that is as awkward as its contract allows, blocking, threaded and async. It keeps a
//! log of what it is asked.

use std::borrow::Cow;
use std::io;
use std::pin::{Pin, pin};
use std::sync::Mutex;
use std::task::{Context, Poll, Waker};
use std::thread::{self, ThreadId};

use futures_core::Stream;
use proptest::prelude::*;

use crate::oracle::{Disk, Place};
use crate::testkit::dice::{Dice, dice};
use crate::{
    AsyncDirectoryLister, BatchStream, Batches, BoxFuture, DirectoryLister, Entry, EntryKind,
    EntryRef, Fields, ListRequest, Listing, Location,
};

/// How a lister hands over a folder.
#[derive(Clone, Debug)]
pub struct Habits {
    /// Picks the order of the entries, the sizes of the batches and the waits between them.
    dice: Dice,
    shuffles: bool,
    splits: bool,
    pub repeats: bool,
    pub withholds: Withheld,
}

/// What comes only through `metadata`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Withheld {
    Nothing,
    /// Sizes, times and the kinds of links, as on most disks.
    Facts,
    /// Also the other kinds, and which entries are links.
    Kinds,
}

pub fn habits() -> impl Strategy<Value = Habits> {
    let withheld = prop::sample::select(vec![Withheld::Nothing, Withheld::Facts, Withheld::Kinds]);
    (dice(), any::<[bool; 3]>(), withheld).prop_map(
        |(dice, [shuffles, splits, repeats], withholds)| Habits {
            dice,
            shuffles,
            splits,
            repeats,
            withholds,
        },
    )
}

#[derive(Debug, Default)]
pub struct Log {
    /// The real path of each folder that was listed, and the thread that did it.
    pub listed: Vec<(String, ThreadId)>,
    pub examined: Vec<Place>,
    has_missed_a_folder: bool,
}

pub struct AwkwardLister {
    disk: Disk,
    habits: Habits,
    pub allows_threads: bool,
    log: Mutex<Log>,
}

impl AwkwardLister {
    pub fn new(disk: Disk, habits: &Habits) -> Self {
        AwkwardLister { disk, habits: habits.clone(), allows_threads: false, log: Mutex::default() }
    }

    /// A lister of the one folder `in`.
    pub fn of_inbox(inbox: Listing, habits: &Habits) -> Self {
        Self::new(Disk { folders: [("in".into(), inbox)].into(), ..Disk::default() }, habits)
    }

    /// What it was asked since the last call.
    pub fn take_log(&self) -> Log {
        std::mem::take(&mut self.log.lock().unwrap())
    }

    pub fn real_path(&self, folder: impl ToString) -> String {
        self.disk.resolve(&folder.to_string().replace('\\', "/"))
    }

    fn find(&self, folder: &Location) -> io::Result<(&String, &Listing)> {
        self.disk
            .folders
            .get_key_value(&self.real_path(folder))
            .ok_or(io::ErrorKind::NotFound.into())
    }

    fn batches(&self, request: &ListRequest) -> io::Result<Vec<Listing>> {
        let folder = request.folder();
        let mut log = self.log.lock().unwrap();
        let (real, truth) = self.find(folder).inspect_err(|_| log.has_missed_a_folder = true)?;
        // After a subfolder has vanished, a walk checks that the tree is still there.
        let is_check = log.has_missed_a_folder
            && request.tree().is_none()
            && log.listed.iter().any(|(listed, _)| listed == real);
        log.listed.extend((!is_check).then(|| (real.clone(), thread::current().id())));
        let mut dice = self.dice_for(folder);
        let mut rows: Vec<usize> = (0..truth.len()).collect();
        if self.habits.shuffles {
            (0..rows.len()).for_each(|place| rows.swap(place, dice.within(0..=place)));
        }
        if self.habits.repeats {
            for _ in 0..dice.below(6).min(truth.len()) {
                rows.insert(dice.within(0..=rows.len()), dice.below(truth.len()));
            }
        }
        let mut batches = Vec::new();
        let mut rest = &rows[..];
        while !rest.is_empty() {
            let most = *dice.pick(&[3, 3, 100]);
            let size = if self.habits.splits { dice.within(0..=most) } else { rest.len() };
            let batch = truth.gather(rest.split_off(..size.min(rest.len())).unwrap());
            batches.push(match self.habits.withholds {
                Withheld::Nothing => batch,
                _ => batch.iter().map(|entry| self.without_facts(entry)).collect(),
            });
        }
        Ok(batches)
    }

    /// Dice that fall otherwise for each folder, and alike in each run.
    fn dice_for(&self, folder: &Location) -> Dice {
        let mut dice = self.habits.dice.clone();
        let throws = folder.to_string().bytes().fold(0, u8::wrapping_add);
        (0..throws).for_each(|_| _ = dice.below(2));
        dice
    }

    fn without_facts(&self, known: EntryRef<'_>) -> Entry {
        let tells_kinds = self.habits.withholds == Withheld::Facts;
        let kind = if tells_kinds && !known.is_link() { known.kind() } else { EntryKind::Unknown };
        let entry = Entry::new(known.name_bytes(), kind).link(tells_kinds && known.is_link());
        let entry = known.etag().into_iter().fold(entry.hidden(known.is_hidden()), Entry::etag);
        known.short_name().into_iter().fold(entry, Entry::short_name)
    }
}

impl DirectoryLister for AwkwardLister {
    fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
        Ok(Batches::new(self.batches(request)?.into_iter().map(Ok)))
    }

    fn metadata(&self, folder: &Location, batch: &mut Listing, want: Fields) -> io::Result<()> {
        let (real, truth) = self.find(folder)?;
        for row in 0..batch.len() {
            if !batch.entry(row).lacks(want) {
                continue;
            }
            self.log.lock().unwrap().examined.push((real.clone(), batch.name(row).into()));
            let known = truth.iter().find(|it| it.name_bytes() == batch.name(row)).unwrap();
            batch.set_kind(row, known.kind());
            if known.is_link() {
                batch.set_link(row);
            }
            if let Some(size) = known.size().filter(|_| want.size) {
                batch.set_size(row, size);
            }
            if let Some(time) = known.modified().filter(|_| want.modified) {
                batch.set_modified(row, time);
            }
        }
        Ok(())
    }

    fn resolve(&self, folder: &Location) -> io::Result<Location> {
        Ok(self.find(folder)?.0.as_str().into())
    }

    fn as_sync(&self) -> Option<&(dyn DirectoryLister + Sync)> {
        self.allows_threads.then_some(self)
    }

    fn concurrency(&self) -> usize {
        3
    }
}

impl AsyncDirectoryLister for AwkwardLister {
    fn list_async<'a>(&'a self, request: &ListRequest) -> BatchStream<'a> {
        let batches = match self.batches(request) {
            Ok(batches) => batches.into_iter().map(|batch| Ok(batch.into())).collect(),
            Err(error) => vec![Err(error)],
        };
        Box::pin(Hesitant { batches: batches.into_iter(), dice: self.dice_for(request.folder()) })
    }

    fn metadata_async<'a>(
        &'a self,
        folder: &'a Location,
        batch: &'a mut Listing,
        want: Fields,
    ) -> BoxFuture<'a, io::Result<()>> {
        Box::pin(async move { self.metadata(folder, batch, want) })
    }

    fn resolve_async<'a>(&'a self, folder: &'a Location) -> BoxFuture<'a, io::Result<Location>> {
        Box::pin(async move { self.resolve(folder) })
    }
}

/// A stream that is often pending, so that folders end in another order than they began.
struct Hesitant<'a> {
    batches: std::vec::IntoIter<io::Result<Cow<'a, Listing>>>,
    dice: Dice,
}

impl<'a> Stream for Hesitant<'a> {
    type Item = io::Result<Cow<'a, Listing>>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        if !self.dice.one_in(3) {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        Poll::Ready(self.batches.next())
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
