//! The first stage: a source's settings, checked and compiled. Nothing here knows about a run.
//!
//! A [`SelectorBuilder`] gathers [`Options`]. A preset adds a [`Search`] for each *part* of the
//! source, which is one folder and what to look for there. [`Rules::new`] checks all that, and
//! compiles the patterns into *clauses*. The later stages read only the [`Rules`].
//!
//! A new option is a field of `Options`, a method of the builder, and a few lines in the stage that
//! applies it.

mod builder;
mod check;
mod clause;
mod groups;
mod identity;
mod marker;
mod options;
mod rules;
mod short_names;
mod temporary;
mod values;
mod wanted_file;
mod windows_path;

pub use builder::SelectorBuilder;
pub(crate) use clause::{Alternative, Clause, Lookup, Role, Test};
pub use groups::{Latest, Together};
pub use identity::Identity;
pub use marker::DoneMarker;
pub(crate) use options::Options;
pub(crate) use rules::{Defaults, Part, Rules, Search, Source};
pub use short_names::ShortNames;
pub(crate) use temporary::is_temporary_folder;
pub use wanted_file::WantedFile;
pub(crate) use windows_path::{SEPARATORS, TypedFolder, drive_of};
