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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_entry_across_batches() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("sub")).unwrap();
        (0..BATCH_ENTRIES)
            .for_each(|name| std::fs::write(folder.path().join(name.to_string()), "").unwrap());

        let mut reader = Reader::open(&prepare(folder.path()).unwrap()).unwrap();
        let batches: Vec<_> = std::iter::from_fn(|| reader.next_batch().unwrap()).collect();
        let entries = batches.iter().flat_map(Listing::iter);
        let (files, others): (Vec<_>, Vec<_>) =
            entries.partition(|entry| entry.kind() == EntryKind::File);
        assert_eq!((batches.len(), files.len(), others.len()), (2, BATCH_ENTRIES, 1));
        assert_eq!((others[0].name(), others[0].kind()), ("sub".into(), EntryKind::Folder));
    }
}
