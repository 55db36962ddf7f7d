//! What a collector knows about a file beyond its entry: where it came from, and how it was judged.

use std::sync::Arc;

use crate::filter::TakenBy;
use crate::folder::Folder;
use crate::listing::Column;
use crate::verdict::Rejection;

/// Where some files came from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Origin {
    pub folder: Arc<Folder>,
    /// The same for every way of reaching one real folder. It means nothing outside its run.
    pub folder_id: usize,
    pub part: usize,
}

/// What only some selections know about their files, by row.
#[derive(Clone, Default)]
pub(crate) struct Notes {
    pub taken_by: Column<TakenBy>,
    /// How much of a file's name stands before the suffix in its marker's.
    pub marker_stems: Column<Option<u32>>,
    /// Its marker's name, if the suffix there is in another case than the setting.
    pub marker_names: Column<Option<Box<[u8]>>>,
    /// Why it is not ready.
    pub waits: Column<Option<Box<Rejection>>>,
    /// The further parts that named it.
    pub repeats: Column<Vec<Origin>>,
    /// Its row in the folder's listing, if the run keeps the files that it skips.
    pub listed_rows: Column<usize>,
}

impl Notes {
    pub const NONE: &Notes = &Notes {
        taken_by: Column::new(),
        marker_stems: Column::new(),
        marker_names: Column::new(),
        waits: Column::new(),
        repeats: Column::new(),
        listed_rows: Column::new(),
    };

    /// Notes that the file at `row` has the marker `name`, whose first `stem_len` bytes are the file's.
    pub fn set_marker(&mut self, row: usize, (name, stem_len): (&[u8], usize), suffix: &str) {
        match u32::try_from(stem_len).ok().filter(|_| name[stem_len..] == *suffix.as_bytes()) {
            Some(stem_len) => self.marker_stems.set(row, Some(stem_len)),
            None => self.marker_names.set(row, Some(name.into())),
        }
    }

    /// Copies `rows` of `other` to the rows from `start` on.
    pub fn copy(&mut self, start: usize, other: &Notes, rows: &[usize]) {
        self.taken_by.copy(start, &other.taken_by, rows);
        self.marker_stems.copy(start, &other.marker_stems, rows);
        self.marker_names.copy(start, &other.marker_names, rows);
        self.waits.copy(start, &other.waits, rows);
        self.repeats.copy(start, &other.repeats, rows);
        self.listed_rows.copy(start, &other.listed_rows, rows);
    }
}
