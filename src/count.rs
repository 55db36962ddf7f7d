//! The number of files that a source expects.

use std::fmt;
use std::ops::{Bound, RangeBounds};

/// How many files are expected to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The fewest.
    pub min: usize,
    /// The most, if there is such a bound.
    pub max: Option<usize>,
}

impl Count {
    pub(crate) fn new(range: impl RangeBounds<usize>) -> Count {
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

    pub(crate) fn allows(self, found: usize) -> bool {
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
