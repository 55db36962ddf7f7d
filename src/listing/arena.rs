//! Byte strings stored end to end.

use std::ops::Range;

use crate::prefetch::prefetch_item;

/// Short strings are all copied as this many bytes, which beats a branch on their lengths.
pub(super) const SPILL: usize = 64;

/// From this many neighbours on, it is quicker to copy them as one.
const LONG_RUN: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Arena {
    bytes: Vec<u8>,
    offsets: Offsets,
}

/// Where each string starts, and where the last one ends. Empty if there are no strings.
#[derive(Clone, Debug)]
pub(crate) enum Offsets {
    Narrow(Vec<u32>),
    /// Taken up when the bytes pass 4 GiB.
    Wide(Vec<usize>),
}

impl Default for Arena {
    fn default() -> Self {
        Arena { bytes: Vec::new(), offsets: Offsets::Narrow(Vec::new()) }
    }
}

impl Arena {
    pub fn reserve(&mut self, strings: usize, bytes: usize) {
        self.bytes.reserve(bytes);
        if let Offsets::Narrow(offsets) = &mut self.offsets {
            offsets.reserve(strings + 1);
        }
    }

    /// Forgets the strings, and keeps their room.
    pub fn clear(&mut self) {
        self.bytes.clear();
        match &mut self.offsets {
            Offsets::Narrow(offsets) => offsets.clear(),
            Offsets::Wide(offsets) => offsets.truncate(1),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match &self.offsets {
            Offsets::Narrow(offsets) => offsets.len().saturating_sub(1),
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

    /// Where the strings at `indices` lie. There is at least one.
    pub fn stretch(&self, indices: Range<usize>) -> Range<usize> {
        self.span(indices.start).start..self.span(indices.end - 1).end
    }

    /// The length of the shortest string at `indices`.
    #[inline]
    pub fn shortest(&self, indices: Range<usize>) -> usize {
        match &self.offsets {
            Offsets::Narrow(offsets) => {
                let ends = &offsets[indices.start + 1..=indices.end];
                let lengths = offsets[indices].iter().zip(ends).map(|(start, end)| end - start);
                lengths.fold(u32::MAX, u32::min) as usize
            }
            Offsets::Wide(_) => indices.map(|index| self.span(index).len()).min().unwrap_or(0),
        }
    }

    #[inline]
    pub fn push(&mut self, string: &[u8]) {
        self.push_with(|bytes| bytes.extend_from_slice(string));
    }

    /// Adds the string that `write` appends to the bytes.
    #[inline]
    pub fn push_with(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        if let Offsets::Narrow(offsets) = &mut self.offsets
            && offsets.is_empty()
        {
            offsets.push(0);
        }
        write(&mut self.bytes);
        let end = self.bytes.len();
        if u32::try_from(end).is_err() {
            self.widen();
        }
        match &mut self.offsets {
            Offsets::Narrow(offsets) => offsets.push(end as u32),
            Offsets::Wide(offsets) => offsets.push(end),
        }
    }

    /// Fetches the strings at `indices` into the cache. This loop is so short that dozens of its
    /// loads are under way at once, where a loop that does real work would wait for a few at a
    /// time.
    #[inline]
    pub fn warm(&self, indices: impl Iterator<Item = usize>) {
        /// An arena of this size is in the cache anyway.
        const SMALL: usize = 512 * 1024;
        if let (Offsets::Narrow(offsets), SMALL..) = (&self.offsets, self.bytes.len()) {
            let byte = |offset: u32| self.bytes.get(offset as usize).copied().unwrap_or(0);
            let touch = |all, index: usize| {
                let (start, end) = (offsets[index], offsets[index + 1]);
                all | byte(start) | byte(start.midpoint(end)) | byte(end)
            };
            std::hint::black_box(indices.fold(0, touch));
        }
    }

    /// Appends the strings of `other` at `rows`.
    pub fn append(&mut self, other: &Arena, rows: &[usize]) {
        let mut end = self.bytes.len();
        let len = self.extend_offsets(rows.iter().map(|&row| other.span(row).len()));
        let follows = |a: &usize, b: &usize| a + 1 == *b;
        let gaps = rows.array_windows().filter(|[a, b]| !follows(a, b)).count();
        if gaps < rows.len() / LONG_RUN {
            for run in rows.chunk_by(follows) {
                let bytes = &other.bytes[other.stretch(run[0]..run[0] + run.len())];
                self.bytes.extend_from_slice(bytes);
            }
            return;
        }
        self.bytes.resize(len + SPILL, 0);
        for some in rows.chunks(1024) {
            other.warm(some.iter().copied());
            some.iter().for_each(|&row| end = self.overwrite(end, other, row));
        }
        self.bytes.truncate(len);
    }

    /// Adds the offsets of some strings, and reserves their bytes. Returns where they will end.
    fn extend_offsets(&mut self, lengths: impl Iterator<Item = usize> + Clone) -> usize {
        let (start, mut end) = (self.bytes.len(), self.bytes.len());
        if let Offsets::Narrow(offsets) = &mut self.offsets {
            offsets.reserve(lengths.size_hint().0 + 1);
            offsets.resize(offsets.len().max(1), 0);
            let before = offsets.len();
            offsets.extend(lengths.clone().map(|len| {
                end += len;
                end as u32
            }));
            if u32::try_from(end).is_err() {
                offsets.truncate(before);
                self.widen();
            }
        }
        if let Offsets::Wide(offsets) = &mut self.offsets {
            end = start;
            offsets.extend(lengths.map(|len| {
                end += len;
                end
            }));
        }
        self.bytes.reserve(end - start + SPILL);
        end
    }

    /// Appends `count` strings of zeros, of which the first has all the `bytes`.
    /// [`set_end`](Self::set_end) then shares those out.
    pub fn extend_with_room(&mut self, count: usize, bytes: usize) {
        let end = self.extend_offsets((0..count).map(|at| if at == 0 { bytes } else { 0 }));
        self.bytes.resize(end, 0);
    }

    /// Starts to fetch what is written when the string at `index` is copied to `start`.
    #[inline]
    pub fn prefetch_room(&self, index: usize, start: usize) {
        prefetch_item(&self.bytes, start);
        prefetch_item(&self.bytes, start + SPILL - 1);
        if let Offsets::Narrow(offsets) = &self.offsets {
            prefetch_item(offsets, index + 1);
        }
    }

    /// Moves the border between the string at `index` and the next.
    #[inline]
    pub fn set_end(&mut self, index: usize, end: usize) {
        match &mut self.offsets {
            Offsets::Narrow(offsets) => offsets[index + 1] = end as u32,
            Offsets::Wide(offsets) => offsets[index + 1] = end,
        }
    }

    /// Copies a string of `other` to the bytes from `start` on, and returns where it ends. Up to
    /// [`SPILL`] bytes after that, which must be there, are overwritten too.
    #[inline(always)]
    pub fn overwrite(&mut self, start: usize, other: &Arena, index: usize) -> usize {
        let span = other.span(index);
        let end = start + span.len();
        match other.bytes[span.start..].first_chunk::<SPILL>() {
            Some(padded) if span.len() <= SPILL => {
                self.bytes[start..][..SPILL].copy_from_slice(padded)
            }
            _ => self.overwrite_exactly(start, &other.bytes[span]),
        }
        end
    }

    /// Inlined, this would be merged with the copy of a fixed size.
    #[inline(never)]
    fn overwrite_exactly(&mut self, start: usize, string: &[u8]) {
        self.bytes[start..][..string.len()].copy_from_slice(string);
    }

    #[cold]
    fn widen(&mut self) {
        if let Offsets::Narrow(offsets) = &self.offsets {
            self.offsets = Offsets::Wide(offsets.iter().map(|&offset| offset as usize).collect());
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
