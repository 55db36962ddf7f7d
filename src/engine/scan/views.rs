//! Names as string views, in the layout of Arrow's specification.
//!
//! A view is four numbers: the string's length, its first four bytes, the number of its buffer, and
//! its offset there. A short string is *inline*: it takes the place of the last three.

use std::array::from_fn;

use fearless_simd::{Simd, prelude::*};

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
            for name in ones(scan_views(&mut scan, index, views, &buffer)) {
                scan.name(64 * index + name, viewed(&views[name], buffers)?);
            }
        }
        scan.finish();
        Some(matches)
    }
}

/// Not generic, so that the kernels are compiled once and not in each caller's crate.
fn scan_views<'b>(
    scan: &mut Scan<'_>,
    index: usize,
    views: &[View],
    buffer: &dyn Fn(u32) -> &'b [u8],
) -> u64 {
    dispatch!(scan.engine.level, simd => scan_blocks(simd, scan, index, views, buffer))
}

/// Scans the inline strings of up to 64 views as one block, and those that follow one another in a
/// buffer as another. Returns the views that are in neither.
#[cfg_attr(not(debug_assertions), inline(always))]
fn scan_blocks<'b, S: Simd>(
    simd: S,
    scan: &mut Scan<'_>,
    index: usize,
    views: &[View],
    buffer: &dyn Fn(u32) -> &'b [u8],
) -> u64 {
    let [mut lens, mut prefixes, mut numbers, mut starts] = [[0; 64]; 4];
    for (name, view) in (0..64).zip(views) {
        [lens[name], prefixes[name], numbers[name], starts[name]] = numbers_of(view);
    }
    let inline = lanes(simd, &lens, |it| it.simd_le(MAX_INLINE));
    let first = (!inline).trailing_zeros() as usize % 64;
    let in_buffer = !inline & lanes(simd, &numbers, |it| it.simd_eq(numbers[first]));
    let bytes = buffer(numbers[first]);

    // Each view that isn't in the buffer becomes an empty string after the one before it.
    let mut edges = [starts[first]; 65];
    for name in 0..64 {
        edges[name + 1] = starts[name].wrapping_add(lens[name]);
    }
    for name in ones(!in_buffer) {
        starts[name] = edges[name];
        edges[name + 1] = edges[name];
    }
    let ([before @ .., _], [_, ends @ ..]) = (&edges, &edges);
    let mut is_in_order = ends[63] as usize <= bytes.len();
    for name in 0..64 {
        let is_near = starts[name].wrapping_sub(before[name]) <= MAX_GAP;
        is_in_order &= is_near & (before[name] <= starts[name]) & (starts[name] <= ends[name]);
    }
    let in_buffer = if is_in_order { in_buffer } else { 0 };

    let ends_filter = &scan.engine.ends;
    if let Some((mask, value)) = ends_filter.as_short_prefix() {
        let shortest = u32::try_from(ends_filter.shortest()).unwrap_or(u32::MAX);
        scan.rows[index] &= lanes(simd, &prefixes, |it| (it & mask).simd_eq(value));
        scan.rows[index] &= lanes(simd, &lens, |it| it.simd_ge(shortest));
        return !inline & !in_buffer;
    }
    if in_buffer != 0 {
        scan.block(index, &Block::new(&starts, ends, bytes), in_buffer);
    }
    if inline != 0 {
        let bytes = views.as_flattened();
        let mut ends = [0; 64];
        for name in 0..64 {
            starts[name] = (16 * name as u32 + 4).min(bytes.len() as u32);
            ends[name] = starts[name] + lens[name].min(MAX_INLINE);
        }
        scan.block(index, &Block::new(&starts, &ends, bytes), inline);
    }
    !inline & !in_buffer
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
