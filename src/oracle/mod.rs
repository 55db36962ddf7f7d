//! The rules again, as slowly and plainly as they can be written.
//!
//! Test against this module, or read it beside `docs/wildcards.md`, `docs/values.md`,
//! `docs/trees.md`, `docs/short-names.md` and `docs/orders.md`, whose rule numbers its comments cite.
//! It shares no matching or ordering code with the rest of the crate, and does no I/O. It takes
//! polynomial time, except that it tries every path through a tree with links.
//!
//! A [`Query`] holds a source's settings, and a [`QuerySet`] those of a set. To follow a selection,
//! read `selection.rs`, which calls `matching.rs`, `wanted.rs` and `ready.rs` in turn.
//!
//! ```
//! use fileselect::{Collation, oracle};
//!
//! let short_name = oracle::candidates("b.xlsx").next().unwrap();
//! assert!(oracle::dir_match("*.xls", "b.xlsx", Some(&short_name)));
//! assert!(!oracle::dir_match("*.xls", "b.xlsx", None));
//! assert!(oracle::compare(Collation::Natural, "a2", "a10").is_lt());
//! ```

mod collation;
mod condition;
mod dates;
mod disk;
mod file;
mod glob;
mod head;
mod marker;
mod matcher;
mod matching;
mod named;
mod order;
mod path;
mod positions;
mod query;
mod ready;
mod receipt;
mod selection;
mod set;
mod short_name;
mod tables;
mod template;
mod temporary;
mod wanted;
mod windows;

pub use collation::compare;
pub use condition::meets;
pub use disk::Disk;
pub use file::{File, Place};
pub use marker::Marker;
pub use matcher::Matcher;
pub use named::Problem;
pub use order::{Direction, Key};
pub use path::PathMatcher;
pub use query::{Part, Query};
pub use receipt::{Run, Stamp};
pub use selection::{Answer, Taken};
pub use set::{QuerySet, Routes};
pub use short_name::{assign, candidates};
pub use template::{NamedValues, ValueTypes};
pub use windows::{dir_expression, dir_match, nt_match};
