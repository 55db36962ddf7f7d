//! Runs a pattern's steps over names, without backtracking.
//!
//! A [`run`] holds every [position](positions) that the steps so far can reach, one bit each. One
//! vector compare marks where a byte occurs. A literal is then an `and` and a shift, and a star is
//! an addition whose carry runs to the end of the name. A [`batch`] puts many names through one run.

mod batch;
mod positions;
mod run;
mod text;
mod trace;

use fearless_simd::{Level, Simd, prelude::*};

use super::load::vector_at;
use super::program::{Probe, Step, Unit};
use super::simd::dispatch;
use crate::prefetch::prefetch_item;
pub(super) use batch::Batch;
use positions::{Positions, Words};
use run::Run;
use text::{Inlined, Kernels, Text, padded};
pub(crate) use trace::trace;

#[derive(Clone, Debug)]
pub(super) struct Automaton {
    steps: Vec<Step>,
    /// How many bytes at the head and the tail the steps leave out, as the end filter has read them.
    skipped: [usize; 2],
    unit: Unit,
    /// Some step counts characters, so a non-ASCII name can't be read byte by byte.
    counts_units: bool,
    /// The steps can't always decide on a non-ASCII name.
    needs_tables: bool,
    /// How many vector compares the steps take for 64 bytes. Each costs about as much as a regex
    /// spends on one byte.
    work: usize,
}

/// The ends of the names that match. Between the two, only Unicode's tables can tell.
struct Outcome<W> {
    certain: Positions<W>,
    possible: Positions<W>,
}

impl Automaton {
    /// An automaton for names that the end filter has admitted.
    pub fn new(steps: &[Step], unit: Unit) -> Automaton {
        let mut steps = steps.to_vec();
        // Only whole characters are skipped, as mending a broken one would change its bytes.
        let starts_char =
            |probes: &[Probe], at: usize| probes.get(at).is_none_or(|it| it.value & 0xC0 != 0x80);
        let mut skipped = [0; 2];
        if let Some(Step::Literal(probes)) = steps.first_mut() {
            skipped[0] =
                (0..=probes.len().min(8)).rfind(|&at| starts_char(probes, at)).unwrap_or(0);
            probes.drain(..skipped[0]);
        }
        if let Some(Step::Literal(probes)) = steps.last_mut() {
            let kept = (probes.len().saturating_sub(8)..).find(|&at| starts_char(probes, at));
            skipped[1] = probes.drain(kept.unwrap_or(0)..).len();
        }
        steps.retain(|step| !matches!(step, Step::Literal(probes) if probes.is_empty()));
        Automaton {
            counts_units: steps.iter().any(|step| step.any(Step::counts_units)),
            needs_tables: steps.iter().any(|step| step.any(Step::needs_tables)),
            work: steps.iter().map(Step::work).sum(),
            steps,
            skipped,
            unit,
        }
    }

    /// Starts to fetch its first steps and their texts into the cache.
    pub fn prefetch(&self) {
        for step in self.steps.iter().take(4) {
            if let Step::Literal(probes) = step {
                prefetch_item(probes, 0);
                prefetch_item(probes, probes.len() - 1);
            }
        }
    }

    /// Whether a regex is faster on one name of `len` bytes. Starting it costs about 32 bytes.
    #[inline]
    pub fn is_slow_for(&self, len: usize) -> bool {
        let vectors = match len {
            ..128 => len / 64 + 1,
            128..256 => 4,
            // Sets of positions are on the heap from here on.
            _ => 24 + len / 64,
        };
        self.work * vectors > len + 32
    }

    /// Whether a regex is faster even on names that fill a batch.
    pub fn is_slow(&self) -> bool {
        self.work > 96
    }

    /// Whether the first `len` of `bytes` match, or `None` if only the regex can tell.
    #[inline]
    pub fn is_match(&self, level: Level, bytes: &[u8], len: usize) -> Option<bool> {
        match len {
            ..64 => dispatch!(level, simd => self.is_short_match::<_, 1>(simd, level, bytes, len)),
            64..128 => {
                dispatch!(level, simd => self.is_short_match::<_, 2>(simd, level, bytes, len))
            }
            _ => self.is_long_match(level, &bytes[..len]),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_short_match<S: Simd, const N: usize>(
        &self,
        simd: S,
        level: Level,
        bytes: &[u8],
        len: usize,
    ) -> Option<bool> {
        let mut text = [[0; 64]; N];
        for (index, vector) in text.iter_mut().enumerate() {
            vector_at(simd, bytes, index).store_slice(vector);
        }
        self.one_name::<[u64; N]>(level, Inlined(simd), &text, len)
    }

    #[inline(never)]
    fn is_long_match(&self, level: Level, name: &[u8]) -> Option<bool> {
        if name.len() >= 256 {
            return self.one_name::<Vec<u64>>(level, level, &padded(name), name.len());
        }
        let mut text = [[0; 64]; 4];
        text.as_flattened_mut()[..name.len()].copy_from_slice(name);
        self.one_name::<[u64; 4]>(level, level, &text, name.len())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn one_name<W: Words>(
        &self,
        level: Level,
        kernels: impl Kernels,
        text: &Text,
        len: usize,
    ) -> Option<bool> {
        let run = Run::new(level, text, len, Positions::<W>::only(len, len));
        match self.outcome(kernels, run) {
            Some(outcome) => outcome.at(len),
            None => self.is_lossy_match(level, &text.as_flattened()[..len]),
        }
    }

    #[cold]
    fn is_lossy_match(&self, level: Level, name: &[u8]) -> Option<bool> {
        let mended = String::from_utf8_lossy(name);
        self.is_match(level, mended.as_bytes(), mended.len())
    }

    /// Empties `batch`, and sets the bit in `rows` of each name that matches. `ask_regex` decides
    /// where the steps can't.
    pub fn drain(
        &self,
        level: Level,
        batch: &mut Batch,
        rows: &mut [u64],
        ask_regex: &dyn Fn(&[u8]) -> bool,
    ) {
        let Some(&(_, len)) = batch.names.last() else { return };
        let outcome = self.outcome(level, Run::new(level, &batch.vectors, len, batch.ends(len)));
        let mut set = |row: usize, matched| rows[row / 64] |= u64::from(matched) << (row % 64);
        match outcome {
            Some(Outcome { certain, possible }) if certain.0 == possible.0 => {
                batch.names.iter().for_each(|&(row, end)| set(row, certain.contains(end)));
            }
            _ => {
                for (index, &(row, end)) in batch.names.iter().enumerate() {
                    let name = batch.name(index);
                    let matched = match &outcome {
                        Some(outcome) => outcome.at(end),
                        None => self.is_match(level, name, name.len()),
                    };
                    set(row, matched.unwrap_or_else(|| ask_regex(name)));
                }
            }
        }
        batch.clear();
    }

    /// `None` if the steps count characters, and the text isn't UTF-8.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn outcome<W: Words>(&self, kernels: impl Kernels, mut run: Run<'_, W>) -> Option<Outcome<W>> {
        let is_wide = (self.counts_units | self.needs_tables)
            && !run.equal(kernels, Probe::NON_ASCII).is_empty();
        if is_wide && self.counts_units {
            simdutf8::basic::from_utf8(run.text()).ok()?;
            run.count_in(self.unit);
        }
        // What matches on the worst of assumptions, or fails on the best, needs no tables.
        // The loop keeps the two passes to one copy of the code.
        let mut certain = None;
        loop {
            let matched = run.matches(kernels, &self.steps, self.skipped);
            let is_final =
                !is_wide || !self.needs_tables || matched.0.as_ref() == run.ends.0.as_ref();
            if is_final || run.assumes_match {
                let certain = certain.unwrap_or_else(|| matched.clone());
                return Some(Outcome { certain, possible: matched });
            }
            certain = Some(matched);
            run.assumes_match = true;
        }
    }
}

impl<W: Words> Outcome<W> {
    /// Whether the name that ends at `end` matches, if that is known.
    #[inline]
    fn at(&self, end: usize) -> Option<bool> {
        let certain = self.certain.contains(end);
        (certain == self.possible.contains(end)).then_some(certain)
    }
}
