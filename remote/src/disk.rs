//! `FsLister`, off the async threads.

use std::borrow::Cow;
use std::io;

use fileselect::{BatchStream, DirectoryLister, Fields, FsLister, ListRequest, Listing, Location};
use futures_channel::mpsc;
use futures_util::{SinkExt, StreamExt, stream};

use crate::runtime::Runtime;

pub(crate) fn list(runtime: &Runtime, request: ListRequest) -> BatchStream<'_> {
    let (mut sender, batches) = mpsc::channel(0);
    let reader = runtime.run_blocking(move || {
        for batch in FsLister::new().list(&request)? {
            if pollster::block_on(sender.send(batch?.into_owned())).is_err() {
                break;
            }
        }
        Ok(())
    });
    // A closed channel doesn't say that the folder was read to its end. The reader's result does.
    let failure = stream::once(reader).filter_map(async |end: io::Result<()>| end.err().map(Err));
    batches.map(|batch| Ok(Cow::Owned(batch))).chain(failure).boxed()
}

pub(crate) async fn examine(
    runtime: &Runtime,
    folder: Location,
    mut batch: Listing,
    want: Fields,
) -> io::Result<Listing> {
    let work = move || FsLister::new().metadata(&folder, &mut batch, want).map(|()| batch);
    runtime.run_blocking(work).await
}
