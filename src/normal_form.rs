//! Unicode form NFC, in which composed and decomposed names are alike.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::listing::{Listing, Matches};

/// Those of `among` whose names may not be in form NFC. Most names are ruled out 64 at a time.
pub(crate) fn maybe_decomposed(entries: &Listing, among: &Matches) -> Matches {
    let names = entries.names();
    let mut suspects = among.clone();
    suspects.retain_blocks(|block, _| has_unsettled(&names.bytes()[names.stretch(block)]));
    suspects
}

/// `name` in form NFC; borrowed if it is that already.
pub(crate) fn nfc(name: &[u8]) -> Cow<'_, [u8]> {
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
