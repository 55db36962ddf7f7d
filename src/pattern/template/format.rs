//! The `strftime` codes that a template can read, and the type of value that they add up to.
//!
//! They mean what they mean to `jiff`, except that a name must have exactly the digits that the
//! code would write. Only so can a date stand directly beside other digits.

use super::token::{Code, Kind, Spelling};
use crate::value::{Part, ValueType};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const SHORT_MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const fn digits(text: &'static str, part: Part, min: usize, max: usize) -> Code {
    Code { part, spelling: Spelling::Digits { min, max }, text }
}

const CODES: [Code; 20] = [
    digits("Y", Part::Year, 4, 4),
    Code { part: Part::Year, spelling: Spelling::ShortYear, text: "y" },
    digits("m", Part::Month, 2, 2),
    digits("-m", Part::Month, 1, 2),
    Code { part: Part::Month, spelling: Spelling::Months(&SHORT_MONTHS), text: "b" },
    Code { part: Part::Month, spelling: Spelling::Months(&MONTHS), text: "B" },
    digits("d", Part::Day, 2, 2),
    digits("-d", Part::Day, 1, 2),
    digits("j", Part::DayOfYear, 3, 3),
    digits("-j", Part::DayOfYear, 1, 3),
    digits("H", Part::Hour, 2, 2),
    digits("-H", Part::Hour, 1, 2),
    digits("M", Part::Minute, 2, 2),
    digits("-M", Part::Minute, 1, 2),
    digits("S", Part::Second, 2, 2),
    digits("-S", Part::Second, 1, 2),
    digits("f", Part::Nanosecond, 1, 9),
    digits("3f", Part::Nanosecond, 3, 3),
    digits("6f", Part::Nanosecond, 6, 6),
    digits("9f", Part::Nanosecond, 9, 9),
];

/// Codes that stand for others.
const SHORTHANDS: [(&str, &str); 9] = [
    ("F", "%Y-%m-%d"),
    ("D", "%m/%d/%y"),
    ("T", "%H:%M:%S"),
    ("R", "%H:%M"),
    ("h", "%b"),
    ("N", "%9f"),
    (".3f", ".%3f"),
    (".6f", ".%6f"),
    (".9f", ".%9f"),
];

/// The tokens of `format`, for the value at index `value`. An error is the place of an unknown
/// code's `%`.
pub(super) fn tokens(format: &str, value: usize) -> Result<Vec<Kind>, usize> {
    let mut kinds = Vec::new();
    let mut rest = format;
    while let Some(c) = rest.chars().next() {
        let at = format.len() - rest.len();
        rest = &rest[c.len_utf8()..];
        if c != '%' {
            kinds.push(Kind::Char(c));
        } else if let Some(after) = rest.strip_prefix('%') {
            kinds.push(Kind::Char('%'));
            rest = after;
        } else if let Some(code) = CODES.iter().find(|code| rest.starts_with(code.text)) {
            kinds.push(Kind::Date(value, *code));
            rest = &rest[code.text.len()..];
        } else {
            let (short, long) = SHORTHANDS.iter().find(|it| rest.starts_with(it.0)).ok_or(at)?;
            kinds.extend(tokens(long, value)?);
            rest = &rest[short.len()..];
        }
    }
    Ok(kinds)
}

/// Why the code at the start of `text` is refused, and what to write instead.
pub(super) fn advice(text: &str) -> &'static str {
    match text.chars().find(char::is_ascii_alphabetic) {
        Some('s') => "read a Unix time as a number, with {name:int}",
        Some('G' | 'g' | 'V' | 'U' | 'W' | 'q') => {
            "read weeks and quarters as numbers, as in {year:int}-W{week:int}"
        }
        Some('a' | 'A' | 'u' | 'w' | 'z' | 'Z' | 'Q') => {
            "a value has no weekday or zone; put a `*` for it after the braces"
        }
        _ => {
            "the codes are %Y %y %m %b %B %d %j %H %M %S %f %3f %6f %9f %F %T, and %-d for no padding"
        }
    }
}

/// The type of a value that has these parts, or what it lacks.
pub(super) fn value_type(parts: &[Part]) -> Result<ValueType, &'static str> {
    let has = |part| parts.contains(&part);
    let has_day = has(Part::Day) || has(Part::DayOfYear);
    let has_date = has(Part::Year) || has(Part::Month) || has_day;
    Ok(match () {
        () if has(Part::Day) && !has(Part::Month) => return Err("a day but no month (%m)"),
        () if has_date && !has(Part::Year) => return Err("no year (%Y)"),
        () if has(Part::Nanosecond) && !has(Part::Second) => return Err("no second (%S)"),
        () if has(Part::Second) && !has(Part::Minute) => return Err("no minute (%M)"),
        () if has(Part::Minute) && !has(Part::Hour) => return Err("a minute but no hour (%H)"),
        () if has(Part::Hour) && has_day => ValueType::DateTime,
        () if has(Part::Hour) && has_date => return Err("an hour but no day (%d)"),
        () if has(Part::Hour) => ValueType::Time,
        () if has_day => ValueType::Date,
        () if has(Part::Month) => ValueType::Month,
        () => ValueType::Year,
    })
}
