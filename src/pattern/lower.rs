//! A parsed regex as the engine's steps.
//!
//! What steps can't say becomes something that takes more: a rare assertion is dropped, and a huge
//! or deeply nested part, or a loop that isn't simple, turns into a star. Such steps still give the
//! prefilters and the index their texts, and the regex decides.

use std::ops::RangeInclusive;

use regex_syntax::hir::{self, Hir, HirKind, Look, Repetition};

use crate::engine::{Class, Link, Probe, Step, Wide, push};

/// Counted repetitions are spelled out, and must not multiply without end.
const MAX_STEPS: usize = 2048;
/// Each level is a frame on the engine's stack.
const MAX_NESTING: usize = 6;

pub(super) struct Lowered {
    pub steps: Vec<Step>,
    /// The steps take what the regex does, and no more.
    pub exact: bool,
}

pub(super) fn lower(hir: &Hir) -> Lowered {
    let mut lowering = Lowering { exact: true, budget: MAX_STEPS, nesting: 0 };
    let mut steps = lowering.sequence(hir);
    // A pattern is anchored anyway, and these would keep the end filter from deciding.
    while matches!(steps.last(), Some(Step::End)) {
        steps.pop();
    }
    steps.drain(..steps.iter().take_while(|step| matches!(step, Step::Start)).count());
    Lowered { steps, exact: lowering.exact }
}

struct Lowering {
    exact: bool,
    budget: usize,
    nesting: usize,
}

impl Lowering {
    fn sequence(&mut self, hir: &Hir) -> Vec<Step> {
        let mut steps = Vec::new();
        self.nesting += 1;
        self.append(hir, &mut steps);
        self.nesting -= 1;
        steps
    }

    fn append(&mut self, hir: &Hir, steps: &mut Vec<Step>) {
        if self.budget == 0 || self.nesting > MAX_NESTING {
            return self.widen(steps);
        }
        self.budget -= 1;
        match hir.kind() {
            HirKind::Empty => {}
            HirKind::Literal(literal) => {
                String::from_utf8_lossy(&literal.0)
                    .chars()
                    .for_each(|c| push(steps, Step::char(c)));
            }
            HirKind::Class(class) => push(steps, one_of(&ranges(class))),
            HirKind::Look(Look::Start) => push(steps, Step::Start),
            HirKind::Look(Look::End) => push(steps, Step::End),
            HirKind::Look(Look::WordAscii | Look::WordUnicode) => {
                push(steps, Step::WordBoundary { negated: false })
            }
            HirKind::Look(Look::WordAsciiNegate | Look::WordUnicodeNegate) => {
                push(steps, Step::WordBoundary { negated: true })
            }
            HirKind::Look(_) => self.exact = false,
            HirKind::Capture(capture) => self.append(&capture.sub, steps),
            HirKind::Concat(parts) => parts.iter().for_each(|part| self.append(part, steps)),
            HirKind::Alternation(branches) if branches.len() > self.budget / 4 => self.widen(steps),
            HirKind::Alternation(branches) => {
                let branches = branches.iter().map(|branch| self.sequence(branch)).collect();
                push(steps, Step::Either(branches));
            }
            HirKind::Repetition(repetition) => self.repeat(repetition, steps),
        }
    }

    fn repeat(&mut self, Repetition { min, max, sub, .. }: &Repetition, steps: &mut Vec<Step>) {
        let (min, max) = (*min as usize, max.map(|max| max as usize));
        if let Some(class) = single_class(sub) {
            return push(steps, Step::Repeat { class, min, max });
        }
        if max.unwrap_or(min) > self.budget {
            return self.widen(steps);
        }
        (0..min).for_each(|_| self.append(sub, steps));
        match max {
            Some(max) => (min..max)
                .for_each(|_| push(steps, Step::Either(vec![Vec::new(), self.sequence(sub)]))),
            None => match links(sub) {
                Some(body) if are_disjoint(&body) => push(steps, Step::Loop(body)),
                Some(body) if absorbs_itself(&body) => {
                    push(steps, Step::Either(vec![Vec::new(), self.sequence(sub)]));
                }
                _ => self.widen(steps),
            },
        }
    }

    fn widen(&mut self, steps: &mut Vec<Step>) {
        self.exact = false;
        push(steps, Step::Star);
    }
}

/// The body of a loop, if it is a sequence of characters, classes, and classes with a `+`.
fn links(hir: &Hir) -> Option<Vec<Link>> {
    let once = |class| Link { class, repeats: false };
    match hir.kind() {
        HirKind::Capture(capture) => links(&capture.sub),
        HirKind::Concat(parts) => {
            Some(parts.iter().map(links).collect::<Option<Vec<_>>>()?.concat())
        }
        HirKind::Literal(literal) => {
            let chars = std::str::from_utf8(&literal.0).ok()?.chars();
            Some(chars.map(|c| once(Class::new(&[c..=c]))).collect())
        }
        HirKind::Repetition(Repetition { min: 1, max: None, sub, .. }) => {
            Some(vec![Link { class: single_class(sub)?, repeats: true }])
        }
        _ => Some(vec![once(single_class(hir)?)]),
    }
}

/// Whether a byte's class is all that the automaton needs to know of its place in the loop.
fn are_disjoint(body: &[Link]) -> bool {
    let ascii = |link: &Link| u128::from_ne_bytes(link.class.ascii);
    let members: u32 = body.iter().map(|link| ascii(link).count_ones()).sum();
    // Where a class has only some of the other characters, the regex decides on them.
    let wide = body.iter().filter(|link| link.class.wide != Wide::None).count();
    members == body.iter().map(ascii).fold(0, |all, more| all | more).count_ones()
        && body.iter().all(|link| link.class.wide != Wide::All || (link.repeats && wide == 1))
}

/// Whether one round takes all that several do, as in `(\w+_)*`, where `\w+` can take the `_` too.
fn absorbs_itself(body: &[Link]) -> bool {
    let is_within = |inner: &Class, outer: &Class| {
        inner.ascii.iter().zip(outer.ascii).all(|(inner, outer)| inner & !outer == 0)
            && (inner.wide == Wide::None || outer.wide == Wide::All)
    };
    body.iter().enumerate().any(|(at, run)| {
        let mut others = body.iter().enumerate().filter(|(other, _)| *other != at);
        run.repeats && others.all(|(_, other)| is_within(&other.class, &run.class))
    })
}

/// The class of `hir`, if it takes exactly one character.
fn single_class(hir: &Hir) -> Option<Class> {
    match hir.kind() {
        HirKind::Class(class) => Some(Class::new(&ranges(class))),
        HirKind::Capture(capture) => single_class(&capture.sub),
        HirKind::Literal(literal) => {
            let c = std::str::from_utf8(&literal.0).ok()?.parse::<char>().ok()?;
            Some(Class::new(&[c..=c]))
        }
        _ => None,
    }
}

/// A class as a few literals where it can be, as with the cases of a letter: that needs no regex.
fn one_of(ranges: &[RangeInclusive<char>]) -> Step {
    const FEW: usize = 8;
    let class = Class::new(ranges);
    let wide = ranges.iter().flat_map(|range| *range.start().max(&'\u{80}')..=*range.end());
    let wide: Vec<char> = wide.take(FEW + 1).collect();
    let ascii = class.ascii_probe();
    let spellable = wide.len() <= FEW && !wide.contains(&char::REPLACEMENT_CHARACTER);
    if class.wide != Wide::Some || !spellable || ascii.is_some_and(|(_, exact)| !exact) {
        return Step::one(class);
    }
    let ascii = ascii.map(|(probe, _)| vec![probe]);
    Step::OneOf(ascii.into_iter().chain(wide.into_iter().map(Probe::spell)).collect())
}

fn ranges(class: &hir::Class) -> Vec<RangeInclusive<char>> {
    match class {
        hir::Class::Unicode(class) => {
            class.iter().map(|range| range.start()..=range.end()).collect()
        }
        // The parser lets a byte class hold only ASCII.
        hir::Class::Bytes(class) => {
            class.iter().map(|range| range.start().into()..=range.end().into()).collect()
        }
    }
}
