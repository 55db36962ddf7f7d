//! Where a folder or file is: a path or a URL.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use crate::text::{QUOTES, printable, unquoted};

/// Everything but RFC 3986's unreserved characters.
pub(crate) const URL_ESCAPES: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// A path or a URL. It is literal text, never a pattern.
///
/// Text that starts with `scheme://` is a URL, and anything else a path. Trailing separators
/// don't count. `Display` and `Debug` leave out a URL's credentials and query, and escape control
/// characters.
///
/// ```
/// use fileselect::Location;
///
/// assert_eq!(Location::from("in/"), Location::from("in"));
/// let url = Location::from("https://etl:secret@example.com/in/?token=secret");
/// assert_eq!(url.to_string(), "https://example.com/in");
/// ```
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Location(Place);

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Place {
    Path(PathBuf),
    /// `text[..path_end]` is the URL without its query and fragment.
    Url {
        text: String,
        path_end: usize,
    },
}

impl Location {
    /// The path, or `None` for a URL.
    pub fn as_path(&self) -> Option<&Path> {
        match &self.0 {
            Place::Path(path) => Some(path),
            Place::Url { .. } => None,
        }
    }

    pub(crate) fn into_path(self) -> Option<PathBuf> {
        match self.0 {
            Place::Path(path) => Some(path),
            Place::Url { .. } => None,
        }
    }

    /// The whole URL, credentials and query included, or `None` for a path.
    pub fn as_url(&self) -> Option<&str> {
        match &self.0 {
            Place::Path(_) => None,
            Place::Url { text, .. } => Some(text),
        }
    }

    /// The entry `name` of this folder. In a URL the name is percent-encoded and the query kept.
    pub fn join(&self, name: impl AsRef<[u8]>) -> Location {
        let name = name.as_ref();
        Location(match &self.0 {
            Place::Path(path) => {
                let mut joined = PathBuf::with_capacity(path.as_os_str().len() + 1 + name.len());
                joined.as_mut_os_string().push(path);
                joined.push(os_name(name));
                Place::Path(joined)
            }
            Place::Url { text, path_end } => {
                let (address, query) = text.split_at(*path_end);
                let slash = if address.ends_with(":///") { "" } else { "/" };
                let address = format!("{address}{slash}{}", percent_encode(name, URL_ESCAPES));
                Place::Url { path_end: address.len(), text: address + query }
            }
        })
    }

    /// The whole URL, or the path if it is UTF-8.
    pub(crate) fn as_str(&self) -> Option<&str> {
        self.as_url().or_else(|| self.as_path()?.to_str())
    }

    /// The same place without a leading `./`.
    pub(crate) fn tidied(&self) -> Cow<'_, Location> {
        let dotted =
            self.as_path().filter(|it| it.as_os_str().as_encoded_bytes().starts_with(b"."));
        match dotted.and_then(|path| path.strip_prefix(".").ok()) {
            Some(rest) => Cow::Owned(Location(Place::Path(rest.into()))),
            None => Cow::Borrowed(self),
        }
    }

    /// Each level's name, from the top down. A URL starts with its server, credentials and query.
    pub(crate) fn levels(&self) -> Vec<Cow<'_, [u8]>> {
        match &self.0 {
            Place::Path(path) => path.iter().map(|name| name.as_encoded_bytes().into()).collect(),
            Place::Url { text, path_end } => {
                let (address, query) = text.split_at(*path_end);
                let path_start = address.match_indices('/').nth(2).map_or(address.len(), |it| it.0);
                let (server, path) = address.split_at(path_start);
                let names = path.split('/').skip(1).map(|name| percent_decode_str(name).into());
                [format!("{server}{query}").into_bytes().into()].into_iter().chain(names).collect()
            }
        }
    }

    /// The text without a URL's secrets.
    pub(crate) fn public_text(&self) -> Cow<'_, str> {
        match &self.0 {
            Place::Path(path) => path.to_string_lossy(),
            Place::Url { text, .. } => without_secrets(text).into(),
        }
    }
}

/// Whether `text` starts with `scheme://`. A single letter is a drive.
pub(crate) fn is_url(text: &str) -> bool {
    bare_url(text).split_once("://").is_some_and(|(scheme, _)| {
        scheme.len() > 1
            && scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    })
}

/// Without the spaces and quotes that a pasted URL may have around it.
fn bare_url(text: &str) -> &str {
    unquoted(text).trim_start_matches(QUOTES.map(|pair| pair.0))
}

/// `url` without its credentials, query and fragment.
pub(crate) fn without_secrets(url: &str) -> String {
    // Azure's `container@account` is an address; elsewhere a lone user name may be a token.
    const AZURE: [&str; 7] = ["abfs", "abfss", "adl", "az", "azure", "wasb", "wasbs"];
    strip_url(url, |scheme| AZURE.contains(&scheme))
}

/// `url` without its password, query and fragment. A user name that has no password stays if
/// `keeps_user` says so of the scheme, which it is given in lower case.
pub(crate) fn strip_url(url: &str, keeps_user: impl Fn(&str) -> bool) -> String {
    let (scheme, rest) = url.split_once("://").unwrap_or(("", url));
    let authority = rest.split(['/', '?', '#']).next().unwrap_or(rest);
    let credentials_end = match (authority.rfind('@'), authority.rsplit_once(':')) {
        (Some(_), None) if keeps_user(&scheme.to_ascii_lowercase()) => None,
        (Some(at), _) => Some(at),
        // What follows the colon is no port, so it is a password with an unescaped `/`, `?` or `#`.
        (None, Some((_, port))) if port.parse::<u16>().is_err() && !port.ends_with(']') => {
            rest.rfind('@')
        }
        (None, _) => None,
    };
    let public = credentials_end.map_or(rest, |at| &rest[at + 1..]);
    format!("{scheme}://{}", public.split(['?', '#']).next().unwrap_or(public))
}

/// A listed name as the operating system spells it.
#[cfg(unix)]
pub(crate) fn os_name(name: &[u8]) -> Cow<'_, OsStr> {
    Cow::Borrowed(std::os::unix::ffi::OsStrExt::from_bytes(name))
}

/// A listed name as the operating system spells it. Windows names are WTF-8.
#[cfg(windows)]
pub(crate) fn os_name(name: &[u8]) -> Cow<'_, OsStr> {
    use std::os::windows::ffi::OsStringExt;
    let mut units = Vec::with_capacity(name.len());
    let mut rest = name;
    loop {
        let surrogate = rest.windows(3).position(|w| matches!(w, [0xED, 0xA0..=0xBF, 0x80..=0xBF]));
        let (text, after) = rest.split_at(surrogate.unwrap_or(rest.len()));
        units.extend(String::from_utf8_lossy(text).encode_utf16());
        let [_, high, low, after @ ..] = after else {
            return Cow::Owned(std::ffi::OsString::from_wide(&units));
        };
        units.push(0xD000 | u16::from(high & 0x3F) << 6 | u16::from(low & 0x3F));
        rest = after;
    }
}

/// A listed name as the operating system spells it.
#[cfg(not(any(unix, windows)))]
pub(crate) fn os_name(name: &[u8]) -> Cow<'_, OsStr> {
    Cow::Owned(String::from_utf8_lossy(name).into_owned().into())
}

impl From<&str> for Location {
    fn from(text: &str) -> Self {
        if !is_url(text) {
            return Path::new(text).into();
        }
        let text = bare_url(text);
        let (address, query) = text.split_at(text.find(['?', '#']).unwrap_or(text.len()));
        // `file:///` is all slashes after its scheme.
        let address =
            if address.ends_with(":///") { address } else { address.trim_end_matches('/') };
        Location(Place::Url { text: format!("{address}{query}"), path_end: address.len() })
    }
}

impl From<&Path> for Location {
    fn from(path: &Path) -> Self {
        match path.to_str() {
            // Left as a path, it would show its password in every error.
            Some(text) if is_url(text) => text.into(),
            _ => Location(Place::Path(path.components().collect())),
        }
    }
}

macro_rules! location_from {
    ($($owner:ty => $borrowed:ty),*) => {$(
        impl From<$owner> for Location {
            fn from(place: $owner) -> Self {
                <&$borrowed>::into(&place)
            }
        }
    )*};
}
location_from!(String => str, &String => str, PathBuf => Path, &PathBuf => Path);

impl From<&Location> for Location {
    fn from(location: &Location) -> Self {
        location.clone()
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&printable(&self.public_text()))
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.public_text().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_shows_no_secret() {
        for (url, shown) in [
            ("https://u:secret@host:8080/in/?sig=secret#secret", "https://host:8080/in"),
            (" \"https://u:secret@host/in\" ", "https://host/in"),
            ("'https://u:secret@host/in'", "https://host/in"),
            ("https://secret@host/in", "https://host/in"),
            ("davs://secret@host/in", "davs://host/in"),
            ("https://u:sec/r?e#t@host/in", "https://host/in"),
            ("s3://key:se@cret@bucket/a@b", "s3://bucket/a@b"),
            ("http://[::1]/a@b", "http://[::1]/a@b"),
            ("abfss://box@account.example/in", "abfss://box@account.example/in"),
        ] {
            assert_eq!(Location::from(url).to_string(), shown);
            assert_eq!(format!("{:?}", Location::from(Path::new(url))), format!("{shown:?}"));
        }
    }

    #[test]
    fn a_name_stays_one_segment_of_a_url() {
        let file = Location::from("https://host/in/?sig=1").join("a b?#%/.csv");
        assert_eq!(file.as_url(), Some("https://host/in/a%20b%3F%23%25%2F.csv?sig=1"));
        assert_eq!(Location::from("file:///").join("a").as_url(), Some("file:///a"));
    }

    #[test]
    fn a_drive_is_no_scheme() {
        assert!(Location::from("C://in").as_path().is_some());
    }
}
