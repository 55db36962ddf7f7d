//! Holds any matcher to the oracle.

use std::cell::RefCell;

use proptest::test_runner::{TestCaseError, TestRunner};

use super::{Name, seeded, trials};
use crate::oracle::Matcher;
use crate::{Case, Pattern, Syntax};

/// A pattern and a name on which a matcher is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} ({case:?}) should {} {name:?}", if *.expected { "match" } else { "not match" })]
pub struct Disagreement {
    /// The pattern's text.
    pub text: String,
    /// Its case option.
    pub case: Case,
    /// The name.
    pub name: Name,
    /// The oracle's answer.
    pub expected: bool,
}

/// Tries a matcher on so many [seeded] [trials]. `compile` turns a pattern's text and case option
/// into a test of names, and is given only patterns that are sound.
///
/// # Errors
///
/// A case on which the matcher and the oracle differ, shrunk until it can't lose a character of
/// the pattern, a byte of the name, or one of each.
///
/// # Panics
///
/// If the matcher does, with the shrunk trial in the message.
pub fn check_matcher<M: Fn(&[u8]) -> bool>(
    syntax: Syntax,
    cases: u32,
    compile: impl Fn(&str, Case) -> M,
) -> Result<(), Disagreement> {
    let find = |text: &str, case, names: &[Name]| {
        Pattern::builder(syntax, text).case(case).build().ok()?;
        let (oracle, matcher) = (Matcher::new(syntax, text, case)?, compile(text, case));
        let name = names.iter().find(|name| matcher(&name.0) != oracle.is_match(name))?.clone();
        Some(Disagreement { text: text.into(), case, expected: oracle.is_match(&name), name })
    };
    let last_found = RefCell::new(None);
    let outcome = TestRunner::new(seeded(cases)).run(&trials(syntax), |trial| {
        let Some(found) = find(&trial.text, trial.case, &trial.names) else { return Ok(()) };
        Err(TestCaseError::fail(last_found.borrow_mut().insert(found).to_string()))
    });
    let Err(failure) = outcome else { return Ok(()) };
    let mut smallest = last_found.take().unwrap_or_else(|| panic!("{failure}"));
    while let Some(smaller) = smallest.shrink(find) {
        smallest = smaller;
    }
    Err(smallest)
}

impl Disagreement {
    fn shrink(&self, find: impl Fn(&str, Case, &[Name]) -> Option<Self>) -> Option<Self> {
        let mut names: Vec<_> = less_one(&self.name.0).map(Name).collect();
        find(&self.text, self.case, &names).or_else(|| {
            names.push(self.name.clone());
            let text: Vec<char> = self.text.chars().collect();
            less_one(&text).find_map(|text| find(&String::from_iter(text), self.case, &names))
        })
    }
}

fn less_one<T: Copy>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..items.len()).map(|at| [&items[..at], &items[at + 1..]].concat())
}
