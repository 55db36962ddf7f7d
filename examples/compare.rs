//! For a team that is leaving Windows: what changes when a `dir` pattern becomes a glob?
//!
//! `cargo run --example compare -- examples/data 'item*.csv' 'ITEM*.csv'`

mod common;

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use common::{Outcome, print_lines};
use fileselect::{
    Collation, FileSelector, FsLister, Pattern, Selection, Selector, ShortNames, SortOrder,
};

/// Compares `dir /O:N` with a glob whose files are sorted by their bytes.
#[derive(Parser)]
struct Arguments {
    folder: PathBuf,
    dir_pattern: String,
    /// By default, the same text
    glob: Option<String>,
}

fn main() -> ExitCode {
    common::exit(run(Arguments::parse()))
}

fn run(Arguments { folder, dir_pattern, glob }: Arguments) -> Outcome {
    let glob = Selector::builder(&folder)
        .include(Pattern::glob(glob.as_ref().unwrap_or(&dir_pattern))?)
        .build()?;
    let dir = Selector::builder(&folder)
        .include(Pattern::dir(dir_pattern)?)
        .short_names(ShortNames::Emulate)
        .skip_hidden(true)
        .sort(SortOrder::name(Collation::Dir))
        .build()?;
    let (by_dir, by_glob) = (dir.select(&FsLister::new())?, glob.select(&FsLister::new())?);

    let mut lines = Vec::new();
    let dir_order = shared("dir", &by_dir, (&glob, &by_glob), &mut lines);
    let glob_order = shared("the glob", &by_glob, (&dir, &by_dir), &mut lines);
    for (place, (a, b)) in (1..).zip(dir_order.iter().zip(&glob_order)).filter(|(_, (a, b))| a != b)
    {
        lines.push(format!("place {place} of the shared files: {a:?} by dir, {b:?} by the glob"));
    }
    if lines.is_empty() {
        lines.push(format!("the same {} files in the same order", by_dir.len()));
    }
    print_lines(lines)
}

/// The files of `ours` that the other takes too, in our order. The rest go into `lines`.
fn shared(
    who: &str,
    ours: &Selection,
    (other, theirs): (&Selector, &Selection),
    lines: &mut Vec<String>,
) -> Vec<String> {
    let theirs: HashSet<_> = theirs.iter().map(|file| file.name_bytes()).collect();
    let (both, only): (Vec<_>, Vec<_>) =
        ours.iter().partition(|file| theirs.contains(file.name_bytes()));
    for file in only {
        let reason = match (
            file.taken_by_short_name(),
            other.explain_name(&file.name()).verdict(&file.name()),
        ) {
            (Some(short_name), _) => format!("by its short name {short_name}"),
            (None, Some(verdict)) if !verdict.is_taken() => verdict.to_string(),
            (None, _) => "a hidden or system file".to_owned(),
        };
        lines.push(format!("only {who} takes {:?}: {reason}", file.name()));
    }
    both.iter().map(|file| file.name().into()).collect()
}
