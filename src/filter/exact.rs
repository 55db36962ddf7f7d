//! Choosing among the names that Windows would take for one, where another system has several.

use crate::compact_sort::CompactSort;
use crate::error::{Error, ErrorKind};
use crate::location::Location;
use crate::normal_form::nfc;

/// Which of the names that were `found` in `folder` the user meant by `typed`. The exact spelling
/// wins. Without it there must be no choice.
pub(crate) fn meant_spelling(
    folder: &Location,
    typed: &str,
    found: &[&[u8]],
    normalize: bool,
) -> Result<Option<usize>, Error> {
    let exact = found.iter().position(|name| *name == typed.as_bytes());
    let in_other_form = || {
        let composed = nfc(typed.as_bytes());
        let same_letters =
            (0..found.len()).filter(|&place| normalize && nfc(found[place]) == composed);
        same_letters.min_by_key(|&place| found[place])
    };
    if let Some(meant) = exact.or_else(in_other_form) {
        return Ok(Some(meant));
    }
    if found.iter().all(|name| *name == found[0]) {
        return Ok((!found.is_empty()).then_some(0));
    }
    let mut found: Vec<_> =
        found.iter().map(|name| String::from_utf8_lossy(name).into_owned()).collect();
    found.compact_sort();
    found.dedup();
    Err(ErrorKind::AmbiguousName { path: folder.join(typed), found }.into())
}
