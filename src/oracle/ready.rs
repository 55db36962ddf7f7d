//! Step 4, is it ready? A file can wait for its own sake, or for other files.

use std::ops::RangeInclusive;
use std::time::SystemTime;

use super::wanted::age;
use super::{Disk, File, Matcher, Query};
use crate::{EntryKind, EntryRef};

/// A wanted file, and how it stands in this run.
pub(super) struct Standing<'d> {
    pub file: File<'d>,
    pub is_loaded: bool,
    pub is_ready: bool,
}

impl Standing<'_> {
    fn is_present(&self) -> bool {
        self.is_ready || self.is_loaded
    }

    /// A loaded file never waits for another.
    fn hold(&mut self) {
        self.is_ready &= self.is_loaded;
    }
}

impl Query {
    /// The done markers that lie beside `file` and are named for it, however old they are.
    pub fn markers<'d>(&self, disk: &'d Disk, file: &File<'_>) -> Vec<EntryRef<'d>> {
        let Some(marker) = &self.done_marker else { return Vec::new() };
        let mut entries = disk.entries(&file.way.real);
        entries.retain(|it| {
            it.kind() == EntryKind::File && marker.marks(it.name_bytes(), file.entry.name_bytes())
        });
        entries
    }

    pub(super) fn is_complete(&self, disk: &Disk, file: &File<'_>, now: SystemTime) -> bool {
        let is_fresh = |marker: &EntryRef<'_>| marker.modified() >= file.entry.modified();
        self.min_age.is_none_or(|min| age(file, now) >= min)
            && (self.done_marker.is_none() || self.markers(disk, file).iter().any(is_fresh))
    }

    pub(super) fn hold_incomplete_groups(&self, files: &mut [Standing<'_>]) {
        for place in 0..files.len() {
            let group = files[place].file.group(&self.together_per);
            let is_there = |partner: &Matcher| {
                let mut others =
                    files.iter().filter(|it| it.file.group(&self.together_per) == group);
                others.any(|other| other.is_present() && self.is_match(partner, &other.file))
            };
            if !self.together.iter().all(is_there) {
                files[place].hold();
            }
        }
    }

    /// Holds the files that come after a gap or a waiting file. Returns the first gap.
    pub(super) fn hold_later_files(
        &self,
        files: &mut [Standing<'_>],
    ) -> Option<RangeInclusive<u64>> {
        let number = |file: &File<'_>| file.values.get(self.sequence.as_ref()?)?.as_int();
        let stops = self.stop_at_waiting || self.sequence.is_some();
        let mut gap = None;
        let mut has_stopped = false;
        let mut previous = None;
        for standing in files {
            let next = number(&standing.file);
            if let Some((before, after)) = previous.zip(next).filter(|(a, b)| b - a > 1) {
                gap.get_or_insert(before + 1..=after - 1);
            }
            previous = next;
            has_stopped |= stops && !standing.is_present();
            if has_stopped || gap.is_some() {
                standing.hold();
            }
        }
        gap
    }
}
