//! Offering each name only to the readers that could want it, at a cost that doesn't grow with
//! their number.

use foldhash::HashMap;

use crate::engine::Index;
use crate::filter::{Candidates, NameRules, ShortNameSource, Spellings};
use crate::listing::{Groups, Listing, Matches};
use crate::plan::ShortNames;
use crate::short_name::ShortName;

/// Past this many copies of each name, on average, the readers go through the folder itself.
const OFFERS_FOR_A_NAME: usize = 16;

/// Knows which names each of some [`NameRules`] could take. It can't change an answer but by leaving
/// a name out, as the rules are still applied to what it offers.
pub(crate) struct Dispatcher {
    index: Index,
    /// The other spellings by which a name could be taken.
    short_names: Vec<ShortNames>,
    by_composed: bool,
}

/// The entries of one batch that each reader could claim.
pub(crate) struct Offers<'d> {
    index: &'d Index,
    groups: Groups,
}

impl Dispatcher {
    /// A few readers are quicker to try one by one than to look up.
    pub fn pays_for(readers: usize) -> bool {
        readers > 4
    }

    pub fn new(owners: &[NameRules<'_>]) -> Dispatcher {
        let mut uses = HashMap::<&str, usize>::default();
        for clause in owners.iter().flat_map(|rules| rules.clauses) {
            *uses.entry(&clause.label).or_default() += 1;
        }
        // A name has to match every clause, so any of them will find it. The rarest finds the least.
        let mut short_names = Vec::new();
        let keys = owners.iter().map(|rules| {
            let rarest = (0..rules.clauses.len()).min_by_key(|&it| uses[&*rules.clauses[it].label]);
            let Some(patterns) = rarest.map(|clause| rules.patterns(clause)) else {
                return Vec::new();
            };
            let mode = rules.short_names_of(patterns.clause);
            if mode != ShortNames::Ignore && !short_names.contains(&mode) {
                short_names.push(mode);
            }
            patterns.iter().map(|pattern| pattern.filter.pattern.engine().keys()).collect()
        });
        let index = Index::new(&keys.collect::<Vec<_>>());
        Dispatcher { index, short_names, by_composed: owners.iter().any(|rules| rules.normalize) }
    }

    /// `None` if the entries are better read where they are: they are too many for 32 bits, or so
    /// many readers could want each that the copies would dwarf the folder.
    pub fn offers(&self, entries: &Listing, replayed: &[Option<ShortName>]) -> Option<Offers<'_>> {
        let all = Matches::all(entries.len());
        let mut others = Spellings::default();
        for &mode in &self.short_names {
            others.add_short_names(
                (entries, &all),
                |row| row,
                ShortNameSource { mode, replayed },
                |_| true,
            );
        }
        if self.by_composed {
            others.add_composed(entries, &all);
        }
        u32::try_from(entries.len().max(others.of.len())).ok()?;
        let most = OFFERS_FOR_A_NAME.saturating_mul(entries.len() + others.of.len()).max(1 << 16);
        let mut offers = Vec::with_capacity(entries.len());
        let mut offer = |row, group| {
            if offers.len() < most {
                offers.push((row, group));
            }
        };
        self.index.find(entries.names(), &mut offer);
        self.index.find(others.names.names(), |name, group| {
            offer(others.of[name as usize] as u32, group)
        });
        let groups =
            (offers.len() < most).then(|| Groups::new(entries, offers, self.index.groups()))?;
        Some(Offers { index: &self.index, groups })
    }
}

impl Offers<'_> {
    /// `None` for a reader that has to look at every entry.
    pub fn to(&self, reader: usize) -> Option<Candidates<'_>> {
        Some(Candidates::group(&self.groups, self.index.group_of(reader)?))
    }

    pub fn has_none_for(&self, reader: usize) -> bool {
        self.index.group_of(reader).is_some_and(|group| self.groups.is_empty(group))
    }
}
