//! The tools that the crate replaces, each a thin layer that makes a plan.

mod file_folder;
mod file_group;
mod multi_flat_file;
mod row;
mod variables;

pub use file_folder::{FileFolder, FileFolderSettings};
pub use file_group::{FileGroup, FileGroupSettings};
pub use multi_flat_file::{MultiFlatFile, MultiFlatFileSettings};
pub use row::Row;

/// What Windows reads as wildcards.
const WILDCARDS: [char; 5] = ['*', '?', '<', '>', '"'];
