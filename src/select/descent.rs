//! Finding a folder whose names are given in any letter case, one level at a time.

use super::party::Party;
use crate::case::same_name;
use crate::error::Error;
use crate::listing::{EntryKind, Listing};
use crate::location::Location;

/// A party on its way down to its folder.
pub(super) struct Descent<'r> {
    pub party: &'r Party,
    /// How many of the names below the root have been found.
    depth: usize,
    /// The stored names that fit the next one.
    found: Vec<Vec<u8>>,
}

impl<'r> Descent<'r> {
    pub fn new(party: &'r Party) -> Self {
        Descent { party, depth: 0, found: Vec::new() }
    }

    fn wanted(&self) -> Option<&'r str> {
        self.party.folder().below.get(self.depth).map(String::as_str)
    }

    pub fn has_arrived(&self) -> bool {
        self.wanted().is_none()
    }

    pub fn observe(&mut self, batch: &Listing) {
        let Some(wanted) = self.wanted() else { return };
        let folders = batch
            .iter()
            .filter(|entry| matches!(entry.kind(), EntryKind::Folder | EntryKind::Unknown));
        let fitting = folders.filter(|entry| same_name(&entry.name(), wanted));
        self.found.extend(fitting.map(|entry| entry.name_bytes().to_vec()));
    }

    /// The folder below `folder` to go on in. If none fits, it is tried as it was typed: `folder`
    /// may be one that can be entered but not read.
    pub fn step(&mut self, folder: &Location) -> Result<Location, Error> {
        let wanted = self.wanted().unwrap_or_default().as_bytes();
        let mut found = std::mem::take(&mut self.found);
        found.sort_unstable();
        found.dedup();
        self.depth += 1;
        match &found[..] {
            [only] => Ok(folder.join(only)),
            [_, _, ..] if !found.iter().any(|name| name == wanted) => {
                Err(Error::ambiguous(folder.join(wanted), &found))
            }
            _ => Ok(folder.join(wanted)),
        }
    }
}
