//! Keys in a form that `object_store` accepts.
//!
//! That crate refuses a whole page for one key such as `in//a`, and drops a key's closing slash. So
//! the clouds' pages are handed to it with each key as one harmless word, which is decoded after.

use std::io;

use fileselect::EntryKind;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::error::invalid_data;

/// The first letter is the kind. It also makes the word longer than the key, which keeps Azure's
/// client from dropping a key that equals the prefix.
pub(crate) fn escape(key: &str, is_folder: bool) -> String {
    format!("{}{}", if is_folder { 'd' } else { 'f' }, utf8_percent_encode(key, NON_ALPHANUMERIC))
}

pub(super) fn unescape(word: &str) -> io::Result<(String, EntryKind)> {
    let (kind, key) = match word.split_at_checked(1) {
        Some(("d", key)) => (EntryKind::Folder, key),
        Some(("f", key)) => (EntryKind::File, key),
        _ => return Err(invalid_data("the page has a key in an unexpected place")),
    };
    Ok((percent_decode_str(key).decode_utf8().map_err(invalid_data)?.into_owned(), kind))
}
