//! The options that every selector has, as the user gave them.

use std::fmt;
use std::ops::{Bound, RangeBounds};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::{DoneMarker, ShortNames};
use crate::listing::{EntryRef, Fields};
use crate::order::SortOrder;
use crate::pattern::Pattern;

/// `None` leaves a choice to the preset.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub includes: Vec<Pattern>,
    pub excludes: Vec<Pattern>,
    pub short_names: Option<ShortNames>,
    pub normalize_unicode: bool,
    pub skip_temporary: bool,
    pub skip_hidden: Option<bool>,
    pub min_size: Option<u64>,
    pub max_size: Option<u64>,
    pub modified_since: Option<SystemTime>,
    pub modified_before: Option<SystemTime>,
    pub min_age: Option<Duration>,
    pub closures: Vec<Closure>,
    pub done_marker: Option<DoneMarker>,
    pub expect: Option<Count>,
    pub sort: Option<SortOrder>,
    pub limit: Option<usize>,
    pub with_metadata: bool,
}

impl Options {
    /// What has to be known of each file whose name matches.
    pub fn fields(&self) -> Fields {
        let timed = self.modified_since.is_some()
            || self.modified_before.is_some()
            || self.min_age.is_some()
            || self.done_marker.is_some();
        let sized = self.min_size.is_some() || self.max_size.is_some();
        let own =
            Fields { size: sized || self.with_metadata, modified: timed || self.with_metadata };
        let others = self.closures.iter().map(|closure| closure.fields);
        others.chain(self.sort.as_ref().map(SortOrder::fields)).fold(own, |all, more| all | more)
    }
}

/// The caller's own filter.
#[derive(Clone)]
pub(crate) struct Closure {
    pub keep: Arc<dyn Fn(EntryRef<'_>) -> bool + Send + Sync>,
    pub fields: Fields,
}

impl fmt::Debug for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Closure").finish_non_exhaustive()
    }
}

/// How many files are expected to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Count {
    pub min: usize,
    pub max: Option<usize>,
}

impl Count {
    pub fn new(range: impl RangeBounds<usize>) -> Count {
        let min = match range.start_bound() {
            Bound::Included(&min) => min,
            Bound::Excluded(&below) => below.saturating_add(1),
            Bound::Unbounded => 0,
        };
        match range.end_bound() {
            Bound::Included(&max) => Count { min, max: Some(max) },
            Bound::Excluded(0) => Count { min: min.max(1), max: Some(0) }, // as empty as the range
            Bound::Excluded(&above) => Count { min, max: Some(above - 1) },
            Bound::Unbounded => Count { min, max: None },
        }
    }

    pub fn allows(self, found: usize) -> bool {
        self.min <= found && self.max.is_none_or(|max| found <= max)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files = if self.max.unwrap_or(self.min) == 1 { "file" } else { "files" };
        match (self.min, self.max) {
            (min, None) => write!(f, "at least {min} {files}"),
            (min, Some(max)) if min == max => write!(f, "exactly {max} {files}"),
            (0, Some(max)) => write!(f, "at most {max} {files}"),
            (min, Some(max)) => write!(f, "{min} to {max} {files}"),
        }
    }
}
