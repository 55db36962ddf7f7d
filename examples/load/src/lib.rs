//! A nightly job that loads CSV files into SQLite tables, each exactly once.
//!
//! Start at [`Job::run`]. It selects from its `sources`, reads each new file from `storage` as a
//! `csv_file`, and commits the rows to a `table` with the file's receipt, which `receipts` keeps.
//! Then `archive` decides which files may leave the inbox, and `moves` moves them.

mod archive;
mod csv_file;
mod doubtful;
mod event;
mod job;
mod moves;
mod receipts;
mod sources;
mod storage;
mod table;

pub use doubtful::DoubtfulRows;
pub use event::Event;
pub use job::Job;
pub use sources::{Sources, Target};
