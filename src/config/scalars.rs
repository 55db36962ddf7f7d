//! The values that are written as one piece of text.

use std::time::{Duration, SystemTime};

use bytesize::ByteSize;
use jiff::{SignedDuration, Span, SpanRelativeTo, Timestamp};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::shapes::{List, Text, Word};
use crate::case::Case;
use crate::count::Count;
use crate::location::Location;
use crate::order::{Collation, Key, SortOrder};
use crate::pattern::Syntax;
use crate::plan::ShortNames;
use crate::text::{is_invisible, quoted, trimmed};

/// The `type` of a source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Selector,
    FileGroup,
    MultiFlatFile,
    FileFolder,
}

#[derive(Clone, Serialize)]
#[serde(transparent)]
pub(super) struct Flag(pub bool);
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub(super) struct Number(pub usize);
#[derive(Clone)]
pub(super) struct Size(pub u64);
#[derive(Clone)]
pub(super) struct Age(pub Duration);
#[derive(Clone)]
pub(super) struct Time(pub SystemTime);

pub(super) trait Scalar: Sized {
    /// What to write instead of text that was refused.
    fn hint() -> String;
    fn read(text: &str) -> Option<Self>;
    fn write(&self) -> Result<String, String>;
}

/// In lower case, with one plain space between words.
fn plain(text: &str) -> String {
    trimmed(text).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

fn read_word<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    read: fn(&str) -> Option<T>,
    hint: fn() -> String,
) -> Result<T, D::Error> {
    let Word(text) = Word::deserialize(deserializer)?;
    let refused = || format!("cannot read {}: write {}", quoted(&text), hint());
    read(&text).ok_or_else(|| de::Error::custom(refused()))
}

impl<'de> Deserialize<'de> for Flag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = |text: &str| match &*plain(text) {
            "true" | "yes" | "on" | "1" => Some(Flag(true)),
            "false" | "no" | "off" | "0" => Some(Flag(false)),
            _ => None,
        };
        read_word(deserializer, read, || "true or false".into())
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = |text: &str| trimmed(text).parse().ok().map(Number);
        read_word(deserializer, read, || "a whole number, such as 3".into())
    }
}

macro_rules! as_text {
    ($($scalar:ty),*) => {$(
        impl Serialize for $scalar {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.write().map_err(ser::Error::custom)?.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $scalar {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                read_word(deserializer, Self::read, Self::hint)
            }
        }
    )*};
}
as_text!(Size, Age, Time, Count, Case, Syntax, Collation, ShortNames, Kind);

macro_rules! keywords {
    ($($choice:ident { $($variant:ident: $word:literal),* })*) => {$(
        impl Scalar for $choice {
            fn hint() -> String {
                format!("one of {}", [$($word),*].join(", "))
            }

            fn read(text: &str) -> Option<Self> {
                let letters = |text: &str| plain(text).replace([' ', '_', '-'], "");
                [$(($word, $choice::$variant)),*].into_iter().find(|one| letters(one.0) == letters(text)).map(|one| one.1)
            }

            fn write(&self) -> Result<String, String> {
                Ok(match self { $($choice::$variant => $word),* }.into())
            }
        }
    )*};
}
keywords! {
    Case { Sensitive: "sensitive", Insensitive: "insensitive" }
    Syntax { Dir: "dir", Nt: "nt", Glob: "glob", Regex: "regex", Template: "template" }
    Collation { Dir: "dir", Ntfs: "ntfs", Natural: "natural", Bytes: "bytes" }
    ShortNames { Ignore: "ignore", Reported: "reported", Emulate: "emulate", Replay: "replay" }
    Kind { Selector: "selector", FileGroup: "file_group", MultiFlatFile: "multi_flat_file", FileFolder: "file_folder" }
}

impl Scalar for Size {
    fn hint() -> String {
        "a size such as 500, 10 MB or 1.5 GiB".into()
    }

    fn read(text: &str) -> Option<Self> {
        // There are no fractions of a byte, so the point of `1.000` would separate thousands.
        let is_fraction = text.contains('.') && !text.contains(|c| "kmgtpKMGTP".contains(c));
        plain(text).parse::<ByteSize>().ok().filter(|_| !is_fraction).map(|size| Size(size.0))
    }

    /// In the largest unit that is exact.
    fn write(&self) -> Result<String, String> {
        let units = [
            ("GiB", 1 << 30),
            ("GB", 1_000_000_000),
            ("MiB", 1 << 20),
            ("MB", 1_000_000),
            ("KiB", 1 << 10),
            ("KB", 1000),
        ];
        let exact =
            units.into_iter().find(|&(_, bytes)| self.0 > 0 && self.0.is_multiple_of(bytes));
        let (unit, bytes) = exact.unwrap_or(("B", 1));
        Ok(format!("{} {unit}", self.0 / bytes))
    }
}

impl Scalar for Age {
    fn hint() -> String {
        "an age with its unit, such as 90s, 5m, 1h 30m or 2d".into()
    }

    fn read(text: &str) -> Option<Self> {
        let span: Span = plain(text).parse().ok()?;
        Some(Age(span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?.try_into().ok()?))
    }

    fn write(&self) -> Result<String, String> {
        Ok(format!("{:#}", SignedDuration::try_from(self.0).map_err(|error| error.to_string())?))
    }
}

impl Scalar for Time {
    fn hint() -> String {
        "a time with its zone, such as 2024-01-31T00:00:00Z or 2024-01-31 06:00+01:00".into()
    }

    fn read(text: &str) -> Option<Self> {
        Some(Time(plain(text).parse::<Timestamp>().ok()?.try_into().ok()?))
    }

    fn write(&self) -> Result<String, String> {
        Ok(Timestamp::try_from(self.0).map_err(|error| error.to_string())?.to_string())
    }
}

impl Scalar for Count {
    fn hint() -> String {
        "a count such as exactly 1, at least 1, at most 5 or 2 to 5".into()
    }

    fn read(text: &str) -> Option<Self> {
        let text = plain(text);
        let words: Vec<_> =
            text.split([' ', '_']).filter(|word| !matches!(*word, "" | "file" | "files")).collect();
        let number = |word: &str| if word == "one" { Some(1) } else { word.parse::<usize>().ok() };
        Some(match words[..] {
            [count] | ["exactly", count] => Count::new(number(count)?..=number(count)?),
            ["at", "least", min] => Count::new(number(min)?..),
            ["at", "most", max] => Count::new(..=number(max)?),
            [min, "to", max] => Count::new(number(min)?..=number(max)?),
            _ => return None,
        })
    }

    fn write(&self) -> Result<String, String> {
        Ok(self.to_string())
    }
}

/// A URL is written whole, with its credentials: that is the config as it was read.
impl Serialize for Location {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let not_text = || ser::Error::custom(format!("the path `{self}` is not UTF-8"));
        self.as_str().ok_or_else(not_text)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Location {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Text::deserialize(deserializer)?.0.trim_matches(is_invisible).into())
    }
}

impl Serialize for SortOrder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.keys.iter().any(|(key, _)| matches!(key, Key::Custom(..))) {
            return Err(ser::Error::custom("a sort key that is a closure cannot be written"));
        }
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for SortOrder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        List::<String>::deserialize(deserializer)?.0.join(",").parse().map_err(de::Error::custom)
    }
}
