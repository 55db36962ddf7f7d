//! The HTTP client below `object_store`, which sees each answer before that crate does.
//!
//! Pages of keys are checked and rewritten. The body of a refusal is dropped, since it can echo a
//! session token and `object_store` would copy it into its errors.

use std::io;
use std::sync::OnceLock;
use std::time::Duration;

use async_trait::async_trait;
use futures_util::TryStreamExt;
use http::StatusCode;
use object_store::ClientOptions;
use object_store::client::{
    HttpClient, HttpConnector, HttpError, HttpErrorKind, HttpRequest, HttpResponse,
    HttpResponseBody, HttpService, ReqwestConnector,
};

use super::page;
use crate::answer::body;
use crate::answer::status::from_status;
use crate::error::{invalid_data, may_pass};
use crate::settings::Settings;
use crate::store::{ReadsFile, transport_kind};

/// Marks a request for keys. Requests for credentials go through the same client.
#[derive(Clone)]
pub(super) struct ListsKeys;

#[derive(Debug)]
pub(super) struct GuardedConnector {
    max_page_bytes: usize,
    timeout: Duration,
}

impl GuardedConnector {
    pub fn new(settings: &Settings) -> Self {
        GuardedConnector { max_page_bytes: settings.max_page_bytes, timeout: settings.timeout }
    }
}

impl HttpConnector for GuardedConnector {
    fn connect(&self, options: &ClientOptions) -> object_store::Result<HttpClient> {
        Ok(HttpClient::new(Guard {
            client: ReqwestConnector::default().connect(options)?,
            file_client: OnceLock::new(),
            // A file may take any time, as long as its bytes keep coming.
            file_options: options.clone().with_timeout_disabled().with_read_timeout(self.timeout),
            max_page_bytes: self.max_page_bytes,
        }))
    }
}

#[derive(Debug)]
struct Guard {
    client: HttpClient,
    /// Made when the first file is read.
    file_client: OnceLock<object_store::Result<HttpClient>>,
    file_options: ClientOptions,
    max_page_bytes: usize,
}

#[async_trait]
impl HttpService for Guard {
    async fn call(&self, request: HttpRequest) -> Result<HttpResponse, HttpError> {
        if request.extensions().get::<ListsKeys>().is_some() {
            self.list(request).await.map_err(to_transport)
        } else if request.extensions().get::<ReadsFile>().is_some() {
            self.read(request).await.map_err(to_transport)
        } else {
            self.client.execute(request).await
        }
    }
}

impl Guard {
    #[cfg_attr(not(feature = "azure"), allow(unused_mut))]
    async fn list(&self, mut request: HttpRequest) -> io::Result<HttpResponse> {
        #[cfg(feature = "azure")]
        super::azure::ask_for_metadata(&mut request).await?;
        let (head, chunks) =
            self.client.execute(request).await.map_err(from_transport)?.into_parts();
        if head.status != StatusCode::OK {
            return Err(self.refusal(head.status, chunks).await);
        }
        Ok(HttpResponse::from_parts(head, page::rewrite(&self.text(chunks).await?)?.into()))
    }

    async fn read(&self, request: HttpRequest) -> io::Result<HttpResponse> {
        let client = self
            .file_client
            .get_or_init(|| ReqwestConnector::default().connect(&self.file_options));
        let client = client.as_ref().map_err(|error| io::Error::other(error.to_string()))?;
        let response = client.execute(request).await.map_err(from_transport)?;
        if response.status().is_success() {
            return Ok(response);
        }
        Err(self.refusal(response.status(), response.into_body()).await)
    }

    async fn refusal(&self, status: StatusCode, chunks: HttpResponseBody) -> io::Error {
        let refusal = from_status(status);
        match self.text(chunks).await.ok().and_then(|xml| page::error_code(&xml)) {
            Some(code) => io::Error::new(refusal.kind(), format!("{refusal} ({code})")),
            None => refusal,
        }
    }

    async fn text(&self, chunks: HttpResponseBody) -> io::Result<String> {
        let bytes = body::read(chunks.bytes_stream().map_err(from_transport), self.max_page_bytes);
        String::from_utf8(bytes.await?).map_err(invalid_data)
    }
}

fn from_transport(error: HttpError) -> io::Error {
    io::Error::new(transport_kind(&error), error)
}

/// Hands `error` to `object_store`, which retries it if it may pass. Its kind is kept.
fn to_transport(error: io::Error) -> HttpError {
    let kind = if may_pass(&error) { HttpErrorKind::Interrupted } else { HttpErrorKind::Unknown };
    HttpError::new(kind, error)
}
