//! Checking each page of keys before `object_store` reads it.
//!
//! To that crate any XML, a proxy's login page included, is a last page without keys, and it
//! ignores `IsTruncated`. It also copies the body of a refusal, which can echo a session token,
//! into its errors.

use std::io;

use async_trait::async_trait;
use futures_util::TryStreamExt;
use object_store::ClientOptions;
use object_store::client::{
    HttpClient, HttpConnector, HttpError, HttpRequest, HttpResponse, HttpService, ReqwestConnector,
};
use quick_xml::Reader;
use quick_xml::events::Event;

use crate::body;
use crate::error::{from_status, from_transport, invalid_data, to_transport};

/// Marks a request for keys. Requests for credentials go through the same client.
#[derive(Clone)]
pub(super) struct ListsKeys;

#[derive(Debug)]
pub(super) struct GuardedConnector {
    pub max_page_bytes: usize,
}

impl HttpConnector for GuardedConnector {
    fn connect(&self, options: &ClientOptions) -> object_store::Result<HttpClient> {
        let client = ReqwestConnector::default().connect(options)?;
        Ok(HttpClient::new(Guard { client, max_page_bytes: self.max_page_bytes }))
    }
}

#[derive(Debug)]
struct Guard {
    client: HttpClient,
    max_page_bytes: usize,
}

#[async_trait]
impl HttpService for Guard {
    async fn call(&self, request: HttpRequest) -> Result<HttpResponse, HttpError> {
        let lists_keys = request.extensions().get::<ListsKeys>().is_some();
        let response = self.client.execute(request).await?;
        if lists_keys { self.check(response).await.map_err(to_transport) } else { Ok(response) }
    }
}

impl Guard {
    async fn check(&self, response: HttpResponse) -> io::Result<HttpResponse> {
        let (head, chunks) = response.into_parts();
        let chunks = chunks.bytes_stream().map_err(from_transport);
        let xml = body::read(chunks, self.max_page_bytes).await?;
        let outline = Outline::of(&xml);
        if head.status != http::StatusCode::OK {
            let refusal = from_status(head.status);
            return Err(match outline.ok().and_then(|outline| outline.error_code) {
                Some(code) => io::Error::new(refusal.kind(), format!("{refusal} ({code})")),
                None => refusal,
            });
        }
        outline?.check()?;
        Ok(HttpResponse::from_parts(head, xml.into()))
    }
}

/// What a page says about itself.
#[derive(Default)]
struct Outline {
    is_listing: bool,
    is_truncated: bool,
    has_token: bool,
    has_encoded_keys: bool,
    error_code: Option<String>,
}

impl Outline {
    fn of(xml: &[u8]) -> io::Result<Self> {
        let (mut reader, mut outline) = (Reader::from_reader(xml), Outline::default());
        loop {
            let tag = match reader.read_event().map_err(invalid_data)? {
                Event::Start(tag) => tag,
                Event::Eof => return Ok(outline),
                _ => continue,
            };
            let mut text = || match reader.read_text(tag.name()) {
                Ok(text) => Ok(text.trim().to_owned()),
                Err(error) => Err(invalid_data(error)),
            };
            match tag.local_name().as_ref() {
                "ListBucketResult" | "EnumerationResults" => outline.is_listing = true,
                "IsTruncated" => outline.is_truncated = text()?.eq_ignore_ascii_case("true"),
                "NextContinuationToken" => outline.has_token = !text()?.is_empty(),
                "EncodingType" => outline.has_encoded_keys |= text()? == "url",
                "Name" => {
                    outline.has_encoded_keys |= tag.attributes_raw().contains("Encoded=\"true")
                }
                "Code" => outline.error_code = Some(text()?),
                _ => {}
            }
        }
    }

    fn check(&self) -> io::Result<()> {
        Err(invalid_data(if !self.is_listing {
            "the answer is no list of keys"
        } else if self.is_truncated && !self.has_token {
            "the store has more keys, but gives no token for them"
        } else if self.has_encoded_keys {
            "the store lists a key in encoded form"
        } else {
            return Ok(());
        }))
    }
}
