//! What a caller keeps to know that a file is loaded.

use std::fmt::Write;
use std::path::MAIN_SEPARATOR_STR;
use std::time::{SystemTime, UNIX_EPOCH};

use super::Origin;
use crate::listing::EntryRef;
use crate::location::{Location, os_name, strip_url};
use crate::plan::{Identity, Source, drive_of};

/// Identifies one version of one file. A file that is changed or replaced gets another receipt.
///
/// The crate stores nothing. Keep each loaded file's receipt with its rows, for example as the one
/// line that it displays as and parses from, and look it up in
/// [`Context::already_loaded`](crate::Context::already_loaded). Later releases recognise it.
///
/// It holds what the source's [`Identity`] says. In a set it also holds the source's name, so that
/// each source that wants a file gets it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Receipt {
    pub(crate) path: String,
    pub(crate) size: u64,
    pub(crate) modified: SystemTime,
    pub(crate) etag: Option<String>,
    pub(crate) source: Option<String>,
    pub(crate) identity: Identity,
    /// Its line shows a line break in the path as it is, which version 1 did.
    pub(crate) shows_line_breaks: bool,
}

impl Receipt {
    /// The file has the size and time that the source's identity needs.
    pub(super) fn new(source: &Source, origin: &Origin, file: EntryRef<'_>) -> Receipt {
        let name = source.name.as_deref();
        Receipt::of(
            &source.rules.parts[origin.part].address.in_receipts,
            name,
            source.rules.identity,
            origin,
            file,
        )
    }

    fn of(
        root: &Location,
        source: Option<&str>,
        identity: Identity,
        origin: &Origin,
        file: EntryRef<'_>,
    ) -> Receipt {
        let name = file.name_bytes();
        let path = match (identity.contains(Identity::FOLDER), identity.contains(Identity::NAME)) {
            (true, true) => {
                let folder = origin.folder.levels().fold(None, |above: Option<Location>, level| {
                    Some(above.as_ref().unwrap_or(root).join(level))
                });
                path_text(folder.as_ref().unwrap_or(root).join(name))
            }
            (true, false) => path_text(root.clone()),
            (false, true) => exact_text(origin.folder.relative_path(name)),
            (false, false) => String::new(),
        };
        let has_time = identity.contains(Identity::MODIFIED);
        Receipt {
            path,
            size: file.size().filter(|_| identity.contains(Identity::SIZE)).unwrap_or(0),
            modified: file.modified().filter(|_| has_time).unwrap_or(UNIX_EPOCH),
            etag: strong_etag(file).filter(|_| has_time).map(str::to_owned),
            source: source.map(str::to_owned),
            identity,
            shows_line_breaks: false,
        }
    }

    /// The other receipts that an earlier run may have stored for the file of this one: under the
    /// default identity, outside a set, or in version 1 of the format.
    pub(super) fn earlier_forms(
        &self,
        source: &Source,
        origin: &Origin,
        file: EntryRef<'_>,
    ) -> Vec<Receipt> {
        let mut forms = Vec::new();
        let mut add = |form: Receipt| {
            if form != *self && !forms.contains(&form) {
                forms.push(form);
            }
        };
        if self.source.is_some() {
            add(Receipt { source: None, ..self.clone() });
        }
        if self.identity == Identity::ALL && self.is_as_in_version_1(&origin.folder.location, file)
        {
            return forms;
        }
        let Some(version_1) = Receipt::version_1(&origin.folder.location, file) else {
            return forms;
        };
        if self.identity != Identity::ALL {
            let root = &source.rules.parts[origin.part].address.in_receipts;
            let full = Receipt::of(root, source.name.as_deref(), Identity::ALL, origin, file);
            add(full.clone());
            add(Receipt { source: None, ..full });
        }
        let with_line_breaks = version_1.has_line_break().then(|| version_1.clone());
        add(version_1);
        if let Some(form) = with_line_breaks {
            add(Receipt { shows_line_breaks: true, ..form });
        }
        forms
    }

    /// A quick test for the usual file, whose path and ETag are the same in both versions.
    fn is_as_in_version_1(&self, folder: &Location, file: EntryRef<'_>) -> bool {
        let folder = folder.as_path().map(|path| path.as_os_str().as_encoded_bytes());
        let rest = folder.and_then(|folder| self.path.as_bytes().strip_prefix(folder));
        let name = rest.and_then(|rest| rest.strip_prefix(MAIN_SEPARATOR_STR.as_bytes()));
        name == Some(file.name_bytes()) && self.etag() == file.etag() && !self.has_line_break()
    }

    /// Version 1 has the folder as it was listed, a weak ETag as it is, and more of a URL.
    fn version_1(folder: &Location, file: EntryRef<'_>) -> Option<Receipt> {
        let location = folder.join(file.name_bytes());
        Some(Receipt {
            path: match location.as_url() {
                Some(url) => strip_url(url, |scheme| !scheme.starts_with("http")),
                None => exact_text(location.into_path()?.into_os_string().into_encoded_bytes()),
            },
            size: file.size()?,
            modified: file.modified()?,
            etag: file.etag().map(str::to_owned),
            source: None,
            identity: Identity::ALL,
            shows_line_breaks: false,
        })
    }

    /// The file's path, or its URL without credentials and query. It starts with the source's
    /// folder as the settings have it, tidied and before `map_root`. A path that isn't UTF-8 is
    /// followed by `//` and its bytes in hex, so that no two files share one.
    ///
    /// It has only as much of the folder and the name as the [`identity`](Self::identity) holds.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The size in bytes, or 0 if the [`identity`](Self::identity) doesn't hold it.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The modification time, or the start of 1970 if the [`identity`](Self::identity) doesn't hold
    /// it.
    pub fn modified(&self) -> SystemTime {
        self.modified
    }

    /// The ETag, if the lister has one.
    pub fn etag(&self) -> Option<&str> {
        self.etag.as_deref()
    }

    /// The name of the file's source, if that is in a set.
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// What it holds.
    pub fn identity(&self) -> Identity {
        self.identity
    }

    pub(super) fn has_line_break(&self) -> bool {
        let is_plain = self.path.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
        !is_plain && self.path.contains(is_line_break)
    }
}

/// What some program or other ends a line at.
pub(super) fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The ETag without a `W/` in front. Apache sends one in a file's first second, and none later.
pub(crate) fn strong_etag(file: EntryRef<'_>) -> Option<&str> {
    let etag = file.etag()?;
    Some(etag.trim_prefix("W/")).filter(|etag| !etag.is_empty())
}

fn path_text(location: Location) -> String {
    if location.as_url().is_some() {
        return location.public_text().into_owned();
    }
    let mut bytes = location.into_path().unwrap_or_default().into_os_string().into_encoded_bytes();
    // A mapped drive or share is spelled alike on every system.
    let start = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    if start.starts_with(r"\\") || drive_of(start).is_some() && start[2..].starts_with('\\') {
        bytes.iter_mut().filter(|byte| **byte == b'/').for_each(|byte| *byte = b'\\');
        // Only a drive's root ends in a separator, and so has got a second one.
        if bytes.get(2..4) == Some(br"\\") {
            bytes.remove(2);
        }
    }
    exact_text(bytes)
}

fn exact_text(path: Vec<u8>) -> String {
    String::from_utf8(path).unwrap_or_else(|error| {
        let path = error.as_bytes();
        let mut text = os_name(path).to_string_lossy().into_owned() + "//";
        path.iter().for_each(|byte| _ = write!(text, "{byte:02x}"));
        text
    })
}
