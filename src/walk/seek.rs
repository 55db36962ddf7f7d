//! Finding a folder below a mapped root, whose names are given in any letter case.

use std::sync::Arc;

use foldhash::HashMap;

use super::job::{Visit, Visits};
use crate::case::folded;
use crate::error::Error;
use crate::filter::meant_spelling;
use crate::folder::Folder;
use crate::listing::{EntryKind, Listing, is_bad_name};
use crate::normal_form::nfc;

/// By folded name: each stored spelling, and whether it is surely a folder and no link.
type Spellings = HashMap<Vec<u16>, Vec<(Vec<u8>, bool)>>;

/// The visits that pass through one folder, and the entries that fit their next names.
pub(super) struct Seekers {
    pub visits: Vec<Visit>,
    /// `None` if there are no such visits, as in most folders.
    found: Option<Box<Spellings>>,
}

/// A visit, one level further down.
pub(super) struct Step {
    pub visit: Visit,
    /// The stored name, unless the step may have gone through a link.
    pub plain_folder: Option<Vec<u8>>,
}

fn key(name: &[u8], normalize: bool) -> Vec<u16> {
    folded(&String::from_utf8_lossy(&if normalize { nfc(name) } else { name.into() }))
}

fn next_name(visit: &Visit) -> &str {
    visit.ahead.last().map_or("", String::as_str)
}

impl Seekers {
    /// Takes from `all` the visits that have not arrived yet.
    pub fn among(all: &mut Visits) -> Seekers {
        if all.iter().all(Visit::has_arrived) {
            return Seekers { visits: Vec::new(), found: None };
        }
        let (arrived, visits): (Vec<_>, Vec<_>) = all.drain(..).partition(Visit::has_arrived);
        all.extend(arrived);
        let found = visits.iter().map(|visit| (key(next_name(visit).as_bytes(), true), Vec::new()));
        Seekers { found: Some(Box::new(found.collect())), visits }
    }

    pub fn observe(&mut self, batch: &Listing) {
        let Some(found) = &mut self.found else { return };
        for entry in
            batch.iter().filter(|it| matches!(it.kind(), EntryKind::Folder | EntryKind::Unknown))
        {
            let name = entry.name_bytes();
            if let Some(found) = found.get_mut(&key(name, true)).filter(|_| !is_bad_name(name)) {
                found.push((name.to_vec(), entry.kind() == EntryKind::Folder && !entry.is_link()));
            }
        }
    }

    /// If no entry fits, the name is tried as it was typed: the folder above may be one that can be
    /// entered but not read.
    pub fn step(&self, visit: &Visit) -> Result<Step, Error> {
        let typed = next_name(visit);
        let wanted = key(typed.as_bytes(), visit.normalize);
        let alike = self.found.iter().flat_map(|found| &found[&key(typed.as_bytes(), true)]);
        let fitting: Vec<_> =
            alike.filter(|(name, _)| key(name, visit.normalize) == wanted).collect();
        let names: Vec<_> = fitting.iter().map(|(name, _)| &name[..]).collect();
        let meant = meant_spelling(&visit.folder.location, typed, &names, visit.normalize)?
            .map(|it| fitting[it]);

        let mut below = visit.clone();
        below.ahead.pop();
        let name = meant.map_or(typed.as_bytes(), |(name, _)| name);
        below.folder = Arc::new(Folder::root(visit.folder.location.join(name).into()));
        let plain_folder = meant.filter(|(_, is_plain)| *is_plain).map(|(name, _)| name.clone());
        Ok(Step { visit: below, plain_folder })
    }
}
