//! Searches for the text that a pattern has between its wildcards, in one name or a whole block.
//!
//! A *needle* is up to 16 bytes of such a text, and every match holds one of a few needles. Vectors
//! compare the four most telling bytes, its *points*, and the rest is checked where those are found.

use std::cmp::Reverse;
use std::ops::Range;

use fearless_simd::{Level, Simd, prelude::*, u8x32, u8x64, u32x16};

use super::window::Window;
use crate::compact_sort::CompactSort;
use crate::engine::load::{Block, Side, vector_at, word_at};
use crate::engine::program::{Affixes, Budget, Probe, Step, inner};
use crate::engine::simd::dispatch;
use crate::listing::ones;
use crate::prefetch::prefetch_value;

/// How many of a text's bytes are compared, and how far apart they may lie.
const POINTS: usize = 4;
const REACH: usize = 16;
/// How many steps are tried as the start of the most telling text.
const MAX_STARTS: usize = 32;
/// A needle that is less telling than about two letters finds too much to pay.
const MIN_WEIGHT: u32 = 8;
/// Searching a block's bytes costs as much as running the automaton on this fraction of them.
const SEARCH_COST: u32 = 5;

#[derive(Clone, Debug)]
pub(crate) struct InnerFilter {
    needles: Vec<Needle>,
    /// Every name that holds a needle is a match.
    pub decides: bool,
}

#[derive(Clone, Copy, Debug)]
struct Needle {
    /// Where each point lies in the text, and its byte four times over, which makes a splat a load.
    points: [(u32, u32); POINTS],
    /// The bits that count in all the points.
    mask: u32,
    /// The two ends of the text, which together are all of it. `None` if the points are.
    words: Option<[Window; 2]>,
    len: usize,
    weight: u32,
}

impl InnerFilter {
    /// `exact` says that the steps take no more than their pattern.
    pub fn new(steps: &[Step], exact: bool) -> Option<InnerFilter> {
        let is_alone = exact && matches!(steps, [Step::Star, _, Step::Star]);
        let inner = inner(steps);
        // Alternatives are tried both ways: left out, and each as a needle.
        let has_choices = inner.iter().any(|step| matches!(step, Step::OneOf(_) | Step::Either(_)));
        let counts = if has_choices { &[1, 4][..] } else { &[1] };
        let starts = (0..inner.len().min(MAX_STARTS)).filter(|&start| inner[start].is_fixed());
        let choices = starts.flat_map(|start| counts.iter().map(move |&count| (start, count)));
        let filters = choices.map(|(start, count)| {
            let budget = Budget { bytes: REACH, count, blur: true };
            let Affixes { list, exact } = Affixes::new(&inner[start..], Side::Head, budget);
            let needles = list.iter().map(|affix| Needle::new(&affix.probes)).collect();
            InnerFilter { needles, decides: is_alone && exact }
        });
        filters.max_by_key(InnerFilter::weight).filter(|filter| filter.weight() >= MIN_WEIGHT)
    }

    /// Starts to fetch its needles into the cache.
    pub fn prefetch(&self) {
        self.needles.iter().for_each(prefetch_value);
    }

    /// Each further needle is one more search.
    fn weight(&self) -> u32 {
        let lightest = self.needles.iter().map(|needle| needle.weight).min().unwrap_or(0);
        (lightest + 2).saturating_sub(2 * self.needles.len() as u32)
    }

    /// Whether a search of a block pays, given that only `names` are left in it.
    #[inline(always)]
    pub fn pays(&self, names: u64) -> bool {
        names.count_ones() * SEARCH_COST > 64 * self.needles.len() as u32
    }

    /// The names that hold a needle.
    pub fn search(&self, level: Level, block: &Block<'_>) -> u64 {
        let holding = |needle: &Needle| dispatch!(level, simd => needle.search(simd, block));
        self.needles.iter().map(holding).fold(0, |all, more| all | more)
    }

    /// Whether `name` holds a needle.
    #[inline(always)]
    pub fn is_in(&self, level: Level, name: &[u8]) -> bool {
        let needles = &self.needles[..];
        match name.len() {
            ..=64 => dispatch!(level, simd => is_in_short(simd, needles, name)),
            _ => dispatch!(level, simd => is_in_long(simd, needles, name)),
        }
    }
}

impl Needle {
    fn new(text: &[Probe]) -> Needle {
        let mut ranked: Vec<_> = text.iter().copied().enumerate().collect();
        // Of equals, those far apart say more.
        ranked.compact_sort_by_key(|&(at, it)| (Reverse(weight(it)), at.min(text.len() - 1 - at)));
        ranked.retain(|&(_, probe)| weight(probe) > 0);
        ranked.truncate(POINTS);
        let wide = |byte| u32::from_ne_bytes([byte; 4]);
        let mut points = ranked.iter().map(|&(at, probe)| (at as u32, wide(probe.value))).cycle();
        let (head, tail) = text.split_at(text.len().min(8));
        let tail: Vec<_> = tail.iter().rev().copied().collect();
        let mask = ranked.iter().fold(0xFF, |mask, (_, probe)| mask & probe.mask);
        let has_more = text.len() > ranked.len() || text.iter().any(|probe| probe.mask != mask);
        Needle {
            points: std::array::from_fn(|_| points.next().unwrap_or_default()),
            mask: wide(mask),
            words: has_more
                .then(|| [Window::new(head, Side::Head), Window::new(&tail, Side::Tail)]),
            len: text.len(),
            weight: ranked.iter().map(|&(_, probe)| weight(probe)).sum(),
        }
    }

    /// Whether the whole text is at a place where the points are.
    #[inline(always)]
    fn is_at(&self, bytes: &[u8], at: usize) -> bool {
        let Some([head, tail]) = self.words else { return true };
        (word_at(bytes, at, Side::Head) & head.mask == head.value)
            && (self.len <= 8
                || word_at(bytes, at + self.len, Side::Tail) & tail.mask == tail.value)
    }

    /// The same for any of `starts`, which count from `from`.
    #[inline(always)]
    fn is_at_any(&self, name: &[u8], from: usize, starts: u64) -> bool {
        match self.words {
            None => starts != 0,
            Some(_) => ones(starts).any(|at| self.is_at(name, from + at)),
        }
    }

    /// A bit for each of 64 places at which all the points are. `bytes_for` loads the 64 bytes that
    /// a point, given by its number, is compared with.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn starts<S: Simd>(&self, simd: S, bytes_for: impl Fn(usize) -> u8x64<S>) -> u64 {
        let mut differences = u32x16::splat(simd, 0);
        for (point, (_, value)) in self.points.iter().enumerate() {
            differences |= bytes_for(point).bitcast::<u32x16<S>>() ^ *value;
        }
        (differences & self.mask).bitcast::<u8x64<S>>().simd_eq(0).to_bitmask()
    }

    /// The names of `block` that hold the needle.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn search<S: Simd>(self, simd: S, block: &Block<'_>) -> u64 {
        let Range { start: mut from, end } = block.extent();
        let name_at = block.name_finder(simd);
        let has_bytes_ahead = block.has_bytes_ahead();
        let mut holding = 0;
        let mut hits = [0; 64];
        while from < end {
            let mut bytes = &block.bytes[from..];
            let mut padded = None;
            if bytes.len() < 64 + REACH {
                let padded = padded.insert([0; 64 + REACH]);
                padded[..bytes.len()].copy_from_slice(bytes);
                bytes = padded;
            }
            // Hits are noted first and looked at later, which keeps branches out of the search.
            let vectors = (end - from).div_ceil(64).min((bytes.len() - REACH) / 64).min(64);
            let mut any = 0;
            for vector in 0..vectors {
                if has_bytes_ahead {
                    block.prefetch_after(from + 64 * vector);
                }
                let bytes = &bytes[64 * vector..][..64 + REACH];
                hits[vector] = self.starts(
                    simd,
                    #[inline(always)]
                    |point| {
                        u8x64::from_slice(
                            simd,
                            &bytes[self.points[point].0 as usize % REACH..][..64],
                        )
                    },
                );
                any |= u64::from(hits[vector] != 0) << vector;
            }
            for vector in ones(any) {
                for at in ones(hits[vector]).map(|bit| from + 64 * vector + bit) {
                    let name = name_at(at);
                    let fits = at + self.len <= block.span(name).end;
                    holding |= u64::from(fits & self.is_at(block.bytes, at)) << name;
                }
            }
            from += 64 * vectors;
        }
        holding
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_in_short<S: Simd>(simd: S, needles: &[Needle], name: &[u8]) -> bool {
    let bytes = vector_at(simd, name, 0).bitcast::<u32x16<S>>();
    let mut found = false;
    for needle in needles {
        let mut starts = u64::MAX.unbounded_shr((63 + needle.len - name.len()) as u32);
        for (at, value) in needle.points {
            let differences = ((bytes ^ value) & needle.mask).bitcast::<u8x64<S>>();
            starts &= differences.simd_eq(0).to_bitmask() >> at;
        }
        found |= needle.is_at_any(name, 0, starts);
    }
    found
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_in_long<S: Simd>(simd: S, needles: &[Needle], name: &[u8]) -> bool {
    let mut found = false;
    for needle in needles {
        let places = name.len() + 1 - needle.len;
        // `map` isn't inlined, which would hide the lengths from the loop.
        let shifted = |point: usize| &name[needle.points[point].0 as usize..][..places];
        let shifted = [shifted(0), shifted(1), shifted(2), shifted(3)];
        // Two halves of a vector at a time. The last ones overlap.
        let Some(last) = places.checked_sub(32) else { continue };
        let mut from = 0;
        while from < places {
            let (low, high) = (last.min(from), last.min(from + 32));
            let starts = needle.starts(
                simd,
                #[inline(always)]
                |point| {
                    let low = u8x32::from_slice(simd, &shifted[point][low..low + 32]);
                    low.combine(u8x32::from_slice(simd, &shifted[point][high..high + 32]))
                },
            );
            found |=
                needle.is_at_any(name, low, starts & 0xFFFF_FFFF | starts >> 32 << (high - low));
            from += 64;
        }
    }
    found
}

/// Roughly, how many bits a byte tells about a file name.
fn weight(probe: Probe) -> u32 {
    match probe.value {
        _ if probe.mask.count_ones() < 6 => 0,
        // The first byte of a character tells only the script.
        0xC0.. => 1,
        b'_' | b'.' | b' ' | b'-' | b'0' | b'2' => 3,
        _ => 5,
    }
}
