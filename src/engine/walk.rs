//! Running steps over a name. One vector compare marks where a byte occurs in 64 of them.

use fearless_simd::{Simd, prelude::*, u8x16, u8x64};

use super::positions::{Positions, Words};
use super::step::{Class, Probe, Step};
use super::text::Text;

/// Runs steps over one text, with every reachable position held at once. It never backtracks.
pub(super) struct Walker<'a, S, W> {
    simd: S,
    text: Text<'a>,
    /// The positions `0..=len`. Whatever the padding matches is cut off with this.
    inside: Positions<W>,
}

impl<'a, S: Simd, W: Words> Walker<'a, S, W> {
    #[inline(always)]
    pub fn new(simd: S, text: Text<'a>) -> Self {
        Walker { simd, text, inside: Positions::up_to(text.len, text.len) }
    }

    #[inline(always)]
    pub fn only(&self, position: usize) -> Positions<W> {
        Positions::only(position, self.text.len)
    }

    #[inline(always)]
    fn end(&self) -> Positions<W> {
        self.only(self.text.len)
    }

    #[inline(always)]
    pub fn matches(&self, steps: &[Step]) -> bool {
        !self.walk(steps, self.only(0)).and(&self.end()).is_empty()
    }

    #[inline(always)]
    pub fn is_ascii(&self) -> bool {
        self.equal(Probe::NON_ASCII).and(&self.inside).without(&self.end()).is_empty()
    }

    #[inline(always)]
    pub fn walk(&self, steps: &[Step], mut at: Positions<W>) -> Positions<W> {
        for step in steps {
            at = match step {
                Step::Literal(probes) => {
                    for &probe in probes {
                        at = at.over_one(&self.equal(probe));
                    }
                    at
                }
                Step::Star => at.over_run(&self.inside),
                Step::Repeat { class, min, max } => self.repeat(at, class, *min, *max),
                _ => self.walk_rare(step, at),
            }
            .and(&self.inside);
            if at.is_empty() {
                break;
            }
        }
        at
    }

    #[inline(always)]
    fn repeat(
        &self,
        mut at: Positions<W>,
        class: &Class,
        min: usize,
        max: Option<usize>,
    ) -> Positions<W> {
        let members = self.members(class);
        for _ in 0..min.min(self.text.len + 1) {
            at = at.over_one(&members);
        }
        match max.map(|max| max - min) {
            Some(optional) if optional < self.text.len => {
                for _ in 0..optional {
                    at = at.clone().over_one(&members).or(&at);
                }
                at
            }
            _ => at.over_run(&members),
        }
    }

    /// Out of line, since it recurses, and so that the usual steps keep their registers.
    #[inline(never)]
    fn walk_rare(&self, step: &Step, at: Positions<W>) -> Positions<W> {
        self.simd.vectorize(
            #[inline(always)]
            || match step {
                Step::Either(branches) => {
                    let mut reached = Positions::none(self.text.len);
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
                _ => self.walk_dos(step, at),
            },
        )
    }

    #[inline(always)]
    fn walk_dos(&self, step: &Step, at: Positions<W>) -> Positions<W> {
        let (len, end) = (self.text.len, self.end());
        let dots = self.equal(Probe::exactly(b'.')).and(&self.inside).without(&end);
        match step {
            Step::DosStar => {
                let Some(last_dot) = dots.last() else { return at.over_run(&self.inside) };
                let stem = Positions::up_to(last_dot, len);
                let in_extension = at.clone().without(&stem).over_run(&self.inside);
                at.and(&stem).over_run(&stem).or(&in_extension)
            }
            Step::DosQuestion { last } => {
                let stops = dots.clone().or(&end);
                let mut reached = at.clone().over_one(&self.inside.clone().without(&stops));
                if *last {
                    reached = reached.or(&at.clone().over_one(&dots).and(&end));
                }
                at.and(&stops).or(&reached)
            }
            _ => at.clone().over_one(&dots).or(&at.and(&end)),
        }
    }

    /// The positions of the bytes that `test` marks in each vector.
    #[inline(always)]
    fn mark(&self, test: impl Fn(u8x64<S>) -> u64) -> Positions<W> {
        let mut marks = Positions::<W>::none(self.text.len);
        for (index, word) in marks.0.as_mut().iter_mut().enumerate() {
            *word = test(u8x64::from_slice(self.simd, &self.text.padded[64 * index..][..64]));
        }
        marks
    }

    #[inline(always)]
    fn equal(&self, probe: Probe) -> Positions<W> {
        self.mark(
            #[inline(always)]
            |bytes| (bytes & probe.mask).simd_eq(probe.value).to_bitmask(),
        )
    }

    #[inline(always)]
    fn members(&self, class: &Class) -> Positions<W> {
        const ROW_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let columns = u8x64::block_splat(u8x16::from_slice(self.simd, &class.ascii));
        let rows = u8x64::block_splat(u8x16::from_slice(self.simd, &ROW_BITS));
        let mut members = self.mark(
            #[inline(always)]
            |bytes| {
                let column = columns.swizzle_dyn_within_blocks(bytes & 15);
                (column & rows.swizzle_dyn_within_blocks(bytes >> 4)).simd_ne(0).to_bitmask()
            },
        );
        if class.has_all_wide() {
            return members.or(&self.equal(Probe::NON_ASCII));
        }
        for &(position, unit) in self.text.wide {
            members.insert_if(position, class.has_wide(unit));
        }
        members
    }
}
