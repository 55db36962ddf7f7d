//! One pass of a pattern's steps over a text, which holds one name or several.

use super::positions::{Positions, Words};
use super::text::Text;
use crate::engine::program::{Class, Link, Probe, Step, Unit, Wide};

pub(super) struct Run<'t, W> {
    text: Text<'t>,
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
    /// A run over the names in `text` that end at `ends`.
    #[inline]
    pub fn new(text: Text<'t>, ends: Positions<W>) -> Self {
        let all = Positions::up_to(text.len, text.len);
        let starts = ends.clone().next().or(&Positions::only(0, text.len)).and(&all);
        let bytes = all.without(&ends);
        Run { text, starts, ends, bytes, continuing: None, assumes_match: false }
    }

    pub fn is_ascii(&self) -> bool {
        self.equal(Probe::NON_ASCII).is_empty()
    }

    /// From now on steps over whole units. The text must be UTF-8.
    pub fn count_in(&mut self, unit: Unit) {
        let mut continuing = self.equal(Probe { mask: 0xC0, value: 0x80 });
        if unit == Unit::Utf16 {
            // A character of four bytes is two units.
            let long = self.equal(Probe { mask: 0xF0, value: 0xF0 });
            continuing = continuing.without(&long.next().next());
        }
        self.continuing = Some(continuing);
    }

    /// The ends of the names that `steps` match, apart from so many bytes at the head and the tail.
    #[inline]
    pub fn matches(&self, steps: &[Step], [head, tail]: [usize; 2]) -> Positions<W> {
        self.advance(steps, self.starts.clone().skip(head)).skip(tail).and(&self.ends)
    }

    /// Where `steps` lead from the positions `at`.
    pub fn advance(&self, steps: &[Step], mut at: Positions<W>) -> Positions<W> {
        for step in steps {
            if at.is_empty() {
                break;
            }
            at = match step {
                Step::Literal(probes) => self.text.literal(at, probes, &self.bytes),
                Step::Star => at.over_run(&self.bytes),
                Step::Repeat { class, min, max } => self.repeat(at, class, *min, *max),
                Step::OneOf(literals) => literals.iter().fold(self.nowhere(), |reached, probes| {
                    reached.or(&self.text.literal(at.clone(), probes, &self.bytes))
                }),
                Step::Either(branches) => {
                    branches.iter().fold(self.nowhere(), |reached, branch| {
                        reached.or(&self.advance(branch, at.clone()))
                    })
                }
                Step::Loop(body) => self.around(at, body),
                Step::Start => at.and(&self.starts),
                Step::End => at.and(&self.ends),
                Step::WordBoundary { negated } => at.and(&self.word_boundaries(*negated)),
                Step::Replacement => {
                    self.text.literal(at, &[0xEF, 0xBF, 0xBD].map(Probe::exactly), &self.bytes)
                }
                _ => self.dos_step(step, at),
            };
        }
        at
    }

    /// Where one unit leads that starts with one of `bytes`.
    #[inline]
    fn over_unit(&self, at: Positions<W>, bytes: &Positions<W>) -> Positions<W> {
        match &self.continuing {
            None => at.and(bytes).next(),
            Some(rest) => at.and(bytes).without(rest).next().over_run(rest).without(rest),
        }
    }

    fn repeat(
        &self,
        mut at: Positions<W>,
        class: &Class,
        min: usize,
        max: Option<usize>,
    ) -> Positions<W> {
        let members = self.members(class);
        for _ in 0..min.min(self.text.len + 1) {
            at = self.over_unit(at, &members);
        }
        match max.map(|max| max - min) {
            Some(optional) if optional < self.text.len => {
                for _ in 0..optional {
                    at = self.over_unit(at.clone(), &members).or(&at);
                }
                at
            }
            _ => at.over_run(&members),
        }
    }

    /// Goes around a loop any number of times at once. Each byte is in one of the body's classes at
    /// most, so whether it can follow the byte before it doesn't depend on how that was reached.
    fn around(&self, at: Positions<W>, body: &[Link]) -> Positions<W> {
        let wide = self.equal(Probe::NON_ASCII);
        let mut follows = self.nowhere();
        // The bytes of the first link, and of the last so far.
        let mut first = follows.clone();
        let mut last = follows.clone();
        for (index, link) in body.iter().enumerate() {
            let members = self.members(&link.class);
            let stays = if link.repeats { members.clone() } else { members.clone().and(&wide) };
            follows = follows.or(&last.or(&stays).next().and(&members));
            if index == 0 {
                first = members.clone();
            }
            last = members;
        }
        let after_last = last.next();
        let follows = follows.or(&after_last.clone().and(&first));
        self.over_unit(at.clone(), &first).over_run(&follows).and(&after_last).or(&at)
    }

    fn word_boundaries(&self, negated: bool) -> Positions<W> {
        let word = self.members(&Class::WORD);
        let edges = word.clone().next().differing(&word);
        let known = if negated { self.bytes.clone().or(&self.ends).without(&edges) } else { edges };
        let wide = self.equal(Probe::NON_ASCII);
        let beside_wide = wide.clone().next().or(&wide);
        if self.assumes_match { known.or(&beside_wide) } else { known.without(&beside_wide) }
    }

    fn dos_step(&self, step: &Step, at: Positions<W>) -> Positions<W> {
        let dots = self.equal(Probe::exactly(b'.'));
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

    fn nowhere(&self) -> Positions<W> {
        Positions::none(self.text.len)
    }

    fn equal(&self, probe: Probe) -> Positions<W> {
        self.text.equal(self.bytes.clone(), probe)
    }

    #[inline]
    fn members(&self, class: &Class) -> Positions<W> {
        let takes_wide =
            class.wide == Wide::All || (class.wide == Wide::Some && self.assumes_match);
        self.text.members(self.bytes.clone(), class, takes_wide)
    }
}
