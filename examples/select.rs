//! Prints the files that a selector takes, one a line, or why each was taken or left.
//!
//! `cargo run --example select -- examples/data '*.csv' --sort 'size descending' --limit 2`

mod common;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use bytesize::ByteSize;
use clap::Parser;
use common::{Outcome, print_lines};
use fileselect::{
    Case, DoneMarker, FileSelector, FsLister, Pattern, Plan, Selector, SelectorSet, SortOrder,
};
use jiff::{SignedDuration, Timestamp};

/// Prints the files of a folder that match, in order.
#[derive(Parser)]
struct Arguments {
    /// The folder to select from
    #[arg(required_unless_present_any = ["config", "set"])]
    folder: Option<PathBuf>,
    /// Globs, or patterns that start with dir: or regex:. Without one, every file
    patterns: Vec<Pattern>,
    /// Leave the names that match this
    #[arg(long)]
    exclude: Vec<Pattern>,
    /// Ignore letter case in all patterns
    #[arg(long, short)]
    ignore_case: bool,
    /// Leave ~$*, ._*, *.part, *.tmp and the like
    #[arg(long)]
    skip_temporary: bool,
    /// Such as 1 or "10 MB"
    #[arg(long)]
    min_size: Option<ByteSize>,
    #[arg(long)]
    max_size: Option<ByteSize>,
    /// Such as 2024-01-31T00:00:00Z
    #[arg(long)]
    since: Option<Timestamp>,
    #[arg(long)]
    before: Option<Timestamp>,
    /// Such as 90s or 5m
    #[arg(long)]
    min_age: Option<SignedDuration>,
    /// Wait for a marker with this suffix, such as .done
    #[arg(long)]
    done_marker: Option<String>,
    /// Fail with fewer files than this
    #[arg(long, default_value_t = 0)]
    at_least: usize,
    /// Such as "modified descending, natural name"
    #[arg(long)]
    sort: Option<SortOrder>,
    #[arg(long)]
    limit: Option<usize>,
    /// Read the selector from a TOML, JSON or YAML file instead
    #[arg(long, conflicts_with_all = FOLDER_OPTIONS)]
    config: Option<PathBuf>,
    /// Read a set of sources from such a file, and print each file after its source and a tab
    #[arg(long, conflicts_with_all = FOLDER_OPTIONS, conflicts_with = "config")]
    set: Option<PathBuf>,
    /// Tell why each entry is taken or left
    #[arg(long)]
    explain: bool,
}

const FOLDER_OPTIONS: [&str; 14] = [
    "folder",
    "patterns",
    "exclude",
    "ignore_case",
    "skip_temporary",
    "min_size",
    "max_size",
    "since",
    "before",
    "min_age",
    "done_marker",
    "at_least",
    "sort",
    "limit",
];

fn main() -> ExitCode {
    common::exit(run(Arguments::parse()))
}

fn run(arguments: Arguments) -> Outcome {
    let lister = FsLister::new();
    if let Some(file) = &arguments.set {
        return route(&read_config(file)?, arguments.explain);
    }
    let plan: Plan = match &arguments.config {
        Some(file) => read_config(file)?,
        None => selector(&arguments)?.plan().clone(),
    };
    if arguments.explain {
        return print_lines(plan.explain(&lister)?.to_string().lines());
    }
    print_lines(plan.select(&lister)?.iter().map(|file| file.name_bytes()))
}

fn selector(arguments: &Arguments) -> Outcome<Selector> {
    let cased = |pattern: &Pattern| {
        let case = if arguments.ignore_case { Case::Insensitive } else { pattern.case() };
        Pattern::builder(pattern.syntax(), pattern.as_str()).case(case).build()
    };
    let folder = arguments.folder.as_ref().ok_or("no folder is given")?;
    let mut selector = Selector::builder(folder).expect_count(arguments.at_least..);
    for pattern in &arguments.patterns {
        selector = selector.include(cased(pattern)?);
    }
    for pattern in &arguments.exclude {
        selector = selector.exclude(cased(pattern)?);
    }
    if arguments.skip_temporary {
        selector = selector.skip_temporary();
    }
    if let Some(size) = arguments.min_size {
        selector = selector.min_size(size.as_u64());
    }
    if let Some(size) = arguments.max_size {
        selector = selector.max_size(size.as_u64());
    }
    if let Some(time) = arguments.since {
        selector = selector.modified_since(time.try_into()?);
    }
    if let Some(time) = arguments.before {
        selector = selector.modified_before(time.try_into()?);
    }
    if let Some(age) = arguments.min_age {
        selector = selector.min_age(age.try_into()?);
    }
    if let Some(suffix) = &arguments.done_marker {
        selector = selector.done_marker(DoneMarker::either(suffix));
    }
    if let Some(order) = &arguments.sort {
        selector = selector.sort(order.clone());
    }
    if let Some(files) = arguments.limit {
        selector = selector.limit(files);
    }
    Ok(selector.build()?)
}

fn route(set: &SelectorSet, explain: bool) -> Outcome {
    if explain {
        return print_lines(set.explain(&FsLister::new())?.to_string().lines());
    }
    let mut failures = Vec::new();
    for (source, selection) in set.route(&FsLister::new())?.iter() {
        match selection {
            Ok(files) => print_lines(
                files.iter().map(|file| [source.as_bytes(), b"\t", file.name_bytes()].concat()),
            )?,
            Err(error) => failures.push(format!("in {source}: {error}")),
        }
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("; ").into()) }
}

fn read_config<T: serde::de::DeserializeOwned>(file: &Path) -> Outcome<T> {
    let read = || -> Outcome<T> {
        let mut text = String::new();
        let mut reader = encoding_rs_io::DecodeReaderBytesBuilder::new();
        reader
            .utf8_passthru(true)
            .strip_bom(true)
            .build(std::fs::File::open(file)?)
            .read_to_string(&mut text)?;
        match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("toml") => Ok(toml::from_str(&text)?),
            Some("json") => Ok(serde_json::from_str(&text)?),
            Some("yaml" | "yml") => Ok(serde_norway::from_str(&text)?),
            _ => Err("its name must end in .toml, .json or .yaml".into()),
        }
    };
    read().map_err(|error| format!("cannot read `{}`: {error}", file.display()).into())
}
