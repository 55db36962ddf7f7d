//! The places in a name that a pattern can have reached: what stands in for backtracking.

use std::ops::Range;

/// A set of positions, from 0 (before the name's first unit) to its length (after the last).
#[derive(Clone)]
pub(super) struct Positions(Vec<bool>);

/// Where a symbol ends up when it doesn't fit.
pub(super) const NOWHERE: Range<usize> = 0..0;

pub(super) fn only(position: usize) -> Range<usize> {
    position..position + 1
}

impl Positions {
    pub fn start(length: usize) -> Self {
        Positions((0..=length).map(|at| at == 0).collect())
    }

    /// The positions after one more symbol, which leads from `at` to any of `ends(at)`.
    pub fn advance(&self, ends: impl Fn(usize) -> Range<usize>) -> Self {
        let mut next = vec![false; self.0.len()];
        for at in (0..self.0.len()).filter(|&at| self.0[at]) {
            next[ends(at)].fill(true);
        }
        Positions(next)
    }

    pub fn union(self, other: Self) -> Self {
        Positions(self.0.iter().zip(other.0).map(|(&ours, theirs)| ours || theirs).collect())
    }

    pub fn reach_the_end(&self) -> bool {
        self.0.last() == Some(&true)
    }
}
