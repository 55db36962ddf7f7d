//! The regex of a Java filter that has look-around, back-references or atomic groups.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::Captures;
use crate::error::{Error, PatternProblem};
use crate::value::ValueTypes;

/// A trait, so that only a program with Java filters has the code behind it.
pub(super) trait Backtracking: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// `filter` is named in the error if the name takes too many steps.
    fn is_match(&self, name: &[u8], filter: &str) -> Result<bool, Error>;

    fn value_types(&self) -> ValueTypes;

    fn captures<'n>(&self, name: &'n [u8]) -> Option<Captures<'n>>;
}

type Compiled = Result<Box<dyn Backtracking>, PatternProblem>;

#[cfg(not(feature = "fancy-regex"))]
pub(super) fn compile(_: &str, _: Option<fn(char) -> char>) -> Compiled {
    Err(PatternProblem::NeedsBacktracking)
}

/// `fold` says how a back-reference ignores case.
#[cfg(feature = "fancy-regex")]
pub(super) fn compile(regex: &str, fold: Option<fn(char) -> char>) -> Compiled {
    /// How often one name may be backtracked over.
    const STEP_LIMIT: usize = 1_000_000;
    let mut builder = fancy_regex::RegexBuilder::new(&format!(r"\A(?:{regex})\z"));
    // Its optimiser changes answers: with it, `(?>b*a??b*)` takes `ab`.
    builder.optimize(false).backref_fold(fold);
    builder.backtrack_limit(STEP_LIMIT).delegate_size_limit(super::Pattern::MAX_COMPILED_SIZE);
    match builder.build() {
        Ok(regex) => Ok(Box::new(regex)),
        Err(error) => Err(PatternProblem::syntax(error.to_string(), error)),
    }
}

#[cfg(feature = "fancy-regex")]
impl Backtracking for fancy_regex::Regex {
    fn is_match(&self, name: &[u8], filter: &str) -> Result<bool, Error> {
        let name = String::from_utf8_lossy(name);
        self.is_match(&*name).map_err(|source| {
            let (filter, name) = (filter.into(), name.into_owned());
            crate::error::ErrorKind::Undecided { filter, name, source: source.into() }.into()
        })
    }

    fn value_types(&self) -> ValueTypes {
        super::captures::value_types(self.capture_names())
    }

    fn captures<'n>(&self, name: &'n [u8]) -> Option<Captures<'n>> {
        let name = String::from_utf8_lossy(name);
        let groups = self.captures(&*name).ok()??;
        let spans = groups.iter().skip(1).map(|group| Some(group?.range())).collect();
        Some(Captures::new(name, spans, self.capture_names().skip(1)))
    }
}
