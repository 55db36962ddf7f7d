//! The values that have been read from one name, and from the folders above it.

use super::date::DateParts;

/// One cell for each value of a pattern. It is reused from name to name, so reading allocates
/// nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cells {
    cells: Vec<Cell>,
    /// The text values, end to end.
    text: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cell {
    Unread,
    /// The first `len` bytes are a number, date or time.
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

impl Cells {
    /// The value at `index`. It is empty unless that has been read whole.
    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        match self.cell(index) {
            Cell::Fixed { bytes, len } => &bytes[..usize::from(*len)],
            Cell::Text { start, end } => &self.text[*start..*end],
            Cell::Unread | Cell::Partial(_) => &[],
        }
    }

    #[inline]
    pub fn cell(&self, index: usize) -> &Cell {
        self.cells.get(index).unwrap_or(&Cell::Unread)
    }

    /// Starts over with `count` values, of which those in `above` are read.
    #[inline]
    pub fn reset(&mut self, above: &Cells, count: usize) {
        self.cells.clear();
        self.text.clear();
        if !above.cells.is_empty() {
            self.cells.extend_from_slice(&above.cells);
            self.text.extend_from_slice(&above.text);
        }
        self.cells.resize(count, Cell::Unread);
    }

    #[inline]
    pub fn set(&mut self, index: usize, cell: Cell) {
        self.cells[index] = cell;
    }

    #[inline]
    pub fn set_int(&mut self, index: usize, number: u64) {
        self.set(index, Cell::Fixed { bytes: (u128::from(number) << 64).to_be_bytes(), len: 8 });
    }

    #[inline]
    pub fn set_text(&mut self, index: usize, text: &[u8]) {
        let start = self.text.len();
        self.text.extend_from_slice(text);
        self.set(index, Cell::Text { start, end: self.text.len() });
    }
}
