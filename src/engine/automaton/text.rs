//! The bytes that the automaton runs over, and the vector kernels that read them.
//!
//! Each kernel takes a set of positions and keeps those at which the text has certain bytes.

use fearless_simd::{Level, Simd, prelude::*, u8x16, u8x64};

use super::positions::{Positions, Words};
use crate::engine::program::{Class, Probe};
use crate::engine::simd::dispatch;

/// 64 bytes at a time, reaching past the last name with any bytes at all.
pub(super) type Text = [[u8; 64]];

/// `name` as a text.
pub(super) fn padded(name: &[u8]) -> Vec<[u8; 64]> {
    let mut text = vec![[0; 64]; name.len() / 64 + 1];
    text.as_flattened_mut()[..name.len()].copy_from_slice(name);
    text
}

/// With a [`Level`], each call chooses its instruction set, so the caller is compiled only once.
/// For one short name those calls would take most of the time, so there they are [`Inlined`].
pub(super) trait Kernels: Copy {
    /// Those of `at` at which `probe` takes the byte.
    fn equal<W: Words>(self, text: &Text, at: Positions<W>, probe: Probe) -> Positions<W>;

    /// Where `probes` lead from `at`, taking only `bytes`.
    fn literal<W: Words>(
        self,
        text: &Text,
        at: Positions<W>,
        probes: &[Probe],
        bytes: &Positions<W>,
    ) -> Positions<W>;

    /// Those of `at` at which the byte is an ASCII member of `class`, or else `takes_wide`.
    fn members<W: Words>(
        self,
        text: &Text,
        at: Positions<W>,
        class: &Class,
        takes_wide: bool,
    ) -> Positions<W>;
}

impl Kernels for Level {
    fn equal<W: Words>(self, text: &Text, at: Positions<W>, probe: Probe) -> Positions<W> {
        dispatch!(self, simd => Inlined(simd).equal(text, at, probe))
    }

    fn literal<W: Words>(
        self,
        text: &Text,
        at: Positions<W>,
        probes: &[Probe],
        bytes: &Positions<W>,
    ) -> Positions<W> {
        dispatch!(self, simd => Inlined(simd).literal(text, at, probes, bytes))
    }

    fn members<W: Words>(
        self,
        text: &Text,
        at: Positions<W>,
        class: &Class,
        takes_wide: bool,
    ) -> Positions<W> {
        dispatch!(self, simd => Inlined(simd).members(text, at, class, takes_wide))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Inlined<S>(pub S);

impl<S: Simd> Inlined<S> {
    /// Moves `at` on by a few `probes`, taking only `bytes`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow<W: Words, const N: usize>(
        self,
        text: &Text,
        at: &mut Positions<W>,
        probes: &[Probe; N],
        bytes: &Positions<W>,
    ) {
        let mut carries = [0; N];
        for ((word, vector), bytes) in at.beside(text).zip(bytes.0.as_ref()) {
            let vector = u8x64::from_slice(self.0, vector);
            for (probe, carry) in probes.iter().zip(&mut carries) {
                let taken = *word & bytes & (vector & probe.mask).simd_eq(probe.value).to_bitmask();
                *word = taken << 1 | *carry;
                *carry = taken >> 63;
            }
        }
    }
}

impl<S: Simd> Kernels for Inlined<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn equal<W: Words>(self, text: &Text, mut at: Positions<W>, probe: Probe) -> Positions<W> {
        for (word, vector) in at.beside(text) {
            let bytes = u8x64::from_slice(self.0, vector);
            *word &= (bytes & probe.mask).simd_eq(probe.value).to_bitmask();
        }
        at
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn literal<W: Words>(
        self,
        text: &Text,
        mut at: Positions<W>,
        probes: &[Probe],
        bytes: &Positions<W>,
    ) -> Positions<W> {
        // A long text is read once for every four probes.
        let (fours, others) = if text.len() > 4 { probes.as_chunks() } else { (&[][..], probes) };
        for four in fours {
            self.follow::<W, 4>(text, &mut at, four, bytes);
        }
        for &probe in others {
            self.follow(text, &mut at, &[probe], bytes);
        }
        at
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members<W: Words>(
        self,
        text: &Text,
        mut at: Positions<W>,
        class: &Class,
        takes_wide: bool,
    ) -> Positions<W> {
        const ROW_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let columns = u8x64::block_splat(u8x16::from_slice(self.0, &class.ascii));
        let rows = u8x64::block_splat(u8x16::from_slice(self.0, &ROW_BITS));
        for (word, vector) in at.beside(text) {
            let bytes = u8x64::from_slice(self.0, vector);
            let column = columns.swizzle_dyn_within_blocks(bytes & 15);
            let ascii = column & rows.swizzle_dyn_within_blocks(bytes >> 4);
            *word &= !(ascii | (bytes & (u8::from(takes_wide) << 7))).simd_eq(0).to_bitmask();
        }
        at
    }
}
