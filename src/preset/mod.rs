//! The tools that the crate replaces, each a thin layer that makes a plan.

mod file_group;
mod multi_flat_file;
mod windows_path;

pub use file_group::{FileGroup, FileGroupSettings};
pub use multi_flat_file::{MultiFlatFile, MultiFlatFileSettings};

/// What Windows reads as wildcards.
const WILDCARDS: [char; 5] = ['*', '?', '<', '>', '"'];
/// What Windows reads as path separators.
const SEPARATORS: [char; 2] = ['\\', '/'];
