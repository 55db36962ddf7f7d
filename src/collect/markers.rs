//! Finding the done markers of a folder's files.

use std::sync::OnceLock;

use foldhash::HashMap;

use crate::case::folded;
use crate::filter::Candidates;
use crate::listing::Listing;
use crate::pattern::Pattern;
use crate::plan::DoneMarker;

/// The markers of one folder that have one suffix, by the *stem* that stands before it.
pub(crate) struct MarkerIndex<'f> {
    folder: &'f Listing,
    by_stem: HashMap<&'f [u8], usize>,
    /// The next row with the same stem, where a marker was listed twice or in two cases.
    twins: HashMap<usize, usize>,
    /// Only an explanation needs it.
    by_folded_stem: OnceLock<HashMap<Vec<u16>, usize>>,
}

/// A file, and an entry that is named as its marker.
#[derive(Clone, Copy)]
pub(crate) struct MarkerMatch {
    pub file_row: usize,
    pub marker_row: usize,
    pub stem_len: usize,
}

impl<'f> MarkerIndex<'f> {
    /// `names` matches the markers, all of which end in `suffix`.
    pub fn new(folder: &'f Listing, names: &Pattern, suffix: &str) -> Self {
        let rows = names.matches(folder);
        let mut by_stem = HashMap::with_capacity_and_hasher(rows.len(), Default::default());
        let mut twins = HashMap::default();
        let suffix_chars = suffix.chars().count();
        for row in rows.iter() {
            let name = folder.name(row);
            // By characters, as a letter's two cases can differ in their number of bytes.
            let mut starts = (0..name.len()).rev().filter(|&at| name[at] & 0xC0 != 0x80);
            let stem = &name[..starts.nth(suffix_chars - 1).unwrap_or(0)];
            twins.extend(by_stem.insert(stem, row).map(|twin| (row, twin)));
        }
        MarkerIndex { folder, by_stem, twins, by_folded_stem: OnceLock::new() }
    }

    /// The markers of all `files`, in the order of the files' rows.
    pub fn find(&self, files: &Candidates<'_>, marker: &DoneMarker) -> Vec<MarkerMatch> {
        let mut found = Vec::new();
        for index in files.alive.iter() {
            let file_row = files.row(index);
            marker.stems(files.entries.name(index), |stem| {
                let first = self.by_stem.get(stem).copied();
                let rows = std::iter::successors(first, |row| self.twins.get(row).copied());
                found.extend(rows.map(|marker_row| MarkerMatch {
                    file_row,
                    marker_row,
                    stem_len: stem.len(),
                }));
            });
        }
        found
    }

    /// A marker that would be that of `name`, but for the letter case of its stem.
    pub(super) fn in_other_case(&self, name: &[u8], marker: &DoneMarker) -> Option<String> {
        let fold = |stem: &[u8]| folded(&String::from_utf8_lossy(stem));
        let by_folded_stem = self.by_folded_stem.get_or_init(|| {
            let mut stems: Vec<_> = self.by_stem.iter().collect();
            stems.sort_unstable();
            stems.into_iter().map(|(stem, &row)| (fold(stem), row)).collect()
        });
        let mut found = None;
        marker.stems(name, |stem| {
            let is_missing = !self.by_stem.contains_key(stem);
            found = found.or_else(|| by_folded_stem.get(&fold(stem)).filter(|_| is_missing));
        });
        Some(self.folder.entry(*found?).name().into_owned())
    }
}
