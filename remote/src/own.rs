//! Folders that one of `fileselect`'s lister traits reads: the disk, and the user's own listers.
//!
//! A lister's batches borrow it, and a blocking one must stay off the async threads. So each
//! listing runs as a task of its own, and hands its batches over through a channel.

use std::io::{self, Read};
use std::sync::Arc;
use std::{fmt, fs};

use async_trait::async_trait;
use fileselect::{
    AsyncDirectoryLister, DirectoryLister, Fields, FsLister, ListRequest, Listing, Location,
};
use futures_channel::mpsc;
use futures_util::future::RemoteHandle;
use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt, SinkExt, StreamExt, TryStreamExt};

use crate::error::{invalid_input, unsupported};
use crate::folder::{Contents, Folder, Pages};
use crate::runtime::run_blocking;

const CHUNK_BYTES: usize = 256 << 10;

#[derive(Clone)]
pub(crate) enum OwnLister {
    Blocking(Arc<dyn DirectoryLister + Send + Sync>),
    Async(Arc<dyn AsyncDirectoryLister>),
}

pub(crate) struct OwnFolder {
    pub lister: OwnLister,
    pub location: Location,
}

impl OwnFolder {
    pub fn on_disk(path: Location) -> Self {
        OwnFolder { lister: OwnLister::Blocking(Arc::new(FsLister::new())), location: path }
    }
}

#[async_trait]
impl Folder for OwnFolder {
    async fn list(self: Arc<Self>, request: ListRequest) -> io::Result<Pages> {
        let (mut sender, batches) = mpsc::channel(0);
        let producer = match self.lister.clone() {
            OwnLister::Blocking(lister) => run_blocking(move || {
                lister.list(&request)?.try_for_each(|batch| {
                    pollster::block_on(sender.send(batch?.into_owned())).map_err(io::Error::other)
                })
            }),
            OwnLister::Async(lister) => {
                let (task, result) = async move {
                    let mut batches = lister.list_async(&request);
                    while let Some(batch) = batches.try_next().await? {
                        sender.send(batch.into_owned()).await.map_err(io::Error::other)?;
                    }
                    Ok(())
                }
                .remote_handle();
                tokio::spawn(task);
                result
            }
        };
        Ok(produced(batches, producer))
    }

    async fn examine(&self, mut batch: Listing, want: Fields) -> io::Result<Listing> {
        let folder = self.location.clone();
        match self.lister.clone() {
            OwnLister::Blocking(lister) => {
                run_blocking(move || lister.metadata(&folder, &mut batch, want).map(|()| batch))
                    .await
            }
            OwnLister::Async(lister) => {
                lister.metadata_async(&folder, &mut batch, want).await.map(|()| batch)
            }
        }
    }

    async fn resolve(&self) -> io::Result<Option<Location>> {
        let folder = self.location.clone();
        match self.lister.clone() {
            OwnLister::Blocking(lister) => run_blocking(move || lister.resolve(&folder)).await,
            OwnLister::Async(lister) => lister.resolve_async(&folder).await,
        }
        .map(Some)
    }

    async fn read(&self, name: &[u8]) -> io::Result<Contents> {
        if self.location.as_path().is_none() {
            return Err(unsupported("a lister of your own needs an `opener` to read its files"));
        }
        let opener = Opener::new(|file| {
            fs::File::open(file.as_path().ok_or_else(|| invalid_input("the file has no path"))?)
        });
        opener.read(self.location.join(name)).await
    }
}

/// A function that opens a file, and may block.
#[derive(Clone)]
pub(crate) struct Opener(Arc<Open>);

type Open = dyn Fn(&Location) -> io::Result<Box<dyn Read>> + Send + Sync;

impl Opener {
    pub fn new<R: Read + 'static>(
        open: impl Fn(&Location) -> io::Result<R> + Send + Sync + 'static,
    ) -> Self {
        Opener(Arc::new(move |file| Ok(Box::new(open(file)?))))
    }

    pub async fn read(self, file: Location) -> io::Result<Contents> {
        let (mut sender, chunks) = mpsc::channel(0);
        let producer = run_blocking(move || {
            let mut reader = self.0(&file)?;
            loop {
                let mut chunk = Vec::with_capacity(CHUNK_BYTES);
                if reader.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut chunk)? == 0 {
                    return Ok(());
                }
                pollster::block_on(sender.send(chunk.into())).map_err(io::Error::other)?;
            }
        });
        let mut chunks = produced(chunks, producer).fuse();
        // A file that can't be opened is this call's error, and not the first read's.
        let first = chunks.try_next().await?;
        Ok(Contents { chunks: stream::iter(first.map(Ok)).chain(chunks).boxed(), snapshot: None })
    }
}

impl fmt::Debug for Opener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opener").finish_non_exhaustive()
    }
}

/// A closed channel doesn't say that all was sent. The producer's result does.
fn produced<T: Send + 'static>(
    items: mpsc::Receiver<T>,
    producer: RemoteHandle<io::Result<()>>,
) -> BoxStream<'static, io::Result<T>> {
    let failure = stream::once(producer).filter_map(async |end| end.err().map(Err));
    items.map(Ok).chain(failure).boxed()
}
