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
            NearMiss::BadValue { problem } => problem,
            NearMiss::Case => "differs only in case",
            NearMiss::UnicodeForm => "differs only in Unicode form",
            NearMiss::SpaceInName => "the name has a stray space",
            NearMiss::SpaceInPattern => "the pattern has spaces or quotes around it",
            NearMiss::DoubledExtension => "the name has a doubled extension",
        })
    }
}
