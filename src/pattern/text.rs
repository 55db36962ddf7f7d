//! A pattern as one string, with its syntax as a prefix.

use std::fmt;
use std::str::FromStr;

use super::{Pattern, PatternBuilder, Syntax, glob, typed};
use crate::error::{Error, PatternProblem};
use crate::text::{is_invisible, quoted, trimmed, unquoted};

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

/// What a prefix says about the text after it.
#[derive(Clone, Copy)]
enum Prefix {
    Syntax(Syntax),
    Literal,
    /// Another tool's word for `regex:`.
    Foreign,
}

fn split_prefix(text: &str) -> Option<(Prefix, &str)> {
    let (word, rest) = text.split_once(':')?;
    let prefix = match &*trimmed(word).to_ascii_lowercase() {
        "literal" => Prefix::Literal,
        "re" | "regexp" | "rx" => Prefix::Foreign,
        word => Prefix::Syntax(Syntax::ALL.into_iter().find(|syntax| word == syntax.prefix())?),
    };
    Some((prefix, rest.trim_matches(is_invisible)))
}

impl Pattern {
    /// Reads text as a person types it: the prefix, and then the rules of [`typed`].
    pub(crate) fn prefixed(text: &str) -> Result<PatternBuilder, Error> {
        let bare = unquoted(text);
        let prefixed = split_prefix(text).or_else(|| split_prefix(bare));
        let (syntax, rest) = match prefixed {
            Some((Prefix::Syntax(syntax), rest)) => (syntax, rest),
            Some((Prefix::Literal, name)) => {
                return Ok(Pattern::builder(Syntax::Glob, glob::escape(name)));
            }
            // `RE: offer.msg` is a name.
            Some((Prefix::Foreign, rest)) if !rest.starts_with(' ') => {
                let advice = format!("write {}", quoted(&format!("regex:{rest}")));
                let problem = PatternProblem::Mistyped { looks_like: "a regex", advice };
                return Err(Error::pattern(bare, 0..bare.len(), problem));
            }
            _ => (Syntax::Glob, bare),
        };
        Ok(Pattern::builder(syntax, typed::read(syntax, rest)?))
    }

    /// Reads what `Display` wrote, exactly as it is.
    #[cfg(feature = "serde")]
    pub(crate) fn verbatim(text: &str) -> PatternBuilder {
        let after =
            |syntax: Syntax| Some((syntax, text.strip_prefix(syntax.prefix())?.strip_prefix(':')?));
        let (syntax, text) =
            Syntax::ALL.into_iter().find_map(after).unwrap_or((Syntax::Glob, text));
        Pattern::builder(syntax, text)
    }

    /// Whether the rules for typed text leave what `Display` wrote as it is.
    #[cfg(feature = "serde")]
    pub(crate) fn reads_back(written: &str) -> bool {
        Pattern::prefixed(written).is_ok_and(|read| read.text == Pattern::verbatim(written).text)
    }
}

/// Reads a pattern as a person types it. A prefix, in any letter case, names the syntax: `dir:`,
/// `nt:`, `glob:`, `regex:` or `template:`, or `literal:` for a plain name. Text without one is a
/// glob, less any spaces and quotes around it.
///
/// Unlike the constructors, this knows the habits that people bring from other tools. It does what
/// was meant where that is plain, and otherwise fails with [`PatternProblem::Mistyped`].
///
/// ```
/// use fileselect::Pattern;
///
/// assert!("p_{08..10}.{csv, txt}".parse::<Pattern>()?.is_match("p_09.txt"));
/// let error = "*.csv;*.txt".parse::<Pattern>().unwrap_err();
/// assert!(error.to_string().contains("write `{*.csv,*.txt}`"));
/// # Ok::<(), fileselect::Error>(())
/// ```
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Pattern::prefixed(text)?.build()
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
