//! Step 2, is it wanted? First the rules that read a file's name, then those that read its facts.

use std::time::{Duration, SystemTime};

use super::temporary::{is_temporary_file, is_temporary_folder};
use super::{File, Query, meets};
use crate::{Condition, EntryKind};

impl Query {
    pub(super) fn wants_name(&self, file: &File<'_>, now: SystemTime) -> bool {
        let name = file.entry.name();
        let is_temporary = || is_temporary_file(&name) || file.folders().any(is_temporary_folder);
        let is_skipped = self.excludes.iter().any(|exclude| self.is_match(exclude, file))
            || (self.skip_temporary && is_temporary())
            || (self.skip_hidden && file.entry.is_hidden())
            || self.done_marker.as_ref().is_some_and(|it| it.is_marker(file.entry.name_bytes()));
        !is_skipped
            && self
                .conditions
                .iter()
                .all(|(name, condition)| self.meets(file, name, condition, now))
            && self.keep_name_if.iter().all(|keep| keep(&name))
    }

    pub(super) fn wants_facts(&self, file: &File<'_>, now: SystemTime) -> bool {
        let size = file.entry.size();
        let modified = file.entry.modified();
        file.entry.kind() == EntryKind::File
            && self.min_size.is_none_or(|min| size >= Some(min))
            && self.max_size.is_none_or(|max| size <= Some(max))
            && self.modified_since.is_none_or(|since| modified >= Some(since))
            && self.modified_before.is_none_or(|before| modified < Some(before))
            && self.max_age.is_none_or(|max| age(file, now) <= max)
            && self.keep_if.iter().all(|keep| keep(file.entry))
    }

    fn meets(&self, file: &File<'_>, name: &str, condition: &Condition, now: SystemTime) -> bool {
        let own = self.parts[file.part].pattern.iter();
        let mut patterns = own.chain(&self.requires).chain(&self.includes);
        let of = patterns.find_map(|pattern| pattern.value_types().remove(name));
        let value = file.values.get(name).zip(of);
        value.and_then(|(value, of)| meets(condition, value, of, now, &self.time_zone))
            == Some(true)
    }
}

/// How long the file has been unchanged, which is not at all if it is dated in the future.
pub(super) fn age(file: &File<'_>, now: SystemTime) -> Duration {
    file.entry.modified().and_then(|time| now.duration_since(time).ok()).unwrap_or_default()
}
