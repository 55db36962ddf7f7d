//! Why an entry was taken or left.
//!
//! Each stage of a selection reports what it rejects as a [`Rejection`]. An explanation shows those
//! records as verdicts, and never matches again.

mod figures;
mod near_miss;
mod rule;

use std::fmt;
use std::sync::Arc;

pub use figures::Figures;
pub use near_miss::NearMiss;
pub use rule::Rule;

/// What became of one entry. It displays as the reason in words, and under `{:#}` with its figures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is in the selection.
    #[non_exhaustive]
    Taken {
        /// Where, counted from 0.
        position: usize,
        /// The pattern that took it, if there are any.
        pattern: Option<Arc<str>>,
        /// The short name that matched that pattern, if the long name did not.
        short_name: Option<String>,
        /// How an exclude almost kept it out.
        near_miss: Option<NearMiss>,
    },
    /// It is not.
    #[non_exhaustive]
    Left {
        /// The first rule that it failed.
        rule: Rule,
        /// How it almost passed.
        near_miss: Option<NearMiss>,
        /// The size or time that failed the rule, and the rule's bound.
        figures: Option<Figures>,
    },
}

/// Why a stage rejected an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rejection {
    pub rule: Rule,
    pub near_miss: Option<NearMiss>,
    pub figures: Option<Figures>,
}

impl From<Rule> for Rejection {
    fn from(rule: Rule) -> Self {
        Rejection { rule, near_miss: None, figures: None }
    }
}

impl Rejection {
    pub fn with_figures(rule: Rule, figures: Figures) -> Rejection {
        Rejection { figures: Some(figures), ..rule.into() }
    }
}

impl From<Rejection> for Verdict {
    fn from(Rejection { rule, near_miss, figures }: Rejection) -> Self {
        Verdict::Left { rule, near_miss, figures }
    }
}

impl Verdict {
    /// Whether the entry is in the selection.
    pub fn is_taken(&self) -> bool {
        matches!(self, Verdict::Taken { .. })
    }

    /// The rule that kept the entry out, if one did.
    pub fn rule(&self) -> Option<&Rule> {
        match self {
            Verdict::Taken { .. } => None,
            Verdict::Left { rule, .. } => Some(rule),
        }
    }

    /// How the entry almost passed, or how one that was taken was almost excluded.
    pub fn near_miss(&self) -> Option<&NearMiss> {
        match self {
            Verdict::Taken { near_miss, .. } | Verdict::Left { near_miss, .. } => {
                near_miss.as_ref()
            }
        }
    }

    /// The size or time that failed the rule, if it is about one.
    pub fn figures(&self) -> Option<&Figures> {
        match self {
            Verdict::Taken { .. } => None,
            Verdict::Left { figures, .. } => figures.as_ref(),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verdict::Taken { pattern: None, .. } => f.write_str("every name is taken")?,
            Verdict::Taken { pattern: Some(pattern), short_name: None, .. } => {
                write!(f, "matches {pattern}")?
            }
            Verdict::Taken { pattern: Some(pattern), short_name: Some(short), .. } => {
                write!(f, "its short name {short} matches {pattern}")?
            }
            Verdict::Left { rule, figures, .. } => {
                write!(f, "{rule}")?;
                if let Some(figures) = figures.filter(|_| f.alternate()) {
                    write!(f, ": {figures}")?;
                }
            }
        }
        self.near_miss().map_or(Ok(()), |near_miss| write!(f, "; {near_miss}"))
    }
}
