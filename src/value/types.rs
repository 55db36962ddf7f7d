//! The types of values, and how each is written as a cell.
//!
//! A cell of text is its UTF-8. Every other cell is big-endian numbers, the most significant first:
//!
//! | Type | Bytes |
//! | --- | --- |
//! | Integer | 8 |
//! | Date, month, year | 2 for the year, 1 for the month, 1 for the day |
//! | Time | 1 each for the hour, minute and second, and 4 for the nanosecond |
//! | Date and time | The date, then the time |

use std::fmt;
use std::sync::Arc;

use jiff::civil::{Date, DateTime, Time};

/// A value that a pattern has read from a name. It displays as text, digits or ISO 8601.
///
/// Values of one type are ordered as numbers and dates are, and text by its code points.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Value {
    /// From `{name}`, or from a regex's named group.
    Text(String),
    /// From `{name:int}`.
    Int(u64),
    /// From a format such as `{name:%Y%m%d}`. A month or a year is given as its first day.
    Date(Date),
    /// From a format such as `{name:%Y%m%d_%H%M}`.
    DateTime(DateTime),
    /// From a format such as `{name:%H%M%S}`.
    Time(Time),
}

impl Value {
    /// The text, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    /// The number, if it is one.
    pub fn as_int(&self) -> Option<u64> {
        if let Value::Int(number) = self { Some(*number) } else { None }
    }

    /// The date, if it is a date with or without a time.
    pub fn as_date(&self) -> Option<Date> {
        match self {
            Value::Date(date) => Some(*date),
            _ => self.as_date_time().map(|both| both.date()),
        }
    }

    /// The date and time, if it has both.
    pub fn as_date_time(&self) -> Option<DateTime> {
        if let Value::DateTime(both) = self { Some(*both) } else { None }
    }

    /// The time of day, if it is a time with or without a date.
    pub fn as_time(&self) -> Option<Time> {
        match self {
            Value::Time(time) => Some(*time),
            _ => self.as_date_time().map(|both| both.time()),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Text(text) => text.fmt(f),
            Value::Int(number) => number.fmt(f),
            Value::Date(date) => date.fmt(f),
            Value::DateTime(both) => both.fmt(f),
            Value::Time(time) => time.fmt(f),
        }
    }
}

/// An integer is written as a number, and every other value as it displays.
#[cfg(feature = "serde")]
impl serde::Serialize for Value {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Int(number) => serializer.serialize_u64(*number),
            _ => serializer.collect_str(self),
        }
    }
}

macro_rules! value_from {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Value::$variant(value.into())
            }
        }
    )*};
}

value_from!(&str => Text, String => Text, u64 => Int, Date => Date, DateTime => DateTime, Time => Time);

/// What kind of value a pattern reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueType {
    /// [`Value::Text`].
    Text,
    /// [`Value::Int`].
    Int,
    /// [`Value::Date`].
    Date,
    /// [`Value::Date`], from a format without a day.
    Month,
    /// [`Value::Date`], from a format with only a year.
    Year,
    /// [`Value::DateTime`].
    DateTime,
    /// [`Value::Time`].
    Time,
}

/// The name and type of each value that a pattern reads.
pub(crate) type ValueTypes = Box<[(Arc<str>, ValueType)]>;

impl ValueType {
    /// The value that `cell` holds. An empty cell holds none.
    pub(crate) fn decode(self, cell: &[u8]) -> Option<Value> {
        Some(match self {
            _ if cell.is_empty() => return None,
            ValueType::Text => Value::Text(String::from_utf8_lossy(cell).into_owned()),
            ValueType::Int => Value::Int(u64::from_be_bytes(cell.try_into().ok()?)),
            ValueType::Date | ValueType::Month | ValueType::Year => Value::Date(decode_date(cell)?),
            ValueType::DateTime => {
                Value::DateTime(decode_date(cell)?.to_datetime(decode_time(cell)?))
            }
            ValueType::Time => Value::Time(decode_time(cell)?),
        })
    }
}

fn decode_date(cell: &[u8]) -> Option<Date> {
    let &[high, low, month, day] = cell.first_chunk()?;
    Date::new(i16::from_be_bytes([high, low]), month as i8, day as i8).ok()
}

fn decode_time(cell: &[u8]) -> Option<Time> {
    let [hour, minute, second, nanosecond @ ..] = *cell.last_chunk::<7>()?;
    Time::new(hour as i8, minute as i8, second as i8, i32::from_be_bytes(nanosecond)).ok()
}

/// Writes the type with its article, such as "a date".
impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            ValueType::Text => "text",
            ValueType::Int => "a number",
            ValueType::Date => "a date",
            ValueType::Month => "a month",
            ValueType::Year => "a year",
            ValueType::DateTime => "a date and time",
            ValueType::Time => "a time",
        })
    }
}

/// The values of one name or path, in the order of the pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Values(Vec<(Arc<str>, Value)>);

impl Values {
    /// Decodes `cell(index)` for each of `types`.
    pub(crate) fn decode<'c>(
        types: &[(Arc<str>, ValueType)],
        cell: impl Fn(usize) -> &'c [u8],
    ) -> Self {
        let typed = types.iter().enumerate();
        let decoded =
            typed.filter_map(|(index, (name, of))| Some((name.clone(), of.decode(cell(index))?)));
        Values(decoded.collect())
    }

    /// The value called `name`. A regex's group that took no text has none.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find_map(|(known, value)| (known == name).then_some(value))
    }

    /// Each value with its name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (&**name, value))
    }
}
