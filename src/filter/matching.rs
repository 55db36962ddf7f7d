//! Running the patterns of one clause over many names.

use smallvec::SmallVec;

use super::Spellings;
use super::cursor::Position;
use crate::error::Error;
use crate::listing::{Arena, Listing, Matches};
use crate::pattern::NameFilter;
use crate::plan::{Alternative, Clause, Lookup, Test};
use crate::value::Cells;

/// Is told of a pattern's place and a name's index, and says whether that match counts.
pub(super) type Accept<'a> = &'a mut dyn FnMut(usize, usize) -> bool;

/// The patterns of a clause that apply to the names in one folder, in the order written.
pub(crate) struct Patterns<'p> {
    pub clause: &'p Clause,
    /// Empty for a clause without path patterns, whose alternatives apply as they are.
    in_folder: SmallVec<NamePattern<'p>, 2>,
}

/// A name pattern, or the last level of a path pattern.
#[derive(Clone, Copy)]
pub(crate) struct NamePattern<'p> {
    pub alternative: &'p Alternative,
    pub filter: &'p NameFilter,
    /// The values that a path pattern has read from the folder's path.
    pub above: Option<&'p Cells>,
}

impl<'p> NamePattern<'p> {
    fn plain(alternative: &'p Alternative) -> Option<Self> {
        let Test::Name(filter) = &alternative.test else { return None };
        Some(NamePattern { alternative, filter, above: None })
    }
}

impl<'p> Patterns<'p> {
    /// `clause` is at `place` in the list that `positions` are about.
    pub(super) fn new(
        clause: &'p Clause,
        place: usize,
        positions: &'p [Position],
        names_apply: bool,
    ) -> Self {
        let mut in_folder = SmallVec::new();
        if clause.has_paths {
            let mut positions = positions.iter().filter(|it| it.clause == place).peekable();
            for (number, alternative) in clause.alternatives.iter().enumerate() {
                in_folder.extend(NamePattern::plain(alternative).filter(|_| names_apply));
                let position = positions.next_if(|position| position.alternative == number);
                if let Some((path, position)) = alternative.as_path().zip(position) {
                    let last_levels = path.file_filters(&position.progress);
                    in_folder.extend(last_levels.map(|(filter, above)| NamePattern {
                        alternative,
                        filter,
                        above: Some(above),
                    }));
                }
            }
        }
        Patterns { clause, in_folder }
    }

    pub fn len(&self) -> usize {
        if self.clause.has_paths { self.in_folder.len() } else { self.clause.alternatives.len() }
    }

    #[inline]
    pub fn get(&self, place: usize) -> NamePattern<'p> {
        let plain =
            || NamePattern::plain(&self.clause.alternatives[place]).expect("it has no paths");
        self.in_folder.get(place).copied().unwrap_or_else(plain)
    }

    pub fn iter(&self) -> impl Iterator<Item = NamePattern<'p>> {
        (0..self.len()).map(|place| self.get(place))
    }

    /// Removes from `missed` the entries that match. Those that have a `composed` name go by that.
    pub(super) fn take_long_names(
        &self,
        (entries, composed): (&Listing, Option<&Spellings>),
        missed: &mut Matches,
        mut accept: Option<Accept<'_>>,
        error: &mut Option<Error>,
    ) {
        let Some(composed) = composed else { return self.take(entries, missed, accept, error) };
        let mut composed_missed = composed.all();
        composed_missed.retain(|spelling| missed.contains(composed.of[spelling]));
        composed.of.iter().for_each(|&index| missed.set(index, false));
        self.take(
            entries,
            missed,
            accept.as_mut().map(|accept| &mut **accept as Accept<'_>),
            error,
        );

        let mut accept_composed = |place, spelling: usize| {
            accept.as_mut().is_none_or(|accept| accept(place, composed.of[spelling]))
        };
        self.take(&composed.names, &mut composed_missed, Some(&mut accept_composed), error);
        composed_missed.iter().for_each(|spelling| missed.insert(composed.of[spelling]));
    }

    /// Removes from `missed` the names that match. For each name, `accept` is asked about the
    /// patterns that match it, in order, until it agrees.
    pub(super) fn take(
        &self,
        names: &Listing,
        missed: &mut Matches,
        mut accept: Option<Accept<'_>>,
        error: &mut Option<Error>,
    ) {
        if let Some(lookup) = self.clause.lookup() {
            return self.look_up(lookup, names, missed, accept);
        }
        for (place, pattern) in self.iter().enumerate() {
            let mut hits = pattern.filter.matches(names, missed).unwrap_or_else(|undecided| {
                error.get_or_insert(undecided);
                pattern.filter.pattern.engine().matches_among(names.names(), missed.clone())
            });
            // A date that began in the folder's path can turn out to be impossible.
            if let Some(above) = pattern.above.filter(|_| !pattern.filter.value_types().is_empty())
            {
                let mut cells = Cells::default();
                hits.retain(|index| {
                    pattern.filter.read_values(names.name(index), above, &mut cells).is_ok()
                });
            }
            if let Some(accept) = &mut accept {
                hits.retain(|index| accept(place, index));
            }
            missed.remove_all(&hits);
        }
    }

    /// As `take`, trying each name only on the patterns that the index finds for it. A long clause
    /// is of plain patterns, which can't fail.
    fn look_up(
        &self,
        lookup: &Lookup,
        names: &Listing,
        missed: &mut Matches,
        mut accept: Option<Accept<'_>>,
    ) {
        /// So many names are looked up at a time, which bounds the pairs.
        const NAMES_AT_ONCE: usize = 4096;
        let pattern = |place: usize| &self.get(place).filter.pattern;
        let mut some = Arena::default();
        let mut pairs = Vec::new();
        for indices in missed.to_rows().chunks(NAMES_AT_ONCE) {
            some.clear();
            some.append(names.names(), indices);
            pairs.clear();
            lookup.index.find(&some, |name, group| {
                pairs.extend(
                    lookup.members[group as usize].iter().map(|&place| (name as usize, place)),
                );
            });
            for &place in &lookup.others {
                let hits = pattern(place).engine().matches_among(&some, Matches::all(some.len()));
                pairs.extend(hits.iter().map(|name| (name, place)));
            }
            pairs.sort_unstable();
            for &(name, place) in &pairs {
                let index = indices[name];
                if missed.contains(index)
                    && pattern(place).is_match(some.get(name))
                    && accept.as_mut().is_none_or(|accept| accept(place, index))
                {
                    missed.set(index, false);
                }
            }
        }
    }
}
