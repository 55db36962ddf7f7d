//! Reads a folder with the standard library.

use std::fs::ReadDir;
use std::io;

pub(super) use super::by_path::Folder;
use super::by_path::kind_of;
use crate::listing::{EntryKind, Fields, Listing};

const BATCH_ENTRIES: usize = 2048;

pub(super) struct Reader(ReadDir);

impl Reader {
    pub fn new(folder: &Folder, _: Fields) -> io::Result<Reader> {
        folder.path.read_dir().map(Reader)
    }

    pub fn next_batch(&mut self, _: &Folder) -> io::Result<Option<Listing>> {
        let mut batch = Listing::new();
        for entry in self.0.by_ref().take(BATCH_ENTRIES) {
            let entry = entry?;
            // If it fails here, it is tried again should the name match.
            let file_type = entry.file_type().ok();
            let kind = file_type.map_or(EntryKind::Unknown, kind_of);
            batch.push_name(entry.file_name().as_encoded_bytes(), kind);
            if file_type.is_some_and(|it| it.is_symlink()) {
                batch.set_link(batch.len() - 1);
            }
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

        let open = Folder::open(folder.path()).unwrap();
        let mut reader = Reader::new(&open, Fields::default()).unwrap();
        let batches: Vec<_> = std::iter::from_fn(|| reader.next_batch(&open).unwrap()).collect();
        let entries = batches.iter().flat_map(Listing::iter);
        let (files, others): (Vec<_>, Vec<_>) =
            entries.partition(|entry| entry.kind() == EntryKind::File);
        assert_eq!((batches.len(), files.len(), others.len()), (2, BATCH_ENTRIES, 1));
        assert_eq!((others[0].name(), others[0].kind()), ("sub".into(), EntryKind::Folder));
    }

    #[test]
    fn a_folder_that_is_swapped_for_another_is_noticed() {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().join("in");
        std::fs::create_dir(&path).unwrap();
        let open = Folder::open(&path).unwrap();
        assert!(open.check_unmoved().is_ok());
        std::fs::rename(&path, root.path().join("old")).unwrap();
        std::fs::create_dir(&path).unwrap();
        assert!(open.check_unmoved().is_err());
    }
}
