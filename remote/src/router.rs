//! Which code reads a folder, by its scheme and by what the user has registered.
//!
//! The router also owns the schemes' clients, so that connections outlive a listing.

use std::io;
use std::sync::Arc;

use fileselect::Location;
use url::Url;

use crate::error::invalid_input;
use crate::folder::Folder;
use crate::own::OwnFolder;
use crate::place::{self, Place, Scheme};
use crate::secrets::Secrets;
use crate::settings::{Registered, Settings};

pub(crate) struct Router {
    pub settings: Arc<Settings>,
    #[cfg(any(feature = "s3", feature = "gcs", feature = "azure"))]
    clouds: Arc<crate::cloud::Clouds>,
    #[cfg(feature = "web")]
    web: reqwest::Client,
    #[cfg(feature = "sftp")]
    sftp: Arc<crate::sftp::Sessions>,
    #[cfg(feature = "smb")]
    smb: Arc<crate::smb::Shares>,
}

pub(crate) enum Route {
    /// A path, which blocking callers list on their own thread.
    Disk(Location),
    Remote(Url, Arc<dyn Folder>),
}

impl Route {
    pub fn folder(&self) -> Arc<dyn Folder> {
        match self {
            Route::Disk(path) => Arc::new(OwnFolder::on_disk(path.clone())),
            Route::Remote(_, folder) => folder.clone(),
        }
    }
}

impl Router {
    pub fn new(settings: Settings) -> io::Result<Self> {
        Ok(Router {
            #[cfg(any(feature = "s3", feature = "gcs", feature = "azure"))]
            clouds: Arc::default(),
            #[cfg(feature = "web")]
            web: crate::web::client(&settings)?,
            #[cfg(feature = "sftp")]
            sftp: Arc::default(),
            #[cfg(feature = "smb")]
            smb: Arc::default(),
            settings: Arc::new(settings),
        })
    }

    pub fn route(&self, location: &Location) -> io::Result<Route> {
        let Some(text) = location.as_url() else { return Ok(Route::Disk(location.clone())) };
        let url = Url::parse(text).map_err(invalid_input)?;
        let place = Place::of(&url);
        let folder: Arc<dyn Folder> = match self.settings.registered.above(&place).last() {
            Some((_, Registered::Lister(lister))) => {
                Arc::new(OwnFolder { lister: lister.clone(), location: location.clone() })
            }
            #[cfg(feature = "object-store")]
            Some((root, Registered::Store(store))) => {
                place::check(&url)?;
                let store = store.clone();
                let connect = Box::new(move || Ok(store.clone()));
                let skipped = root.segments.len();
                Arc::new(crate::store::StoreFolder::new(connect, place, skipped, &self.settings)?)
            }
            None if place.scheme == Scheme::File => {
                place::check(&url)?;
                let path = url.to_file_path();
                let path = path.map_err(|()| invalid_input("the URL is no path on this system"))?;
                return Ok(Route::Disk(path.into()));
            }
            None if matches!(place.scheme, Scheme::Other(_)) => {
                return Err(place.scheme.unsupported());
            }
            None => place::check(&url).and_then(|()| self.built_in(&url, place))?,
        };
        Ok(Route::Remote(url, folder))
    }

    #[allow(unused_variables, unreachable_code, reason = "a build may have no scheme at all")]
    fn built_in(&self, url: &Url, place: Place) -> io::Result<Arc<dyn Folder>> {
        let settings = &self.settings;
        Ok(match place.scheme {
            #[cfg(any(feature = "s3", feature = "gcs", feature = "azure"))]
            Scheme::Cloud(cloud) => {
                let connect = self.clouds.connector(cloud, url, settings);
                Arc::new(crate::store::StoreFolder::new(connect, place, 0, settings)?)
            }
            #[cfg(feature = "web")]
            Scheme::Dav { tls } => Arc::new(crate::web::DavFolder(crate::web::Site::new(
                &self.web, settings, url, tls,
            )?)),
            #[cfg(feature = "web")]
            Scheme::Http { tls } => Arc::new(crate::web::IndexFolder(crate::web::Site::new(
                &self.web, settings, url, tls,
            )?)),
            #[cfg(feature = "sftp")]
            Scheme::Sftp => Arc::new(crate::sftp::SftpFolder::new(&self.sftp, settings, url)?),
            #[cfg(feature = "smb")]
            Scheme::Smb => Arc::new(crate::smb::SmbFolder::new(&self.smb, settings, url)?),
            other => return Err(other.unsupported()),
        })
    }

    /// `error`, fit to be shown. An error of the disk holds no secret, and keeps its cause.
    pub fn redact(&self, route: &Route, error: io::Error) -> io::Error {
        match route {
            Route::Disk(_) => error,
            Route::Remote(url, _) => {
                Secrets::new(url, self.settings.configuration(&Place::of(url))).redact(&error)
            }
        }
    }
}

/// Whether `scheme` has the option `key`. An error if this build has no code for the scheme.
#[allow(unused_variables, reason = "a build may have no scheme with options")]
pub(crate) fn knows_option(scheme: &Scheme, key: &str) -> io::Result<bool> {
    match scheme {
        #[cfg(any(feature = "s3", feature = "gcs", feature = "azure"))]
        Scheme::Cloud(cloud) => crate::cloud::knows_option(*cloud, key),
        #[cfg(feature = "sftp")]
        Scheme::Sftp => Ok(crate::sftp::OPTIONS.contains(&key)),
        #[cfg(feature = "smb")]
        Scheme::Smb => Ok(crate::smb::OPTIONS.contains(&key)),
        Scheme::File | Scheme::Dav { .. } | Scheme::Http { .. } | Scheme::Other(_) => Ok(false),
        #[allow(unreachable_patterns, reason = "a build may have every scheme")]
        other => Err(other.unsupported()),
    }
}
