//! One folder of a store: listing it, and telling a missing one from an empty one.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use async_trait::async_trait;
use fileselect::{EntryKind, Fields, ListRequest, Listing};
use futures_util::{StreamExt, stream};
use url::Url;

use super::entries::Entries;
use super::flat::Known;
use super::pages::{Cursor, Dialect, Names, Object, Store};
use super::tree::Walk;
use crate::error::invalid_input;
use crate::examine::{Facts, questions};
use crate::folder::{Contents, Folder, Pages};
use crate::place::{Place, segments};
use crate::settings::Settings;

/// Gives the folder's store. To set one up reads files, which the caller's thread mustn't do.
pub(crate) type Connect = Box<dyn Fn() -> io::Result<Store> + Send + Sync>;

pub(crate) struct StoreFolder {
    connect: Connect,
    /// What its keys start with: nothing, or its own key and a slash.
    prefix: String,
    names: Names,
    is_assumed_to_exist: bool,
}

impl StoreFolder {
    /// The store's root lies `skipped` segments down.
    pub fn new(
        connect: Connect,
        place: Place,
        skipped: usize,
        settings: &Settings,
    ) -> io::Result<Self> {
        let names = Names {
            start: settings.key_prefixes.at(&place).cloned().unwrap_or_default(),
            after: settings.start_afters.at(&place).cloned(),
        };
        let is_assumed_to_exist = settings.assumed_folders.covers(&place);
        Ok(StoreFolder {
            connect,
            prefix: prefix_of(&place.segments[skipped..])?,
            names,
            is_assumed_to_exist,
        })
    }

    /// The walk that `request` is part of, if flat listings may serve this folder.
    fn walk(&self, request: &ListRequest, store: &Store) -> Option<Walk> {
        let tree = request.tree()?;
        let root = prefix_of(&segments(&Url::parse(tree.root().as_url()?).ok()?)).ok()?;
        // Without its closing slash, a placeholder in a flat listing would pass for a file.
        let is_plain = store.dialect != Dialect::Registered && self.names == Names::default();
        (is_plain && self.prefix.starts_with(&root)).then(|| Walk {
            shared: tree.state(),
            store: store.clone(),
            root,
        })
    }

    /// Succeeds if the folder is there, although its listing showed nothing.
    async fn check_exists(&self, store: &Store, walk: Option<&Walk>) -> io::Result<()> {
        // A bucket that is missing has failed to list.
        let Some(key) = self.prefix.strip_suffix('/').filter(|_| !self.is_assumed_to_exist) else {
            return Ok(());
        };
        // To a walk, a missing subfolder is as good as an empty one, so no request is spent on it.
        if walk.is_some_and(|walk| walk.root != self.prefix) {
            return Ok(());
        }
        let all = Names::default();
        if self.names != all && any(store.level(&self.prefix, &all), |_| true).await? {
            return Ok(());
        }
        // Real folders show only in their parent.
        let (parent, name) = key.split_at(key.rfind('/').map_or(0, |slash| slash + 1));
        let siblings = store.level(parent, &Names { start: name.to_owned(), after: None });
        if any(siblings, |it| it.key == key && it.facts.kind == EntryKind::Folder).await? {
            return Ok(());
        }
        let message = "no key lies in this folder; if it may be empty, use `assume_exists`";
        Err(io::Error::new(io::ErrorKind::NotFound, message))
    }
}

#[async_trait]
impl Folder for StoreFolder {
    async fn list(self: Arc<Self>, request: ListRequest) -> io::Result<Pages> {
        let store = (self.connect)()?;
        let walk = self.walk(&request, &store);
        let known = match &walk {
            Some(walk) => walk.serve_subtree(&self.prefix, request.wants_whole_tree()).await?,
            None => None,
        };
        let reading = Reading {
            cursor: store.level(&self.prefix, &self.names),
            entries: Entries::new(&self.prefix, self.names.clone(), store.dialect),
            folder: self,
            store,
            walk,
            known,
            has_keys: false,
            is_finished: false,
        };
        let batches = stream::try_unfold(reading, |mut reading| async move {
            Ok(reading.next_batch().await?.map(|batch| (batch, reading)))
        });
        Ok(batches.boxed())
    }

    /// Lists the names again, since `HEAD` would give times and ETags in another form.
    async fn examine(&self, mut batch: Listing, want: Fields) -> io::Result<Listing> {
        let mut unseen = HashMap::new();
        for question in questions(&batch, want) {
            batch.set_kind(question.index, EntryKind::Vanished);
            unseen.insert(question.name, question.index);
        }
        let store = (self.connect)()?;
        let start = match Vec::from_iter(unseen.keys())[..] {
            [only] => String::from_utf8_lossy(only).into_owned(),
            _ => String::new(),
        };
        let names = Names { start, after: None };
        let mut cursor = store.level(&self.prefix, &names);
        let mut entries = Entries::new(&self.prefix, names, store.dialect);
        while !cursor.is_finished() && !unseen.is_empty() {
            cursor.next_page().await?.into_iter().try_for_each(|object| entries.add(object))?;
            for entry in entries.take(cursor.is_finished()).iter() {
                let Some(&index) = unseen.get(entry.name_bytes()) else { continue };
                let etag = entry.etag().map(str::to_owned);
                let facts = Facts {
                    kind: entry.kind(),
                    size: entry.size(),
                    modified: entry.modified(),
                    etag,
                };
                facts.record(&mut batch, index);
                // A file and a folder may have one name, and the file is the one meant.
                if entry.kind() == EntryKind::File {
                    unseen.remove(entry.name_bytes());
                }
            }
        }
        Ok(batch)
    }

    async fn read(&self, name: &[u8]) -> io::Result<Contents> {
        let name = str::from_utf8(name).map_err(invalid_input)?;
        (self.connect)()?.read(&format!("{}{name}", self.prefix)).await
    }
}

/// A listing of one folder that is under way.
struct Reading {
    folder: Arc<StoreFolder>,
    store: Store,
    walk: Option<Walk>,
    /// What a flat listing knows. It may repeat the pages before it, which a lister may do.
    known: Option<Known>,
    cursor: Cursor,
    entries: Entries,
    has_keys: bool,
    is_finished: bool,
}

impl Reading {
    async fn next_batch(&mut self) -> io::Result<Option<Listing>> {
        while !self.is_finished {
            let batch = self.next_page().await?;
            if self.is_finished && !self.has_keys {
                self.folder.check_exists(&self.store, self.walk.as_ref()).await?;
            }
            if !batch.is_empty() {
                return Ok(Some(batch));
            }
        }
        Ok(None)
    }

    async fn next_page(&mut self) -> io::Result<Listing> {
        if let (None, Some(walk)) = (&self.known, &self.walk) {
            self.known = walk.take_turn(&self.folder.prefix).await?;
        }
        self.is_finished = true;
        match self.known.take() {
            Some(Known::Whole(listing)) => {
                self.has_keys = true;
                Ok(*listing)
            }
            Some(Known::Missing) => Ok(Listing::new()),
            None => {
                let page = self.cursor.next_page().await?;
                self.has_keys |= !page.is_empty();
                self.is_finished = self.cursor.is_finished();
                page.into_iter().try_for_each(|object| self.entries.add(object))?;
                Ok(self.entries.take(self.is_finished))
            }
        }
    }
}

async fn any(mut cursor: Cursor, test: impl Fn(&Object) -> bool) -> io::Result<bool> {
    while !cursor.is_finished() {
        if cursor.next_page().await?.iter().any(&test) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// What the keys of the folder at `segments` start with.
fn prefix_of(segments: &[Vec<u8>]) -> io::Result<String> {
    segments.iter().try_fold(String::new(), |prefix, segment| {
        match str::from_utf8(segment).map_err(invalid_input)? {
            name if name.split('/').any(str::is_empty) => {
                Err(invalid_input("the folder's path has an empty segment"))
            }
            name => Ok(format!("{prefix}{name}/")),
        }
    })
}
