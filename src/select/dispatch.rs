//! Offering each name only to the sources that could want it, at a cost that doesn't grow with
//! their number.

use std::borrow::Cow;

use super::ShortNames;
use super::name_rules::nfc;
use super::scan::{Batch, Scan};
use crate::engine::Index;
use crate::short_name::Family;

/// So few sources are quicker to run one by one over the whole listing.
const FEW_SOURCES: usize = 4;

/// For each scan, the rows that it could claim, or `None` for all of them.
pub(super) fn dispatch(scans: &[Scan<'_>], batch: &Batch<'_>) -> Vec<Option<Vec<usize>>> {
    if scans.len() <= FEW_SOURCES {
        return Vec::new();
    }
    let rules: Vec<_> = scans.iter().map(|scan| &scan.part().names).collect();
    let keys: Vec<_> = rules.iter().map(|rules| rules.keys()).collect();
    let index = Index::new(&keys);
    let mut offered: Vec<Vec<usize>> = vec![Vec::new(); scans.len()];

    // A source with a prefix is found by its long name, whatever its short name is.
    let emulates =
        rules.iter().any(|r| r.prefix.is_none() && r.generates_short_names(ShortNames::Emulate));
    let normalizes = rules.iter().any(|rules| rules.normalize);
    let has_other_names =
        emulates || normalizes || !batch.replayed.is_empty() || batch.entries.reports_short_names();
    for (row, entry) in batch.entries.iter().enumerate() {
        let mut offer = |name: &[u8]| {
            index.find(name, |scan| {
                if offered[scan].last() != Some(&row) {
                    offered[scan].push(row);
                }
            });
        };
        let name = entry.name_bytes();
        offer(name);
        if !has_other_names {
            continue;
        }
        let emulated = emulates
            .then(|| Family::of(name))
            .flatten()
            .map(|family| family.leading(name).numbered(1));
        [emulated, batch.replayed.get(row).copied().flatten()]
            .iter()
            .flatten()
            .for_each(|short| offer(short.as_ref()));
        entry.short_name().into_iter().for_each(&mut offer);
        if let Some(Cow::Owned(composed)) = normalizes.then(|| nfc(name)) {
            offer(&composed);
        }
    }
    offered.into_iter().enumerate().map(|(scan, rows)| index.covers(scan).then_some(rows)).collect()
}
