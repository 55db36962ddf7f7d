//! A subset of a listing's entries, as a bitmap.

use std::fmt;
use std::ops::Range;

use smallvec::SmallVec;

/// The entries of a listing that a pattern matches.
#[derive(PartialEq, Eq)]
pub struct Matches {
    /// Bit `i % 64` of word `i / 64 - skipped` stands for entry `i`. Bits past the last entry are
    /// zero. Most folders of a tree are small, and then need no allocation.
    words: SmallVec<u64, 2>,
    /// Not zero only inside a selector, which takes a large listing a slice at a time.
    skipped: usize,
}

/// The positions of the set bits, ascending.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

#[inline]
fn repeated(word: u64, count: usize) -> SmallVec<u64, 2> {
    match count {
        ..=2 => SmallVec::inline_with_length([word; 2], count),
        _ => vec![word; count].into(),
    }
}

impl Matches {
    /// The number of matches.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether nothing matched.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// Whether the entry at `index` matched.
    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.words
            .get((index / 64).wrapping_sub(self.skipped))
            .is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// The indices that matched, ascending.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        (self.skipped..)
            .zip(&self.words)
            .flat_map(|(at, &word)| ones(word).map(move |i| 64 * at + i))
    }

    /// The matches in the layout of an Arrow boolean array: bit `i % 8` of byte `i / 8` is set if
    /// entry `i` matched. It is padded with zeros to a multiple of 8 bytes.
    pub fn to_bitmap(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    pub(crate) fn none(entries: usize) -> Self {
        Matches { words: repeated(0, entries.div_ceil(64)), skipped: 0 }
    }

    pub(crate) fn all(entries: usize) -> Self {
        Self::slice(0..entries)
    }

    /// All of `rows`, which start at a multiple of 64. It combines only with subsets of the same
    /// slice.
    pub(crate) fn slice(rows: Range<usize>) -> Self {
        let mut words = repeated(u64::MAX, rows.len().div_ceil(64));
        if let Some(last) = words.last_mut() {
            *last >>= rows.len().wrapping_neg() % 64;
        }
        Matches { words, skipped: rows.start / 64 }
    }

    /// The row that the first bit stands for.
    pub(crate) fn start(&self) -> usize {
        64 * self.skipped
    }

    /// No rows, of the same slice.
    pub(crate) fn emptied(&self) -> Matches {
        Matches { words: repeated(0, self.words.len()), skipped: self.skipped }
    }

    pub(crate) fn clear(&mut self) {
        self.words.fill(0);
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    pub(crate) fn to_rows(&self) -> Vec<usize> {
        let mut rows = Vec::with_capacity(self.len());
        self.iter().for_each(|row| rows.push(row));
        rows
    }

    #[inline]
    pub(crate) fn insert(&mut self, index: usize) {
        self.set(index, true);
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, matched: bool) {
        let word = &mut self.words[index / 64 - self.skipped];
        *word = *word & !(1 << (index % 64)) | u64::from(matched) << (index % 64);
    }

    #[inline]
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        let Ok(()) = self.try_retain(|index| Ok::<_, !>(keep(index)));
    }

    #[inline]
    pub(crate) fn try_retain<E>(
        &mut self,
        mut keep: impl FnMut(usize) -> Result<bool, E>,
    ) -> Result<(), E> {
        for (at, word) in (self.skipped..).zip(&mut self.words) {
            let mut kept = 0;
            for bit in ones(*word) {
                kept |= u64::from(keep(64 * at + bit)?) << bit;
            }
            *word = kept;
        }
        Ok(())
    }

    /// Drops the matches among each 64 rows, unless `keep` agrees. It is given the rows from the
    /// first of these matches to the last, and their number.
    #[inline]
    pub(crate) fn retain_blocks(&mut self, mut keep: impl FnMut(Range<usize>, u32) -> bool) {
        for (at, word) in (self.skipped..).zip(&mut self.words) {
            let first = 64 * at + word.trailing_zeros() as usize;
            let end = 64 * (at + 1) - word.leading_zeros() as usize;
            if *word != 0 && !keep(first..end, word.count_ones()) {
                *word = 0;
            }
        }
    }

    /// About `wanted` of the matches, spread over the whole and with the last among them.
    pub(crate) fn sample(&self, wanted: usize) -> Matches {
        let stride = (self.len() / wanted.max(1)).max(1);
        let mut sample = self.emptied();
        let pairs = sample.words.iter_mut().zip(&self.words).filter(|(_, word)| **word != 0);
        pairs.rev().step_by(stride).for_each(|(to, from)| *to = *from);
        sample
    }

    pub(crate) fn unite(&mut self, other: &Matches) {
        self.merge(other, |a, b| a | b);
    }

    pub(crate) fn remove_all(&mut self, other: &Matches) {
        self.merge(other, |a, b| a & !b);
    }

    pub(crate) fn without(mut self, other: &Matches) -> Matches {
        self.remove_all(other);
        self
    }

    fn merge(&mut self, other: &Matches, op: impl Fn(u64, u64) -> u64) {
        self.words.iter_mut().zip(&other.words).for_each(|(a, &b)| *a = op(*a, b));
    }
}

/// The derived one would copy word by word, and a call to `memcpy` costs more than two words do.
impl Clone for Matches {
    #[inline]
    fn clone(&self) -> Self {
        let words = match self.words[..] {
            [only] => SmallVec::inline([only]),
            [first, second] => SmallVec::inline([first, second]),
            _ => SmallVec::from(&self.words[..]),
        };
        Matches { words, skipped: self.skipped }
    }
}

impl fmt::Debug for Matches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
