//! Takes many names through an engine's stages, a [`Block`] at a time.
//!
//! The prefilters narrow each block down. The names that are left gather in a [`Batch`], which goes
//! through the automaton whenever it is full.

use fearless_simd::Simd;

use crate::engine::Engine;
use crate::engine::automaton::Batch;
use crate::engine::load::{Block, is_printable};
use crate::engine::simd::dispatch;
use crate::listing::ones;

/// Every so many blocks, a scan finds out anew which prefilter should go first.
const BLOCKS_IN_A_TRIAL: usize = 16;
/// A batch pays if a scan expects to verify so many names.
const NAMES_FOR_A_BATCH: usize = 24;

pub(super) struct Scan<'a> {
    pub engine: &'a Engine,
    /// A bit for each row. Once the scan has finished, it is left only for the names that match.
    pub rows: &'a mut [u64],
    batch: Batch,
    search: Search,
}

/// When to search a block for the inner text. That depends on the names, so a scan tries it out.
#[derive(Clone, Copy, PartialEq)]
enum Search {
    /// After the end filter, if that leaves enough names.
    OnTrial,
    /// Before the end filter, because the last search left few names.
    First,
    /// Not at all, because the last search left most names.
    Never,
}

impl<'a> Scan<'a> {
    pub fn new(engine: &'a Engine, rows: &'a mut [u64]) -> Self {
        Scan { engine, rows, batch: Batch::default(), search: Search::OnTrial }
    }

    /// Tests those `names` of `block` whose bits are still set in word `index` of the rows.
    pub fn block(&mut self, index: usize, block: &Block<'_>, names: u64) {
        let engine = self.engine;
        if index.is_multiple_of(BLOCKS_IN_A_TRIAL) {
            self.search = Search::OnTrial;
        }
        let names = self.rows[index] & names;
        self.rows[index] &= !names;
        let scan = &mut *self;
        let is_full = dispatch!(engine.level, simd => scan.sort_out(simd, index, block, names));
        if is_full {
            self.finish();
        }
    }

    /// Sets the bits of the `names` that match, or adds them to the batch. Says if that is full.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sort_out<S: Simd>(&mut self, simd: S, index: usize, block: &Block<'_>, names: u64) -> bool {
        let (passed, is_decided) = self.prefilter(simd, block, names);
        let mut matches =
            if is_decided { passed & block.at_least(simd, self.engine.ends.apart) } else { 0 };
        for name in ones(if self.engine.widened.is_some() { matches } else { 0 }) {
            let span = block.span(name);
            let bytes = &block.bytes[span.start..];
            matches ^= u64::from(!is_printable(simd, bytes, span.len())) << name;
        }
        self.rows[index] |= matches;
        let passed = passed & !matches;
        if passed == 0 {
            return false;
        } else if self.engine.is_batched(block.extent().len() / 64)
            && self.rows.len() * passed.count_ones() as usize >= NAMES_FOR_A_BATCH
        {
            return self.batch.add(64 * index, block, passed);
        } else {
            for name in ones(passed) {
                let span = block.span(name);
                let bytes = &block.bytes[span.start..];
                let matched = self.engine.verify(bytes, span.len(), self.search != Search::First);
                self.rows[index] |= u64::from(matched) << name;
            }
        }
        false
    }

    /// Those of `names` that pass the prefilters, and whether one of those decides.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn prefilter<S: Simd>(&mut self, simd: S, block: &Block<'_>, names: u64) -> (u64, bool) {
        let ends = &self.engine.ends;
        let is_first = self.search == Search::First && names.count_ones() >= 32;
        let names = if is_first { names } else { ends.admitted(simd, block, names) };
        if ends.decides || names == 0 || self.search == Search::Never {
            return (names, ends.decides);
        }
        let Some(inner) = self.engine.inner().filter(|inner| is_first || inner.pays(names)) else {
            return (names, false);
        };
        let holding = inner.search(self.engine.level, block);
        if inner.decides {
            return (names & holding, true);
        }
        if is_first {
            return (ends.admitted_roughly(block, names & holding), false);
        }
        self.search = match holding.count_ones() {
            ..20 => Search::First,
            20..44 => Search::OnTrial,
            _ => Search::Never,
        };
        (names & holding, false)
    }

    /// Tests a name that is in no block.
    pub fn name(&mut self, row: usize, name: &[u8]) {
        self.rows[row / 64] &= !(u64::from(!self.engine.is_match(name)) << (row % 64));
    }

    /// Tests the names that wait in the batch.
    pub fn finish(&mut self) {
        if self.batch.is_empty() {
            return;
        }
        let engine = self.engine;
        let ask_regex = |name: &[u8]| engine.ask_regex(name);
        engine.automaton().drain(engine.level, &mut self.batch, self.rows, &ask_regex);
    }
}
