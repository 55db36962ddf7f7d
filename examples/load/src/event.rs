//! What a run reports as it goes.

use std::ops::RangeInclusive;
use std::path::Path;

use fileselect::SelectedFile;

/// A step that a run has just made. It may be killed after any of them.
#[derive(Clone, Debug)]
pub enum Event<'a> {
    /// The new files are known, and have this many bytes.
    Selected { bytes: u64 },
    /// A source's sequence lacks these numbers, so its later files wait.
    Gap { source: &'a str, missing: RangeInclusive<u64> },
    /// A file is open.
    Opened(SelectedFile<'a>),
    /// Its rows have been written up to this byte, but not committed.
    Read { bytes: u64 },
    /// Its rows and its receipt are committed.
    Loaded { file: SelectedFile<'a>, rows: u64 },
    /// It changed after it was selected. It and the source's later files wait for the next run.
    Changed(SelectedFile<'a>),
    /// The moves to the archive are written down.
    MovesPlanned,
    /// A file or marker is about to leave the inbox.
    Leaving(&'a Path),
    /// It has left the inbox, and is not in its place yet.
    Left(&'a Path),
    /// It is in the archive, at this path.
    Archived(&'a Path),
}

/// Is told each [`Event`].
pub type Report<'a> = dyn FnMut(Event<'_>) + 'a;
