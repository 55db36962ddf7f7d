//! Done markers: the empty files with which a sender says that others are complete.

use crate::case::Case;
use crate::error::Error;
use crate::pattern::{Pattern, Syntax};
use crate::text::unquoted;

/// What Hadoop and Spark write into a folder once it is complete.
const SUCCESS: &str = "_SUCCESS";

/// The extensions that compressing or encrypting adds to a file's own.
const WRAPPERS: [&str; 17] = [
    "gz", "gzip", "bz2", "xz", "zst", "zstd", "zip", "7z", "lz4", "br", "z", "snappy", "pgp",
    "gpg", "asc", "enc", "age",
];

/// How a file's done marker is named.
///
/// The suffix matches in any case; the rest of the marker's name is spelled as the file's. A suffix
/// that starts with a letter or digit gets a dot in front. Markers themselves are never selected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DoneMarker {
    pub(crate) suffix: String,
    /// What may stand before the suffix: the file's name, that without its extension, or nothing.
    pub(crate) after_name: bool,
    pub(crate) after_stem: bool,
    pub(crate) alone: bool,
    /// Matches the names of markers; `None` if the suffix is refused.
    pattern: Option<Pattern>,
}

impl DoneMarker {
    /// `a.txt.done` releases `a.txt`.
    pub fn appended(suffix: &str) -> Self {
        DoneMarker { after_stem: false, alone: false, ..Self::either(suffix) }
    }

    /// `a.done` releases `a.txt`, and also a compressed or encrypted `a.txt.gz` or `a.txt.pgp`.
    pub fn replacing_extension(suffix: &str) -> Self {
        DoneMarker { after_name: false, alone: false, ..Self::either(suffix) }
    }

    /// `a.txt.done` or `a.done` releases `a.txt`. `_SUCCESS` also works as a
    /// [`folder`](Self::folder) marker, which is what Hadoop and Spark mean by it.
    pub fn either(suffix: &str) -> Self {
        let suffix = unquoted(suffix);
        let dot = if suffix.starts_with(char::is_alphanumeric) { "." } else { "" };
        let suffix = format!("{dot}{suffix}");
        DoneMarker {
            pattern: compile("*", &suffix),
            after_name: true,
            after_stem: true,
            alone: suffix.eq_ignore_ascii_case(SUCCESS),
            suffix,
        }
    }

    /// A file called `name`, in any case, releases every file of its folder.
    pub fn folder(name: &str) -> Self {
        let suffix = unquoted(name).to_owned();
        let pattern = compile("", &suffix);
        DoneMarker { suffix, after_name: false, after_stem: false, alone: true, pattern }
    }

    /// A key that is the same for two settings whose markers have the same names.
    pub(crate) fn names(&self) -> (&str, bool) {
        (&self.suffix, self.after_name || self.after_stem)
    }

    /// Matches the names of markers.
    pub(crate) fn pattern(&self) -> Result<&Pattern, Error> {
        let problem = "it must be the plain end of a name, such as `.done`";
        self.pattern.as_ref().ok_or_else(|| Error::setting("done marker", &self.suffix, problem))
    }

    /// Calls `found` with each start of `name` that could stand before the suffix of its marker.
    #[inline]
    pub(crate) fn stems<'n>(&self, name: &'n [u8], mut found: impl FnMut(&'n [u8])) {
        if self.alone {
            found(&[]);
        }
        if self.after_name {
            found(name);
        }
        if !self.after_stem {
            return;
        }
        let mut rest = name;
        while let Some(dot) = rest.iter().rposition(|&byte| byte == b'.').filter(|&dot| dot > 0) {
            let extension = &rest[dot + 1..];
            rest = &rest[..dot];
            found(rest);
            if !WRAPPERS.iter().any(|wrapper| extension.eq_ignore_ascii_case(wrapper.as_bytes())) {
                return;
            }
        }
        if rest.len() == name.len() && !self.after_name {
            found(name);
        }
    }
}

fn compile(wildcard: &str, suffix: &str) -> Option<Pattern> {
    let is_plain = !suffix.is_empty() && !suffix.contains(['*', '?', '<', '>', '"', '/', '\\']);
    Pattern::windows(Syntax::Nt, format!("{wildcard}{suffix}"), Case::Insensitive)
        .ok()
        .filter(|_| is_plain)
}
