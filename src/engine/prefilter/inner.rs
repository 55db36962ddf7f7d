//! A search for a pattern's inner text in one name, or through a whole block at once.

use fearless_simd::{Simd, prelude::*, u8x64, u32x16};

use crate::engine::load::{Block, Side, vector_at};
use crate::engine::program::{Affixes, Budget, MAX_STARTS, Probe, Step, inner};
use crate::listing::ones;

/// How many of a text's bytes are compared, and how far apart they may lie.
const PROBES: usize = 4;
const REACH: usize = 16;
/// A filter that is less telling than about two letters finds too much to pay.
const MIN_WEIGHT: u32 = 8;
/// Searching this many bytes costs about as much as walking one name.
const BYTES_PER_WALK: usize = 256;

/// Every match holds one of the needles.
#[derive(Clone, Debug)]
pub(crate) struct InnerFilter {
    needles: Vec<Needle>,
    /// Every name that holds one is a match.
    pub decides: bool,
}

#[derive(Clone, Copy, Debug)]
struct Needle {
    /// The most telling bytes of a text, by their place in it.
    probes: [Point; PROBES],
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
    fn differences<S: Simd>(self, bytes: u8x64<S>) -> u8x64<S> {
        ((bytes.bitcast::<u32x16<S>>() & self.mask) ^ self.value).bitcast()
    }
}

impl InnerFilter {
    /// `exact` says that the steps take no more than their pattern.
    pub fn new(steps: &[Step], exact: bool) -> Option<InnerFilter> {
        let inner = inner(steps);
        let starts = (0..inner.len().min(MAX_STARTS)).filter(|&start| inner[start].is_fixed());
        // Alternatives are tried both ways: left out, and each as a needle.
        let has_choices = inner.iter().any(|step| matches!(step, Step::OneOf(_) | Step::Either(_)));
        let budgets = &[1, 4][..1 + usize::from(has_choices)];
        let choices = starts.flat_map(|start| budgets.iter().map(move |&list| (start, list)));
        let filters = choices.map(|(start, list)| {
            let affixes = Affixes::new(
                &inner[start..],
                Side::Head,
                Budget { bytes: REACH, list, blur: true },
            );
            let whole = exact && matches!(steps, [Step::Star, _, Step::Star]) && affixes.exact;
            InnerFilter {
                decides: whole && affixes.list.iter().all(|affix| affix.probes.len() <= PROBES),
                needles: affixes.list.iter().map(|affix| Needle::new(&affix.probes)).collect(),
            }
        });
        filters.max_by_key(InnerFilter::weight).filter(|filter| filter.weight() >= MIN_WEIGHT)
    }

    /// Each further needle is one more search.
    fn weight(&self) -> u32 {
        let lightest = self.needles.iter().map(|needle| needle.weight).min().unwrap_or(0);
        (lightest + 2).saturating_sub(2 * self.needles.len() as u32)
    }

    /// Those of `names` that hold a needle. `None` if they are too few for a search to pay.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sift<S: Simd>(&self, block: &Block<'_, S>, names: u64) -> Option<u64> {
        let (start, end) = (block.offsets[0] as usize, block.offsets[64] as usize);
        if names.count_ones() as usize * BYTES_PER_WALK <= (end - start) * self.needles.len() {
            return None;
        }
        block.prefetch_start();
        let mut holding = 0;
        for needle in &self.needles {
            for from in (start..end).step_by(64 * 64) {
                // Hits are noted first and looked at later, which keeps the search free of
                // branches.
                let (mut hits, mut any) = ([0; 64], 0);
                let vectors = (end - from).div_ceil(64).min(64);
                for (index, hits) in hits[..vectors].iter_mut().enumerate() {
                    block.prefetch_after(from + 64 * index);
                    *hits = needle.find(block, from + 64 * index);
                    any |= u64::from(*hits != 0) << index;
                }
                for index in ones(any) {
                    for at in ones(hits[index]).map(|bit| from + 64 * index + bit) {
                        let name = block.name_at(at.min(end) as u32);
                        holding |= u64::from(at + needle.len <= block.span(name).end) << name;
                    }
                }
            }
        }
        Some(names & holding)
    }

    /// Whether `name` holds a needle.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_in<S: Simd>(&self, simd: S, name: &[u8]) -> bool {
        let mut found = 0;
        // The vectors overlap, so that each needle lies wholly within one.
        let mut from = 0;
        loop {
            let (bytes, len) = (vector_at(simd, name, from), (name.len() - from).min(64));
            let inside = u64::MAX.unbounded_shr(64 - len as u32);
            for needle in &self.needles {
                let mut starts = inside >> (needle.len - 1);
                for point in needle.probes {
                    starts &= point.differences(bytes).simd_eq(0).to_bitmask() >> point.at;
                }
                found |= starts;
            }
            if from + 64 >= name.len() {
                return found != 0;
            }
            from = (from + 64 - REACH).min(name.len() - 64);
        }
    }
}

impl Needle {
    fn new(text: &[Probe]) -> Needle {
        let mut ranked: Vec<_> = text.iter().copied().enumerate().collect();
        // Of equals, those far apart say more.
        ranked.sort_by_key(|&(at, probe)| {
            (std::cmp::Reverse(weight(probe)), at.min(text.len() - 1 - at))
        });
        ranked.truncate(PROBES);
        let mut probes = [Point::default(); PROBES];
        for (point, &(at, Probe { mask, value })) in probes.iter_mut().zip(&ranked) {
            *point = Point {
                at: at as u32,
                mask: u32::from_ne_bytes([mask; 4]),
                value: u32::from_ne_bytes([value; 4]),
            };
        }
        Needle {
            probes,
            len: text.len(),
            weight: ranked.iter().map(|&(_, probe)| weight(probe)).sum(),
        }
    }

    /// At which of the 64 bytes from `from` on the needle starts.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn find<S: Simd>(&self, block: &Block<'_, S>, from: usize) -> u64 {
        let (rest, padded) = (&block.bytes[from..], &mut None);
        let window: &[u8; 64 + REACH] = match rest.first_chunk() {
            Some(window) => window,
            None => {
                let padded = padded.insert([0; 64 + REACH]);
                padded[..rest.len()].copy_from_slice(rest);
                padded
            }
        };
        let mut differences = u8x64::splat(block.simd, 0);
        for point in self.probes {
            let bytes = u8x64::from_slice(block.simd, &window[point.at as usize % REACH..][..64]);
            differences |= point.differences(bytes);
        }
        differences.simd_eq(0).to_bitmask()
    }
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
