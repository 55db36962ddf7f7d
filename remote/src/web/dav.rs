//! A WebDAV collection, listed whole by one `PROPFIND`.

use std::collections::HashSet;
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use fileselect::{EntryKind, Fields, ListRequest, Listing};
use futures_util::{StreamExt, stream};
use http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode};
use url::Url;

use super::head;
use super::multistatus::{self, Response};
use super::site::Site;
use crate::answer::status::from_status;
use crate::error::{about, invalid_data, may_pass};
use crate::examine::{Facts, ask_each, check_name, questions};
use crate::folder::{Contents, Folder, Pages};
use crate::place::segments;

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);

pub(crate) struct DavFolder(pub Site);

#[async_trait]
impl Folder for DavFolder {
    async fn list(self: Arc<Self>, _: ListRequest) -> io::Result<Pages> {
        Ok(stream::iter([Ok(self.entries().await?)]).boxed())
    }

    async fn examine(&self, mut batch: Listing, want: Fields) -> io::Result<Listing> {
        let DavFolder(site) = self;
        let mut unknown = questions(&batch, want);
        unknown.retain(|question| question.kind == EntryKind::Unknown);
        let ask = async |name: Vec<u8>| self.facts(&name).await;
        let answers = ask_each(unknown, site.settings.head_requests, |it| ask(it.name)).await?;
        for (question, facts) in answers {
            facts.record(&mut batch, question.index);
        }
        // A server may leave out any property. `HEAD` fills the gaps, and changes nothing else.
        for (question, head) in head::ask(site, questions(&batch, want), want).await? {
            let listed = batch.get(question.index);
            let size = listed.and_then(|entry| entry.size()).or(head.facts.size);
            let modified = listed.and_then(|entry| entry.modified()).or(head.facts.modified);
            Facts { size, modified, etag: None, ..head.facts }.record(&mut batch, question.index);
        }
        self.confirm_vanished(&batch).await?;
        Ok(batch)
    }

    async fn read(&self, name: &[u8]) -> io::Result<Contents> {
        self.0.download(name).await
    }
}

impl DavFolder {
    async fn entries(&self) -> io::Result<Listing> {
        let asked = &self.0.folder;
        let (address, responses) = self.propfind(asked, "1").await?;
        let own_paths = [segments(asked), segments(&address)];
        let is_own = |path: &[Vec<u8>]| own_paths.iter().any(|own| is_same_path(own, path));
        let mut listing = Listing::new();
        for Response { href, facts } in responses {
            // `Url` would take a backslash for a slash.
            let url = address.join(&href.replace('\\', "%5C")).map_err(invalid_data)?;
            let path = segments(&url);
            match (path.split_last(), facts) {
                // This is also how a server says that it has cut the listing short.
                (_, Err(status)) if is_own(&path) => return Err(from_status(status)),
                (_, Ok(Facts { kind: EntryKind::File, .. })) if is_own(&path) => {
                    return Err(io::Error::new(
                        ErrorKind::NotADirectory,
                        "this is a file, not a folder",
                    ));
                }
                _ if is_own(&path) => {}
                (Some((name, parent)), facts) if is_own(parent) => match facts {
                    Ok(facts) if facts.kind == EntryKind::Folder && check_name(name).is_ok() => {
                        listing.push_name(name, EntryKind::Folder);
                    }
                    Ok(facts) if check_name(name).is_ok() => facts.push(name, &mut listing),
                    Err(StatusCode::NOT_FOUND) => {}
                    _ => listing.push_name(name, EntryKind::Unknown),
                },
                _ => {
                    let message = format!("the server listed `{href}`, which is not in the folder");
                    return Err(invalid_data(message));
                }
            }
        }
        Ok(listing)
    }

    async fn facts(&self, name: &[u8]) -> io::Result<Facts> {
        check_name(name)?;
        let answer =
            self.propfind(&self.0.file(name)?, "0").await.and_then(|(_, mut responses)| {
                match (responses.pop(), responses.is_empty()) {
                    (Some(only), true) => only.facts.map_err(from_status),
                    _ => Err(invalid_data("the server answers about other entries too")),
                }
            });
        match answer {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Ok(Facts::of_kind(EntryKind::Vanished))
            }
            answer => answer,
        }
    }

    /// A 404 may also mean that the whole folder has gone, or that the name can't be asked for.
    async fn confirm_vanished(&self, batch: &Listing) -> io::Result<()> {
        let vanished = batch.iter().filter(|entry| entry.kind() == EntryKind::Vanished);
        let vanished: HashSet<_> = vanished.map(|entry| entry.name_bytes()).collect();
        if vanished.is_empty() {
            return Ok(());
        }
        match self.entries().await?.iter().find(|entry| vanished.contains(entry.name_bytes())) {
            Some(entry) => Err(about(
                entry.name_bytes(),
                invalid_data("the server lists it, but can't find it"),
            )),
            None => Ok(()),
        }
    }

    /// The responses about `url`, and the address that they came from.
    async fn propfind(&self, url: &Url, depth: &'static str) -> io::Result<(Url, Vec<Response>)> {
        let DavFolder(site) = self;
        let method = Method::from_bytes(b"PROPFIND").map_err(io::Error::other)?;
        let depth = (HeaderName::from_static("depth"), HeaderValue::from_static(depth));
        let headers = HeaderMap::from_iter([depth]);
        let mut pause = FIRST_PAUSE;
        let mut retries = site.settings.retries;
        loop {
            let attempt = async {
                let response = site.send(method.clone(), url.clone(), headers.clone()).await?;
                Ok((response.url().clone(), site.read(response).await?))
            };
            match attempt.await {
                Ok((address, xml)) => return Ok((address, multistatus::parse(&xml)?)),
                Err(error) if retries > 0 && may_pass(&error) => tokio::time::sleep(pause).await,
                Err(error) => return Err(error),
            }
            retries -= 1;
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }
}

/// A server on Windows answers in the letter case of its disk, whatever it was asked in.
fn is_same_path(one: &[Vec<u8>], other: &[Vec<u8>]) -> bool {
    let lower = |name: &[u8]| str::from_utf8(name).map(str::to_lowercase).ok();
    let is_same =
        |(a, b): (&Vec<u8>, &Vec<u8>)| a == b || lower(a).is_some_and(|a| Some(a) == lower(b));
    one.len() == other.len() && one.iter().zip(other).all(is_same)
}
