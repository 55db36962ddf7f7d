//! Tests a name's length and the bytes at its two ends, eight at a time.
//!
//! This decides patterns such as `ITEM*.csv` and `*.{csv,txt}`. Each way for a match to begin or end
//! is one [`Window`]. The *rough* test compares only what all windows of an end have in common, and
//! for most patterns that is all there is.

use std::hint::select_unpredictable;
use std::slice::from_ref;

use fearless_simd::Simd;

use super::window::{FEW_NAMES, Window, common, fits, fitting_names};
use crate::engine::load::{Block, Side, short_word, word_at, word_in};
use crate::engine::program::{Affixes, Budget, Probe, Step, byte_lengths};
use crate::listing::ones;

const BUDGET: Budget = Budget { bytes: 8, count: 8, blur: false };

#[derive(Clone, Debug)]
pub(crate) struct EndFilter {
    shortest: usize,
    /// How much longer a match can be.
    spread: usize,
    /// The word at each end of a name must fit one of that end's windows, if it has any.
    head: Vec<Window>,
    tail: Vec<Window>,
    /// What all windows of the head have in common, and all of the tail.
    common: [Window; 2],
    /// If the pattern is only literal ends, windows for what lies past their first eight bytes, each
    /// with its distance from its end.
    further: Vec<(Window, Side, usize)>,
    /// The common windows are not all that there is to test.
    has_details: bool,
    /// Every name that the filter admits is a match, if it has at least [`apart`](Self::apart) bytes.
    pub decides: bool,
    /// In a shorter name, the two ends could overlap.
    pub apart: usize,
    /// [`admits_roughly`](Self::admits_roughly) is the pattern's whole answer.
    pub decides_roughly: bool,
}

impl EndFilter {
    pub fn new(steps: &[Step], shortest: usize) -> EndFilter {
        let is_star = |step: &Step| matches!(step, Step::Star);
        let first_star = steps.iter().position(is_star);
        let last_star = steps.iter().rposition(is_star);
        let head = Affixes::new(&steps[..first_star.unwrap_or(steps.len())], Side::Head, BUDGET);
        let tail = Affixes::new(&steps[last_star.map_or(0, |star| star + 1)..], Side::Tail, BUDGET);
        let lengths = byte_lengths(steps);
        let shortest = shortest.max(*lengths.start());
        // A class without members leaves no affix, and so no window to refuse a name.
        let is_exact = |affixes: &Affixes| affixes.exact && !affixes.list.is_empty();
        let decides =
            first_star.is_some() && first_star == last_star && is_exact(&head) && is_exact(&tail);
        let apart = Some(head.longest() + tail.longest())
            .filter(|&len| decides && len > shortest)
            .unwrap_or(0);
        let windows = |affixes: &Affixes, side| -> Vec<Window> {
            let all = affixes.list.iter().map(|affix| Window::new(&affix.probes, side));
            if affixes.list.iter().any(|it| it.probes.is_empty()) {
                Vec::new()
            } else {
                all.collect()
            }
        };
        let (head, tail) = (windows(&head, Side::Head), windows(&tail, Side::Tail));
        let further = further_windows(steps);
        let has_details =
            head.len() > 1 || tail.len() > 1 || further.as_ref().is_some_and(|all| !all.is_empty());
        let decides = decides || further.is_some();
        EndFilter {
            shortest,
            spread: lengths.end().saturating_sub(shortest),
            common: [common(&head), common(&tail)],
            has_details,
            decides,
            apart,
            decides_roughly: decides && !has_details && apart == 0,
            further: further.unwrap_or_default(),
            head,
            tail,
        }
    }

    /// Leaves the last word on each name that it admits to a later stage.
    pub fn never_decide(&mut self) {
        self.decides = false;
        self.decides_roughly = false;
    }

    /// The mask and value of the first four bytes, if those and the least length decide a match.
    pub fn as_short_prefix(&self) -> Option<(u32, u32)> {
        let [head, tail] = self.common;
        let is_prefix =
            self.decides_roughly && tail.mask == 0 && self.spread >= u32::MAX as usize / 2;
        is_prefix.then_some((head.mask.try_into().ok()?, head.value as u32))
    }

    /// The first window of each list.
    pub fn windows(&self) -> impl Iterator<Item = &Window> {
        let further = self.further.first().map(|further| &further.0);
        [self.head.first(), self.tail.first(), further].into_iter().flatten()
    }

    pub fn shortest(&self) -> usize {
        self.shortest
    }

    /// Tests the length, and what the windows have in common. It avoids branches, as they would be
    /// hard to predict.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn admits_roughly(&self, name: &[u8]) -> bool {
        let has_length = name.len().wrapping_sub(self.shortest) <= self.spread;
        // Few names have the one length of a plain name, so this branch is easy to predict.
        if self.spread == 0 && !has_length {
            return false;
        }
        let [first, last] = &self.common;
        let (head, tail) = if has_length & (name.len() < 8) {
            let head = short_word(name);
            (head, head << 8 << (8 * (7 - name.len())))
        } else {
            let name = select_unpredictable(name.len() < 8, &[0; 8][..], name);
            (word_at(name, 0, Side::Head), word_at(name, name.len(), Side::Tail))
        };
        let differences = (head & first.mask ^ first.value) | (tail & last.mask ^ last.value);
        differences | u64::from(!has_length) == 0
    }

    /// The rest of the test, for a name that is admitted roughly.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn admits_in_detail(&self, name: &[u8]) -> bool {
        let fit = |windows, side, skip| fits(windows, word_in(name, 0..name.len(), side, skip));
        !self.has_details
            || (fit(&self.head, Side::Head, 0) & fit(&self.tail, Side::Tail, 0)
                && self
                    .further
                    .iter()
                    .all(|(window, side, skip)| fit(from_ref(window), *side, *skip)))
    }

    /// Those of a few `names` that are admitted roughly. It visits each name only once.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn admitted_roughly(&self, block: &Block<'_>, names: u64) -> u64 {
        let mut admitted = 0;
        for name in ones(names) {
            admitted |= u64::from(self.admits_roughly(&block.bytes[block.span(name)])) << name;
        }
        admitted
    }

    /// Those of `names` that the filter admits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn admitted<S: Simd>(&self, simd: S, block: &Block<'_>, mut names: u64) -> u64 {
        if names.count_ones() < FEW_NAMES && !self.has_details {
            return self.admitted_roughly(block, names);
        }
        names &= block.at_least(simd, self.shortest);
        names &= !block.at_least(simd, (self.shortest + self.spread).saturating_add(1));
        names = fitting_names(simd.level(), block, names, &self.head, (Side::Head, 0));
        names = fitting_names(simd.level(), block, names, &self.tail, (Side::Tail, 0));
        for (window, side, skip) in &self.further {
            names = fitting_names(simd.level(), block, names, from_ref(window), (*side, *skip));
        }
        names
    }
}

/// `None` unless the steps are one literal, or two around a star.
fn further_windows(steps: &[Step]) -> Option<Vec<(Window, Side, usize)>> {
    let (head, tail): (&[Probe], &[Probe]) = match steps {
        [Step::Literal(head)] | [Step::Literal(head), Step::Star] => (head, &[]),
        [Step::Star, Step::Literal(tail)] => (&[], tail),
        [Step::Literal(head), Step::Star, Step::Literal(tail)] => (head, tail),
        _ => return None,
    };
    let tail: Vec<_> = tail.iter().rev().copied().collect();
    let words = [(head, Side::Head), (&tail, Side::Tail)].into_iter().flat_map(|(probes, side)| {
        let words = probes.chunks(8).enumerate().skip(1);
        words.map(move |(index, probes)| (Window::new(probes, side), side, 8 * index))
    });
    Some(words.collect())
}
