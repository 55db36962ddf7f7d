//! Tests of a name's length and of its first and last eight bytes.
//!
//! They settle most patterns, and turn most names away from the rest.

use fearless_simd::{Simd, prelude::*, u32x16, u64x8};

use super::outline::{Budget, Outline, Side};
use super::step::{Step, byte_lengths};
use crate::listing::ones;

const BUDGET: Budget = Budget { bytes: 8, spellings: 8 };

/// With fewer names left in a block than this, it is cheaper to look at those alone.
const FEW_NAMES: u32 = 16;

#[derive(Clone, Debug)]
pub(crate) struct Guard {
    shortest: usize,
    longest: usize,
    /// The word at each end of a name must fit one of that end's windows, if it has any.
    head: Vec<Window>,
    tail: Vec<Window>,
    /// Every name that the guard admits is a match.
    pub decides: bool,
}

#[derive(Clone, Copy, Debug)]
struct Window {
    mask: u64,
    value: u64,
    /// In a shorter name, the masked bytes would be a neighbour's or the other end's.
    shortest: usize,
}

impl Guard {
    pub fn new(steps: &[Step], shortest: usize) -> Guard {
        let is_star = |step: &Step| matches!(step, Step::Star);
        let (first, last) = (steps.iter().position(is_star), steps.iter().rposition(is_star));
        let head = Outline::new(&steps[..first.unwrap_or(steps.len())], Side::Head, BUDGET);
        let tail = Outline::new(&steps[last.map_or(0, |star| star + 1)..], Side::Tail, BUDGET);
        // With a star between them, head and tail don't overlap.
        let beside = |other: &Outline| if first.is_some() { other.shortest() } else { 0 };
        let lengths = byte_lengths(steps);
        // A class without members leaves no spelling, and so no window to refuse a name.
        let exact = |outline: &Outline| outline.exact && !outline.spellings.is_empty();
        Guard {
            shortest: shortest.max(*lengths.start()),
            longest: *lengths.end(),
            head: windows(&head, Side::Head, beside(&tail)),
            tail: windows(&tail, Side::Tail, beside(&head)),
            decides: first.is_some()
                && first == last
                && exact(&head)
                && exact(&tail)
                && (head.has_one_length() || tail.has_one_length()),
        }
    }

    pub fn shortest(&self) -> usize {
        self.shortest
    }

    #[inline(always)]
    pub fn admits(&self, name: &[u8]) -> bool {
        let len = name.len();
        (self.head.is_empty() || fits(&self.head, word_at(name, 0, Side::Head), len))
            && (self.tail.is_empty() || fits(&self.tail, word_at(name, len, Side::Tail), len))
            && (self.shortest..=self.longest).contains(&len)
    }

    /// Those of `names`, a bit for each of 64 neighbours, that the guard admits.
    #[inline(always)]
    pub fn sift<S: Simd>(&self, simd: S, names: u64, offsets: &[u32; 65], bytes: &[u8]) -> u64 {
        let block = Block { simd, offsets, bytes };
        let mut admitted = names & block.at_least(self.shortest);
        if self.longest < u32::MAX as usize {
            admitted &= !block.at_least(self.longest + 1);
        }
        admitted = block.sift(admitted, &self.head, Side::Head);
        block.sift(admitted, &self.tail, Side::Tail)
    }
}

fn windows(outline: &Outline, side: Side, beside: usize) -> Vec<Window> {
    if outline.shortest() == 0 {
        return Vec::new();
    }
    let windows = outline.spellings.iter().map(|spelling| {
        let mut window = Window { mask: 0, value: 0, shortest: spelling.probes.len() + beside };
        for (index, probe) in spelling.probes.iter().enumerate() {
            let shift = 8 * if side == Side::Head { index } else { 7 - index };
            window.mask |= u64::from(probe.mask) << shift;
            window.value |= u64::from(probe.value) << shift;
        }
        window
    });
    windows.collect()
}

#[inline(always)]
fn fits(windows: &[Window], word: u64, len: usize) -> bool {
    let mut fits = false;
    for window in windows {
        fits |= (word & window.mask == window.value) & (len >= window.shortest);
    }
    fits
}

/// The eight bytes from `edge` on, or those before it. What lies outside `bytes` reads as zero.
#[inline(always)]
pub(super) fn word_at(bytes: &[u8], edge: usize, side: Side) -> u64 {
    let start = if side == Side::Head { edge } else { edge.wrapping_sub(8) };
    match bytes.len().checked_sub(8) {
        Some(last) if start <= last => {
            u64::from_le_bytes(bytes[start..][..8].try_into().expect("eight bytes"))
        }
        _ => short_word_at(bytes, edge, side),
    }
}

#[cold]
fn short_word_at(bytes: &[u8], edge: usize, side: Side) -> u64 {
    match side {
        Side::Head => bytes[edge..].iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        Side::Tail => bytes[..edge].iter().fold(0, |word, &byte| word >> 8 | u64::from(byte) << 56),
    }
}

struct Block<'a, S> {
    simd: S,
    offsets: &'a [u32; 65],
    bytes: &'a [u8],
}

impl<S: Simd> Block<'_, S> {
    /// The names of at least `len` bytes.
    #[inline(always)]
    fn at_least(&self, len: usize) -> u64 {
        let Ok(len) = u32::try_from(len) else { return 0 };
        let mut names = 0;
        for at in [0, 16, 32, 48] {
            let starts = u32x16::from_slice(self.simd, &self.offsets[at..at + 16]);
            let ends = u32x16::from_slice(self.simd, &self.offsets[at + 1..at + 17]);
            names |= (ends - starts).simd_ge(len).to_bitmask() << at;
        }
        names
    }

    /// Those of `names` that fit one of the windows.
    #[inline(always)]
    fn sift(&self, names: u64, windows: &[Window], side: Side) -> u64 {
        if windows.is_empty() {
            return names;
        }
        let edges = if side == Side::Head { &self.offsets[..64] } else { &self.offsets[1..] };
        let mut fitting = 0;
        if names.count_ones() < FEW_NAMES {
            for name in ones(names) {
                let word = word_at(self.bytes, edges[name] as usize, side);
                let len = (self.offsets[name + 1] - self.offsets[name]) as usize;
                fitting |= u64::from(fits(windows, word, len)) << name;
            }
            return fitting;
        }
        let mut words = [0; 64];
        for (word, &edge) in words.iter_mut().zip(edges) {
            *word = word_at(self.bytes, edge as usize, side);
        }
        for window in windows {
            let mut equal = 0;
            for at in [0, 8, 16, 24, 32, 40, 48, 56] {
                let words = u64x8::from_slice(self.simd, &words[at..at + 8]);
                equal |= (words & window.mask).simd_eq(window.value).to_bitmask() << at;
            }
            fitting |= equal & self.at_least(window.shortest);
        }
        names & fitting
    }
}
