//! Is it wanted? The rules that need no more than the listing, so that they save lookups.

use super::matching::{Accept, Patterns};
use super::{Candidates, Filter};
use crate::error::ErrorKind;
use crate::plan::Role;
use crate::verdict::Rule;

impl Filter<'_> {
    pub fn want_by_name(&self, files: &mut Candidates<'_>) {
        if let Some(rule) = &self.cursor.closed_by {
            return files.reject(&files.alive.clone(), || rule.clone());
        }
        self.apply_exclusions(files);
        self.reject_all_but_files(files);
        if let Some(index) = files.entries.find_bad_name(&files.alive) {
            let name = files.entries.entry(index).name().into_owned();
            files.fail(ErrorKind::BadName { folder: (*self.folder.location).clone(), name });
            return files.alive.clear();
        }
        if !self.rules.values.slots.is_empty() {
            self.read_values(files);
        }
        for keep in &self.rules.options.name_tests {
            files.reject_if(|entry, _| !(keep.0)(&entry.name()), |_, _| Rule::Closure);
        }
        if let Some(ambiguous) = files.ambiguity.take().filter(|_| !files.alive.is_empty()) {
            files.fail(ambiguous);
        }
    }

    fn apply_exclusions(&self, files: &mut Candidates<'_>) {
        let exclusions = &self.rules.exclusions;
        let composed =
            files.composed_names(self.rules.options.normalizes() && !exclusions.is_empty());
        for (place, clause) in exclusions.iter().enumerate() {
            let patterns = Patterns::new(clause, place, &self.cursor.excluded, true);
            let mut journal = files.journal.take();
            let mut note = journal.as_mut().map(|journal| {
                |pattern: usize, index: usize| {
                    let rule = match clause.role {
                        Role::Temporary => Rule::Temporary,
                        Role::Marker => Rule::IsMarker,
                        _ => Rule::Excluded {
                            pattern: patterns.get(pattern).alternative.label.clone(),
                        },
                    };
                    journal.note(rule.into(), [files.row(index)]);
                    true
                }
            });
            let mut kept = files.alive.clone();
            let accept = note.as_mut().map(|note| note as Accept<'_>);
            patterns.take_long_names(
                (&files.entries, composed.as_ref()),
                &mut kept,
                accept,
                &mut None,
            );
            files.alive = kept;
            files.journal = journal;
        }
    }
}
