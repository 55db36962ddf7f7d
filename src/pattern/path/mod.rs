//! Patterns for paths: one name pattern for each level, and `**` for any number of folders.
//!
//! The text is cut into [`levels`], after its [`braces`] are multiplied out. A walk of a tree then
//! asks about one folder at a time, and keeps each folder's [`Progress`]. Paths that are already in
//! memory go through one engine for the [`whole`] pattern instead.

mod anchors;
mod braces;
mod levels;
mod progress;
mod text;
mod whole;

use std::sync::{Arc, OnceLock};

use anchors::{Anchors, Scratch};
use levels::{Level, Route};
use progress::Automaton;
pub(crate) use progress::Progress;
pub use text::AnyPattern;
use whole::Whole;

use super::{NameFilter, Pattern, Syntax, bad_column, bad_views, check_length, column_entry};
use crate::case::Case;
use crate::engine::view_entry;
use crate::error::{Error, PatternProblem};
use crate::listing::{Listing, Matches};
use crate::value::{Cells, ValueType, Values};

/// A test of a file's path below a folder, with `/` between its levels. It is cheap to clone.
///
/// Each level is a glob or template for one name, so no wildcard or value takes a `/`. The level
/// `**` stands for any number of folders, none included. At the end it stands for every file below.
///
/// ```
/// use fileselect::PathPattern;
///
/// let exports = PathPattern::glob("{eu/north,us}/**/*.csv")?;
/// assert!(exports.is_match("us/a.csv") && exports.is_match("eu/north/2027/01/a.csv"));
/// assert!(!exports.is_match("eu/a.csv"));
///
/// let days = PathPattern::template("{day:%Y/%m/%d}/*.csv")?;
/// let values = days.values("2027/01/31/a.csv").unwrap();
/// assert_eq!(values.get("day").unwrap().to_string(), "2027-01-31");
/// assert!(!days.is_match("2027/02/31/a.csv"));
/// # Ok::<(), fileselect::Error>(())
/// ```
///
/// A path is taken as it is: it is cut at each `/`, and at nothing else.
#[derive(Clone)]
pub struct PathPattern(Arc<Compiled>);

struct Compiled {
    text: String,
    syntax: Syntax,
    case: Case,
    routes: Vec<Route>,
    automaton: Automaton,
    /// Some paths of the right shape have a bad value.
    can_refuse: bool,
    anchors: Option<Anchors>,
    /// Made on first use, since a walk never needs it.
    whole: OnceLock<Whole>,
}

impl PathPattern {
    /// The most paths that braces may stand for. Braces count if they hold a `/`. In a folder's
    /// name they also count if they have an empty branch, or both plain and wildcard ones.
    pub const MAX_ALTERNATIVES: usize = braces::MAX_ALTERNATIVES;

    /// A pattern whose levels are globs, in which case counts.
    ///
    /// # Errors
    ///
    /// As [`PathPatternBuilder::build`].
    pub fn glob(text: impl AsRef<str>) -> Result<Self, Error> {
        Self::builder(Syntax::Glob, text).build()
    }

    /// A pattern whose levels are templates, in which case counts. A date may span levels.
    ///
    /// # Errors
    ///
    /// As [`PathPatternBuilder::build`].
    pub fn template(text: impl AsRef<str>) -> Result<Self, Error> {
        Self::builder(Syntax::Template, text).build()
    }

    /// Starts a pattern in [`Syntax::Glob`] or [`Syntax::Template`].
    pub fn builder(syntax: Syntax, text: impl AsRef<str>) -> PathPatternBuilder {
        PathPatternBuilder { text: text.as_ref().to_owned(), syntax, case: syntax.default_case() }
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

    /// Whether the whole of `path` matches.
    pub fn is_match(&self, path: impl AsRef<[u8]>) -> bool {
        let path = path.as_ref();
        self.whole().engine.is_match(path) && self.confirms(path, &mut Scratch::default())
    }

    /// The entries of `listing` whose names, taken as paths, match.
    /// This is several times as fast as asking about each path.
    pub fn matches(&self, listing: &Listing) -> Matches {
        let all = Matches::all(listing.len());
        self.confirmed(self.whole().engine.matches_among(listing.names(), all), |row| {
            listing.name(row)
        })
    }

    /// The paths that match in a borrowed string column, as [`Pattern::matches_column`].
    ///
    /// # Errors
    ///
    /// If the offsets don't ascend, or lie outside `bytes`.
    pub fn matches_column<O>(&self, offsets: &[O], bytes: &[u8]) -> Result<Matches, Error>
    where
        O: Copy + PartialOrd + TryInto<usize>,
    {
        let shaped = self.whole().engine.matches_column(offsets, bytes);
        let shaped = shaped.ok_or_else(|| bad_column(offsets.len(), bytes.len()))?;
        Ok(self.confirmed(shaped, |row| column_entry(offsets, bytes, row)))
    }

    /// The paths that match in a borrowed column of string views, as [`Pattern::matches_views`].
    ///
    /// # Errors
    ///
    /// If `views` isn't a multiple of 16 bytes, or a view points outside `buffers`.
    pub fn matches_views(
        &self,
        views: &[u8],
        buffers: &[impl AsRef<[u8]>],
    ) -> Result<Matches, Error> {
        let shaped = self.whole().engine.matches_views(views, buffers);
        let shaped = shaped.ok_or_else(|| bad_views(views.len(), buffers.len()))?;
        Ok(self.confirmed(shaped, |row| view_entry(views, buffers, row)))
    }

    /// The values in `path`, or `None` if it doesn't match.
    pub fn values(&self, path: impl AsRef<[u8]>) -> Option<Values> {
        let cells = self.0.automaton.read(path.as_ref())?;
        Some(Values::decode(self.value_types(), |index| cells.get(index)))
    }

    /// The name and type of each value that the pattern reads.
    pub fn value_types(&self) -> &[(Arc<str>, ValueType)] {
        match self.0.routes[0].last() {
            Some(Level::Name(name)) => name.filter.value_types(),
            _ => &[],
        }
    }

    fn whole(&self) -> &Whole {
        self.0.whole.get_or_init(|| Whole::new(&self.0.routes))
    }

    /// Whether `path`, which the whole pattern's engine takes, matches.
    fn confirms(&self, path: &[u8], scratch: &mut Scratch) -> bool {
        match &self.0.anchors {
            Some(anchors) if self.whole().decides(path) => {
                !self.0.can_refuse || anchors.accept(path, scratch)
            }
            _ => self.0.automaton.read(path).is_some(),
        }
    }

    fn confirmed<'p>(&self, mut shaped: Matches, path: impl Fn(usize) -> &'p [u8]) -> Matches {
        if self.0.can_refuse || !self.whole().is_exact() {
            let mut scratch = Scratch::default();
            shaped.retain(|row| self.confirms(path(row), &mut scratch));
        }
        shaped
    }

    /// The same pattern with its text passed through `edit`, and with `case`.
    pub(crate) fn edited(&self, case: Case, edit: impl Fn(&str) -> String) -> Result<Self, Error> {
        Self::builder(self.syntax(), edit(self.as_str())).case(case).build()
    }
}

/// What a walk asks.
impl PathPattern {
    /// The progress of the source's own folder.
    pub(crate) fn start(&self) -> Progress {
        self.0.automaton.start()
    }

    /// The progress of the subfolder called `folder`. With `literal_only`, only a level without
    /// wildcards or values takes it.
    pub(crate) fn enter(&self, at: &Progress, folder: &[u8], literal_only: bool) -> Progress {
        self.0.automaton.enter(at, folder, literal_only)
    }

    /// The last levels that apply to this folder's files, each with the values of the folders. A
    /// name matches if the filter matches and reads its values on top of these.
    pub(crate) fn file_filters<'a>(
        &'a self,
        at: &'a Progress,
    ) -> impl Iterator<Item = (&'a NameFilter, &'a Cells)> {
        self.0.automaton.file_filters(at)
    }

    /// The levels that a subfolder could match next, or `None` if `**` takes any.
    pub(crate) fn folder_patterns<'a>(&'a self, at: &'a Progress) -> Option<Vec<&'a Pattern>> {
        self.0.automaton.folder_patterns(at)
    }

    /// Whether every subfolder gets the same progress, whatever its name is.
    pub(crate) fn ignores_folder_names(&self, at: &Progress) -> bool {
        self.0.automaton.ignores_folder_names(at)
    }

    /// Whether every file in and below this folder matches.
    pub(crate) fn covers_all(&self, at: &Progress) -> bool {
        self.0.automaton.covers_all(at)
    }

    /// Whether the values read so far pass `test`, on some way that the path can go on.
    pub(crate) fn could_satisfy(&self, at: &Progress, test: impl Fn(&Cells) -> bool) -> bool {
        self.0.automaton.could_satisfy(at, test)
    }

    /// Whether some level names a folder without wildcards or values.
    pub(crate) fn has_literal_folder(&self) -> bool {
        self.0.automaton.has_literal_folder()
    }
}

/// Builds a [`PathPattern`].
#[derive(Clone, Debug)]
#[must_use]
pub struct PathPatternBuilder {
    text: String,
    syntax: Syntax,
    case: Case,
}

impl PathPatternBuilder {
    /// Sets whether letter case counts, in every level. By default it does.
    pub fn case(self, case: Case) -> Self {
        PathPatternBuilder { case, ..self }
    }

    /// Compiles the pattern. The levels `.` and the empty one, as in `./a//b`, are dropped.
    ///
    /// # Errors
    ///
    /// If a level is no valid pattern for a name, or has `**` beside other text. If the path is
    /// absolute, has a `..`, ends in a `/`, or has backslashes for slashes. If it is past one of
    /// [`Pattern`]'s limits or [`PathPattern::MAX_ALTERNATIVES`].
    pub fn build(self) -> Result<PathPattern, Error> {
        let PathPatternBuilder { text, syntax, case } = self;
        check_length(&text)?;
        let routes = match syntax {
            Syntax::Glob => levels::of_glob(&text, case)?,
            Syntax::Template => vec![levels::of_template(&text, case)?],
            _ => {
                let message = "a pattern for paths is a glob or a template";
                let problem = PatternProblem::syntax(message, message);
                return Err(Error::pattern(&text, 0..text.len(), problem));
            }
        };
        let can_refuse =
            |level: &Level| level.name().is_some_and(|it| it.filter.pattern.checker().is_some());
        Ok(PathPattern(Arc::new(Compiled {
            text,
            syntax,
            case,
            automaton: Automaton::new(&routes),
            can_refuse: routes.iter().flatten().any(can_refuse),
            anchors: Anchors::new(&routes[0]),
            routes,
            whole: OnceLock::new(),
        })))
    }
}
