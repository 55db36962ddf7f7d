//! Path patterns: rules P of `docs/trees.md`.

use super::glob::Glob;
use super::head;
use super::template::{self, Item, NamedValues, Taken, ValueTypes};
use crate::{Case, PathPattern, Syntax};

/// Past this many paths, the braces of a glob are not multiplied out.
const MOST_PATHS: usize = 100_000;

/// The slow twin of a [`PathPattern`].
///
/// ```
/// use fileselect::{Case, Syntax, oracle::PathMatcher};
///
/// let matcher = PathMatcher::new(Syntax::Template, "**/{n:int}/*", Case::Sensitive).unwrap();
/// assert_eq!(matcher.values("a/007/b").unwrap()["n"].as_int(), Some(7));
/// assert!(!matcher.is_match("007/a/b"));
/// ```
#[derive(Clone, Debug)]
pub struct PathMatcher {
    case: Case,
    /// The paths that the pattern stands for.
    routes: Vec<Vec<Level>>,
    types: ValueTypes,
}

#[derive(Clone, Debug)]
enum Level {
    AnyFolders,
    Glob { glob: Glob, is_literal: bool, head: usize },
    Template(Vec<Item>),
}

/// A level of a path, and whether only a literal level of a pattern may take it.
type Name = (String, bool);

impl PathMatcher {
    /// `None` if `text` breaks the rules, or if its braces stand for over 100,000 paths.
    pub fn new(syntax: Syntax, text: &str, case: Case) -> Option<Self> {
        let (routes, types) = match syntax {
            Syntax::Glob => {
                let paths = multiplied_out(glob_units(text)?)?;
                (
                    paths.iter().map(|units| glob_route(units)).collect::<Option<_>>()?,
                    ValueTypes::new(),
                )
            }
            Syntax::Template => {
                let items = template::parse(text)?;
                (vec![template_route(&items)?], template::value_types(&items)?)
            }
            _ => return None,
        };
        Some(PathMatcher { case, routes, types })
    }

    /// The matcher with the syntax, text and case option of `pattern`.
    pub fn of(pattern: &PathPattern) -> Option<Self> {
        Self::new(pattern.syntax(), pattern.as_str(), pattern.case())
    }

    /// The type of each value, by its name.
    pub fn value_types(&self) -> ValueTypes {
        self.types.clone()
    }

    /// Whether the whole of `path` matches, read as [`String::from_utf8_lossy`] reads it.
    pub fn is_match(&self, path: impl AsRef<[u8]>) -> bool {
        self.values(path).is_some()
    }

    /// The values in `path`, or `None` if it doesn't match.
    pub fn values(&self, path: impl AsRef<[u8]>) -> Option<NamedValues> {
        self.values_through_links(path, |_| false)
    }

    /// As [`values`](Self::values), where `is_link` tells by their number, from 0, which folders of
    /// the path are links. Only a level without wildcards or values takes one of these.
    pub fn values_through_links(
        &self,
        path: impl AsRef<[u8]>,
        is_link: impl Fn(usize) -> bool,
    ) -> Option<NamedValues> {
        let path = String::from_utf8_lossy(path.as_ref());
        let folders = path.matches('/').count();
        let name = |(at, name): (usize, &str)| (name.to_owned(), at < folders && is_link(at));
        let names: Vec<Name> = path.split('/').enumerate().map(name).collect();
        self.routes.iter().find_map(|route| self.follow(route, &names))
    }

    /// The most plain characters that the last level starts with, of the routes that take `path`.
    pub(super) fn plain_head(&self, path: &str) -> usize {
        let names: Vec<Name> = path.split('/').map(|name| (name.into(), false)).collect();
        let routes = self.routes.iter().filter(|route| self.follow(route, &names).is_some());
        let head = |route: &Vec<Level>| match route.last() {
            Some(Level::Glob { head, .. }) => *head,
            Some(Level::Template(items)) => head::of_template(items),
            _ => 0,
        };
        routes.map(head).max().unwrap_or(0)
    }

    fn follow(&self, route: &[Level], names: &[Name]) -> Option<NamedValues> {
        // `ways[count]` is what the levels so far took, if they can take the first `count` names.
        let mut ways: Vec<Option<Taken<'_>>> = vec![None; names.len() + 1];
        ways[0] = Some(Vec::new());
        for level in route {
            let way = |count: usize| match level {
                // P6: the levels before it have taken the outermost folders that fit.
                Level::AnyFolders => (0..=count)
                    .filter(|&from| names[from..count].iter().all(|(_, is_link)| !is_link))
                    .find_map(|from| ways[from].clone()),
                _ => {
                    let before = count.checked_sub(1)?;
                    let taken = [ways[before].clone()?, self.take(level, &names[before])?].concat();
                    template::values(&self.types, &taken).map(|_| taken)
                }
            };
            ways = (0..=names.len()).map(way).collect();
        }
        template::values(&self.types, ways[names.len()].as_ref()?)
    }

    fn take<'l>(&self, level: &'l Level, (name, is_link): &Name) -> Option<Taken<'l>> {
        match level {
            Level::Glob { glob, is_literal, .. } => {
                ((*is_literal || !is_link) && glob.is_match(name, self.case)).then(Vec::new)
            }
            Level::Template(items) => {
                let is_literal = items.iter().all(|item| matches!(item, Item::Char(_)));
                template::split(items, name, self.case).filter(|_| is_literal || !is_link)
            }
            Level::AnyFolders => None,
        }
    }
}

/// P2 to P4. Each level comes with its text, in which a wildcard or value is any other character.
fn route(levels: Vec<(String, Level)>, any_file: Level) -> Option<Vec<Level>> {
    let first = &levels.first()?.0;
    let last = levels.last()?.0.clone();
    let is_drive = matches!(first.as_bytes(), [letter, b':'] if letter.is_ascii_alphabetic());
    if first.is_empty() || is_drive || last.is_empty() || last == "." {
        return None;
    }
    let mut route = Vec::new();
    for (text, level) in levels {
        match text.as_str() {
            "" | "." => {}
            "**" => route.push(Level::AnyFolders),
            _ if text == ".." || text.contains("**") => return None,
            _ => route.push(level),
        }
    }
    route.extend((last == "**").then_some(any_file));
    Some(route)
}

fn template_route(items: &[Item]) -> Option<Vec<Level>> {
    let outline = |item: &Item| match item {
        Item::Star => '*',
        Item::Char(c) if *c != '*' => *c,
        _ => '?',
    };
    let level =
        |items: &[Item]| (items.iter().map(outline).collect(), Level::Template(items.into()));
    let levels = items.split(|item| *item == Item::Char('/')).map(level).collect();
    route(levels, Level::Template(vec![Item::Star]))
}

fn glob_route(units: &[String]) -> Option<Vec<Level>> {
    let is_wild = |unit: &String| {
        unit.starts_with(['*', '?']) || (unit.starts_with('[') && unit.chars().count() > 3)
    };
    let level = |units: &[String]| {
        let outline = units.iter().map(|unit| match unit.as_str() {
            unit if unit == "*" || unit.starts_with(['[', '\\']) => "?",
            unit => unit,
        });
        // Stars that braces have brought together are one star.
        let spelled = units.chunk_by(|a, b| a == "*" && b == "*").map(|run| run[0].as_str());
        let text = if units == ["**"] { "*".to_owned() } else { spelled.collect() };
        let is_literal = !units.iter().any(is_wild);
        Some((
            outline.collect(),
            Level::Glob { glob: Glob::parse(&text)?, is_literal, head: head::of_glob(&text) },
        ))
    };
    let levels = units.split(|unit| unit == "/").map(level).collect::<Option<_>>()?;
    route(levels, Level::Glob { glob: Glob::parse("*")?, is_literal: false, head: 0 })
}

/// A glob as characters, escapes, classes and runs of stars.
fn glob_units(mut text: &str) -> Option<Vec<String>> {
    let mut units = Vec::new();
    while let Some(c) = text.chars().next() {
        let len = match c {
            '*' => text.len() - text.trim_start_matches('*').len(),
            '[' => Glob::class_len(text)?,
            '\\' => {
                let is_path_like = |c: &char| c.is_alphanumeric() || "*?./_".contains(*c); // P4
                1 + text[1..].chars().next().filter(|c| !is_path_like(c))?.len_utf8()
            }
            _ => c.len_utf8(),
        };
        units.push(text[..len].to_owned());
        text = &text[len..];
    }
    Some(units)
}

/// P5: one path for each choice in the braces that open before the last `/`, or hold a `**`.
fn multiplied_out(units: Vec<String>) -> Option<Vec<Vec<String>>> {
    let last_slash = units.iter().rposition(|unit| unit == "/").unwrap_or(0);
    let mut open = vec![units.into_iter().enumerate().collect::<Vec<_>>()];
    let mut paths = Vec::new();
    while let Some(path) = open.pop() {
        let mut groups = (0..path.len()).filter(|&at| path[at].1 == "{").map(|at| edges(&path, at));
        let is_chosen = |edges: &Vec<usize>| {
            let inside = &path[edges[0]..edges[edges.len() - 1]];
            inside[0].0 < last_slash || inside.iter().any(|(_, unit)| unit.starts_with("**"))
        };
        let Some(edges) = groups.find(|edges| edges.as_ref().is_none_or(is_chosen)) else {
            paths.push(path.into_iter().map(|(_, unit)| unit).collect());
            continue;
        };
        let edges = edges.filter(|_| paths.len() + open.len() < MOST_PATHS)?;
        let (before, after) = (&path[..edges[0]], &path[edges[edges.len() - 1] + 1..]);
        open.extend(
            edges
                .array_windows()
                .map(|&[start, end]| [before, &path[start + 1..end], after].concat()),
        );
    }
    Some(paths)
}

/// The places of the brace at `open`, of its commas and of its closing brace.
fn edges(path: &[(usize, String)], open: usize) -> Option<Vec<usize>> {
    let mut edges = Vec::new();
    let mut depth = 0;
    for (at, (_, unit)) in path.iter().enumerate().skip(open) {
        depth += usize::from(unit == "{");
        if depth == 1 && ["{", ",", "}"].contains(&unit.as_str()) {
            edges.push(at);
        }
        depth -= usize::from(unit == "}");
        if depth == 0 {
            return Some(edges);
        }
    }
    None
}
