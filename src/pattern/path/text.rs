//! A path pattern as one string, and a string that may be a pattern for names or for paths.

use std::fmt;
use std::str::FromStr;

use super::{PathPattern, braces};
use crate::case::Case;
use crate::error::Error;
use crate::pattern::template::{Kind, Parsed};
use crate::pattern::{Pattern, PatternBuilder, Syntax};

/// Reads `glob:` or `template:` and then the pattern, as a [`Pattern`] does.
impl FromStr for PathPattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Pattern::prefixed(text)?.build_for_paths()
    }
}

impl PatternBuilder {
    pub(crate) fn build_for_paths(self) -> Result<PathPattern, Error> {
        PathPattern::builder(self.syntax, self.text).case(self.case).build()
    }
}

/// Writes the syntax's prefix and the text. The case option is not part of it.
impl fmt::Display for PathPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.syntax().prefix(), self.as_str())
    }
}

impl fmt::Debug for PathPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PathPattern").field(&self.to_string()).field(&self.case()).finish()
    }
}

/// Patterns are equal if their syntax, text and case option are.
impl PartialEq for PathPattern {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
            && (self.syntax(), self.case()) == (other.syntax(), other.case())
    }
}

impl Eq for PathPattern {}

/// A pattern for names or for paths, as `include` and `exclude` take in a config file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyPattern {
    /// It tests a file's name.
    Name(Pattern),
    /// It tests a file's path below the source's folder.
    Path(PathPattern),
}

impl AnyPattern {
    /// Compiles what `builder` holds. A glob or template with a `/` between levels is for paths.
    pub(crate) fn build(builder: PatternBuilder) -> Result<Self, Error> {
        if !is_path(builder.syntax, &builder.text) {
            return builder.build().map(Self::Name);
        }
        builder.build_for_paths().map(Self::Path)
    }

    /// Whether letter case counts.
    pub fn case(&self) -> Case {
        match self {
            AnyPattern::Name(pattern) => pattern.case(),
            AnyPattern::Path(pattern) => pattern.case(),
        }
    }
}

fn is_path(syntax: Syntax, text: &str) -> bool {
    match syntax {
        Syntax::Glob => braces::has_slash(text),
        // `%D` has slashes of its own.
        Syntax::Template => Parsed::new(text).map_or(text.contains('/'), |parsed| {
            parsed.tokens.iter().any(|token| token.kind == Kind::Char('/'))
        }),
        _ => false,
    }
}

impl From<Pattern> for AnyPattern {
    fn from(pattern: Pattern) -> Self {
        AnyPattern::Name(pattern)
    }
}

impl From<PathPattern> for AnyPattern {
    fn from(pattern: PathPattern) -> Self {
        AnyPattern::Path(pattern)
    }
}

/// Reads a pattern as [`Pattern`] does. A glob or template with a `/` in it is for paths.
impl FromStr for AnyPattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        AnyPattern::build(Pattern::prefixed(text)?)
    }
}

/// Writes the text that [`FromStr`] reads. A path of one level gets `./` before it, to stay a path.
impl fmt::Display for AnyPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            AnyPattern::Name(pattern) => pattern.fmt(f),
            AnyPattern::Path(path) if is_path(path.syntax(), path.as_str()) => path.fmt(f),
            AnyPattern::Path(path) => write!(f, "{}:./{}", path.syntax().prefix(), path.as_str()),
        }
    }
}
