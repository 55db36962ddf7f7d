//! Reading the values from the names that matched, and applying the conditions on them.

use std::borrow::Cow;

use super::matching::Patterns;
use super::{Candidates, Filter};
use crate::listing::Arena;
use crate::normal_form::nfc;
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
    /// Rejects the files that fail a condition, and gives the others their columns of values.
    pub(super) fn read_values(&self, files: &mut Candidates<'_>) {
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
        files.compact().values = columns;
    }
}
