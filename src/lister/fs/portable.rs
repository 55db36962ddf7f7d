//! Reads a folder with the standard library.

use std::fs::ReadDir;
use std::io;
use std::path::{Path, PathBuf};

use crate::listing::{EntryKind, Listing};

const BATCH_ENTRIES: usize = 2048;

pub(super) fn prepare(folder: &Path) -> io::Result<PathBuf> {
    Ok(folder.into())
}

pub(super) struct Reader(ReadDir);

impl Reader {
    pub fn open(folder: &Path) -> io::Result<Reader> {
        folder.read_dir().map(Reader)
    }

    pub fn next_batch(&mut self) -> io::Result<Option<Listing>> {
        let mut batch = Listing::new();
        for entry in self.0.by_ref().take(BATCH_ENTRIES) {
            let entry = entry?;
            // If it fails here, it is tried again should the name match.
            let kind = entry.file_type().map_or(EntryKind::Unknown, super::kind_of);
            batch.push_name(entry.file_name().as_encoded_bytes(), kind);
        }
        Ok((!batch.is_empty()).then_some(batch))
    }
}
