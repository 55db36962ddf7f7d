//! Reading a selected file, and only the version of it that was selected.

mod open;
mod readers;

pub use readers::{AsyncFileReader, FileReader};
