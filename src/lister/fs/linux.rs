//! Reads a folder with `getdents`, which needs no allocation for each name, and examines its
//! entries through the same descriptor.

use std::cell::Cell;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;

use rustix::fs::{AtFlags, CWD, FileType, Mode, OFlags, RawDir};
use rustix::io::{Errno, retry_on_intr};

use super::facts::Facts;
use crate::listing::{EntryKind, Fields, Listing, Nanos};

const BUFFER_BYTES: usize = 64 * 1024;

pub(super) struct Folder(OwnedFd);

impl Folder {
    pub fn open(path: &Path) -> io::Result<Folder> {
        Folder::open_at(CWD, path)
    }

    pub fn reopen(&self) -> io::Result<Folder> {
        Folder::open_at(&self.0, Path::new("."))
    }

    fn open_at(parent: impl AsFd, path: &Path) -> io::Result<Folder> {
        let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
        Ok(Folder(retry_on_intr(|| rustix::fs::openat(&parent, path, flags, Mode::empty()))?))
    }

    /// A descriptor means one folder, wherever that is moved.
    pub fn check_unmoved(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn stat(&self, name: &[u8], follow_link: bool) -> io::Result<Facts> {
        let flags = if follow_link { AtFlags::empty() } else { AtFlags::SYMLINK_NOFOLLOW };
        let stat = retry_on_intr(|| rustix::fs::statat(&self.0, name, flags))?;
        Ok(Facts {
            kind: kind_of(FileType::from_raw_mode(stat.st_mode)),
            size: stat.st_size as u64,
            modified: Nanos(i128::from(stat.st_mtime) * 1_000_000_000 + stat.st_mtime_nsec as i128),
        })
    }
}

fn kind_of(file_type: FileType) -> EntryKind {
    match file_type {
        FileType::RegularFile => EntryKind::File,
        FileType::Directory => EntryKind::Folder,
        FileType::Symlink | FileType::Unknown => EntryKind::Unknown,
        _ => EntryKind::Other,
    }
}

pub(super) struct Reader;

impl Reader {
    pub fn new(_: &Folder, _: Fields) -> io::Result<Reader> {
        Ok(Reader)
    }

    /// The entries of one system call.
    pub fn next_batch(&mut self, folder: &Folder) -> io::Result<Option<Listing>> {
        // One for all the folders of a tree. Nothing stays in it between calls.
        thread_local!(static BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) });
        let mut buffer = BUFFER.take();
        buffer.reserve_exact(BUFFER_BYTES);
        let batch = read_batch(RawDir::new(&folder.0, buffer.spare_capacity_mut()));
        BUFFER.set(buffer);
        batch
    }
}

fn read_batch(mut entries: RawDir<'_, &OwnedFd>) -> io::Result<Option<Listing>> {
    let mut batch = Listing::new();
    loop {
        let entry = match entries.next() {
            None => return Ok(None),
            Some(Err(Errno::INTR)) => continue,
            Some(entry) => entry?,
        };
        let name = entry.file_name().to_bytes();
        if !matches!(name, b"." | b"..") {
            if batch.is_empty() {
                batch.reserve(32, 960);
            }
            batch.push_name(name, kind_of(entry.file_type()));
            if entry.file_type() == FileType::Symlink {
                batch.set_link(batch.len() - 1);
            }
        }
        if entries.is_buffer_empty() {
            return Ok(Some(batch));
        }
    }
}
