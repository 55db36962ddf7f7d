//! The scans that go to one folder, and all that can be known about them before it is listed.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::DoneMarker;
use super::dispatch::Dispatcher;
use super::rules::{Folder, Rules};
use super::scan::Scan;
use crate::listing::{Fields, Listing, Matches};

/// So few scans are quicker to run one by one over the whole listing.
const FEW_SCANS: usize = 4;

pub(super) struct Party {
    /// By source and part.
    pub scans: Vec<Scan>,
    pub fields: Fields,
    pub needs_clock: bool,
    /// Whether one entry's fate can depend on another's, so that they must come as one batch.
    pub needs_whole_folder: bool,
    pub replays: bool,
    pub markers: Vec<DoneMarker>,
    dispatcher: OnceLock<Dispatcher>,
}

impl Party {
    /// One for each way in which a folder of `sources` is written.
    pub fn all_of<'s>(sources: impl IntoIterator<Item = &'s Arc<Rules>>) -> Arc<[Party]> {
        let mut scans = BTreeMap::<&Folder, Vec<Scan>>::new();
        for (source, rules) in sources.into_iter().enumerate() {
            for (part, folder) in rules.parts.iter().map(|part| &part.folder).enumerate() {
                scans.entry(folder).or_default().push(Scan { source, part, rules: rules.clone() });
            }
        }
        scans.into_values().map(Party::new).collect()
    }

    /// Of the parties, if any, whose ways turn out to lead to one folder.
    pub fn joined(parties: &[&Party]) -> Party {
        let mut scans: Vec<_> = parties.iter().flat_map(|party| &party.scans).cloned().collect();
        scans.sort_unstable_by_key(|scan| (scan.source, scan.part));
        Party::new(scans)
    }

    fn new(scans: Vec<Scan>) -> Party {
        let options = || scans.iter().map(|scan| &scan.rules.options);
        let markers: Vec<_> = options().filter_map(|it| it.done_marker.clone()).collect();
        let replays = scans.iter().any(Scan::replays);
        let names_a_file = scans.iter().any(|scan| scan.part().named.is_some());
        Party {
            fields: scans.iter().fold(Fields::default(), |all, scan| all | scan.rules.fields),
            needs_clock: options().any(|options| options.min_age.is_some()),
            needs_whole_folder: replays || names_a_file || !markers.is_empty(),
            replays,
            markers,
            scans,
            dispatcher: OnceLock::new(),
        }
    }

    /// As the first scan has it.
    pub fn folder(&self) -> &Folder {
        &self.scans[0].part().folder
    }

    /// The entries that could bear on any scan's result.
    pub fn relevant(&self, entries: &Listing) -> Matches {
        let mut relevant = Matches::none(entries.len());
        self.scans.iter().for_each(|scan| relevant.unite(&scan.relevant(entries)));
        relevant
    }

    /// Made on first use, and only where it pays.
    pub fn dispatcher(&self) -> Option<&Dispatcher> {
        let rules = || self.scans.iter().map(|scan| &scan.part().names).collect::<Vec<_>>();
        (self.scans.len() > FEW_SCANS)
            .then(|| self.dispatcher.get_or_init(|| Dispatcher::new(&rules())))
    }
}

/// Each scan would show all of its source's rules again.
impl fmt::Debug for Party {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Party").finish_non_exhaustive()
    }
}
