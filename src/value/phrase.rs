//! Reads a condition on a number, date or time, such as `7 days ago to today`.
//!
//! A phrase is one or two *points* and the words that relate a value to them. A point stands for
//! all that it covers: `2027-01` is every moment of that month. Numbers and moments are both
//! counted on one line, moments in nanoseconds, so that one piece of code forms the ranges.

use std::ops::RangeInclusive;

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, Timestamp};

use super::date::DateParts;
use super::types::ValueType;
use crate::text::quoted;

/// Numbers, or nanoseconds since [`ORIGIN`].
type Stretch = RangeInclusive<i128>;

/// The earliest moment that a name can hold. A time without a date is taken to be on this day.
const ORIGIN: DateTime = Date::constant(0, 1, 1).at(0, 0, 0, 0);
const SECOND: i128 = 1_000_000_000;
const DAY: i128 = 24 * 60 * 60 * SECOND;

/// When and where a run takes place.
pub(super) struct Clock {
    pub now: Timestamp,
    pub zone: TimeZone,
}

/// What a phrase means at one time.
pub(super) struct Meaning {
    of: ValueType,
    stretch: Stretch,
    /// How many of its points are relative to the clock, and how many are not.
    pub relative_points: usize,
    pub fixed_points: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Relation {
    AtLeast,
    AtMost,
    Above,
    Below,
    Equal,
}

/// The words before a single point. Those of [`AMOUNTS`] come first.
const RELATIONS: [(&str, Relation); 14] = [
    ("at least ", Relation::AtLeast),
    ("at most ", Relation::AtMost),
    ("more than ", Relation::Above),
    ("less than ", Relation::Below),
    (">=", Relation::AtLeast),
    ("<=", Relation::AtMost),
    (">", Relation::Above),
    ("<", Relation::Below),
    ("since ", Relation::AtLeast),
    ("from ", Relation::AtLeast),
    ("until ", Relation::AtMost),
    ("after ", Relation::Above),
    ("before ", Relation::Below),
    ("=", Relation::Equal),
];
/// So many of [`RELATIONS`] compare amounts. Before `7 days ago` they could mean the age or the
/// date, which are opposites.
const AMOUNTS: usize = 8;

/// Whether `text` reads as a comparison or a range of numbers or dates, and so not as plain text.
pub(super) fn is_comparison(text: &str) -> bool {
    let clock = Clock { now: Timestamp::UNIX_EPOCH, zone: TimeZone::UTC };
    let phrase = tidied(text);
    let reads_as = |of| Meaning::of(&phrase, of, &clock).is_ok();
    let is_related = RELATIONS.iter().any(|(words, _)| phrase.starts_with(words));
    (is_related || two_points(&phrase).is_some())
        && [ValueType::Int, ValueType::Date, ValueType::Time].into_iter().any(reads_as)
}

fn tidied(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

fn two_points(phrase: &str) -> Option<(&str, &str)> {
    match phrase.strip_prefix("between ") {
        Some(points) => points.split_once(" and "),
        None => phrase.trim_prefix("from ").split_once(" to "),
    }
}

impl Meaning {
    /// The error says what is wrong with `text`.
    pub fn of(text: &str, of: ValueType, clock: &Clock) -> Result<Meaning, String> {
        let phrase = tidied(text);
        let mut meaning = Meaning { of, stretch: whole(of), relative_points: 0, fixed_points: 0 };
        let (least, most) = whole(of).into_inner();
        let (first, last) = if let Some((from, to)) = two_points(&phrase) {
            (*meaning.point(from, clock)?.start(), *meaning.point(to, clock)?.end())
        } else {
            let (relation, point) = relation(&phrase)?;
            let (start, end) = meaning.point(point, clock)?.into_inner();
            match relation {
                Relation::AtLeast => (start, most),
                Relation::AtMost => (least, end),
                Relation::Above => (end + 1, most),
                Relation::Below => (least, start - 1),
                Relation::Equal => (start, end),
            }
        };
        meaning.stretch = first.max(least)..=last.min(most);
        Ok(meaning)
    }

    /// What `text` covers, widened to whole values: for a month, `today` is all of this month.
    fn point(&mut self, text: &str, clock: &Clock) -> Result<Stretch, String> {
        let fixed = match self.of {
            ValueType::Int => number(text),
            ValueType::Time => time_of_day(text),
            _ => calendar_point(text),
        };
        let has_date = !matches!(self.of, ValueType::Int | ValueType::Time);
        self.fixed_points += usize::from(fixed.is_some());
        self.relative_points += usize::from(fixed.is_none());
        let point = fixed.or_else(|| relative_point(text, clock).filter(|_| has_date));
        let point = point.ok_or_else(|| unreadable(text, self.of))?;
        Ok(*period(*point.start(), self.of).start()..=*period(*point.end(), self.of).end())
    }

    pub fn is_empty(&self) -> bool {
        self.stretch.is_empty()
    }

    /// The first and last cell, each as a number with the cell's first byte as its highest.
    pub fn keys(&self) -> Option<RangeInclusive<u128>> {
        let key = |at: i128| match self.of {
            ValueType::Int => (at as u128) << 64,
            of => u128::from_be_bytes(DateParts::from(moment(*period(at, of).start())).cell(of).0),
        };
        (!self.is_empty()).then(|| key(*self.stretch.start())..=key(*self.stretch.end()))
    }

    /// The phrase with its relative points worked out.
    pub fn describe(&self) -> String {
        let (first, last) = self.stretch.clone().into_inner();
        let whole_days = first % DAY == 0 && (last + 1) % DAY == 0;
        let show = |at: i128| match self.of {
            ValueType::Int => at.to_string(),
            ValueType::Year => moment(at).strftime("%Y").to_string(),
            ValueType::Month => moment(at).strftime("%Y-%m").to_string(),
            ValueType::Time => moment(at).strftime("%T").to_string(),
            _ => moment(at).strftime(if whole_days { "%F" } else { "%FT%T" }).to_string(),
        };
        match (show(first), show(last)) {
            _ if self.is_empty() => "an empty range".into(),
            (from, to) if from == to => from,
            (from, _) if last == *whole(self.of).end() => format!("at least {from}"),
            (_, to) if first == 0 => format!("at most {to}"),
            (from, to) => format!("{from} to {to}"),
        }
    }
}

fn relation(phrase: &str) -> Result<(Relation, &str), String> {
    for (index, (words, relation)) in RELATIONS.into_iter().enumerate() {
        let Some(point) = phrase.strip_prefix(words).map(str::trim) else { continue };
        if index < AMOUNTS && point.ends_with(" ago") {
            return Err(format!(
                "it could mean older or newer; write `until {point}` or `since {point}`"
            ));
        }
        return Ok((relation, point));
    }
    Ok((Relation::Equal, phrase))
}

fn unreadable(text: &str, of: ValueType) -> String {
    let examples = match of {
        ValueType::Int => "`7`, `at least 2` or `2 to 5`, with numbers from 0 to 2^64 - 1",
        ValueType::Time => "`06:00`, `before 12:00` or `08:00 to 17:30:00`",
        _ => "`today`, `yesterday`, `7 days ago to today`, `last month` or `since 2027-01-31`",
    };
    format!("{} is not {of}; write it like {examples}", quoted(text))
}

/// Every value of a type.
fn whole(of: ValueType) -> Stretch {
    match of {
        ValueType::Int => 0..=u64::MAX.into(),
        ValueType::Time => 0..=DAY - 1,
        _ => 0..=nanoseconds(DateTime::MAX),
    }
}

fn nanoseconds(moment: DateTime) -> i128 {
    moment.duration_since(ORIGIN).as_nanos()
}

fn moment(nanoseconds: i128) -> DateTime {
    ORIGIN.saturating_add(SignedDuration::from_nanos_i128(nanoseconds))
}

/// The day, month or year that `at` lies in. For the other types, `at` alone.
fn period(at: i128, of: ValueType) -> Stretch {
    let date = || moment(at).date();
    match of {
        ValueType::Date => days(date(), date()),
        ValueType::Month => days(date().first_of_month(), date().last_of_month()),
        ValueType::Year => days(date().first_of_year(), date().last_of_year()),
        _ => at..=at,
    }
}

fn days(first: Date, last: Date) -> Stretch {
    nanoseconds(first.to_datetime(Time::MIN))..=nanoseconds(last.to_datetime(Time::MAX))
}

fn number(text: &str) -> Option<Stretch> {
    let number = text.parse::<u64>().ok()?.into();
    Some(number..=number)
}

/// `10:30` is a whole minute, `10:30:00` a whole second, and `10:30:00.5` one instant.
fn time_of_day(text: &str) -> Option<Stretch> {
    let (format, length) = match text.matches([':', '.']).count() {
        1 => ("%H:%M", 60 * SECOND),
        2 => ("%H:%M:%S", SECOND),
        _ => ("%H:%M:%S%.f", 1),
    };
    let start = Time::strptime(format, text).ok()?.duration_since(Time::MIN).as_nanos();
    Some(start..=start + length - 1)
}

/// A year, month or day in ISO 8601, or a day and a time.
fn calendar_point(text: &str) -> Option<Stretch> {
    // `jiff` would read `27-01-01` as a date in the year 27.
    text.get(..4).filter(|year| year.bytes().all(|byte| byte.is_ascii_digit()))?;
    let (date, time) = text.split_once(['t', ' ']).map_or((text, None), |(d, t)| (d, Some(t)));
    let (date, unit) = match (date.matches('-').count(), date.len()) {
        (0, 4) => (format!("{date}-01-01"), ValueType::Year),
        (0, 8) => (format!("{}-{}-{}", &date[..4], date.get(4..6)?, &date[6..]), ValueType::Date),
        (1, _) => (format!("{date}-01"), ValueType::Month),
        _ => (date.to_owned(), ValueType::Date),
    };
    let midnight = nanoseconds(Date::strptime("%Y-%m-%d", date).ok()?.to_datetime(Time::MIN));
    let Some(time) = time else { return Some(period(midnight, unit)) };
    let time = time_of_day(time).filter(|_| unit == ValueType::Date)?;
    Some(midnight + time.start()..=midnight + time.end())
}

/// Days and longer units are counted on the calendar, and shorter ones in elapsed time, so both
/// stay right when the clocks change.
fn relative_point(text: &str, clock: &Clock) -> Option<Stretch> {
    let words: Vec<&str> = text.split(' ').collect();
    let count = |digits: &str| digits.parse::<u32>().ok().map(i64::from);
    let (count, unit, covers) = match words[..] {
        ["now"] => (0, "second", ValueType::DateTime),
        ["today"] => (0, "day", ValueType::Date),
        ["yesterday"] => (-1, "day", ValueType::Date),
        ["tomorrow"] => (1, "day", ValueType::Date),
        [which, unit @ ("month" | "year")] => {
            let count = ["last", "this", "next"].iter().position(|word| *word == which)?;
            let covers = if unit == "month" { ValueType::Month } else { ValueType::Year };
            (count as i64 - 1, unit, covers)
        }
        [digits, unit, "ago"] => (-count(digits)?, unit, ValueType::Date),
        ["in", digits, unit] => (count(digits)?, unit, ValueType::Date),
        _ => return None,
    };
    let elapsed = |seconds: i64| {
        let then = clock.now.checked_add(SignedDuration::from_secs(count * seconds)).ok()?;
        let then = nanoseconds(clock.zone.to_datetime(then));
        Some(then..=then)
    };
    let span = match unit.trim_suffix('s') {
        "second" => return elapsed(1),
        "minute" => return elapsed(60),
        "hour" => return elapsed(60 * 60),
        "day" => Span::new().try_days(count),
        "week" => Span::new().try_weeks(count),
        "month" => Span::new().try_months(count),
        "year" => Span::new().try_years(count),
        _ => return None,
    };
    let then = clock.zone.to_datetime(clock.now).checked_add(span.ok()?).ok()?;
    Some(period(nanoseconds(then), covers))
}
