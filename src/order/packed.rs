//! Sorting by dates and numbers from names, packed into one integer for each file.
//!
//! The values of one selection lie close together, so each needs few bits. Several of them and the
//! file's row usually fit in an integer, which sorts several times as fast as keys of bytes do.

use std::ops::Range;

use super::Direction;
use crate::listing::{Arena, Listing};
use crate::value::cell_number;

/// One value, as its distance from the least, without the low bits in which all agree.
struct Field<'l> {
    column: &'l Arena,
    least: u128,
    shift: u32,
    bits: u32,
    /// All of its bits if it is descending, and otherwise none.
    flip: u128,
}

impl<'l> Field<'l> {
    /// `None` unless the cells at `rows` have one length, and are short enough to be numbers.
    fn new(column: &'l Arena, direction: Direction, rows: &[usize]) -> Option<Self> {
        let len = Some(column.get(rows[0]).len()).filter(|&len| len <= size_of::<u128>())?;
        let first = cell_number(column.get(rows[0]));
        let (mut least, mut most, mut differing) = (first, first, 0);
        for &row in rows {
            let number = cell_number(Some(column.get(row)).filter(|cell| cell.len() == len)?);
            least = least.min(number);
            most = most.max(number);
            differing |= number ^ first;
        }
        let shift = differing.trailing_zeros() % u128::BITS;
        let bits = u128::BITS - ((most - least) >> shift).leading_zeros();
        let all_bits = u128::MAX.unbounded_shr(u128::BITS - bits);
        let flip = if direction == Direction::Ascending { 0 } else { all_bits };
        Some(Field { column, least, shift, bits, flip })
    }

    #[inline]
    fn get(&self, row: usize) -> u128 {
        ((cell_number(self.column.get(row)) - self.least) >> self.shift) ^ self.flip
    }
}

/// Sorts `rows`, which are at least two, by as many of the first `values` as fit. Each is a column
/// of `listing`. Returns how many these were, and the runs of rows that tie on them.
pub(super) fn sort(
    listing: &Listing,
    values: impl Iterator<Item = (usize, Direction)>,
    rows: &mut [usize],
) -> Option<(usize, Vec<Range<usize>>)> {
    let row_bits = usize::BITS - listing.len().leading_zeros();
    let mut bits = row_bits;
    let field = |(slot, direction): (usize, Direction)| {
        let field = Field::new(&listing.values()[slot], direction, rows)?;
        bits = Some(bits + field.bits).filter(|&bits| bits <= u128::BITS)?;
        Some(field)
    };
    let fields: Vec<Field<'_>> = values.map_while(field).collect();
    let pack = |row: usize| {
        let key = fields.iter().fold(0, |key, field| key << field.bits | field.get(row));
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
