//! Entries of one folder, and what their readers need to know about them as a whole.

use super::dispatch::Offers;
use super::{Readers, Run};
use crate::collect::MarkerIndex;
use crate::filter::{Candidates, replay};
use crate::listing::{Listing, Matches};
use crate::plan::DoneMarker;
use crate::short_name::ShortName;

pub(crate) struct Batch<'b> {
    pub entries: &'b Listing,
    /// The rows to sift. They are all, but in a slice of a large listing.
    pub rows: Matches,
    /// Whether the folder has no other batch.
    pub is_whole: bool,
    /// The short names by row, if any reader replays them.
    pub(super) replayed: Vec<Option<ShortName>>,
    /// For each of the readers' markers.
    markers: Vec<(&'b DoneMarker, MarkerIndex<'b>)>,
    offers: Option<Offers<'b>>,
}

impl<'b> Batch<'b> {
    pub fn new(
        run: &Run<'_>,
        readers: &'b Readers,
        entries: &'b Listing,
        rows: Matches,
        is_whole: bool,
    ) -> Self {
        let replayed = if readers.replays { replay(entries) } else { Vec::new() };
        let markers = readers.markers.iter().filter_map(|marker| {
            let names = marker.pattern().ok()?;
            Some((marker, MarkerIndex::new(entries, names, &marker.suffix, !readers.are_few())))
        });
        let offers = readers.dispatcher(run.sources).and_then(|it| it.offers(entries, &replayed));
        Batch { entries, rows, is_whole, replayed, markers: markers.collect(), offers }
    }

    /// The entries that a reader has to look at, unless there are none.
    pub(super) fn offered_to(&self, reader: usize) -> Option<Candidates<'_>> {
        let all = || Candidates::among(self.entries, self.rows.clone());
        match &self.offers {
            Some(offers) if offers.has_none_for(reader) => None,
            Some(offers) => Some(offers.to(reader).unwrap_or_else(all)),
            None => Some(all()),
        }
    }

    pub(super) fn markers(&self, marker: &DoneMarker) -> &MarkerIndex<'b> {
        let place = self.markers.partition_point(|(other, _)| other.names() < marker.names());
        &self.markers[place].1
    }
}
