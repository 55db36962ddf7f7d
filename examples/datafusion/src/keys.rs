//! Matching a column of keys where it lies.

use datafusion::arrow::array::{ByteView, StringViewArray, make_view};
use datafusion::arrow::buffer::ScalarBuffer;
use datafusion::common::Result;
use fileselect::{AnyPattern, Matches};

use crate::arguments::external;

/// The rows that match. What a null row gives is arbitrary.
pub fn matches(pattern: &AnyPattern, keys: &StringViewArray) -> Result<Matches> {
    let buffers = keys.data_buffers();
    match pattern {
        AnyPattern::Path(pattern) => pattern.matches_views(keys.views().inner(), buffers),
        AnyPattern::Name(pattern) => pattern.matches_views(name_views(keys).inner(), buffers),
    }
    .map_err(external)
}

/// What follows the last `/`.
pub fn file_name(key: &[u8]) -> &[u8] {
    &key[memchr::memrchr(b'/', key).map_or(0, |slash| slash + 1)..]
}

/// Views of the files' names, which point into the keys' own buffers.
fn name_views(keys: &StringViewArray) -> ScalarBuffer<u128> {
    let rows = keys.views().iter().zip(keys.bytes_iter());
    rows.map(|(&view, key)| {
        let name = file_name(key);
        // A short key has no buffer, but then its name is short too, and is held in the view.
        let ByteView { buffer_index, offset, .. } = view.into();
        make_view(name, buffer_index, offset.wrapping_add((key.len() - name.len()) as u32))
    })
    .collect()
}
