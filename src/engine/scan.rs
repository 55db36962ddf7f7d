//! Running an engine over many names that lie end to end.

use fearless_simd::{Simd, dispatch};

use super::Engine;
use super::load::Block;
use crate::listing::{Arena, Matches, Offsets, ones};

/// The names of a column that are taken at a time, with 32-bit offsets from the first of them.
const STRETCH: usize = 16 * 64;

impl Engine {
    /// Those of `among` that match.
    pub fn matches_among(&self, names: &Arena, mut among: Matches) -> Matches {
        match names.offsets() {
            Offsets::Narrow(offsets) => {
                self.scan(&offsets[among.start()..], names.bytes(), among.words_mut())
            }
            Offsets::Wide(offsets) => {
                let sound =
                    self.scan_column(&offsets[among.start()..], names.bytes(), among.words_mut());
                sound.expect("an arena's offsets are sound");
            }
        }
        among
    }

    /// `None` unless the offsets ascend and lie within `bytes`.
    pub fn matches_column<O>(&self, offsets: &[O], bytes: &[u8]) -> Option<Matches>
    where
        O: Copy + PartialOrd + TryInto<usize>,
    {
        let mut matches = Matches::all(offsets.len().saturating_sub(1));
        self.scan_column(offsets, bytes, matches.words_mut()).map(|()| matches)
    }

    fn scan_column<O>(&self, offsets: &[O], bytes: &[u8], names: &mut [u64]) -> Option<()>
    where
        O: Copy + PartialOrd + TryInto<usize>,
    {
        let mut narrow = [0; STRETCH + 1];
        for (index, bits) in names.chunks_mut(STRETCH / 64).enumerate() {
            let offsets = &offsets[index * STRETCH..offsets.len().min((index + 1) * STRETCH + 1)];
            let base = offsets[0].try_into().ok()?;
            let names = bytes.get(base..offsets[offsets.len() - 1].try_into().ok()?)?;
            let pairs = offsets.iter().zip(&offsets[1..]);
            if !pairs.fold(true, |ascending, (start, end)| ascending & (start <= end)) {
                return None;
            }
            let relative = |offset: O| offset.try_into().unwrap_or(base) - base;
            if u32::try_from(names.len()).is_ok() {
                narrow.iter_mut().zip(offsets).for_each(|(to, &from)| *to = relative(from) as u32);
                self.scan(&narrow[..offsets.len()], &bytes[base..], bits);
            } else {
                for (at, pair) in offsets.windows(2).enumerate().take(64 * bits.len()) {
                    let name = &names[relative(pair[0])..relative(pair[1])];
                    bits[at / 64] &= !(u64::from(!self.is_match(name)) << (at % 64));
                }
            }
        }
        Some(())
    }

    /// Clears the bit in `names` of each name that doesn't match.
    fn scan(&self, offsets: &[u32], bytes: &[u8], names: &mut [u64]) {
        dispatch!(self.level, simd => for (index, names) in names.iter_mut().enumerate() {
            if *names == 0 {
                continue;
            }
            let (rest, mut filled) = (&offsets[64 * index..], None);
            let offsets = rest.first_chunk().unwrap_or_else(|| {
                // The last block is filled up with empty names.
                let filled = filled.insert([rest[rest.len() - 1]; 65]);
                filled[..rest.len()].copy_from_slice(rest);
                filled
            });
            *names = self.sift(&Block::new(simd, offsets, bytes), *names);
        });
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sift<S: Simd>(&self, block: &Block<'_, S>, names: u64) -> u64 {
        let mut names = self.ends.sift(block, names);
        if self.ends.decides || names == 0 {
            return names;
        }
        if let Some(inner) = self.inner()
            && let Some(holding) = inner.sift(block, names)
        {
            if inner.decides {
                return holding;
            }
            names = holding;
        }
        let mut matched = 0;
        for name in ones(names) {
            let span = block.span(name);
            matched |=
                u64::from(self.verify(block.simd, &block.bytes[span.start..], span.len())) << name;
        }
        matched
    }
}
