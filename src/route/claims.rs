//! Which files of a folder several sources of a set want, and which none does.

use std::mem::replace;
use std::sync::Arc;

use super::Examined;
use crate::collect::Contested;
use crate::filter::kind_rule;
use crate::folder::Folder;
use crate::listing::{Listing, Matches, is_bad_name};
use crate::order::rows_by_name;

const NOBODY: u32 = u32::MAX;

/// A source *claims* the files that it wants, whether or not it takes them in this run.
pub(super) struct Claims {
    /// The latest source to claim each row.
    claimants: Vec<u32>,
    /// A row and a source, for each claim on a file that has several.
    contested: Vec<(usize, usize)>,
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
            claimants: vec![NOBODY; rows],
            contested: Vec::new(),
            not_markers: Matches::all(rows),
        }
    }

    pub fn note(
        &mut self,
        source: usize,
        files: impl Iterator<Item = usize>,
        markers: impl Iterator<Item = usize>,
    ) {
        files.for_each(|row| match replace(&mut self.claimants[row], source as u32) {
            NOBODY => {}
            earlier => self.contested.extend([(row, earlier as usize), (row, source)]),
        });
        markers.for_each(|row| self.not_markers.set(row, false));
    }

    /// The rows that no source claims.
    pub fn unclaimed(&self) -> Matches {
        let mut unclaimed = self.not_markers.clone();
        for (word, claimants) in unclaimed.words_mut().iter_mut().zip(self.claimants.chunks(64)) {
            *word &= claimants.iter().rfold(0, |free, &by| free << 1 | u64::from(by == NOBODY));
        }
        unclaimed
    }

    /// The contested files, and the unclaimed entries that are files or may be.
    pub fn into_files(mut self, entries: &Listing, examined: &Examined) -> (Contested, Listing) {
        let mut unclaimed = self.unclaimed();
        if entries.other_kinds() > 0 || !examined.rows.is_empty() {
            unclaimed.retain(|row| kind_rule(examined.entry(entries, row).kind()).is_none());
        }
        if entries.find_bad_name(&unclaimed).is_some() {
            unclaimed.retain(|row| !is_bad_name(entries.name(row)));
        }

        self.contested.sort_unstable();
        self.contested.dedup();
        let by_file: Vec<_> = self.contested.chunk_by(|a, b| a.0 == b.0).collect();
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
