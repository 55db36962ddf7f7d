//! Is it ready? The rules that are decided within a file's folder: its age and its marker.

use super::{MarkerIndex, MarkerMatch};
use crate::listing::{EntryKind, EntryRef, Nanos};
use crate::plan::Options;
use crate::verdict::{Figures, NearMiss, Rejection, Rule};

/// Is asked about a source's files in one folder, in the order of their rows.
pub(crate) struct Readiness<'r, 'e> {
    pub options: &'r Options,
    pub now: Nanos,
    /// Those of the files that have not been asked about yet.
    pub markers: &'r [MarkerMatch],
    /// The folder's entry at a row, with all that has been looked up.
    pub entry: &'r dyn Fn(usize) -> EntryRef<'e>,
    /// Given if near misses are wanted.
    pub index: Option<&'r MarkerIndex<'r>>,
}

pub(super) struct State<'r> {
    /// The name of the file's newest marker, and the length of its stem.
    pub marker: Option<(&'r [u8], usize)>,
    pub waits: Option<Rejection>,
}

impl<'e> Readiness<'_, 'e> {
    pub(super) fn has_rules(&self) -> bool {
        self.options.min_age.is_some() || self.options.done_marker.is_some()
    }

    #[inline]
    pub(super) fn state_of(&mut self, file: EntryRef<'_>, row: usize) -> State<'e> {
        let mut newest: Option<(EntryRef<'e>, usize)> = None;
        while let Some((found, later)) =
            self.markers.split_first().filter(|it| it.0.file_row <= row)
        {
            self.markers = later;
            let marker = (self.entry)(found.marker_row);
            let key = |marker: EntryRef<'e>| (marker.nanos(), marker.name_bytes());
            let is_newest = newest.is_none_or(|(other, _)| key(other) < key(marker));
            if found.file_row == row && marker.kind() == EntryKind::File && is_newest {
                newest = Some((marker, found.stem_len));
            }
        }
        State {
            waits: self.too_young(file).or_else(|| self.unreleased(file, newest.map(|it| it.0))),
            marker: newest.map(|(marker, stem_len)| (marker.name_bytes(), stem_len)),
        }
    }

    fn too_young(&self, file: EntryRef<'_>) -> Option<Rejection> {
        let bound = self.options.min_age.filter(|age| !age.is_zero())?;
        (file.nanos() > self.now.before(bound)).then(|| {
            let age = file.nanos().distance(self.now);
            let is_ahead = file.nanos() > self.now;
            let figures =
                if is_ahead { Figures::InFuture { by: age } } else { Figures::Age { age, bound } };
            Rejection::with_figures(Rule::TooYoung, figures)
        })
    }

    fn unreleased(&self, file: EntryRef<'_>, marker: Option<EntryRef<'_>>) -> Option<Rejection> {
        let setting = self.options.done_marker.as_ref()?;
        let Some(marker) = marker else {
            let other_case =
                self.index.and_then(|index| index.in_other_case(file.name_bytes(), setting));
            let near_miss = other_case.map(|marker| NearMiss::MarkerCase { marker });
            return Some(Rejection { near_miss, ..Rule::NoMarker.into() });
        };
        (marker.nanos() < file.nanos()).then(|| {
            let by = marker.nanos().distance(file.nanos());
            Rejection::with_figures(Rule::StaleMarker, Figures::MarkerOlder { by })
        })
    }
}
