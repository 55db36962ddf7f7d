//! Matches a compiled pattern against one name or many. All of the crate's SIMD is here.
//!
//! Every syntax compiles to the same [`program`]. A name then passes these stages until one of
//! them decides: the [`prefilter`]s, the [`automaton`], and, where steps can't say all that a regex
//! does, that regex. [`scan`] takes a whole listing through the stages, 64 names at a time. Among
//! many patterns, the [`index`] finds the few that are worth trying on a name.
//!
//! A kernel gets its instruction set by being inlined into a `dispatch!`. A debug build doesn't
//! inline, as it would give each copy stack slots of its own, and so need megabytes of them.

mod automaton;
mod index;
mod load;
mod prefilter;
mod program;
mod scan;
#[cfg(test)]
mod tests;

use std::panic::UnwindSafe;
use std::sync::{Arc, LazyLock, OnceLock};

use fearless_simd::{Level, Simd, dispatch, u8x64};
use regex::Regex;

pub(crate) use automaton::trace;
use automaton::{Automaton, Text};
pub(crate) use index::{Index, Keys};
use prefilter::{EndFilter, InnerFilter};
pub(crate) use program::{Class, Probe, Step, Unit, Wide, push};

pub(crate) type LazyRegex = LazyLock<Regex, Box<dyn FnOnce() -> Regex + Send + UnwindSafe>>;

#[derive(Clone, Debug)]
pub(crate) struct Engine {
    ends: EndFilter,
    steps: Vec<Step>,
    unit: Unit,
    /// Some step counts characters, so a non-ASCII name can't be walked byte by byte.
    counts_units: bool,
    /// The steps can't always decide on a non-ASCII name.
    needs_tables: bool,
    /// The steps take no name that the pattern doesn't.
    exact: bool,
    regex: Option<Arc<LazyRegex>>,
    level: Level,
    // Made on first use: many patterns never need the one, and only a set of them needs the other.
    inner: OnceLock<Option<InnerFilter>>,
    keys: OnceLock<Keys>,
}

impl Engine {
    /// An engine for the names of at least `shortest` bytes that `steps` match.
    pub fn new(steps: Vec<Step>, unit: Unit, shortest: usize) -> Engine {
        Engine {
            ends: EndFilter::new(&steps, shortest),
            counts_units: steps.iter().any(|step| step.any(Step::counts_units)),
            needs_tables: steps.iter().any(|step| step.any(Step::needs_tables)),
            steps,
            unit,
            exact: true,
            regex: None,
            level: Level::new(),
            inner: OnceLock::new(),
            keys: OnceLock::new(),
        }
    }

    /// An engine for `regex`. Its steps take all that it does, and if they are `exact`, no more.
    pub fn with_regex(steps: Vec<Step>, exact: bool, regex: LazyRegex) -> Engine {
        let mut engine =
            Engine { exact, regex: Some(Arc::new(regex)), ..Engine::new(steps, Unit::Char, 0) };
        engine.ends.decides &= exact;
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
        self.keys.get_or_init(|| Keys::new(&self.steps))
    }

    /// No match has fewer bytes than this.
    pub fn shortest(&self) -> usize {
        self.ends.shortest()
    }

    /// Reads what every name is judged by, to fetch it into the cache. The result means nothing.
    #[inline]
    pub fn touch(&self) -> usize {
        self.ends.touch() ^ usize::from(self.exact)
    }

    fn inner(&self) -> Option<&InnerFilter> {
        self.inner.get_or_init(|| InnerFilter::new(&self.steps, self.exact)).as_ref()
    }

    #[inline]
    pub fn is_match(&self, name: &[u8]) -> bool {
        if self.ends.decides_roughly() {
            return self.ends.admits_roughly(name);
        }
        if let Some(Some(inner @ InnerFilter { decides: true, .. })) = self.inner.get() {
            return self.holds(inner, name);
        }
        self.ends.admits_roughly(name) && self.is_admitted_match(name)
    }

    fn holds(&self, inner: &InnerFilter, name: &[u8]) -> bool {
        dispatch!(self.level, simd => inner.is_in(simd, name))
    }

    fn is_admitted_match(&self, name: &[u8]) -> bool {
        let admitted = self.ends.admits_in_detail(name);
        if self.ends.decides || !admitted {
            return admitted;
        }
        let inner = self.inner();
        dispatch!(self.level, simd => {
            inner.is_none_or(|inner| inner.is_in(simd, name)) && self.verify(simd, name, name.len())
        })
    }

    /// Whether the first `len` of `bytes`, which the guard has admitted, match.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn verify<S: Simd>(&self, simd: S, bytes: &[u8], len: usize) -> bool {
        let walked = match len {
            ..64 => self.walk_bytes::<S, [u8x64<S>; 1]>(simd, bytes, len),
            64..128 => self.walk_bytes::<S, [u8x64<S>; 2]>(simd, bytes, len),
            _ => None,
        };
        match walked {
            Some(matched) if self.exact => matched,
            Some(matched) => matched && self.confirm(&bytes[..len]),
            None => self.verify_by_unit(&bytes[..len]),
        }
    }

    /// `None` if the name has to be walked by units.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk_bytes<S: Simd, T: Text<S>>(&self, simd: S, bytes: &[u8], len: usize) -> Option<bool> {
        let automaton = Automaton::<S, T>::new(simd, bytes, len);
        if (self.counts_units | self.needs_tables) && !automaton.is_ascii() {
            return None;
        }
        Some(automaton.matches(&self.steps))
    }

    /// The path that serves any name at all.
    #[inline(never)]
    fn verify_by_unit(&self, name: &[u8]) -> bool {
        // Checking first is several times as fast as the lossy call alone.
        let mended = (self.counts_units && str::from_utf8(name).is_err())
            .then(|| String::from_utf8_lossy(name));
        let name = mended.as_deref().map_or(name, str::as_bytes);
        let walked = dispatch!(self.level, simd => match name.len() {
            ..64 => self.walk_units::<_, [u8x64<_>; 1]>(simd, name),
            64..256 => self.walk_units::<_, [u8x64<_>; 4]>(simd, name),
            _ => self.walk_units::<_, Vec<u8x64<_>>>(simd, name),
        });
        walked.unwrap_or_else(|| self.confirm(name))
    }

    /// `None` if only the regex can tell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk_units<S: Simd, T: Text<S>>(&self, simd: S, name: &[u8]) -> Option<bool> {
        let mut automaton = match self.counts_units {
            true => Automaton::<S, T>::by_unit(simd, name, self.unit),
            false => Automaton::new(simd, name, name.len()),
        };
        // What fails on the best of assumptions, or matches on the worst, needs no tables.
        // A name that got past a inner is likely to match.
        let likely = self.exact && self.inner().is_some();
        for assume_match in [!likely, likely] {
            automaton.assume_match = assume_match;
            let matched = automaton.matches(&self.steps);
            if matched != assume_match || !self.needs_tables || !self.exact {
                return (self.exact || !matched).then_some(matched);
            }
        }
        None
    }

    fn confirm(&self, name: &[u8]) -> bool {
        let regex = self.regex().expect("only a regex gives steps that can't decide");
        regex.is_match(&String::from_utf8_lossy(name))
    }

    /// This engine at each SIMD level that the CPU has, and with no stage before the walk deciding.
    #[cfg(test)]
    pub fn variants(&self) -> Vec<Engine> {
        let mut levels = vec![Level::fallback(), self.level];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            levels.extend(self.level.as_sse2().map(Level::Sse2));
            levels.extend(self.level.as_sse4_2().map(Level::Sse4_2));
            levels.extend(self.level.as_avx2().map(Level::Avx2));
        }
        let mut variants: Vec<_> =
            levels.into_iter().map(|level| Engine { level, ..self.clone() }).collect();
        let mut walking = Engine { inner: OnceLock::from(None), ..self.clone() };
        walking.ends.decides = false;
        variants.push(walking);
        variants
    }
}
