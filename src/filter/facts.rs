//! Is it wanted? The rules that read an entry's kind, size and time.

use super::{Candidates, Filter};
use crate::listing::{EntryKind, EntryRef, Nanos};
use crate::verdict::{Figures, Rejection, Rule};

/// Why an entry of this kind is no file to load. `None` if it is one, or may turn out to be.
pub(crate) fn kind_rule(kind: EntryKind) -> Option<Rule> {
    match kind {
        EntryKind::File | EntryKind::Unknown => None,
        EntryKind::Folder | EntryKind::Other => Some(Rule::NotAFile),
        EntryKind::DanglingLink => Some(Rule::DanglingLink),
        EntryKind::Vanished => Some(Rule::Vanished),
    }
}

impl Filter<'_> {
    /// The candidates have all that [`Rules::fields`](crate::plan::Rules::fields) asks for.
    pub fn want_by_facts(&self, files: &mut Candidates<'_>) {
        let options = &self.rules.options;
        self.reject_all_but_files(files);
        let by_size = |rule, bound, file: EntryRef<'_>| {
            Rejection::with_figures(rule, Figures::Size { size: file.size().unwrap_or(0), bound })
        };
        if let Some(min) = options.min_size {
            files.reject_if(
                |file, _| file.size() < Some(min),
                |file, _| by_size(Rule::TooSmall, min, file),
            );
        }
        if let Some(max) = options.max_size {
            files.reject_if(
                |file, _| file.size() > Some(max),
                |file, _| by_size(Rule::TooLarge, max, file),
            );
        }
        let by_time = |rule, bound, file: EntryRef<'_>| {
            Rejection::with_figures(
                rule,
                Figures::OutsideWindow { by: file.nanos().distance(bound) },
            )
        };
        if let Some(since) = options.modified_since.map(Nanos::from) {
            files.reject_if(
                |file, _| file.nanos() < since,
                |file, _| by_time(Rule::BeforeWindow, since, file),
            );
        }
        if let Some(end) = options.modified_before.map(Nanos::from) {
            files.reject_if(
                |file, _| file.nanos() >= end,
                |file, _| by_time(Rule::AfterWindow, end, file),
            );
        }
        if let Some(bound) = options.max_age {
            let earliest = self.now.before(bound);
            let age =
                |file: EntryRef<'_>| Figures::Age { age: file.nanos().distance(self.now), bound };
            files.reject_if(
                |file, _| file.nanos() < earliest,
                |file, _| Rejection::with_figures(Rule::TooOld, age(file)),
            );
        }
        for keep in &options.file_tests {
            files.reject_if(|file, _| !(keep.0)(file), |_, _| Rule::Closure);
        }
    }

    /// This runs before the lookups, to spare them, and again on what they have found.
    pub(super) fn reject_all_but_files(&self, files: &mut Candidates<'_>) {
        if files.entries.is_plain() {
            return;
        }
        let is_hidden = |entry: EntryRef<'_>| self.rules.skip_hidden && entry.is_hidden();
        files.reject_if(
            |entry, _| {
                is_hidden(entry) || !matches!(entry.kind(), EntryKind::File | EntryKind::Unknown)
            },
            |entry, _| {
                kind_rule(entry.kind()).filter(|_| !is_hidden(entry)).unwrap_or(Rule::Hidden)
            },
        );
    }
}
