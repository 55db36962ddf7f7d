//! Sorting by times, sizes, and the dates and numbers in names, packed into one integer for each file.
//!
//! The numbers of one selection lie close together, so each needs few bits. Several of them and the
//! file's row usually fit in an integer, which sorts several times as fast as keys of bytes do.

use std::ops::Range;

use super::Direction;
use super::level::Level;
use crate::listing::{EntryRef, Listing};
use crate::value::cell_number;

/// One number, as its distance from the least, without the low bits in which all agree.
struct Field<'l> {
    level: &'l Level,
    least: u128,
    shift: u32,
    bits: u32,
    /// All of its bits if it is descending, and otherwise none.
    flip: u128,
}

/// The key of `entry` as a number, with its length in bytes. Only keys of one length sort as their
/// numbers do.
#[inline]
fn number(level: &Level, entry: EntryRef<'_>) -> Option<(u128, usize)> {
    let Level::Value(slot) = level else {
        return Some(((level.number(entry)? ^ i128::MIN) as u128, size_of::<u128>()));
    };
    let cell = Some(entry.cell(*slot)).filter(|cell| cell.len() <= size_of::<u128>())?;
    Some((cell_number(cell), cell.len()))
}

impl<'l> Field<'l> {
    /// `None` unless the keys at `rows` are numbers of one length.
    fn new(
        level: &'l Level,
        direction: Direction,
        listing: &Listing,
        rows: &[usize],
    ) -> Option<Self> {
        let (first, len) = number(level, listing.entry(rows[0]))?;
        let (mut least, mut most, mut differing) = (first, first, 0);
        for &row in rows {
            let (number, _) = number(level, listing.entry(row)).filter(|it| it.1 == len)?;
            least = least.min(number);
            most = most.max(number);
            differing |= number ^ first;
        }
        let shift = differing.trailing_zeros() % u128::BITS;
        let bits = ((most - least) >> shift).bit_width();
        let all_bits = u128::MAX.unbounded_shr(u128::BITS - bits);
        let flip = if direction == Direction::Ascending { 0 } else { all_bits };
        Some(Field { level, least, shift, bits, flip })
    }

    #[inline]
    fn get(&self, entry: EntryRef<'_>) -> u128 {
        let number = number(self.level, entry).map_or(self.least, |it| it.0);
        ((number - self.least) >> self.shift) ^ self.flip
    }
}

/// Sorts `rows`, which are at least two, by as many of the first `levels` as are numbers and fit.
/// Returns how many these were, and the runs of rows that tie on them.
pub(super) fn sort<'l>(
    listing: &Listing,
    levels: impl Iterator<Item = (&'l Level, Direction)>,
    rows: &mut [usize],
) -> Option<(usize, Vec<Range<usize>>)> {
    let row_bits = listing.len().bit_width();
    let mut bits = row_bits;
    let field = |(level, direction)| {
        let field = Field::new(level, direction, listing, rows)?;
        bits = Some(bits + field.bits).filter(|&bits| bits <= u128::BITS)?;
        Some(field)
    };
    let fields: Vec<Field<'_>> = levels.map_while(field).collect();
    let pack = |row: usize| {
        let key = fields.iter().fold(0, |key, it| key << it.bits | it.get(listing.entry(row)));
        key << row_bits | row as u128
    };
    let ties = match bits {
        _ if fields.is_empty() => return None,
        ..=64 => sort_packed(rows, row_bits, |row| pack(row) as u64),
        _ => sort_packed(rows, row_bits, pack),
    };
    Some((fields.len(), ties))
}

fn sort_packed<N: Copy + Ord + Into<u128>>(
    rows: &mut [usize],
    row_bits: u32,
    pack: impl Fn(usize) -> N,
) -> Vec<Range<usize>> {
    let mut numbers: Vec<N> = rows.iter().map(|&row| pack(row)).collect();
    numbers.sort_unstable();
    let row_mask = (1 << row_bits) - 1;
    rows.iter_mut().zip(&numbers).for_each(|(row, &it)| *row = (it.into() & row_mask) as usize);
    let mut end = 0;
    let runs = numbers.chunk_by(|&a, &b| a.into() ^ b.into() <= row_mask).map(|run| {
        end += run.len();
        end - run.len()..end
    });
    runs.filter(|run| run.len() > 1).collect()
}
