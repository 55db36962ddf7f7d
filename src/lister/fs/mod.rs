//! The lister for real folders.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(target_os = "linux", windows)), path = "portable.rs")]
mod system;
// So that the reader for other systems is run somewhere.
#[cfg(all(test, target_os = "linux"))]
mod portable;

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{Batches, DirectoryLister, ListRequest};
use crate::listing::{EntryKind, Fields, Listing};
use crate::location::{Location, os_name};
use crate::text::printable;

/// Lists folders of the file system.
///
/// On Linux it reads names straight from `getdents`, and calls `stat` once for each file whose size
/// or time is needed. On Windows the listing itself has sizes, times, short names and the hidden
/// and system attributes. A link counts as what it points to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FsLister;

impl FsLister {
    /// A lister for which relative paths start at the working directory.
    pub fn new() -> Self {
        FsLister
    }
}

impl DirectoryLister for FsLister {
    fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
        let mut reader = system::Reader::open(&path_of(request.folder())?)?;
        Ok(Batches::new(std::iter::from_fn(move || reader.next_batch().transpose())))
    }

    fn metadata(&self, folder: &Location, batch: &mut Listing, want: Fields) -> io::Result<()> {
        let folder = path_of(folder)?;
        let mut path = PathBuf::new();
        for index in 0..batch.len() {
            if batch.entry(index).lacks(want) {
                path.clone_from(&folder);
                path.push(os_name(batch.name(index)));
                examine(&folder, &path, batch, index)?;
            }
        }
        Ok(())
    }
}

fn path_of(folder: &Location) -> io::Result<PathBuf> {
    match folder.as_path() {
        Some(path) if path.as_os_str().is_empty() => system::prepare(Path::new(".")),
        Some(path) => system::prepare(path),
        None => Err(io::Error::new(
            ErrorKind::Unsupported,
            "FsLister takes only paths; RemoteLister, of the fileselect-remote crate, takes URLs",
        )),
    }
}

fn examine(folder: &Path, path: &Path, batch: &mut Listing, index: usize) -> io::Result<()> {
    let kind = match fs::metadata(path) {
        Ok(metadata) => {
            batch.set_size(index, metadata.len());
            batch.set_modified(index, metadata.modified()?);
            kind_of(metadata.file_type())
        }
        Err(error) if leads_nowhere(&error) => match fs::symlink_metadata(path) {
            Ok(metadata) if metadata.is_symlink() => EntryKind::DanglingLink,
            // If the whole folder has gone, the selection would be short and look whole.
            _ => fs::metadata(folder).map(|_| EntryKind::Vanished)?,
        },
        Err(error) => {
            let name = printable(&batch.entry(index).name());
            return Err(io::Error::new(error.kind(), Unexaminable { name, source: error }));
        }
    };
    batch.set_kind(index, kind);
    Ok(())
}

fn leads_nowhere(error: &io::Error) -> bool {
    // A circle of links has no stable `ErrorKind`.
    #[cfg(unix)]
    let circle = rustix::io::Errno::LOOP.raw_os_error();
    #[cfg(windows)]
    let circle = windows_sys::Win32::Foundation::ERROR_CANT_RESOLVE_FILENAME as i32;
    #[cfg(any(unix, windows))]
    if error.raw_os_error() == Some(circle) {
        return true;
    }
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn kind_of(file_type: fs::FileType) -> EntryKind {
    if file_type.is_file() {
        EntryKind::File
    } else if file_type.is_dir() {
        EntryKind::Folder
    } else if file_type.is_symlink() {
        EntryKind::Unknown
    } else {
        EntryKind::Other
    }
}

#[derive(Debug, thiserror::Error)]
#[error("cannot examine `{name}`: {source}")]
struct Unexaminable {
    name: String,
    source: io::Error,
}
