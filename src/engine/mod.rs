//! Matches a compiled pattern against one name or many. All of the crate's SIMD is here.
//!
//! Every syntax compiles to the same [`program`]. A name then passes these stages until one of
//! them decides: the [`prefilter`]s, the [`automaton`], and the pattern's regex, for what the steps
//! can't say or are slow at. A [`scan`] takes many names through the stages together. Among many
//! patterns, the [`index`] finds the few that are worth trying on a name.

mod automaton;
mod index;
mod load;
mod prefilter;
mod program;
mod scan;
mod simd;
#[cfg(test)]
mod tests;
mod translate;

use std::panic::UnwindSafe;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock};

use fearless_simd::Level;
use regex::bytes::Regex;

use crate::prefetch::prefetch_value;
use automaton::Automaton;
pub(crate) use automaton::trace;
pub(crate) use index::{Index, Keys};
use load::is_printable;
use prefilter::{EndFilter, InnerFilter};
use program::for_printable;
pub(crate) use program::{Class, Link, Probe, Step, Unit, Wide, push};
pub(crate) use scan::view_entry;
use simd::dispatch;
pub(crate) use translate::ByteTable;

pub(crate) type LazyRegex = LazyLock<Regex, Box<dyn FnOnce() -> Regex + Send + UnwindSafe>>;

/// Compiling a regex takes time too. So even where it would be faster, the automaton takes this many
/// names first, and a pattern that meets only a few never compiles it.
const SLOW_NAMES_BEFORE_REGEX: usize = 256;

/// The automaton reads all of a name, where a regex stops at the first byte that rules it out. No
/// file system has longer names than this, so past it the regex is the safer choice.
const LONGEST_USUAL_NAME: usize = 255;

#[derive(Debug)]
pub(crate) struct Engine {
    ends: EndFilter,
    steps: Vec<Step>,
    /// The prefilters' steps, if they have stars that the pattern lacks. The prefilters then decide
    /// only on printable names.
    widened: Option<Vec<Step>>,
    unit: Unit,
    /// The steps are one text between stars, so the end filter has only the length to test.
    has_only_inner_text: bool,
    /// The steps take no name that the pattern doesn't.
    exact: bool,
    regex: Option<Arc<LazyRegex>>,
    /// Whether the regex can take a U+FFFD.
    may_take_replacement: bool,
    /// How many more names the automaton takes although the regex would be faster.
    patience: AtomicUsize,
    level: Level,
    // Made on first use, since many patterns never need them.
    automaton: OnceLock<Automaton>,
    inner: OnceLock<Option<InnerFilter>>,
    keys: OnceLock<Keys>,
}

impl Engine {
    /// An engine for the names of at least `shortest` bytes that `steps` match.
    pub fn new(steps: Vec<Step>, unit: Unit, shortest: usize) -> Engine {
        let widened = for_printable(&steps);
        let for_prefilters = widened.as_deref().unwrap_or(&steps);
        let mut ends = EndFilter::new(for_prefilters, shortest);
        ends.decides_roughly &= widened.is_none();
        Engine {
            ends,
            has_only_inner_text: matches!(for_prefilters, [Step::Star, _, Step::Star]),
            widened,
            steps,
            unit,
            automaton: OnceLock::new(),
            exact: true,
            regex: None,
            may_take_replacement: true,
            patience: AtomicUsize::new(SLOW_NAMES_BEFORE_REGEX),
            level: Level::new(),
            inner: OnceLock::new(),
            keys: OnceLock::new(),
        }
    }

    /// An engine for `regex`. Its steps take all that it does, and if they are `exact`, no more.
    pub fn with_regex(
        steps: Vec<Step>,
        exact: bool,
        regex: LazyRegex,
        may_take_replacement: bool,
    ) -> Engine {
        let plain = Engine::new(steps, Unit::Char, 0);
        let mut engine =
            Engine { exact, regex: Some(Arc::new(regex)), may_take_replacement, ..plain };
        if !exact {
            engine.ends.never_decide();
        }
        engine
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether the steps take no name that the pattern doesn't.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    pub fn regex(&self) -> Option<&Regex> {
        self.regex.as_deref().map(LazyLock::force)
    }

    pub fn keys(&self) -> &Keys {
        self.keys.get_or_init(|| Keys::new(self.steps()))
    }

    /// Starts to fetch what the test of a name reads into the cache.
    #[inline]
    pub fn prefetch(&self) {
        prefetch_value(self);
        self.ends.windows().for_each(prefetch_value);
        if !self.ends.decides {
            self.inner.get().into_iter().flatten().for_each(InnerFilter::prefetch);
            self.automaton.get().into_iter().for_each(Automaton::prefetch);
        }
    }

    /// No match has fewer bytes than this.
    pub fn shortest(&self) -> usize {
        self.ends.shortest()
    }

    #[inline]
    fn automaton(&self) -> &Automaton {
        self.automaton.get_or_init(|| Automaton::new(&self.steps, self.unit))
    }

    #[inline]
    fn inner(&self) -> Option<&InnerFilter> {
        let steps = || self.widened.as_deref().unwrap_or(&self.steps);
        self.inner.get_or_init(|| InnerFilter::new(steps(), self.exact)).as_ref()
    }

    #[inline]
    pub fn is_match(&self, name: &[u8]) -> bool {
        if self.has_only_inner_text {
            return self.is_inner_match(name);
        }
        let admitted = self.ends.admits_roughly(name);
        if self.ends.decides_roughly { admitted } else { admitted && self.is_admitted_match(name) }
    }

    fn is_inner_match(&self, name: &[u8]) -> bool {
        match self.inner() {
            Some(inner) if inner.decides && self.widened.is_none() => inner.is_in(self.level, name),
            Some(inner) if inner.decides => inner.is_in(self.level, name) && self.confirm(name),
            _ => name.len() >= self.shortest() && self.is_admitted_match(name),
        }
    }

    fn is_admitted_match(&self, name: &[u8]) -> bool {
        match self.ends.admits_in_detail(name) {
            true if self.ends.decides && name.len() >= self.ends.apart => self.confirm(name),
            admitted => admitted && self.verify(name, name.len(), true),
        }
    }

    /// Whether a name matches that has passed a prefilter which decides.
    #[inline]
    fn confirm(&self, name: &[u8]) -> bool {
        self.widened.is_none()
            || dispatch!(self.level, simd => is_printable(simd, name, name.len()))
            || self.verify(name, name.len(), false)
    }

    /// Whether the first `len` of `bytes`, which the end filter has admitted, match. Any bytes after
    /// them only make the name quicker to load.
    fn verify(&self, bytes: &[u8], len: usize, needs_search: bool) -> bool {
        let name = &bytes[..len];
        if len > LONGEST_USUAL_NAME && self.is_out_of_patience() {
            return self.ask_regex(name);
        } else if needs_search && self.inner().is_some_and(|inner| !inner.is_in(self.level, name)) {
            return false;
        } else if !self.exact || (self.automaton().is_slow_for(len) && self.is_out_of_patience()) {
            return self.ask_regex(name);
        }
        self.automaton().is_match(self.level, bytes, len).unwrap_or_else(|| self.ask_regex(name))
    }

    /// Whether a scan should gather names of so many `bytes` for the automaton, or verify each.
    fn is_batched(&self, bytes: usize) -> bool {
        let is_slow = || bytes > LONGEST_USUAL_NAME || self.automaton().is_slow();
        self.exact && (self.regex.is_none() || !is_slow())
    }

    fn is_out_of_patience(&self) -> bool {
        self.regex.is_some()
            && self.patience.try_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err()
    }

    fn ask_regex(&self, name: &[u8]) -> bool {
        let regex = self.regex().expect("only a regex gives steps that can't decide");
        // No regex takes bytes that aren't UTF-8, so only a name that it refuses may need mending.
        regex.is_match(name)
            || self.may_take_replacement
                && simdutf8::basic::from_utf8(name).is_err()
                && regex.is_match(String::from_utf8_lossy(name).as_bytes())
    }

    /// This engine at each SIMD level that the CPU has, and with only the automaton to decide.
    #[cfg(test)]
    pub fn variants(&self) -> Vec<Engine> {
        let at = |level| Engine {
            ends: self.ends.clone(),
            exact: self.exact,
            regex: self.regex.clone(),
            patience: AtomicUsize::new(usize::MAX),
            level,
            ..Engine::new(self.steps.clone(), self.unit, 0)
        };
        let mut unfiltered = Engine { inner: OnceLock::from(None), ..at(self.level) };
        unfiltered.ends.never_decide();
        simd::all_levels().into_iter().map(at).chain([unfiltered]).collect()
    }
}
