//! Sets of positions in a text, one bit each. They are the automaton's whole state.

/// Storage for a set: arrays for the usual lengths, so that it lives in registers, else a `Vec`.
pub(super) trait Words: Clone + AsRef<[u64]> + AsMut<[u64]> {
    /// Room for the positions `0..=len`, all clear.
    fn zeroed(len: usize) -> Self;
}

impl<const N: usize> Words for [u64; N] {
    #[inline(always)]
    fn zeroed(_: usize) -> Self {
        [0; N]
    }
}

impl Words for Vec<u64> {
    fn zeroed(len: usize) -> Self {
        vec![0; len / 64 + 1]
    }
}

/// Position `i` is the gap before byte `i`, so a name of `len` bytes has `len + 1` of them.
#[derive(Clone)]
pub(super) struct Positions<W>(pub W);

impl<W: Words> Positions<W> {
    #[inline(always)]
    pub fn none(len: usize) -> Self {
        Positions(W::zeroed(len))
    }

    #[inline(always)]
    pub fn only(position: usize, len: usize) -> Self {
        let mut set = Self::none(len);
        // Indexing by a variable would push the words out of their registers.
        for (index, word) in set.0.as_mut().iter_mut().enumerate() {
            *word = u64::from(index == position / 64) << (position % 64);
        }
        set
    }

    /// The positions `0..=last`.
    #[inline(always)]
    pub fn up_to(last: usize, len: usize) -> Self {
        let mut set = Self::none(len);
        for (index, word) in set.0.as_mut().iter_mut().enumerate() {
            let partial = u64::MAX >> (63 - last % 64);
            *word =
                if index < last / 64 { u64::MAX } else { partial * u64::from(index == last / 64) };
        }
        set
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.as_ref().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn contains(&self, position: usize) -> bool {
        self.0.as_ref()[position / 64] >> (position % 64) & 1 == 1
    }

    /// Each word, with the 64 bytes of `text` that it stands for.
    #[inline(always)]
    pub fn beside<'a>(
        &'a mut self,
        text: &'a [[u8; 64]],
    ) -> impl Iterator<Item = (&'a mut u64, &'a [u8; 64])> {
        let text = &text[..self.0.as_ref().len()];
        self.0.as_mut().iter_mut().zip(text)
    }

    /// The same bits in the opposite order.
    pub fn mirrored(mut self) -> Self {
        self.0.as_mut().reverse();
        self.0.as_mut().iter_mut().for_each(|word| *word = word.reverse_bits());
        self
    }

    #[inline(always)]
    fn zip(mut self, other: &Self, mut op: impl FnMut(u64, u64) -> u64) -> Self {
        for (word, &other) in self.0.as_mut().iter_mut().zip(other.0.as_ref()) {
            *word = op(*word, other);
        }
        self
    }

    #[inline(always)]
    pub fn and(self, other: &Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    pub fn or(self, other: &Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    pub fn without(self, other: &Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    pub fn differing(self, other: &Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    /// Each position moved on by one.
    #[inline(always)]
    pub fn next(self) -> Self {
        self.skip(1)
    }

    /// Each position moved on by `bytes`, which are under 64.
    #[inline(always)]
    pub fn skip(mut self, bytes: usize) -> Self {
        let mut carry = 0;
        for word in self.0.as_mut() {
            *word = *word << bytes | std::mem::replace(&mut carry, *word >> 1 >> (63 - bytes));
        }
        self
    }

    /// Where any number of `bytes` lead from these positions: a carry that runs through them.
    #[inline(always)]
    pub fn over_run(self, bytes: &Self) -> Self {
        let mut carry = 0;
        self.zip(bytes, |from, bytes| {
            let sum = u128::from(from & bytes) + u128::from(bytes) + carry;
            carry = sum >> 64;
            (sum as u64 ^ bytes) | from
        })
    }
}
