//! Reads a folder with `getdents`, which needs no allocation for each name, and examines its
//! entries through the same descriptor.

use std::cell::Cell;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::fs::{AtFlags, CWD, FileType, FsWord, Mode, OFlags, RawDir, ResolveFlags, Stat};
use rustix::io::{Errno, retry_on_intr};

use super::facts::Facts;
use crate::listing::{EntryKind, Fields, Listing, Nanos};

const BUFFER_BYTES: usize = 64 * 1024;
/// A batch of this many entries is enough to pay for the threads that examine it.
const BATCH_ENTRIES: usize = 4096;

const OPEN_FLAGS: OFlags = OFlags::RDONLY.union(OFlags::DIRECTORY).union(OFlags::CLOEXEC);

const EXT4_MAGIC: FsWord = 0xEF53;
/// The position at which ext4 leaves a folder that it has read to the end. From there, its
/// `ext4_dx_readdir` returns nothing, so the last call of `getdents` can be saved.
const EXT4_END: u64 = i64::MAX as u64;

pub(super) struct Folder {
    descriptor: OwnedFd,
    is_known_ext4: bool,
    progress: Mutex<Progress>,
}

/// How far a folder has been read.
#[derive(Default)]
struct Progress {
    has_ended: bool,
    ahead: Option<Box<io::Result<Listing>>>,
}

impl Folder {
    fn new(descriptor: OwnedFd, is_known_ext4: bool) -> Folder {
        Folder { descriptor, is_known_ext4, progress: Mutex::default() }
    }

    pub fn open(path: &Path) -> io::Result<Folder> {
        Folder::open_at(CWD, path)
    }

    pub fn reopen(&self) -> io::Result<Folder> {
        Folder::open_at(&self.descriptor, Path::new("."))
    }

    fn open_at(parent: impl AsFd, path: &Path) -> io::Result<Folder> {
        let open = || rustix::fs::openat(&parent, path, OPEN_FLAGS, Mode::empty());
        Ok(Folder::new(retry_on_intr(open)?, false))
    }

    /// This folder again, to keep while its tree is being read.
    pub fn as_root(&self) -> io::Result<Folder> {
        let is_ext4 = rustix::fs::fstatfs(&self.descriptor).is_ok_and(|it| it.f_type == EXT4_MAGIC);
        Ok(Folder::new(self.descriptor.try_clone()?, is_ext4))
    }

    /// Opens `path` from this folder, which is at `root`. `None` if it lies on another file system
    /// or can't be opened this way, as before Linux 5.6.
    pub fn open_below(&self, root: &Path, path: &Path) -> Option<Folder> {
        let below = path.as_os_str().as_bytes().strip_prefix(root.as_os_str().as_bytes())?;
        let below = below.strip_prefix(b"/")?;
        let same_mount = ResolveFlags::NO_XDEV;
        let opened =
            rustix::fs::openat2(&self.descriptor, below, OPEN_FLAGS, Mode::empty(), same_mount);
        Some(Folder::new(opened.ok()?, self.is_known_ext4))
    }

    /// Whether `path` leads to this very folder.
    pub fn is_at(&self, path: &Path) -> bool {
        let identity = |stat: Stat| (stat.st_dev, stat.st_ino);
        let own = rustix::fs::fstat(&self.descriptor).map(identity);
        own.is_ok() && own == retry_on_intr(|| rustix::fs::stat(path)).map(identity)
    }

    /// A descriptor means one folder, wherever that is moved.
    pub fn check_unmoved(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn stat(&self, name: &[u8], follow_link: bool) -> io::Result<Facts> {
        let flags = if follow_link { AtFlags::empty() } else { AtFlags::SYMLINK_NOFOLLOW };
        let stat = retry_on_intr(|| rustix::fs::statat(&self.descriptor, name, flags))?;
        Ok(Facts {
            kind: kind_of(FileType::from_raw_mode(stat.st_mode)),
            size: stat.st_size as u64,
            modified: Nanos(i128::from(stat.st_mtime) * 1_000_000_000 + stat.st_mtime_nsec as i128),
        })
    }

    /// Reads the next batch now, while other threads examine the last one.
    pub fn read_ahead(&self) {
        let mut progress = self.progress();
        if !progress.has_ended && progress.ahead.is_none() {
            progress.ahead = Some(Box::new(self.read(&mut progress.has_ended)));
        }
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn read(&self, has_ended: &mut bool) -> io::Result<Listing> {
        // One for all the folders of a tree.
        thread_local!(static BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) });
        let mut buffer = BUFFER.take();
        buffer.reserve_exact(BUFFER_BYTES);
        let mut entries = RawDir::new(&self.descriptor, buffer.spare_capacity_mut());
        let mut batch = Listing::new();
        batch.reserve(32, 960);
        // What is left in the buffer would be lost.
        while !*has_ended && (batch.len() < BATCH_ENTRIES || !entries.is_buffer_empty()) {
            let entry = match entries.next() {
                None => {
                    *has_ended = true;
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
            let is_last = self.is_known_ext4 && entry.next_entry_cookie() == EXT4_END;
            *has_ended = is_last && entries.is_buffer_empty();
        }
        BUFFER.set(buffer);
        Ok(batch)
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

/// The descriptor holds the position, so a reader has no state of its own.
pub(super) struct Reader;

impl Reader {
    pub fn new(_: &Folder, _: Fields) -> io::Result<Reader> {
        Ok(Reader)
    }

    pub fn next_batch(&mut self, folder: &Folder) -> io::Result<Option<Listing>> {
        let mut progress = folder.progress();
        match progress.ahead.take() {
            Some(batch) => batch.map(Some),
            None if progress.has_ended => Ok(None),
            None => folder.read(&mut progress.has_ended).map(Some),
        }
    }
}
