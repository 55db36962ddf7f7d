//! The bytes that every match starts or ends with.

use super::class::{Class, Probe, Wide};
use super::step::Step;

/// How many places in a pattern are tried as the start of its most telling inner text.
pub(super) const MAX_STARTS: usize = 32;

/// The end of a name to read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Head,
    Tail,
}

/// How far an outline may grow.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub bytes: usize,
    pub spellings: usize,
    /// Spell a letter's two cases as one, at the price of taking a few other letters too.
    pub blur: bool,
}

/// One way for a match to begin, read from its side inwards.
#[derive(Clone, Debug)]
pub(crate) struct Spelling {
    pub probes: Vec<Probe>,
    /// The probes stand for all the steps read so far, so more can follow.
    open: bool,
}

/// Every match of some steps begins with one of these spellings.
#[derive(Debug)]
pub(crate) struct Outline {
    pub spellings: Vec<Spelling>,
    /// The spellings are the matches: all of them, whole, and nothing else.
    pub exact: bool,
}

impl Outline {
    pub fn new(steps: &[Step], side: Side, budget: Budget) -> Outline {
        let mut outline = Outline::of_literals([&Vec::new()], side);
        for index in 0..steps.len() {
            if !outline.spellings.iter().any(|spelling| spelling.open) {
                break;
            }
            let index = if side == Side::Head { index } else { steps.len() - 1 - index };
            outline.read(&steps[index], side, budget);
        }
        outline
    }

    fn read(&mut self, step: &Step, side: Side, budget: Budget) {
        match step {
            Step::Literal(probes) => self.append(&Outline::of_literals([probes], side), budget),
            Step::OneOf(literals) => match Probe::covering(literals) {
                Some((blurred, ..=2)) if budget.blur => {
                    self.append(
                        &Outline { exact: false, ..Outline::of_literals([&blurred], side) },
                        budget,
                    );
                }
                _ => self.append(&Outline::of_literals(literals, side), budget),
            },
            Step::Repeat { class, min, max } => {
                let member = Outline::of_class(class);
                // One more than fits, so that a longer run closes every spelling.
                (0..(budget.bytes + 1).min(*min)).for_each(|_| self.append(&member, budget));
                if *max != Some(*min) {
                    self.close();
                }
            }
            Step::Either(branches) => {
                let mut any = Outline { spellings: Vec::new(), exact: true };
                for branch in branches {
                    let branch = Outline::new(branch, side, budget);
                    any.exact &= branch.exact;
                    any.spellings.extend(branch.spellings);
                }
                self.append(&any, budget);
            }
            Step::Start | Step::End | Step::WordBoundary { .. } => self.exact = false,
            _ => self.close(),
        }
    }

    fn of_literals<'p>(literals: impl IntoIterator<Item = &'p Vec<Probe>>, side: Side) -> Outline {
        let spellings = literals.into_iter().map(|probes| {
            let mut probes = probes.clone();
            if side == Side::Tail {
                probes.reverse();
            }
            Spelling { probes, open: true }
        });
        Outline { spellings: spellings.collect(), exact: true }
    }

    fn of_class(class: &Class) -> Outline {
        let (ascii, is_wide) = (class.ascii_probe(), class.wide != Wide::None);
        let narrow = ascii.map(|(probe, _)| Spelling { probes: vec![probe], open: true });
        // Nothing can follow a character of unknown length.
        let wide = is_wide.then(|| Spelling { probes: vec![Probe::NON_ASCII], open: false });
        let exact = !is_wide && ascii.is_none_or(|(_, exact)| exact);
        Outline { spellings: narrow.into_iter().chain(wide).collect(), exact }
    }

    fn append(&mut self, next: &Outline, budget: Budget) {
        let open = self.spellings.iter().filter(|spelling| spelling.open).count();
        if self.spellings.len() - open + open * next.spellings.len() > budget.spellings {
            return self.close();
        }
        self.exact &= next.exact;
        let extended = |mut probes: Vec<Probe>, more: &Spelling| {
            let room = budget.bytes - probes.len();
            probes.extend(more.probes.iter().take(room));
            Spelling { probes, open: more.open && more.probes.len() <= room }
        };
        let Some((last, others)) = next.spellings.split_last() else {
            return self.spellings.retain(|spelling| !spelling.open);
        };
        for index in 0..self.spellings.len() {
            if self.spellings[index].open {
                let start = std::mem::take(&mut self.spellings[index].probes);
                self.spellings.extend(others.iter().map(|more| extended(start.clone(), more)));
                self.spellings[index] = extended(start, last);
            }
        }
        self.exact &= self.spellings.iter().all(|spelling| spelling.open);
    }

    fn close(&mut self) {
        self.spellings.iter_mut().for_each(|spelling| spelling.open = false);
        self.exact = false;
    }

    pub fn shortest(&self) -> usize {
        self.spellings.iter().map(|spelling| spelling.probes.len()).min().unwrap_or(0)
    }

    pub fn has_one_length(&self) -> bool {
        let shortest = self.shortest();
        self.spellings.iter().all(|spelling| spelling.probes.len() == shortest)
    }
}
