//! The values that are, or can be, a small table.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::scalars::Flag;
use super::shapes::{List, Text, TextOr, Word};
use crate::case::Case;
use crate::pattern::{AnyPattern, PathPattern, Pattern, PatternBuilder, Syntax};
use crate::plan::{DoneMarker, Identity};
use crate::text::quoted;

/// A pattern with more to say than its text.
#[derive(Serialize, Deserialize)]
struct PatternTable {
    pattern: Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<Case>,
    /// Turns off the rules for typed text.
    #[serde(skip_serializing_if = "Option::is_none")]
    verbatim: Option<Flag>,
}

fn write_pattern<S: Serializer>(
    text: String,
    case: Case,
    syntax: Syntax,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let case = Some(case).filter(|&case| case != syntax.default_case());
    let verbatim = (!Pattern::reads_back(&text)).then_some(Flag(true));
    if case.is_none() && verbatim.is_none() {
        return text.serialize(serializer);
    }
    PatternTable { pattern: Text(text), case, verbatim }.serialize(serializer)
}

fn read_pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PatternBuilder, D::Error> {
    let PatternTable { pattern: Text(text), case, verbatim } =
        match TextOr::deserialize(deserializer)? {
            TextOr::Text(text) => PatternTable { pattern: Text(text), case: None, verbatim: None },
            TextOr::Table(table) => table,
        };
    let builder = match verbatim {
        Some(Flag(true)) => Pattern::verbatim(&text),
        _ => Pattern::prefixed(&text).map_err(D::Error::custom)?,
    };
    Ok(case.into_iter().fold(builder, PatternBuilder::case))
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_pattern(self.to_string(), self.case(), self.syntax(), serializer)
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_pattern(deserializer)?.build().map_err(D::Error::custom)
    }
}

impl Serialize for PathPattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_pattern(self.to_string(), self.case(), self.syntax(), serializer)
    }
}

impl<'de> Deserialize<'de> for PathPattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_pattern(deserializer)?.build_for_paths().map_err(D::Error::custom)
    }
}

impl Serialize for AnyPattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let syntax = match self {
            AnyPattern::Name(pattern) => pattern.syntax(),
            AnyPattern::Path(pattern) => pattern.syntax(),
        };
        write_pattern(self.to_string(), self.case(), syntax, serializer)
    }
}

impl<'de> Deserialize<'de> for AnyPattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        AnyPattern::build(read_pattern(deserializer)?).map_err(D::Error::custom)
    }
}

#[derive(Deserialize)]
struct MarkerTable {
    appended: Option<Text>,
    replacing_extension: Option<Text>,
    folder: Option<Text>,
}

impl Serialize for DoneMarker {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // As a plain map, since YAML would write the enum as a tag.
        match (self.after_name, self.after_stem) {
            (true, true) => self.suffix.serialize(serializer),
            (true, false) => serializer.collect_map([("appended", &self.suffix)]),
            (false, true) => serializer.collect_map([("replacing_extension", &self.suffix)]),
            (false, false) => serializer.collect_map([("folder", &self.suffix)]),
        }
    }
}

impl<'de> Deserialize<'de> for DoneMarker {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let table: MarkerTable = match TextOr::deserialize(deserializer)? {
            TextOr::Text(suffix) => return Ok(DoneMarker::either(&suffix)),
            TextOr::Table(table) => table,
        };
        let markers = [
            table.appended.map(|it| DoneMarker::appended(&it.0)),
            table.replacing_extension.map(|it| DoneMarker::replacing_extension(&it.0)),
            table.folder.map(|it| DoneMarker::folder(&it.0)),
        ];
        let markers: Vec<_> = markers.into_iter().flatten().collect();
        let [marker] =
            markers.try_into().map_err(|_| D::Error::custom("a marker takes one form"))?;
        Ok(marker)
    }
}

impl Serialize for Identity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Vec::from_iter(self.words()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Identity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let List(items) = List::<Word>::deserialize(deserializer)?;
        let text = Vec::from_iter(items.into_iter().map(|Word(item)| item)).join(", ");
        Identity::from_words(text.split([',', ';'])).ok_or_else(|| {
            let hint = "a list out of folder, name, size and modified";
            D::Error::custom(format!("cannot read the identity {}: write {hint}", quoted(&text)))
        })
    }
}
