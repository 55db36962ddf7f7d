//! Finding the done markers of a folder's files.

use std::hash::BuildHasher;
use std::iter::successors;
use std::sync::OnceLock;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use crate::case::folded;
use crate::compact_sort::CompactSort;
use crate::filter::Candidates;
use crate::listing::{Listing, Matches};
use crate::pattern::Pattern;
use crate::plan::DoneMarker;

/// The markers of one folder that have one suffix. A marker's *stem* is what stands before that.
pub(crate) struct MarkerIndex<'f> {
    folder: &'f Listing,
    rows: Matches,
    suffix_chars: usize,
    /// All the markers, if so many readers will ask that they had better share one table.
    shared: Option<ByStem<'f>>,
    /// Only an explanation needs it.
    by_folded_stem: OnceLock<HashMap<Vec<u16>, usize>>,
}

#[derive(Default)]
struct ByStem<'f> {
    rows: HashMap<&'f [u8], usize>,
    /// The next row with the same stem, where a marker was listed twice or in two cases.
    twins: HashMap<usize, usize>,
}

impl<'f> FromIterator<(&'f [u8], usize)> for ByStem<'f> {
    fn from_iter<I: IntoIterator<Item = (&'f [u8], usize)>>(markers: I) -> Self {
        let markers = Vec::from_iter(markers);
        let mut table = ByStem::default();
        table.rows.reserve(markers.len());
        for (stem, row) in markers {
            table.twins.extend(table.rows.insert(stem, row).map(|twin| (row, twin)));
        }
        table
    }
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
    pub fn new(folder: &'f Listing, names: &Pattern, suffix: &str, is_shared: bool) -> Self {
        let mut index = MarkerIndex {
            folder,
            rows: names.matches(folder),
            suffix_chars: suffix.chars().count(),
            shared: None,
            by_folded_stem: OnceLock::new(),
        };
        index.shared = is_shared.then(|| index.markers().collect());
        index
    }

    /// Each marker's stem and row.
    fn markers(&self) -> impl Iterator<Item = (&'f [u8], usize)> {
        self.rows.iter().map(|row| (self.stem(row), row))
    }

    #[inline]
    fn stem(&self, row: usize) -> &'f [u8] {
        let name = self.folder.name(row);
        let suffix_start = name.len() - self.suffix_chars;
        let ends_in_ascii = |tail: &[u8; 8]| u64::from_le_bytes(*tail) & 0x8080_8080_8080_8080 == 0;
        if self.suffix_chars <= 8 && name.last_chunk().is_some_and(ends_in_ascii) {
            return &name[..suffix_start];
        }
        // By characters, as a letter's two cases can differ in their number of bytes.
        let mut starts = (0..name.len()).rev().filter(|&at| name[at] & 0xC0 != 0x80);
        &name[..starts.nth(self.suffix_chars - 1).unwrap_or(0)]
    }

    /// A table that has at least the markers with one of `stems`.
    fn table_for<'s>(&self, stems: impl ExactSizeIterator<Item = &'s [u8]>) -> ByStem<'f> {
        if 4 * stems.len() > self.rows.len() {
            return self.markers().collect();
        }
        // Most markers are other sources', and are cheaper to pass over than to store.
        let bits = (32 * stems.len()).next_power_of_two();
        let mut wanted = Matches::none(bits);
        stems.for_each(|stem| wanted.insert(sketch(stem) & (bits - 1)));
        let mut rows = self.rows.clone();
        rows.retain(|row| wanted.contains(sketch(self.stem(row)) & (bits - 1)));
        rows.iter().map(|row| (self.stem(row), row)).collect()
    }

    /// The markers of all `files`, in the order of the files' rows.
    pub fn find(&self, files: &Candidates<'_>, marker: &DoneMarker) -> Vec<MarkerMatch> {
        let mut stems = Vec::new();
        for index in files.alive.iter() {
            marker.stems(files.entries.name(index), |stem| stems.push((stem, files.row(index))));
        }
        let mut own = None;
        let table = self
            .shared
            .as_ref()
            .unwrap_or_else(|| own.insert(self.table_for(stems.iter().map(|&(stem, _)| stem))));
        let found = stems.into_iter().flat_map(|(stem, file_row)| {
            let rows = successors(table.rows.get(stem), |row| table.twins.get(row));
            rows.map(move |&marker_row| MarkerMatch { file_row, marker_row, stem_len: stem.len() })
        });
        found.collect()
    }

    /// A marker that would be that of `name`, but for the letter case of its stem.
    pub(super) fn in_other_case(&self, name: &[u8], marker: &DoneMarker) -> Option<String> {
        let fold = |stem: &[u8]| folded(&String::from_utf8_lossy(stem));
        let by_folded_stem = self.by_folded_stem.get_or_init(|| {
            let mut stems: Vec<_> = self.markers().collect();
            stems.compact_sort();
            stems.into_iter().map(|(stem, row)| (fold(stem), row)).collect()
        });
        let mut found = None;
        marker.stems(name, |stem| {
            let alike = || by_folded_stem.get(&fold(stem)).filter(|&&row| self.stem(row) != stem);
            found = found.or_else(alike);
        });
        Some(self.folder.entry(*found?).name().into_owned())
    }
}

/// A quick hash of the end of a stem. Stems that it can't tell apart only cost time.
#[inline]
fn sketch(stem: &[u8]) -> usize {
    FixedState::default().hash_one(&stem[stem.len().saturating_sub(16)..]) as usize
}
