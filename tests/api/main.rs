//! The crate as its users call it.

mod config;
mod corners;
#[cfg(feature = "fs")]
mod disk;
#[cfg(all(unix, feature = "fs"))]
mod examples;
mod explain;
mod file_folder;
mod file_group;
#[cfg(all(unix, feature = "fs"))]
mod links;
mod multi_flat_file;
mod nightly;
mod paths;
mod patterns;
mod receipts;
mod released;
mod selector;
mod set;
mod support;
#[cfg(feature = "fs")]
mod tour;
mod tour_of_trees;
mod trees;
mod typed;
mod values;
#[cfg(all(windows, feature = "fs"))]
mod windows;
