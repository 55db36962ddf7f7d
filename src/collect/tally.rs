//! Counting the files that a limit makes a collector forget.

use foldhash::HashSet;

use crate::count::Count;

/// A count that is too high is exact up to this far past the expected one.
const OVERSHOOT: usize = 1000;

/// Holds each file's folder and name, so that one which is listed twice counts once. It stops when
/// the outcome is certain, so its memory follows the expected count.
pub(super) struct Tally {
    files: HashSet<(usize, Box<[u8]>)>,
    enough: usize,
}

impl Tally {
    pub fn new(expected: Count) -> Tally {
        let enough = expected.max.map_or(expected.min, |max| max.saturating_add(OVERSHOOT));
        Tally { files: HashSet::default(), enough }
    }

    pub fn add<'n>(&mut self, folder_id: usize, mut names: impl Iterator<Item = &'n [u8]>) {
        while self.is_exact()
            && let Some(name) = names.next()
        {
            self.files.insert((folder_id, name.into()));
        }
    }

    pub fn merge(&mut self, other: Tally) {
        self.files.extend(other.files);
    }

    pub fn count(&self) -> usize {
        self.files.len().min(self.enough)
    }

    pub fn is_exact(&self) -> bool {
        self.files.len() < self.enough
    }
}
