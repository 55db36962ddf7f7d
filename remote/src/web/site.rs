//! Requests about one folder, with its credentials kept to its origin.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

use fileselect::Location;
use futures_util::{StreamExt, TryStreamExt};
use http::header::{ACCEPT_ENCODING, AsHeaderName, LOCATION};
use http::{HeaderMap, Method};
use reqwest::{Client, Response, redirect};
use url::{Position, Url};

use crate::answer::body;
use crate::answer::status::from_status;
use crate::error::{invalid_data, invalid_input};
use crate::folder::Contents;
use crate::place::decoded;
use crate::settings::Settings;

const MAX_REDIRECTS: usize = 10;

pub(crate) fn client(settings: &Settings) -> io::Result<Client> {
    Client::builder()
        .user_agent(concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION")))
        .read_timeout(settings.timeout)
        // Any crate in the build can turn decoding on, and `a.csv.gz` would then lose its size.
        .no_gzip()
        .no_brotli()
        .no_deflate()
        .no_zstd()
        .tls_certs_merge(settings.root_certificates.iter().cloned())
        // `Site::send` follows them, since it decides at each step who gets the credentials.
        .redirect(redirect::Policy::none())
        .build()
        .map_err(from_request)
}

pub(crate) struct Site {
    client: Client,
    pub(super) settings: Arc<Settings>,
    /// With a slash at the end of its path, with its query, and without credentials.
    pub(super) folder: Url,
    credentials: Option<(String, String)>,
}

impl Site {
    pub fn new(
        client: &Client,
        settings: &Arc<Settings>,
        url: &Url,
        tls: bool,
    ) -> io::Result<Self> {
        if !url.has_host() {
            return Err(invalid_input("the URL has no host"));
        }
        let scheme = if tls { "https" } else { "http" };
        let address = url[Position::BeforeHost..Position::AfterPath].trim_end_matches('/');
        let folder = format!("{scheme}://{address}/{}", &url[Position::AfterPath..]);
        let credentials = match (url.username(), url.password()) {
            ("", None) => None,
            (user, password) => Some((decoded(user)?, decoded(password.unwrap_or(""))?)),
        };
        let folder = Url::parse(&folder).map_err(invalid_input)?;
        Ok(Site { client: client.clone(), settings: settings.clone(), folder, credentials })
    }

    /// The address of the entry `name`.
    pub(super) fn file(&self, name: &[u8]) -> io::Result<Url> {
        let file = Location::from(self.folder.as_str()).join(name);
        Url::parse(file.as_url().unwrap_or_default()).map_err(invalid_input)
    }

    /// The bytes of the file `name`. They may take any time, as long as they keep coming.
    pub(super) async fn download(&self, name: &[u8]) -> io::Result<Contents> {
        let response = self.follow(Method::GET, self.file(name)?, HeaderMap::new(), None).await?;
        Ok(Contents {
            chunks: response.bytes_stream().map_err(from_request).boxed(),
            snapshot: None,
        })
    }

    /// The successful answer at the end of any redirects, whose body must come within the timeout.
    pub(super) async fn send(
        &self,
        method: Method,
        url: Url,
        headers: HeaderMap,
    ) -> io::Result<Response> {
        self.follow(method, url, headers, Some(self.settings.timeout)).await
    }

    async fn follow(
        &self,
        method: Method,
        mut url: Url,
        headers: HeaderMap,
        timeout: Option<Duration>,
    ) -> io::Result<Response> {
        for _ in 0..=MAX_REDIRECTS {
            let request = self.client.request(method.clone(), url.clone()).headers(headers.clone());
            // The length of a compressed answer is not the file's size.
            let mut request = request.header(ACCEPT_ENCODING, "identity");
            if let Some(timeout) = timeout {
                request = request.timeout(timeout);
            }
            if let Some((user, password)) = &self.credentials
                && url.origin() == self.folder.origin()
            {
                request = request.basic_auth(user, Some(password));
            }
            let response = request.send().await.map_err(from_request)?;
            let status = response.status();
            let target = match response.headers().get(LOCATION) {
                _ if matches!(status.as_u16(), 200 | 203 | 207) => return Ok(response),
                Some(target) if status.is_redirection() => target.as_bytes(),
                _ => return Err(from_status(status)),
            };
            let target = super::links::resolve(&url, target).map_err(invalid_data)?;
            if url.scheme() == "https" && target.scheme() != "https" {
                return Err(invalid_data("the server redirects to an address without TLS"));
            }
            url = target;
        }
        Err(invalid_data(format!("the server redirects more than {MAX_REDIRECTS} times")))
    }

    pub(super) async fn read(&self, response: Response) -> io::Result<Vec<u8>> {
        let chunks = response.bytes_stream().map_err(from_request);
        body::read(chunks, self.settings.max_page_bytes).await
    }
}

pub(super) fn header(response: &Response, name: impl AsHeaderName) -> Option<&str> {
    response.headers().get(name)?.to_str().ok()
}

pub(super) fn is_html(response: &Response) -> bool {
    let content_type = header(response, http::header::CONTENT_TYPE).unwrap_or("");
    let essence = content_type.split(';').next().unwrap_or("").trim();
    ["text/html", "application/xhtml+xml"].iter().any(|html| essence.eq_ignore_ascii_case(html))
}

fn from_request(error: reqwest::Error) -> io::Error {
    let kind = if error.is_timeout() {
        ErrorKind::TimedOut
    } else if error.is_connect() {
        ErrorKind::NotConnected
    } else if error.is_builder() {
        ErrorKind::InvalidInput
    } else {
        ErrorKind::ConnectionAborted
    };
    io::Error::new(kind, error.without_url())
}
