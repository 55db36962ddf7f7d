//! The values that are, or can be, a small table.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::scalars::Time;
use super::shapes::TextOr;
use crate::case::Case;
use crate::pattern::Pattern;
use crate::select::{DoneMarker, Receipt};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CasedPattern {
    pattern: String,
    case: Option<Case>,
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.case() == self.syntax().default_case() {
            return serializer.collect_str(self);
        }
        CasedPattern { pattern: self.to_string(), case: Some(self.case()) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let builder = match TextOr::deserialize(deserializer)? {
            TextOr::Text(pattern) | TextOr::Other(CasedPattern { pattern, case: None }) => {
                Pattern::prefixed(&pattern)
            }
            TextOr::Other(CasedPattern { pattern, case: Some(case) }) => {
                Pattern::prefixed(&pattern).case(case)
            }
        };
        builder.build().map_err(D::Error::custom)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum OneForm {
    Appended(String),
    ReplacingExtension(String),
}

impl Serialize for DoneMarker {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // As a plain map, since YAML would write the enum as a tag.
        match (self.after_name, self.after_stem) {
            (true, true) => self.suffix.serialize(serializer),
            (true, false) => serializer.collect_map([("appended", &self.suffix)]),
            (false, _) => serializer.collect_map([("replacing_extension", &self.suffix)]),
        }
    }
}

impl<'de> Deserialize<'de> for DoneMarker {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match TextOr::deserialize(deserializer)? {
            TextOr::Text(suffix) => DoneMarker::either(&suffix),
            TextOr::Other(OneForm::Appended(suffix)) => DoneMarker::appended(&suffix),
            TextOr::Other(OneForm::ReplacingExtension(suffix)) => {
                DoneMarker::replacing_extension(&suffix)
            }
        })
    }
}

/// Any format can hold this, also one that doesn't describe itself.
#[derive(Serialize, Deserialize)]
struct StoredReceipt {
    path: String,
    size: u64,
    modified: Time,
    etag: Option<String>,
}

impl Serialize for Receipt {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Receipt { path, size, modified, etag } = self.clone();
        StoredReceipt { path, size, modified: Time(modified), etag }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Receipt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredReceipt { path, size, modified, etag } =
            StoredReceipt::deserialize(deserializer)?;
        Ok(Receipt { path, size, modified: modified.0, etag })
    }
}
