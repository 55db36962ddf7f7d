//! A condition with its dates worked out for one run, as a test of cells.

use std::fmt;
use std::ops::RangeInclusive;

use super::cells::{Cell, Cells, cell_number};
use super::types::ValueType;
use crate::compact_sort::CompactSort;

/// The values that a condition lets through.
#[derive(Clone, Debug)]
pub(crate) struct Allowed {
    of: ValueType,
    /// For text, sorted.
    texts: Vec<Box<[u8]>>,
    /// For the other types: ranges of [`cell_number`]s that are sorted, apart and not empty.
    ranges: Vec<RangeInclusive<u128>>,
    description: String,
}

impl Allowed {
    pub(super) fn texts(texts: Vec<String>) -> Self {
        let description = texts.join(" or ");
        let mut texts: Vec<Box<[u8]>> = texts.iter().map(|text| text.as_bytes().into()).collect();
        texts.compact_sort();
        Allowed { of: ValueType::Text, texts, ranges: Vec::new(), description }
    }

    pub(super) fn ranges(
        of: ValueType,
        mut given: Vec<RangeInclusive<u128>>,
        description: String,
    ) -> Self {
        given.retain(|range| !range.is_empty());
        given.compact_sort_by_key(|range| *range.start());
        let mut ranges: Vec<RangeInclusive<u128>> = Vec::new();
        for range in given {
            match ranges.last_mut() {
                Some(last) if range.start() <= last.end() => {
                    *last = *last.start()..=*last.end().max(range.end());
                }
                _ => ranges.push(range),
            }
        }
        Allowed { of, texts: Vec::new(), ranges, description }
    }

    /// An empty cell, which holds no value, is never allowed.
    #[inline]
    pub fn contains(&self, cell: &[u8]) -> bool {
        match self.of {
            _ if cell.is_empty() => false,
            ValueType::Text => self.texts.binary_search_by(|text| (**text).cmp(cell)).is_ok(),
            _ => {
                let key = cell_number(cell);
                self.overlaps(key, key)
            }
        }
    }

    /// Whether the value at `index` could still be allowed when the rest of the path is read.
    pub fn could_contain(&self, so_far: &Cells, index: usize) -> bool {
        match so_far.cell(index) {
            Cell::Unread => true,
            Cell::Partial(parts) => {
                let unknown = u128::MAX >> (8 * parts.known_len(self.of));
                let key = u128::from_be_bytes(parts.cell(self.of).0);
                self.overlaps(key & !unknown, key | unknown)
            }
            _ => self.contains(so_far.get(index)),
        }
    }

    #[inline]
    fn overlaps(&self, first: u128, last: u128) -> bool {
        let next = self.ranges.partition_point(|range| *range.end() < first);
        self.ranges.get(next).is_some_and(|range| *range.start() <= last)
    }
}

/// Writes the condition with its dates, such as "2026-12-26 to 2027-01-02".
impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.description)
    }
}
