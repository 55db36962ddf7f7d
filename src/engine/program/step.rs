//! The steps of a compiled pattern, and what can be known about them without a name.

use std::ops::RangeInclusive;

use super::class::{Class, Probe, Wide};

/// Maps the positions in a name that have been reached to those that can be reached next.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    /// One byte for each probe.
    Literal(Vec<Probe>),
    /// One of these literals.
    OneOf(Vec<Vec<Probe>>),
    /// Anything, or nothing.
    Star,
    /// From `min` to `max` members of the class.
    Repeat {
        class: Class,
        min: usize,
        max: Option<usize>,
    },
    /// One of the sequences.
    Either(Vec<Vec<Step>>),
    /// The links in turn, any number of times. No character is in two of their classes.
    Loop(Vec<Link>),
    Start,
    End,
    /// A regex's `\b`, or its `\B`.
    WordBoundary {
        negated: bool,
    },
    /// U+FFFD, which also stands for any bytes that aren't UTF-8.
    Replacement,
    /// Windows' `<`: a star that doesn't pass the last dot.
    DosStar,
    /// Windows' `>`: one unit, but nothing at a dot or the end. The `last` may take a final dot.
    DosQuestion {
        last: bool,
    },
    /// Windows' `"`: a dot, or nothing at the end.
    DosDot,
}

/// One member of a class, or if it `repeats`, one or more.
#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub class: Class,
    pub repeats: bool,
}

impl Step {
    pub fn one(class: Class) -> Step {
        Step::Repeat { class, min: 1, max: Some(1) }
    }

    pub fn char(c: char) -> Step {
        match c {
            char::REPLACEMENT_CHARACTER => Step::Replacement,
            _ => Step::Literal(Probe::spell(c)),
        }
    }

    /// Whether it always takes the same text.
    pub(crate) fn is_fixed(&self) -> bool {
        matches!(self, Step::Literal(_) | Step::OneOf(_) | Step::Start | Step::End)
    }

    /// Whether `test` holds for this step or one inside it.
    pub(crate) fn any(&self, test: fn(&Step) -> bool) -> bool {
        match self {
            _ if test(self) => true,
            Step::Either(branches) => branches.iter().flatten().any(|step| step.any(test)),
            Step::Loop(body) => body.iter().any(|link| test(&Step::one(link.class))),
            _ => false,
        }
    }

    /// About how many vector compares it takes, for each 64 bytes.
    pub(crate) fn work(&self) -> usize {
        match self {
            Step::Literal(probes) => probes.len(),
            Step::OneOf(literals) => literals.iter().map(Vec::len).sum(),
            Step::Either(branches) => branches.iter().flatten().map(Step::work).sum(),
            Step::Repeat { min, max, .. } => 2 + max.unwrap_or(*min).min(1024) / 3,
            Step::Loop(body) => 3 * body.len(),
            _ => 1,
        }
    }

    /// Whether it matters to this step where the characters of a non-ASCII name begin and end.
    pub(crate) fn counts_units(&self) -> bool {
        match self {
            Step::Repeat { min: 0, max: None, .. } => false,
            Step::Repeat { class, .. } => class.wide != Wide::None,
            Step::Replacement | Step::DosQuestion { .. } => true,
            _ => false,
        }
    }

    /// Whether it takes Unicode's tables to know what this step does beside a non-ASCII character.
    pub(crate) fn needs_tables(&self) -> bool {
        matches!(
            self,
            Step::Repeat { class: Class { wide: Wide::Some, .. }, .. } | Step::WordBoundary { .. }
        )
    }
}

/// Appends `step` in its cheapest form, merged with the step before it where that can be done.
pub(crate) fn push(steps: &mut Vec<Step>, step: Step) {
    let step = simplest(step);
    match (steps.last_mut(), step) {
        (Some(Step::Star), Step::Star) => {}
        (Some(Step::Literal(probes)), Step::Literal(more)) => probes.extend(more),
        (
            Some(Step::Repeat { class, min, max }),
            Step::Repeat { class: next, min: next_min, max: next_max },
        ) if *class == next => {
            *min = min.saturating_add(next_min);
            *max = max.zip(next_max).map(|(max, next_max)| max.saturating_add(next_max));
        }
        (_, step) => steps.push(step),
    }
}

fn simplest(step: Step) -> Step {
    match &step {
        Step::Repeat { class: Class::ANY, min: 0, max: None } => Step::Star,
        Step::Repeat { class, min: 1, max: Some(1) } if class.wide == Wide::None => {
            match class.ascii_probe() {
                Some((probe, true)) => Step::Literal(vec![probe]),
                _ => step,
            }
        }
        Step::Either(branches) => {
            let literals = branches.iter().map(|branch| match &branch[..] {
                [] => Some(Vec::new()),
                [Step::Literal(probes)] => Some(probes.clone()),
                _ => None,
            });
            literals.collect::<Option<_>>().map_or(step, |literals| simplest(Step::OneOf(literals)))
        }
        // `é` and `É` differ in one bit, as `e` and `E` do.
        Step::OneOf(literals) => match Probe::covering(literals) {
            Some((probes, 0 | 1)) => Step::Literal(probes),
            _ => step,
        },
        _ => step,
    }
}

/// The steps with a star for each that takes any printable ASCII, as a regex's `.*` does. `None` if
/// there is no such step. They take all that `steps` do, and no more among printable names.
pub(crate) fn for_printable(steps: &[Step]) -> Option<Vec<Step>> {
    let is_nearly_star = |step: &Step| match step {
        Step::Repeat { class, min: 0, max: None } => class.ascii.iter().all(|it| it | 3 == 0xFF),
        _ => false,
    };
    let mut widened = steps.iter().any(is_nearly_star).then(Vec::new)?;
    for step in steps {
        push(&mut widened, if is_nearly_star(step) { Step::Star } else { step.clone() });
    }
    Some(widened)
}

/// The steps between the first and the last that aren't fixed: what neither end of a name shows.
pub(crate) fn inner(steps: &[Step]) -> &[Step] {
    let first = steps.iter().position(|step| !step.is_fixed()).map_or(0, |first| first + 1);
    let last = steps.iter().rposition(|step| !step.is_fixed()).unwrap_or(0);
    steps.get(first..last).unwrap_or_default()
}

/// Bounds on the length in bytes of a name that `steps` match.
pub(crate) fn byte_lengths(steps: &[Step]) -> RangeInclusive<usize> {
    const UNBOUNDED: usize = usize::MAX;
    let widen = |all: (usize, usize), one: (usize, usize)| (all.0.min(one.0), all.1.max(one.1));
    let (mut shortest, mut longest) = (0usize, 0usize);
    for step in steps {
        let (min, max) = match step {
            Step::Literal(probes) => (probes.len(), probes.len()),
            Step::OneOf(literals) => {
                literals.iter().map(|one| (one.len(), one.len())).fold((UNBOUNDED, 0), widen)
            }
            Step::Star | Step::DosStar | Step::Loop(_) => (0, UNBOUNDED),
            Step::Repeat { class, min, max } => {
                let widest = if class.wide == Wide::None { 1 } else { 4 };
                (*min, max.map_or(UNBOUNDED, |max| max.saturating_mul(widest)))
            }
            Step::Either(branches) => branches
                .iter()
                .map(|branch| byte_lengths(branch).into_inner())
                .fold((UNBOUNDED, 0), widen),
            Step::Start | Step::End | Step::WordBoundary { .. } => (0, 0),
            Step::Replacement => (1, 3),
            Step::DosQuestion { .. } => (0, 4),
            Step::DosDot => (0, 1),
        };
        (shortest, longest) = (shortest.saturating_add(min), longest.saturating_add(max));
    }
    shortest..=longest
}
