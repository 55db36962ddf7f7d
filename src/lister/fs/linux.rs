//! Reads a folder with `getdents`, which needs no allocation for each name.

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use rustix::fs::{FileType, Mode, OFlags, RawDir};
use rustix::io::{Errno, retry_on_intr};

use crate::listing::{EntryKind, Listing};

const BUFFER_BYTES: usize = 64 * 1024;

pub(super) fn prepare(folder: &Path) -> io::Result<PathBuf> {
    Ok(folder.into())
}

pub(super) struct Reader {
    folder: OwnedFd,
    buffer: Vec<u8>,
}

impl Reader {
    pub fn open(folder: &Path) -> io::Result<Reader> {
        let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
        let folder = retry_on_intr(|| rustix::fs::open(folder, flags, Mode::empty()))?;
        Ok(Reader { folder, buffer: Vec::with_capacity(BUFFER_BYTES) })
    }

    /// The entries of one system call.
    pub fn next_batch(&mut self) -> io::Result<Option<Listing>> {
        let mut entries = RawDir::new(&self.folder, self.buffer.spare_capacity_mut());
        let mut batch = Listing::new();
        loop {
            let entry = match entries.next() {
                None => return Ok(None),
                Some(Err(Errno::INTR)) => continue,
                Some(entry) => entry?,
            };
            let kind = match entry.file_type() {
                FileType::RegularFile => EntryKind::File,
                FileType::Directory => EntryKind::Folder,
                FileType::Symlink | FileType::Unknown => EntryKind::Unknown,
                _ => EntryKind::Other,
            };
            match entry.file_name().to_bytes() {
                b"." | b".." => {}
                name => batch.push_name(name, kind),
            }
            if entries.is_buffer_empty() {
                return Ok(Some(batch));
            }
        }
    }
}
