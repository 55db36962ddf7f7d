//! The third stage: the rules about several files, and the [`Selection`] that comes of them.
//!
//! Each folder adds the files that a source wants to its [`Collector`], noting which of them still
//! wait for their age or their marker. Collectors merge in any order, so folders can be read side by
//! side. At the end, one collector applies the rest in turn: `latest`, the rules that let a file
//! wait for another, the expected count, receipts and the limit.

mod collector;
mod file;
mod finish;
mod latest;
mod markers;
mod notes;
mod overlaps;
mod ready;
mod receipt;
mod receipt_line;
mod selection;
mod table;
mod tally;
mod waiting;

pub(crate) use collector::{Collector, Keeping, Repeats};
pub use file::{OwnedFile, SelectedFile};
pub(crate) use finish::Collected;
pub(crate) use markers::{MarkerIndex, MarkerMatch};
pub(crate) use notes::Origin;
pub(crate) use overlaps::{Contested, Overlaps};
pub(crate) use ready::Readiness;
pub use receipt::Receipt;
pub(crate) use receipt::strong_etag;
pub use selection::{Files, IntoFiles, Selection};
