//! The options that every selector has, as the user gave them.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use jiff::tz::TimeZone;

use super::windows_path::Roots;
use super::{Clause, DoneMarker, Identity, Latest, ShortNames, Together, WantedFile};
use crate::count::Count;
use crate::error::Error;
use crate::listing::{EntryRef, Fields};
use crate::order::SortOrder;
use crate::pattern::AnyPattern;
use crate::value::Resolve;

/// The builder's methods say what each means. `None` leaves a choice to the preset.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub roots: Roots,
    pub recursive: bool,
    pub max_depth: Option<usize>,
    pub follow_links: bool,
    pub includes: Vec<AnyPattern>,
    pub requires: Vec<AnyPattern>,
    pub short_names: Option<ShortNames>,
    /// Set under `normalize_unicode`. It can compile every syntax, so only a program that asks for
    /// it should have to link it.
    pub normalizer: Option<Normalizer>,
    pub excludes: Vec<AnyPattern>,
    /// Set under `skip_temporary`.
    pub temporary_files: Option<Arc<Clause>>,
    pub conditions: Vec<(Arc<str>, Arc<dyn Resolve>)>,
    pub time_zone: Option<TimeZone>,
    pub name_tests: Vec<Closure<NameTest>>,
    pub skip_hidden: Option<bool>,
    pub min_size: Option<u64>,
    pub max_size: Option<u64>,
    pub modified_since: Option<SystemTime>,
    pub modified_before: Option<SystemTime>,
    pub max_age: Option<Duration>,
    pub file_tests: Vec<Closure<FileTest>>,
    pub list_rules: Vec<Closure<ListRule>>,
    pub latest: Option<Latest>,
    pub min_age: Option<Duration>,
    pub done_marker: Option<DoneMarker>,
    pub together: Option<Together>,
    pub sequence: Option<Arc<str>>,
    pub stop_at_waiting: bool,
    pub expect_count: Option<Count>,
    pub identity: Option<Identity>,
    pub sort: Option<SortOrder>,
    pub limit: Option<usize>,
    pub with_metadata: bool,
    #[cfg(feature = "serde")]
    pub extra: Option<serde_json::Map<String, serde_json::Value>>,
}

type NameTest = dyn Fn(&str) -> bool + Send + Sync;
type FileTest = dyn Fn(EntryRef<'_>) -> bool + Send + Sync;
type ListRule = dyn Fn(&mut Vec<WantedFile<'_>>) + Send + Sync;

impl Options {
    pub fn normalizes(&self) -> bool {
        self.normalizer.is_some()
    }

    /// What has to be known of each file whose name passes.
    pub fn fields(&self) -> Fields {
        let all = self.with_metadata || !self.file_tests.is_empty() || !self.list_rules.is_empty();
        let current = self.min_age.or(self.max_age).is_some() || self.done_marker.is_some();
        let own = Fields {
            size: all || self.min_size.or(self.max_size).is_some(),
            modified: all || current || self.modified_since.or(self.modified_before).is_some(),
            current,
        };
        self.orders().map(SortOrder::fields).fold(own, |all, more| all | more)
    }

    pub fn orders(&self) -> impl Iterator<Item = &SortOrder> {
        self.sort.iter().chain(self.latest.iter().map(|latest| &latest.by))
    }

    /// Whether one file's fate can depend on others', apart from its marker, the count and the
    /// limit. All wanted files are then kept until the end.
    pub fn compares_files(&self) -> bool {
        !self.list_rules.is_empty() || self.latest.is_some() || self.waits_for_others()
    }

    /// Whether a file can wait because another does, or is missing.
    pub fn waits_for_others(&self) -> bool {
        self.together.is_some() || self.sequence.is_some() || self.stop_at_waiting
    }

    /// The options that need no more than a name or a path.
    pub fn for_names_alone(&self) -> Options {
        let all = self.clone();
        Options {
            roots: all.roots,
            recursive: all.recursive,
            max_depth: all.max_depth,
            includes: all.includes,
            requires: all.requires,
            short_names: all.short_names,
            normalizer: all.normalizer,
            excludes: all.excludes,
            temporary_files: all.temporary_files,
            conditions: all.conditions,
            time_zone: all.time_zone,
            name_tests: all.name_tests,
            ..Options::default()
        }
    }
}

type Normalizer = fn(&Clause) -> Result<Clause, Error>;

/// A rule of the caller's own.
pub(crate) struct Closure<F: ?Sized>(pub Arc<F>);

impl<F: ?Sized> Clone for Closure<F> {
    fn clone(&self) -> Self {
        Closure(self.0.clone())
    }
}

impl<F: ?Sized> fmt::Debug for Closure<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Closure").finish_non_exhaustive()
    }
}
