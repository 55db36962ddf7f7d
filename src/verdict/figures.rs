//! The sizes and times behind a verdict.

use std::fmt;
use std::time::Duration;

/// What a rule measured, and what it asks for.
// Binary formats store a variant's number, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Figures {
    /// The file's size lies beyond a bound.
    Size {
        /// Its size in bytes.
        size: u64,
        /// The minimum or the maximum.
        bound: u64,
    },
    /// The file's age lies beyond a bound.
    Age {
        /// Its age.
        age: Duration,
        /// The minimum or the maximum.
        bound: Duration,
    },
    /// The file is dated in the future.
    InFuture {
        /// By how much.
        by: Duration,
    },
    /// The file's time lies outside the window.
    OutsideWindow {
        /// By how much.
        by: Duration,
    },
    /// The file's marker is older than the file.
    MarkerOlder {
        /// By how much.
        by: Duration,
    },
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = |is_under| if is_under { "needs" } else { "allows" };
        match *self {
            Figures::Size { size, bound } => {
                write!(f, "{size} B, {} {bound} B", verb(size < bound))
            }
            Figures::Age { age, bound } => {
                write!(f, "{} old, {} {}", in_words(age), verb(age < bound), in_words(bound))
            }
            Figures::InFuture { by } => write!(f, "dated {} in the future", in_words(by)),
            Figures::OutsideWindow { by } => write!(f, "by {}", in_words(by)),
            Figures::MarkerOlder { by } => write!(f, "its marker is {} older", in_words(by)),
        }
    }
}

/// Exact to the second. What is shorter than that is given in its largest unit.
fn in_words(duration: Duration) -> String {
    let seconds = duration.as_secs();
    let nanos = duration.subsec_nanos();
    let units = [
        (seconds / 86_400, "d"),
        (seconds / 3600 % 24, "h"),
        (seconds / 60 % 60, "min"),
        (seconds % 60, "s"),
    ];
    let words = units.iter().filter(|(count, _)| *count > 0);
    match (seconds, nanos) {
        (0, 0) => "0 s".into(),
        (0, ..1_000) => format!("{nanos} ns"),
        (0, ..1_000_000) => format!("{} µs", nanos / 1_000),
        (0, _) => format!("{} ms", nanos / 1_000_000),
        _ => words.map(|(count, unit)| format!("{count} {unit}")).collect::<Vec<_>>().join(" "),
    }
}
