//! The lister: `fileselect`'s two traits, over the router and the threads.

use std::borrow::Cow;
use std::sync::Arc;
use std::{fmt, io};

use fileselect::{
    AsyncDirectoryLister, BatchStream, Batches, BoxFuture, DirectoryLister, Fields, FsLister,
    ListRequest, Listing, Location,
};
use futures_util::stream::{self, BoxStream};
use futures_util::{Stream, StreamExt, TryFutureExt, TryStreamExt};

use crate::place;
use crate::router::{Route, Router};
use crate::runtime::Runtime;
use crate::settings::Settings;

/// Lists and reads folders on disk, in object stores, and on SFTP, SMB and web servers.
///
/// It does its I/O on threads of its own. So its futures run under any executor, and it can be
/// called in a blocking way, or dropped, inside one. Clones share those threads and their
/// connections: make one, and keep it.
#[derive(Clone)]
pub struct RemoteLister {
    pub(crate) router: Arc<Router>,
    runtime: Arc<Runtime>,
    disk: FsLister,
}

impl RemoteLister {
    pub(crate) fn start(settings: Settings) -> io::Result<Self> {
        Ok(RemoteLister {
            router: Arc::new(Router::new(settings)?),
            runtime: Arc::new(Runtime::start()?),
            disk: FsLister::new(),
        })
    }

    /// Does `work` on the lister's threads, and keeps the route's secrets out of its error.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        route: &Route,
        work: impl Future<Output = io::Result<T>> + Send + 'static,
    ) -> io::Result<T> {
        self.runtime.run(work).await.map_err(|error| self.router.redact(route, error))
    }

    /// As [`run`](Self::run), for each of `items`.
    pub(crate) fn pull<T: Send + 'static>(
        &self,
        route: Route,
        items: impl Stream<Item = io::Result<T>> + Send + 'static,
    ) -> BoxStream<'static, io::Result<T>> {
        let router = self.router.clone();
        let items = self.runtime.clone().pull(items.boxed());
        items.map_err(move |error| router.redact(&route, error)).fuse().boxed()
    }

    /// `request` with a path for each `file:` URL.
    fn on_disk(&self, request: &ListRequest) -> io::Result<ListRequest> {
        request.respelled(|folder| match self.router.route(folder)? {
            Route::Disk(path) => Ok(path),
            Route::Remote(..) => Ok(folder.clone()),
        })
    }

    fn pages(
        &self,
        route: Route,
        request: &ListRequest,
    ) -> BoxStream<'static, io::Result<Listing>> {
        let request = match &route {
            Route::Disk(_) => self.on_disk(request),
            Route::Remote(..) => Ok(request.clone()),
        };
        let folder = route.folder();
        let pages = async move { folder.list(request?).await }.try_flatten_stream();
        self.pull(route, pages)
    }
}

impl AsyncDirectoryLister for RemoteLister {
    fn list_async<'a>(&'a self, request: &ListRequest) -> BatchStream<'a> {
        match self.router.route(request.folder()) {
            Ok(route) => self.pages(route, request).map_ok(Cow::Owned).boxed(),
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
            let route = self.router.route(folder)?;
            let folder = route.folder();
            let copy = batch.clone();
            *batch = self.run(&route, async move { folder.examine(copy, want).await }).await?;
            Ok(())
        })
    }

    fn resolve_async<'a>(&'a self, location: &'a Location) -> BoxFuture<'a, io::Result<Location>> {
        Box::pin(async move {
            let route = self.router.route(location)?;
            let folder = route.folder();
            let resolved = self.run(&route, async move { folder.resolve().await }).await?;
            Ok(resolved.unwrap_or_else(|| match route {
                Route::Disk(path) => path,
                Route::Remote(url, _) => place::identity(&url, &place::segments(&url)),
            }))
        })
    }
}

impl DirectoryLister for RemoteLister {
    fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
        match self.router.route(request.folder())? {
            Route::Disk(_) => self.disk.list(&self.on_disk(request)?),
            remote => {
                let mut pages = self.pages(remote, request);
                let mut next = move || pollster::block_on(pages.next());
                // A missing folder is this call's error, and not a batch's.
                let first = next().transpose()?;
                Ok(Batches::new(first.map(Ok).into_iter().chain(std::iter::from_fn(next))))
            }
        }
    }

    fn metadata(&self, folder: &Location, batch: &mut Listing, want: Fields) -> io::Result<()> {
        match self.router.route(folder)? {
            Route::Disk(path) => self.disk.metadata(&path, batch, want),
            Route::Remote(..) => pollster::block_on(self.metadata_async(folder, batch, want)),
        }
    }

    fn resolve(&self, folder: &Location) -> io::Result<Location> {
        match self.router.route(folder)? {
            Route::Disk(path) => self.disk.resolve(&path),
            Route::Remote(..) => pollster::block_on(self.resolve_async(folder)),
        }
    }

    fn as_sync(&self) -> Option<&(dyn DirectoryLister + Sync)> {
        Some(self)
    }
}

impl fmt::Debug for RemoteLister {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings = &self.router.settings;
        f.debug_struct("RemoteLister").field("settings", settings).finish_non_exhaustive()
    }
}
