//! Listing an HTML index, and refusing a page that isn't a whole one.

use std::io;

use fileselect::{EntryKind, Listing};
use http::header::{ACCEPT, CONTENT_LENGTH, TRANSFER_ENCODING};
use http::{HeaderMap, HeaderValue, Method, Version};
use url::Url;

use super::html::Page;
use super::links::{Spot, Target, resolve};
use super::site::{Site, is_html};
use crate::error::invalid_data;
use crate::place::Place;

pub(crate) async fn list_index(site: &Site) -> io::Result<Listing> {
    let headers = HeaderMap::from_iter([(ACCEPT, HeaderValue::from_static("text/html"))]);
    let response = site.send(Method::GET, site.folder.clone(), headers).await?;
    if !is_html(&response) {
        return Err(invalid_data("the answer is not HTML, so it is no index"));
    }
    let address = response.url().clone();
    // Otherwise the body ends where the connection does, whether it is whole or not.
    let is_framed = response.version() >= Version::HTTP_2
        || [CONTENT_LENGTH, TRANSFER_ENCODING].iter().any(|h| response.headers().contains_key(h));
    let page = Page::parse(&site.read(response).await?);
    let assumed = site.settings.assumed_indexes.covers(&Place::of(&site.folder));

    if page.asks_for_password {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the page is a login form"));
    }
    if !page.closes_html && (!is_framed || page.opens_html && !assumed) {
        return Err(invalid_data("the page ends before its `</html>`"));
    }
    if page.has_next_page {
        return Err(invalid_data("the index goes on on another page"));
    }
    let children = Children::of(&page, &address, &folders(&site.folder, &address)?)?;
    if !assumed {
        children.check_is_index(&page, &address)?;
    }
    Ok(children.listing)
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

/// The links of a page that lead directly into the folder.
#[derive(Default)]
struct Children {
    listing: Listing,
    /// Whether the label of one of them is its name.
    any_named: bool,
    /// Whether a link to a file elsewhere is labelled so.
    any_named_elsewhere: bool,
}

impl Children {
    fn of(page: &Page, address: &Url, folders: &[Spot]) -> io::Result<Self> {
        let base = page.base.as_ref().and_then(|base| resolve(address, base).ok());
        let base = base.as_ref().unwrap_or(address);
        let mut children = Children::default();
        for link in &page.links {
            let url = resolve(base, &link.target).ok();
            // Sort links and anchors lead to the page itself, which may be `index.html`.
            let url = url.filter(|url| url.path() != address.path());
            let Some(Target { parent, name, kind }) = url.as_ref().and_then(Target::of) else {
                continue;
            };
            let label = link.label.trim_ascii();
            let is_named = label.strip_suffix(b"/").unwrap_or(label) == name;
            if !folders.contains(&parent) {
                children.any_named_elsewhere |= is_named && kind == EntryKind::File;
                continue;
            }
            // It may be a real file, so it can't be left out. On Windows its name is a path.
            if name.contains(&b'\\') {
                let name = name.escape_ascii();
                return Err(invalid_data(format!("the name `{name}` holds a backslash")));
            }
            children.any_named |= is_named;
            // An icon often links to the same file as the name beside it.
            let latest = children.listing.iter().next_back();
            if latest.is_none_or(|entry| entry.name_bytes() != name || entry.kind() != kind) {
                children.listing.push_name(&name, kind);
            }
        }
        Ok(children)
    }

    fn check_is_index(&self, page: &Page, address: &Url) -> io::Result<()> {
        if self.listing.is_empty() && self.any_named_elsewhere {
            return Err(invalid_data("the page links to files, but to none in this folder"));
        }
        if !self.any_named && !page.headings.iter().any(|text| heads_an_index(text, address)) {
            return Err(invalid_data("the page looks like no index; if it is, use `assume_index`"));
        }
        Ok(())
    }
}

fn heads_an_index(heading: &[u8], address: &Url) -> bool {
    let heading = String::from_utf8_lossy(heading).trim().to_lowercase();
    let path = percent_encoding::percent_decode_str(address.path()).decode_utf8_lossy();
    let host = address.host_str().unwrap_or_default();
    ["index of", "directory listing"].iter().any(|start| heading.starts_with(start))
        // Some servers give just the path, or the host before it.
        || [path.to_lowercase(), format!("{host} - {}", path.to_lowercase())].contains(&heading)
}
