//! A selector's test of names.

use super::Pattern;
use crate::case::Case;
use crate::error::Error;
use crate::listing::{Listing, Matches};

#[derive(Clone, Debug)]
pub(crate) struct NameFilter {
    pub pattern: Pattern,
}

impl From<Pattern> for NameFilter {
    fn from(pattern: Pattern) -> Self {
        NameFilter { pattern }
    }
}

impl NameFilter {
    /// The same filter with its text passed through `edit`, and with `case`.
    pub fn edited(&self, case: Case, edit: impl Fn(&str) -> String) -> Result<Self, Error> {
        let builder = Pattern::builder(self.pattern.syntax(), edit(self.pattern.as_str()));
        builder.case(case).build().map(NameFilter::from)
    }

    /// The filter as its user would write it.
    pub fn label(&self) -> String {
        self.pattern.to_string()
    }

    pub fn is_match(&self, name: &[u8]) -> Result<bool, Error> {
        Ok(self.pattern.is_match(name))
    }

    /// Those of `among` that match.
    pub fn matches(&self, names: &Listing, among: &Matches) -> Result<Matches, Error> {
        Ok(self.pattern.engine().matches_among(names.names(), among.clone()))
    }
}
