//! Why a file was taken or left.

use std::fmt;
use std::sync::Arc;

/// What became of one entry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Verdict {
    /// It is in the selection.
    #[non_exhaustive]
    Taken {
        /// Where, counted from 0.
        position: usize,
        /// The pattern that took it, if there are any.
        pattern: Option<Arc<str>>,
        /// The short name that matched, if the long name did not.
        short_name: Option<String>,
    },
    /// It is not.
    #[non_exhaustive]
    Left {
        /// The first rule that it failed.
        rule: Rule,
        /// How its name almost matched.
        near_miss: Option<NearMiss>,
    },
}

/// A rule that leaves an entry out, in the order that they are applied.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Rule {
    /// No source of a set has a pattern for it.
    Unclaimed,
    /// Its long name doesn't start with a [`FileGroup`](crate::FileGroup)'s source name.
    OtherPrefix,
    /// Its name doesn't match.
    NoMatch {
        /// The pattern, or several with `or` between them.
        pattern: Arc<str>,
    },
    /// Another file has the spelling that was asked for.
    OtherSpelling,
    /// It matches an exclude.
    Excluded {
        /// The exclude.
        pattern: Arc<str>,
    },
    /// It has the name of a temporary file.
    Temporary,
    /// It is a done marker.
    IsMarker,
    /// It has the hidden or system attribute.
    Hidden,
    /// It is a folder, socket, pipe or device.
    NotAFile,
    /// It is a link to nothing.
    DanglingLink,
    /// It went away while the folder was being read.
    Vanished,
    /// It is under the minimum size.
    TooSmall,
    /// It is over the maximum size.
    TooLarge,
    /// It was modified before the time window.
    BeforeWindow,
    /// It was modified after the time window.
    AfterWindow,
    /// The caller's closure refused it.
    Closure,
    /// A source with a longer name has it.
    LongerName {
        /// That source.
        source: Arc<str>,
    },
    /// It is under the minimum age.
    TooYoung,
    /// It has no done marker.
    NoMarker,
    /// Its done marker is older than it is.
    StaleMarker,
    /// The caller has loaded it already.
    AlreadyLoaded,
    /// It sorts past the limit.
    PastLimit,
    /// The source ended in an error, and so has no files.
    SourceFailed,
}

/// A small difference between a name and one that would match.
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
}

impl Verdict {
    /// Whether the entry is in the selection.
    pub fn is_taken(&self) -> bool {
        matches!(self, Verdict::Taken { .. })
    }

    /// The rule that left the entry out, if it was.
    pub fn rule(&self) -> Option<&Rule> {
        match self {
            Verdict::Taken { .. } => None,
            Verdict::Left { rule, .. } => Some(rule),
        }
    }

    /// How the entry's name almost matched, if it did.
    pub fn near_miss(&self) -> Option<&NearMiss> {
        match self {
            Verdict::Taken { .. } => None,
            Verdict::Left { near_miss, .. } => near_miss.as_ref(),
        }
    }
}

impl Rule {
    pub(super) fn is_name_miss(&self) -> bool {
        matches!(self, Rule::Unclaimed | Rule::OtherPrefix | Rule::NoMatch { .. })
    }
}

/// The reason in words.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verdict::Taken { pattern: None, .. } => f.write_str("every name is taken"),
            Verdict::Taken { pattern: Some(pattern), short_name: None, .. } => {
                write!(f, "matches {pattern}")
            }
            Verdict::Taken { pattern: Some(pattern), short_name: Some(short), .. } => {
                write!(f, "its short name {short} matches {pattern}")
            }
            Verdict::Left { rule, near_miss: None } => write!(f, "{rule}"),
            Verdict::Left { rule, near_miss: Some(near_miss) } => write!(f, "{rule}; {near_miss}"),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Rule::NoMatch { pattern } => return write!(f, "does not match {pattern}"),
            Rule::Excluded { pattern } => return write!(f, "excluded by {pattern}"),
            Rule::LongerName { source } => {
                return write!(f, "goes to the longer-named source {source}");
            }
            Rule::Unclaimed => "no source has a pattern for it",
            Rule::OtherPrefix => "does not start with the source name",
            Rule::OtherSpelling => "another file is spelled exactly as asked",
            Rule::Temporary => "a temporary file",
            Rule::IsMarker => "a done marker",
            Rule::Hidden => "a hidden or system file",
            Rule::NotAFile => "not a file",
            Rule::DanglingLink => "a dangling link",
            Rule::Vanished => "vanished while the folder was read",
            Rule::TooSmall => "under the minimum size",
            Rule::TooLarge => "over the maximum size",
            Rule::BeforeWindow => "modified before the time window",
            Rule::AfterWindow => "modified after the time window",
            Rule::Closure => "refused by the caller's filter",
            Rule::TooYoung => "under the minimum age",
            Rule::NoMarker => "waits for its done marker",
            Rule::StaleMarker => "newer than its done marker",
            Rule::AlreadyLoaded => "already loaded",
            Rule::PastLimit => "past the limit",
            Rule::SourceFailed => "the source ended in an error",
        })
    }
}

impl fmt::Display for NearMiss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            NearMiss::ShortName { short_name } => {
                return write!(f, "Windows might take it by a short name such as {short_name}");
            }
            NearMiss::Case => "differs only in case",
            NearMiss::UnicodeForm => "differs only in Unicode form",
            NearMiss::SpaceInName => "the name has a stray space",
            NearMiss::SpaceInPattern => "the pattern has spaces or quotes around it",
            NearMiss::DoubledExtension => "the name has a doubled extension",
        })
    }
}
