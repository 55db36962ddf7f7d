//! The crate's one error type.

use std::ops::Range;
use std::sync::Arc;
use std::{fmt, io};

use crate::count::Count;
use crate::listing::Fact;
use crate::location::Location;
use crate::text::{any_of, printable, quoted, unquoted};

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Anything that can go wrong in this crate. It displays as one line that says why.
///
/// [`source`](std::error::Error::source) goes on from where that line stops, so a printed chain
/// shows each cause once. [`kind`](Self::kind) has every cause with its own type.
///
/// ```
/// use fileselect::{ErrorKind, Pattern};
///
/// let error = Pattern::glob("*.{csv,txt").unwrap_err();
/// let ErrorKind::Pattern { pattern, span, .. } = error.kind() else { unreachable!() };
/// assert_eq!(&pattern[span.clone()], "{");
/// ```
#[derive(Clone, Debug)]
pub struct Error(Arc<ErrorKind>);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self.kind() {
            ErrorKind::List { source, .. } if is_missing_on_disk(source) => Some(source),
            ErrorKind::List { source, .. } => source.source(),
            ErrorKind::Undecided { source, .. } | ErrorKind::LoadedTest { source, .. } => {
                source.source()
            }
            _ => None,
        }
    }
}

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
    /// A condition, order or group names a value that no pattern reads.
    #[error("no pattern reads a value called {}; {}", quoted(name), values_on_offer(known))]
    UnknownValue {
        /// That name.
        name: String,
        /// The names of the values that there are.
        known: Vec<String>,
    },
    /// A condition, order or group names a value that some files would lack.
    #[error(
        "the value {} is needed of every file, but {} doesn't read it",
        quoted(name),
        quoted(pattern)
    )]
    ValueNotInEveryFile {
        /// The value's name.
        name: String,
        /// An include that lacks it.
        pattern: String,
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
    #[error("cannot list the folder `{folder}`: {}", list_problem(folder, source))]
    List {
        /// The folder.
        folder: Location,
        /// The lister's or the operating system's error.
        source: io::Error,
    },
    /// Something needs a fact about a file that the lister did not give.
    #[error("the {field} of `{file}` is needed, but {}", absence(*was_asked))]
    MissingMetadata {
        /// The file.
        file: Location,
        /// The fact.
        field: Fact,
        /// Whether the lister was asked for it. If not, no rule needed it.
        was_asked: bool,
    },
    /// A lister gave a name that is empty, `.` or `..`, or that holds a path separator.
    #[error("the lister gave {} as a name in `{folder}`, which no entry can have", quoted(name))]
    BadName {
        /// The folder.
        folder: Location,
        /// The name.
        name: String,
    },
    /// A tree is deeper than [`Plan::MAX_DEPTH`](crate::Plan::MAX_DEPTH).
    #[error("the folders in `{root}` nest deeper than the limit of {limit} levels")]
    TreeTooDeep {
        /// The source's folder.
        root: Location,
        /// The limit.
        limit: usize,
    },
    /// A source would read more than [`Plan::MAX_FOLDERS`](crate::Plan::MAX_FOLDERS).
    #[error("`{root}` holds more than the limit of {limit} folders")]
    TreeTooLarge {
        /// The source's folder.
        root: Location,
        /// The limit.
        limit: usize,
    },
    /// What was named as a file is a folder.
    #[error("`{folder}` is a folder, not a file; add `\\*` to take the files in it")]
    FolderAsFile {
        /// That folder.
        folder: Location,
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
    #[error("expected {expected} {}, found {}{found}", any_of(sought), if *is_exact { "" } else { "at least " })]
    Count {
        /// The expectation.
        expected: Count,
        /// What was looked for and where, for each part of the source.
        sought: Vec<Sought>,
        /// The number of matching files.
        found: usize,
        /// False if counting stopped at `found`, far past what was expected.
        is_exact: bool,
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
        /// The file, or the first of those that were asked about together.
        file: Location,
        /// The test's error.
        source: Cause,
    },
    /// A source's table `extra` doesn't fit the caller's type.
    #[error("bad table `extra`: {source}")]
    Extra {
        /// Serde's error.
        source: Cause,
    },
}

/// What one part of a source looked for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sought {
    /// Where it looked.
    pub folder: Location,
    /// What a name had to match, each in words.
    pub patterns: Vec<Arc<str>>,
}

impl fmt::Display for Sought {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let patterns: Vec<_> = self.patterns.iter().map(|pattern| quoted(pattern)).collect();
        if !patterns.is_empty() {
            write!(f, "matching {} ", patterns.join(" and "))?;
        }
        write!(f, "in `{}`", self.folder)
    }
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

fn is_missing_on_disk(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::NotFound && error.raw_os_error().is_some()
}

fn list_problem(folder: &Location, error: &io::Error) -> String {
    // The system's own words for a missing folder speak of a file.
    let problem =
        if is_missing_on_disk(error) { "it does not exist".into() } else { error.to_string() };
    // Windows calls a path with quotes or wildcards invalid.
    let is_missing =
        matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename);
    let path = folder.public_text();
    let is_padded = |text: &str| unquoted(text) != text;
    let has_variable = folder.as_url().is_none() && path.contains(['%', '$', '{']);
    let hint = if !is_missing {
        ""
    } else if is_padded(&path) || path.split(['/', '\\']).any(is_padded) {
        "; it has quotes or spaces around it, which count as part of its name"
    } else if has_variable || path.contains('*') || path.starts_with('~') {
        "; a folder is plain text, in which no wildcard, variable or `~` is filled in"
    } else {
        ""
    };
    problem + hint
}

fn absence(was_asked: bool) -> &'static str {
    match was_asked {
        true => "the lister gives none",
        false => "it was not fetched: build the selector with `with_metadata`",
    }
}

fn values_on_offer(known: &[String]) -> String {
    match known {
        [] => "values come from a `template:` or from a regex's named groups".into(),
        _ => format!("write {}", any_of(known.iter().map(|name| quoted(name)))),
    }
}
