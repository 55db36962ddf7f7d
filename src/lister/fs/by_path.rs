//! An open folder on the systems where its entries can be examined only by their paths.

use std::path::{Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

use super::facts::Facts;
use crate::listing::EntryKind;
use crate::location::os_name;

#[cfg_attr(target_os = "linux", allow(dead_code, reason = "only tests use it there"))]
pub(super) struct Folder {
    pub path: PathBuf,
    identity: Handle,
}

#[cfg_attr(target_os = "linux", allow(dead_code, reason = "only tests use it there"))]
impl Folder {
    pub fn open(path: &Path) -> io::Result<Folder> {
        // To open a pipe would wait for its writer.
        if !fs::metadata(path)?.is_dir() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        Ok(Folder { identity: Handle::from_path(path)?, path: path.into() })
    }

    pub fn reopen(&self) -> io::Result<Folder> {
        Folder::open(&self.path)
    }

    /// This folder again, to keep while its tree is being read.
    pub fn as_root(&self) -> io::Result<Folder> {
        self.reopen()
    }

    /// Here a folder can be opened only by its whole path.
    pub fn open_below(&self, _root: &Path, _path: &Path) -> Option<Folder> {
        None
    }

    /// Here the next batch is read only when it is asked for.
    pub fn read_ahead(&self) {}

    /// Whether `path` leads to this very folder.
    pub fn is_at(&self, path: &Path) -> bool {
        Handle::from_path(path).is_ok_and(|there| there == self.identity)
    }

    /// Fails if the path has come to mean another folder.
    pub fn check_unmoved(&self) -> io::Result<()> {
        match self.is_at(&self.path) {
            true => Ok(()),
            false => Err(io::Error::other("it was moved while it was being read")),
        }
    }

    pub fn stat(&self, name: &[u8], follow_link: bool) -> io::Result<Facts> {
        let path = verbatim(&self.path)?.join(os_name(name));
        let metadata = if follow_link { fs::metadata(path) } else { fs::symlink_metadata(path) }?;
        let kind = kind_of(metadata.file_type());
        Ok(Facts { kind, size: metadata.len(), modified: metadata.modified()?.into() })
    }
}

pub(super) fn kind_of(file_type: fs::FileType) -> EntryKind {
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

/// The `\\?\` form of a path. It may be longer than 260 characters, and its names may end in a dot.
#[cfg(windows)]
pub(super) fn verbatim(folder: &Path) -> io::Result<PathBuf> {
    use std::os::windows::ffi::{OsStrExt, OsStringExt};
    use std::path::{Component, Prefix};

    let absolute = std::path::absolute(folder)?;
    let Some(Component::Prefix(prefix)) = absolute.components().next() else { return Ok(absolute) };
    let (verbatim, replaced) = match prefix.kind() {
        Prefix::Disk(_) => (r"\\?\", 0),
        Prefix::UNC(..) => (r"\\?\UNC\", 2),
        _ => return Ok(absolute),
    };
    let units = verbatim.encode_utf16().chain(absolute.as_os_str().encode_wide().skip(replaced));
    Ok(std::ffi::OsString::from_wide(&units.collect::<Vec<_>>()).into())
}

#[cfg(not(windows))]
fn verbatim(folder: &Path) -> io::Result<PathBuf> {
    Ok(folder.into())
}
