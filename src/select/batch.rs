//! Entries of one folder, and what its scans need to know about them as a whole.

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
    markers: Vec<(&'b str, Markers<'b>)>,
}

impl<'b> Batch<'b> {
    pub fn part(folder: &'b Location, entries: &'b Listing) -> Self {
        Batch { folder, entries, is_whole: false, replayed: Vec::new(), markers: Vec::new() }
    }

    /// `markers` ascend by their suffixes.
    pub fn whole(
        folder: &'b Location,
        entries: &'b Listing,
        replays: bool,
        markers: &'b [DoneMarker],
    ) -> Self {
        let find = |marker: &'b DoneMarker| (&*marker.suffix, Markers::find(entries, marker));
        Batch {
            is_whole: true,
            replayed: if replays { replay(entries) } else { Vec::new() },
            markers: markers.iter().map(find).collect(),
            ..Batch::part(folder, entries)
        }
    }

    /// The entries that have the suffix of `marker`.
    pub fn markers(&self, marker: &DoneMarker) -> &Markers<'b> {
        &self.markers[self.markers.partition_point(|(suffix, _)| **suffix < *marker.suffix)].1
    }
}
