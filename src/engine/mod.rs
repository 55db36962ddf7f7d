//! The compiled form of a pattern, and running it over one name or many. All SIMD lives here.
//!
//! A name meets up to three stages: the [guard](guard), the [steps](step), and, only where the
//! steps can't say all that a regex does, that regex.

mod guard;
mod index;
mod keys;
mod outline;
mod positions;
mod step;
mod text;
mod trace;
mod walk;

use std::cell::RefCell;
use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::{Level, Simd, dispatch};
use regex::Regex;

use crate::listing::{Arena, Matches, Offsets, ones};
use guard::Guard;
pub(crate) use index::Index;
pub(crate) use keys::Keys;
use positions::Words;
pub(crate) use step::{Class, Probe, Step, Unit, push};
use text::{Decoded, Text};
pub(crate) use trace::trace;
use walk::Walker;

#[derive(Clone, Debug)]
pub(crate) struct Engine {
    guard: Guard,
    steps: Vec<Step>,
    unit: Unit,
    /// A non-ASCII name has to be decoded first. Otherwise its bytes give the same answer.
    reads_characters: bool,
    /// Has the last word where the steps take more than the pattern does.
    confirm: Option<Regex>,
    level: Level,
    /// Only a set of patterns needs them.
    keys: OnceLock<Keys>,
}

impl Engine {
    /// An engine for the names of at least `shortest` bytes that `steps` and `confirm` match.
    pub fn new(steps: Vec<Step>, unit: Unit, shortest: usize, confirm: Option<Regex>) -> Engine {
        let mut guard = Guard::new(&steps, shortest);
        guard.decides &= confirm.is_none();
        let reads_characters = steps.iter().any(Step::reads_characters);
        Engine {
            guard,
            steps,
            unit,
            reads_characters,
            confirm,
            level: Level::new(),
            keys: OnceLock::new(),
        }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn keys(&self) -> &Keys {
        self.keys.get_or_init(|| Keys::new(&self.steps))
    }

    /// No match has fewer bytes than this.
    pub fn shortest(&self) -> usize {
        self.guard.shortest()
    }

    #[inline]
    pub fn is_match(&self, name: &[u8]) -> bool {
        self.guard.admits(name) && (self.guard.decides || self.verify_alone(name))
    }

    /// Those of `among` that match.
    pub fn matches_among(&self, names: &Arena, mut among: Matches) -> Matches {
        match names.offsets() {
            Offsets::Narrow(offsets) => self.scan(offsets, names.bytes(), among.words_mut()),
            Offsets::Wide(offsets) => {
                let matches = self.matches_column(offsets, names.bytes());
                among.intersect(&matches.expect("an arena's offsets are sound"));
            }
        }
        among
    }

    /// `None` unless the offsets ascend and lie within `bytes`.
    pub fn matches_column<O>(&self, offsets: &[O], bytes: &[u8]) -> Option<Matches>
    where
        O: Copy + PartialOrd + TryInto<usize>,
    {
        /// The names that are taken at a time, with 32-bit offsets from the first of them.
        const STRETCH: usize = 16 * 64;
        let count = offsets.len().saturating_sub(1);
        let mut matches = Matches::all(count);
        let mut narrow = [0; STRETCH + 1];
        for (index, words) in matches.words_mut().chunks_mut(STRETCH / 64).enumerate() {
            let offsets = &offsets[index * STRETCH..=count.min((index + 1) * STRETCH)];
            let base = offsets[0].try_into().ok()?;
            let stretch = bytes.get(base..offsets[offsets.len() - 1].try_into().ok()?)?;
            let pairs = offsets.iter().zip(&offsets[1..]);
            if !pairs.fold(true, |ascending, (start, end)| ascending & (start <= end)) {
                return None;
            }
            let relative = |offset: O| offset.try_into().unwrap_or(base) - base;
            if u32::try_from(stretch.len()).is_ok() {
                narrow.iter_mut().zip(offsets).for_each(|(to, &from)| *to = relative(from) as u32);
                self.scan(&narrow[..offsets.len()], &bytes[base..], words);
            } else {
                for (at, pair) in offsets.windows(2).enumerate() {
                    let name = &stretch[relative(pair[0])..relative(pair[1])];
                    words[at / 64] ^= u64::from(!self.is_match(name)) << (at % 64);
                }
            }
        }
        Some(matches)
    }

    /// Clears the bit in `words` of each name that doesn't match.
    fn scan(&self, offsets: &[u32], bytes: &[u8], words: &mut [u64]) {
        dispatch!(self.level, simd => self.scan_with(simd, offsets, bytes, words));
    }

    #[inline(always)]
    fn scan_with<S: Simd>(&self, simd: S, offsets: &[u32], bytes: &[u8], words: &mut [u64]) {
        let mut last_block;
        for (index, word) in words.iter_mut().enumerate() {
            let offsets = &offsets[64 * index..];
            let block = match offsets.first_chunk() {
                Some(block) => block,
                None => {
                    last_block = [offsets[offsets.len() - 1]; 65];
                    last_block[..offsets.len()].copy_from_slice(offsets);
                    &last_block
                }
            };
            let admitted = self.guard.sift(simd, *word, block, bytes);
            if self.guard.decides {
                *word = admitted;
                continue;
            }
            let mut matched = 0;
            for name in ones(admitted) {
                let span = block[name] as usize..block[name + 1] as usize;
                matched |= u64::from(self.verify(simd, bytes, span)) << name;
            }
            *word = matched;
        }
    }

    /// Whether a name that the guard admitted matches. The bytes after it serve as padding.
    #[inline(always)]
    fn verify<S: Simd>(&self, simd: S, bytes: &[u8], span: Range<usize>) -> bool {
        let text = Text { padded: &bytes[span.start..], len: span.len(), wide: &[] };
        let walked = match (text.len, text.padded.len()) {
            (..64, 64..) => self.walk_bytes::<S, [u64; 1]>(simd, text),
            (..128, 128..) => self.walk_bytes::<S, [u64; 2]>(simd, text),
            _ => None,
        };
        let walked = walked.unwrap_or_else(|| self.walk_decoded(&bytes[span.clone()]));
        match &self.confirm {
            None => walked,
            Some(regex) => walked && regex.is_match(&String::from_utf8_lossy(&bytes[span])),
        }
    }

    fn verify_alone(&self, name: &[u8]) -> bool {
        let mut padded = [0; 128];
        let bytes = match padded.get_mut(..name.len()) {
            Some(start) => {
                start.copy_from_slice(name);
                &padded
            }
            None => name,
        };
        dispatch!(self.level, simd => self.verify(simd, bytes, 0..name.len()))
    }

    /// `None` if the name has to be decoded.
    #[inline(always)]
    fn walk_bytes<S: Simd, W: Words>(&self, simd: S, text: Text<'_>) -> Option<bool> {
        let walker = Walker::<S, W>::new(simd, text);
        if self.reads_characters && !walker.is_ascii() {
            return None;
        }
        Some(walker.matches(&self.steps))
    }

    /// The path that serves any name at all.
    #[inline(never)]
    fn walk_decoded(&self, name: &[u8]) -> bool {
        thread_local!(static SCRATCH: RefCell<Decoded> = RefCell::default());
        // Taken out, not borrowed: a thread that is shutting down may have dropped it already.
        let mut decoded = SCRATCH.try_with(RefCell::take).unwrap_or_default();
        let text = decoded.read(name, self.unit);
        let matched = dispatch!(self.level, simd => match text.len {
            ..64 => Walker::<_, [u64; 1]>::new(simd, text).matches(&self.steps),
            64..256 => Walker::<_, [u64; 4]>::new(simd, text).matches(&self.steps),
            _ => Walker::<_, Vec<u64>>::new(simd, text).matches(&self.steps),
        });
        _ = SCRATCH.try_with(|scratch| scratch.replace(decoded));
        matched
    }

    /// This engine at each SIMD level that the CPU has, with and without the guard's last word.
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
        let mut undecided = self.clone();
        undecided.guard.decides = false;
        variants.push(undecided);
        variants
    }
}
