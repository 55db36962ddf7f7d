//! The settings of the rules that group files by their values.

use std::sync::Arc;

use crate::order::SortOrder;
use crate::pattern::AnyPattern;

/// Takes only the last file of an order. A [`SortOrder`] converts into it.
///
/// ```
/// use fileselect::{FileSelector, Latest, MemoryLister, Pattern, Selector, SortOrder};
///
/// let selector = Selector::builder("in")
///     .include(Pattern::template("{region}_v{version:int}.csv")?)
///     .latest(Latest::by(SortOrder::value("version")).per(["region"]))
///     .build()?;
/// let files = ["EU_v9.csv", "EU_v10.csv", "US_v1.csv"].into_iter().collect();
/// let selection = selector.select(&MemoryLister::new().folder("in", files))?;
/// assert!(selection.names().eq(["EU_v10.csv", "US_v1.csv"]));
/// # Ok::<(), fileselect::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Latest {
    pub(crate) by: SortOrder,
    pub(crate) per: Vec<Arc<str>>,
}

impl Latest {
    /// The one file that comes last in `order`.
    pub fn by(order: SortOrder) -> Self {
        Latest { by: order, per: Vec::new() }
    }

    /// Takes a latest file for each combination of these values.
    pub fn per(self, values: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Latest { per: names(values), ..self }
    }
}

impl From<SortOrder> for Latest {
    fn from(order: SortOrder) -> Self {
        Latest::by(order)
    }
}

/// Lets the files that have the same values wait until each required pattern has a file among them
/// that is ready or loaded.
///
/// ```
/// use fileselect::{FileSelector, MemoryLister, Pattern, Selector, Together};
///
/// let pair = Together::per(["batch"]).require(Pattern::glob("*.hdr")?).require(Pattern::glob("*.dtl")?);
/// let selector = Selector::builder("in").include(Pattern::template("{batch:int}.*")?).together(pair);
/// let files = ["1.hdr", "1.dtl", "2.hdr"].into_iter().collect();
/// let selection = selector.build()?.select(&MemoryLister::new().folder("in", files))?;
/// assert!(selection.names().eq(["1.dtl", "1.hdr"]));
/// # Ok::<(), fileselect::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Together {
    pub(crate) per: Vec<Arc<str>>,
    pub(crate) requires: Vec<AnyPattern>,
}

impl Together {
    /// A group for each combination of these values. By default all files are one group.
    pub fn per(values: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Together { per: names(values), requires: Vec::new() }
    }

    /// Adds a name or path pattern that a file of each group must match.
    pub fn require(mut self, pattern: impl Into<AnyPattern>) -> Self {
        self.requires.push(pattern.into());
        self
    }
}

fn names(values: impl IntoIterator<Item: AsRef<str>>) -> Vec<Arc<str>> {
    values.into_iter().map(|name| name.as_ref().into()).collect()
}
