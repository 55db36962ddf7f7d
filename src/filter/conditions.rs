//! The time of a run, and the conditions on values as they stand at that time.

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::error::Error;
use crate::listing::Nanos;
use crate::plan::{Rules, Source};
use crate::value::{Allowed, Value};
use crate::verdict::Rule;

pub(crate) struct Moment {
    pub now: Nanos,
    /// By source. It ends with the last source that has any.
    conditions: Vec<Vec<ValueTest>>,
}

/// One condition, with `today` and its like worked out.
pub(crate) struct ValueTest {
    pub name: Arc<str>,
    pub slot: usize,
    pub allowed: Allowed,
    in_words: Arc<str>,
}

impl Moment {
    /// Whether `rules` depend on when they are applied.
    pub fn is_needed(rules: &Rules) -> bool {
        let options = &rules.options;
        options.min_age.or(options.max_age).is_some() || !options.conditions.is_empty()
    }

    /// `timed` are the places in `sources` of those that need a moment. The clock is read once, if
    /// a rule needs it.
    pub fn new(
        sources: &[Source],
        timed: &[usize],
        read_clock: impl FnOnce() -> Result<SystemTime, Error>,
    ) -> Result<Moment, Error> {
        let is_clock_needed = timed.iter().any(|&source| needs_clock(&sources[source].rules));
        let now = if is_clock_needed { read_clock()? } else { UNIX_EPOCH };
        let mut conditions = Vec::new();
        for &source in timed {
            conditions.resize_with(source, Vec::new);
            conditions.push(value_tests(&sources[source].rules, now)?);
        }
        Ok(Moment { now: now.into(), conditions })
    }

    pub fn conditions(&self, source: usize) -> &[ValueTest] {
        self.conditions.get(source).map_or(&[], Vec::as_slice)
    }
}

fn needs_clock(Rules { options, values, .. }: &Rules) -> bool {
    let kind = |name| values.slots[values.checked_slot(name)].kind;
    options.min_age.or(options.max_age).is_some()
        || options.conditions.iter().any(|(name, condition)| condition.needs_clock(kind(name)))
}

fn value_tests(
    Rules { options, values, .. }: &Rules,
    now: SystemTime,
) -> Result<Vec<ValueTest>, Error> {
    let tests = options.conditions.iter().map(|(name, condition)| {
        let slot = values.checked_slot(name);
        let zone = options.time_zone.as_ref();
        let allowed = condition.resolve(name, values.slots[slot].kind, now, zone)?;
        Ok(ValueTest { name: name.clone(), slot, in_words: allowed.to_string().into(), allowed })
    });
    tests.collect()
}

impl ValueTest {
    pub(super) fn failed_by(&self, value: Option<Value>) -> Rule {
        let value = value.map(|value| value.to_string());
        Rule::Condition { name: self.name.clone(), value, condition: self.in_words.clone() }
    }
}
