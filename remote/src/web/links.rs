//! Where a link leads, and whether that is directly in a folder.

use fileselect::EntryKind;
use percent_encoding::{AsciiSet, percent_encode};
use url::{ParseError, Url};

use crate::place::segments;

/// The URL that `target` stands for on the page `base`. Its bytes are kept, in any encoding.
pub(super) fn resolve(base: &Url, target: &[u8]) -> Result<Url, ParseError> {
    base.join(&percent_encode(target, &AsciiSet::EMPTY).to_string())
}

/// A place on a web server. It leaves out the scheme, since a server behind a TLS proxy writes
/// `http://` in full links to its own files.
#[derive(PartialEq)]
pub(super) struct Spot {
    host: Option<String>,
    /// `None` for the scheme's own.
    port: Option<u16>,
    pub segments: Vec<Vec<u8>>,
}

impl Spot {
    pub fn of(url: &Url) -> Self {
        Spot { host: url.host_str().map(str::to_owned), port: url.port(), segments: segments(url) }
    }
}

/// What a link points to.
pub(super) struct Target {
    pub parent: Spot,
    pub name: Vec<u8>,
    pub kind: EntryKind,
}

impl Target {
    /// `None` if no file or folder can have that address.
    pub fn of(url: &Url) -> Option<Self> {
        let mut parent = Spot::of(url);
        // `Url` has resolved `.` and `..`, encoded or not.
        let name = parent.segments.pop()?;
        let is_name = !name.is_empty() && !name.contains(&b'/') && !name.contains(&0);
        let kind = if url.path().ends_with('/') { EntryKind::Folder } else { EntryKind::File };
        (is_name && matches!(url.scheme(), "http" | "https")).then_some(Target {
            parent,
            name,
            kind,
        })
    }
}
