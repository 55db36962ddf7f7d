//! The selector that has no preset.

use super::{FileSelector, Plan};
use crate::error::Error;
use crate::location::Location;
use crate::plan::{Defaults, Search, SelectorBuilder, TypedFolder};

/// Selects from a folder or a tree by patterns and options of your choice.
///
/// ```
/// use fileselect::{Collation, FileSelector, MemoryLister, Pattern, Selector, SortOrder};
///
/// let selector = Selector::builder("in")
///     .include(Pattern::glob("part*.csv")?)
///     .skip_temporary()
///     .sort(SortOrder::name(Collation::Natural).descending())
///     .limit(2)
///     .build()?;
/// let files = ["part1.csv", "part10.csv", "part9.csv", "notes.txt"].into_iter().collect();
/// let selection = selector.select(&MemoryLister::new().folder("in", files))?;
/// assert!(selection.names().eq(["part10.csv", "part9.csv"]));
/// # Ok::<(), fileselect::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Selector {
    plan: Plan,
}

impl Selector {
    /// Starts a selector that takes every file of `folder`, in the order of their names' bytes.
    pub fn builder(folder: impl Into<Location>) -> SelectorBuilder {
        SelectorBuilder::new(folder.into())
    }
}

impl SelectorBuilder {
    /// Finishes the [`Selector`].
    ///
    /// # Errors
    ///
    /// If no file could meet the options, as with a minimum size above the maximum; if one names
    /// a value that the patterns don't read; or if the folder is on a drive or share that isn't
    /// mapped and this isn't Windows.
    pub fn build(self) -> Result<Selector, Error> {
        let search = Search::new(TypedFolder::Native(self.settings.clone()), None);
        Ok(Selector { plan: Plan::new(vec![search], Defaults::default(), self)? })
    }
}

impl FileSelector for Selector {
    fn plan(&self) -> &Plan {
        &self.plan
    }
}
