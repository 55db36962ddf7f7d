//! The lister for real folders.
//!
//! Each system has a `Folder`, which is one open folder, and a `Reader` of its entries. The rest is
//! shared: `tree` opens subfolders, `examine` looks up sizes and times, and `missing` decides whether
//! what can't be found has really gone.

#[cfg(any(test, not(target_os = "linux")))]
mod by_path;
mod examine;
mod facts;
mod missing;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(target_os = "linux", windows)), path = "portable.rs")]
mod system;
mod tree;
// So that the reader for other systems is run somewhere.
#[cfg(all(test, target_os = "linux"))]
mod portable;

use std::any::Any;
use std::io::{self, ErrorKind};
use std::num::NonZero;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::{Batches, DirectoryLister, ListRequest};
use crate::listing::{EntryKind, Fields, Listing};
use crate::location::Location;

/// Past this many threads, the kernel's locks take back what another would gain.
const MOST_THREADS: usize = 8;

static THREADS: LazyLock<usize> = LazyLock::new(|| {
    std::thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS)
});

/// Lists folders of the file system.
///
/// On Linux it reads names straight from `getdents`, and calls `stat` once for each file whose size
/// or time is needed. On Windows the listing itself has sizes, times, short names and the hidden
/// and system attributes. A link counts as what it points to, and so does a junction.
///
/// A large tree or folder is read on a thread for each core, up to eight.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FsLister;

impl FsLister {
    /// A lister for which relative paths start at the working directory.
    pub const fn new() -> Self {
        FsLister
    }
}

/// A folder that is being listed.
struct Open {
    folder: system::Folder,
    location: Arc<Location>,
    concurrency: Option<usize>,
    /// Unlike a source's own folder, it may be removed while it is being read.
    is_subfolder: bool,
}

impl Open {
    fn has_vanished(&self) -> bool {
        let exists = self.location.as_path().map(Path::try_exists);
        self.is_subfolder && matches!(exists, Some(Ok(false)))
    }
}

impl DirectoryLister for FsLister {
    fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
        let path = path_of(request.folder())?;
        let folder = match request.tree() {
            Some(tree) => tree::open(path, path_of(tree.root())?, tree)?,
            None => system::Folder::open(path)?,
        };
        let mut reader = system::Reader::new(&folder, request.fields())?;
        let location = request.shared_folder();
        let is_subfolder =
            request.tree().is_some_and(|tree| !std::ptr::eq(tree.root(), &*location));
        let open =
            Arc::new(Open { folder, location, concurrency: request.concurrency, is_subfolder });
        request.keep(open.clone());
        Ok(Batches::new(std::iter::from_fn(move || {
            let batch = reader.next_batch(&open.folder).transpose()?;
            if batch.is_err() && open.has_vanished() {
                return None;
            }
            Some(batch.map(|mut batch| {
                batch.open_folder = Some(Arc::downgrade(&open) as _);
                batch
            }))
        })))
    }

    fn metadata(&self, folder: &Location, batch: &mut Listing, want: Fields) -> io::Result<()> {
        // By its path, another folder might be found than the one that the names came from.
        let handle = batch.open_folder.as_ref().and_then(|handle| handle.upgrade());
        let open = handle.as_deref().and_then(|handle| (handle as &dyn Any).downcast_ref::<Open>());
        let Some(open) = open.filter(|open| *open.location == *folder) else {
            return examine::fill_in(&system::Folder::open(path_of(folder)?)?, batch, want, || 1);
        };
        let threads = || open.concurrency.unwrap_or_else(|| *THREADS);
        match examine::fill_in(&open.folder, batch, want, threads) {
            Err(_) if open.has_vanished() => {
                (0..batch.len()).for_each(|row| batch.set_kind(row, EntryKind::Vanished));
                Ok(())
            }
            result => result,
        }
    }

    fn resolve(&self, folder: &Location) -> io::Result<Location> {
        let path = path_of(folder)?;
        // Some drives can be listed, but can't tell their real path.
        Ok(path.canonicalize().or_else(|_| std::path::absolute(path))?.into())
    }

    fn as_sync(&self) -> Option<&(dyn DirectoryLister + Sync)> {
        Some(self)
    }

    fn concurrency(&self) -> usize {
        *THREADS
    }
}

fn path_of(folder: &Location) -> io::Result<&Path> {
    match folder.as_path() {
        Some(path) if path.is_empty() => Ok(Path::new(".")),
        Some(path) => Ok(path),
        None => Err(io::Error::new(
            ErrorKind::Unsupported,
            "FsLister takes only paths; RemoteLister, of the fileselect-remote crate, takes URLs",
        )),
    }
}
