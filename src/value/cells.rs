//! The values that have been read from one name, and from the folders above it.

use smallvec::SmallVec;

use super::date::DateParts;
use super::types::ValueType;

/// One cell for each value of a pattern. It is reused from name to name, so reading allocates
/// nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cells {
    cells: Vec<Cell>,
    /// The text values, end to end. A walk compares these for each folder, and two empty `Vec`s
    /// are slow to compare on some CPUs, since their pointers dangle.
    text: SmallVec<u8, 16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cell {
    Unread,
    /// The first `len` bytes are a number, date or time, or short text. The rest are zero.
    Fixed {
        bytes: [u8; 16],
        len: u8,
    },
    /// A range of [`Cells::text`].
    Text {
        start: usize,
        end: usize,
    },
    /// A date that a later level of the path has more parts of.
    Partial(DateParts),
}

impl Cell {
    #[inline]
    pub fn of_int(number: u64) -> Cell {
        Cell::Fixed { bytes: (u128::from(number) << 64).to_be_bytes(), len: 8 }
    }

    #[inline]
    pub fn of_date(parts: &DateParts, of: ValueType) -> Cell {
        let (bytes, len) = parts.cell(of);
        Cell::Fixed { bytes, len: len as u8 }
    }

    /// The text in the lowest `len` bytes of `word`.
    #[inline]
    pub fn of_text(word: u64, len: usize) -> Cell {
        let text = word & !u64::MAX.unbounded_shl(8 * len as u32);
        Cell::Fixed { bytes: u128::from(text).to_le_bytes(), len: len as u8 }
    }
}

impl Cells {
    /// Nothing has been read.
    pub const NONE: &Cells = &Cells { cells: Vec::new(), text: SmallVec::new() };

    /// The value at `index`. It is empty unless that has been read whole.
    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        match self.cell(index) {
            Cell::Fixed { bytes, len } => &bytes[..usize::from(*len)],
            Cell::Text { start, end } => &self.text[*start..*end],
            Cell::Unread | Cell::Partial(_) => &[],
        }
    }

    /// Appends the value at `index`. Copying a whole array and cutting it back saves a call.
    #[inline]
    pub fn append_to(&self, index: usize, out: &mut Vec<u8>) {
        if let Cell::Fixed { bytes, len } = self.cell(index) {
            let end = out.len() + usize::from(*len);
            out.extend_from_slice(bytes);
            return out.truncate(end);
        }
        out.extend_from_slice(self.get(index));
    }

    #[inline]
    pub fn cell(&self, index: usize) -> &Cell {
        self.cells.get(index).unwrap_or(&Cell::Unread)
    }

    /// Starts over with `count` values, of which those in `above` are read.
    #[inline]
    pub fn reset(&mut self, above: &Cells, count: usize) {
        if above.cells.is_empty() && self.cells.len() == count {
            self.cells.iter_mut().for_each(|cell| *cell = Cell::Unread);
            self.text.clear();
        } else {
            self.cells.clone_from(&above.cells);
            self.cells.resize(count, Cell::Unread);
            self.text.clone_from(&above.text);
        }
    }

    #[inline]
    pub fn set(&mut self, index: usize, cell: Cell) {
        self.cells[index] = cell;
    }

    #[inline]
    pub fn set_text(&mut self, index: usize, text: &[u8]) {
        let start = self.text.len();
        self.text.extend(text);
        self.set(index, Cell::Text { start, end: self.text.len() });
    }
}

/// A cell of at most 16 bytes as a number, with its first byte as the highest.
#[inline]
pub(crate) fn cell_number(cell: &[u8]) -> u128 {
    // A copy of an unknown length would be a call, so two loads cover the cell from its ends.
    let shift = 128 - 8 * cell.len() as u32;
    if let Some((&first, &last)) = cell.first_chunk().zip(cell.last_chunk()) {
        let [first, last] = [first, last].map(|half| u128::from(u64::from_be_bytes(half)));
        return first << 64 | last << shift;
    }
    match cell.try_into() {
        Ok(date) => u128::from(u32::from_be_bytes(date)) << 96,
        Err(_) => cell.iter().rev().fold(0, |number, &byte| number >> 8 | u128::from(byte) << 120),
    }
}
