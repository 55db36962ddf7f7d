//! What a caller keeps to know that a file is loaded.

use std::fmt::{self, Write};
use std::time::SystemTime;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::listing::{EntryRef, Nanos};
use crate::location::Location;

/// Identifies one version of one file. A file that is changed or replaced gets another receipt.
///
/// The crate stores nothing. Keep each loaded file's receipt with its rows, for example as the one
/// line that it displays as, and look it up in
/// [`Context::already_loaded`](crate::Context::already_loaded). That line is `size:nanoseconds
/// since 1970:percent-encoded ETag:path`, and won't change.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Receipt {
    pub(crate) path: String,
    pub(crate) size: u64,
    pub(crate) modified: SystemTime,
    pub(crate) etag: Option<String>,
}

impl Receipt {
    /// `None` if the size or the time is unknown.
    pub(super) fn new(folder: &Location, file: EntryRef<'_>) -> Option<Self> {
        let (size, modified) = (file.size()?, file.modified()?);
        let location = folder.join(file.name_bytes());
        let mut path = location.public_text().into_owned();
        if let Some(exact) = location.as_path().filter(|path| path.to_str().is_none()) {
            path.push_str("//");
            exact
                .as_os_str()
                .as_encoded_bytes()
                .iter()
                .for_each(|byte| _ = write!(path, "{byte:02x}"));
        }
        Some(Receipt { path, size, modified, etag: file.etag().map(str::to_owned) })
    }

    /// The file's path, or its URL without credentials and query. A path that isn't UTF-8 is
    /// followed by `//` and its bytes in hex, so that no two files share one.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The size in bytes.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The modification time.
    pub fn modified(&self) -> SystemTime {
        self.modified
    }

    /// The ETag, if the lister has one.
    pub fn etag(&self) -> Option<&str> {
        self.etag.as_deref()
    }
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let etag = utf8_percent_encode(self.etag().unwrap_or(""), NON_ALPHANUMERIC);
        write!(f, "{}:{}:{etag}:{}", self.size, Nanos::from(self.modified).0, self.path)
    }
}
