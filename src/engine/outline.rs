//! The bytes that every match starts or ends with.

use super::step::{Class, Probe, Step};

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
        let mut outline = Outline::single(Vec::new());
        for index in 0..steps.len() {
            if !outline.spellings.iter().any(|spelling| spelling.open) {
                break;
            }
            let index = if side == Side::Head { index } else { steps.len() - 1 - index };
            outline.read(&steps[index], side, budget);
        }
        outline
    }

    fn single(probes: Vec<Probe>) -> Outline {
        Outline { spellings: vec![Spelling { probes, open: true }], exact: true }
    }

    fn read(&mut self, step: &Step, side: Side, budget: Budget) {
        match step {
            Step::Literal(probes) => {
                self.append(&Outline::single(inwards(probes.clone(), side)), budget);
            }
            Step::Repeat { class, min, max } => {
                let member = Outline::of_class(class, side);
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
            Step::Start | Step::End => self.exact = false,
            _ => self.close(),
        }
    }

    fn of_class(class: &Class, side: Side) -> Outline {
        /// A letter has at most this many non-ASCII forms.
        const FEW: usize = 4;
        let mut outline = Outline { spellings: Vec::new(), exact: true };
        if let Some((probe, exact)) = class.ascii_probe() {
            outline = Outline { exact, ..Outline::single(vec![probe]) };
        }
        // Neither half a surrogate pair nor U+FFFD, which stands for any bad byte, has a spelling.
        let members: Option<Vec<char>> = (class.wide.iter().cloned().flatten().take(FEW + 1))
            .map(|unit| char::from_u32(unit).filter(|&c| c != char::REPLACEMENT_CHARACTER))
            .collect();
        match members {
            Some(members) if members.len() <= FEW => {
                outline.spellings.extend(members.into_iter().map(|member| {
                    let probes =
                        member.encode_utf8(&mut [0; 4]).bytes().map(Probe::exactly).collect();
                    Spelling { probes: inwards(probes, side), open: true }
                }));
            }
            _ => {
                outline.spellings.push(Spelling { probes: vec![Probe::NON_ASCII], open: false });
                outline.exact = false;
            }
        }
        outline
    }

    fn append(&mut self, next: &Outline, budget: Budget) {
        let open = self.spellings.iter().filter(|spelling| spelling.open).count();
        if self.spellings.len() - open + open * next.spellings.len() > budget.spellings {
            return self.close();
        }
        self.exact &= next.exact;
        for spelling in std::mem::take(&mut self.spellings) {
            if !spelling.open {
                self.spellings.push(spelling);
                continue;
            }
            for more in &next.spellings {
                let mut probes = [&spelling.probes[..], &more.probes].concat();
                let fits = probes.len() <= budget.bytes;
                probes.truncate(budget.bytes);
                self.exact &= fits;
                self.spellings.push(Spelling { probes, open: more.open && fits });
            }
        }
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

fn inwards(mut probes: Vec<Probe>, side: Side) -> Vec<Probe> {
    if side == Side::Tail {
        probes.reverse();
    }
    probes
}
