//! Compiles the text of a path pattern into levels, each of which is a pattern for one name.

use std::ops::Range;

use foldhash::HashMap;

use super::braces::{self, Piece};
use crate::case::Case;
use crate::error::{Error, ErrorKind, PatternProblem};
use crate::pattern::template::{self, Kind, Parsed};
use crate::pattern::{NameFilter, Pattern, Syntax, stars};

/// One level of a path.
#[derive(Clone, Debug)]
pub(super) enum Level {
    /// `**`: any number of folders.
    AnyFolders,
    Name(Name),
}

impl Level {
    pub fn name(&self) -> Option<&Name> {
        if let Level::Name(name) = self { Some(name) } else { None }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Name {
    pub filter: NameFilter,
    /// It has no wildcard and no value.
    pub is_literal: bool,
}

/// One of the paths that a pattern stands for. It ends in a name, and has no two `**` in a row.
pub(super) type Route = Vec<Level>;

pub(super) fn of_glob(text: &str, case: Case) -> Result<Vec<Route>, Error> {
    let mut compiled: HashMap<String, NameFilter> = HashMap::default();
    let any_file = || Ok(Pattern::builder(Syntax::Glob, "*").case(case).build()?.into());
    let route = |pieces: Vec<Piece>| {
        let mut route = RouteBuilder::new(text);
        for level in pieces.split(|piece| piece.kind == braces::Kind::Slash) {
            let span = level.first().zip(level.last()).map(|(a, b)| a.span.start..b.span.end);
            let stars = level.iter().find(|piece| piece.kind == braces::Kind::Stars);
            if let Some(stars) = stars.filter(|stars| level.len() > 1 || stars.span.len() > 2) {
                return Err(stars::misplaced(text, stars.span.start));
            }
            let glob = spell(text, level);
            route.push(&glob, span.unwrap_or_default(), || {
                if !compiled.contains_key(&glob) {
                    let pattern = Pattern::builder(Syntax::Glob, &glob).case(case).build();
                    let pattern = pattern.map_err(|error| relocated(error, text, level))?;
                    compiled.insert(glob.clone(), pattern.into());
                }
                let is_literal = level.iter().all(|piece| piece.kind == braces::Kind::Plain);
                Ok(Name { filter: compiled[&glob].clone(), is_literal })
            })?;
        }
        route.finish(any_file)
    };
    braces::expand(text)?.into_iter().map(route).collect()
}

/// The pieces that make up the text of a level: stars that braces have brought together are one.
fn spelled(level: &[Piece]) -> impl Iterator<Item = &Piece> {
    let both_stars = |a: &Piece, b: &Piece| [a.kind, b.kind] == [braces::Kind::Star; 2];
    level.chunk_by(both_stars).map(|run| &run[0])
}

fn spell(text: &str, level: &[Piece]) -> String {
    spelled(level).map(|piece| &text[piece.span.clone()]).collect()
}

/// An error in one level, as an error in the whole of `text`.
fn relocated(error: Error, text: &str, level: &[Piece]) -> Error {
    match error.into_kind() {
        Ok(ErrorKind::Pattern { span, problem, .. }) => {
            let places: Vec<usize> = spelled(level).flat_map(|piece| piece.span.clone()).collect();
            let taken = places.get(span).and_then(|it| Some(*it.first()?..it.last()? + 1));
            Error::pattern(text, taken.unwrap_or(0..text.len()), problem)
        }
        Ok(kind) => kind.into(),
        Err(error) => error,
    }
}

pub(super) fn of_template(text: &str, case: Case) -> Result<Route, Error> {
    let parsed = Parsed::new(text)?;
    let compile = |parsed: &Parsed, level: Range<usize>| {
        let (engine, template) = template::compile_level(text, parsed, level, case)?;
        Ok::<_, Error>(NameFilter::from(Pattern::of_template(
            template.spell(),
            engine,
            template,
            case,
        )))
    };
    let mut route = RouteBuilder::new(text);
    let mut start = 0;
    for level in parsed.tokens.split(|token| token.kind == Kind::Char('/')) {
        let span = level.first().zip(level.last()).map(|(a, b)| a.span.start..b.span.end);
        // Enough of a spelling to tell `.`, `..`, `**` and a drive from other levels.
        let outline = level.iter().map(|token| match token.kind {
            Kind::Star => '*',
            Kind::Char(c) if c != '*' => c,
            _ => '?',
        });
        route.push(&outline.collect::<String>(), span.unwrap_or_default(), || {
            let is_literal = level.iter().all(|token| matches!(token.kind, Kind::Char(_)));
            Ok(Name { filter: compile(&parsed, start..start + level.len())?, is_literal })
        })?;
        start += level.len() + 1;
    }
    // It has to know all values, to hand on those of the folders.
    route.finish(|| compile(&Parsed { tokens: Parsed::new("*")?.tokens, ..parsed.clone() }, 0..1))
}

/// Collects levels. It drops those that lead nowhere, and refuses those that lead outside.
struct RouteBuilder<'t> {
    text: &'t str,
    route: Route,
    is_first: bool,
    /// The last level that was pushed could name a file.
    has_file: bool,
}

impl<'t> RouteBuilder<'t> {
    fn new(text: &'t str) -> Self {
        RouteBuilder { text, route: Vec::new(), is_first: true, has_file: false }
    }

    fn error(&self, span: Range<usize>, message: &str) -> Error {
        Error::pattern(self.text, span, PatternProblem::syntax(message, message))
    }

    fn push(
        &mut self,
        spelling: &str,
        span: Range<usize>,
        compile: impl FnOnce() -> Result<Name, Error>,
    ) -> Result<(), Error> {
        const RELATIVE: &str = "a path pattern starts in the source's folder; \
            give the start of an absolute path as that folder";
        let is_first = std::mem::take(&mut self.is_first);
        self.has_file = !matches!(spelling, "" | ".");
        match spelling.as_bytes() {
            [] if is_first && self.text.is_empty() => return Err(self.error(0..0, "it is empty")),
            [] if is_first && self.text.starts_with('/') => return Err(self.error(0..1, RELATIVE)),
            [] if is_first => {
                let message = "one of its paths is empty or starts with `/`; write `.` for the source's folder";
                return Err(self.error(0..self.text.len(), message));
            }
            [b'a'..=b'z' | b'A'..=b'Z', b':'] if is_first => return Err(self.error(span, RELATIVE)),
            b".." => {
                let message = "a path pattern cannot lead upwards; give a higher folder instead";
                return Err(self.error(span, message));
            }
            b"" | b"." => {}
            b"**" if matches!(self.route.last(), Some(Level::AnyFolders)) => {}
            b"**" => self.route.push(Level::AnyFolders),
            _ => self.route.push(Level::Name(compile()?)),
        }
        Ok(())
    }

    fn finish(
        mut self,
        any_file: impl FnOnce() -> Result<NameFilter, Error>,
    ) -> Result<Route, Error> {
        if !self.has_file {
            let last = self.text.char_indices().last().map_or(0, |(at, _)| at);
            let message = "it ends in a folder, and only files are selected: \
                end it in `/*` for the folder's files, or in `/**` for all below it";
            return Err(self.error(last..self.text.len(), message));
        }
        if matches!(self.route.last(), Some(Level::AnyFolders)) {
            self.route.push(Level::Name(Name { filter: any_file()?, is_literal: false }));
        }
        Ok(self.route)
    }
}
