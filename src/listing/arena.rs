//! Byte strings stored end to end.

use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct Arena {
    bytes: Vec<u8>,
    offsets: Offsets,
}

/// Where each string starts, and where the last one ends.
#[derive(Clone, Debug)]
pub(crate) enum Offsets {
    Narrow(Vec<u32>),
    /// Taken up when the bytes pass 4 GiB.
    Wide(Vec<usize>),
}

impl Default for Arena {
    fn default() -> Self {
        Arena::with_capacity(0)
    }
}

impl Arena {
    pub fn with_capacity(strings: usize) -> Self {
        let mut offsets = Vec::with_capacity(strings + 1);
        offsets.push(0);
        Arena { bytes: Vec::with_capacity(16 * strings), offsets: Offsets::Narrow(offsets) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match &self.offsets {
            Offsets::Narrow(offsets) => offsets.len() - 1,
            Offsets::Wide(offsets) => offsets.len() - 1,
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn offsets(&self) -> &Offsets {
        &self.offsets
    }

    #[inline]
    pub fn span(&self, index: usize) -> Range<usize> {
        match &self.offsets {
            Offsets::Narrow(offsets) => offsets[index] as usize..offsets[index + 1] as usize,
            Offsets::Wide(offsets) => offsets[index]..offsets[index + 1],
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        &self.bytes[self.span(index)]
    }

    #[inline]
    pub fn push(&mut self, string: &[u8]) {
        self.push_with(|bytes| bytes.extend_from_slice(string));
    }

    /// Adds the string that `write` appends to the bytes.
    #[inline]
    pub fn push_with(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        let end = self.bytes.len();
        match (&mut self.offsets, u32::try_from(end)) {
            (Offsets::Narrow(offsets), Ok(end)) => offsets.push(end),
            (Offsets::Narrow(offsets), Err(_)) => {
                let widened = offsets.iter().map(|&offset| offset as usize).chain([end]);
                self.offsets = Offsets::Wide(widened.collect());
            }
            (Offsets::Wide(offsets), _) => offsets.push(end),
        }
    }

    /// Appends the strings of `other` at `rows`.
    pub fn append(&mut self, other: &Arena, rows: &[usize]) {
        self.bytes.reserve(rows.iter().map(|&row| other.span(row).len()).sum());
        for &row in rows {
            self.push(other.get(row));
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.bytes.shrink_to_fit();
        match &mut self.offsets {
            Offsets::Narrow(offsets) => offsets.shrink_to_fit(),
            Offsets::Wide(offsets) => offsets.shrink_to_fit(),
        }
    }
}
