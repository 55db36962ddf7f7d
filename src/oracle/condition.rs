//! Conditions on values: rules C of `docs/values.md`.
//!
//! A value and a point are both lists of numbers, from the year down, and are compared as far as
//! both go. So `2027-01` equals every day of that month, and `today` equals this month.

use std::cmp::Ordering;
use std::time::SystemTime;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};

use crate::text::unquoted;
use crate::{Condition, Value, ValueType};

/// Whether `value`, of type `of`, meets `condition` in a run at `now` in `zone`.
///
/// The answer counts only for a condition that a selector accepts for this type. For most others
/// it is `None`.
///
/// ```
/// use fileselect::{Value, ValueType, jiff::tz::TimeZone, oracle};
///
/// let (value, now) = (Value::Int(3), std::time::UNIX_EPOCH);
/// let answer = oracle::meets(&"2 to 5".parse()?, &value, ValueType::Int, now, &TimeZone::UTC);
/// assert_eq!(answer, Some(true));
/// # Ok::<(), fileselect::Error>(())
/// ```
pub fn meets(
    condition: &Condition,
    value: &Value,
    of: ValueType,
    now: SystemTime,
    zone: &TimeZone,
) -> Option<bool> {
    if let Some(items) = condition.items() {
        let answers = items.iter().map(|item| meets(item, value, of, now, zone));
        return answers.collect::<Option<Vec<_>>>().map(|answers| answers.contains(&true));
    }
    let written = condition.to_string();
    let own = match value {
        Value::Text(text) => {
            return Some(match written.strip_circumfix('"', '"') {
                Some(inner) => *text == inner.replace("\"\"", "\""),
                None => text == unquoted(&written),
            });
        }
        Value::Int(number) => vec![i128::from(*number)],
        Value::Time(time) => numbers(DateTime::ZERO.date().to_datetime(*time), 7)[3..].to_vec(),
        Value::DateTime(both) => numbers(*both, 7),
        Value::Date(date) => match of {
            ValueType::Year => numbers((*date).into(), 1),
            ValueType::Month => numbers((*date).into(), 2),
            _ => numbers((*date).into(), 3),
        },
    };
    let order = |words: &[&str]| {
        let point = match of {
            ValueType::Int => vec![words.join(" ").parse::<u64>().ok()?.into()],
            ValueType::Time => clock_time(&words.join(" "))?,
            _ => relative(words, now, zone).or_else(|| calendar(&words.join(" ")))?,
        };
        let shared = own.len().min(point.len());
        Some(own[..shared].cmp(&point[..shared]))
    };
    let mut phrase = unquoted(&written).to_lowercase();
    let after_sign = phrase.len() - phrase.trim_start_matches(['<', '>', '=']).len();
    phrase.insert(after_sign, ' ');
    holds(&phrase.split_whitespace().collect::<Vec<_>>(), order)
}

/// `order` compares the value with a point.
fn holds(words: &[&str], order: impl Fn(&[&str]) -> Option<Ordering>) -> Option<bool> {
    let range = |words: &[&str], joint: &str| {
        let at = words.iter().position(|word| *word == joint)?;
        Some(order(&words[..at])?.is_ge() & order(&words[at + 1..])?.is_le())
    };
    Some(match words {
        ["between", rest @ ..] => range(rest, "and")?,
        ["from", rest @ ..] | rest if rest.contains(&"to") => range(rest, "to")?,
        ["at", "least", point @ ..] | [">=" | "since" | "from", point @ ..] => {
            order(point)?.is_ge()
        }
        ["at", "most", point @ ..] | ["<=" | "until", point @ ..] => order(point)?.is_le(),
        ["more", "than", point @ ..] | [">" | "after", point @ ..] => order(point)?.is_gt(),
        ["less", "than", point @ ..] | ["<" | "before", point @ ..] => order(point)?.is_lt(),
        ["=", point @ ..] | point => order(point)?.is_eq(),
    })
}

/// The first `count` of year, month, day, hour, minute, second and nanosecond.
fn numbers(at: DateTime, count: usize) -> Vec<i128> {
    let middle = [at.month(), at.day(), at.hour(), at.minute(), at.second()].map(i128::from);
    [&[at.year().into()][..], &middle, &[at.subsec_nanosecond().into()]].concat()[..count].to_vec()
}

fn clock_time(text: &str) -> Option<Vec<i128>> {
    let (whole, fraction) = text.split_once('.').unzip();
    let fraction = fraction.map(|digits| format!("{digits:0<9}"));
    let parts = whole.unwrap_or(text).split(':').chain(fraction.as_deref());
    parts.map(|part| part.trim_start().parse().ok()).collect()
}

fn calendar(text: &str) -> Option<Vec<i128>> {
    let (date, time) = text.split_once(['t', ' ']).unzip();
    let date = date.unwrap_or(text);
    let parts = match date.len() {
        8 if !date.contains('-') => vec![date.get(..4)?, date.get(4..6)?, date.get(6..)?],
        _ => date.split('-').collect(),
    };
    let date: Vec<i128> = parts.iter().map(|part| part.parse().ok()).collect::<Option<_>>()?;
    Some([date, time.map_or(Some(Vec::new()), clock_time)?].concat())
}

fn relative(words: &[&str], now: SystemTime, zone: &TimeZone) -> Option<Vec<i128>> {
    let (count, unit, precision): (i64, _, _) = match *words {
        ["now"] => (0, "second", None),
        ["today"] => (0, "day", None),
        ["yesterday"] => (-1, "day", None),
        ["tomorrow"] => (1, "day", None),
        ["last", unit] => (-1, unit, Some(unit)),
        ["this", unit] => (0, unit, Some(unit)),
        ["next", unit] => (1, unit, Some(unit)),
        [count, unit, "ago"] => (-count.parse::<i64>().ok()?, unit, None),
        ["in", count, unit] => (count.parse().ok()?, unit, None),
        _ => return None,
    };
    let span: Span = format!("{} {unit}", count.abs()).parse().ok()?;
    let span = if count < 0 { span.negate() } else { span };
    let now = Timestamp::try_from(now).ok()?;
    if ["second", "minute", "hour"].iter().any(|short| unit.starts_with(short)) {
        return Some(numbers(zone.to_datetime(now.checked_add(span).ok()?), 7));
    }
    let count = match precision {
        Some("year") => 1,
        Some(_) => 2,
        None => 3,
    };
    Some(numbers(zone.to_datetime(now).checked_add(span).ok()?, count))
}
