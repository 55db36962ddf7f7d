//! The compiled form that every syntax is turned into: a sequence of steps.

use std::ops::RangeInclusive;

/// The bytes that have `value` in the bits of `mask`. An ASCII letter in either case is one probe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Probe {
    pub mask: u8,
    pub value: u8,
}

impl Probe {
    pub const NON_ASCII: Probe = Probe { mask: 0x80, value: 0x80 };

    pub const fn exactly(value: u8) -> Probe {
        Probe { mask: 0xFF, value }
    }
}

/// What a class takes one of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Char,
    Utf16,
}

/// A set of units.
#[derive(Clone, Debug, Default)]
pub(crate) struct Class {
    /// Bit `b >> 4` of entry `b & 15` stands for ASCII byte `b`: the shape for a vector shuffle.
    pub ascii: [u8; 16],
    /// The members beyond ASCII, ascending.
    pub wide: Vec<RangeInclusive<u32>>,
}

const ALL_WIDE: RangeInclusive<u32> = 0x80..=char::MAX as u32;

impl Class {
    /// The ranges must ascend and not overlap.
    pub fn new(ranges: impl IntoIterator<Item = RangeInclusive<u32>>) -> Class {
        let mut class = Class::default();
        for range in ranges {
            let (first, last) = range.into_inner();
            for byte in first..=last.min(0x7F) {
                class.ascii[byte as usize & 15] |= 1 << (byte >> 4);
            }
            if last > 0x7F {
                class.wide.push(first.max(0x80)..=last);
            }
        }
        class
    }

    pub fn any() -> Class {
        Class { ascii: [0xFF; 16], wide: vec![ALL_WIDE] }
    }

    pub fn any_but_dot() -> Class {
        let mut class = Class::any();
        class.ascii[usize::from(b'.' & 15)] ^= 1 << (b'.' >> 4);
        class
    }

    #[inline(always)]
    pub fn has_all_wide(&self) -> bool {
        self.wide == [ALL_WIDE]
    }

    #[inline]
    pub fn has_wide(&self, unit: u32) -> bool {
        let after = self.wide.partition_point(|range| *range.end() < unit);
        self.wide.get(after).is_some_and(|range| range.contains(&unit))
    }

    /// The tightest probe that takes every ASCII member, and whether it takes nothing else.
    pub fn ascii_probe(&self) -> Option<(Probe, bool)> {
        let (mut in_all, mut in_any, mut members) = (0xFF, 0, 0);
        for (low, &highs) in (0..).zip(&self.ascii) {
            for high in crate::listing::ones(highs.into()) {
                let byte = (high as u8) << 4 | low;
                (in_all, in_any, members) = (in_all & byte, in_any | byte, members + 1);
            }
        }
        let mask: u8 = !(in_all ^ in_any);
        (members > 0).then(|| (Probe { mask, value: in_all }, members == 1 << mask.count_zeros()))
    }
}

/// Maps the positions in a name that have been reached to those that can be reached next.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    /// One byte for each probe.
    Literal(Vec<Probe>),
    /// Any run of units, or none.
    Star,
    /// From `min` to `max` members of the class.
    Repeat {
        class: Class,
        min: usize,
        max: Option<usize>,
    },
    /// One of the sequences.
    Either(Vec<Vec<Step>>),
    /// The sequence any number of times, or not at all.
    Loop(Vec<Step>),
    Start,
    End,
    /// Windows' `<`: a star that doesn't pass the last dot.
    DosStar,
    /// Windows' `>`: one unit, but nothing at a dot or the end. The `last` may take a final dot.
    DosQuestion {
        last: bool,
    },
    /// Windows' `"`: a dot, or nothing at the end.
    DosDot,
}

impl Step {
    pub fn one(class: Class) -> Step {
        Step::Repeat { class, min: 1, max: Some(1) }
    }

    /// Whether it matters to this step where the characters of a non-ASCII name begin and end.
    pub fn reads_characters(&self) -> bool {
        match self {
            Step::Repeat { class, min: 0, max: None } if class.has_all_wide() => false,
            Step::Repeat { class, .. } => !class.wide.is_empty(),
            Step::Either(branches) => branches.iter().flatten().any(Step::reads_characters),
            Step::Loop(body) => body.iter().any(Step::reads_characters),
            Step::DosQuestion { .. } => true,
            _ => false,
        }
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
        ) if class.ascii == next.ascii && class.wide == next.wide => {
            *min = min.saturating_add(next_min);
            *max = max.zip(next_max).map(|(max, next_max)| max.saturating_add(next_max));
        }
        (_, step) => steps.push(step),
    }
}

fn simplest(step: Step) -> Step {
    match &step {
        Step::Repeat { class, min: 0, max: None }
            if class.ascii == [0xFF; 16] && class.has_all_wide() =>
        {
            Step::Star
        }
        Step::Repeat { class, min: 1, max: Some(1) } if class.wide.is_empty() => {
            match class.ascii_probe() {
                Some((probe, true)) => Step::Literal(vec![probe]),
                _ => step,
            }
        }
        _ => step,
    }
}

/// Bounds on the length in bytes of a name that `steps` match.
pub(crate) fn byte_lengths(steps: &[Step]) -> RangeInclusive<usize> {
    const UNBOUNDED: usize = usize::MAX;
    let (mut shortest, mut longest) = (0usize, 0usize);
    for step in steps {
        let (min, max) = match step {
            Step::Literal(probes) => (probes.len(), probes.len()),
            Step::Star | Step::DosStar | Step::Loop(_) => (0, UNBOUNDED),
            Step::Repeat { class, min, max } => {
                let widest = if class.wide.is_empty() { 1 } else { 4 };
                (*min, max.map_or(UNBOUNDED, |max| max.saturating_mul(widest)))
            }
            Step::Either(branches) => branches
                .iter()
                .map(|branch| byte_lengths(branch).into_inner())
                .fold((UNBOUNDED, 0), |all, one| (all.0.min(one.0), all.1.max(one.1))),
            Step::Start | Step::End => (0, 0),
            Step::DosQuestion { .. } => (0, 4),
            Step::DosDot => (0, 1),
        };
        (shortest, longest) = (shortest.saturating_add(min), longest.saturating_add(max));
    }
    shortest..=longest
}
