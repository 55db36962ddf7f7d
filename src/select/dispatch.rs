//! Offering each name only to the sources that could want it, at a cost that doesn't grow with
//! their number.

use super::ShortNames;
use super::batch::Batch;
use super::candidates::Candidates;
use super::name_rules::NameRules;
use super::normal_form::recomposed;
use crate::engine::Index;
use crate::listing::{Arena, Groups, Matches};
use crate::short_name::Family;

/// Knows which names the scans of one folder could take.
#[derive(Debug)]
pub(super) struct Dispatcher {
    index: Index,
    scans: usize,
    /// Which other names some scan could take an entry by.
    by_emulated: bool,
    by_reported: bool,
    by_composed: bool,
}

/// The entries that each scan could claim.
pub(super) struct Offers<'d> {
    index: &'d Index,
    groups: Groups,
}

impl Dispatcher {
    pub fn new(rules: &[&NameRules]) -> Dispatcher {
        // A source with a prefix is found by its long name, whatever its short name is.
        let unprefixed = || rules.iter().filter(|rules| rules.prefix.is_none());
        Dispatcher {
            index: Index::new(&rules.iter().map(|rules| rules.keys()).collect::<Vec<_>>()),
            scans: rules.len(),
            by_emulated: unprefixed().any(|rules| rules.generates_short_names(ShortNames::Emulate)),
            by_reported: unprefixed().next().is_some(),
            by_composed: rules.iter().any(|rules| rules.normalize),
        }
    }

    /// `None` if the batch has too many rows for 32 bits.
    pub fn offers(&self, batch: &Batch<'_>) -> Option<Offers<'_>> {
        u32::try_from(batch.entries.len()).ok()?;
        let mut offers = Vec::with_capacity(batch.entries.len());
        self.index.find(batch.entries.names(), |row, scan| offers.push((row, scan)));
        let (aliases, rows) = self.aliases(batch);
        u32::try_from(rows.len()).ok()?;
        self.index.find(&aliases, |alias, scan| offers.push((rows[alias as usize] as u32, scan)));
        Some(Offers { index: &self.index, groups: Groups::new(batch.entries, offers, self.scans) })
    }

    /// The other names by which some scan could take an entry, and the row of each.
    fn aliases(&self, batch: &Batch<'_>) -> (Arena, Vec<usize>) {
        let (mut names, mut rows) = (Arena::default(), Vec::new());
        let mut add = |row, name: &[u8]| {
            names.push(name);
            rows.push(row);
        };
        let entries = || batch.entries.iter().enumerate();
        if self.by_emulated {
            for (row, name) in entries().map(|(row, entry)| (row, entry.name_bytes())) {
                if let Some(family) = Family::of(name) {
                    add(row, family.leading(name).numbered(1).as_ref());
                }
            }
        }
        for (row, replayed) in batch.replayed.iter().enumerate() {
            replayed.iter().for_each(|name| add(row, name.as_ref()));
        }
        if self.by_reported && batch.entries.reports_short_names() {
            for (row, entry) in entries() {
                entry.short_name().into_iter().for_each(|name| add(row, name));
            }
        }
        if self.by_composed {
            for (row, name) in recomposed(batch.entries, &Matches::all(batch.entries.len())) {
                add(row, &name);
            }
        }
        (names, rows)
    }
}

impl Offers<'_> {
    /// `None` for a scan that has to look at every entry.
    pub fn to(&self, scan: usize, explain: bool) -> Option<Candidates<'_>> {
        self.index.covers(scan).then(|| Candidates::group(&self.groups, scan, explain))
    }
}
