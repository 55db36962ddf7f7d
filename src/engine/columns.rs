//! Cuts each layout of names into blocks for a [`Scan`]: a listing, a column with offsets, and a
//! column of views. Columns come from outside, so they are checked on the way.

use super::Engine;
use super::load::Block;
use super::scan::Scan;
use crate::listing::{Arena, Matches, Offsets, ones};

/// A string view, in the layout of Arrow's specification.
type View = [u8; 16];
/// A string of up to so many bytes is in its view. A longer one is in a buffer.
const MAX_INLINE: usize = 12;
/// The most bytes that may lie between two strings of a block, which is read as a whole.
const MAX_GAP: u64 = 1024;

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

    /// `None` unless `views` are whole, and lie within the buffers.
    pub fn matches_views(&self, views: &[u8], buffers: &[impl AsRef<[u8]>]) -> Option<Matches> {
        let (views, []): (&[View], _) = views.as_chunks() else { return None };
        let mut matches = Matches::all(views.len());
        let mut scan = Scan::new(self, matches.words_mut());
        let mut starts = [0; 64];
        let mut ends = [0; 64];
        for (index, views) in views.chunks(64).enumerate() {
            // Strings mostly follow one another in a buffer. Those make a block, and the rest go alone.
            let mut outside = views.iter().map(fields).filter(|view| view[0] as usize > MAX_INLINE);
            let [_, buffer, mut end] = outside.next().unwrap_or_default();
            let bytes = buffers.get(buffer as usize).map_or(&[][..], AsRef::as_ref);
            let limit = bytes.len().min(u32::MAX as usize) as u64;
            let mut in_order = 0;
            for (name, [len, its_buffer, offset]) in views.iter().map(fields).enumerate() {
                let its_end = u64::from(offset) + u64::from(len);
                let follows = (len as usize > MAX_INLINE)
                    & (its_buffer == buffer)
                    & (u64::from(offset).wrapping_sub(end.into()) <= MAX_GAP)
                    & (its_end <= limit);
                (starts[name], end) = if follows { (offset, its_end as u32) } else { (end, end) };
                ends[name] = end;
                in_order |= u64::from(follows) << name;
            }
            starts[views.len()..].fill(end);
            ends[views.len()..].fill(end);
            for name in ones(scan.rows[index] & !in_order) {
                scan.name(64 * index + name, viewed(&views[name], buffers)?);
            }
            if in_order != 0 {
                scan.block(index, &Block::new(&starts, &ends, bytes), in_order);
            }
        }
        scan.finish();
        Some(matches)
    }
}

/// Scans the names at the first 65 `offsets`, or at as many as there are.
#[inline]
fn narrow_block(scan: &mut Scan<'_>, index: usize, offsets: &[u32], bytes: &[u8]) {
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

/// The length of a view's string, and if it isn't inline, its buffer and its offset there.
#[inline(always)]
fn fields(view: &View) -> [u32; 3] {
    let (numbers, _) = view.as_chunks();
    [0, 2, 3].map(|at| u32::from_le_bytes(numbers[at]))
}

/// String `row` of views that [`Engine::matches_views`] has checked.
#[inline]
pub(crate) fn view_entry<'a>(
    views: &'a [u8],
    buffers: &'a [impl AsRef<[u8]>],
    row: usize,
) -> &'a [u8] {
    viewed(&views.as_chunks().0[row], buffers).unwrap_or_default()
}

/// The string of a view, or `None` if that lies outside the buffers.
#[inline]
fn viewed<'a>(view: &'a View, buffers: &'a [impl AsRef<[u8]>]) -> Option<&'a [u8]> {
    match fields(view).map(|field| field as usize) {
        [len @ ..=MAX_INLINE, ..] => Some(&view[4..][..len]),
        [len, buffer, offset] => buffers.get(buffer)?.as_ref().get(offset..)?.get(..len),
    }
}
