//! Which files does a source load, and in which order?

mod case;
mod engine;
mod error;
mod lister;
mod listing;
mod location;
pub mod oracle;
mod order;
mod pattern;
mod preset;
#[cfg(test)]
mod proof;
mod select;
pub mod short_name;
#[cfg(any(test, feature = "proptest"))]
pub mod testkit;

pub use case::Case;
pub use error::{Error, ErrorKind, PatternProblem};
#[cfg(feature = "fs")]
pub use lister::FsLister;
pub use lister::{
    AsyncDirectoryLister, BatchStream, Batches, BoxFuture, DirectoryLister, ListRequest,
    MemoryLister,
};
pub use listing::{Entry, EntryKind, EntryRef, Fields, Listing, Matches};
pub use location::Location;
pub use order::{Collation, SortKey, SortOrder};
pub use pattern::{Captures, Pattern, PatternBuilder, Syntax};
pub use preset::{FileGroup, FileGroupSettings, MultiFlatFile, MultiFlatFileSettings};
pub use select::{
    Context, DoneMarker, Explained, Explanation, Failure, FileSelector, Files, NearMiss, Plan,
    Receipt, RoutedFile, Routing, Rule, SelectedFile, Selection, Selector, SelectorBuilder,
    SelectorSet, SelectorSetBuilder, ShortNames, Verdict,
};
