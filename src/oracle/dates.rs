//! Dates in names: rules D of `docs/values.md`. `jiff` reads each code's text.

use std::collections::BTreeMap;

use jiff::civil::{Date, Time};
use jiff::fmt::strtime;

use crate::{Value, ValueType};

/// A code without its `%`, such as `Y` or `-d`.
pub(super) type Code = &'static str;

const CODES: [Code; 20] = [
    "Y", "y", "m", "-m", "b", "B", "d", "-d", "j", "-j", "H", "-H", "M", "-M", "S", "-S", "f",
    "3f", "6f", "9f",
];

/// The code that `text` starts with.
pub(super) fn code_at(text: &str) -> Option<Code> {
    CODES.into_iter().find(|code| text.starts_with(code))
}

/// The shorthand that `text` starts with, and what it stands for.
pub(super) fn shorthand_at(text: &str) -> Option<(&'static str, &'static str)> {
    let dates = [("F", "%Y-%m-%d"), ("D", "%m/%d/%y"), ("h", "%b")];
    let times = [("T", "%H:%M:%S"), ("R", "%H:%M"), ("N", "%9f")];
    let fractions = [(".3f", ".%3f"), (".6f", ".%6f"), (".9f", ".%9f")];
    [dates, times, fractions].concat().into_iter().find(|(short, _)| text.starts_with(short))
}

/// The least and most digits of a code; `None` for the name of a month.
pub(super) fn digits(code: Code) -> Option<(usize, usize)> {
    Some(match code {
        "b" | "B" => return None,
        "Y" => (4, 4),
        "j" | "3f" => (3, 3),
        "6f" => (6, 6),
        "9f" => (9, 9),
        "f" => (1, 9),
        "-j" => (1, 3),
        _ if code.starts_with('-') => (1, 2),
        _ => (2, 2),
    })
}

pub(super) fn is_month_name(code: Code, text: &str) -> bool {
    let name = |month| Date::constant(2000, month, 1).strftime(&format!("%{code}")).to_string();
    (1..=12).any(|month| name(month).eq_ignore_ascii_case(text))
}

/// The letter of the plainest code for the same part of a date.
fn part(code: Code) -> char {
    match code.chars().last() {
        Some('y') => 'Y',
        Some('b' | 'B') => 'm',
        letter => letter.unwrap_or_default(),
    }
}

/// D2: the type that these codes add up to.
pub(super) fn value_type(codes: &[Code]) -> Option<ValueType> {
    let has = |letter| codes.iter().any(|code| part(code) == letter);
    let date: String = "Ymdj".chars().filter(|letter| has(*letter)).collect();
    let time: String = "HMSf".chars().filter(|letter| has(*letter)).collect();
    match (date.as_str(), time.as_str()) {
        (_, time) if !"HMSf".starts_with(time) => None,
        ("", "") => None,
        ("Y", "") => Some(ValueType::Year),
        ("Ym", "") => Some(ValueType::Month),
        ("Ymd" | "Yj" | "Ymj" | "Ymdj", "") => Some(ValueType::Date),
        ("Ymd" | "Yj" | "Ymj" | "Ymdj", _) => Some(ValueType::DateTime),
        ("", _) => Some(ValueType::Time),
        _ => None,
    }
}

fn number(code: Code, text: &str) -> Option<i32> {
    let read = strtime::parse(format!("%{code}"), text).ok()?;
    match part(code) {
        'Y' => read.year().map(i32::from),
        'm' => read.month().map(i32::from),
        'd' => read.day().map(i32::from),
        'j' => read.day_of_year().map(i32::from),
        'H' => read.hour().map(i32::from),
        'M' => read.minute().map(i32::from),
        // `jiff` reads a leap second as 59.
        'S' => read.second().map(i32::from).filter(|_| text != "60"),
        _ => read.subsec_nanosecond(),
    }
}

/// D3 and D4: the value with these parts, if there is one. A part that is missing is the least
/// there is, and a missing year is a leap year.
pub(super) fn value(of: ValueType, texts: &[(Code, &str)]) -> Option<Value> {
    let mut parts = BTreeMap::new();
    for (code, text) in texts {
        let number = number(code, text)?;
        if *parts.entry(part(code)).or_insert(number) != number {
            return None;
        }
    }
    let get = |letter, or| parts.get(&letter).copied().unwrap_or(or);
    let mut date = Date::new(get('Y', 2000) as i16, get('m', 1) as i8, get('d', 1) as i8).ok()?;
    if parts.contains_key(&'Y') && parts.contains_key(&'j') {
        date = date.with().day_of_year(get('j', 1) as i16).build().ok()?;
        let (month, day) = (date.month().into(), date.day().into());
        if (get('m', month), get('d', day)) != (month, day) {
            return None;
        }
    }
    let time = Time::new(get('H', 0) as i8, get('M', 0) as i8, get('S', 0) as i8, get('f', 0));
    Some(match of {
        ValueType::Time => Value::Time(time.ok()?),
        ValueType::DateTime => Value::DateTime(date.to_datetime(time.ok()?)),
        _ => Value::Date(date),
    })
}
