//! URLs, reduced to what says where a folder is.

use std::{fmt, io};

use object_store::path::Path;
use percent_encoding::percent_decode_str;
use url::Url;

use crate::error::invalid_input;

/// What a scheme stands for, whichever way it is spelled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scheme {
    File,
    Cloud(Cloud),
    Dav { tls: bool },
    Http { tls: bool },
    Other(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cloud {
    S3,
    Google,
    Azure,
}

impl Scheme {
    fn of(url: &Url) -> Self {
        match url.scheme() {
            "file" => Scheme::File,
            "s3" | "s3a" => Scheme::Cloud(Cloud::S3),
            "gs" => Scheme::Cloud(Cloud::Google),
            "az" | "azure" | "adl" | "abfs" | "abfss" => Scheme::Cloud(Cloud::Azure),
            "dav" | "webdav" => Scheme::Dav { tls: false },
            "davs" | "webdavs" => Scheme::Dav { tls: true },
            "http" => Scheme::Http { tls: false },
            "https" => Scheme::Http { tls: true },
            other => Scheme::Other(other.to_owned()),
        }
    }
}

/// A folder, a bucket or a whole scheme. It holds no secret.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Place {
    pub scheme: Scheme,
    /// Empty for a whole scheme.
    pub authority: String,
    pub segments: Vec<Vec<u8>>,
}

impl Place {
    pub fn of(url: &Url) -> Self {
        let scheme = Scheme::of(url);
        let mut authority = url[url::Position::BeforeHost..url::Position::AfterPort].to_owned();
        if scheme == Scheme::Cloud(Cloud::Azure) && !url.username().is_empty() {
            authority = format!("{}@{authority}", url.username());
        }
        Place { scheme, authority, segments: segments(url) }
    }

    /// Whether `other` is this place or lies below it.
    pub fn contains(&self, other: &Place) -> bool {
        self.scheme == other.scheme
            && (self.authority.is_empty() || self.authority == other.authority)
            && other.segments.starts_with(&self.segments)
    }

    /// Larger for a place than for those that contain it.
    pub fn depth(&self) -> usize {
        usize::from(!self.authority.is_empty()) + self.segments.len()
    }

    /// The key of this folder in a store whose root lies `skipped` segments down.
    pub fn key(&self, skipped: usize) -> io::Result<Path> {
        let key = String::from_utf8(self.segments[skipped..].join(&b'/')).map_err(invalid_input)?;
        // `Path::from` would percent-encode `[`, `~` and others, and so name another folder.
        let path = Path::parse(&key).map_err(invalid_input)?;
        if path.as_ref() != key {
            return Err(invalid_input("the folder's path has an empty segment"));
        }
        Ok(path)
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.segments.join(&b'/');
        write!(f, "{:?} {}/{}", self.scheme, self.authority, path.escape_ascii())
    }
}

/// Parses a folder's URL.
pub(crate) fn parse(text: &str) -> io::Result<Url> {
    let url = Url::parse(text).map_err(invalid_input)?;
    // To drop what follows a stray `#` or `?` would be to list another folder.
    if url.fragment().is_some() {
        return Err(invalid_input("a folder's URL has no fragment: write `#` as `%23`"));
    }
    let is_web = matches!(Scheme::of(&url), Scheme::Dav { .. } | Scheme::Http { .. });
    if url.query().is_some() && !is_web {
        return Err(invalid_input("this scheme takes no query: write `?` as `%3F`"));
    }
    if url.password().is_some() && !is_web {
        return Err(invalid_input("this scheme takes its credentials from options, not the URL"));
    }
    Ok(url)
}

/// The decoded segments of the path, with or without a slash at its end.
pub(crate) fn segments(url: &Url) -> Vec<Vec<u8>> {
    let path = url.path().strip_prefix('/').unwrap_or(url.path());
    path.split_terminator('/').map(|segment| percent_decode_str(segment).collect()).collect()
}
