//! Why a filter is refused.

use std::ops::Range;

/// What is wrong with a Java file filter.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Problem {
    /// The `regex:` prefix has capitals, or spaces or a quote around it.
    #[error("write the prefix as `regex:`, in lower case, with no spaces or quotes around it")]
    MisspeltPrefix,
    /// The filter starts with `glob:`, which would be taken as part of the name.
    #[error("a glob takes no prefix: leave out `glob:`")]
    GlobPrefix,
    /// A wildcard follows `regex:`, as in `regex:*.csv`. Java refuses this too.
    #[error(
        "a regex cannot start with a quantifier: for a glob, write `{}` without `regex:`",
        glob.replace(char::is_control, " ")
    )]
    GlobAsRegex {
        /// The filter without its prefix.
        glob: String,
    },
    /// A bracket, brace or parenthesis is never closed. Java refuses this too.
    #[error("`{0}` is never closed")]
    Unclosed(char),
    /// Any other mistake for which Java refuses the filter.
    #[error("not valid in Java: {cause}")]
    Invalid {
        /// The mistake, in words.
        cause: &'static str,
    },
    /// Java may take the filter, but its answers cannot be reproduced.
    #[error("cannot reproduce what Java does with {construct}")]
    Unsupported {
        /// The part of the filter at fault, in words.
        construct: &'static str,
    },
    /// A variable stands where its value could only be syntax: after a backslash, at an end
    /// of a range, in a count, or in a name.
    #[error("a variable's value is literal text, and cannot complete an escape, range or group")]
    MisplacedValue,
    /// Groups and classes nest more than 100 deep, or deeper than the regex engine allows.
    #[error("groups and classes are nested too deeply")]
    TooDeep,
    /// The filter's classes hold more than 250,000 ranges of characters in all.
    #[error("the filter has too many large classes")]
    TooLarge,
}

/// A problem and its place, in bytes of the whole filter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rejection {
    pub span: Range<usize>,
    pub problem: Problem,
}

impl Problem {
    pub(super) fn at(self, span: Range<usize>) -> Rejection {
        Rejection { span, problem: self }
    }
}

pub(super) const TRAILING_BACKSLASH: Problem = invalid("a backslash with nothing after it");
pub(super) const BAD_RANGE: Problem = invalid("a range that is reversed or lacks an end");

pub(super) const fn invalid(cause: &'static str) -> Problem {
    Problem::Invalid { cause }
}

pub(super) const fn unsupported(construct: &'static str) -> Problem {
    Problem::Unsupported { construct }
}
