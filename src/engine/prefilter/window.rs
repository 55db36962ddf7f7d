//! A *window* compares eight bytes at one end of a name with a value, under a mask. It can test one
//! name, or a whole block at once.

use fearless_simd::{Simd, prelude::*, u64x8};

use crate::engine::load::{Block, Side, word_in};
use crate::engine::program::Probe;
use crate::listing::ones;

/// With fewer names left in a block than this, it is cheaper to look at those alone.
pub(super) const FEW_NAMES: u32 = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Window {
    pub mask: u64,
    pub value: u64,
    /// A shorter name doesn't fit, whatever its bytes are.
    pub shortest: usize,
}

impl Window {
    /// `probes` run from the `side` inwards.
    pub fn new(probes: &[Probe], side: Side, shortest: usize) -> Window {
        let mut window = Window { mask: 0, value: 0, shortest };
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
        Window { mask, value: a.value & mask, shortest: 0 }
    };
    windows.iter().copied().reduce(both).unwrap_or_default()
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn fits(windows: &[Window], word: u64, len: usize) -> bool {
    let mut fits = windows.is_empty();
    for window in windows {
        fits |= (word & window.mask == window.value) & (len >= window.shortest);
    }
    fits
}

/// Those of `names` that fit one of the windows.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn fitting_names<S: Simd>(
    simd: S,
    block: &Block<'_>,
    names: u64,
    windows: &[Window],
    side: Side,
    skip: usize,
) -> u64 {
    if windows.is_empty() || names == 0 {
        return names;
    }
    let mut fitting = 0;
    // The first look at a block brings it from memory, which only the dense loop does well.
    let is_first_look = (side, skip) == (Side::Head, 0);
    let few =
        FEW_NAMES.min(if is_first_look { block.extent().len() as u32 / 512 } else { u32::MAX });
    if names.count_ones() < few {
        for name in ones(names) {
            let word = word_in(block.bytes, block.span(name), side, skip);
            fitting |= u64::from(fits(windows, word, block.span(name).len())) << name;
        }
        return fitting;
    }
    let mut words = [0; 64];
    let half_a_name = block.extent().len() / 128;
    let edges = if side == Side::Head { block.starts } else { block.ends };
    for (words, edges) in words.as_chunks_mut::<8>().0.iter_mut().zip(edges.as_chunks::<8>().0) {
        for (word, &edge) in words.iter_mut().zip(edges) {
            let edge = edge as usize;
            // A long name spans several cache lines, and those that are left out stall the scan.
            block.prefetch_after(edge);
            block.prefetch_after(edge + half_a_name);
            *word = word_in(block.bytes, edge..edge, side, skip);
        }
    }
    for window in windows {
        let mut equal = 0;
        for at in [0, 8, 16, 24, 32, 40, 48, 56] {
            let words = u64x8::from_slice(simd, &words[at..at + 8]);
            equal |= (words & window.mask).simd_eq(window.value).to_bitmask() << at;
        }
        fitting |= equal & block.at_least(simd, window.shortest);
    }
    names & fitting
}
