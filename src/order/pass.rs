//! Sorting by one key: by its opening, and where that ties, by the rest.

use std::ops::Range;

use super::level::Level;
use super::record::{PIECE, Record, RecordSort};
use super::{Direction, few};
use crate::listing::{Arena, Listing};

/// The keys of so many rows are written and then read while they are in the cache.
const ROWS_AT_ONCE: usize = 256;
const GROUPS_AT_ONCE: usize = 64;

/// A shorter prefix saves less than it costs to find.
const LEAST_PREFIX: usize = 8;

/// The memory in it serves one group of rows after another.
pub(super) struct Pass<'p> {
    level: &'p Level,
    direction: Direction,
    listing: &'p Listing,
    keys: Arena,
    records: Vec<Record>,
    sort: RecordSort,
    /// The places in the rows of the runs that tie on the whole key.
    ties: Vec<Range<usize>>,
    /// Those of the runs that tie on its opening, and how much of their names the key skips.
    unfinished: Vec<(Range<usize>, usize)>,
}

impl<'p> Pass<'p> {
    pub fn new(level: &'p Level, direction: Direction, listing: &'p Listing) -> Self {
        let (keys, records, sort, ties, unfinished) = Default::default();
        Pass { level, direction, listing, keys, records, sort, ties, unfinished }
    }

    /// Sorts each of the `groups` of `rows`. Returns the runs that tie.
    pub fn sort(mut self, rows: &mut [usize], groups: &[Range<usize>]) -> Vec<Range<usize>> {
        for some in groups.chunks(GROUPS_AT_ONCE) {
            self.warm(rows, some.iter());
            for group in some {
                let rows = &mut rows[group.clone()];
                if !few::sort(self.listing, self.level, self.direction, rows) {
                    self.sort_by_openings(rows, group.start);
                }
            }
        }
        for some in std::mem::take(&mut self.unfinished).chunks(GROUPS_AT_ONCE) {
            self.warm(rows, some.iter().map(|(group, _)| group));
            for (group, skipped) in some {
                self.sort_by_rests(&mut rows[group.clone()], group.start, *skipped);
            }
        }
        self.ties
    }

    /// Fetches the names of the small `groups`, which would otherwise each wait for theirs.
    fn warm<'g>(&self, rows: &[usize], groups: impl Iterator<Item = &'g Range<usize>>) {
        let small = groups.filter(|group| group.len() < 32);
        self.listing.names().warm(small.flat_map(|group| &rows[group.clone()]).copied());
    }

    fn sort_by_openings(&mut self, rows: &mut [usize], start: usize) {
        let (names, direction) = (self.listing.names(), self.direction);
        let skipped = self.skippable(rows);
        self.records.clear();
        self.records.reserve(rows.len());
        for some in rows.chunks(ROWS_AT_ONCE) {
            if let Level::Bytes = self.level {
                let record = |&row: &usize| {
                    let Range { start, end } = names.span(row);
                    Record::new(names.bytes(), start + skipped..end, direction, row)
                };
                self.records.extend(some.iter().map(record));
            } else {
                self.keys.clear();
                self.write_keys(some, skipped, PIECE + 1);
                let keys = &self.keys;
                let record = |(at, &row)| Record::new(keys.bytes(), keys.span(at), direction, row);
                self.records.extend(some.iter().enumerate().map(record));
            }
        }
        self.sort.sort(&mut self.records, start, &mut |run, goes_on| match goes_on {
            true => self.unfinished.push((run, skipped)),
            false => self.ties.push(run),
        });
        rows.iter_mut().zip(&self.records).for_each(|(row, record)| *row = record.number());
    }

    fn sort_by_rests(&mut self, rows: &mut [usize], start: usize, skipped: usize) {
        self.keys.clear();
        rows.chunks(ROWS_AT_ONCE).for_each(|some| self.write_keys(some, skipped, usize::MAX));
        let Pass { keys, records, direction, ties, .. } = self;
        let record = |at: usize, depth: usize| {
            Record::new(
                keys.bytes(),
                keys.span(at).start + depth..keys.span(at).end,
                *direction,
                at,
            )
        };
        records.clear();
        records.extend((0..rows.len()).map(|at| record(at, PIECE)));
        let (mut group, mut depth, mut deeper) = (0..rows.len(), PIECE, Vec::new());
        loop {
            self.sort.sort(&mut records[group.clone()], group.start, &mut |run, goes_on| {
                match goes_on {
                    true => deeper.push((run, depth + PIECE)),
                    false => ties.push(start + run.start..start + run.end),
                }
            });
            let Some(next) = deeper.pop() else { break };
            (group, depth) = next;
            records[group.clone()].iter_mut().for_each(|it| *it = record(it.number(), depth));
        }
        let unsorted = rows.to_vec();
        rows.iter_mut().zip(records).for_each(|(row, record)| *row = unsorted[record.number()]);
    }

    /// How many bytes all the names at `rows` begin with that have no bearing on their order. The
    /// files of one source often share half of their names.
    fn skippable(&self, rows: &[usize]) -> usize {
        let mut prefix = self.listing.name(rows[0]);
        prefix = &prefix[..self.level.skippable(prefix)];
        for &row in rows[1..].iter().rev() {
            if prefix.len() < LEAST_PREFIX {
                return 0;
            }
            prefix = &prefix[..few::shared_len(prefix, self.listing.name(row))];
        }
        self.level.skippable(prefix)
    }

    fn write_keys(&mut self, rows: &[usize], skipped: usize, needed: usize) {
        self.listing.names().warm(rows.iter().copied());
        self.keys.reserve(rows.len(), (rows.len() + 2) * size_of::<Record>());
        for entry in rows.iter().map(|&row| self.listing.entry(row)) {
            self.keys.push_with(|key| self.level.write_key(entry, skipped, needed, key));
        }
    }
}
