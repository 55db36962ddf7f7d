//! A *window* compares eight bytes at one end of a name with a value, under a mask. It can test one
//! name, or a whole block at once.

use fearless_simd::{Level, Simd, prelude::*, u64x8};

use crate::engine::load::{Block, Side, word_in};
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
    let mut fitting = 0;
    for window in windows {
        for name in ones(names) {
            let word = word_in(block.bytes, block.span(name), side, skip);
            fitting |= u64::from(word & window.mask == window.value) << name;
        }
    }
    fitting
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn all_fitting<S: Simd>(
    simd: S,
    block: &Block<'_>,
    windows: &[Window],
    (side, skip): (Side, usize),
) -> u64 {
    let words = block.words(side, skip);
    let mut fitting = 0;
    for window in windows {
        for (eighth, words) in words.iter().enumerate() {
            let words = u64x8::from_slice(simd, words);
            fitting |= (words & window.mask).simd_eq(window.value).to_bitmask() << (8 * eighth);
        }
    }
    fitting
}
