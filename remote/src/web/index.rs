//! A folder that a web server shows as an HTML index. A page that isn't a whole one is refused.

use std::collections::HashSet;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use async_trait::async_trait;
use fileselect::{EntryKind, Fields, ListRequest, Listing};
use futures_util::{StreamExt, stream};
use http::header::{ACCEPT, CONTENT_LENGTH, SERVER, TRANSFER_ENCODING};
use http::{HeaderMap, HeaderValue, Method, Version};
use url::Url;

use super::children::Children;
use super::head;
use super::html::Page;
use super::links::Spot;
use super::site::{Site, is_html};
use crate::error::{about, denied, invalid_data};
use crate::examine::{Question, questions};
use crate::folder::{Contents, Folder, Pages};
use crate::place::Place;

/// Caddy's default `file_limit`. It shows no more entries, and its page doesn't say so.
const CADDY_LIMIT: usize = 10_000;

pub(crate) struct IndexFolder(pub Site);

#[async_trait]
impl Folder for IndexFolder {
    async fn list(self: Arc<Self>, _: ListRequest) -> io::Result<Pages> {
        Ok(stream::iter([Ok(read_index(&self.0).await?.listing)]).boxed())
    }

    async fn examine(&self, mut batch: Listing, want: Fields) -> io::Result<Listing> {
        let IndexFolder(site) = self;
        let mut missing = Vec::new();
        let mut pages = Vec::new();
        for (question, head) in head::ask(site, questions(&batch, want), want).await? {
            head.facts.record(&mut batch, question.index);
            match head.facts.kind {
                EntryKind::Vanished => missing.push(question),
                EntryKind::File if head.is_html && question.kind == EntryKind::Unknown => {
                    pages.push(question);
                }
                _ => {}
            }
        }
        if !missing.is_empty() || !pages.is_empty() {
            check_against_index(&read_index(site).await?, &missing, &pages)?;
        }
        for page in pages {
            if self.is_folder(&page.name).await.map_err(|error| about(&page.name, error))? {
                batch.set_kind(page.index, EntryKind::Folder);
            }
        }
        Ok(batch)
    }

    async fn read(&self, name: &[u8]) -> io::Result<Contents> {
        self.0.download(name).await
    }
}

impl IndexFolder {
    /// Whether the web page at `name` is a folder's index: only that is found with a slash too.
    async fn is_folder(&self, name: &[u8]) -> io::Result<bool> {
        let mut url = self.0.file(name)?;
        url.set_path(&format!("{}/", url.path()));
        match self.0.send(Method::HEAD, url, HeaderMap::new()).await {
            Ok(response) => Ok(response.url().path().ends_with('/')),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            Err(error) => Err(error),
        }
    }
}

/// A 404 may also mean that the server has no route for `HEAD`. And a script may answer any path
/// with a page of its own.
fn check_against_index(
    index: &Children,
    missing: &[Question],
    pages: &[Question],
) -> io::Result<()> {
    if let Some(file) = missing.iter().chain(pages).find(|it| index.scripted.contains(&it.name)) {
        let problem = "the index links to it through a query, and it has no address in the folder";
        return Err(about(&file.name, invalid_data(problem)));
    }
    let listed: HashSet<_> = index.listing.iter().map(|entry| entry.name_bytes()).collect();
    match missing.iter().find(|file| listed.contains(&file.name[..])) {
        Some(file) => {
            Err(about(&file.name, invalid_data("the index lists it, but HEAD finds nothing")))
        }
        None => Ok(()),
    }
}

async fn read_index(site: &Site) -> io::Result<Children> {
    let headers = HeaderMap::from_iter([(ACCEPT, HeaderValue::from_static("text/html"))]);
    let response = site.send(Method::GET, site.folder.clone(), headers).await?;
    if !is_html(&response) {
        return Err(invalid_data("the answer is not HTML, so it is no index"));
    }
    let address = response.url().clone();
    // Otherwise the body ends where the connection does, whether it is whole or not.
    let is_framed = response.version() >= Version::HTTP_2
        || [CONTENT_LENGTH, TRANSFER_ENCODING].iter().any(|h| response.headers().contains_key(h));
    let is_from_caddy = response.headers().get_all(SERVER).iter().any(|server| server == "Caddy");
    let page = Page::parse(&site.read(response).await?);
    let assumed = site.settings.assumed_indexes.covers(&Place::of(&site.folder));

    if page.asks_for_password {
        return Err(denied("the page is a login form"));
    }
    if !page.closes_html && (!is_framed || page.opens_html && !assumed) {
        return Err(invalid_data("the page ends before its `</html>`"));
    }
    if page.has_next_page {
        return Err(invalid_data("the index goes on on another page"));
    }
    let children = Children::of(&page, &address, &folders(&site.folder, &address)?);
    if !assumed {
        children.check_is_index(&page, &address)?;
    }
    // Behind a proxy, only the page's footer names Caddy.
    let links_to_caddy =
        || page.links.iter().any(|it| it.target.starts_with(b"https://caddyserver.com"));
    if children.listing.len() == CADDY_LIMIT && (is_from_caddy || links_to_caddy()) {
        return Err(invalid_data(format!(
            "Caddy cuts an index at {CADDY_LIMIT} entries, and this one has that many: \
             raise its `file_limit`"
        )));
    }
    Ok(children)
}

/// The folder that was asked for, and the one that the server redirected to.
fn folders(asked: &Url, answered: &Url) -> io::Result<[Spot; 2]> {
    let (asked, mut moved) = (Spot::of(asked), Spot::of(answered));
    if moved.segments != asked.segments {
        if !answered.path().ends_with('/') {
            moved.segments.pop();
        }
        // As servers do with a missing folder, and on the way to a login.
        if moved.segments.len() < asked.segments.len()
            && asked.segments.starts_with(&moved.segments)
        {
            return Err(invalid_data("the server redirects to a page above the folder"));
        }
    }
    Ok([asked, moved])
}
