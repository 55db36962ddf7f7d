//! Many sources, served by one pass over each folder.

use std::collections::HashMap;
use std::sync::Arc;

use super::judge::Mode;
use super::party::Party;
use super::plan::Source;
use super::run::run;
use super::selector::Only;
use super::{Context, Explanation, FileSelector, Routing};
use crate::error::Error;
use crate::lister::{
    AsyncDirectoryLister, Blocking, BoxFuture, DirectoryLister, Io, Nonblocking, block_on_ready,
};

/// Named sources that share folders. Each folder is listed once, and each source gets the result
/// that it would get alone. While a folder is routed, its names are held in memory.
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
    pub(crate) sources: Arc<[Source]>,
    places: Arc<HashMap<Arc<str>, usize>>,
    parties: Arc<[Party]>,
    pub(crate) longest_name_wins: bool,
}

/// Builds a [`SelectorSet`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SelectorSetBuilder {
    sources: Vec<Source>,
    longest_name_wins: bool,
}

impl SelectorSetBuilder {
    /// Adds a source.
    pub fn add(mut self, name: impl Into<String>, selector: impl FileSelector) -> Self {
        self.sources.push(Source { name: name.into().into(), plan: selector.plan().clone() });
        self
    }

    /// Gives a file that several sources claim to the one with the longest name alone; ties stay
    /// contested. A [`FileGroup`](crate::FileGroup) goes by its source name, and any other selector
    /// by its name in the set. By default each of them gets the file.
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
        for (place, source) in self.sources.iter().enumerate() {
            if places.insert(source.name.clone(), place).is_some() {
                return Err(Error::setting("source name", &source.name, "two sources have it"));
            }
        }
        Ok(SelectorSet {
            parties: parties_of(&self.sources),
            sources: self.sources.into(),
            places: places.into(),
            longest_name_wins: self.longest_name_wins,
        })
    }
}

fn parties_of(sources: &[Source]) -> Arc<[Party]> {
    Party::all_of(sources.iter().map(|source| &source.plan.rules))
}

impl SelectorSet {
    /// Starts a set without sources.
    pub fn builder() -> SelectorSetBuilder {
        SelectorSetBuilder::default()
    }

    /// Selects for every source.
    ///
    /// # Errors
    ///
    /// Only if a filter needs the time and the target has no clock. A source's own error, such as a
    /// missing folder, is in its [`Routing::selection`].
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
        let by_name =
            |source: &Source| Source { plan: source.plan.for_names_alone(), ..source.clone() };
        let sources: Arc<[_]> = self.sources.iter().map(by_name).collect();
        let set = SelectorSet { parties: parties_of(&sources), sources, ..self.clone() };
        block_on_ready(set.explain_through(&Context::new(), Blocking(&Only(name))))
            .expect(Only::INFALLIBLE)
    }

    fn mode(&self, explain: bool) -> Mode {
        Mode { route: true, longest_name_wins: self.longest_name_wins, explain }
    }

    async fn route_through(&self, context: &Context<'_>, io: impl Io) -> Result<Routing, Error> {
        let outcome = run(&self.sources, &self.parties, self.mode(false), context, io).await?;
        Ok(Routing {
            sources: self.sources.clone(),
            places: self.places.clone(),
            selections: outcome.selections,
            leftovers: outcome.leftovers,
        })
    }

    async fn explain_through(
        &self,
        context: &Context<'_>,
        io: impl Io,
    ) -> Result<Explanation, Error> {
        let outcome = run(&self.sources, &self.parties, self.mode(true), context, io).await?;
        Ok(outcome.explainer.finish(&self.sources, &outcome.selections, true))
    }
}
