//! One pass of a pattern's steps over a text, which holds one name or several.

use fearless_simd::Level;

use super::positions::{Positions, Words};
use super::text::{Kernels, Text};
use crate::engine::program::{Class, Link, Probe, Step, Unit, Wide};

pub(super) struct Run<'t, W> {
    level: Level,
    /// The names, with one byte between each and the next.
    text: &'t Text,
    /// Where the last name ends.
    len: usize,
    starts: Positions<W>,
    pub ends: Positions<W>,
    /// The bytes that belong to a name. No step takes any other, so none leaves its name.
    bytes: Positions<W>,
    /// The bytes that continue a unit; `None` if every byte is taken for one.
    continuing: Option<Positions<W>>,
    /// What to assume where only Unicode's tables could tell whether a step matches.
    pub assumes_match: bool,
}

impl<'t, W: Words> Run<'t, W> {
    #[inline(always)]
    pub fn new(level: Level, text: &'t Text, len: usize, ends: Positions<W>) -> Self {
        let all = Positions::up_to(len, len);
        let starts = ends.clone().next().or(&Positions::only(0, len)).and(&all);
        let bytes = all.without(&ends);
        Run { level, text, len, starts, ends, bytes, continuing: None, assumes_match: false }
    }

    pub fn text(&self) -> &[u8] {
        &self.text.as_flattened()[..self.len]
    }

    /// From now on steps over whole units. The text must be UTF-8.
    pub fn count_in(&mut self, unit: Unit) {
        let mut continuing = self.equal(self.level, Probe { mask: 0xC0, value: 0x80 });
        if unit == Unit::Utf16 {
            // A character of four bytes is two units.
            let long = self.equal(self.level, Probe { mask: 0xF0, value: 0xF0 });
            continuing = continuing.without(&long.skip(2));
        }
        self.continuing = Some(continuing);
    }

    /// The ends of the names that `steps` match, apart from so many bytes at the head and the tail.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn matches(
        &self,
        kernels: impl Kernels,
        steps: &[Step],
        [head, tail]: [usize; 2],
    ) -> Positions<W> {
        self.advance(kernels, steps, self.starts.clone().skip(head)).skip(tail).and(&self.ends)
    }

    /// Where `steps` lead from the positions `at`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn advance(
        &self,
        kernels: impl Kernels,
        steps: &[Step],
        mut at: Positions<W>,
    ) -> Positions<W> {
        for step in steps {
            if at.is_empty() {
                break;
            }
            at = match step {
                Step::Literal(probes) => kernels.literal(self.text, at, probes, &self.bytes),
                Step::Star => at.over_run(&self.bytes),
                Step::Repeat { class, min, max } => {
                    self.repeat(at, &self.members(kernels, class), *min, *max)
                }
                Step::OneOf(literals) => {
                    let mut reached = Positions::none(self.len);
                    for probes in literals {
                        reached = reached.or(&kernels.literal(
                            self.text,
                            at.clone(),
                            probes,
                            &self.bytes,
                        ));
                    }
                    reached
                }
                Step::Loop(body) => self.around(kernels, at, body),
                _ => self.rare_step(step, at),
            };
        }
        at
    }

    /// Out of line, so that it is compiled once, and because it recurses.
    #[inline(never)]
    fn rare_step(&self, step: &Step, at: Positions<W>) -> Positions<W> {
        const REPLACEMENT: [Probe; 3] =
            [Probe::exactly(0xEF), Probe::exactly(0xBF), Probe::exactly(0xBD)];
        match step {
            Step::Either(branches) => {
                branches.iter().fold(Positions::none(self.len), |all, steps| {
                    all.or(&self.advance(self.level, steps, at.clone()))
                })
            }
            Step::Start => at.and(&self.starts),
            Step::End => at.and(&self.ends),
            Step::WordBoundary { negated } => at.and(&self.word_boundaries(*negated)),
            Step::Replacement => self.level.literal(self.text, at, &REPLACEMENT, &self.bytes),
            _ => self.dos_step(step, at),
        }
    }

    /// Where one unit leads that starts with one of `bytes`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn over_unit(&self, at: Positions<W>, bytes: &Positions<W>) -> Positions<W> {
        match &self.continuing {
            None => at.and(bytes).next(),
            Some(rest) => at.and(bytes).without(rest).next().over_run(rest).without(rest),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn repeat(
        &self,
        mut at: Positions<W>,
        members: &Positions<W>,
        min: usize,
        max: Option<usize>,
    ) -> Positions<W> {
        for _ in 0..min.min(self.len + 1) {
            at = self.over_unit(at, members);
        }
        match max.map(|max| max - min) {
            Some(optional) if optional < self.len => {
                for _ in 0..optional {
                    at = self.over_unit(at.clone(), members).or(&at);
                }
                at
            }
            _ => at.over_run(members),
        }
    }

    /// Goes around a loop any number of times at once. Each byte is in one of the body's classes at
    /// most, so whether it can follow the byte before it doesn't depend on how that was reached.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn around(&self, kernels: impl Kernels, at: Positions<W>, body: &[Link]) -> Positions<W> {
        let mut follows = self.continuing.clone().unwrap_or_else(|| Positions::none(self.len));
        // The bytes of the first link, and the positions after those of the last link so far.
        let mut first = Positions::none(self.len);
        let mut after = first.clone();
        for (index, link) in body.iter().enumerate() {
            let members = self.members(kernels, &link.class);
            let before = std::mem::replace(&mut after, members.clone().next());
            let before = if link.repeats { before.or(&after) } else { before };
            follows = follows.or(&before.and(&members));
            if index == 0 {
                first = members;
            }
        }
        let follows = follows.or(&after.clone().and(&first));
        self.over_unit(at.clone(), &first).over_run(&follows).and(&after).or(&at)
    }

    fn word_boundaries(&self, negated: bool) -> Positions<W> {
        let word = self.members(self.level, &Class::WORD);
        let edges = word.clone().next().differing(&word);
        let known = if negated { self.bytes.clone().or(&self.ends).without(&edges) } else { edges };
        let wide = self.equal(self.level, Probe::NON_ASCII);
        let beside_wide = wide.clone().next().or(&wide);
        if self.assumes_match { known.or(&beside_wide) } else { known.without(&beside_wide) }
    }

    fn dos_step(&self, step: &Step, at: Positions<W>) -> Positions<W> {
        let dots = self.equal(self.level, Probe::exactly(b'.'));
        let others = self.bytes.clone().without(&dots);
        let over_dot = at.clone().and(&dots).next();
        match step {
            Step::DosStar => {
                // A carry runs only forwards, so the search from each end is done in a mirror.
                let from_ends = self.ends.clone().mirrored().next().over_run(&others.mirrored());
                let last_dots = from_ends.mirrored().and(&dots);
                let reached = at.over_run(&self.bytes.clone().without(&last_dots));
                last_dots.and(&reached).next().or(&reached)
            }
            Step::DosQuestion { last } => {
                let reached = self.over_unit(at.clone(), &others).or(&at.without(&others));
                if *last { reached.or(&over_dot.and(&self.ends)) } else { reached }
            }
            _ => over_dot.or(&at.and(&self.ends)),
        }
    }

    /// The bytes of the names that `probe` takes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn equal(&self, kernels: impl Kernels, probe: Probe) -> Positions<W> {
        kernels.equal(self.text, self.bytes.clone(), probe)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members(&self, kernels: impl Kernels, class: &Class) -> Positions<W> {
        let takes_wide =
            class.wide == Wide::All || (class.wide == Wide::Some && self.assumes_match);
        kernels.members(self.text, self.bytes.clone(), class, takes_wide)
    }
}
