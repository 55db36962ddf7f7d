//! One type for all syntaxes.

use std::borrow::Cow;
use std::fmt;

use regex::{Regex, RegexBuilder};
use unicode_normalization::UnicodeNormalization;

use super::glob::Glob;
use super::template::{self, Item, NamedValues, ValueTypes};
use super::windows::{dir_expression, nt_match};
use super::{PathMatcher, head};
use crate::{Case, PathPattern, Pattern, Syntax, Value, ValueType};

/// The slow twin of a [`Pattern`], or in a [`Query`](super::Query) also of a [`PathPattern`]. A
/// regex is left to the [`regex`] crate.
///
/// ```
/// use fileselect::{Case, Syntax, oracle::Matcher};
///
/// let matcher = Matcher::new(Syntax::Glob, "?.{csv,txt}", Case::Insensitive).unwrap();
/// assert!(matcher.is_match("é.TXT") && !matcher.is_match("ab.txt"));
/// assert!(Matcher::new(Syntax::Glob, "*.{csv", Case::Sensitive).is_none());
/// ```
#[derive(Clone)]
pub struct Matcher {
    syntax: Syntax,
    text: String,
    case: Case,
    form: Form,
}

#[derive(Clone)]
enum Form {
    Nothing,
    Expression(String),
    Glob(Glob),
    Regex(Regex),
    Template(Vec<Item>),
    Path(PathMatcher),
}

impl Matcher {
    /// `None` if `text` breaks the rules of its syntax. Unlike a [`Pattern`], a matcher may be of
    /// any length, and takes a path separator for a plain character.
    pub fn new(syntax: Syntax, text: &str, case: Case) -> Option<Self> {
        let form = match syntax {
            Syntax::Dir => dir_expression(text).map_or(Form::Nothing, Form::Expression),
            Syntax::Nt => Form::Expression(text.into()),
            Syntax::Glob => Form::Glob(Glob::parse(text)?),
            Syntax::Template => {
                let has_two_stars =
                    |items: &Vec<Item>| items.windows(2).any(|it| it == [Item::Star, Item::Star]);
                Form::Template(template::parse(text).filter(|items| !has_two_stars(items))?)
            }
            Syntax::Regex => Form::Regex(whole_name_regex(text, case)?),
        };
        Some(Matcher { syntax, text: text.into(), case, form })
    }

    /// The matcher with the syntax, text and case option of `pattern`.
    pub fn of(pattern: &Pattern) -> Option<Self> {
        Self::new(pattern.syntax(), pattern.as_str(), pattern.case())
    }

    /// A matcher of paths, for a query's includes, requires and excludes.
    pub fn of_path(pattern: &PathPattern) -> Option<Self> {
        Self::path(pattern.syntax(), pattern.as_str(), pattern.case())
    }

    fn path(syntax: Syntax, text: &str, case: Case) -> Option<Self> {
        let form = Form::Path(PathMatcher::new(syntax, text, case)?);
        Some(Matcher { syntax, text: text.into(), case, form })
    }

    /// Whether it is about a file's path, and not its name.
    pub fn is_path(&self) -> bool {
        matches!(self.form, Form::Path(_))
    }

    /// The syntax of its text.
    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// Whether the whole of `name` matches, read as [`String::from_utf8_lossy`] reads it.
    pub fn is_match(&self, name: impl AsRef<[u8]>) -> bool {
        let name = String::from_utf8_lossy(name.as_ref());
        match &self.form {
            Form::Nothing => false,
            Form::Expression(expression) => nt_match(expression, &*name, self.case),
            Form::Glob(glob) => glob.is_match(&name, self.case),
            Form::Regex(regex) => regex.is_match(&name),
            Form::Template(_) | Form::Path(_) => self.values(&*name).is_some(),
        }
    }

    /// The type of each value, by its name.
    pub fn value_types(&self) -> ValueTypes {
        match &self.form {
            Form::Template(items) => template::value_types(items).unwrap_or_default(),
            Form::Regex(regex) => {
                regex.capture_names().flatten().map(|name| (name.into(), ValueType::Text)).collect()
            }
            Form::Path(path) => path.value_types(),
            _ => ValueTypes::new(),
        }
    }

    /// The values in `name`, or `None` if it doesn't match.
    pub fn values(&self, name: impl AsRef<[u8]>) -> Option<NamedValues> {
        let name = String::from_utf8_lossy(name.as_ref());
        match &self.form {
            Form::Template(items) => {
                template::values(&self.value_types(), &template::split(items, &name, self.case)?)
            }
            Form::Regex(regex) => {
                let groups = regex.captures(&name)?;
                let value = |label: &str| {
                    let text = groups.name(label).filter(|group| !group.is_empty())?;
                    Some((label.into(), Value::Text(text.as_str().into())))
                };
                Some(regex.capture_names().flatten().filter_map(value).collect())
            }
            Form::Path(path) => path.values(&*name),
            _ => self.is_match(&*name).then(NamedValues::new),
        }
    }

    /// As [`PathMatcher::values_through_links`]. A name has no links.
    pub(super) fn values_through_links(
        &self,
        text: &str,
        is_link: impl Fn(usize) -> bool,
    ) -> Option<NamedValues> {
        match &self.form {
            Form::Path(path) => path.values_through_links(text, is_link),
            _ => self.values(text),
        }
    }

    /// The same pattern, with its text in form NFC.
    pub(super) fn composed(&self) -> Cow<'_, Matcher> {
        let new = if self.is_path() { Self::path } else { Self::new };
        let text = Some(self.text.nfc().collect::<String>()).filter(|text| *text != self.text);
        text.and_then(|text| new(self.syntax, &text, self.case))
            .map_or(Cow::Borrowed(self), Cow::Owned)
    }

    /// No fewer than the levels of any path that it stands for.
    pub(super) fn levels(&self) -> usize {
        if self.is_path() { self.text.split('/').count() } else { 1 }
    }

    /// How many plain characters it starts with. For a path, that is in the level that takes the
    /// file's name in `text`.
    pub(super) fn plain_head(&self, text: &str) -> usize {
        match &self.form {
            Form::Nothing | Form::Expression(_) => head::of_windows(&self.text),
            Form::Glob(_) => head::of_glob(&self.text),
            Form::Regex(_) => head::of_regex(&self.text),
            Form::Template(items) => head::of_template(items),
            Form::Path(path) => path.plain_head(text),
        }
    }
}

fn whole_name_regex(text: &str, case: Case) -> Option<Regex> {
    // By itself first, or `a)|(b` would pass.
    regex_syntax::ast::parse::Parser::new().parse(text).ok()?;
    let anchored = |end| {
        RegexBuilder::new(&format!(r"\A(?:{text}{end})\z"))
            .case_insensitive(case == Case::Insensitive)
            .nest_limit(u32::MAX)
            .size_limit(2 * Pattern::MAX_COMPILED_SIZE)
            .build()
    };
    // A text that ends in a `(?x)` comment swallows the `)`, unless a line break comes first.
    anchored("").or_else(|_| anchored("\n")).ok()
}

impl fmt::Debug for Matcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Matcher").field(&self.syntax).field(&self.text).field(&self.case).finish()
    }
}
