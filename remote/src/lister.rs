//! The lister, which hands each folder to whatever reads its scheme.

use std::borrow::Cow;
use std::sync::Arc;
use std::{fmt, io};

use fileselect::{
    AsyncDirectoryLister, BatchStream, Batches, BoxFuture, DirectoryLister, Fields, FsLister,
    ListRequest, Listing, Location,
};
use futures_util::{StreamExt, TryFutureExt, stream};
use url::Url;

use crate::builder::RemoteListerBuilder;
use crate::disk;
use crate::error::invalid_input;
use crate::place::{self, Place, Scheme};
use crate::runtime::Runtime;
use crate::secrets::Secrets;
use crate::settings::Settings;
use crate::store::{Clouds, StoreFolder};
use crate::web::{self, Site};

/// Lists folders on disk, in object stores, on WebDAV servers and in HTML indexes.
///
/// It does its I/O on threads of its own. So its futures run under any executor, and it can be
/// called in a blocking way, or dropped, inside one. Clones share those threads and their
/// connections: make one, and keep it.
#[derive(Clone)]
pub struct RemoteLister {
    runtime: Arc<Runtime>,
    settings: Arc<Settings>,
    clouds: Arc<Clouds>,
    client: reqwest::Client,
    disk: FsLister,
}

enum Route {
    Disk(Location),
    Remote(Url, Remote),
}

enum Remote {
    /// The store is a registered one, or that of the URL's bucket.
    Store,
    Dav(Arc<Site>),
    Index(Arc<Site>),
}

impl RemoteLister {
    /// A lister that the environment configures.
    ///
    /// # Errors
    ///
    /// If its threads or TLS can't be set up.
    pub fn new() -> io::Result<Self> {
        Self::builder().build()
    }

    /// Starts to configure a lister.
    pub fn builder() -> RemoteListerBuilder {
        RemoteListerBuilder::default()
    }

    pub(crate) fn start(settings: Settings) -> io::Result<Self> {
        Ok(RemoteLister {
            runtime: Arc::new(Runtime::start()?),
            client: web::client(&settings)?,
            settings: Arc::new(settings),
            clouds: Arc::default(),
            disk: FsLister::new(),
        })
    }

    fn route(&self, folder: &Location) -> io::Result<Route> {
        let Some(text) = folder.as_url() else { return Ok(Route::Disk(folder.clone())) };
        let url = place::parse(text)?;
        let place = Place::of(&url);
        let site = |tls| Site::new(&self.client, &self.settings, &url, tls).map(Arc::new);
        let remote = match place.scheme {
            _ if self.settings.stores.covers(&place) => Remote::Store,
            Scheme::Cloud(_) => Remote::Store,
            Scheme::Dav { tls } => Remote::Dav(site(tls)?),
            Scheme::Http { tls } => Remote::Index(site(tls)?),
            Scheme::File => {
                let path = url.to_file_path();
                let path = path.map_err(|()| invalid_input("the URL is no path on this system"))?;
                return Ok(Route::Disk(path.into()));
            }
            Scheme::Other(scheme) => {
                let message = format!("no store is registered for this `{scheme}://` URL");
                return Err(io::Error::new(io::ErrorKind::Unsupported, message));
            }
        };
        Ok(Route::Remote(url, remote))
    }

    fn list_remote(&self, url: Url, remote: Remote) -> BatchStream<'_> {
        let batches = match remote {
            Remote::Store => {
                let (settings, clouds) = (self.settings.clone(), self.clouds.clone());
                let url = url.clone();
                // To set up a cloud's client reads files, which the caller's thread mustn't do.
                let folder = async move { StoreFolder::open(&url, &settings, &clouds) };
                folder.map_ok(StoreFolder::batches).try_flatten_stream().boxed()
            }
            Remote::Dav(site) => stream::once(web::list_dav(site)).boxed(),
            Remote::Index(site) => {
                stream::once(async move { web::list_index(&site).await }).boxed()
            }
        };
        let batches = self.runtime.pull(batches);
        batches.map(move |batch| batch.map(Cow::Owned).map_err(|e| self.redact(&url, &e))).boxed()
    }

    /// Only an HTML index leaves anything unknown.
    async fn examine_remote(
        &self,
        url: &Url,
        remote: Remote,
        batch: &mut Listing,
        want: Fields,
    ) -> io::Result<()> {
        if let Remote::Index(site) = remote {
            let examined = self.runtime.run(web::examine(site, batch.clone(), want)).await;
            *batch = examined.map_err(|error| self.redact(url, &error))?;
        }
        Ok(())
    }

    fn redact(&self, url: &Url, error: &io::Error) -> io::Error {
        Secrets::new(url, self.settings.configuration(&Place::of(url))).redact(error)
    }
}

impl AsyncDirectoryLister for RemoteLister {
    fn list_async<'a>(&'a self, request: &ListRequest) -> BatchStream<'a> {
        match self.route(request.folder()) {
            Ok(Route::Disk(path)) => {
                disk::list(&self.runtime, ListRequest::new(path, request.fields()))
            }
            Ok(Route::Remote(url, remote)) => self.list_remote(url, remote),
            Err(error) => stream::iter([Err(error)]).boxed(),
        }
    }

    fn metadata_async<'a>(
        &'a self,
        folder: &'a Location,
        batch: &'a mut Listing,
        want: Fields,
    ) -> BoxFuture<'a, io::Result<()>> {
        Box::pin(async move {
            match self.route(folder)? {
                Route::Disk(path) => {
                    *batch = disk::examine(&self.runtime, path, batch.clone(), want).await?;
                    Ok(())
                }
                Route::Remote(url, remote) => self.examine_remote(&url, remote, batch, want).await,
            }
        })
    }
}

impl DirectoryLister for RemoteLister {
    fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
        match self.route(request.folder())? {
            Route::Disk(path) => self.disk.list(&ListRequest::new(path, request.fields())),
            Route::Remote(url, remote) => {
                let mut batches = self.list_remote(url, remote).fuse();
                let mut next = move || pollster::block_on(batches.next());
                // A missing folder is this call's error, and not a batch's.
                let first = next().transpose()?;
                Ok(Batches::new(first.map(Ok).into_iter().chain(std::iter::from_fn(next))))
            }
        }
    }

    fn metadata(&self, folder: &Location, batch: &mut Listing, want: Fields) -> io::Result<()> {
        match self.route(folder)? {
            Route::Disk(path) => self.disk.metadata(&path, batch, want),
            Route::Remote(url, remote) => {
                pollster::block_on(self.examine_remote(&url, remote, batch, want))
            }
        }
    }
}

impl fmt::Debug for RemoteLister {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RemoteLister").field("settings", &self.settings).finish_non_exhaustive()
    }
}
