//! Patterns: each syntax, turned into the engine's steps.

mod captures;
mod filter;
mod glob;
mod java;
mod lower;
mod regex;
mod text;
mod windows;

use std::sync::Arc;

pub use captures::Captures;
pub(crate) use filter::NameFilter;
pub(crate) use java::Stretch;

use crate::case::Case;
use crate::engine::Engine;
use crate::error::{Error, PatternProblem};
use crate::listing::{Listing, Matches};

/// The language that a pattern is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// What one types after Windows' `dir`: `*` and `?`, with all their quirks around dots.
    Dir,
    /// The expression that Windows' file systems run: `*`, `?`, `<`, `>` and `"`.
    Nt,
    /// `*`, `?`, `[a-z]`, `[!a]`, `{a,b}`, and `\` to escape.
    Glob,
    /// The syntax of the [`regex`](::regex) crate.
    Regex,
}

impl Syntax {
    /// The Windows syntaxes ignore case; globs and regexes don't.
    pub fn default_case(self) -> Case {
        match self {
            Syntax::Dir | Syntax::Nt => Case::Insensitive,
            Syntax::Glob | Syntax::Regex => Case::Sensitive,
        }
    }
}

/// A test of one whole name. It is cheap to clone, and can't fail on a name.
///
/// A name is any bytes. One that isn't UTF-8 is read as [`String::from_utf8_lossy`] reads it.
/// A pattern looks only at the name that it is given: short names are a
/// [`Selector`](crate::Selector)'s job.
///
/// ```
/// use fileselect::Pattern;
///
/// assert!(Pattern::dir("ITEM*.csv")?.is_match("item_2024.CSV"));
/// assert!(Pattern::glob("?.{csv,txt}")?.is_match("é.txt"));
/// assert!(r"regex:r_\d+".parse::<Pattern>()?.is_match("r_7"));
/// # Ok::<(), fileselect::Error>(())
/// ```
///
/// Nothing backtracks. For a pattern of size `m` and a name of `n` bytes, wildcards take
/// `O(m·n/64)` time, and a regex `O(m·n)` for each 64 bytes of the name at worst.
#[derive(Clone)]
pub struct Pattern(Arc<Compiled>);

struct Compiled {
    text: String,
    syntax: Syntax,
    case: Case,
    engine: Engine,
}

impl Pattern {
    /// The longest pattern, in bytes.
    pub const MAX_LEN: usize = 64 * 1024;
    /// The deepest nesting of a glob's braces. A regex may nest 250 groups, classes and
    /// repetitions.
    pub const MAX_DEPTH: usize = 50;
    /// The most memory that the automaton of a glob or regex may take, in bytes.
    pub const MAX_COMPILED_SIZE: usize = 32 * 1024 * 1024;

    /// A [`Syntax::Dir`] pattern, which ignores case.
    ///
    /// # Errors
    ///
    /// As [`PatternBuilder::build`].
    pub fn dir(text: impl AsRef<str>) -> Result<Self, Error> {
        Self::builder(Syntax::Dir, text).build()
    }

    /// A [`Syntax::Glob`] pattern, in which case counts.
    ///
    /// # Errors
    ///
    /// As [`PatternBuilder::build`].
    pub fn glob(text: impl AsRef<str>) -> Result<Self, Error> {
        Self::builder(Syntax::Glob, text).build()
    }

    /// A [`Syntax::Regex`] pattern, in which case counts. It must match the whole name.
    ///
    /// # Errors
    ///
    /// As [`PatternBuilder::build`].
    pub fn regex(text: impl AsRef<str>) -> Result<Self, Error> {
        Self::builder(Syntax::Regex, text).build()
    }

    /// The pattern that takes exactly `name`, whatever characters it has. It is a glob with the
    /// special characters escaped, so case counts.
    ///
    /// ```
    /// let pattern = fileselect::Pattern::literal("[EU]_sales.csv")?;
    /// assert!(pattern.is_match("[EU]_sales.csv") && !pattern.is_match("E_sales.csv"));
    /// # Ok::<(), fileselect::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `name` has a `/`, or is longer than [`Pattern::MAX_LEN`] once it is escaped.
    pub fn literal(name: impl AsRef<str>) -> Result<Self, Error> {
        Self::glob(glob::escape(name.as_ref()))
    }

    /// Starts a pattern in any syntax.
    pub fn builder(syntax: Syntax, text: impl AsRef<str>) -> PatternBuilder {
        PatternBuilder { text: text.as_ref().to_owned(), syntax, case: syntax.default_case() }
    }

    /// The text that the pattern was made from.
    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// The syntax of that text.
    pub fn syntax(&self) -> Syntax {
        self.0.syntax
    }

    /// Whether letter case counts.
    pub fn case(&self) -> Case {
        self.0.case
    }

    /// Whether the whole of `name` matches.
    #[inline]
    pub fn is_match(&self, name: impl AsRef<[u8]>) -> bool {
        self.0.engine.is_match(name.as_ref())
    }

    /// The entries of `listing` whose names match, whatever their kind.
    /// This is several times as fast as asking about each name.
    pub fn matches(&self, listing: &Listing) -> Matches {
        self.0.engine.matches_among(listing.names(), Matches::all(listing.len()))
    }

    /// The names that match in a borrowed string column, such as Arrow's: name `i` is
    /// `bytes[offsets[i]..offsets[i + 1]]`. No name is copied.
    ///
    /// ```
    /// # use fileselect::Pattern;
    /// let matches = Pattern::glob("*.csv")?.matches_column(&[0i32, 5, 10, 15], b"a.csvb.txtc.csv")?;
    /// assert_eq!(matches.to_bitmap()[0], 0b101);
    /// # Ok::<(), fileselect::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the offsets don't ascend, or lie outside `bytes`.
    pub fn matches_column<O>(&self, offsets: &[O], bytes: &[u8]) -> Result<Matches, Error>
    where
        O: Copy + PartialOrd + TryInto<usize>,
    {
        self.0.engine.matches_column(offsets, bytes).ok_or_else(|| {
            let column = format!("{} offsets into {} bytes", offsets.len(), bytes.len());
            Error::setting("column", &column, "offsets must ascend and lie within the bytes")
        })
    }

    /// What each wildcard or group took from `name`, or `None` if it doesn't match.
    pub fn captures<'n, N>(&self, name: &'n N) -> Option<Captures<'n>>
    where
        N: AsRef<[u8]> + ?Sized,
    {
        let name = name.as_ref();
        if !self.is_match(name) {
            return None;
        }
        let name = String::from_utf8_lossy(name);
        match self.0.engine.regex() {
            Some(regex) => Captures::of_regex(regex, name),
            None => {
                let spans = windows::captures(self.as_str(), self.syntax(), self.case(), &name)?;
                Some(Captures::new(name, spans.into_iter().map(Some).collect(), Vec::new()))
            }
        }
    }

    #[inline]
    pub(crate) fn engine(&self) -> &Engine {
        &self.0.engine
    }
}

/// Builds a [`Pattern`].
#[derive(Clone, Debug)]
#[must_use]
pub struct PatternBuilder {
    text: String,
    syntax: Syntax,
    case: Case,
}

impl PatternBuilder {
    /// Sets whether letter case counts. The default is [`Syntax::default_case`].
    pub fn case(self, case: Case) -> Self {
        PatternBuilder { case, ..self }
    }

    /// Compiles the pattern.
    ///
    /// # Errors
    ///
    /// If the text breaks the rules of its syntax, needs a path separator, or is past one of
    /// [`Pattern`]'s limits. See [`PatternProblem`].
    pub fn build(self) -> Result<Pattern, Error> {
        let PatternBuilder { text, syntax, case } = self;
        check_length(&text)?;
        let engine = match syntax {
            Syntax::Dir | Syntax::Nt => windows::compile(&text, syntax, case)?,
            Syntax::Glob => glob::compile(&text, case)?,
            Syntax::Regex => regex::compile_typed(&text, case)?,
        };
        Ok(Pattern(Arc::new(Compiled { text, syntax, case, engine })))
    }
}

fn check_length(text: &str) -> Result<(), Error> {
    let limit = Pattern::MAX_LEN;
    if text.len() <= limit {
        return Ok(());
    }
    let first_over = (0..=limit).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    Err(Error::pattern(text, first_over..text.len(), PatternProblem::TooLong { limit }))
}
