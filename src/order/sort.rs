//! The sort: on a few bytes of each key at a time, going deeper only among ties.

use std::ops::Range;
use std::sync::Arc;

use super::collation::{write_detail_key, write_ntfs_key};
use super::primary::write_primary_key;
use super::{Collation, Direction, Key, SortOrder, WriteKey};
use crate::listing::{Arena, EntryRef, Listing, Matches};

/// An order, spelled out as the keys to try one after another.
#[derive(Clone)]
pub(crate) struct Sorter {
    levels: Vec<(Level, Direction)>,
}

impl std::fmt::Debug for Sorter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sorter").finish_non_exhaustive()
    }
}

#[derive(Clone)]
enum Level {
    Primary { natural: bool },
    Detail { natural: bool },
    Ntfs,
    Bytes,
    Modified,
    Size,
    Custom(Arc<WriteKey>),
}

impl Level {
    fn write_keys(&self, listing: &Listing, rows: &[usize]) -> Arena {
        let mut keys = Arena::default();
        keys.reserve(rows.len(), rows.len() * (listing.names().mean_len() + 1) + 64);
        rows.iter().for_each(|&row| keys.push_with(|key| self.write_key(listing.entry(row), key)));
        keys
    }

    #[inline]
    fn write_key(&self, entry: EntryRef<'_>, key: &mut Vec<u8>) {
        match self {
            Level::Primary { natural } => write_primary_key(entry.name_bytes(), *natural, key),
            Level::Detail { natural } => write_detail_key(entry.name_bytes(), *natural, key),
            Level::Ntfs => write_ntfs_key(entry.name_bytes(), key),
            Level::Bytes => key.extend_from_slice(entry.name_bytes()),
            Level::Custom(write) => write(entry, key),
            Level::Modified | Level::Size => {
                // Every `SystemTime` fits in 96 bits.
                let number = self.number(entry).unwrap_or(0).wrapping_add(1 << 95);
                key.extend_from_slice(&number.to_be_bytes()[4..]);
            }
        }
    }

    #[inline]
    fn number(&self, entry: EntryRef<'_>) -> Option<i128> {
        match self {
            Level::Modified => Some(entry.nanos().0),
            Level::Size => entry.size().map(i128::from),
            _ => None,
        }
    }
}

/// Eleven bytes of a key, then how many of them there are (12: more follow), then a place in the
/// list that is being sorted.
#[derive(Clone, Copy)]
struct Item(u128);

impl Item {
    const BYTES: usize = 11;

    #[inline]
    fn new(keys: &Arena, place: u32, depth: usize, direction: Direction) -> Item {
        let span = keys.span(place as usize);
        let (rest, len) = (&keys.bytes()[span.start + depth..], span.len() - depth);
        let bytes = match rest.first_chunk() {
            Some(bytes) => u128::from_be_bytes(*bytes),
            None => rest.iter().rfold(0, |bytes, &byte| bytes >> 8 | u128::from(byte) << 120),
        };
        let bytes = bytes & !(u128::MAX >> (8 * len.min(Self::BYTES)));
        let chunk = bytes | (len.min(Self::BYTES + 1) as u128) << 32;
        let flip = if direction == Direction::Ascending { 0 } else { u128::MAX << 32 };
        Item(chunk ^ flip | u128::from(place))
    }

    #[inline]
    fn chunk(self) -> u128 {
        self.0 | u128::from(u32::MAX)
    }

    #[inline]
    fn place(self) -> u32 {
        self.0 as u32
    }
}

impl Sorter {
    pub fn new(order: &SortOrder) -> Sorter {
        let mut levels = Vec::new();
        for (key, direction) in &order.keys {
            let mut add = |level| levels.push((level, *direction));
            match key {
                Key::Name(Collation::Bytes) => add(Level::Bytes),
                Key::Name(Collation::Ntfs) => add(Level::Ntfs),
                Key::Name(collation) => {
                    let natural = *collation == Collation::Natural;
                    add(Level::Primary { natural });
                    add(Level::Detail { natural });
                }
                Key::Modified => add(Level::Modified),
                Key::Size => add(Level::Size),
                Key::Custom(write, _) => add(Level::Custom(write.clone())),
            }
        }
        match order.keys.last() {
            Some((Key::Name(Collation::Bytes), _)) => {}
            Some((Key::Name(_), direction)) => levels.push((Level::Bytes, *direction)),
            _ => levels.push((Level::Bytes, Direction::Ascending)),
        }
        Sorter { levels }
    }

    /// Whether entries with one name always end up side by side.
    pub fn is_by_name(&self) -> bool {
        let reads_more =
            |level: &Level| matches!(level, Level::Modified | Level::Size | Level::Custom(_));
        !self.levels.iter().any(|(level, _)| reads_more(level))
    }

    /// Sorts `rows` of `listing`, which has fewer than 2³² entries. Calls `tied` with each run of
    /// rows that are equal to the last key, and so have one name.
    pub fn sort(&self, listing: &Listing, rows: &mut [usize], tied: &mut dyn FnMut(&mut [usize])) {
        self.sort_from(0, listing, rows, tied);
    }

    fn sort_from(
        &self,
        level: usize,
        listing: &Listing,
        rows: &mut [usize],
        tied: &mut dyn FnMut(&mut [usize]),
    ) {
        let Some((key, direction)) = self.levels.get(level) else { return tied(rows) };
        // Names are their own keys. Other keys are written out, and known by their place in `rows`.
        let written = (!matches!(key, Level::Bytes)).then(|| key.write_keys(listing, rows));
        let places =
            (0..rows.len()).map(|place| if written.is_some() { place } else { rows[place] });
        let mut items: Vec<_> = places.map(|place| Item(place as u128)).collect();
        let ties = sort_items(&mut items, written.as_ref().unwrap_or(listing.names()), *direction);
        if written.is_some() {
            items.iter_mut().for_each(|item| item.0 = rows[item.place() as usize] as u128);
        }
        rows.iter_mut().zip(items).for_each(|(row, item)| *row = item.place() as usize);
        for range in ties {
            self.sort_from(level + 1, listing, &mut rows[range], tied);
        }
    }

    /// A quick test for the entries that sort after `last`.
    pub fn cutoff(&self, last: EntryRef<'_>) -> Cutoff {
        let (level, direction) = self.levels[0].clone();
        let mut key = Vec::new();
        level.write_key(last, &mut key);
        Cutoff { number: level.number(last), level, direction, key }
    }
}

/// How many bytes all the keys start with alike, up to eight. The files of one source often do.
fn shared_len(items: &[Item], keys: &Arena) -> usize {
    let mut heads = items
        .iter()
        .map(|item| keys.get(item.place() as usize).first_chunk().copied().map(u64::from_be_bytes));
    let Some(Some(first)) = heads.next() else { return 0 };
    let differences =
        heads.try_fold(0, |all, head| Some(all | (first ^ head?)).filter(|all| all >> 56 == 0));
    differences.map_or(0, |differences| differences.leading_zeros() as usize / 8)
}

/// Returns the runs of items whose keys are equal.
fn sort_items(items: &mut [Item], keys: &Arena, direction: Direction) -> Vec<Range<usize>> {
    let (mut unsorted, mut ties) = (vec![(0..items.len(), shared_len(items, keys))], Vec::new());
    while let Some((range, depth)) = unsorted.pop() {
        let mut start = range.start;
        let group = &mut items[range];
        for some in group.chunks_mut(1024) {
            keys.warm(some.iter().map(|item| item.place() as usize), depth + 8);
            some.iter_mut()
                .for_each(|item| *item = Item::new(keys, item.place(), depth, direction));
        }
        group.sort_unstable_by_key(|item| item.chunk());
        for run in group.chunk_by(|a, b| a.chunk() == b.chunk()) {
            let range = start..start + run.len();
            start = range.end;
            if run.len() == 1 {
                continue;
            } else if keys.span(run[0].place() as usize).len() > depth + Item::BYTES {
                unsorted.push((range, depth + Item::BYTES));
            } else {
                ties.push(range);
            }
        }
    }
    ties
}

/// One row for each name, in the order of their bytes. Calls `repeat` with each other row, and the
/// one that stands for it.
pub(crate) fn rows_by_name(listing: &Listing, mut repeat: impl FnMut(usize, usize)) -> Vec<usize> {
    let mut rows: Vec<_> = (0..listing.len()).collect();
    let mut repeats = Matches::none(listing.len());
    Sorter::new(&SortOrder::name(Collation::Bytes)).sort(listing, &mut rows, &mut |same| {
        for &row in &same[1..] {
            repeats.insert(row);
            repeat(row, same[0]);
        }
    });
    rows.retain(|&row| !repeats.contains(row));
    rows
}

/// The first key of the last file within a limit.
pub(crate) struct Cutoff {
    level: Level,
    direction: Direction,
    key: Vec<u8>,
    number: Option<i128>,
}

impl Cutoff {
    /// Drops from `rows` the entries that can't get within the limit any more.
    pub fn narrow(&self, listing: &Listing, rows: &mut Matches) {
        let past = match self.direction {
            Direction::Ascending => std::cmp::Ordering::Greater,
            Direction::Descending => std::cmp::Ordering::Less,
        };
        if self.number.is_some() {
            return rows
                .retain(|row| self.level.number(listing.entry(row)).cmp(&self.number) != past);
        }
        let mut key = Vec::new();
        rows.retain(|row| {
            key.clear();
            self.level.write_key(listing.entry(row), &mut key);
            key.cmp(&self.key) != past
        });
    }
}
