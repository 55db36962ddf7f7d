//! URLs, reduced to what says where a folder is.

use std::{fmt, io};

use fileselect::Location;
use percent_encoding::percent_decode_str;
use url::{Position, Url};

use crate::error::{invalid_input, unsupported};

/// What a scheme stands for, whichever way it is spelled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scheme {
    File,
    Cloud(Cloud),
    Dav { tls: bool },
    Http { tls: bool },
    Sftp,
    Smb,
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
            "az" | "azure" | "adl" | "abfs" | "abfss" | "wasb" | "wasbs" => {
                Scheme::Cloud(Cloud::Azure)
            }
            "dav" | "webdav" => Scheme::Dav { tls: false },
            "davs" | "webdavs" => Scheme::Dav { tls: true },
            "http" => Scheme::Http { tls: false },
            "https" => Scheme::Http { tls: true },
            "sftp" => Scheme::Sftp,
            "smb" => Scheme::Smb,
            other => Scheme::Other(other.to_owned()),
        }
    }

    /// Its usual spelling.
    fn name(&self) -> &str {
        match self {
            Scheme::File => "file",
            Scheme::Cloud(Cloud::S3) => "s3",
            Scheme::Cloud(Cloud::Google) => "gs",
            Scheme::Cloud(Cloud::Azure) => "az",
            Scheme::Dav { tls: false } => "dav",
            Scheme::Dav { tls: true } => "davs",
            Scheme::Http { tls: false } => "http",
            Scheme::Http { tls: true } => "https",
            Scheme::Sftp => "sftp",
            Scheme::Smb => "smb",
            Scheme::Other(name) => name,
        }
    }

    /// The port that a server's URL means if it names none. `None` if the scheme has no servers.
    pub fn default_port(&self) -> Option<u16> {
        match self {
            Scheme::Dav { tls } | Scheme::Http { tls } => Some(if *tls { 443 } else { 80 }),
            Scheme::Sftp => Some(22),
            Scheme::Smb => Some(445),
            Scheme::File | Scheme::Cloud(_) | Scheme::Other(_) => None,
        }
    }

    /// The error for a scheme that this build has no code for.
    pub fn unsupported(&self) -> io::Error {
        let feature = match self {
            Scheme::Cloud(Cloud::S3) => "s3",
            Scheme::Cloud(Cloud::Google) => "gcs",
            Scheme::Cloud(Cloud::Azure) => "azure",
            Scheme::Dav { .. } | Scheme::Http { .. } => "web",
            Scheme::Sftp => "sftp",
            Scheme::Smb => "smb",
            Scheme::File | Scheme::Other(_) => {
                return unsupported(format!(
                    "no feature of fileselect-remote (s3, gcs, azure, web, sftp, smb) lists the \
                     scheme `{}`, and no `lister` or `store` is registered for this URL",
                    self.name()
                ));
            }
        };
        let scheme = self.name();
        unsupported(format!(
            "the scheme `{scheme}` needs the feature `{feature}` of fileselect-remote"
        ))
    }
}

/// A folder, a bucket or a whole scheme. It holds no secret.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Place {
    pub scheme: Scheme,
    /// Empty for a whole scheme. It leaves out the scheme's usual port.
    pub authority: String,
    /// The account on an SFTP or SMB server, if the URL names one.
    pub user: Option<String>,
    pub segments: Vec<Vec<u8>>,
}

impl Place {
    pub fn of(url: &Url) -> Self {
        let scheme = Scheme::of(url);
        let host = url.host_str().unwrap_or_default();
        let user = Some(url.username()).filter(|user| !user.is_empty());
        let authority = match (scheme.default_port(), user) {
            (Some(usual), _) => match url.port().filter(|&port| port != usual) {
                Some(port) => format!("{}:{port}", host.to_ascii_lowercase()),
                None => host.to_ascii_lowercase(),
            },
            (_, Some(container)) if scheme == Scheme::Cloud(Cloud::Azure) => {
                format!("{container}@{}", &url[Position::BeforeHost..Position::AfterPort])
            }
            _ => url[Position::BeforeHost..Position::AfterPort].to_owned(),
        };
        let user = user.filter(|_| matches!(scheme, Scheme::Sftp | Scheme::Smb));
        let user = user.map(|user| percent_decode_str(user).decode_utf8_lossy().into_owned());
        Place { scheme, authority, user, segments: segments(url) }
    }

    /// The place that a setting is for, which may be a whole scheme such as `s3://`.
    pub fn of_prefix(prefix: &str) -> io::Result<Self> {
        // Some schemes, such as `ftp`, are no URL without a host.
        if prefix.trim().strip_suffix("://").is_some_and(|scheme| !scheme.contains('/')) {
            let example = Self::of_prefix(&format!("{}host", prefix.trim()))?;
            return Ok(Place { authority: String::new(), ..example });
        }
        let url = Url::parse(prefix).map_err(invalid_input)?;
        check(&url).map(|()| Place::of(&url))
    }

    /// Whether `other` is this place or lies below it.
    pub fn contains(&self, other: &Place) -> bool {
        self.scheme == other.scheme
            && (self.authority.is_empty() || self.authority == other.authority)
            && (self.user.is_none() || self.user == other.user)
            && other.segments.starts_with(&self.segments)
    }

    /// Larger for a place than for those that contain it.
    pub fn depth(&self) -> (usize, bool) {
        (usize::from(!self.authority.is_empty()) + self.segments.len(), self.user.is_some())
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.segments.join(&b'/');
        write!(f, "{:?} {}/{}", self.scheme, self.authority, path.escape_ascii())
    }
}

/// Refuses the parts of a URL that its scheme would ignore.
pub(crate) fn check(url: &Url) -> io::Result<()> {
    // To drop what follows a stray `#` or `?` would be to list another folder.
    if url.fragment().is_some() {
        return Err(invalid_input("a folder's URL has no fragment: write `#` as `%23`"));
    }
    let scheme = Scheme::of(url);
    if url.query().is_some() && !matches!(scheme, Scheme::Dav { .. } | Scheme::Http { .. }) {
        return Err(invalid_input("this scheme takes no query: write `?` as `%3F`"));
    }
    if url.password().is_some() && scheme.default_port().is_none() {
        return Err(invalid_input("this scheme takes its credentials from options, not the URL"));
    }
    Ok(())
}

/// The one spelling of the folder at `segments` on the server of `url`. It keeps the user and the
/// query, since two accounts may see different files at one path.
pub(crate) fn identity(url: &Url, segments: &[impl AsRef<[u8]>]) -> Location {
    let Place { scheme, authority, .. } = Place::of(url);
    let rest = &url[Position::AfterPath..];
    let server = format!("{}://{}@{authority}{rest}", scheme.name(), url.username());
    segments.iter().fold(server.into(), |folder, name| folder.join(name))
}

/// A part of a URL as text.
pub(crate) fn decoded(part: &str) -> io::Result<String> {
    Ok(percent_decode_str(part).decode_utf8().map_err(invalid_input)?.into_owned())
}

/// The decoded segments of the path, with or without a slash at its end.
pub(crate) fn segments(url: &Url) -> Vec<Vec<u8>> {
    let path = url.path().strip_prefix('/').unwrap_or(url.path());
    path.split_terminator('/').map(|segment| percent_decode_str(segment).collect()).collect()
}
