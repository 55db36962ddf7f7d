//! The settings of a source, as plain data. The files beside this one say what they select.

use std::time::{Duration, SystemTime};

use jiff::tz::TimeZone;

use super::marker::Marker;
use super::order::{Direction, Key};
use super::{File, Matcher};
use crate::{Collation, Condition, EntryRef, Identity, ShortNames};

/// The slow twin of a [`Selector`](crate::Selector), with the same defaults. Most fields are named
/// after the [builder's](crate::SelectorBuilder) methods.
///
/// ```
/// use fileselect::oracle::{Matcher, Query};
/// use fileselect::{Case, ShortNames, Syntax};
///
/// let query = Query {
///     includes: vec![Matcher::new(Syntax::Dir, "*.xls", Case::Insensitive).unwrap()],
///     short_names: ShortNames::Emulate,
///     ..Query::default()
/// };
/// let taken = query.select(&["c.txt", "b.xlsx", "a.xls"].into_iter().collect());
/// assert!(taken.iter().map(|file| &file.name[..]).eq([&b"a.xls"[..], b"b.xlsx"]));
/// assert!(taken[0].short_name.is_none() && taken[1].short_name.is_some());
/// ```
#[derive(Clone, Debug)]
pub struct Query {
    /// Where to look. Only a [`MultiFlatFile`](crate::MultiFlatFile) has several.
    pub parts: Vec<Part>,
    /// A [`FileGroup`](crate::FileGroup)'s source name, with which a long name must start.
    pub prefix: Option<String>,
    /// Whether to read all subfolders.
    pub recursive: bool,
    /// How many levels of subfolders to read at most.
    pub max_depth: Option<usize>,
    /// Whether wildcards follow links to folders.
    pub follow_links: bool,
    /// A file must match each of these.
    pub requires: Vec<Matcher>,
    /// It must match one of these, if there are any.
    pub includes: Vec<Matcher>,
    /// Which short names a [`Syntax::Dir`](crate::Syntax::Dir) pattern can match.
    pub short_names: ShortNames,
    /// Whether names and patterns are matched in form NFC.
    pub normalize_unicode: bool,

    /// Its long name, or its path, must match none of these.
    pub excludes: Vec<Matcher>,
    /// Whether to skip unfinished files and folders.
    pub skip_temporary: bool,
    /// Each of these values must meet its condition.
    pub conditions: Vec<(String, Condition)>,
    /// Where `today` is.
    pub time_zone: TimeZone,
    /// Its name must pass each of these.
    pub keep_name_if: Vec<fn(&str) -> bool>,
    /// Whether to skip hidden and system files.
    pub skip_hidden: bool,
    /// The least size that is wanted.
    pub min_size: Option<u64>,
    /// The greatest size that is wanted.
    pub max_size: Option<u64>,
    /// The first time that is wanted.
    pub modified_since: Option<SystemTime>,
    /// The first time that is too late.
    pub modified_before: Option<SystemTime>,
    /// The greatest age that is wanted.
    pub max_age: Option<Duration>,
    /// It must pass each of these.
    pub keep_if: Vec<fn(EntryRef<'_>) -> bool>,

    /// Each of these may remove some of the wanted files, which it gets in order.
    pub keep_among: Vec<fn(&mut Vec<File<'_>>)>,
    /// If there are keys, only the last file of this order is taken.
    pub latest: Vec<(Key, Direction)>,
    /// The values for each combination of which there is a latest file.
    pub latest_per: Vec<String>,

    /// The least age that is ready.
    pub min_age: Option<Duration>,
    /// The marker that a file waits for.
    pub done_marker: Option<Marker>,
    /// A file waits until each of these matches a file of its group.
    pub together: Vec<Matcher>,
    /// The values that the files of a group have in common.
    pub together_per: Vec<String>,
    /// The value that numbers the files.
    pub sequence: Option<String>,
    /// Whether the files after a waiting one wait too.
    pub stop_at_waiting: bool,

    /// How many files must be ready.
    pub expect_count: std::ops::RangeInclusive<usize>,
    /// What a receipt holds.
    pub identity: Identity,
    /// The keys, the weightiest first. Without any, files go by their parts and then by name.
    pub order: Vec<(Key, Direction)>,
    /// The order of names, if `order` is empty.
    pub collation: Collation,
    /// How many files to take at most.
    pub limit: Option<usize>,
}

/// A folder of a [`Query`], and what a preset looks for in it.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// The folder's path on the [`Disk`](super::Disk), in any spelling.
    pub folder: String,
    /// The preset's pattern.
    pub pattern: Option<Matcher>,
    /// The file's name, if `pattern` has no wildcards and the file must exist.
    pub named: Option<String>,
}

impl Default for Query {
    fn default() -> Self {
        Query {
            parts: vec![Part::default()],
            prefix: None,
            recursive: false,
            max_depth: None,
            follow_links: false,
            requires: Vec::new(),
            includes: Vec::new(),
            short_names: ShortNames::Reported,
            normalize_unicode: false,
            excludes: Vec::new(),
            skip_temporary: false,
            conditions: Vec::new(),
            time_zone: TimeZone::UTC,
            keep_name_if: Vec::new(),
            skip_hidden: false,
            min_size: None,
            max_size: None,
            modified_since: None,
            modified_before: None,
            max_age: None,
            keep_if: Vec::new(),
            keep_among: Vec::new(),
            latest: Vec::new(),
            latest_per: Vec::new(),
            min_age: None,
            done_marker: None,
            together: Vec::new(),
            together_per: Vec::new(),
            sequence: None,
            stop_at_waiting: false,
            expect_count: 0..=usize::MAX,
            identity: Identity::ALL,
            order: Vec::new(),
            collation: Collation::Bytes,
            limit: None,
        }
    }
}
