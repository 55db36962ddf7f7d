//! Many sources, served by one pass over each folder.

use std::collections::HashMap;
use std::sync::Arc;

use super::{FileSelector, Plan, Routing, calls};
use crate::error::Error;
use crate::explain::Explanation;
use crate::lister::{AsyncDirectoryLister, BoxFuture, DirectoryLister};
use crate::plan::Source;
use crate::walk::{Blocking, Context, Io, Nonblocking, Schedule, block_on_ready, walk};

/// Named sources that share folders. Each folder is listed once, however it is spelled, and each
/// source gets the result that it would get alone. While a folder is routed, its names are held in
/// memory.
///
/// ```
/// use fileselect::{FileGroup, MemoryLister, SelectorSet};
///
/// let set = SelectorSet::builder()
///     .add("item", FileGroup::builder("in", "ITEM", ".csv").build()?)
///     .add("offer", FileGroup::builder("in", "ITEM_OFFER", ".csv").build()?)
///     .build()?;
/// let inbox = ["ITEM.csv", "ITEM_OFFER.csv", "notes.txt"].into_iter().collect();
/// let routing = set.route(&MemoryLister::new().folder("in", inbox))?;
///
/// assert!(routing.selection("item")?.names().eq(["ITEM.csv", "ITEM_OFFER.csv"]));
/// let contested = routing.contested().next().unwrap();
/// assert_eq!((&*contested.name(), contested.sources()), ("ITEM_OFFER.csv", &["item", "offer"][..]));
/// assert_eq!(routing.unclaimed().next().unwrap().name(), "notes.txt");
/// # Ok::<(), fileselect::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SelectorSet {
    sources: Arc<[(Arc<str>, Plan)]>,
    places: Arc<HashMap<Arc<str>, usize>>,
    schedule: Arc<Schedule>,
}

/// Builds a [`SelectorSet`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SelectorSetBuilder {
    sources: Vec<(Arc<str>, Plan)>,
    longest_name_wins: bool,
}

impl SelectorSetBuilder {
    /// Adds a source. Its name goes into its receipts, so under a new name it loads its files again.
    pub fn add(mut self, name: impl Into<String>, selector: impl FileSelector) -> Self {
        self.sources.push((name.into().into(), selector.plan().clone()));
        self
    }

    /// Gives a file that the patterns of several sources match to the one with the longest name for
    /// it; ties stay contested. By default each of them gets the file.
    ///
    /// A [`FileGroup`](crate::FileGroup) goes by its source name. Any other selector goes by the
    /// plain text with which its matching pattern begins: `ITEM_*.csv` has five characters, and
    /// `*.csv` none. A file that its owner then skips goes to no other source.
    pub fn longest_name_wins(self) -> Self {
        SelectorSetBuilder { longest_name_wins: true, ..self }
    }

    /// Finishes the set.
    ///
    /// # Errors
    ///
    /// If two sources have one name.
    pub fn build(self) -> Result<SelectorSet, Error> {
        let mut places = HashMap::new();
        for (place, (name, _)) in self.sources.iter().enumerate() {
            if places.insert(name.clone(), place).is_some() {
                return Err(Error::setting("source name", name, "two sources have it"));
            }
        }
        let sources = self.sources.iter();
        let sources = sources
            .map(|(name, plan)| Source { name: Some(name.clone()), rules: plan.rules().clone() });
        Ok(SelectorSet {
            schedule: Schedule::new(sources.collect(), true, self.longest_name_wins).into(),
            sources: self.sources.into(),
            places: places.into(),
        })
    }
}

impl SelectorSet {
    /// Starts a set without sources.
    pub fn builder() -> SelectorSetBuilder {
        SelectorSetBuilder::default()
    }

    /// Each source's name and plan, in the order that they were added.
    pub fn sources(&self) -> impl ExactSizeIterator<Item = (&str, &Plan)> {
        self.sources.iter().map(|(name, plan)| (&**name, plan))
    }

    /// The plan of the source `name`.
    pub fn source(&self, name: &str) -> Option<&Plan> {
        self.places.get(name).map(|&place| &self.sources[place].1)
    }

    /// Whether the set was built with [`longest_name_wins`](SelectorSetBuilder::longest_name_wins).
    pub fn longest_name_wins(&self) -> bool {
        self.schedule.longest_name_wins
    }

    /// Selects for every source.
    ///
    /// # Errors
    ///
    /// Only if the run as a whole can't be made, as when a rule needs the time and the target has
    /// no clock. A source's own error, such as a missing folder, is in its [`Routing::selection`].
    pub fn route(&self, lister: &dyn DirectoryLister) -> Result<Routing, Error> {
        self.route_with(lister, &Context::new())
    }

    /// [`route`](Self::route) at a given time, or without what is already loaded.
    ///
    /// # Errors
    ///
    /// As `route`.
    pub fn route_with(
        &self,
        lister: &dyn DirectoryLister,
        context: &Context<'_>,
    ) -> Result<Routing, Error> {
        block_on_ready(self.route_through(context, Blocking(lister)))
    }

    /// [`route_with`](Self::route_with) for async code.
    pub fn route_async<'a>(
        &'a self,
        lister: &'a dyn AsyncDirectoryLister,
        context: &'a Context<'a>,
    ) -> BoxFuture<'a, Result<Routing, Error>> {
        Box::pin(self.route_through(context, Nonblocking(lister)))
    }

    /// Routes, and tells what each source made of each entry.
    ///
    /// # Errors
    ///
    /// As [`route`](Self::route).
    pub fn explain(&self, lister: &dyn DirectoryLister) -> Result<Explanation, Error> {
        self.explain_with(lister, &Context::new())
    }

    /// [`explain`](Self::explain) for [`route_with`](Self::route_with).
    ///
    /// # Errors
    ///
    /// As [`route`](Self::route).
    pub fn explain_with(
        &self,
        lister: &dyn DirectoryLister,
        context: &Context<'_>,
    ) -> Result<Explanation, Error> {
        block_on_ready(self.explain_through(context, Blocking(lister)))
    }

    /// [`explain_with`](Self::explain_with) for async code.
    pub fn explain_async<'a>(
        &'a self,
        lister: &'a dyn AsyncDirectoryLister,
        context: &'a Context<'a>,
    ) -> BoxFuture<'a, Result<Explanation, Error>> {
        Box::pin(self.explain_through(context, Nonblocking(lister)))
    }

    /// Which sources would take a file of this name, by the rules that go by the name alone.
    pub fn explain_name(&self, name: &str) -> Explanation {
        calls::explain_name(&self.schedule, name)
    }

    async fn route_through(&self, context: &Context<'_>, io: impl Io) -> Result<Routing, Error> {
        let outcome = walk(&self.schedule, context, None, io).await?;
        Ok(Routing::new(&self.schedule.sources, self.places.clone(), outcome))
    }

    async fn explain_through(
        &self,
        context: &Context<'_>,
        io: impl Io,
    ) -> Result<Explanation, Error> {
        Ok(calls::explain(&self.schedule, context, io).await?.0)
    }
}
