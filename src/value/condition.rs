//! A condition on a value, as users write it.
//!
//! A condition is kept as text, because what it means depends on the type of the value, which is
//! known only when the plan is built. The typed constructors write the same text as users do.

use std::fmt;
use std::str::FromStr;
use std::time::SystemTime;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::allowed::Allowed;
use super::phrase::{Clock, Meaning, is_comparison};
use super::types::{Value, ValueType};
use crate::error::{Error, ErrorKind};
use crate::text::unquoted;

/// What a value in a file's name must be for the file to be selected.
///
/// Parse one from text such as `yesterday`, `7 days ago to today`, `at least 2` or `[EU, US]`, or
/// use the constructors. Ranges include both of their ends. For a text value, the text is the one
/// value that is allowed, even if it is `today` or `007`.
///
/// ```
/// use fileselect::Condition;
///
/// let last_week = Condition::between(Condition::days_ago(7), Condition::today());
/// assert_eq!(last_week, "7 days ago to today".parse()?);
/// assert_eq!(Condition::any_of(["EU", "US"]).to_string(), "[EU, US]");
/// # Ok::<(), fileselect::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition(Form);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    One(Item),
    /// None of these is a list itself.
    List(Vec<Condition>),
}

#[derive(Clone, Debug, Eq)]
struct Item {
    text: String,
    /// A constructor wrote it for a number, date or time, so it is a mistake to take it for text.
    never_text: bool,
}

/// Items are equal if they are written alike.
impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

/// Noon in the middle of a month, 15 July 2001: the time at which relative dates are checked.
const SOME_DAY: Timestamp = Timestamp::constant(995_198_400, 0);

impl Condition {
    /// The value is `value`. For a date and time, a date stands for all of that day.
    pub fn equal_to(value: impl Into<Value>) -> Self {
        match value.into() {
            Value::Text(text) if needs_quotes(&text) => {
                Self::item(format!("\"{}\"", text.replace('"', "\"\"")), false)
            }
            Value::Text(text) => Self::item(text, false),
            value => Self::item(value.to_string(), true),
        }
    }

    /// The value is `first` or more, or later. `first` is a value or a single day.
    pub fn at_least(first: impl Into<Condition>) -> Self {
        Self::compared("at least", "since", first.into())
    }

    /// The value is `last` or less, or earlier. `last` is a value or a single day.
    pub fn at_most(last: impl Into<Condition>) -> Self {
        Self::compared("at most", "until", last.into())
    }

    /// The value lies from `first` to `last`, both included. Each is a value or a single day.
    pub fn between(first: impl Into<Condition>, last: impl Into<Condition>) -> Self {
        Self::item(format!("{} to {}", first.into(), last.into()), true)
    }

    /// The value meets one of `conditions`, or is one of these values.
    pub fn any_of(conditions: impl IntoIterator<Item = impl Into<Condition>>) -> Self {
        let items = conditions.into_iter().flat_map(|condition| match condition.into() {
            Condition(Form::List(items)) => items,
            one => vec![one],
        });
        Condition(Form::List(items.collect()))
    }

    /// The value is the day of the run, in the selector's time zone.
    pub fn today() -> Self {
        Self::item("today".into(), true)
    }

    /// The value is the day before the run.
    pub fn yesterday() -> Self {
        Self::item("yesterday".into(), true)
    }

    /// The value is the one day that lies `days` before the run.
    pub fn days_ago(days: u32) -> Self {
        Self::item(format!("{days} {} ago", if days == 1 { "day" } else { "days" }), true)
    }

    /// The conditions of a list, or `None` if this is no list.
    pub fn items(&self) -> Option<&[Condition]> {
        if let Form::List(items) = &self.0 { Some(items) } else { None }
    }

    fn item(text: String, never_text: bool) -> Self {
        Condition(Form::One(Item { text, never_text }))
    }

    fn compared(words: &str, before_an_age: &str, point: Condition) -> Self {
        let point = point.to_string();
        let words = if point.ends_with(" ago") { before_an_age } else { words };
        Self::item(format!("{words} {point}"), true)
    }

    fn each(&self) -> impl Iterator<Item = &Item> {
        let conditions = self.items().unwrap_or(std::slice::from_ref(self));
        conditions
            .iter()
            .filter_map(|it| if let Form::One(item) = &it.0 { Some(item) } else { None })
    }

    fn meanings(&self, of: ValueType, clock: &Clock) -> Result<Vec<Meaning>, String> {
        self.each().map(|item| Meaning::of(unquoted(&item.text), of, clock)).collect()
    }

    fn texts(&self) -> Result<Vec<String>, String> {
        self.each().map(Item::as_text).collect()
    }

    fn error(&self, name: &str, problem: String) -> Error {
        ErrorKind::Condition { name: name.into(), condition: self.to_string(), problem }.into()
    }
}

/// What a plan and a run do with a [`Condition`]. It is a trait so that only a program with
/// conditions links the calendar behind them.
pub(crate) trait Resolve: fmt::Debug + Send + Sync {
    /// Checks all that doesn't depend on the time of a run.
    fn check(&self, name: &str, of: ValueType, has_zone: bool) -> Result<(), Error>;

    /// Whether its meaning changes with the time of the run.
    fn needs_clock(&self, of: ValueType) -> bool;

    /// What a condition that has passed [`check`](Self::check) allows in a run at `now`.
    fn resolve(
        &self,
        name: &str,
        of: ValueType,
        now: SystemTime,
        zone: Option<&TimeZone>,
    ) -> Result<Allowed, Error>;

    #[cfg(feature = "serde")]
    fn as_written(&self) -> &Condition;
}

impl Resolve for Condition {
    fn check(&self, name: &str, of: ValueType, has_zone: bool) -> Result<(), Error> {
        let refuse = |problem: &str| Err(self.error(name, problem.into()));
        if self.each().next().is_none() {
            return refuse("an empty list would select nothing");
        }
        if of == ValueType::Text {
            return self.texts().map(drop).map_err(|problem| self.error(name, problem));
        }
        let clock = Clock { now: SOME_DAY, zone: TimeZone::UTC };
        for meaning in self.meanings(of, &clock).map_err(|problem| self.error(name, problem))? {
            if meaning.relative_points > 0 && !has_zone {
                return refuse(
                    "a relative date needs a `time_zone`, such as `Europe/Zurich` or `UTC`",
                );
            }
            // `2027-01-01 to today` is empty only until then.
            if meaning.is_empty() && (meaning.relative_points == 0 || meaning.fixed_points == 0) {
                return refuse(
                    "no value lies in it; a range goes from the lower end to the higher",
                );
            }
        }
        Ok(())
    }

    fn needs_clock(&self, of: ValueType) -> bool {
        let clock = Clock { now: SOME_DAY, zone: TimeZone::UTC };
        let is_relative = |meanings: Vec<Meaning>| meanings.iter().any(|it| it.relative_points > 0);
        of != ValueType::Text && self.meanings(of, &clock).is_ok_and(is_relative)
    }

    fn resolve(
        &self,
        name: &str,
        of: ValueType,
        now: SystemTime,
        zone: Option<&TimeZone>,
    ) -> Result<Allowed, Error> {
        let error = |problem| self.error(name, problem);
        if of == ValueType::Text {
            return self.texts().map(Allowed::texts).map_err(error);
        }
        let now = match Timestamp::try_from(now) {
            Ok(now) => now,
            Err(_) if !self.needs_clock(of) => SOME_DAY,
            Err(cause) => return Err(error(format!("the time of the run is no date: {cause}"))),
        };
        let clock = Clock { now, zone: zone.cloned().unwrap_or(TimeZone::UTC) };
        let meanings = self.meanings(of, &clock).map_err(error)?;
        let description: Vec<String> = meanings.iter().map(Meaning::describe).collect();
        let ranges = meanings.iter().filter_map(Meaning::keys).collect();
        Ok(Allowed::ranges(of, ranges, description.join(" or ")))
    }

    #[cfg(feature = "serde")]
    fn as_written(&self) -> &Condition {
        self
    }
}

impl Item {
    /// The one text value that it allows.
    fn as_text(&self) -> Result<String, String> {
        let text = match in_quotes(&self.text) {
            Some((inner, "")) => inner.replace("\"\"", "\""),
            _ if self.never_text || is_comparison(&self.text) => {
                return Err("the value is text, which can only equal other text; give it a type, \
                    as in {n:int} or {day:%Y%m%d}, or put the text in double quotes"
                    .into());
            }
            _ if self.text.contains(" or ") => return Err(AS_A_LIST.into()),
            _ => unquoted(&self.text).to_owned(),
        };
        if text.is_empty() { Err("a value is never empty".into()) } else { Ok(text) }
    }
}

const AS_A_LIST: &str =
    "write several values as a list, [EU, US], or put one text in double quotes";

fn needs_quotes(text: &str) -> bool {
    text.is_empty()
        || unquoted(text) != text
        || text.contains([',', '"', '[', ']'])
        || text.contains(" or ")
        || is_comparison(text)
}

/// What the double quotes at the start of `text` hold, and what follows them. Inside, a quote is
/// written twice.
fn in_quotes(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_prefix('"')?;
    let mut end = inner.find('"')?;
    while inner[end..].starts_with("\"\"") {
        end += 2 + inner[end + 2..].find('"')?;
    }
    Some((&inner[..end], &inner[end + 1..]))
}

/// Splits at the commas that are not in quotes.
fn split_items(mut rest: &str) -> Result<Vec<Condition>, &'static str> {
    let mut items = Vec::new();
    loop {
        rest = rest.trim_start();
        let unquoted_from = match in_quotes(rest) {
            Some((_, after)) => rest.len() - after.len(),
            None if rest.starts_with('"') => return Err("its quote is not closed"),
            None => 0,
        };
        let comma = rest[unquoted_from..].find(',').map(|at| unquoted_from + at);
        match rest[..comma.unwrap_or(rest.len())].trim_end() {
            "" => return Err("it is empty, or one of its items is"),
            item if item.starts_with('[') => {
                return Err(
                    "a `[` starts a list, which is not closed or lies in another; put text in double quotes",
                );
            }
            item => items.push(Condition::item(item.into(), false)),
        }
        let Some(comma) = comma else { return Ok(items) };
        rest = &rest[comma + 1..];
    }
}

/// Reads one condition, or a list of them in square brackets. Whether a condition suits its value
/// is checked when the selector is built.
impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |problem| Error::setting("condition", text, problem);
        match text.trim().strip_circumfix('[', ']') {
            Some(list) if list.trim().is_empty() => Ok(Condition(Form::List(Vec::new()))),
            Some(list) => split_items(list).map(Condition::any_of).map_err(refuse),
            None => match <[Condition; 1]>::try_from(split_items(text).map_err(refuse)?) {
                Ok([one]) => Ok(one),
                Err(_) => Err(refuse(AS_A_LIST)),
            },
        }
    }
}

/// Writes the text that [`FromStr`] reads.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::One(item) => f.write_str(&item.text),
            Form::List(_) => {
                let texts: Vec<&str> = self.each().map(|item| &*item.text).collect();
                write!(f, "[{}]", texts.join(", "))
            }
        }
    }
}

/// As [`Condition::equal_to`]. Text stays text: use [`str::parse`] to read a phrase.
impl<V: Into<Value>> From<V> for Condition {
    fn from(value: V) -> Self {
        Condition::equal_to(value)
    }
}
