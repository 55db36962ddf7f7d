//! A *window* compares eight bytes at one end of a name with a value, under a mask. It can test one
//! name, or a whole block at once.

use std::ops::Range;

use fearless_simd::{Level, Simd, prelude::*, u64x8};

use crate::engine::load::{Block, Side, word_from, word_in};
use crate::engine::program::Probe;
use crate::engine::simd::dispatch;
use crate::listing::ones;

/// With fewer names left in a block than this, it is cheaper to look at those alone.
pub(super) const FEW_NAMES: u32 = 16;

/// So many bytes of names are taken to be in the cache.
const CACHED_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Window {
    pub mask: u64,
    pub value: u64,
}

impl Window {
    /// `probes` run from the `side` inwards.
    pub fn new(probes: &[Probe], side: Side) -> Window {
        let mut window = Window::default();
        for (index, probe) in probes.iter().enumerate() {
            let shift = 8 * if side == Side::Head { index } else { 7 - index };
            window.mask |= u64::from(probe.mask) << shift;
            window.value |= u64::from(probe.value) << shift;
        }
        window
    }
}

/// A window that takes what any of `windows` does.
pub(super) fn common(windows: &[Window]) -> Window {
    let both = |a: Window, b: Window| {
        let mask = a.mask & b.mask & !(a.value ^ b.value);
        Window { mask, value: a.value & mask }
    };
    windows.iter().copied().reduce(both).unwrap_or_default()
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn fits(windows: &[Window], word: u64) -> bool {
    windows.iter().fold(windows.is_empty(), |fits, it| fits | (word & it.mask == it.value))
}

/// Those of `names` whose word, `skip` bytes in from one side, fits one of the windows.
#[inline(always)]
pub(super) fn fitting_names(
    level: Level,
    block: &Block<'_>,
    names: u64,
    windows: &[Window],
    (side, skip): (Side, usize),
) -> u64 {
    if windows.is_empty() || names == 0 {
        return names;
    }
    // The first look at a block brings it from memory, which only a look at all its names does well.
    let is_first_look = (side, skip) == (Side::Head, 0) && block.bytes.len() > CACHED_BYTES;
    // That look costs more for long names.
    let few = (block.extent().len().saturating_sub(2048) / 256) as u32;
    let few = if is_first_look { few.min(FEW_NAMES) } else { FEW_NAMES };
    if names.count_ones() >= few {
        return names & dispatch!(level, simd => all_fitting(simd, block, windows, (side, skip)));
    }
    let fits = |name| fits(windows, word_in(block.bytes, block.span(name), side, skip));
    ones(names).fold(0, |fitting, name| fitting | u64::from(fits(name)) << name)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn all_fitting<S: Simd>(
    simd: S,
    block: &Block<'_>,
    windows: &[Window],
    (side, skip): (Side, usize),
) -> u64 {
    let Range { start, end } = block.extent();
    let (edges, shift) = match side {
        Side::Head => (block.starts, skip),
        Side::Tail => (block.ends, (8 + skip).wrapping_neg()),
    };
    // Every cache line is fetched, since one that is left out stalls a later stage.
    let (rounds, stride) = match end - start {
        len @ ..2304 => (1, len / 32),
        len @ ..3072 => (2, len / 64),
        len => (4, len / 128),
    };
    let mut next = start;
    let mut words = [[0; 8]; 8];
    for (eighth, edges) in edges.as_chunks::<8>().0.iter().enumerate() {
        if block.starts[8 * eighth] as usize == end {
            break;
        }
        for _ in 0..rounds {
            (0..4).for_each(|step| block.prefetch_after(next + step * stride));
            next += 4 * stride;
        }
        for (word, &edge) in words[eighth].iter_mut().zip(edges) {
            *word = word_from(block.bytes, (edge as usize).wrapping_add(shift));
        }
    }
    let mut fitting = 0;
    for window in windows {
        for (eighth, words) in words.iter().enumerate() {
            let words = u64x8::from_slice(simd, words);
            fitting |= (words & window.mask).simd_eq(window.value).to_bitmask() << (8 * eighth);
        }
    }
    fitting
}
