//! A selector's test of names: a pattern, or a Java filter, which can need backtracking and fail.

use std::sync::Arc;

use super::backtracking::{self, Backtracking};
use super::java::{self, Stretch};
use super::{Captures, Compiled, Pattern, Syntax, captures, check_length, head, regex};
use crate::case::Case;
use crate::error::{Error, PatternProblem};
use crate::listing::{Listing, Matches};
use crate::value::{BadValue, Cells, ValueType, ValueTypes};

#[derive(Clone, Debug)]
pub(crate) struct NameFilter {
    /// The whole test, or, before a backtracking one, a first that takes more.
    pub pattern: Pattern,
    java: Option<Arc<Java>>,
}

#[derive(Debug)]
struct Java {
    stretches: Vec<Stretch>,
    backtracking: Option<Box<dyn Backtracking>>,
    /// The named groups of the backtracking regex.
    groups: ValueTypes,
}

impl From<Pattern> for NameFilter {
    fn from(pattern: Pattern) -> Self {
        NameFilter { pattern, java: None }
    }
}

impl NameFilter {
    /// A filter in Java's dialect.
    pub fn java(stretches: Vec<Stretch>, case: Case) -> Result<Self, Error> {
        let text: String = stretches.iter().map(|stretch| stretch.text.as_str()).collect();
        check_length(&text)?;
        let translation =
            java::translate(&stretches, case == Case::Insensitive).map_err(|rejection| {
                let problem =
                    PatternProblem::syntax(rejection.problem.to_string(), rejection.problem);
                Error::pattern(&text, rejection.span, problem)
            })?;
        // The translation has spelled out the case option.
        let engine = regex::compile_translated(&text, &translation.regular, Case::Sensitive)?;
        let backtracking = translation
            .backtracking
            .as_deref()
            .map(|regex| backtracking::compile(regex, translation.backref_fold));
        let backtracking = backtracking
            .transpose()
            .map_err(|problem| Error::pattern(&text, 0..text.len(), problem))?;
        let translation = Some(translation.regular.into());
        let compiled = Compiled {
            translation,
            ..Compiled::new(text, Syntax::Regex, case, engine, head::of_regex)
        };
        let groups = backtracking.as_ref().map(|it| it.value_types()).unwrap_or_default();
        let java = Some(Arc::new(Java { stretches, backtracking, groups }));
        Ok(NameFilter { pattern: Pattern(Arc::new(compiled)), java })
    }

    /// The same filter with its text passed through `edit`, and with `case`.
    pub fn edited(&self, case: Case, edit: impl Fn(&str) -> String) -> Result<Self, Error> {
        let Some(java) = &self.java else {
            let builder = Pattern::builder(self.pattern.syntax(), edit(self.pattern.as_str()));
            return builder.case(case).build().map(NameFilter::from);
        };
        let edited = |stretch: &Stretch| Stretch { text: edit(&stretch.text), ..*stretch };
        Self::java(java.stretches.iter().map(edited).collect(), case)
    }

    /// The syntax nearest to the one that the filter was written in, and its text without a prefix.
    pub fn as_written(&self) -> (Syntax, &str) {
        let text = self.pattern.as_str();
        match (&self.java, text.strip_prefix("regex:")) {
            (None, _) => (self.pattern.syntax(), text),
            (Some(_), Some(regex)) => (Syntax::Regex, regex),
            (Some(_), None) => (Syntax::Glob, text),
        }
    }

    /// For a regex, the filter that takes a name if the regex matches any part of it.
    pub fn as_search(&self) -> Option<Self> {
        // The line break ends a `(?x)` comment, and is otherwise hidden by the `(?x)`.
        const BEFORE: &str = "(?s:.*)(?:";
        const AFTER: &str = "(?x)\n)(?s:.*)";
        let (Syntax::Regex, regex) = self.as_written() else { return None };
        let case = self.pattern.case();
        let Some(java) = &self.java else {
            return self.edited(case, |_| [BEFORE, regex, AFTER].concat()).ok();
        };
        let mut stretches = java.stretches.clone();
        stretches[0].text = format!("regex:{BEFORE}{}", stretches[0].text.strip_prefix("regex:")?);
        stretches.push(Stretch { text: AFTER.into(), literal: false });
        Self::java(stretches, case).ok()
    }

    /// The filter as its user would write it.
    pub fn label(&self) -> String {
        if self.java.is_some() { self.pattern.as_str().into() } else { self.pattern.to_string() }
    }

    fn backtracking(&self) -> Option<&dyn Backtracking> {
        self.java.as_ref()?.backtracking.as_deref()
    }

    /// Those of `among` that match.
    pub fn matches(&self, names: &Listing, among: &Matches) -> Result<Matches, Error> {
        let mut matches = self.pattern.matches_among(names, among.clone());
        if let Some(exact) = self.backtracking() {
            matches.try_retain(|row| exact.is_match(names.name(row), self.pattern.as_str()))?;
        }
        Ok(matches)
    }

    /// The name and type of each value. Named groups are text values.
    pub fn value_types(&self) -> &[(Arc<str>, ValueType)] {
        match &self.java {
            Some(java) if java.backtracking.is_some() => &java.groups,
            _ => self.pattern.value_types(),
        }
    }

    /// Whether `name`, which the pattern's prefilter takes, has the pattern's shape. If so, its
    /// values are read on top of those of the folders `above` it. It overwrites `into`.
    #[inline]
    pub fn read(&self, name: &[u8], above: &Cells, into: &mut Cells) -> Result<bool, BadValue> {
        let Some(exact) = self.backtracking() else { return self.pattern.read(name, above, into) };
        captures::read_values(self.value_types(), || exact.captures(name), into);
        Ok(true)
    }

    /// [`read`](Self::read), for a name that is known to have the pattern's shape.
    #[inline]
    pub fn read_values(
        &self,
        name: &[u8],
        above: &Cells,
        into: &mut Cells,
    ) -> Result<(), BadValue> {
        self.read(name, above, into).map(drop)
    }

    pub fn captures<'n>(&self, name: &'n [u8]) -> Option<Captures<'n>> {
        match self.backtracking() {
            Some(exact) => exact.captures(name),
            None => self.pattern.captures(name),
        }
    }
}
