//! The trait that every selector has, and the general selector.

use std::sync::Arc;

use super::judge::Mode;
use super::plan::{Defaults, Search, Source};
use super::run::run;
use super::{Context, Explanation, Plan, Selection, SelectorBuilder};
use crate::error::{Error, ErrorKind};
use crate::lister::{
    AsyncDirectoryLister, Batches, Blocking, BoxFuture, DirectoryLister, Io, ListRequest,
    Nonblocking, block_on_ready,
};
use crate::listing::Listing;
use crate::location::Location;

/// Tells which files a source loads, and in which order.
///
/// A preset of your own needs only to hold a [`Selector`] and give its plan:
///
/// ```
/// use fileselect::{Error, FileSelector, Pattern, Plan, Selector, SortOrder};
///
/// struct NewestExport(Selector);
///
/// impl NewestExport {
///     fn new(folder: &str) -> Result<Self, Error> {
///         let exports = Selector::builder(folder).include(Pattern::glob("export_*.csv")?);
///         exports.sort(SortOrder::modified().descending()).limit(1).build().map(NewestExport)
///     }
/// }
///
/// impl FileSelector for NewestExport {
///     fn plan(&self) -> &Plan {
///         self.0.plan()
///     }
/// }
///
/// let why = NewestExport::new("in")?.explain_name("export_1.CSV");
/// assert!(why.to_string().contains("differs only in case"));
/// # Ok::<(), Error>(())
/// ```
pub trait FileSelector: Send + Sync {
    /// What to select.
    fn plan(&self) -> &Plan;

    /// The files to load, in order.
    ///
    /// # Errors
    ///
    /// If a folder can't be listed to its end, a size or time is needed that the lister can't give,
    /// a plainly named file is missing, or the expected count is missed. There is never a partial
    /// selection.
    fn select(&self, lister: &dyn DirectoryLister) -> Result<Selection, Error> {
        self.select_with(lister, &Context::new())
    }

    /// [`select`](Self::select) at a given time, or without what is already loaded.
    ///
    /// # Errors
    ///
    /// As `select`, and if the test for "already loaded" fails.
    fn select_with(
        &self,
        lister: &dyn DirectoryLister,
        context: &Context<'_>,
    ) -> Result<Selection, Error> {
        block_on_ready(select(self.plan(), context, Blocking(lister)))
    }

    /// Selects, and tells why each entry of the folder was taken or left.
    ///
    /// # Errors
    ///
    /// If a folder can't be listed. Other errors are [part of the
    /// explanation](Explanation::failures).
    fn explain(&self, lister: &dyn DirectoryLister) -> Result<Explanation, Error> {
        self.explain_with(lister, &Context::new())
    }

    /// [`explain`](Self::explain) for [`select_with`](Self::select_with).
    ///
    /// # Errors
    ///
    /// As `explain`.
    fn explain_with(
        &self,
        lister: &dyn DirectoryLister,
        context: &Context<'_>,
    ) -> Result<Explanation, Error> {
        block_on_ready(explain(self.plan(), context, Blocking(lister)))
    }

    /// Whether a file of this name would pass the rules that go by the name alone, and if not, why.
    fn explain_name(&self, name: &str) -> Explanation {
        let (plan, context) = (self.plan().for_names_alone(), Context::new());
        block_on_ready(explain(&plan, &context, Blocking(&Only(name)))).expect(Only::INFALLIBLE)
    }

    /// [`select_with`](Self::select_with) for async code.
    fn select_async<'a>(
        &'a self,
        lister: &'a dyn AsyncDirectoryLister,
        context: &'a Context<'a>,
    ) -> BoxFuture<'a, Result<Selection, Error>> {
        Box::pin(select(self.plan(), context, Nonblocking(lister)))
    }

    /// [`explain_with`](Self::explain_with) for async code.
    fn explain_async<'a>(
        &'a self,
        lister: &'a dyn AsyncDirectoryLister,
        context: &'a Context<'a>,
    ) -> BoxFuture<'a, Result<Explanation, Error>> {
        Box::pin(explain(self.plan(), context, Nonblocking(lister)))
    }
}

fn alone(plan: &Plan) -> [Source; 1] {
    [Source { name: Arc::default(), plan: plan.clone() }]
}

async fn select(plan: &Plan, context: &Context<'_>, io: impl Io) -> Result<Selection, Error> {
    run(&alone(plan), &plan.parties, Mode::default(), context, io).await?.selections.swap_remove(0)
}

async fn explain(plan: &Plan, context: &Context<'_>, io: impl Io) -> Result<Explanation, Error> {
    let sources = alone(plan);
    let outcome =
        run(&sources, &plan.parties, Mode { explain: true, ..Mode::default() }, context, io)
            .await?;
    match &outcome.selections[0] {
        Err(error) if matches!(error.kind(), ErrorKind::List { .. }) => Err(error.clone()),
        _ => Ok(outcome.explainer.finish(&sources, &outcome.selections, false)),
    }
}

/// A lister for which every folder holds one file, of this name.
pub(super) struct Only<'n>(pub &'n str);

impl Only<'_> {
    pub const INFALLIBLE: &'static str = "a name alone needs no clock, and is always listed";
}

impl DirectoryLister for Only<'_> {
    fn list(&self, _: &ListRequest) -> std::io::Result<Batches<'_>> {
        Ok(Batches::one(Listing::from_iter([self.0])))
    }
}

impl FileSelector for Plan {
    fn plan(&self) -> &Plan {
        self
    }
}

macro_rules! pointer_selectors {
    ($($pointer:ty),*) => {$(
        impl<S: FileSelector + ?Sized> FileSelector for $pointer {
            fn plan(&self) -> &Plan {
                S::plan(self)
            }
        }
    )*};
}
pointer_selectors!(&S, Box<S>, Arc<S>);

/// Selects from one folder by patterns and options of your choice.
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
    /// If no file could meet the options, as with a minimum size above the maximum.
    pub fn build(self) -> Result<Selector, Error> {
        let search = Search::new(self.settings.clone(), None);
        Ok(Selector { plan: Plan::new(vec![search], Defaults::default(), self)? })
    }
}

impl FileSelector for Selector {
    fn plan(&self) -> &Plan {
        &self.plan
    }
}
