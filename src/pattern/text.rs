//! A pattern as one string, with its syntax as a prefix.

use std::fmt;
use std::str::FromStr;

use super::{Pattern, PatternBuilder, Syntax};
use crate::error::Error;
use crate::text::unquoted;

impl Syntax {
    const ALL: [Syntax; 5] =
        [Syntax::Dir, Syntax::Nt, Syntax::Glob, Syntax::Regex, Syntax::Template];

    pub(super) fn prefix(self) -> &'static str {
        match self {
            Syntax::Dir => "dir",
            Syntax::Nt => "nt",
            Syntax::Glob => "glob",
            Syntax::Regex => "regex",
            Syntax::Template => "template",
        }
    }
}

fn split_prefix(text: &str) -> Option<(Syntax, &str)> {
    let (prefix, rest) = text.split_once(':')?;
    let named = |syntax: &Syntax| prefix.trim().eq_ignore_ascii_case(syntax.prefix());
    Some((Syntax::ALL.into_iter().find(named)?, rest))
}

impl Pattern {
    pub(crate) fn prefixed(text: &str) -> PatternBuilder {
        let bare = unquoted(text);
        let (syntax, text) =
            split_prefix(text).or_else(|| split_prefix(bare)).unwrap_or((Syntax::Glob, bare));
        Pattern::builder(syntax, text)
    }
}

/// Reads `dir:`, `nt:`, `glob:`, `regex:` or `template:`, in any letter case, and then the pattern exactly as it
/// is written. Text without a prefix is a glob, less any spaces and quotes around it.
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Pattern::prefixed(text).build()
    }
}

/// Writes the syntax's prefix and the text. The case option is not part of it.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.syntax().prefix(), self.as_str())
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pattern").field(&self.to_string()).field(&self.case()).finish()
    }
}

/// Patterns are equal if their syntax, text and case option are.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        (self.syntax(), self.as_str(), self.case())
            == (other.syntax(), other.as_str(), other.case())
    }
}

impl Eq for Pattern {}
