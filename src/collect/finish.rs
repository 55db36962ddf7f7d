//! The last rules: readiness, the expected count, receipts and the limit.

use std::sync::Arc;

use super::collector::sort_rows;
use super::{Collector, Selection};
use crate::error::{Error, ErrorKind, Sought};
use crate::plan::Source;
use crate::verdict::{Rejection, Rule};

/// What became of a source.
pub(crate) struct Collected {
    /// After an error it is not whole, and only an explanation may read it.
    pub selection: Selection,
    pub error: Option<Error>,
}

impl Collected {
    pub fn into_result(self) -> Result<Selection, Error> {
        self.error.map_or(Ok(self.selection), Err)
    }
}

impl Collector<'_> {
    /// The files have been [chosen](Self::choose), and the caller asked which are loaded. The source
    /// is at `place` among `sources`.
    pub fn finish(mut self, sources: &Arc<[Source]>, place: usize) -> Collected {
        let options = &self.rules().options;
        let gap =
            if options.waits_for_others() && !self.has_failed() { self.hold_back() } else { None };
        if self.table.notes().waits.given() > 0 {
            let waits = |row| self.table.waits(row).cloned();
            let waiting = self.order.extract_if(.., |row| self.table.waits(*row).is_some());
            let waiting = waiting.filter_map(|row| Some((row, waits(row)?)));
            self.skipped.extend(waiting.filter(|_| self.keeping.skipped));
        }
        let error =
            self.failure.take().map(|failure| failure.error).or_else(|| self.missed_count());
        if self.loaded.given() > 0 {
            let loaded = std::mem::take(&mut self.loaded);
            self.skip_if(|row| loaded.get(row), |_| Rule::AlreadyLoaded.into());
        }
        let (limit, rule) = match error {
            Some(_) => (0, Rule::SourceFailed),
            None => (options.limit.unwrap_or(usize::MAX), Rule::PastLimit),
        };
        if self.keeping.skipped {
            let past_limit = self.order.iter().skip(limit);
            self.skipped.extend(past_limit.map(|&row| (row, rule.clone().into())));
        }
        self.order.truncate(limit);

        let repeated = if self.rules().parts.len() > 1 { self.add_repeats() } else { Vec::new() };
        let Collector { table, order, skipped, .. } = self;
        let selection = Selection {
            source: Some((sources.clone(), place)),
            table,
            order,
            repeated,
            skipped,
            gap,
            overlaps: None,
        };
        Collected { selection, error }
    }

    /// Skips the rows for which `fails` is true. `reason` is asked only if the selection is to say.
    pub(super) fn skip_if(
        &mut self,
        fails: impl Fn(usize) -> bool,
        reason: impl Fn(usize) -> Rejection,
    ) {
        let skipped = self.order.extract_if(.., |row| fails(*row));
        self.skipped.extend(skipped.filter(|_| self.keeping.skipped).map(|row| (row, reason(row))));
    }

    fn missed_count(&self) -> Option<Error> {
        let expected = self.rules().options.expect_count?;
        let found = self.tally.as_ref().map_or(self.order.len(), |tally| tally.count());
        if expected.allows(found) {
            return None;
        }
        let sought = self
            .rules()
            .parts
            .iter()
            .map(|part| Sought { folder: part.address.as_typed(), patterns: part.labels() });
        let is_exact = self.tally.as_ref().is_none_or(|tally| tally.is_exact());
        Some(ErrorKind::Count { expected, sought: sought.collect(), found, is_exact }.into())
    }

    /// Adds a row for each further part that named a taken file, and returns these rows in order.
    fn add_repeats(&mut self) -> Vec<usize> {
        let repeats = &self.table.notes().repeats;
        let repeats = self.order.iter().flat_map(|&row| {
            repeats.peek(row).into_iter().flatten().map(move |origin| (row, origin.clone()))
        });
        let (rows, origins): (Vec<_>, Vec<_>) = repeats.unzip();
        let start = self.table.entries.len();
        let copies = self.table.entries.gather(&rows);
        if !rows.is_empty() {
            Arc::make_mut(&mut self.table.entries).append(&copies, &Vec::from_iter(0..rows.len()));
        }
        (start..).zip(&origins).for_each(|(row, origin)| self.table.set_origin(row, 1, origin));
        let mut repeated = Vec::from_iter(start..start + rows.len());
        sort_rows(&self.table, self.rules(), &mut repeated);
        repeated
    }
}
