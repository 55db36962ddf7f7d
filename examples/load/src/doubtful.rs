//! Rows that reports add to their data: totals, and units below the header. Data can look the same,
//! so the user says which it is.

use csv::StringRecord;
use serde::Deserialize;

/// The words, in lower case, with which reports start a row of totals.
const TOTALS: [&str; 12] = [
    "total",
    "totals",
    "grand total",
    "subtotal",
    "sum",
    "summe",
    "gesamt",
    "gesamtergebnis",
    "total général",
    "total general",
    "totale",
    "totaal",
];

const UNITS: [&str; 16] =
    ["eur", "usd", "chf", "gbp", "kg", "g", "t", "m", "cm", "mm", "km", "l", "h", "s", "pcs", "°c"];

/// What to do with a row that may not be data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum DoubtfulRows {
    #[default]
    Refuse,
    Skip,
    Load,
}

/// Why the row may not be data, as the middle of a sentence.
pub fn doubt_about(row: &StringRecord, is_first: bool) -> Option<String> {
    let mut values = row.iter().map(str::trim).filter(|value| !value.is_empty()).peekable();
    let first = *values.peek()?;
    if is_among(first.trim_end_matches([':', ' ']), &TOTALS) {
        return Some(format!("starts with {first:?}, so it may be a sum"));
    }
    // A row of units leaves the columns without one empty.
    let has_blank = || row.iter().any(|value| value.trim().is_empty());
    let is_unit = |value: &str| {
        let is_bracketed = value.starts_with(['(', '[']) && value.ends_with([')', ']']);
        let is_sign = !value.contains(char::is_alphanumeric);
        (is_bracketed || is_sign || is_among(value, &UNITS) && has_blank())
            && !value.contains(|c: char| c.is_ascii_digit())
    };
    (is_first && values.all(is_unit))
        .then(|| format!("has only values like {first:?}, so it may be units"))
}

fn is_among(value: &str, words: &[&str]) -> bool {
    value.starts_with(|c: char| !c.is_ascii_digit()) && words.contains(&&*value.to_lowercase())
}
