//! Reading the values from the names that matched, and applying the conditions on them.
//!
//! To match a template is to read its values. So where all values come from one template, the claim
//! keeps what it has read. Otherwise the names that matched are read again.

use std::borrow::Cow;

use super::candidates::ReadEarly;
use super::matching::Patterns;
use super::{Candidates, Filter};
use crate::listing::Arena;
use crate::normal_form::nfc;
use crate::pattern::Syntax;
use crate::plan::Role;
use crate::value::Cells;

/// Reads the values of one clause.
struct ClauseReader<'r> {
    place: usize,
    patterns: Patterns<'r>,
    /// For each pattern that has been used, the slots of its values.
    slots: Vec<Option<Vec<usize>>>,
    cells: Cells,
}

impl Filter<'_> {
    /// The last clause, if it is a single template and no other has values. An explanation goes the
    /// general way, which notes each reason.
    pub(super) fn only_template(&self, files: &Candidates<'_>) -> Option<Patterns<'_>> {
        let rules = self.name_rules();
        let (last, others) = rules.clauses.split_last()?;
        let has_all_values = last.has_values && others.iter().all(|clause| !clause.has_values);
        let is_plain = last.role == Role::Include && !rules.normalize && files.journal.is_none();
        let patterns = (has_all_values && is_plain).then(|| rules.patterns(others.len()))?;
        let is_one = patterns.len() == 1 && last.alternatives.len() == 1;
        (is_one && patterns.get(0).filter.pattern.syntax() == Syntax::Template).then_some(patterns)
    }

    /// Rejects the names that `template` doesn't match, and keeps the values of the others for
    /// [`read_values`](Self::read_values).
    pub(super) fn claim_and_read(&self, template: &Patterns<'_>, files: &mut Candidates<'_>) {
        let pattern = template.get(0);
        let above = pattern.above.unwrap_or(Cells::NONE);
        let entries = &*files.entries;
        let mut claimed =
            pattern.filter.pattern.prefilter().matches_among(entries.names(), files.alive.clone());
        let mut wanted = claimed.clone();
        // The slots are in the template's own order, since it is the only pattern with values.
        let mut columns = vec![Arena::default(); self.rules.values.slots.len()];
        let mut cells = Cells::default();
        wanted.retain(|index| {
            if !matches!(pattern.filter.read(entries.name(index), above, &mut cells), Ok(true)) {
                claimed.set(index, false);
                return false;
            }
            let is_wanted =
                self.conditions.iter().all(|it| it.allowed.contains(cells.get(it.slot)));
            if is_wanted {
                for (slot, column) in columns.iter_mut().enumerate() {
                    column.push_with(|bytes| cells.append_to(slot, bytes));
                }
            }
            is_wanted
        });
        files.alive = claimed;
        files.read_early = Some(Box::new(ReadEarly { wanted, columns }));
    }

    /// Rejects the files that fail a condition, and gives the others their columns of values.
    pub(super) fn read_values(&self, files: &mut Candidates<'_>) {
        if let Some(early) = files.read_early.take() {
            return keep_wanted(files, *early);
        }
        let rules = self.name_rules();
        let values = &self.rules.values;
        let with_values = (0..rules.clauses.len()).filter(|&place| rules.clauses[place].has_values);
        let mut readers: Vec<_> = with_values
            .map(|place| {
                let patterns = rules.patterns(place);
                ClauseReader {
                    place,
                    slots: vec![None; patterns.len()],
                    patterns,
                    cells: Cells::default(),
                }
            })
            .collect();
        let mut columns = vec![Arena::default(); values.slots.len()];
        // For each slot, the reader and the index in its cells.
        let mut found = vec![None; columns.len()];

        let mut passed = files.alive.clone();
        let mut journal = files.journal.take();
        passed.retain(|index| {
            let name = files.entries.name(index);
            let name = if rules.normalize { nfc(name) } else { Cow::Borrowed(name) };
            found.fill(None);
            for (number, reader) in readers.iter_mut().enumerate() {
                let taker = files.taker(reader.place, index);
                let pattern = reader.patterns.get(taker);
                let slots = reader.slots[taker].get_or_insert_with(|| {
                    let types = pattern.alternative.value_types();
                    types.iter().map(|(name, _)| values.checked_slot(name)).collect()
                });
                let above = pattern.above.unwrap_or(Cells::NONE);
                if !slots.is_empty()
                    && pattern.filter.read_values(&name, above, &mut reader.cells).is_ok()
                {
                    let read =
                        slots.iter().enumerate().filter(|it| !reader.cells.get(it.0).is_empty());
                    read.for_each(|(at, &slot)| found[slot] = Some((number, at)));
                }
            }
            let cell = |slot: usize| {
                found[slot].map_or(&[][..], |(reader, at)| readers[reader].cells.get(at))
            };
            let Some(failed) =
                self.conditions.iter().find(|it| !it.allowed.contains(cell(it.slot)))
            else {
                columns.iter_mut().enumerate().for_each(|(slot, column)| column.push(cell(slot)));
                return true;
            };
            if let Some(journal) = &mut journal {
                let value = values.slots[failed.slot].kind.decode(cell(failed.slot));
                journal.note(failed.failed_by(value).into(), [files.row(index)]);
            }
            false
        });
        files.journal = journal;
        files.alive = passed;
        files.compact().set_values(columns);
    }
}

fn keep_wanted(files: &mut Candidates<'_>, ReadEarly { wanted, mut columns }: ReadEarly) {
    files.alive.remove_all(&files.alive.clone().without(&wanted));
    // Other rules may have rejected some of the files since they were read.
    if files.alive.len() < wanted.len() {
        let left = wanted.iter().enumerate().filter(|(_, index)| files.alive.contains(*index));
        let places: Vec<usize> = left.map(|(place, _)| place).collect();
        for column in &mut columns {
            let all = std::mem::take(column);
            column.append(&all, &places);
        }
    }
    files.compact().set_values(columns);
}
