//! One step in the [trie](super::trie): a small hash table from a word of a name to a link.
//!
//! It stores only some bits of each word's hash, so now and then it lets a wrong word through.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;

use foldhash::quality::FixedState;

const SLOTS_FOR_A_WORD: usize = 8;

/// The default fork has only slot 0, which the trie keeps empty, so it leads nowhere.
#[derive(Clone, Copy, Default)]
pub(super) struct Fork {
    mask: u64,
    factor: u64,
    first_slot: u32,
    /// One less than the number of slots.
    last: u32,
}

/// Words that share a slot share the link, to a fork that tells them apart by another hash.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    link: u32,
    /// The further bits of the hash in which these words agree.
    check_mask: u16,
    check: u16,
}

impl Fork {
    /// A fork for `words`, of which only the bits of `mask` count. Adds its slots, still empty.
    pub fn new(mut words: Vec<u64>, mask: u64, slots: &mut Vec<Slot>) -> Fork {
        words.sort_unstable();
        words.dedup();
        let count = (words.len() * SLOTS_FOR_A_WORD).next_power_of_two();
        let first_slot = slots.len() as u32;
        let mut fork = Fork { mask, factor: first_slot.into(), first_slot, last: count as u32 - 1 };
        slots.resize(slots.len() + count, Slot::default());
        // At least two words must be told apart, or the next fork would have them all again.
        loop {
            fork.factor = FixedState::default().hash_one(fork.factor);
            if !matches!(words[..], [first, .., last] if fork.slot(first) == fork.slot(last)) {
                return fork;
            }
        }
    }

    #[inline(always)]
    fn hash(&self, word: u64) -> u64 {
        let product = u128::from(word & self.mask) * u128::from(self.factor);
        product as u64 ^ (product >> 64) as u64
    }

    #[inline(always)]
    pub fn slot(&self, word: u64) -> usize {
        (self.first_slot + ((self.hash(word) >> 32) as u32 & self.last)) as usize
    }

    /// Leads `words`, which are all that have one slot, to `link`.
    pub fn connect(&self, words: &[u64], link: u32, slots: &mut [Slot]) {
        let check = self.hash(words[0]) as u16;
        let differences = words.iter().fold(0, |all, &word| all | (self.hash(word) as u16 ^ check));
        slots[self.slot(words[0])] = Slot { link, check_mask: !differences, check };
    }

    /// The link of `word`. For one that the fork doesn't have, that is nearly always 0.
    #[inline(always)]
    pub fn follow(&self, word: u64, slots: &[Slot]) -> u32 {
        let Slot { link, check_mask, check } = slots[self.slot(word)];
        select_unpredictable((self.hash(word) as u16 ^ check) & check_mask == 0, link, 0)
    }
}
