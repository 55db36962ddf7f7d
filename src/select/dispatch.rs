//! Offering each name only to the sources that could want it, at a cost that doesn't grow with
//! their number.

use std::borrow::Cow;

use super::ShortNames;
use super::name_rules::NameRules;
use super::normal_form::nfc;
use super::scan::{Batch, Scan};
use crate::engine::Index;
use crate::listing::{Arena, Listing};
use crate::short_name::Family;

/// So few sources are quicker to run one by one over the whole listing.
const FEW_SOURCES: usize = 4;

/// For each scan, the entries that it could claim and their rows, or `None` for all of them.
pub(super) fn dispatch(
    scans: &[Scan<'_>],
    batch: &Batch<'_>,
) -> Vec<Option<(Listing, Vec<usize>)>> {
    if scans.len() <= FEW_SOURCES {
        return Vec::new();
    }
    let rules: Vec<_> = scans.iter().map(|scan| &scan.part().names).collect();
    let keys: Vec<_> = rules.iter().map(|rules| rules.keys()).collect();
    let index = Index::new(&keys);
    let mut offered: Vec<Vec<usize>> = Vec::new();
    offered.resize_with(scans.len(), || Vec::with_capacity(batch.entries.len() / scans.len()));

    index.find(batch.entries.names(), |row, scan| offered[scan].push(row));
    let (aliases, rows) = aliases(&rules, batch);
    index.find(&aliases, |alias, scan| offered[scan].push(rows[alias]));
    if !index.finds_once() || !rows.is_empty() {
        for rows in &mut offered {
            rows.sort_unstable();
            rows.dedup();
        }
    }
    let offers = batch.entries.gather_each(&offered).into_iter().zip(offered);
    offers.enumerate().map(|(scan, offer)| index.covers(scan).then_some(offer)).collect()
}

/// The other names by which some source could take an entry, and the row of each.
fn aliases(rules: &[&NameRules], batch: &Batch<'_>) -> (Arena, Vec<usize>) {
    let (mut names, mut rows) = (Arena::default(), Vec::new());
    let mut add = |row, name: &[u8]| {
        names.push(name);
        rows.push(row);
    };
    let entries = || batch.entries.iter().enumerate();
    // A source with a prefix is found by its long name, whatever its short name is.
    let unprefixed = || rules.iter().filter(|rules| rules.prefix.is_none());
    if unprefixed().any(|rules| rules.generates_short_names(ShortNames::Emulate)) {
        for (row, name) in entries().map(|(row, entry)| (row, entry.name_bytes())) {
            Family::of(name)
                .into_iter()
                .for_each(|family| add(row, family.leading(name).numbered(1).as_ref()));
        }
    }
    for (row, replayed) in batch.replayed.iter().enumerate() {
        replayed.iter().for_each(|name| add(row, name.as_ref()));
    }
    if unprefixed().next().is_some() && batch.entries.reports_short_names() {
        entries().for_each(|(row, entry)| {
            entry.short_name().into_iter().for_each(|name| add(row, name))
        });
    }
    if rules.iter().any(|rules| rules.normalize) {
        for (row, entry) in entries() {
            if let Cow::Owned(composed) = nfc(entry.name_bytes()) {
                add(row, &composed);
            }
        }
    }
    (names, rows)
}
