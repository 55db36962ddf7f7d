//! The fourth stage: many sources in one folder, and who owns each file.
//!
//! A [`Reader`] is one part of a source in one folder. A folder is read once for all its
//! [`Readers`]: their [`Dispatcher`] offers each name to the few that could want it, and a
//! [`Sifting`] takes each of them through the filters and into its source's collector. A source on
//! its own goes the same way, as a folder with one reader.

mod batch;
mod claims;
mod dispatch;
mod lookups;
mod ownership;
mod readers;
mod run;
mod sifting;

pub(crate) use batch::Batch;
pub(crate) use claims::Leftovers;
pub(crate) use dispatch::Dispatcher;
pub(crate) use lookups::{Examined, Lookup};
pub(crate) use readers::{Reader, Readers};
pub(crate) use run::Run;
pub(crate) use sifting::{Sifted, Sifting};
