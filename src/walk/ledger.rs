//! Which readers have been in which real folder, so that no way leads one of them there again.

use std::sync::Arc;

use foldhash::HashMap;

use super::job::{RealPath, Visit, Visits};
use crate::compact_sort::CompactSort;
use crate::plan::Source;
use crate::route::{Reader, Readers};

/// The folders of earlier rounds.
pub(super) type Ledger = HashMap<RealPath, Vec<Arc<Readers>>>;

/// Removes each reader that can find nothing new, as its part has been in the folder `earlier` or is
/// there by a better way: one with fewer links, or else with a path that sorts first.
pub(super) fn drop_covered(
    visits: &mut Visits,
    earlier: &[Arc<Readers>],
    sources: &[Source],
    mut dropped: impl FnMut(&Reader, &Visit),
) {
    visits
        .compact_sort_by(|a, b| (a.links, &a.folder.relative).cmp(&(b.links, &b.folder.relative)));
    let all: Vec<_> = visits.iter().map(|visit| visit.readers.clone()).collect();
    let mut seen = HashMap::<(usize, usize), Vec<&Reader>>::default();
    for reader in earlier.iter().flat_map(|readers| &readers.all) {
        seen.entry((reader.source, reader.part)).or_default().push(reader);
    }
    for (visit, readers) in visits.iter_mut().zip(&all).filter(|(visit, _)| visit.has_arrived()) {
        let mut kept = Vec::new();
        for reader in &readers.all {
            let others = seen.entry((reader.source, reader.part)).or_default();
            if others.iter().any(|other| other.cursor.covers(&reader.cursor)) {
                dropped(reader, visit);
            } else {
                others.push(reader);
                kept.push(reader);
            }
        }
        if kept.len() < readers.all.len() {
            visit.readers = Arc::new(Readers::new(kept.into_iter().cloned().collect(), sources));
        }
    }
    visits.retain(|visit| !visit.readers.all.is_empty());
}
