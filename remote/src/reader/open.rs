//! Opening a selected file, and checking that it hasn't changed.
//!
//! A file on disk or on a server can be rewritten while it is read. So it is compared with the
//! selection once it is open, and again before its last bytes are handed out. An object store sends
//! one version whole, and its ETag says which.

use std::error::Error;
use std::io;

use bytes::Bytes;
use fileselect::{BoxFuture, Location, OwnedFile, SelectedFile};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::readers::{AsyncFileReader, FileReader};
use crate::error::{chain, invalid_data, invalid_input};
use crate::folder::Chunks;
use crate::lister::RemoteLister;
use crate::place::Place;
use crate::router::Route;

impl RemoteLister {
    /// Opens a selected file, with the credentials that listed it.
    ///
    /// ```
    /// use fileselect::{FileSelector, Selector};
    /// use fileselect_remote::RemoteLister;
    ///
    /// let inbox = tempfile::tempdir()?;
    /// std::fs::write(inbox.path().join("a.csv"), "1,2")?;
    /// let lister = RemoteLister::new()?;
    /// let selection = Selector::builder(inbox.path()).with_metadata().build()?.select(&lister)?;
    /// let file = selection.first().unwrap();
    /// assert_eq!(std::io::read_to_string(lister.open(&file)?)?, "1,2");
    ///
    /// std::fs::write(inbox.path().join("a.csv"), "1,2,3")?;
    /// assert!(lister.open(&file).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file has changed since it was selected (`InvalidData`), has gone (`NotFound`) or
    /// can't be read. A change while it is being read is an error of the reader.
    ///
    /// Also if the selection has no size and time to compare (`InvalidInput`). On disk and in an
    /// HTML index, they are fetched only on request: see
    /// [`with_metadata`](fileselect::SelectorBuilder::with_metadata).
    pub fn open<'a>(&self, file: impl Into<SelectedFile<'a>>) -> io::Result<FileReader> {
        pollster::block_on(self.open_async(file)).map(FileReader)
    }

    /// As [`open`](Self::open), for async code.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open).
    pub fn open_async<'a>(
        &self,
        file: impl Into<SelectedFile<'a>>,
    ) -> BoxFuture<'static, io::Result<AsyncFileReader>> {
        let lister = self.clone();
        let file = file.into().into_owned();
        Box::pin(async move {
            let location = SelectedFile::from(&file).location();
            let opened = Reading::start(lister, file).await;
            let reading = opened.map_err(|error| cannot_read(&location, &error))?;
            let chunks = stream::try_unfold(reading, |mut reading| async move {
                Ok(reading.next().await?.map(|chunk| (chunk, reading)))
            });
            let chunks = chunks.map_err(move |error| cannot_read(&location, &error));
            Ok(AsyncFileReader::new(chunks.boxed()))
        })
    }
}

struct Reading {
    lister: RemoteLister,
    file: OwnedFile,
    chunks: Chunks,
    /// How many of the selected file's bytes are still to come.
    remaining: u64,
    /// Whether the chunks are known to be those of the selected version.
    is_confirmed: bool,
}

impl Reading {
    async fn start(lister: RemoteLister, owned: OwnedFile) -> io::Result<Self> {
        let file = SelectedFile::from(&owned);
        let (Some(size), Some(_)) = (file.size(), file.modified()) else {
            return Err(invalid_input(
                "its size and time were not fetched, so a change would go unnoticed: build the \
                 selector with .with_metadata()",
            ));
        };
        let route = lister.router.route(file.folder())?;
        let opener = match &route {
            Route::Remote(url, _) => lister.router.settings.openers.above(&Place::of(url)).last(),
            Route::Disk(_) => None,
        };
        let opener = opener.map(|(_, opener)| opener.clone());
        let folder = route.folder();
        let name = file.name_bytes().to_vec();
        let location = file.location();
        let opening = async move {
            match opener {
                Some(opener) => opener.read(location).await,
                None => folder.read(&name).await,
            }
        };
        let contents = lister.run(&route, opening).await?;
        // Azure quotes an ETag in a header, and not in a listing.
        let is_confirmed = (contents.snapshot.as_deref().zip(file.etag()))
            .is_some_and(|(sent, selected)| sent.trim_matches('"') == selected.trim_matches('"'));
        let chunks = lister.pull(route, contents.chunks);
        let mut reading = Reading { lister, file: owned, chunks, remaining: size, is_confirmed };
        reading.check_unchanged().await?;
        Ok(reading)
    }

    async fn next(&mut self) -> io::Result<Option<Bytes>> {
        let chunk = self.chunks.try_next().await?;
        let length = chunk.as_ref().map_or(0, Bytes::len) as u64;
        if length > self.remaining || chunk.is_none() && self.remaining > 0 {
            return Err(changed());
        }
        self.remaining -= length;
        // A caller who knows the size may never ask for more, so the last chunk waits for the
        // check.
        if self.remaining == 0 {
            while let Some(extra) = self.chunks.try_next().await? {
                if !extra.is_empty() {
                    return Err(changed());
                }
            }
            self.check_unchanged().await?;
            self.is_confirmed = true;
        }
        Ok(chunk)
    }

    async fn check_unchanged(&mut self) -> io::Result<()> {
        if self.is_confirmed {
            return Ok(());
        }
        match SelectedFile::from(&self.file).is_unchanged_async(&self.lister).await {
            Ok(true) => Ok(()),
            Ok(false) => Err(changed()),
            Err(error) => {
                let cause = chain(&error).find_map(<dyn Error>::downcast_ref::<io::Error>);
                Err(io::Error::new(cause.map_or(io::ErrorKind::Other, io::Error::kind), error))
            }
        }
    }
}

fn changed() -> io::Error {
    invalid_data("it has changed since it was selected")
}

fn cannot_read(file: &Location, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot read `{file}`: {error}"))
}
