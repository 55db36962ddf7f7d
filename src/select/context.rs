//! What changes from one run of a selector to the next.

use std::fmt;
use std::sync::Arc;
use std::time::SystemTime;

use super::Receipt;
use crate::error::Error;

type Failure = Box<dyn std::error::Error + Send + Sync>;
type LoadedTest<'a> = dyn Fn(&str, &Receipt) -> Result<bool, Failure> + Send + Sync + 'a;

/// The time of a run, and what earlier runs have loaded.
///
/// ```
/// use fileselect::{Context, Entry, FileSelector, MemoryLister, Selector};
/// use std::{collections::HashSet, time::SystemTime};
///
/// let files = ["a.csv", "b.csv"].map(|name| Entry::file(name).size(1).modified(SystemTime::now()));
/// let lister = MemoryLister::new().folder("in", files.into_iter().collect());
/// let selector = Selector::builder("in").limit(1).build()?;
///
/// let mut loaded = HashSet::new();
/// for expected in ["a.csv", "b.csv"] {
///     let context = Context::new().already_loaded(|receipt| loaded.contains(receipt));
///     let selection = selector.select_with(&lister, &context)?;
///     drop(context);
///     let file = selection.first().unwrap();
///     assert_eq!(file.name(), expected);
///     loaded.insert(file.receipt()?);
/// }
/// # Ok::<(), fileselect::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Context<'a> {
    now: Option<SystemTime>,
    pub(super) loaded: Option<Arc<LoadedTest<'a>>>,
}

impl<'a> Context<'a> {
    /// The present, with nothing loaded.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the time from which ages count. By default the clock is read once, if a filter needs
    /// it.
    pub fn now(self, now: SystemTime) -> Self {
        Context { now: Some(now), ..self }
    }

    /// Leaves the files for whose receipt `test` is true.
    pub fn already_loaded(self, test: impl Fn(&Receipt) -> bool + Send + Sync + 'a) -> Self {
        self.already_loaded_by(move |_, receipt| Ok::<_, Failure>(test(receipt)))
    }

    /// As [`already_loaded`](Self::already_loaded), for a test that can fail, as a database's can.
    /// It is also given the source's name in a [`SelectorSet`](crate::SelectorSet), or else `""`.
    pub fn already_loaded_by<E: Into<Failure>>(
        self,
        test: impl Fn(&str, &Receipt) -> Result<bool, E> + Send + Sync + 'a,
    ) -> Self {
        let test = move |source: &str, receipt: &Receipt| test(source, receipt).map_err(E::into);
        Context { loaded: Some(Arc::new(test)), ..self }
    }

    pub(super) fn read_clock(&self) -> Result<SystemTime, Error> {
        match self.now {
            Some(now) => Ok(now),
            // There `SystemTime::now` panics.
            None if cfg!(all(target_family = "wasm", target_os = "unknown")) => Err(
                Error::setting("Context::now", "", "this target has no clock, so it must be set"),
            ),
            None => Ok(SystemTime::now()),
        }
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("now", &self.now).finish_non_exhaustive()
    }
}
