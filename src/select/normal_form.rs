//! Matching composed and decomposed names alike, by bringing both sides into form NFC.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::candidates::Candidates;
use crate::error::Error;
use crate::listing::{Listing, Matches};
use crate::pattern::NameFilter;

/// The names of some candidates as they are to be matched.
pub(super) struct Names {
    /// The few that aren't matched as they are stored, by index.
    recomposed: Vec<(usize, Vec<u8>)>,
}

impl Names {
    pub fn new(files: &Candidates<'_>, normalize: bool) -> Names {
        let changed = files.alive.iter().filter_map(|index| match nfc(files.entries.name(index)) {
            Cow::Owned(name) => Some((index, name)),
            Cow::Borrowed(_) => None,
        });
        Names { recomposed: if normalize { changed.collect() } else { Vec::new() } }
    }

    /// Those of `among` that match.
    pub fn matching(
        &self,
        filter: &NameFilter,
        entries: &Listing,
        among: &Matches,
    ) -> Result<Matches, Error> {
        let mut matches = filter.matches(entries, among)?;
        for (index, name) in self.recomposed.iter().filter(|(index, _)| among.contains(*index)) {
            matches.set(*index, filter.is_match(name)?);
        }
        Ok(matches)
    }
}

pub(super) fn normalized(filter: &NameFilter) -> Result<NameFilter, Error> {
    if is_nfc(filter.pattern.as_str()) {
        return Ok(filter.clone());
    }
    filter.edited(filter.pattern.case(), |text| text.nfc().collect())
}

/// `name` in form NFC; borrowed if it is that already.
pub(super) fn nfc(name: &[u8]) -> Cow<'_, [u8]> {
    // Nothing below U+0300 combines or is replaced.
    let may_change = !name.is_ascii() && name.iter().fold(0, |most, &byte| byte.max(most)) >= 0xCC;
    match may_change.then(|| String::from_utf8_lossy(name)) {
        Some(text) if !is_nfc(&text) => text.nfc().collect::<String>().into_bytes().into(),
        _ => name.into(),
    }
}
