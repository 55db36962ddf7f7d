//! Patterns: each syntax, turned into the engine's steps.

mod backtracking;
mod captures;
mod filter;
mod glob;
mod head;
mod java;
mod lower;
mod path;
mod regex;
mod stars;
mod template;
#[cfg(test)]
mod tests;
mod text;
mod typed;
mod values;
mod windows;

use std::sync::{Arc, OnceLock};

pub use captures::Captures;
pub(crate) use filter::NameFilter;
pub(crate) use java::Stretch;
pub(crate) use path::Progress;
pub use path::{AnyPattern, PathPattern, PathPatternBuilder};
use template::Template;
pub(crate) use typed::{Reading, check_dir, is_dir_list, other_readings};

use crate::case::Case;
use crate::engine::{Engine, view_entry};
use crate::error::{Error, PatternProblem};
use crate::listing::{Listing, Matches};
use crate::value::ValueTypes;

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
    /// `*`, `?`, and values: `{name}` for text, `{name:int}` for digits, and `{name:%Y%m%d}` for a
    /// date or time.
    Template,
}

impl Syntax {
    /// The Windows syntaxes ignore case; the others don't.
    pub fn default_case(self) -> Case {
        match self {
            Syntax::Dir | Syntax::Nt => Case::Insensitive,
            Syntax::Glob | Syntax::Regex | Syntax::Template => Case::Sensitive,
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
    /// For a template, it tests only the shape of a name.
    engine: Engine,
    template: Option<Box<Template>>,
    /// The regex that a Java filter was translated to.
    translation: Option<Box<str>>,
    /// A regex's named groups. They are looked up on first use, as that builds its automaton.
    groups: OnceLock<ValueTypes>,
    /// Finds the [literal head](Pattern::literal_head) of a text in this syntax.
    measure_head: fn(&str) -> usize,
    head: OnceLock<usize>,
}

impl Compiled {
    fn new(
        text: String,
        syntax: Syntax,
        case: Case,
        engine: Engine,
        measure_head: fn(&str) -> usize,
    ) -> Self {
        Compiled {
            text,
            syntax,
            case,
            engine,
            template: None,
            translation: None,
            groups: OnceLock::new(),
            measure_head,
            head: OnceLock::new(),
        }
    }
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
        Self::windows(Syntax::Dir, text.as_ref().into(), Case::Insensitive)
    }

    /// A [`Syntax::Glob`] pattern, in which case counts. For text that a person typed, use
    /// [`str::parse`], which also reads ranges such as `{08..10}` and catches other tools' habits.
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

    /// A [`Syntax::Template`] pattern, in which case counts. A name with an impossible date, or
    /// with a number past [`u64::MAX`], doesn't match.
    ///
    /// ```
    /// let pattern = fileselect::Pattern::template("{region}_{day:%Y%m%d}_v{version:int}.csv")?;
    /// let values = pattern.values("EU_20270131_v10.csv").unwrap();
    /// assert_eq!(values.get("day").unwrap().to_string(), "2027-01-31");
    /// assert_eq!(values.get("version").unwrap().as_int(), Some(10));
    /// assert!(!pattern.is_match("EU_20270231_v10.csv"));
    /// # Ok::<(), fileselect::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`PatternBuilder::build`].
    pub fn template(text: impl AsRef<str>) -> Result<Self, Error> {
        Self::builder(Syntax::Template, text).build()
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
        let name = name.as_ref();
        match self.checker() {
            None => self.0.engine.is_match(name),
            Some(template) => self.is_template_match(template, name),
        }
    }

    /// Not inlined, so that [`is_match`](Self::is_match) is small enough to be.
    #[inline(never)]
    fn is_template_match(&self, template: &Template, name: &[u8]) -> bool {
        template.prefilter(&self.0.engine).is_match(name) && self.is_sound(template, name)
    }

    /// The entries of `listing` whose names match, whatever their kind.
    /// This is several times as fast as asking about each name.
    pub fn matches(&self, listing: &Listing) -> Matches {
        self.matches_among(listing, Matches::all(listing.len()))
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
        let shaped = self.first_test().matches_column(offsets, bytes);
        let shaped = shaped.ok_or_else(|| bad_column(offsets.len(), bytes.len()))?;
        Ok(self.checked(shaped, |row| column_entry(offsets, bytes, row)))
    }

    /// The names that match in a borrowed column of string views, as DataFusion and Polars hold
    /// strings. `views` has 16 bytes for each name, in the layout of Arrow's `Utf8View`, and
    /// `buffers` has the names of more than 12 bytes. The column is not converted or copied.
    ///
    /// ```
    /// # use fileselect::Pattern;
    /// let short = *b"\x05\0\0\0a.txt\0\0\0\0\0\0\0"; // length, then the name
    /// let long = *b"\x0D\0\0\0ITEM\0\0\0\0\0\0\0\0"; // length, prefix, buffer and offset
    /// let views = [short, long].concat();
    /// let matches = Pattern::glob("*.csv")?.matches_views(&views, &["ITEM_2027.csv"])?;
    /// assert!(matches.iter().eq([1]));
    /// # Ok::<(), fileselect::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `views` isn't a multiple of 16 bytes, or a view points outside `buffers`.
    pub fn matches_views(
        &self,
        views: &[u8],
        buffers: &[impl AsRef<[u8]>],
    ) -> Result<Matches, Error> {
        let shaped = self.first_test().matches_views(views, buffers);
        let shaped = shaped.ok_or_else(|| bad_views(views.len(), buffers.len()))?;
        Ok(self.checked(shaped, |row| view_entry(views, buffers, row)))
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
        if let Some(template) = &self.0.template {
            return template.captures(&self.0.engine, name);
        }
        match self.0.engine.regex() {
            Some(regex) => Captures::of_regex(regex, name),
            None => {
                let spans = windows::captures(self.as_str(), self.syntax(), self.case(), &name)?;
                Some(Captures::new(name, spans.into_iter().map(Some).collect(), Vec::new()))
            }
        }
    }

    /// A `Dir` or `Nt` pattern. Unlike the builder, it brings no other syntax into the program.
    pub(crate) fn windows(syntax: Syntax, text: String, case: Case) -> Result<Pattern, Error> {
        check_length(&text)?;
        let engine = windows::compile(&text, syntax, case)?;
        Ok(Pattern(Arc::new(Compiled::new(text, syntax, case, engine, head::of_windows))))
    }

    /// A template for names, or one level of a template for paths.
    fn of_template(text: String, engine: Engine, template: Template, case: Case) -> Pattern {
        Pattern(Arc::new(Compiled {
            head: template.literal_head().into(),
            template: Some(Box::new(template)),
            ..Compiled::new(text, Syntax::Template, case, engine, |_| 0)
        }))
    }

    /// How many characters at the start are plain text, in any case.
    pub(crate) fn literal_head(&self) -> usize {
        let text = self.0.translation.as_deref().unwrap_or(self.as_str());
        *self.0.head.get_or_init(|| (self.0.measure_head)(text))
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
        let (engine, measure_head): (_, fn(&str) -> usize) = match syntax {
            Syntax::Dir | Syntax::Nt => return Pattern::windows(syntax, text, case),
            Syntax::Glob => {
                stars::check_name_glob(&text)?;
                (glob::compile(&text, case)?, head::of_glob)
            }
            Syntax::Regex => (regex::compile_typed(&text, case)?, head::of_regex),
            Syntax::Template => {
                let (engine, template) = template::compile(&text, case)?;
                return Ok(Pattern::of_template(text, engine, template, case));
            }
        };
        Ok(Pattern(Arc::new(Compiled::new(text, syntax, case, engine, measure_head))))
    }
}

fn bad_column(offsets: usize, bytes: usize) -> Error {
    let column = format!("{offsets} offsets into {bytes} bytes");
    Error::setting("column", &column, "offsets must ascend and lie within the bytes")
}

fn bad_views(bytes: usize, buffers: usize) -> Error {
    let column = format!("{bytes} bytes of views into {buffers} buffers");
    Error::setting("column", &column, "each view must have 16 bytes and lie within the buffers")
}

/// Entry `row` of a column whose offsets the engine has checked.
fn column_entry<'b, O: Copy + TryInto<usize>>(
    offsets: &[O],
    bytes: &'b [u8],
    row: usize,
) -> &'b [u8] {
    let offset = |index: usize| offsets[index].try_into().unwrap_or_default();
    &bytes[offset(row)..offset(row + 1)]
}

fn check_length(text: &str) -> Result<(), Error> {
    let limit = Pattern::MAX_LEN;
    if text.len() <= limit {
        return Ok(());
    }
    let first_over = text.floor_char_boundary(limit);
    Err(Error::pattern(text, first_over..text.len(), PatternProblem::TooLong { limit }))
}
