//! Where a link leads, and whether that is directly in a folder.

use std::borrow::Cow;

use fileselect::EntryKind;
use percent_encoding::{AsciiSet, percent_encode};
use url::{ParseError, Url};

use crate::place::segments;

/// The URL that `target` stands for on the page `base`. Its bytes are kept, in any encoding.
pub(super) fn resolve(base: &Url, target: &[u8]) -> Result<Url, ParseError> {
    base.join(&percent_encode(target, &AsciiSet::EMPTY).to_string())
}

/// `url` without `;jsessionid=`, which Java servers add for a client without cookies.
fn without_session(url: &Url) -> Cow<'_, Url> {
    let Some(start) = url.path().to_ascii_lowercase().rfind(";jsessionid=") else {
        return Cow::Borrowed(url);
    };
    let (path, session) = url.path().split_at(start);
    let mut bare = url.clone();
    bare.set_path(&format!("{path}{}", session.find('/').map_or("", |end| &session[end..])));
    Cow::Owned(bare)
}

/// The file that a link such as `?file=a.csv` or `get.php?f=a.csv` hands out, if it is such a link.
/// One that leads out of the folder counts only if its label is that name.
pub(super) fn name_in_query(url: &Url, label: &[u8], is_in_folder: bool) -> Option<Vec<u8>> {
    const SCRIPTS: [&str; 10] =
        ["ashx", "asp", "aspx", "cgi", "do", "html", "jsp", "php", "pl", "py"];
    const KEYS: [&str; 6] = ["dir", "f", "file", "filename", "folder", "path"];
    let own_name = url.path().rsplit('/').next()?;
    let may_be_script = extension(own_name).is_none_or(|it| SCRIPTS.contains(&&*it.to_lowercase()));
    url.query_pairs().find_map(|(key, value)| {
        let name = value.trim_end_matches('/').rsplit('/').next()?;
        let is_shown = name.as_bytes() == label;
        let is_name = match extension(name) {
            Some(_) => is_shown || is_in_folder && may_be_script && name != own_name,
            None => is_shown && KEYS.contains(&&*key) && !["", ".", ".."].contains(&name),
        };
        is_name.then(|| name.into())
    })
}

/// What follows the last dot of `name`, if it looks like a file type and not like a version.
fn extension(name: &str) -> Option<&str> {
    let (_, extension) = name.rsplit_once('.')?;
    let is_word = extension.len() <= 8 && extension.bytes().all(|c| c.is_ascii_alphanumeric());
    (is_word && extension.bytes().any(|c| c.is_ascii_alphabetic())).then_some(extension)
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
        Spot {
            host: url.host_str().map(str::to_owned),
            port: url.port(),
            segments: segments(&without_session(url)),
        }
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
        let url = &*without_session(url);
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
