//! Which files does an ETL source load, and in which order?
//!
//! `fileselect` gives the answer that Windows' `dir`, biGENIUS, SSIS or Lobster would give, on any
//! system, and does no I/O but through the [`DirectoryLister`] that you hand it.
//!
//! ```
//! use fileselect::{FileGroup, FileSelector, MemoryLister};
//!
//! // `FsLister::new()` reads real folders.
//! let inbox = ["ITEMS.csv", "OTHER.csv", "item_2024.csv", "ITEM.csv"].into_iter().collect();
//! let lister = MemoryLister::new().folder("in", inbox);
//!
//! let selection = FileGroup::builder("in", "ITEM", ".csv").build()?.select(&lister)?;
//! assert!(selection.names().eq(["ITEM.csv", "item_2024.csv", "ITEMS.csv"]));
//! for file in &selection {
//!     println!("{}", file.location()); // `file.path()` opens it
//! }
//! # Ok::<(), fileselect::Error>(())
//! ```
//!
//! # Where to start
//!
//! | To | Use |
//! | --- | --- |
//! | Select by your own patterns, filters and order | [`Selector`], and the options of [`SelectorBuilder`] |
//! | Move a source from biGENIUS, SSIS or Lobster | [`FileGroup`], [`MultiFlatFile`], [`FileFolder`] |
//! | Read subfolders or partitions | [`SelectorBuilder::recursive`], [`PathPattern`] |
//! | Filter, sort or group by a date or number in the names | [`Pattern::template`], [`Condition`], [`Latest`] |
//! | Serve many sources from one pass over a folder | [`SelectorSet`] |
//! | Find out why a file was or wasn't loaded | [`FileSelector::explain`] |
//! | Load only what is new | [`Context`] and [`Receipt`] |
//! | Test names, a [`Listing`] or an Arrow column | [`Pattern`] |
//! | Read from a store of your own | [`DirectoryLister`] or [`AsyncDirectoryLister`] |
//! | Read from SFTP, a Windows share, S3, GCS, Azure, WebDAV or HTTP | the `fileselect-remote` crate |
//! | Check your own matcher against the rules | [`oracle`], and `testkit` |
//!
//! # A selector of your own
//!
//! The two oldest finished exports that aren't loaded yet:
//!
//! ```
//! use fileselect::{Context, Entry, FileSelector, MemoryLister, Pattern, Selector, SortOrder};
//! use std::time::{Duration, SystemTime};
//!
//! let selector = Selector::builder("in")
//!     .include(Pattern::glob("export_*.{csv,txt}")?)
//!     .skip_temporary()
//!     .min_age(Duration::from_mins(1))
//!     .sort(SortOrder::modified())
//!     .limit(2)
//!     .build()?;
//!
//! let files = [("export_a.csv", 500), ("export_b.txt", 900), ("export_c.csv", 700), ("export_d.csv", 2)];
//! let files = files.map(|(name, age)| {
//!     Entry::file(name).size(1).modified(SystemTime::now() - Duration::from_secs(age))
//! });
//! let lister = MemoryLister::new().folder("in", files.into_iter().collect());
//! let context = Context::new().already_loaded(|receipt| receipt.path().ends_with("export_c.csv"));
//!
//! assert!(selector.select_with(&lister, &context)?.names().eq(["export_b.txt", "export_a.csv"]));
//! let why = selector.explain_with(&lister, &context)?;
//! assert_eq!(why.verdict("export_d.csv").unwrap().to_string(), "under the minimum age");
//! # Ok::<(), fileselect::Error>(())
//! ```
//!
//! # What always holds
//!
//! - A [`Pattern`] matches one whole name, and a [`PathPattern`] one whole path below the folder. The
//!   folder is literal text. Only files are selected, and a link to a file counts as that file.
//! - A selection is whole or an [`Error`]. A missing folder, a listing that breaks off, or a size or
//!   time that the lister can't give never looks like "no files".
//! - Every order is total, so the result doesn't depend on the order that a lister gives.
//! - A name is bytes. One that isn't UTF-8 is matched as [`String::from_utf8_lossy`] reads it, and
//!   [`SelectedFile::path`] is still exact.
//!
//! # Features
//!
//! | Feature | Default | Brings |
//! | --- | --- | --- |
//! | `fs` | yes | `FsLister`. Without it the crate does no I/O, and builds for wasm |
//! | `fancy-regex` | yes | [`FileFolder`] filters with look-around, back-references or atomic groups |
//! | `time-zones` | yes | Zones by name for [`time_zone`], from a copy of the IANA database. `serde` turns it on |
//! | `serde` | no | Selectors and sets from TOML, JSON or YAML; receipts and explanations as data |
//! | `proptest` | no | `testkit`: strategies and checks for other crates' matchers and listers |

mod case;
mod collect;
mod compact_sort;
#[cfg(feature = "serde")]
mod config;
mod count;
mod engine;
mod error;
mod explain;
mod filter;
mod folder;
mod lister;
mod listing;
mod location;
mod normal_form;
pub mod oracle;
mod order;
mod pattern;
mod plan;
mod prefetch;
mod preset;
mod route;
mod selector;
pub mod short_name;
#[cfg(any(test, feature = "proptest"))]
pub mod testkit;
#[cfg(test)]
mod tests;
mod text;
mod value;
mod verdict;
mod walk;

pub use case::Case;
pub use collect::{Files, IntoFiles, OwnedFile, Receipt, SelectedFile, Selection};
pub use count::Count;
pub use error::{Error, ErrorKind, PatternProblem, Sought};
pub use explain::{Explained, Explanation, Failure};
#[cfg(feature = "fs")]
pub use lister::FsLister;
pub use lister::{
    AsyncDirectoryLister, BatchStream, Batches, BoxFuture, DirectoryLister, ListRequest,
    MemoryLister, Tree,
};
pub use listing::{Entry, EntryKind, EntryRef, Fact, Fields, Listing, Matches};
pub use location::Location;
pub use order::{Collation, SortKey, SortOrder};
pub use pattern::{
    AnyPattern, Captures, PathPattern, PathPatternBuilder, Pattern, PatternBuilder, Syntax,
};
pub use plan::{DoneMarker, Identity, Latest, SelectorBuilder, ShortNames, Together, WantedFile};
pub use preset::{
    FileFolder, FileFolderSettings, FileGroup, FileGroupSettings, MultiFlatFile,
    MultiFlatFileSettings, Row,
};
pub use selector::{
    FileSelector, IntoSelections, Plan, PlanSettings, RoutedFile, Routing, Selections, Selector,
    SelectorSet, SelectorSetBuilder,
};
pub use value::{BadValue, Condition, Value, ValueType, Values, time_zone};
pub use verdict::{Figures, NearMiss, Rule, Verdict};
pub use walk::Context;

/// The crate whose dates, times and zones this one takes and gives.
pub use jiff;

/// Runs the examples in the manual.
#[cfg(all(doctest, feature = "fs"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/bigenius.md")]
#[doc = include_str!("../docs/config.md")]
#[doc = include_str!("../docs/extending.md")]
#[doc = include_str!("../docs/lobster.md")]
#[doc = include_str!("../docs/nightly.md")]
#[doc = include_str!("../docs/selecting.md")]
#[doc = include_str!("../docs/ssis.md")]
#[doc = include_str!("../docs/trees.md")]
#[doc = include_str!("../docs/values.md")]
struct Manual;
