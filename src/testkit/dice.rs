//! Many small choices from one seed, where a strategy for each would be slow.

use std::ops::RangeInclusive;

use proptest::prelude::*;

#[derive(Clone, Debug)]
pub(crate) struct Dice(u64);

/// Shrinking drops a throw as a whole: a smaller seed is no simpler.
pub(crate) fn dice() -> impl Strategy<Value = Dice> {
    any::<u64>().no_shrink().prop_map(Dice)
}

impl Dice {
    /// A number below `sides`, from the high half of Knuth's 64-bit congruential generator.
    pub fn below(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * sides as u64) >> 32) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn one_in(&mut self, throws: usize) -> bool {
        self.below(throws) == 0
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.below(options.len())]
    }
}
