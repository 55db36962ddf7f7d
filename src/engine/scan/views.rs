//! Names as string views, in the layout of Arrow's specification.
//!
//! A view is four numbers: the string's length, its first four bytes, the number of its buffer, and
//! its offset there. A short string is *inline*: it takes the place of the last three.

use std::array::from_fn;

use fearless_simd::prelude::*;

use super::stages::Scan;
use crate::engine::Engine;
use crate::engine::load::{Block, lanes};
use crate::engine::simd::dispatch;
use crate::listing::{Matches, ones};

type View = [u8; 16];
const MAX_INLINE: u32 = 12;
/// The most bytes that may lie between two strings of a block, which is searched as a whole.
const MAX_GAP: u32 = 1024;

impl Engine {
    /// `None` unless `views` are whole, and lie within the buffers.
    pub fn matches_views(&self, views: &[u8], buffers: &[impl AsRef<[u8]>]) -> Option<Matches> {
        let (views, []): (&[View], _) = views.as_chunks() else { return None };
        let mut matches = Matches::all(views.len());
        let mut scan = Scan::new(self, matches.words_mut());
        let buffer = |number: u32| buffers.get(number as usize).map_or(&[][..], AsRef::as_ref);
        for (index, views) in views.chunks(64).enumerate() {
            for name in ones(scan_blocks(&mut scan, index, views, &buffer)) {
                scan.name(64 * index + name, viewed(&views[name], buffers)?);
            }
        }
        scan.finish();
        Some(matches)
    }
}

/// Scans the inline strings of up to 64 views as one block, and those that follow one another in a
/// buffer as another. Returns the views that are in neither.
fn scan_blocks<'b>(
    scan: &mut Scan<'_>,
    index: usize,
    views: &[View],
    buffer: &dyn Fn(u32) -> &'b [u8],
) -> u64 {
    let all = scan.rows[index];
    let engine = scan.engine;
    let (mask, value) = engine.ends.first_four_bytes();
    let mut fields = [[0; 64]; 4];
    let into = &mut fields;
    let (possible, inline, number, in_buffer) = dispatch!(engine.level, simd => {
        let [lens, prefixes, numbers, starts] = into;
        for (name, view) in views.iter().take(64).enumerate() {
            [lens[name], prefixes[name], numbers[name], starts[name]] = numbers_of(view);
        }
        let possible = lanes(simd, prefixes, #[inline(always)] |it| (it & mask).simd_eq(value));
        let inline = lanes(simd, lens, #[inline(always)] |it| it.simd_le(MAX_INLINE));
        let number = numbers[(!inline).trailing_zeros() as usize % 64];
        (possible, inline, number, !inline & lanes(simd, numbers, #[inline(always)] |it| it.simd_eq(number)))
    });
    scan.rows[index] &= possible;
    let [lens, _, _, starts] = &mut fields;
    if scan.rows[index] & inline != 0 {
        let bytes = views.as_flattened();
        let starts = from_fn(|name| (16 * name as u32 + 4).min(bytes.len() as u32));
        let ends =
            from_fn(|name| starts[name] + if lens[name] <= MAX_INLINE { lens[name] } else { 0 });
        scan.block(index, &Block::new(&starts, &ends, bytes), inline);
    }

    // Each view that isn't in the buffer becomes an empty string after the one before it.
    let mut edges = [starts[in_buffer.trailing_zeros() as usize % 64]; 65];
    for name in 0..64 {
        edges[name + 1] = starts[name].wrapping_add(lens[name]);
    }
    for name in ones(!in_buffer) {
        starts[name] = edges[name];
        edges[name + 1] = edges[name];
    }
    let ([before @ .., _], [_, ends @ ..]) = (&edges, &edges);
    let bytes = buffer(number);
    let is_in_order = (0..64).fold(ends[63] as usize <= bytes.len(), |all, name| {
        let gap = starts[name].wrapping_sub(before[name]);
        all & (before[name] <= starts[name]) & (gap <= MAX_GAP) & (starts[name] <= ends[name])
    });
    if !is_in_order {
        return all & !inline;
    }
    scan.block(index, &Block::new(starts, ends, bytes), in_buffer);
    all & !inline & !in_buffer
}

#[inline(always)]
fn numbers_of(view: &View) -> [u32; 4] {
    from_fn(|at| u32::from_le_bytes(view.as_chunks().0[at]))
}

/// The string of a view, or `None` if that lies outside the buffers.
#[inline]
fn viewed<'a>(view: &'a View, buffers: &'a [impl AsRef<[u8]>]) -> Option<&'a [u8]> {
    match numbers_of(view) {
        [len @ ..=MAX_INLINE, ..] => Some(&view[4..][..len as usize]),
        [len, _, number, offset] => {
            buffers.get(number as usize)?.as_ref().get(offset as usize..)?.get(..len as usize)
        }
    }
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
