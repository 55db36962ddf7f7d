//! The rules that keep an entry out of a selection.

use std::fmt;
use std::sync::Arc;

/// A rule that keeps an entry out of a selection.
// Binary formats store a variant's number, so new ones go at the end.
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
    /// It is over the maximum age.
    TooOld,
    /// A value in its name or path doesn't meet a condition.
    Condition {
        /// The value's name.
        name: Arc<str>,
        /// The value, or `None` if the pattern read none.
        value: Option<String>,
        /// The condition, with its dates worked out.
        condition: Arc<str>,
    },
    /// Another file is the latest.
    Superseded {
        /// That file's path below the source's folder.
        by: Arc<str>,
    },
    /// Its group has no ready file for a pattern that it needs.
    MissingPartner {
        /// That pattern.
        pattern: Arc<str>,
    },
    /// An earlier number of its sequence has no file.
    AfterGap {
        /// The first such number.
        missing: u64,
    },
    /// A file that comes before it is not ready.
    AfterWaiting {
        /// That file's path below the source's folder.
        file: Arc<str>,
    },
    /// It is a folder, and the source looked into it.
    Entered,
    /// It is a folder in which no path could match.
    NoMatchBelow,
    /// It is a folder below the maximum depth.
    TooDeep,
    /// It is a link to a folder, which a wildcard doesn't follow.
    LinkNotFollowed,
    /// It is a link to a folder that was read under another path.
    AlreadyRead,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Rule::NoMatch { pattern } => return write!(f, "does not match {pattern}"),
            Rule::Excluded { pattern } => return write!(f, "excluded by {pattern}"),
            Rule::LongerName { source } => {
                return write!(f, "goes to the longer-named source {source}");
            }
            Rule::Condition { name, value: Some(value), condition } => {
                return write!(f, "its {name} {value} is not {condition}");
            }
            Rule::Condition { name, value: None, condition } => {
                return write!(f, "its {name} cannot be {condition}");
            }
            Rule::Superseded { by } => return write!(f, "replaced by {by}"),
            Rule::MissingPartner { pattern } => {
                return write!(f, "waits for a partner that matches {pattern}");
            }
            Rule::AfterGap { missing } => {
                return write!(f, "waits for the missing number {missing}");
            }
            Rule::AfterWaiting { file } => return write!(f, "comes after {file}, which waits"),
            Rule::TooOld => "over the maximum age",
            Rule::Entered => "a folder that was entered",
            Rule::NoMatchBelow => "not entered, as no path in it could match",
            Rule::TooDeep => "not entered, as it lies below the maximum depth",
            Rule::LinkNotFollowed => {
                "a link to a folder, which a wildcard follows only with follow_links"
            }
            Rule::AlreadyRead => "a link to a folder that was read under another path",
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
