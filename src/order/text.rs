//! A sort order as text: `modified descending, natural name`.

use std::fmt;
use std::str::FromStr;

use super::{Collation, Direction, Key, SortOrder};
use crate::error::Error;

/// Reads keys with commas between them, in any letter case. A key is `name`, `dir name`,
/// `ntfs name`, `natural name`, `modified`, `size` or a value's name in braces, and may be followed
/// by `descending`.
impl FromStr for SortOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let problem = "a key is name, dir name, ntfs name, natural name, modified, size or a {value}, then perhaps descending";
        let keys = text
            .split([',', ';'])
            .map(|key| parse_key(key).ok_or_else(|| Error::setting("sort key", key, problem)));
        Ok(SortOrder { keys: keys.collect::<Result<_, _>>()? })
    }
}

fn parse_key(text: &str) -> Option<(Key, Direction)> {
    let braced = text.trim().strip_prefix('{').and_then(|rest| rest.split_once('}'));
    let (value, text) = braced.map_or((None, text), |(name, rest)| (Some(name.trim()), rest));
    // Elsewhere `-size` means descending, so a dash only counts between words.
    let text = Some(text.trim()).filter(|text| text.trim_matches('-') == *text)?;
    let text = text.to_lowercase().replace(['_', '-', ':'], " ");
    let mut words: Vec<_> = text.split_whitespace().collect();
    let direction =
        match words.pop_if(|word| matches!(*word, "asc" | "ascending" | "desc" | "descending")) {
            Some("desc" | "descending") => Direction::Descending,
            _ => Direction::Ascending,
        };
    if let Some(name) = value {
        return (words.is_empty() && !name.is_empty())
            .then(|| (Key::Value(name.into()), direction));
    }
    let key = match words[..] {
        ["name" | "bytes"] | ["bytes", "name"] => Key::Name(Collation::Bytes),
        ["dir"] | ["dir", "name"] => Key::Name(Collation::Dir),
        ["ntfs"] | ["ntfs", "name"] => Key::Name(Collation::Ntfs),
        ["natural"] | ["natural", "name"] => Key::Name(Collation::Natural),
        ["modified" | "date" | "time" | "mtime"] => Key::Modified,
        ["size"] => Key::Size,
        _ => return None,
    };
    Some((key, direction))
}

impl fmt::Display for SortOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (key, direction)) in self.keys.iter().enumerate() {
            let comma = if index == 0 { "" } else { ", " };
            let direction = if *direction == Direction::Descending { " descending" } else { "" };
            write!(f, "{comma}{key:?}{direction}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Key::Name(Collation::Dir) => "dir name",
            Key::Name(Collation::Ntfs) => "ntfs name",
            Key::Name(Collation::Natural) => "natural name",
            Key::Name(Collation::Bytes) => "name",
            Key::Modified => "modified",
            Key::Size => "size",
            Key::Value(name) => return write!(f, "{{{name}}}"),
            Key::Custom(..) => "custom key",
        })
    }
}
