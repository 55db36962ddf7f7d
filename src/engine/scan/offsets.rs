//! Names that lie end to end, with the offset of each: a listing, or a string column.

use super::stages::Scan;
use crate::engine::Engine;
use crate::engine::load::Block;
use crate::listing::{Arena, Matches, Offsets, ones};
use crate::prefetch::prefetch_item;

/// How far ahead of a scan the offsets are fetched into the cache. Nothing else can be loaded for a
/// block until they are there.
const OFFSETS_AHEAD: usize = 8 * 64;

impl Engine {
    /// Those of `among` that match.
    pub fn matches_among(&self, names: &Arena, mut among: Matches) -> Matches {
        let first = among.start();
        let mut scan = Scan::new(self, among.words_mut());
        match names.offsets() {
            Offsets::Narrow(offsets) => {
                for index in 0..scan.rows.len() {
                    if scan.rows[index] != 0 {
                        narrow_block(
                            &mut scan,
                            index,
                            &offsets[first + 64 * index..],
                            names.bytes(),
                        );
                    }
                }
            }
            Offsets::Wide(offsets) => {
                any_offsets(&mut scan, &offsets[first..], names.bytes())
                    .expect("an arena is sound");
            }
        }
        scan.finish();
        among
    }

    /// `None` unless the offsets ascend and lie within `bytes`.
    pub fn matches_column<O>(&self, offsets: &[O], bytes: &[u8]) -> Option<Matches>
    where
        O: Copy + PartialOrd + TryInto<usize>,
    {
        let mut matches = Matches::all(offsets.len().saturating_sub(1));
        let mut scan = Scan::new(self, matches.words_mut());
        any_offsets(&mut scan, offsets, bytes)?;
        scan.finish();
        Some(matches)
    }
}

/// Scans the names at the first 65 `offsets`, or at as many as there are.
#[inline]
fn narrow_block(scan: &mut Scan<'_>, index: usize, offsets: &[u32], bytes: &[u8]) {
    (0..4).for_each(|line| prefetch_item(offsets, OFFSETS_AHEAD + 16 * line));
    let mut filled = None;
    let offsets: &[u32; 65] = offsets.first_chunk().unwrap_or_else(|| {
        let filled = filled.insert([offsets[offsets.len() - 1]; 65]);
        filled[..offsets.len()].copy_from_slice(offsets);
        filled
    });
    let ([starts @ .., _], [_, ends @ ..]) = (offsets, offsets);
    scan.block(index, &Block::new(starts, ends, bytes), u64::MAX);
}

fn any_offsets<O>(scan: &mut Scan<'_>, offsets: &[O], bytes: &[u8]) -> Option<()>
where
    O: Copy + PartialOrd + TryInto<usize>,
{
    let mut narrow = [0; 65];
    for index in 0..scan.rows.len() {
        let offsets = &offsets[64 * index..offsets.len().min(64 * index + 65)];
        let start = offsets[0].try_into().ok()?;
        let end = offsets[offsets.len() - 1].try_into().ok().filter(|&end| end <= bytes.len())?;
        let pairs = offsets.iter().zip(&offsets[1..]);
        pairs.fold(true, |ascend, (start, end)| ascend & (start <= end)).then_some(())?;
        // Past 4 GiB, offsets count from the start of their block.
        let base = if u32::try_from(end).is_ok() { 0 } else { start };
        let relative = |offset: O| offset.try_into().unwrap_or(base) - base;
        if u32::try_from(end - base).is_ok() {
            narrow.iter_mut().zip(offsets).for_each(|(to, &from)| *to = relative(from) as u32);
            narrow_block(scan, index, &narrow[..offsets.len()], &bytes[base..]);
        } else {
            for name in ones(scan.rows[index]) {
                let span = relative(offsets[name])..relative(offsets[name + 1]);
                scan.name(64 * index + name, &bytes[base..][span]);
            }
        }
    }
    Some(())
}
