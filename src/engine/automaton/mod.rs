//! Runs a pattern's steps over names, without backtracking.
//!
//! A [`run`] holds every [position](positions) that the steps so far can reach, one bit each. One
//! vector compare marks where a byte occurs. A literal is then an `and` and a shift, and a star is
//! an addition whose carry runs to the end of the name. A [`batch`] puts many names through one run.

mod batch;
mod positions;
mod run;
mod text;
mod trace;

use fearless_simd::Level;

use super::program::{Probe, Step, Unit};
pub(super) use batch::Batch;
use positions::{Positions, Words};
use run::Run;
use text::{Text, all_vectors, first_vectors};
pub(crate) use trace::trace;

#[derive(Clone, Debug)]
pub(super) struct Automaton {
    steps: Vec<Step>,
    /// How many bytes at the head and the tail the steps leave out, as the end filter has read them.
    skipped: [usize; 2],
    unit: Unit,
    /// Some step counts characters, so a non-ASCII name can't be read byte by byte.
    counts_units: bool,
    /// The steps can't always decide on a non-ASCII name.
    needs_tables: bool,
    /// How many vector compares the steps take for 64 bytes. Each costs about as much as a regex
    /// spends on one byte.
    work: usize,
}

/// The ends of the names that match. Between the two, only Unicode's tables can tell.
struct Outcome<W> {
    certain: Positions<W>,
    possible: Positions<W>,
}

impl Automaton {
    /// An automaton for names that the end filter has admitted.
    pub fn new(steps: &[Step], unit: Unit) -> Automaton {
        let mut steps = steps.to_vec();
        let starts_char =
            |probes: &[Probe], at: usize| probes.get(at).is_none_or(|it| it.value & 0xC0 != 0x80);
        let mut skipped = [0; 2];
        if let Some(Step::Literal(probes)) = steps.first_mut() {
            skipped[0] =
                (0..=probes.len().min(8)).rfind(|&at| starts_char(probes, at)).unwrap_or(0);
            probes.drain(..skipped[0]);
        }
        if let Some(Step::Literal(probes)) = steps.last_mut() {
            let kept = (probes.len().saturating_sub(8)..).find(|&at| starts_char(probes, at));
            skipped[1] = probes.drain(kept.unwrap_or(0)..).len();
        }
        steps.retain(|step| !matches!(step, Step::Literal(probes) if probes.is_empty()));
        Automaton {
            counts_units: steps.iter().any(|step| step.any(Step::counts_units)),
            needs_tables: steps.iter().any(|step| step.any(Step::needs_tables)),
            work: steps.iter().map(Step::work).sum(),
            steps,
            skipped,
            unit,
        }
    }

    /// Whether a regex is faster on one name of `len` bytes.
    #[inline]
    pub fn is_slow_for(&self, len: usize) -> bool {
        let vectors = match len {
            ..128 => len / 64 + 1,
            128..256 => 4,
            // Sets of positions are on the heap from here on.
            _ => 24 + len / 64,
        };
        self.work * vectors > len + 32
    }

    /// Whether a regex is faster even on names that fill a batch.
    pub fn is_slow(&self) -> bool {
        self.work > 96
    }

    /// Whether the first `len` of `bytes` match, or `None` if only the regex can tell.
    pub fn is_match(&self, level: Level, bytes: &[u8], len: usize) -> Option<bool> {
        match len {
            ..64 => self.one_name::<[u64; 1]>(Text {
                level,
                vectors: &first_vectors::<1>(level, bytes),
                len,
            }),
            64..128 => self.one_name::<[u64; 2]>(Text {
                level,
                vectors: &first_vectors::<2>(level, bytes),
                len,
            }),
            128..256 => self.one_name::<[u64; 4]>(Text {
                level,
                vectors: &first_vectors::<4>(level, bytes),
                len,
            }),
            _ => {
                self.one_name::<Vec<u64>>(Text { level, vectors: &all_vectors(&bytes[..len]), len })
            }
        }
    }

    fn one_name<W: Words>(&self, text: Text<'_>) -> Option<bool> {
        match self.outcome(text, Positions::<W>::only(text.len, text.len)) {
            Some(outcome) => outcome.at(text.len),
            None => {
                let mended = String::from_utf8_lossy(text.as_bytes());
                self.is_match(text.level, mended.as_bytes(), mended.len())
            }
        }
    }

    /// Empties `batch`, and sets the bit in `rows` of each name that matches. `ask_regex` decides
    /// where the steps can't.
    pub fn drain(
        &self,
        level: Level,
        batch: &mut Batch,
        rows: &mut [u64],
        ask_regex: &dyn Fn(&[u8]) -> bool,
    ) {
        let Some(&(_, len)) = batch.names.last() else { return };
        let outcome = self.outcome(Text { level, vectors: &batch.vectors, len }, batch.ends(len));
        let mut set = |row: usize, matched| rows[row / 64] |= u64::from(matched) << (row % 64);
        match outcome {
            Some(Outcome { certain, possible }) if certain.0 == possible.0 => {
                batch.names.iter().for_each(|&(row, end)| set(row, certain.contains(end)));
            }
            _ => {
                for (index, &(row, end)) in batch.names.iter().enumerate() {
                    let name = batch.name(index);
                    let matched = match &outcome {
                        Some(outcome) => outcome.at(end),
                        None => self.is_match(level, name, name.len()),
                    };
                    set(row, matched.unwrap_or_else(|| ask_regex(name)));
                }
            }
        }
        batch.clear();
    }

    /// `None` if the steps count characters, and the text isn't UTF-8.
    #[inline]
    fn outcome<W: Words>(&self, text: Text<'_>, ends: Positions<W>) -> Option<Outcome<W>> {
        let mut run = Run::new(text, ends);
        let is_wide = (self.counts_units | self.needs_tables) && !run.is_ascii();
        if is_wide && self.counts_units {
            simdutf8::basic::from_utf8(text.as_bytes()).ok()?;
            run.count_in(self.unit);
        }
        // What matches on the worst of assumptions, or fails on the best, needs no tables.
        let certain = run.matches(&self.steps, self.skipped);
        run.assumes_match = true;
        let may_differ = is_wide && self.needs_tables && certain.0.as_ref() != run.ends.0.as_ref();
        let possible =
            if may_differ { run.matches(&self.steps, self.skipped) } else { certain.clone() };
        Some(Outcome { certain, possible })
    }
}

impl<W: Words> Outcome<W> {
    /// Whether the name that ends at `end` matches, if that is known.
    #[inline]
    fn at(&self, end: usize) -> Option<bool> {
        let certain = self.certain.contains(end);
        (certain == self.possible.contains(end)).then_some(certain)
    }
}
