//! Asking a store for keys, a page at a time, and for a key's bytes.

use std::collections::HashSet;
use std::io;
use std::sync::Arc;

use fileselect::EntryKind;
use futures_util::{StreamExt, TryStreamExt};
use http::Extensions;
use object_store::list::{PaginatedListOptions, PaginatedListStore};
use object_store::path::Path;
use object_store::{GetOptions, ListResult, ObjectStore};

use super::error::from_store;
use super::escape::unescape;
use crate::error::{invalid_data, invalid_input, unsupported};
use crate::examine::Facts;
use crate::folder::Contents;

/// How a store differs from the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// S3 and GCS.
    Plain,
    /// S3's directory buckets take only prefixes that end with a slash, and no start. They list in
    /// no order.
    Directories,
    /// An empty blob may stand for the folder of its name.
    Azure,
    /// A store of the user's. Its keys aren't escaped, so they have lost any closing slash.
    Registered,
}

#[derive(Clone)]
pub(crate) struct Store {
    /// Without it, `objects` lists each folder whole.
    pub pages: Option<Arc<dyn PaginatedListStore>>,
    pub objects: Option<Arc<dyn ObjectStore>>,
    pub dialect: Dialect,
    /// What each request for keys carries to the HTTP client.
    pub extensions: Extensions,
}

/// Marks a request for a file's bytes.
#[derive(Clone)]
pub(crate) struct ReadsFile;

/// The part of a folder that is wanted.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Names {
    pub start: String,
    pub after: Option<String>,
}

impl Names {
    pub fn contains(&self, name: &str) -> bool {
        name.starts_with(&self.start) && self.after.as_deref().is_none_or(|after| name > after)
    }
}

/// A file, or a folder. A folder's key has no closing slash, and that of a placeholder has one.
pub(super) struct Object {
    pub key: String,
    pub facts: Facts,
}

impl Store {
    pub fn whole(store: Arc<dyn ObjectStore>) -> Self {
        let extensions = Extensions::new();
        Store { pages: None, objects: Some(store), dialect: Dialect::Registered, extensions }
    }

    pub fn paged(store: Arc<dyn PaginatedListStore>) -> Self {
        let extensions = Extensions::new();
        Store { pages: Some(store), objects: None, dialect: Dialect::Registered, extensions }
    }

    /// Pages that hold `names`, and perhaps more, of the folder whose keys start with `prefix`.
    pub(super) fn level(&self, prefix: &str, names: &Names) -> Cursor {
        let mut names = names.clone();
        match self.dialect {
            _ if self.pages.is_none() => names = Names::default(),
            Dialect::Directories => names = Names::default(),
            // Azure's client drops a key that equals the prefix.
            Dialect::Registered => _ = names.start.pop(),
            Dialect::Plain | Dialect::Azure => {}
        }
        let offset = names.after.map(|name| format!("{prefix}{name}"));
        let options =
            PaginatedListOptions { offset, delimiter: Some("/".into()), ..Default::default() };
        self.cursor(format!("{prefix}{}", names.start), options)
    }

    /// Pages of all the keys that start with `prefix`.
    pub(super) fn flat(&self, prefix: &str) -> Cursor {
        self.cursor(prefix.to_owned(), PaginatedListOptions::default())
    }

    fn cursor(&self, prefix: String, options: PaginatedListOptions) -> Cursor {
        let next = Some(PaginatedListOptions { extensions: self.extensions.clone(), ..options });
        Cursor { store: self.clone(), prefix, next, tokens: HashSet::new() }
    }

    pub(super) async fn read(&self, key: &str) -> io::Result<Contents> {
        let Some(objects) = &self.objects else {
            return Err(unsupported("a `paged_store` needs an `opener` to read its files"));
        };
        let mut options = GetOptions::default();
        options.extensions.insert(ReadsFile);
        let path = Path::parse(key).map_err(invalid_input)?;
        let object = objects.get_opts(&path, options).await.map_err(from_store)?;
        // A store of the user's may be a disk, where files do change in place.
        let snapshot = object.meta.e_tag.clone().filter(|_| self.dialect != Dialect::Registered);
        Ok(Contents { chunks: object.into_stream().map_err(from_store).boxed(), snapshot })
    }
}

/// A place in a listing.
pub(super) struct Cursor {
    store: Store,
    prefix: String,
    /// `None` after the last page.
    next: Option<PaginatedListOptions>,
    tokens: HashSet<String>,
}

impl Cursor {
    pub fn is_finished(&self) -> bool {
        self.next.is_none()
    }

    /// Makes one request. Any page may be empty, also one that isn't the last.
    pub async fn next_page(&mut self) -> io::Result<Vec<Object>> {
        let Some(options) = self.next.clone() else { return Ok(Vec::new()) };
        let (page, token) = match (&self.store.pages, &self.store.objects) {
            (Some(pages), _) => {
                let prefix = Some(self.prefix.as_str()).filter(|prefix| !prefix.is_empty());
                let page =
                    pages.list_paginated(prefix, options.clone()).await.map_err(from_store)?;
                (page.result, page.page_token.filter(|token| !token.is_empty()))
            }
            (None, Some(objects)) => {
                let folder = Path::parse(&self.prefix).map_err(invalid_input)?;
                (objects.list_with_delimiter(Some(&folder)).await.map_err(from_store)?, None)
            }
            (None, None) => return Err(unsupported("the store can't list")),
        };
        if token.as_ref().is_some_and(|token| !self.tokens.insert(token.clone())) {
            return Err(invalid_data("the store's pages go round in a circle"));
        }
        let objects = self.objects(page)?;
        self.next = token.map(|token| PaginatedListOptions { page_token: Some(token), ..options });
        Ok(objects)
    }

    fn objects(&self, page: ListResult) -> io::Result<Vec<Object>> {
        let files = page.objects.into_iter().map(|file| {
            let modified = Some(file.last_modified.into());
            (
                file.location,
                Facts { kind: EntryKind::File, size: Some(file.size), modified, etag: file.e_tag },
            )
        });
        let folders =
            page.common_prefixes.into_iter().map(|it| (it, Facts::of_kind(EntryKind::Folder)));
        let objects = files.chain(folders).map(|(path, facts)| {
            if self.store.dialect == Dialect::Registered {
                return Ok(Object { key: path.into(), facts });
            }
            let (key, kind) = unescape(path.as_ref())?;
            Ok(Object { key, facts: Facts { kind, ..facts } })
        });
        objects.collect()
    }
}
