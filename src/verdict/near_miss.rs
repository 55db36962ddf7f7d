//! The ways in which a name can almost match.

use std::fmt;

/// A small difference between a name and one that would match.
// Binary formats store a variant's number, so new ones go at the end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum NearMiss {
    /// Letter case.
    Case,
    /// A letter is composed in the one and decomposed in the other.
    UnicodeForm,
    /// The name has a space at its start, at its end or before its extension.
    SpaceInName,
    /// The pattern has spaces or quotes around it.
    SpaceInPattern,
    /// The name has one extension too many.
    DoubledExtension,
    /// Windows might take it by a short name.
    ShortName {
        /// One that it could have, and that matches.
        short_name: String,
    },
    /// It has the shape of a template, but a value in it is impossible.
    BadValue {
        /// What is wrong with that value.
        problem: String,
    },
    /// A done marker would release it, but for the letter case of its name.
    MarkerCase {
        /// That marker.
        marker: String,
    },
    /// A regex matches a part of the name, as a search would, but not all of it.
    PartOfName,
    /// The name has the pattern's brackets or other special characters as plain text.
    PlainText {
        /// The pattern that takes them so.
        pattern: String,
    },
    /// It would match if a placeholder in the pattern, such as `{YYYY}`, were filled in.
    Placeholder,
    /// It matches what the pattern would mean in another tool.
    Spelling {
        /// That meaning, as it is written here.
        pattern: String,
    },
    /// It was taken, and an exclude almost matches it.
    Exclude {
        /// The exclude.
        pattern: String,
        /// How that almost matches.
        how: Box<NearMiss>,
    },
}

impl fmt::Display for NearMiss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            NearMiss::ShortName { short_name } => {
                return write!(f, "Windows might take it by a short name such as {short_name}");
            }
            NearMiss::MarkerCase { marker } => {
                return write!(f, "the marker {marker} differs only in case");
            }
            NearMiss::PlainText { pattern } => {
                return write!(f, "as plain text it would match: write {pattern}");
            }
            NearMiss::Spelling { pattern } => return write!(f, "it would match {pattern}"),
            NearMiss::Exclude { pattern, how } if **how == NearMiss::Case => {
                return write!(f, "the exclude {pattern} misses it only by case");
            }
            NearMiss::Exclude { pattern, how } => {
                return write!(f, "the exclude {pattern} almost matches: {how}");
            }
            NearMiss::PartOfName => "the regex matches only a part of the name",
            NearMiss::Placeholder => "nothing fills in a placeholder: write `*`, or use a template",
            NearMiss::BadValue { problem } => problem,
            NearMiss::Case => "differs only in case",
            NearMiss::UnicodeForm => "differs only in Unicode form",
            NearMiss::SpaceInName => "the name has a stray space",
            NearMiss::SpaceInPattern => "the pattern has spaces or quotes around it",
            NearMiss::DoubledExtension => "the name has a doubled extension",
        })
    }
}
