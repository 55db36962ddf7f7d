//! Entries of one folder, and what its scans need to know about them as a whole.

use foldhash::HashMap;

use super::marker::{DoneMarker, Markers};
use super::short_names::replay;
use crate::listing::Listing;
use crate::location::Location;
use crate::short_name::ShortName;

pub(super) struct Batch<'b> {
    pub folder: &'b Location,
    pub entries: &'b Listing,
    /// No other batch of this folder is judged.
    pub is_whole: bool,
    /// The short names by row, if any scan replays them.
    pub replayed: Vec<Option<ShortName>>,
    /// By suffix.
    pub markers: HashMap<&'b str, Markers<'b>>,
}

impl<'b> Batch<'b> {
    pub fn part(folder: &'b Location, entries: &'b Listing) -> Self {
        Batch {
            folder,
            entries,
            is_whole: false,
            replayed: Vec::new(),
            markers: HashMap::default(),
        }
    }

    pub fn whole(
        folder: &'b Location,
        entries: &'b Listing,
        replays: bool,
        markers: &'b [DoneMarker],
    ) -> Self {
        let mut by_suffix = HashMap::default();
        for marker in markers {
            by_suffix.entry(&*marker.suffix).or_insert_with(|| Markers::find(entries, marker));
        }
        let replayed = if replays { replay(entries) } else { Vec::new() };
        Batch { folder, entries, is_whole: true, replayed, markers: by_suffix }
    }
}
