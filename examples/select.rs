//! Prints the files that a selector takes, one a line, or why each was taken or left.
//!
//! `cargo run --example select -- examples/data '*.csv' --sort 'size descending' --limit 2`
//!
//! `cargo run --example select -- examples 'template:*/{table}_{year:int}.csv' --where year=2024`

mod common;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use bytesize::ByteSize;
use clap::Parser;
use common::{Outcome, print_lines};
use fileselect::{
    AnyPattern, Case, Condition, DoneMarker, FileSelector, FsLister, Latest, PathPattern, Pattern,
    Plan, SelectedFile, Selector, SelectorBuilder, SelectorSet, SortOrder,
};
use jiff::tz::TimeZone;
use jiff::{Span, SpanRelativeTo, Timestamp};

/// Prints the files of a folder that match, in order.
#[derive(Parser)]
struct Arguments {
    /// The folder to select from
    #[arg(required_unless_present_any = ["config", "set"])]
    folder: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
    /// Read the selector from a TOML, JSON or YAML file instead
    #[arg(long, conflicts_with_all = ["folder", "Options"])]
    config: Option<PathBuf>,
    /// Read a set of sources from such a file, and print each file after its source and a tab
    #[arg(long, conflicts_with_all = ["folder", "Options", "config"])]
    set: Option<PathBuf>,
    /// Tell why each entry is taken or left
    #[arg(long)]
    explain: bool,
}

#[derive(clap::Args)]
struct Options {
    /// Globs, or patterns that start with dir:, regex:, template: or literal:. One with a / is for
    /// the path below the folder, as in '**/*.csv'. Without one, every file
    patterns: Vec<AnyPattern>,
    /// Take only the files that match this too
    #[arg(long)]
    require: Vec<AnyPattern>,
    /// Skip the files that match this
    #[arg(long)]
    exclude: Vec<AnyPattern>,
    /// Ignore letter case in all patterns
    #[arg(long, short)]
    ignore_case: bool,
    /// Read the subfolders too
    #[arg(long, short)]
    recursive: bool,
    /// Read subfolders down to this depth, where 0 is the folder alone
    #[arg(long)]
    max_depth: Option<usize>,
    /// Follow links to folders
    #[arg(long)]
    follow_links: bool,
    /// Skip ~$*, ._*, *.part, *.tmp and the like
    #[arg(long)]
    skip_temporary: bool,
    /// A condition on a template's value, such as 'day=7 days ago to today'
    #[arg(long = "where", value_name = "NAME=CONDITION", value_parser = condition)]
    conditions: Vec<(String, Condition)>,
    /// Where today is, such as Europe/Zurich
    #[arg(long, value_parser = fileselect::time_zone)]
    time_zone: Option<TimeZone>,
    /// Such as 1 or "10 MB"
    #[arg(long)]
    min_size: Option<ByteSize>,
    /// As --min-size
    #[arg(long)]
    max_size: Option<ByteSize>,
    /// Such as 2024-01-31T00:00:00Z
    #[arg(long)]
    since: Option<Timestamp>,
    /// As --since
    #[arg(long)]
    before: Option<Timestamp>,
    /// Such as 90s, 5m or 2d
    #[arg(long, value_parser = age)]
    min_age: Option<Duration>,
    /// As --min-age
    #[arg(long, value_parser = age)]
    max_age: Option<Duration>,
    /// Take only the last file of this order, such as modified or '{version}'
    #[arg(long)]
    latest: Option<SortOrder>,
    /// Take a latest file for each of these values
    #[arg(long, requires = "latest", value_delimiter = ',')]
    per: Vec<String>,
    /// Wait for a marker with this suffix, such as .done, or for _SUCCESS in the folder
    #[arg(long)]
    done_marker: Option<String>,
    /// Take files in the order of this number, up to the first gap
    #[arg(long, value_name = "NAME")]
    sequence: Option<String>,
    /// Fail with fewer files than this
    #[arg(long, default_value_t = 0)]
    at_least: usize,
    /// Such as "modified descending, natural name" or '{day}'
    #[arg(long)]
    sort: Option<SortOrder>,
    /// Take only so many files
    #[arg(long)]
    limit: Option<usize>,
}

fn condition(text: &str) -> Result<(String, Condition), String> {
    let (name, condition) = text.split_once('=').ok_or("write it as in day=yesterday")?;
    Ok((name.trim().into(), condition.parse::<Condition>().map_err(|error| error.to_string())?))
}

fn age(text: &str) -> Result<Duration, jiff::Error> {
    text.parse::<Span>()?.to_duration(SpanRelativeTo::days_are_24_hours())?.try_into()
}

fn main() -> ExitCode {
    common::exit(run(Arguments::parse()))
}

fn run(arguments: Arguments) -> Outcome {
    let lister = FsLister::new();
    if let Some(file) = &arguments.set {
        return route(&read_config(file)?, arguments.explain);
    }
    let plan: Plan = match (&arguments.config, arguments.folder) {
        (Some(file), _) => read_config(file)?,
        (None, folder) => {
            selector(&folder.ok_or("no folder is given")?, arguments.options)?.plan().clone()
        }
    };
    if arguments.explain {
        return print_lines(plan.explain(&lister)?.to_string().lines());
    }
    print_lines(plan.select(&lister)?.iter().map(path_of))
}

/// The path below the folder, in bytes, since a name need not be UTF-8.
fn path_of(file: SelectedFile<'_>) -> Vec<u8> {
    let path = file.relative_path();
    let folders = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    [folders.as_bytes(), file.name_bytes()].concat()
}

fn selector(folder: &Path, options: Options) -> Outcome<Selector> {
    let cased = |pattern| if options.ignore_case { in_any_case(pattern) } else { Ok(pattern) };
    let mut builder = Selector::builder(folder).expect_count(options.at_least..);
    for pattern in options.patterns {
        builder = builder.include_any(cased(pattern)?);
    }
    for pattern in options.require {
        builder = builder.require_any(cased(pattern)?);
    }
    for pattern in options.exclude {
        builder = builder.exclude_any(cased(pattern)?);
    }
    for (name, condition) in options.conditions {
        builder = builder.where_value(&name, condition);
    }
    let builder = builder
        .with_flag(options.recursive, SelectorBuilder::recursive)
        .with(options.max_depth, SelectorBuilder::max_depth)
        .with_flag(options.follow_links, SelectorBuilder::follow_links)
        .with_flag(options.skip_temporary, SelectorBuilder::skip_temporary)
        .with(options.time_zone, SelectorBuilder::time_zone)
        .with(options.min_size.map(|size| size.as_u64()), SelectorBuilder::min_size)
        .with(options.max_size.map(|size| size.as_u64()), SelectorBuilder::max_size)
        .with(options.since.map(TryInto::try_into).transpose()?, SelectorBuilder::modified_since)
        .with(options.before.map(TryInto::try_into).transpose()?, SelectorBuilder::modified_before)
        .with(options.min_age, SelectorBuilder::min_age)
        .with(options.max_age, SelectorBuilder::max_age)
        .with(options.latest.map(|by| Latest::by(by).per(options.per)), SelectorBuilder::latest)
        .with(options.done_marker.as_deref().map(DoneMarker::either), SelectorBuilder::done_marker)
        .with(options.sequence.as_deref(), SelectorBuilder::sequence)
        .with(options.sort, SelectorBuilder::sort)
        .with(options.limit, SelectorBuilder::limit);
    Ok(builder.build()?)
}

/// Calls a builder's method only if its option was given.
trait Optional: Sized {
    fn with<T>(self, value: Option<T>, set: impl FnMut(Self, T) -> Self) -> Self {
        value.into_iter().fold(self, set)
    }

    fn with_flag(self, is_on: bool, set: fn(Self) -> Self) -> Self {
        if is_on { set(self) } else { self }
    }
}

impl Optional for SelectorBuilder {}

fn in_any_case(pattern: AnyPattern) -> Result<AnyPattern, fileselect::Error> {
    let any = Case::Insensitive;
    Ok(match pattern {
        AnyPattern::Name(it) => {
            Pattern::builder(it.syntax(), it.as_str()).case(any).build()?.into()
        }
        AnyPattern::Path(it) => {
            PathPattern::builder(it.syntax(), it.as_str()).case(any).build()?.into()
        }
    })
}

fn route(set: &SelectorSet, explain: bool) -> Outcome {
    if explain {
        return print_lines(set.explain(&FsLister::new())?.to_string().lines());
    }
    let mut failures = Vec::new();
    for (source, selection) in set.route(&FsLister::new())?.iter() {
        match selection {
            Ok(files) => print_lines(
                files.iter().map(|file| [source.as_bytes(), b"\t", &path_of(file)].concat()),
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
