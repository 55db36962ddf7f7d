//! Which files of a folder several sources of a set want, and which none does.

use std::sync::Arc;

use super::Examined;
use crate::collect::Contested;
use crate::filter::kind_rule;
use crate::folder::Folder;
use crate::listing::{Listing, Matches, is_bad_name};
use crate::order::rows_by_name;

/// A source *claims* the files that it wants, whether or not it takes them in this run.
pub(super) struct Claims {
    /// The row of each claim, source after source. They are read only if a file is contested.
    rows: Vec<usize>,
    /// Each source, and where its claims end.
    sources: Vec<(usize, usize)>,
    claimed: Matches,
    contested: Matches,
    /// The rows that are not the marker of a claimed file.
    not_markers: Matches,
}

/// The files of one folder that don't have exactly one source.
pub(crate) struct Leftovers {
    pub folder: Arc<Folder>,
    pub folder_id: usize,
    pub contested: Contested,
    pub unclaimed: Listing,
}

impl Claims {
    pub fn new(rows: usize) -> Claims {
        Claims {
            rows: Vec::with_capacity(rows),
            sources: Vec::new(),
            claimed: Matches::none(rows),
            contested: Matches::none(rows),
            not_markers: Matches::all(rows),
        }
    }

    pub fn note(
        &mut self,
        source: usize,
        files: impl Iterator<Item = usize>,
        markers: impl Iterator<Item = usize>,
    ) {
        files.for_each(|row| {
            if self.claimed.contains(row) {
                self.contested.insert(row);
            }
            self.claimed.insert(row);
            self.rows.push(row);
        });
        self.sources.push((source, self.rows.len()));
        markers.for_each(|row| self.not_markers.set(row, false));
    }

    /// The rows that no source claims.
    pub fn unclaimed(&self) -> Matches {
        self.not_markers.clone().without(&self.claimed)
    }

    /// A row and a source for each claim on a file that has several, in order.
    fn contests(&self) -> Vec<(usize, usize)> {
        let mut contests = Vec::new();
        if self.contested.is_empty() {
            return contests;
        }
        let mut start = 0;
        for &(source, end) in &self.sources {
            let rows = self.rows[start..end].iter().filter(|&&row| self.contested.contains(row));
            contests.extend(rows.map(|&row| (row, source)));
            start = end;
        }
        contests.sort_unstable();
        contests
    }

    /// The contested files, and the unclaimed entries that are files or may be.
    pub fn into_files(self, entries: &Listing, examined: &Examined) -> (Contested, Listing) {
        let mut unclaimed = self.unclaimed();
        if entries.other_kinds() > 0 || !examined.rows.is_empty() {
            unclaimed.retain(|row| kind_rule(examined.entry(entries, row).kind()).is_none());
        }
        if entries.find_bad_name(&unclaimed).is_some() {
            unclaimed.retain(|row| !is_bad_name(entries.name(row)));
        }

        let contests = self.contests();
        let by_file: Vec<_> = contests.chunk_by(|a, b| a.0 == b.0).collect();
        let files = entries.gather(&by_file.iter().map(|claims| claims[0].0).collect::<Vec<_>>());
        let order = rows_by_name(&files).0;
        let sources = order.iter().map(|&file| by_file[file].iter().map(|claim| claim.1).collect());
        let contested = Contested { files: files.gather(&order), sources: sources.collect() };
        (contested, entries.gather(&unclaimed.to_rows()))
    }
}

impl Leftovers {
    pub fn is_empty(&self) -> bool {
        self.contested.files.is_empty() && self.unclaimed.is_empty()
    }
}
