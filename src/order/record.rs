//! Sorting by a piece of each key. The piece travels with its row, so nothing is looked up.

use std::array::from_fn;
use std::ops::Range;

use super::Direction;

/// The bytes of a key that a record holds.
pub(super) const PIECE: usize = 27;

/// So few records are quicker to compare whole.
const FEW: usize = 4;
/// More records than this don't fit the cache twice.
const CACHED: usize = 8 * 1024;

/// From the highest byte down: a piece of a key, filled up with zeros; a byte for its length, which
/// is one too high if the key goes on; and four bytes for a number.
#[derive(Clone, Copy)]
pub(super) struct Record([u64; 4]);

/// The bits of each word that are not the number's.
const COMPARED: [u64; 4] = [u64::MAX, u64::MAX, u64::MAX, u64::MAX << 32];

/// For each length, the bits that a piece takes up.
static FILLED: [[u64; 4]; PIECE + 1] = {
    let mut filled = [[0; 4]; PIECE + 1];
    let mut byte = 0;
    while byte < PIECE {
        filled[byte + 1] = filled[byte];
        filled[byte + 1][byte / 8] |= 0xFF << (56 - 8 * (byte % 8));
        byte += 1;
    }
    filled
};

impl Record {
    /// For the key, or rest of a key, at `span` of `keys`.
    #[inline]
    pub fn new(keys: &[u8], span: Range<usize>, direction: Direction, number: usize) -> Self {
        let (rest, padded) = (&keys[span.start..], &mut None);
        let bytes: &[u8; 32] = rest.first_chunk().unwrap_or_else(|| {
            let padded = padded.insert([0; 32]);
            padded[..rest.len()].copy_from_slice(rest);
            padded
        });
        let (words, filled) = (bytes.as_chunks().0, &FILLED[span.len().min(PIECE)]);
        let flip = if direction == Direction::Ascending { 0 } else { u64::MAX };
        let word = |at: usize| u64::from_be_bytes(words[at]) & filled[at] ^ flip;
        let last = word(3) & COMPARED[3] ^ (span.len().min(PIECE + 1) as u64) << 32;
        Record([word(0), word(1), word(2), last | number as u64])
    }

    #[inline]
    pub fn number(&self) -> usize {
        self.0[3] as u32 as usize
    }

    /// Whether the key has more bytes than the piece.
    fn goes_on(&self) -> bool {
        let len = (self.0[3] >> 32) as u8;
        usize::from(len.min(!len)) > PIECE
    }

    #[inline]
    fn word(&self, at: usize) -> u64 {
        self.0[at % 4] & COMPARED[at % 4]
    }

    #[inline]
    fn words(&self) -> [u64; 4] {
        from_fn(|at| self.word(at))
    }
}

/// Memory that serves one sort after another.
#[derive(Default)]
pub(super) struct RecordSort {
    numbers: Vec<u64>,
    unsorted: Vec<Record>,
}

impl RecordSort {
    /// Sorts `records`, and calls `tied` with each run of equal ones, counted from `start`, and
    /// whether their keys go on.
    pub fn sort(
        &mut self,
        records: &mut [Record],
        start: usize,
        tied: &mut impl FnMut(Range<usize>, bool),
    ) {
        if records.len() <= FEW {
            records.sort_unstable_by_key(Record::words);
            return runs(records, start, Record::words, |run, at| {
                tied(at..at + run.len(), run[0].goes_on())
            });
        }
        let Some((word, bit)) = first_difference(records) else {
            return tied(start..start + records.len(), records[0].goes_on());
        };
        if records.len() > CACHED {
            let key = |record: &Record| record.word(word);
            records.sort_unstable_by_key(key);
            return runs(records, start, key, |run, at| self.sort(run, at, tied));
        }
        // Plain numbers sort twice as fast. The low bits of each say whose it is.
        let places = records.len().next_power_of_two() as u64 - 1;
        let key = |record: &Record| {
            let next = if word < 3 { record.word(word + 1) } else { 0 };
            (record.word(word) << bit | next >> 1 >> (63 - bit)) & !places
        };
        let RecordSort { numbers, unsorted } = self;
        numbers.clear();
        numbers.extend(records.iter().zip(0..).map(|(record, place)| key(record) | place));
        numbers.sort_unstable_by_key(|number| number | places);
        records.clone_into(unsorted);
        for (record, number) in records.iter_mut().zip(numbers) {
            *record = unsorted[(*number & places) as usize];
        }
        runs(records, start, key, |run, at| self.sort(run, at, tied));
    }
}

/// The word, and the bit from its top, at which `records` begin to differ.
fn first_difference(records: &[Record]) -> Option<(usize, u32)> {
    let mut differences = Record([0; 4]);
    for record in records {
        (0..4).for_each(|at| differences.0[at] |= records[0].0[at] ^ record.0[at]);
    }
    let word = (0..4).find(|&at| differences.word(at) != 0)?;
    Some((word, differences.word(word).leading_zeros()))
}

/// Calls `found` with each run of two or more records that have one key, and where it starts.
#[inline]
fn runs<K: PartialEq>(
    records: &mut [Record],
    mut start: usize,
    key: impl Fn(&Record) -> K,
    mut found: impl FnMut(&mut [Record], usize),
) {
    for run in records.chunk_by_mut(|a, b| key(a) == key(b)) {
        if run.len() > 1 {
            found(run, start);
        }
        start += run.len();
    }
}
