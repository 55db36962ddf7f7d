//! Which names are done markers, and of which files.

use super::nt_match;
use crate::Case;

/// The extensions that compressing or encrypting adds.
const WRAPPERS: &str = "gz gzip bz2 xz zst zstd zip 7z lz4 br z snappy pgp gpg asc enc age";

/// The slow twin of a [`DoneMarker`](crate::DoneMarker). A suffix is written with its dot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Marker {
    /// This suffix after the file's name.
    Appended(String),
    /// This suffix in place of the file's extension.
    ReplacingExtension(String),
    /// Either of those. `_SUCCESS` is also a marker for the folder.
    Either(String),
    /// This name, for every file of its folder.
    Folder(String),
}

impl Marker {
    /// Whether `name` is that of a marker, of whichever file.
    pub fn is_marker(&self, name: &[u8]) -> bool {
        self.before_suffix(name).is_some()
    }

    /// Whether `marker` is the name of a marker of the file `name` beside it.
    pub fn marks(&self, marker: &[u8], name: &[u8]) -> bool {
        let Some(start) = self.before_suffix(marker) else { return false };
        match self {
            Marker::Appended(_) => start == name,
            Marker::ReplacingExtension(_) => stems(name).contains(&start),
            Marker::Either(suffix) if start.is_empty() => suffix.eq_ignore_ascii_case("_SUCCESS"),
            Marker::Either(_) => start == name || stems(name).contains(&start),
            Marker::Folder(_) => true,
        }
    }

    fn before_suffix<'n>(&self, name: &'n [u8]) -> Option<&'n [u8]> {
        let (suffix, longest_start) = match self {
            Marker::Folder(whole) => (whole, 0),
            Marker::Appended(end) | Marker::ReplacingExtension(end) | Marker::Either(end) => {
                (end, name.len())
            }
        };
        let is_suffix = |end| nt_match(suffix, end, Case::Insensitive);
        (0..=longest_start).find(|&at| is_suffix(&name[at..])).map(|at| &name[..at])
    }
}

/// `name` without its extension, and without one more for as long as a wrapper's was taken off.
/// A name without an extension is its own stem.
fn stems(name: &[u8]) -> Vec<&[u8]> {
    let Some(dot) = (1..name.len()).rfind(|&at| name[at] == b'.') else { return vec![name] };
    let (stem, extension) = (&name[..dot], &name[dot + 1..]);
    let is_wrapper = WRAPPERS.split(' ').any(|it| it.as_bytes().eq_ignore_ascii_case(extension));
    let mut all = if is_wrapper { stems(stem) } else { Vec::new() };
    all.push(stem);
    all
}
