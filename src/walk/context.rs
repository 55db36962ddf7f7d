//! What changes from one run of a selector to the next.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::SystemTime;

use crate::collect::Receipt;
use crate::error::Error;
use crate::lister::BoxFuture;

pub(super) type Cause = Box<dyn std::error::Error + Send + Sync>;
type Answers = Result<Vec<bool>, Cause>;
type TestOfOne<'a> = dyn Fn(&str, &Receipt) -> Result<bool, Cause> + Send + Sync + 'a;
type TestOfMany<'a> = dyn Fn(&str, &[Receipt]) -> Answers + Send + Sync + 'a;

/// As a `Fn`, its future would name the context's lifetime, which could then no longer shrink.
pub(super) trait AsyncTest: Send + Sync {
    fn ask(&self, source: String, receipts: Vec<Receipt>) -> BoxFuture<'_, Answers>;
}

struct AsyncClosure<T, F>(T, PhantomData<fn() -> F>);

impl<T, F, E> AsyncTest for AsyncClosure<T, F>
where
    T: Fn(String, Vec<Receipt>) -> F + Send + Sync,
    F: Future<Output = Result<Vec<bool>, E>> + Send,
    E: Into<Cause>,
{
    fn ask(&self, source: String, receipts: Vec<Receipt>) -> BoxFuture<'_, Answers> {
        let answers = (self.0)(source, receipts);
        Box::pin(async move { answers.await.map_err(E::into) })
    }
}

/// The caller's test for "already loaded".
#[derive(Clone)]
pub(super) enum LoadedTest<'a> {
    One(Arc<TestOfOne<'a>>),
    Many(Arc<TestOfMany<'a>>),
    Async(Arc<dyn AsyncTest + 'a>),
}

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
    pub(super) loaded: Option<LoadedTest<'a>>,
    pub(super) concurrency: Option<usize>,
    pub(super) keeps_skipped: bool,
}

impl<'a> Context<'a> {
    /// The most receipts that a test is given in one call.
    pub const MAX_RECEIPTS: usize = 10_000;

    /// The present, with nothing loaded.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the time from which ages and `today` count. By default the clock is read once, if a rule
    /// needs it.
    pub fn now(self, now: SystemTime) -> Self {
        Context { now: Some(now), ..self }
    }

    /// Skips the files for whose receipt `test` is true.
    ///
    /// A file that is new is also asked about under the receipts that an earlier run may have given
    /// it: in an earlier release, outside its set, or under the default identity.
    pub fn already_loaded(self, test: impl Fn(&Receipt) -> bool + Send + Sync + 'a) -> Self {
        self.already_loaded_by(move |_, receipt| Ok::<_, Cause>(test(receipt)))
    }

    /// As [`already_loaded`](Self::already_loaded), for a test that can fail, as a database's can.
    /// It is also given the source's name in a [`SelectorSet`](crate::SelectorSet), or else `""`.
    pub fn already_loaded_by<E: Into<Cause>>(
        self,
        test: impl Fn(&str, &Receipt) -> Result<bool, E> + Send + Sync + 'a,
    ) -> Self {
        let test = move |source: &str, receipt: &Receipt| test(source, receipt).map_err(E::into);
        Context { loaded: Some(LoadedTest::One(Arc::new(test))), ..self }
    }

    /// As [`already_loaded_by`](Self::already_loaded_by), for up to
    /// [`MAX_RECEIPTS`](Self::MAX_RECEIPTS) of one source at a time. `test` gives an answer for each,
    /// in order.
    pub fn already_loaded_batch<E: Into<Cause>>(
        self,
        test: impl Fn(&str, &[Receipt]) -> Result<Vec<bool>, E> + Send + Sync + 'a,
    ) -> Self {
        let test =
            move |source: &str, receipts: &[Receipt]| test(source, receipts).map_err(E::into);
        Context { loaded: Some(LoadedTest::Many(Arc::new(test))), ..self }
    }

    /// As [`already_loaded_batch`](Self::already_loaded_batch), for an async test. Only the async
    /// calls of a selector or a set can take it.
    pub fn already_loaded_async<E: Into<Cause>, F>(
        self,
        test: impl Fn(String, Vec<Receipt>) -> F + Send + Sync + 'a,
    ) -> Self
    where
        F: Future<Output = Result<Vec<bool>, E>> + Send + 'a,
    {
        let test = AsyncClosure(test, PhantomData);
        Context { loaded: Some(LoadedTest::Async(Arc::new(test))), ..self }
    }

    /// Sets how many folders are listed at a time: on threads, or as requests to an async lister.
    /// With 1, no thread is started. By default the lister chooses.
    pub fn concurrency(self, folders: usize) -> Self {
        Context { concurrency: Some(folders.max(1)), ..self }
    }

    /// Makes each selection tell which wanted files it [skipped](crate::Selection::skipped). Its
    /// memory then follows the wanted files, even under a limit.
    pub fn keep_skipped(self) -> Self {
        Context { keeps_skipped: true, ..self }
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
