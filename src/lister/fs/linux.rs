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
/// A batch of this many entries is enough to pay for the threads that examine it.
const BATCH_ENTRIES: usize = 4096;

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

pub(super) struct Reader {
    has_ended: bool,
}

impl Reader {
    pub fn new(_: &Folder, _: Fields) -> io::Result<Reader> {
        Ok(Reader { has_ended: false })
    }

    pub fn next_batch(&mut self, folder: &Folder) -> io::Result<Option<Listing>> {
        // One for all the folders of a tree.
        thread_local!(static BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) });
        if self.has_ended {
            return Ok(None);
        }
        let mut buffer = BUFFER.take();
        buffer.reserve_exact(BUFFER_BYTES);
        let batch = self.read(RawDir::new(&folder.0, buffer.spare_capacity_mut()));
        BUFFER.set(buffer);
        batch.map(Some)
    }

    /// It stops only where `entries` has nothing left in its buffer.
    fn read(&mut self, mut entries: RawDir<'_, &OwnedFd>) -> io::Result<Listing> {
        let mut batch = Listing::new();
        batch.reserve(32, 960);
        while batch.len() < BATCH_ENTRIES || !entries.is_buffer_empty() {
            let entry = match entries.next() {
                None => {
                    self.has_ended = true;
                    break;
                }
                Some(Err(Errno::INTR)) => continue,
                Some(entry) => entry?,
            };
            let name = entry.file_name().to_bytes();
            if !matches!(name, b"." | b"..") {
                batch.push_name(name, kind_of(entry.file_type()));
                if entry.file_type() == FileType::Symlink {
                    batch.set_link(batch.len() - 1);
                }
            }
        }
        Ok(batch)
    }
}
