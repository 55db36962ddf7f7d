//! Prints the files of a biGENIUS File Group, one name a line.
//!
//! `cargo run --example file_group -- examples/data ITEM .csv`

mod common;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use common::{Outcome, print_lines};
use fileselect::{FileGroup, FileSelector, FsLister};

/// Prints the files that `dir SOURCE PATTERN EXTENSION` lists, sorted by name.
#[derive(Parser)]
struct Arguments {
    folder: PathBuf,
    source: String,
    extension: String,
    /// An empty one means exactly source name and extension
    #[arg(default_value = "*", allow_hyphen_values = true)]
    pattern: String,
}

fn main() -> ExitCode {
    common::exit(run(Arguments::parse()))
}

fn run(Arguments { folder, source, extension, pattern }: Arguments) -> Outcome {
    let group = FileGroup::builder(folder, source, extension).pattern(pattern).build()?;
    let selection = group.select(&FsLister::new())?;
    print_lines(selection.iter().map(|file| file.name_bytes()))
}
