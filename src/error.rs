//! The crate's one error type.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use crate::location::Location;
use crate::text::{printable, quoted};

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Anything that can go wrong in this crate. It displays as one line that includes the cause.
///
/// ```
/// use fileselect::{ErrorKind, Pattern};
///
/// let error = Pattern::glob("*.{csv,txt").unwrap_err();
/// let ErrorKind::Pattern { pattern, span, .. } = error.kind() else { unreachable!() };
/// assert_eq!(&pattern[span.clone()], "{");
/// ```
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Arc<ErrorKind>);

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> &ErrorKind {
        &self.0
    }

    pub(crate) fn pattern(pattern: &str, span: Range<usize>, problem: PatternProblem) -> Self {
        ErrorKind::Pattern { pattern: pattern.to_owned(), span, problem }.into()
    }

    /// The kind, unless a clone of this error shares it.
    pub(crate) fn into_kind(self) -> Result<ErrorKind, Error> {
        Arc::try_unwrap(self.0).map_err(Error)
    }

    pub(crate) fn list(folder: &Location, source: io::Error) -> Self {
        ErrorKind::List { folder: folder.clone(), source }.into()
    }

    pub(crate) fn ambiguous(path: Location, found: &[Vec<u8>]) -> Self {
        let found = found.iter().map(|name| String::from_utf8_lossy(name).into_owned()).collect();
        ErrorKind::AmbiguousName { path, found }.into()
    }

    pub(crate) fn setting(setting: &'static str, value: &str, problem: &'static str) -> Self {
        ErrorKind::Setting { setting, value: value.to_owned(), problem }.into()
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Error(Arc::new(kind))
    }
}

/// The kinds of [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A pattern was refused.
    #[error("bad pattern {} at character {}: {problem}", quoted(pattern), column(pattern, span))]
    Pattern {
        /// The pattern.
        pattern: String,
        /// The bytes of `pattern` that are at fault.
        span: Range<usize>,
        /// What is wrong there.
        #[source]
        problem: PatternProblem,
    },
    /// A setting other than a pattern was refused.
    #[error("bad {setting} {}: {problem}", quoted(value))]
    Setting {
        /// Which setting.
        setting: &'static str,
        /// What it was set to.
        value: String,
        /// What is wrong with that.
        problem: &'static str,
    },
    /// A condition doesn't suit the value that it is on.
    #[error("bad condition {} on {}: {problem}", quoted(condition), quoted(name))]
    Condition {
        /// The name of the value.
        name: String,
        /// The condition.
        condition: String,
        /// What is wrong with it.
        problem: String,
    },
    /// A folder, filter or template uses a variable that has no value.
    #[error("the variable @{name}@ has no value")]
    UnknownVariable {
        /// The variable, without its `@` signs.
        name: String,
    },
    /// A Windows drive or share means nothing on this system.
    #[error(
        "`{root}` exists only on Windows: put it onto a folder with .map_root(r\"{root}\", folder)"
    )]
    UnmappedRoot {
        /// The drive or share.
        root: String,
    },
    /// A folder could not be listed, or not to its end.
    #[error("cannot list the folder `{folder}`: {source}")]
    List {
        /// The folder.
        folder: Location,
        /// The lister's or the operating system's error.
        source: io::Error,
    },
    /// Something needs a fact about a file that the lister did not give.
    #[error("the {field} of `{file}` is needed, but {reason}")]
    MissingMetadata {
        /// The file.
        file: Location,
        /// The fact: its kind, size or modification time.
        field: &'static str,
        /// Why it is not at hand.
        reason: &'static str,
    },
    /// A file that was named without wildcards is not there.
    #[error("the file `{file}` does not exist")]
    MissingFile {
        /// The file.
        file: Location,
    },
    /// A name fits several entries when case is ignored, and none exactly.
    #[error("`{path}` could be any of `{}`: spell it exactly", printable(&.found.join("`, `")))]
    AmbiguousName {
        /// The folder or file as it was asked for.
        path: Location,
        /// The names that fit.
        found: Vec<String>,
    },
    /// The number of matching files is not what was expected.
    #[error("expected {expected} {sought}, found {found}")]
    Count {
        /// The expectation, in words.
        expected: String,
        /// What was looked for and where, in words.
        sought: String,
        /// The number of matching files.
        found: usize,
    },
    /// A backtracking Java filter reached its step limit on a name.
    #[error("the filter {} cannot decide on {}: {source}", quoted(filter), quoted(name))]
    Undecided {
        /// The filter.
        filter: String,
        /// The name.
        name: String,
        /// The regex engine's error.
        source: Cause,
    },
    /// The caller's test for "already loaded" failed.
    #[error("cannot tell whether `{file}` is already loaded: {source}")]
    LoadedTest {
        /// The file.
        file: Location,
        /// The test's error.
        source: Cause,
    },
}

/// Why a pattern was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PatternProblem {
    /// It breaks the rules of its syntax.
    #[error("{message}")]
    Syntax {
        /// The broken rule.
        message: String,
        /// The parser's own error.
        source: Cause,
    },
    /// It can match only a path.
    #[error(
        "a pattern matches one name, which never has a path separator; give the folder apart, or use a glob or template for paths"
    )]
    Separator,
    /// It is given as a regex and reads like a glob.
    #[error("a regex cannot start with a wildcard; use the glob {}", quoted(glob))]
    GlobAsRegex {
        /// The glob that was probably meant.
        glob: String,
    },
    /// Its text is longer than [`Pattern::MAX_LEN`](crate::Pattern::MAX_LEN).
    #[error("it is longer than the limit of {limit} bytes")]
    TooLong {
        /// The limit, in bytes.
        limit: usize,
    },
    /// It nests deeper than [`Pattern::MAX_DEPTH`](crate::Pattern::MAX_DEPTH).
    #[error("it nests deeper than the limit of {limit} levels")]
    TooDeep {
        /// The limit.
        limit: usize,
    },
    /// It compiles to more than [`Pattern::MAX_COMPILED_SIZE`](crate::Pattern::MAX_COMPILED_SIZE).
    #[error("it compiles to more than the limit of {limit} bytes")]
    TooBig {
        /// The limit, in bytes.
        limit: usize,
    },
    /// It is a Java filter that needs the `fancy-regex` feature.
    #[error("it needs backtracking: turn on fileselect's `fancy-regex` feature")]
    NeedsBacktracking,
    /// It was read from text, and follows a habit from another tool that means something else here.
    #[error("it looks like {looks_like}: {advice}")]
    Mistyped {
        /// What was probably meant, in words.
        looks_like: &'static str,
        /// How to write that.
        advice: String,
    },
}

impl PatternProblem {
    pub(crate) fn syntax(message: impl ToString, source: impl Into<Cause>) -> Self {
        PatternProblem::Syntax { message: printable(&message.to_string()), source: source.into() }
    }
}

fn column(pattern: &str, span: &Range<usize>) -> usize {
    1 + pattern.char_indices().take_while(|&(at, _)| at < span.start).count()
}
