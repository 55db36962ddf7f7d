//! Works out the bytes that every match of some steps starts or ends with: its possible *affixes*.
//!
//! `{IN,OUT}_*` has the prefixes `IN_` and `OUT_`. The prefilters are built from these.

use super::class::{Class, Probe, Wide};
use super::step::Step;
use crate::engine::load::Side;

/// How long each affix may be, and how many there may be.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub bytes: usize,
    pub count: usize,
    /// Spell a letter's two cases as one, at the price of taking a few other letters too.
    pub blur: bool,
}

/// One way for a match to begin, read from its side inwards.
#[derive(Clone, Debug)]
pub(crate) struct Affix {
    pub probes: Vec<Probe>,
    /// The probes stand for all the steps read so far, so more can follow.
    open: bool,
}

/// Every match of some steps begins with one of these affixes, or ends with one.
#[derive(Debug)]
pub(crate) struct Affixes {
    pub list: Vec<Affix>,
    /// The affixes are the whole matches, and take nothing else.
    pub exact: bool,
}

impl Affixes {
    pub fn new(steps: &[Step], side: Side, budget: Budget) -> Affixes {
        let mut affixes = Affixes::of_literals([&Vec::new()], side);
        for index in 0..steps.len() {
            if !affixes.list.iter().any(|affix| affix.open) {
                break;
            }
            let index = if side == Side::Head { index } else { steps.len() - 1 - index };
            affixes.read(&steps[index], side, budget);
        }
        affixes
    }

    fn read(&mut self, step: &Step, side: Side, budget: Budget) {
        match step {
            Step::Literal(probes) => self.append(&Affixes::of_literals([probes], side), budget),
            Step::OneOf(literals) => match Probe::covering(literals) {
                Some((blurred, ..=2)) if budget.blur => {
                    self.append(&Affixes::of_literals([&blurred], side), budget);
                    self.exact = false;
                }
                _ => self.append(&Affixes::of_literals(literals, side), budget),
            },
            Step::Repeat { class, min, max } => {
                let member = Affixes::of_class(class);
                // One more than fits, so that a longer run closes every affix.
                (0..(budget.bytes + 1).min(*min)).for_each(|_| self.append(&member, budget));
                if *max != Some(*min) {
                    self.close();
                }
            }
            Step::Either(branches) => {
                let mut any = Affixes { list: Vec::new(), exact: true };
                for branch in branches {
                    let branch = Affixes::new(branch, side, budget);
                    any.exact &= branch.exact;
                    any.list.extend(branch.list);
                }
                self.append(&any, budget);
            }
            Step::Start | Step::End | Step::WordBoundary { .. } => self.exact = false,
            _ => self.close(),
        }
    }

    fn of_literals<'p>(literals: impl IntoIterator<Item = &'p Vec<Probe>>, side: Side) -> Affixes {
        let list = literals.into_iter().map(|probes| {
            let mut probes = probes.clone();
            if side == Side::Tail {
                probes.reverse();
            }
            Affix { probes, open: true }
        });
        Affixes { list: list.collect(), exact: true }
    }

    fn of_class(class: &Class) -> Affixes {
        let (ascii, is_wide) = (class.ascii_probe(), class.wide != Wide::None);
        let narrow = ascii.map(|(probe, _)| Affix { probes: vec![probe], open: true });
        // Nothing can follow a character of unknown length.
        let wide = is_wide.then(|| Affix { probes: vec![Probe::NON_ASCII], open: false });
        let exact = !is_wide && ascii.is_none_or(|(_, exact)| exact);
        Affixes { list: narrow.into_iter().chain(wide).collect(), exact }
    }

    fn append(&mut self, next: &Affixes, budget: Budget) {
        let open = self.list.iter().filter(|affix| affix.open).count();
        if self.list.len() - open + open * next.list.len() > budget.count {
            return self.close();
        }
        self.exact &= next.exact;
        let extended = |mut probes: Vec<Probe>, more: &Affix| {
            let room = budget.bytes - probes.len();
            probes.extend(more.probes.iter().take(room));
            Affix { probes, open: more.open && more.probes.len() <= room }
        };
        let Some((last, others)) = next.list.split_last() else {
            return self.list.retain(|affix| !affix.open);
        };
        for index in 0..self.list.len() {
            if self.list[index].open {
                let start = std::mem::take(&mut self.list[index].probes);
                self.list.extend(others.iter().map(|more| extended(start.clone(), more)));
                self.list[index] = extended(start, last);
            }
        }
        self.exact &= self.list.iter().all(|affix| affix.open);
    }

    fn close(&mut self) {
        self.list.iter_mut().for_each(|affix| affix.open = false);
        self.exact = false;
    }

    pub fn longest(&self) -> usize {
        self.list.iter().map(|affix| affix.probes.len()).max().unwrap_or(0)
    }
}
