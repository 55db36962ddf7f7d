//! The trait that every selector has.

use std::sync::Arc;

use super::{Plan, calls};
use crate::collect::Selection;
use crate::error::{Error, ErrorKind};
use crate::explain::Explanation;
use crate::lister::{AsyncDirectoryLister, BoxFuture, DirectoryLister};
use crate::walk::{Blocking, Context, Io, Nonblocking, Outcome, block_on_ready, walk};

/// Tells which files a source loads, and in which order.
///
/// A preset of your own needs only to hold a [`Selector`](super::Selector) and give its plan:
///
/// ```
/// use fileselect::{Error, FileSelector, Pattern, Plan, Selector, SortOrder};
///
/// struct NewestExport(Selector);
///
/// impl NewestExport {
///     fn new(folder: &str) -> Result<Self, Error> {
///         let exports = Selector::builder(folder).require(Pattern::glob("export_*.csv")?);
///         exports.latest(SortOrder::modified()).build().map(NewestExport)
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
    /// What to select. A [`SelectorSet`](crate::SelectorSet) goes by this alone, so put a rule of
    /// your own into the plan, with [`keep_among`](crate::SelectorBuilder::keep_among) or its like.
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
        only_selection(block_on_ready(walk(
            &self.plan().schedule,
            context,
            None,
            Blocking(lister),
        ))?)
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
    /// For a tree, give its path below the folder, with `/` between the levels.
    fn explain_name(&self, name: &str) -> Explanation {
        calls::explain_name(&self.plan().schedule, name)
    }

    /// [`select_with`](Self::select_with) for async code.
    fn select_async<'a>(
        &'a self,
        lister: &'a dyn AsyncDirectoryLister,
        context: &'a Context<'a>,
    ) -> BoxFuture<'a, Result<Selection, Error>> {
        let run = walk(&self.plan().schedule, context, None, Nonblocking(lister));
        Box::pin(async { only_selection(run.await?) })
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

fn only_selection(mut outcome: Outcome) -> Result<Selection, Error> {
    outcome.results.swap_remove(0).into_result()
}

async fn explain(plan: &Plan, context: &Context<'_>, io: impl Io) -> Result<Explanation, Error> {
    match calls::explain(&plan.schedule, context, io).await? {
        (_, Some(error)) if matches!(error.kind(), ErrorKind::List { .. }) => Err(error),
        (explanation, _) => Ok(explanation),
    }
}

impl FileSelector for Plan {
    fn plan(&self) -> &Plan {
        self
    }
}

/// Every method is passed on, so that none loses its override behind a pointer.
macro_rules! pointer_selectors {
    ($($pointer:ty),*) => {$(
        impl<S: FileSelector + ?Sized> FileSelector for $pointer {
            fn plan(&self) -> &Plan {
                S::plan(self)
            }

            fn select(&self, lister: &dyn DirectoryLister) -> Result<Selection, Error> {
                S::select(self, lister)
            }

            fn select_with(&self, lister: &dyn DirectoryLister, context: &Context<'_>) -> Result<Selection, Error> {
                S::select_with(self, lister, context)
            }

            fn explain(&self, lister: &dyn DirectoryLister) -> Result<Explanation, Error> {
                S::explain(self, lister)
            }

            fn explain_with(&self, lister: &dyn DirectoryLister, context: &Context<'_>) -> Result<Explanation, Error> {
                S::explain_with(self, lister, context)
            }

            fn explain_name(&self, name: &str) -> Explanation {
                S::explain_name(self, name)
            }

            fn select_async<'a>(
                &'a self,
                lister: &'a dyn AsyncDirectoryLister,
                context: &'a Context<'a>,
            ) -> BoxFuture<'a, Result<Selection, Error>> {
                S::select_async(self, lister, context)
            }

            fn explain_async<'a>(
                &'a self,
                lister: &'a dyn AsyncDirectoryLister,
                context: &'a Context<'a>,
            ) -> BoxFuture<'a, Result<Explanation, Error>> {
                S::explain_async(self, lister, context)
            }
        }
    )*};
}
pointer_selectors!(&S, Box<S>, Arc<S>);
