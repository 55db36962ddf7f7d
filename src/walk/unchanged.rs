//! Whether a selected file is still as it was selected.

use std::future::poll_fn;
use std::io;

use super::examine::ask;
use super::{Blocking, Io, Nonblocking, block_on_ready};
use crate::collect::{OwnedFile, SelectedFile, strong_etag};
use crate::error::{Error, ErrorKind};
use crate::lister::{AsyncDirectoryLister, BoxFuture, DirectoryLister, ListRequest};
use crate::listing::{Entry, EntryKind, Fields, Listing};
use crate::location::Location;

impl<'a> SelectedFile<'a> {
    /// Whether the file is still there, with the size, time and ETag that it was selected with.
    /// Ask after reading it, and before committing its rows.
    ///
    /// # Errors
    ///
    /// If its size and time weren't fetched, as for [`receipt`](Self::receipt), or the lister can't
    /// examine it.
    pub fn is_unchanged(&self, lister: &dyn DirectoryLister) -> Result<bool, Error> {
        block_on_ready(is_unchanged(*self, Blocking(lister)))
    }

    /// [`is_unchanged`](Self::is_unchanged) for async code.
    pub fn is_unchanged_async(
        &self,
        lister: &'a dyn AsyncDirectoryLister,
    ) -> BoxFuture<'a, Result<bool, Error>> {
        Box::pin(is_unchanged(*self, Nonblocking(lister)))
    }
}

impl OwnedFile {
    /// As [`SelectedFile::is_unchanged`].
    ///
    /// # Errors
    ///
    /// As there.
    pub fn is_unchanged(&self, lister: &dyn DirectoryLister) -> Result<bool, Error> {
        self.as_file().is_unchanged(lister)
    }

    /// [`is_unchanged`](Self::is_unchanged) for async code.
    pub fn is_unchanged_async<'a>(
        &'a self,
        lister: &'a dyn AsyncDirectoryLister,
    ) -> BoxFuture<'a, Result<bool, Error>> {
        self.as_file().is_unchanged_async(lister)
    }
}

async fn is_unchanged(file: SelectedFile<'_>, io: impl Io) -> Result<bool, Error> {
    file.check_fetched(Fields::ALL)?;
    let before = file.entry();
    let found =
        match look_again(file.folder(), file.name_bytes(), before.etag().is_some(), io).await {
            Err(error) if is_not_found(&error) => return Ok(false),
            found => found?,
        };
    let Some(now) = found.get(0) else { return Ok(false) };
    if let Some(field) = now.unknown_fact(Fields::ALL) {
        return Err(
            ErrorKind::MissingMetadata { file: file.location(), field, was_asked: true }.into()
        );
    }
    let has_other_etag = strong_etag(before).zip(strong_etag(now)).is_some_and(|(a, b)| a != b);
    Ok(now.kind() == EntryKind::File
        && (now.size(), now.nanos()) == (before.size(), before.nanos())
        && !has_other_etag)
}

fn is_not_found(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::List { source, .. } if source.kind() == io::ErrorKind::NotFound)
}

/// The entry `name` as it is now, or an empty listing if it has gone.
async fn look_again<I: Io>(
    folder: &Location,
    name: &[u8],
    needs_etag: bool,
    io: I,
) -> Result<Listing, Error> {
    let unknown = Listing::from_iter([Entry::new(name, EntryKind::Unknown)]);
    let found = ask(folder, &unknown, &[0], Fields::CURRENT, io).await?;
    let entry = found.entry(0);
    if !entry.lacks(Fields::ALL)
        && (entry.kind() != EntryKind::File || !needs_etag || entry.etag().is_some())
    {
        return Ok(found);
    }
    // This lister tells some things only when it lists.
    let failed = |error| Error::list(folder, error);
    let mut batches = io.list(&ListRequest::new(folder, Fields::CURRENT)).map_err(failed)?;
    while let Some(batch) = poll_fn(|task| I::poll_batch(&mut batches, task)).await {
        let batch = batch.map_err(failed)?;
        match batch.iter().position(|entry| entry.name_bytes() == name) {
            Some(row) if batch.entry(row).lacks(Fields::ALL) => {
                return ask(folder, &batch, &[row], Fields::CURRENT, io).await;
            }
            Some(row) => return Ok(batch.gather(&[row])),
            None => {}
        }
    }
    Ok(Listing::new())
}
