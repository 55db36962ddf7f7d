//! Sizes, times and ETags of the files of an HTML index.

use std::collections::HashSet;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use fileselect::{EntryKind, Fields, Listing, Location};
use futures_util::{StreamExt, TryStreamExt, stream};
use http::header::{CONTENT_LENGTH, ETAG, LAST_MODIFIED};
use http::{HeaderMap, Method};
use reqwest::Response;
use url::Url;

use super::links::Target;
use super::list_index;
use super::site::{Site, header, is_html};
use crate::error::{invalid_data, invalid_input, with_causes};

/// `batch`, with what HEAD requests tell about the files that lack any of `want`.
pub(crate) async fn examine(
    site: Arc<Site>,
    mut batch: Listing,
    want: Fields,
) -> io::Result<Listing> {
    let lacking = batch.iter().enumerate().filter(|(_, entry)| entry.lacks(want));
    let lacking: Vec<_> = lacking.map(|(at, entry)| (at, entry.name_bytes().to_vec())).collect();
    let site = &site;
    let mut answers = stream::iter(lacking)
        .map(|(index, name)| async move { head(site, &name).await.map(|answer| (index, answer)) })
        .buffer_unordered(site.settings.head_requests);
    let mut any_vanished = false;
    while let Some((index, answer)) = answers.try_next().await? {
        if let Some(response) = answer {
            record(&response, &mut batch, index);
        } else {
            batch.set_kind(index, EntryKind::Vanished);
            any_vanished = true;
        }
    }
    if any_vanished {
        confirm_vanished(site, &batch).await?;
    }
    Ok(batch)
}

/// `None` if the server has no such file.
async fn head(site: &Site, name: &[u8]) -> io::Result<Option<Response>> {
    let file = Location::from(site.folder.as_str()).join(name);
    let url = Url::parse(file.as_url().unwrap_or_default()).map_err(invalid_input)?;
    let is_itself = |url: &Url| Target::of(url).is_some_and(|target| target.name == name);
    match site.send(Method::HEAD, url, HeaderMap::new()).await {
        Ok(response) if is_html(&response) && !is_itself(response.url()) => {
            Err(about(name, invalid_data("the server redirects to a web page")))
        }
        Ok(response) => Ok(Some(response)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(about(name, error)),
    }
}

fn record(response: &Response, batch: &mut Listing, index: usize) {
    // A link to a folder needn't end with a slash, but its server then redirects to one.
    let is_folder = is_html(response) && response.url().path().ends_with('/');
    batch.set_kind(index, if is_folder { EntryKind::Folder } else { EntryKind::File });
    if let Some(Ok(size)) = header(response, CONTENT_LENGTH).map(str::parse) {
        batch.set_size(index, size);
    }
    if let Some(Ok(time)) = header(response, LAST_MODIFIED).map(httpdate::parse_http_date) {
        batch.set_modified(index, time);
    }
    if let Some(etag) = header(response, ETAG) {
        batch.set_etag(index, etag);
    }
}

/// A 404 may also mean that the whole folder has gone, or that the server has no route for HEAD.
async fn confirm_vanished(site: &Site, batch: &Listing) -> io::Result<()> {
    let listing = list_index(site).await?;
    let listed: HashSet<_> = listing.iter().map(|entry| entry.name_bytes()).collect();
    let vanished = batch.iter().filter(|entry| entry.kind() == EntryKind::Vanished);
    match vanished.map(|entry| entry.name_bytes()).find(|name| listed.contains(name)) {
        Some(name) => Err(about(name, invalid_data("the index lists it, but HEAD finds nothing"))),
        None => Ok(()),
    }
}

fn about(name: &[u8], error: io::Error) -> io::Error {
    let name = String::from_utf8_lossy(name);
    io::Error::new(error.kind(), format!("cannot examine `{name}`: {}", with_causes(&error)))
}
