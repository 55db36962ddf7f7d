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
        Names {
            recomposed: if normalize {
                recomposed(&files.entries, &files.alive)
            } else {
                Vec::new()
            },
        }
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

/// The index of each of `among` whose name is not in form NFC, and the name in that form.
pub(super) fn recomposed(entries: &Listing, among: &Matches) -> Vec<(usize, Vec<u8>)> {
    let changed = |index| match nfc(entries.name(index)) {
        Cow::Owned(name) => Some((index, name)),
        Cow::Borrowed(_) => None,
    };
    let (names, mut suspects) = (entries.names(), among.clone());
    suspects.retain_blocks(|block| has_unsettled(&names.bytes()[names.stretch(block)]));
    suspects.iter().filter_map(changed).collect()
}

/// `name` in form NFC; borrowed if it is that already.
pub(super) fn nfc(name: &[u8]) -> Cow<'_, [u8]> {
    match has_unsettled(name).then(|| String::from_utf8_lossy(name)) {
        Some(text) if !is_nfc(&text) => text.nfc().collect::<String>().into_bytes().into(),
        _ => name.into(),
    }
}

/// False if every character is one that NFC neither changes nor joins to the one before it. That
/// goes for all below U+0300, the common Cyrillic letters and most ideographs.
#[inline]
fn has_unsettled(text: &[u8]) -> bool {
    let is_unsettled =
        |byte: u8| (byte >= 0xCC) & (byte & 0xFE != 0xD0) & !(0xE4..=0xE9).contains(&byte);
    text.iter().fold(false, |any, &byte| any | is_unsettled(byte))
}

#[cfg(test)]
mod tests {
    use unicode_normalization::char::canonical_combining_class;
    use unicode_normalization::{IsNormalized, is_nfc_quick};

    use super::*;

    #[test]
    fn no_settled_character_takes_part_in_composing() {
        let settled = ('\0'..=char::MAX).filter(|c| !has_unsettled(c.to_string().as_bytes()));
        let settled: Vec<_> = settled.collect();
        assert!(['a', 'ü', 'ж', '東'].iter().all(|c| settled.contains(c)));
        for c in settled {
            assert_eq!(is_nfc_quick([c].into_iter()), IsNormalized::Yes, "{c:?}");
            assert_eq!(canonical_combining_class(c), 0, "{c:?}");
        }
    }
}
