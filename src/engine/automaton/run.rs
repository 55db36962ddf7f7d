//! Running steps over a name. One vector compare marks where a byte occurs in 64 of them.

use fearless_simd::{Simd, prelude::*, u8x16, u8x64};

use super::positions::Positions;
use super::text::Text;
use crate::engine::program::{Class, Probe, Step, Unit, Wide};

type At<S, T> = Positions<<T as Text<S>>::Words>;

/// Runs steps over one name, with every reachable position held at once. It never backtracks.
#[derive(Clone)]
pub(crate) struct Automaton<S: Simd, T: Text<S>> {
    simd: S,
    text: T,
    len: usize,
    /// The positions `0..=len`. Whatever the padding matches is cut off with this.
    inside: At<S, T>,
    /// The bytes that continue a unit; `None` if every byte is taken for one.
    continuing: Option<At<S, T>>,
    /// What to assume where only Unicode's tables could tell whether a step matches.
    pub assume_match: bool,
}

impl<S: Simd, T: Text<S>> Automaton<S, T> {
    /// A automaton over the first `len` of `bytes`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(simd: S, bytes: &[u8], len: usize) -> Self {
        let (text, inside) = (T::load(simd, bytes, len), Positions::up_to(len, len));
        Automaton { simd, text, len, inside, continuing: None, assume_match: true }
    }

    /// A automaton that steps over whole units, which takes a name that is valid UTF-8.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn by_unit(simd: S, name: &[u8], unit: Unit) -> Self {
        let automaton = Self::new(simd, name, name.len());
        let mut continuing = automaton.in_name(Probe { mask: 0xC0, value: 0x80 });
        if unit == Unit::Utf16 {
            // A character of four bytes is two units.
            continuing = continuing
                .without(&automaton.equal(Probe { mask: 0xF0, value: 0xF0 }).next().next());
        }
        Automaton { continuing: Some(continuing), ..automaton }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn only(&self, position: usize) -> At<S, T> {
        Positions::only(position, self.len)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end(&self) -> At<S, T> {
        self.only(self.len)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_ascii(&self) -> bool {
        self.in_name(Probe::NON_ASCII).is_empty()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn matches(&self, steps: &[Step]) -> bool {
        // A star at either end takes no step.
        let (start, steps) = match steps {
            [Step::Star, rest @ ..] => (self.inside.clone(), rest),
            _ => (self.only(0), steps),
        };
        let (goal, steps) = match steps {
            [rest @ .., Step::Star] => (self.inside.clone(), rest),
            _ => (self.end(), steps),
        };
        !self.walk(steps, start).and(&goal).is_empty()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn walk(&self, steps: &[Step], mut at: At<S, T>) -> At<S, T> {
        for step in steps {
            if at.is_empty() {
                break;
            }
            at = match step {
                Step::Literal(probes) => self.literal(at, probes),
                Step::Star => at.over_run(&self.inside),
                Step::Repeat { class, min, max } => self.repeat(at, class, *min, *max),
                Step::OneOf(literals) => {
                    let mut reached = Positions::none(self.len);
                    for probes in literals {
                        reached = reached.or(&self.literal(at.clone(), probes));
                    }
                    reached
                }
                // On a copy, or this automaton would have to live in memory.
                _ => self.clone().walk_rare(step, at),
            }
            .and(&self.inside);
        }
        at
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn literal(&self, mut at: At<S, T>, probes: &[Probe]) -> At<S, T> {
        for &probe in probes {
            at = at.and(&self.equal(probe)).next();
        }
        at
    }

    /// Where one unit leads that starts with one of `bytes`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn over_unit(&self, at: At<S, T>, bytes: &At<S, T>) -> At<S, T> {
        match &self.continuing {
            None => at.and(bytes).next(),
            Some(rest) => at.and(bytes).without(rest).next().over_run(rest).without(rest),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn repeat(&self, mut at: At<S, T>, class: &Class, min: usize, max: Option<usize>) -> At<S, T> {
        let members = self.members(class);
        for _ in 0..min.min(self.len + 1) {
            at = self.over_unit(at, &members);
        }
        match max.map(|max| max - min) {
            Some(optional) if optional < self.len => {
                for _ in 0..optional {
                    at = self.over_unit(at.clone(), &members).or(&at);
                }
                at
            }
            _ => at.over_run(&members),
        }
    }

    /// Out of line, since it recurses, and so that the usual steps keep their registers.
    #[inline(never)]
    fn walk_rare(&self, step: &Step, at: At<S, T>) -> At<S, T> {
        self.simd.vectorize(
            #[inline(always)]
            || match step {
                Step::Either(branches) => {
                    let mut reached = Positions::none(self.len);
                    for branch in branches {
                        reached = reached.or(&self.walk(branch, at.clone()));
                    }
                    reached
                }
                Step::Loop(body) => {
                    let (mut reached, mut new) = (at.clone(), at);
                    while !new.is_empty() {
                        new = self.walk(body, new).without(&reached);
                        reached = reached.or(&new);
                    }
                    reached
                }
                Step::Start => at.and(&self.only(0)),
                Step::End => at.and(&self.end()),
                Step::WordBoundary { negated } => at.and(&self.word_boundaries(*negated)),
                Step::Replacement => self.literal(at, &[0xEF, 0xBF, 0xBD].map(Probe::exactly)),
                _ => self.walk_dos(step, at),
            },
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word_boundaries(&self, negated: bool) -> At<S, T> {
        let word = self.members(&Class::WORD).and(&self.inside).without(&self.end());
        let edges = word.clone().next().differing(&word);
        let known = if negated { self.inside.clone().without(&edges) } else { edges };
        let wide = self.in_name(Probe::NON_ASCII);
        let beside_wide = wide.clone().next().or(&wide);
        if self.assume_match { known.or(&beside_wide) } else { known.without(&beside_wide) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk_dos(&self, step: &Step, at: At<S, T>) -> At<S, T> {
        let (dots, end) = (self.in_name(Probe::exactly(b'.')), self.end());
        let over_dot = at.clone().and(&dots).next();
        match step {
            Step::DosStar => {
                let Some(last_dot) = dots.last() else { return at.over_run(&self.inside) };
                let stem = Positions::up_to(last_dot, self.len);
                let in_extension = at.clone().without(&stem).over_run(&self.inside);
                at.and(&stem).over_run(&stem).or(&in_extension)
            }
            Step::DosQuestion { last } => {
                let stops = dots.or(&end);
                let reached = self
                    .over_unit(at.clone(), &self.inside.clone().without(&stops))
                    .or(&at.and(&stops));
                if *last { reached.or(&over_dot.and(&end)) } else { reached }
            }
            _ => over_dot.or(&at.and(&end)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn equal(&self, probe: Probe) -> At<S, T> {
        self.text.mark(
            self.len,
            #[inline(always)]
            |bytes| (bytes & probe.mask).simd_eq(probe.value).to_bitmask(),
        )
    }

    /// [`equal`](Self::equal), without the padding.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn in_name(&self, probe: Probe) -> At<S, T> {
        self.equal(probe).and(&self.inside).without(&self.end())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members(&self, class: &Class) -> At<S, T> {
        const ROW_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let columns = u8x64::block_splat(u8x16::from_slice(self.simd, &class.ascii));
        let rows = u8x64::block_splat(u8x16::from_slice(self.simd, &ROW_BITS));
        let takes_wide = class.wide == Wide::All || (class.wide == Wide::Some && self.assume_match);
        let high_bit = u8::from(takes_wide) << 7;
        self.text.mark(
            self.len,
            #[inline(always)]
            |bytes| {
                let column = columns.swizzle_dyn_within_blocks(bytes & 15);
                let ascii = column & rows.swizzle_dyn_within_blocks(bytes >> 4);
                (ascii | (bytes & high_bit)).simd_ne(0).to_bitmask()
            },
        )
    }
}
