//! Listing a WebDAV collection.

use std::sync::Arc;
use std::{fmt, io};

use async_trait::async_trait;
use fileselect::Listing;
use object_store::client::{
    HttpClient, HttpConnector, HttpError, HttpRequest, HttpResponse, HttpService,
};
use object_store::http::HttpBuilder;
use object_store::{ClientOptions, ObjectStore};
use url::Position;

use super::Site;
use crate::error::{from_store, to_transport};
use crate::place::Place;
use crate::store::entries;

pub(crate) async fn list_dav(site: Arc<Site>) -> io::Result<Listing> {
    let folder = Place::of(&site.folder).key(0)?;
    // With the folder as its root, the store keeps the answer's entry for the folder itself.
    let store = HttpBuilder::new()
        .with_url(&site.folder[..Position::AfterPath])
        .with_retry(site.settings.retry_config())
        .with_http_connector(Transport(site))
        .build()
        .map_err(from_store)?;
    let page = store.list_with_delimiter(None).await.map_err(from_store)?;
    if page.objects.iter().any(|object| object.location == folder) {
        return Err(io::Error::new(io::ErrorKind::NotADirectory, "this is a file, not a folder"));
    }
    entries(&folder, &page, |_| true)
}

/// Sends the store's one request through the [`Site`]. So the store never holds the URL's secrets,
/// and never sees a 404, which it would take for an empty folder.
#[derive(Clone)]
struct Transport(Arc<Site>);

impl HttpConnector for Transport {
    fn connect(&self, _: &ClientOptions) -> object_store::Result<HttpClient> {
        Ok(HttpClient::new(self.clone()))
    }
}

#[async_trait]
impl HttpService for Transport {
    async fn call(&self, request: HttpRequest) -> Result<HttpResponse, HttpError> {
        let (Transport(site), (head, _)) = (self, request.into_parts());
        let response = site.send(head.method, site.folder.clone(), head.headers).await;
        let xml = site.read(response.map_err(to_transport)?).await.map_err(to_transport)?;
        Ok(HttpResponse::new(xml.into()))
    }
}

impl fmt::Debug for Transport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Transport").finish_non_exhaustive()
    }
}
