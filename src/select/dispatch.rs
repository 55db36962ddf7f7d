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

const OFFERS_FOR_A_NAME: usize = 16;

/// Knows which names the scans of one folder could take.
pub(super) struct Dispatcher {
    index: Index,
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
            by_emulated: unprefixed().any(|rules| rules.generates_short_names(ShortNames::Emulate)),
            by_reported: unprefixed().next().is_some(),
            by_composed: rules.iter().any(|rules| rules.normalize),
        }
    }

    /// `None` if the entries are better judged where they are: they are too many for 32 bits, or so
    /// many scans could want each that the copies would dwarf the folder.
    pub fn offers(&self, batch: &Batch<'_>) -> Option<Offers<'_>> {
        let (entries, (aliases, rows)) = (batch.entries, self.aliases(batch));
        u32::try_from(entries.len().max(aliases.len())).ok()?;
        let most = OFFERS_FOR_A_NAME.saturating_mul(entries.len() + aliases.len()).max(1 << 16);
        let mut offers = Vec::with_capacity(entries.len());
        let mut offer = |row, group| {
            if offers.len() < most {
                offers.push((row, group));
            }
        };
        self.index.find(entries.names(), &mut offer);
        self.index.find(&aliases, |alias, group| offer(rows[alias as usize] as u32, group));
        let groups =
            (offers.len() < most).then(|| Groups::new(entries, offers, self.index.groups()))?;
        Some(Offers { index: &self.index, groups })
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
        Some(Candidates::group(&self.groups, self.index.group_of(scan)?, explain))
    }
}
