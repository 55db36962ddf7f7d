//! Searches for the text that a pattern has between its wildcards, in one name or a whole block.
//!
//! A *needle* is up to 16 bytes of such a text, and every match holds one of a few needles. Vectors
//! compare the four most telling bytes, its *points*, and the rest is checked where those are found.

use std::cmp::Reverse;

use fearless_simd::{Level, Simd, prelude::*, u8x32, u8x64, u32x16};

use super::window::Window;
use crate::compact_sort::CompactSort;
use crate::engine::load::{Block, Side, vector_at, word_at};
use crate::engine::program::{Affixes, Budget, Probe, Step, inner};
use crate::engine::simd::dispatch;
use crate::listing::ones;

/// How many of a text's bytes are compared, and how far apart they may lie.
const PROBES: usize = 4;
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
    points: [Point; PROBES],
    /// The whole text, if the needle is to decide and the points are not all of it.
    words: Option<[Window; 2]>,
    len: usize,
    weight: u32,
}

/// A probe at a place in a text. It is stored four bytes wide, which makes a splat a mere load.
#[derive(Clone, Copy, Debug, Default)]
struct Point {
    at: u32,
    mask: u32,
    value: u32,
}

impl Point {
    /// Zero in the lanes that the probe takes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn differences<S: Simd>(&self, bytes: u8x64<S>) -> u8x64<S> {
        ((bytes.bitcast::<u32x16<S>>() & self.mask) ^ self.value).bitcast()
    }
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
            let decides = is_alone && exact;
            let needles = list.iter().map(|affix| Needle::new(&affix.probes, decides)).collect();
            InnerFilter { needles, decides }
        });
        filters.max_by_key(InnerFilter::weight).filter(|filter| filter.weight() >= MIN_WEIGHT)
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn search<S: Simd>(&self, simd: S, block: &Block<'_>) -> u64 {
        let extent = block.extent();
        let mut holding = 0;
        let mut hits = [0; 64];
        for needle in &self.needles {
            let mut from = extent.start;
            while from < extent.end {
                // Hits are noted first and looked at later, which keeps branches out of the search.
                let (vectors, any) = needle.find(simd, block, from, &mut hits);
                for vector in ones(any) {
                    for at in ones(hits[vector]).map(|bit| from + 64 * vector + bit) {
                        let name = block.name_at(at);
                        let fits = at + needle.len <= block.span(name).end;
                        holding |= u64::from(fits & needle.is_at(block.bytes, at)) << name;
                    }
                }
                from += 64 * vectors;
            }
        }
        holding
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
    fn new(text: &[Probe], decides: bool) -> Needle {
        let mut ranked: Vec<_> = text.iter().copied().enumerate().collect();
        // Of equals, those far apart say more.
        ranked.compact_sort_by_key(|&(at, probe)| {
            (Reverse(weight(probe)), at.min(text.len() - 1 - at))
        });
        ranked.truncate(PROBES);
        let mut points = [Point::default(); PROBES];
        for (point, &(at, Probe { mask, value })) in points.iter_mut().zip(&ranked) {
            let [mask, value] = [mask, value].map(|byte| u32::from_ne_bytes([byte; 4]));
            *point = Point { at: at as u32, mask, value };
        }
        let weight = ranked.iter().map(|&(_, probe)| weight(probe)).sum();
        let (head, tail) = text.split_at(text.len().min(8));
        let tail: Vec<_> = tail.iter().rev().copied().collect();
        let words = [Window::new(head, Side::Head, 0), Window::new(&tail, Side::Tail, 0)];
        let words = Some(words).filter(|_| decides && text.len() > PROBES);
        Needle { points, words, len: text.len(), weight }
    }

    /// Whether the whole text is at a place where the points are.
    #[inline(always)]
    fn is_at(&self, bytes: &[u8], at: usize) -> bool {
        let Some([head, tail]) = self.words else { return true };
        (word_at(bytes, at, Side::Head) & head.mask == head.value)
            & (word_at(bytes, at + self.len, Side::Tail) & tail.mask == tail.value)
    }

    /// The same for any of `starts`, which count from `from`.
    #[inline(always)]
    fn is_at_any(&self, name: &[u8], from: usize, starts: u64) -> bool {
        if self.words.is_none() {
            starts != 0
        } else {
            ones(starts).any(|at| self.is_at(name, from + at))
        }
    }

    /// For each point, the `len` bytes that it is compared with.
    #[inline(always)]
    fn shifted<'b>(&self, bytes: &'b [u8], len: usize) -> [&'b [u8]; PROBES] {
        // `map` isn't inlined, which would hide the lengths from the loops over these.
        let from = |point: usize| &bytes[self.points[point].at as usize..][..len];
        [from(0), from(1), from(2), from(3)]
    }

    /// Marks in `hits` where the needle starts, in up to 64 vectors from `from` on. Returns how many
    /// vectors that were, and which of them have a hit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn find<S: Simd>(
        self,
        simd: S,
        block: &Block<'_>,
        from: usize,
        hits: &mut [u64; 64],
    ) -> (usize, u64) {
        let mut bytes = &block.bytes[from..];
        let mut padded = None;
        if bytes.len() < 64 + REACH {
            let padded = padded.insert([0; 64 + REACH]);
            padded[..bytes.len()].copy_from_slice(bytes);
            bytes = padded;
        }
        let vectors =
            (block.extent().end - from).div_ceil(64).min((bytes.len() - REACH) / 64).min(64);
        let shifted = self.shifted(bytes, 64 * vectors);
        let mut any = 0;
        for (vector, hits) in hits[..vectors].iter_mut().enumerate() {
            block.prefetch_after(from + 64 * vector);
            let mut differences = u8x64::splat(simd, 0);
            for (point, bytes) in self.points.iter().zip(shifted) {
                differences |=
                    point.differences(u8x64::from_slice(simd, &bytes.as_chunks::<64>().0[vector]));
            }
            *hits = differences.simd_eq(0).to_bitmask();
            any |= u64::from(*hits != 0) << vector;
        }
        (vectors, any)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_in_short<S: Simd>(simd: S, needles: &[Needle], name: &[u8]) -> bool {
    let bytes = vector_at(simd, name, 0);
    let mut found = false;
    for needle in needles {
        let mut starts = u64::MAX.unbounded_shr((63 + needle.len - name.len()) as u32);
        for point in &needle.points {
            starts &= point.differences(bytes).simd_eq(0).to_bitmask() >> point.at;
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
        let shifted = needle.shifted(name, places);
        // Two vectors at a time. The last ones overlap.
        let Some(last) = places.checked_sub(32) else { continue };
        let mut from = 0;
        while from < places {
            let low = last.min(from);
            let high = last.min(from + 32);
            let mut differences = u8x64::splat(simd, 0);
            for (point, bytes) in needle.points.iter().zip(shifted) {
                let half = |from: usize| &bytes[from..from + 32];
                let bytes =
                    u8x32::from_slice(simd, half(low)).combine(u8x32::from_slice(simd, half(high)));
                differences |= point.differences(bytes);
            }
            let starts = differences.simd_eq(0).to_bitmask();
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
