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
        Arena { bytes: Vec::new(), offsets: Offsets::Narrow(vec![0]) }
    }
}

impl Arena {
    pub fn reserve(&mut self, strings: usize, bytes: usize) {
        self.bytes.reserve(bytes);
        if let Offsets::Narrow(offsets) = &mut self.offsets {
            offsets.reserve(strings);
        }
    }

    pub fn mean_len(&self) -> usize {
        self.bytes.len() / self.len().max(1)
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

    /// Fetches the strings at `indices` into the cache. This loop is so short that dozens of its
    /// loads are under way at once, where a loop that does real work would wait for a few at a time.
    #[inline]
    pub fn warm(&self, indices: impl Iterator<Item = usize>, skip: usize) {
        /// An arena of this size is in the cache anyway.
        const SMALL: usize = 512 * 1024;
        if let (Offsets::Narrow(offsets), SMALL..) = (&self.offsets, self.bytes.len()) {
            let bytes = indices.filter_map(|index| self.bytes.get(offsets[index] as usize + skip));
            std::hint::black_box(bytes.fold(0, |all, byte| all | byte));
        }
    }

    /// Appends the strings of `other` at `rows`.
    pub fn append(&mut self, other: &Arena, rows: &[usize]) {
        /// A copy of this one size is cut back, which beats a call that has to branch on the length.
        const USUAL: usize = 64;
        self.reserve(
            rows.len(),
            rows.iter().map(|&row| other.span(row).len()).sum::<usize>() + USUAL,
        );
        for span in rows.iter().map(|&row| other.span(row)) {
            self.push_with(|bytes| match other.bytes[span.start..].first_chunk::<USUAL>() {
                Some(padded) if span.len() <= USUAL => {
                    let end = bytes.len() + span.len();
                    bytes.extend_from_slice(padded);
                    bytes.truncate(end);
                }
                _ => bytes.extend_from_slice(&other.bytes[span]),
            });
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
