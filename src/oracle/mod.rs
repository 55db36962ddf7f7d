//! The rules again, as slowly and plainly as they can be written.
//!
//! Test against this module, or read it beside `docs/wildcards.md`, `docs/values.md`,
//! `docs/trees.md`, `docs/short-names.md` and `docs/orders.md`, whose rule numbers its comments cite.
//! It shares no matching or ordering code with the rest of the crate, does no I/O, and takes
//! polynomial time.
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
mod glob;
mod matcher;
mod path;
mod positions;
mod selection;
mod short_name;
mod tables;
mod template;
mod windows;

pub use collation::compare;
pub use condition::meets;
pub use matcher::Matcher;
pub use path::PathMatcher;
pub use selection::{Direction, Key, Query, Taken};
pub use short_name::{assign, candidates};
pub use template::{NamedValues, ValueTypes};
pub use windows::{dir_expression, dir_match, nt_match};
