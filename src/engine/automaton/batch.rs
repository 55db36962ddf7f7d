//! Names copied end to end, so that the automaton takes them all in one run.
//!
//! Each step is then decoded once for hundreds of names, and a vector holds two short ones.

use std::ops::Range;

use super::positions::Positions;
use crate::engine::load::Block;
use crate::listing::ones;

/// A batch of so many bytes is worth a run, and still fits the first cache.
const FULL: usize = 12 * 1024;

#[derive(Default)]
pub(in crate::engine) struct Batch {
    /// Each name is followed by a zero. Past `len` lies whatever the copies spilled.
    pub(super) vectors: Vec<[u8; 64]>,
    len: usize,
    /// The row of each name, and where in the text it ends.
    pub(super) names: Vec<(usize, usize)>,
}

impl Batch {
    /// Adds `names` of a block that starts at `first_row`, and says whether the batch is now full.
    #[inline(always)]
    pub fn add(&mut self, first_row: usize, block: &Block<'_>, names: u64) -> bool {
        let needed = (self.len + block.extent().len()) / 64 + 4;
        self.vectors.resize(self.vectors.len().max(needed), [0; 64]);
        self.names.reserve(names.count_ones() as usize);
        let text = self.vectors.as_flattened_mut();
        let mut len = self.len;
        for name in ones(names) {
            let Range { start, end } = block.span(name);
            // Copies of a fixed size beat one that branches on the length.
            for at in (0..end - start).step_by(64) {
                match block.bytes[start + at..].first_chunk::<64>() {
                    Some(from) => text[len + at..][..64].copy_from_slice(from),
                    None => copy_exactly(&mut text[len + at..], &block.bytes[start + at..end]),
                }
            }
            len += end - start + 1;
            text[len - 1] = 0;
            self.names.push((first_row + name, len - 1));
        }
        self.len = len;
        len >= FULL
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Where the names end. `len` is the last of those places.
    pub(super) fn ends(&self, len: usize) -> Positions<Vec<u64>> {
        let mut ends = Positions::<Vec<u64>>::none(len);
        self.names.iter().for_each(|&(_, end)| ends.0[end / 64] |= 1 << (end % 64));
        ends
    }

    /// The name at `index` among the batch's own.
    pub(super) fn name(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.names[before].1 + 1);
        &self.vectors.as_flattened()[start..self.names[index].1]
    }

    pub(super) fn clear(&mut self) {
        self.names.clear();
        self.len = 0;
    }
}

/// Inlined, this would be merged with the copies of a fixed size.
#[inline(never)]
fn copy_exactly(room: &mut [u8], name: &[u8]) {
    room[..name.len()].copy_from_slice(name);
}
