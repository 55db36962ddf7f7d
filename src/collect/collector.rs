//! Gathering a source's wanted files, folder by folder.

use std::sync::Arc;

use foldhash::HashMap;

use super::table::Table;
use super::tally::Tally;
use super::{Origin, Readiness, Receipt};
use crate::compact_sort::CompactSort;
use crate::error::Error;
use crate::filter::{Candidates, Entries};
use crate::folder::Folder;
use crate::listing::{Column, Matches, drop_repeats, may_repeat};
use crate::location::Location;
use crate::order::Cutoff;
use crate::plan::{Rules, Source};
use crate::verdict::Rejection;

/// Under a limit, at least this many receipts are gathered before the caller is asked about them.
const RECEIPTS_AT_ONCE: usize = 4096;

/// What a run needs to know about the files that it won't take.
#[derive(Clone, Copy)]
pub(crate) struct Keeping {
    /// The selection is to say which files were skipped, and why.
    pub skipped: bool,
    /// The caller will be asked which files are loaded.
    pub receipts: bool,
}

/// By row, the further parts of a source that name a file.
pub(crate) type Repeats = HashMap<usize, Vec<Origin>>;

pub(crate) struct Collector<'s> {
    pub(super) source: &'s Source,
    pub(super) keeping: Keeping,
    pub(super) table: Table,
    /// The rows that are in the running.
    pub(super) order: Vec<usize>,
    is_sorted: bool,
    pub(super) skipped: Vec<(usize, Rejection)>,
    /// The caller has been asked about the rows before this one.
    asked: usize,
    pub(super) loaded: Column<bool>,
    /// The limit, if the files past it can be forgotten along the way.
    prunes_to: Option<usize>,
    cutoff: Option<Box<Cutoff>>,
    pub(super) tally: Option<Box<Tally>>,
    pub(super) failure: Option<Box<Failure>>,
}

pub(super) struct Failure {
    /// Of several errors, that of the least part and folder counts, whichever came first.
    /// `None` is for an error of the whole source.
    rank: Option<(usize, Box<[u8]>)>,
    pub error: Error,
}

impl<'s> Collector<'s> {
    pub fn new(source: &'s Source, keeping: Keeping) -> Self {
        let options = &source.rules.options;
        let prunes_to = options.limit.filter(|_| !keeping.skipped && !options.compares_files());
        Collector {
            source,
            keeping,
            table: Table::default(),
            order: Vec::new(),
            is_sorted: true,
            skipped: Vec::new(),
            asked: 0,
            loaded: Column::new(),
            prunes_to,
            cutoff: None,
            tally: prunes_to.and(options.expect_count).map(|count| Box::new(Tally::new(count))),
            failure: None,
        }
    }

    pub(super) fn rules(&self) -> &'s Rules {
        &self.source.rules
    }

    /// Notes an error that `part` met in `folder`.
    pub fn fail(&mut self, part: usize, folder: &Folder, error: Error) {
        self.keep_least(Box::new(Failure { rank: Some((part, folder.relative.clone())), error }));
    }

    /// Notes an error of the whole source, which outranks any other.
    pub fn fail_wholly(&mut self, error: Error) {
        self.keep_least(Box::new(Failure { rank: None, error }));
    }

    fn keep_least(&mut self, failure: Box<Failure>) {
        if self.failure.as_ref().is_none_or(|earlier| failure.rank < earlier.rank) {
            self.failure = Some(failure);
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Whether nothing in `folder` can change the source's error any more.
    pub fn has_failed_by(&self, part: usize, folder: &Folder) -> bool {
        let is_earlier =
            |(failed, path): &(usize, Box<[u8]>)| (*failed, path) <= (part, &folder.relative);
        self.failure.as_ref().is_some_and(|failure| failure.rank.as_ref().is_none_or(is_earlier))
    }

    /// Adds the wanted files of one batch.
    pub fn add(
        &mut self,
        origin: &Origin,
        files: &mut Candidates<'_>,
        mut readiness: Readiness<'_, '_>,
        repeats: Option<&Repeats>,
    ) {
        let all_markers = readiness.markers;
        if readiness.has_rules() && self.prunes_to.is_some() {
            // A file that waits must neither be counted nor set the cutoff.
            let mut ready = files.alive.clone();
            ready.retain(|index| {
                readiness.state_of(files.entries.entry(index), files.row(index)).waits.is_none()
            });
            files.alive = ready;
        }
        if let Some(tally) = &mut self.tally {
            tally.add(origin.folder_id, files.alive.iter().map(|index| files.entries.name(index)));
        }
        for share in self.shares(files).into_iter().flatten() {
            files.alive = share;
            if let Some(cutoff) = &self.cutoff {
                cutoff.narrow(&files.entries, &mut files.alive);
            }
            readiness.markers = all_markers;
            self.append(origin, files, &mut readiness, repeats);
            if self.is_crowded() && !self.keeping.receipts {
                self.prune();
            }
        }
    }

    /// Under a limit, a sample goes first. It sets a cutoff that few of the other files pass, even
    /// if they come sorted.
    fn shares(&self, files: &mut Candidates<'_>) -> [Option<Matches>; 2] {
        let all = std::mem::replace(&mut files.alive, Matches::none(0));
        let Some(limit) = self.prunes_to.filter(|_| !self.keeping.receipts) else {
            return [Some(all), None];
        };
        let spread = if self.cutoff.is_some() { limit.saturating_mul(4) } else { all.len() };
        let sample = all.sample(spread.saturating_mul(limit).isqrt());
        let rest = all.without(&sample);
        [Some(sample), Some(rest)]
    }

    fn append(
        &mut self,
        origin: &Origin,
        files: &mut Candidates<'_>,
        readiness: &mut Readiness<'_, '_>,
        repeats: Option<&Repeats>,
    ) {
        let rules = self.rules();
        let start = self.table.entries.len();
        let mut indices = files.alive.to_rows();
        let has_notes = readiness.has_rules()
            || self.keeping.skipped
            || !files.taken_by.is_empty()
            || repeats.is_some();
        if has_notes {
            self.take_notes(files, &mut indices, readiness, repeats);
        }
        if indices.is_empty() {
            return;
        }
        if start + indices.len() > u32::MAX as usize {
            return self.fail_wholly(too_many_files());
        }
        self.is_sorted = false;
        let table = &mut self.table;
        table.set_origin(start, indices.len(), origin);

        let is_all = start == 0
            && !has_notes
            && rules.parts.len() == 1
            && !rules.reads_tree
            && rules.options.limit.is_none();
        if let Some(shared) = files.shared.filter(|it| is_all && it.len() <= u32::MAX as usize) {
            table.entries = shared.clone();
            self.order = indices;
            return;
        }
        match &mut files.entries {
            Entries::Copy(all) if start == 0 && all.len() == indices.len() => {
                table.entries = Arc::new(std::mem::take(all));
            }
            entries if start == 0 => table.entries = Arc::new(entries.gather(&indices)),
            entries => Arc::make_mut(&mut table.entries).append(entries, &indices),
        }
        let rows = start..start + indices.len();
        if self.order.is_empty() {
            indices.clear();
            self.order = indices;
        }
        self.order.extend(rows);
    }

    /// Makes the notes for the files at `indices`, which are to be the table's next rows. Removes
    /// those that wait, unless some rule has to see them.
    fn take_notes(
        &mut self,
        files: &Candidates<'_>,
        indices: &mut Vec<usize>,
        readiness: &mut Readiness<'_, '_>,
        repeats: Option<&Repeats>,
    ) {
        let options = &self.rules().options;
        let keeps_waiting = self.keeping.skipped || options.compares_files();
        let mut next_row = self.table.entries.len();
        let notes = self.table.notes_mut();
        let mut taken_by = files.taken_by.iter().peekable();
        indices.retain(|&index| {
            let row = files.row(index);
            let state = readiness.state_of(files.entries.entry(index), row);
            if let Some(rejection) = state.waits {
                if !keeps_waiting {
                    return false;
                }
                notes.waits.set(next_row, Some(Box::new(rejection)));
            }
            if let Some((marker, setting)) = state.marker.zip(options.done_marker.as_ref()) {
                notes.set_marker(next_row, marker, &setting.suffix);
            }
            while taken_by.next_if(|it| it.0 < row).is_some() {}
            if let Some((_, taken_by)) = taken_by.next_if(|it| it.0 == row) {
                notes.taken_by.set(next_row, taken_by.clone());
            }
            if let Some(origins) = repeats.and_then(|repeats| repeats.get(&row)) {
                notes.repeats.set(next_row, origins.clone());
            }
            if self.keeping.skipped {
                notes.listed_rows.set(next_row, row);
            }
            next_row += 1;
            true
        });
    }

    /// Takes over what another collector of the same source has found.
    pub fn merge(&mut self, mut other: Collector<'s>) {
        if self.order.len() < other.order.len() {
            std::mem::swap(self, &mut other);
        }
        let start = self.table.entries.len();
        if start + other.order.len() > u32::MAX as usize {
            self.fail_wholly(too_many_files());
        } else if !other.order.is_empty() {
            self.table.append(&other.table, &other.order);
            self.order.extend(start..start + other.order.len());
            self.is_sorted = false;
        }
        self.tally.iter_mut().zip(other.tally).for_each(|(tally, other)| tally.merge(*other));
        other.failure.into_iter().for_each(|failure| self.keep_least(failure));
    }

    /// Whether so many files lie past the limit that it pays to [`prune`](Self::prune).
    pub fn is_crowded(&self) -> bool {
        let least = if self.keeping.receipts { RECEIPTS_AT_ONCE } else { 0 };
        let held = self.table.entries.len();
        self.prunes_to.is_some_and(|limit| held / 2 > limit && held > least)
    }

    /// Forgets the files that are loaded or past the limit. The caller has been asked about all.
    pub fn prune(&mut self) {
        let limit = self.prunes_to.unwrap_or(usize::MAX);
        self.sort();
        let loaded = std::mem::take(&mut self.loaded);
        self.order.retain(|&row| !loaded.get(row));
        self.order.truncate(limit);
        self.table = self.table.gather(&self.order);
        self.order = (0..self.order.len()).collect();
        self.asked = self.order.len();

        let rules = self.rules();
        let last = self.table.entries.iter().next_back();
        let last = last.filter(|_| self.order.len() == limit && !rules.sorts_part_by_part);
        self.cutoff =
            last.and_then(|last| rules.sorter.cutoff(last, rules.reads_tree)).map(Box::new);
    }

    /// Brings the files into the source's order, each once.
    pub fn sort(&mut self) {
        if !std::mem::replace(&mut self.is_sorted, true) {
            let table = &self.table;
            let file = |row| (table.origin(row).folder_id, table.entries.name(row));
            // An order by name shows repeats as ties. For any other they are sought before the sort,
            // while the names can still be read in the order in which they lie.
            let is_by_name = self.rules().sorter.is_by_name();
            let seems_repeated = !is_by_name && may_repeat(&self.order, file);
            let has_ties = sort_rows(table, &self.source.rules, &mut self.order);
            if seems_repeated || is_by_name && has_ties && may_repeat(&self.order, file) {
                drop_repeats(&mut self.order, file);
            }
        }
    }

    /// The rows of which it matters whether they are loaded, and isn't known yet.
    pub fn rows_to_ask(&self) -> Vec<usize> {
        let asks_waiting = self.rules().options.waits_for_others();
        let matters =
            |&row: &usize| row >= self.asked && (asks_waiting || self.table.waits(row).is_none());
        self.order.iter().copied().filter(matters).collect()
    }

    pub fn receipt(&self, row: usize) -> Receipt {
        Receipt::new(self.source, self.table.origin(row), self.table.entries.entry(row))
    }

    /// The receipts that a row may have been given before it got the one of `today`.
    pub fn earlier_receipts(&self, row: usize, today: &Receipt) -> Vec<Receipt> {
        today.earlier_forms(self.source, self.table.origin(row), self.table.entries.entry(row))
    }

    pub fn location(&self, row: usize) -> Location {
        self.table.origin(row).folder.location.join(self.table.entries.name(row))
    }

    /// For each file of `part` so far, the entry of the part's own folder that is the file or holds it.
    pub fn top_level_names(&self, part: usize) -> impl Iterator<Item = &[u8]> {
        self.order.iter().filter_map(move |&row| {
            let origin = Some(self.table.origin(row)).filter(|origin| origin.part == part)?;
            Some(origin.folder.levels().next().unwrap_or_else(|| self.table.entries.name(row)))
        })
    }

    pub fn note_loaded(&mut self, row: usize) {
        self.loaded.set(row, true);
    }
}

/// Sorts `rows` into the order of `rules`. Returns whether any two tie on every key.
pub(super) fn sort_rows(table: &Table, rules: &Rules, rows: &mut [usize]) -> bool {
    let sort = |rows: &mut [usize]| !table.sort(&rules.sorter, rows, rules.reads_tree).is_empty();
    if !rules.sorts_part_by_part {
        return sort(rows);
    }
    let part = |row: usize| table.origin(row).part;
    rows.compact_sort_by_key(|&row| part(row));
    rows.chunk_by_mut(|&a, &b| part(a) == part(b)).fold(false, |ties, part| sort(part) | ties)
}

fn too_many_files() -> Error {
    Error::setting("limit", "none", "more than 4,294,967,295 files are selected; set a limit")
}
