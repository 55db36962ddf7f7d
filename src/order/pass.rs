//! Sorting by one key: by its opening, and where that ties, by the rest.

use std::ops::Range;

use super::Direction;
use super::level::Level;
use super::record::{PIECE, Record, RecordSort};
use crate::listing::{Arena, Listing};

/// The keys of so many rows are written and then read while they are in the cache.
const ROWS_AT_ONCE: usize = 256;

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
    /// Places in the rows: of runs that tie on the whole key, and on its opening.
    ties: Vec<Range<usize>>,
    unfinished: Vec<Range<usize>>,
}

impl<'p> Pass<'p> {
    pub fn new(level: &'p Level, direction: Direction, listing: &'p Listing) -> Self {
        let (keys, records, sort, ties, unfinished) = Default::default();
        Pass { level, direction, listing, keys, records, sort, ties, unfinished }
    }

    /// Sorts each of the `groups` of `rows`. Returns the runs that tie.
    pub fn sort(mut self, rows: &mut [usize], groups: &[Range<usize>]) -> Vec<Range<usize>> {
        self.sort_each(rows, groups, Self::sort_by_openings);
        let unfinished = std::mem::take(&mut self.unfinished);
        self.sort_each(rows, &unfinished, Self::sort_by_rests);
        self.ties
    }

    fn sort_each(
        &mut self,
        rows: &mut [usize],
        groups: &[Range<usize>],
        sort: impl Fn(&mut Self, &mut [usize], usize),
    ) {
        for some in groups.chunks(64) {
            // Small groups would each wait for their names.
            let small = some.iter().filter(|group| group.len() < 32);
            self.listing.names().warm(small.flat_map(|group| &rows[group.clone()]).copied());
            some.iter().for_each(|group| sort(self, &mut rows[group.clone()], group.start));
        }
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
            true => self.unfinished.push(run),
            false => self.ties.push(run),
        });
        rows.iter_mut().zip(&self.records).for_each(|(row, record)| *row = record.number());
    }

    fn sort_by_rests(&mut self, rows: &mut [usize], start: usize) {
        self.keys.clear();
        let skipped = self.skippable(rows);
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
        records.extend((0..rows.len()).map(|at| record(at, 0)));
        let (mut group, mut depth, mut deeper) = (0..rows.len(), 0, Vec::new());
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
        for &row in rows[1..].iter().rev() {
            if prefix.len() < LEAST_PREFIX {
                return 0;
            }
            let name = self.listing.name(row);
            if !name.starts_with(prefix) {
                prefix = &prefix[..prefix.iter().zip(name).take_while(|(a, b)| a == b).count()];
            }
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
