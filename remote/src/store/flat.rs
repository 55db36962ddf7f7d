//! A flat listing of a tree, sorted into its folders.
//!
//! One request brings a thousand keys from any number of folders. A store lists the keys below a
//! folder together, so a folder is complete once the listing has left it.

use std::collections::HashMap;
use std::io;

use fileselect::{EntryKind, Listing};

use super::entries::Entries;
use super::pages::{Cursor, Dialect, Names, Object, Store};
use crate::error::invalid_data;
use crate::examine::Facts;

pub(super) struct FlatListing {
    root: String,
    dialect: Dialect,
    /// `None` once a request has failed.
    cursor: Option<Cursor>,
    pub requests: usize,
    /// By prefix. A folder that has been handed out stays as `None`.
    folders: HashMap<String, Option<Entries>>,
    /// The prefix of the folder that the latest key lay in.
    latest: String,
    /// Whether the keys below each folder have come together so far.
    is_grouped: bool,
}

/// What a flat listing knows about a folder.
pub(super) enum Known {
    Whole(Box<Listing>),
    /// No key lies below it.
    Missing,
}

impl FlatListing {
    pub fn new(store: &Store, root: &str) -> Self {
        FlatListing {
            root: root.to_owned(),
            dialect: store.dialect,
            cursor: Some(store.flat(root)),
            requests: 0,
            folders: HashMap::new(),
            latest: String::new(),
            is_grouped: store.dialect != Dialect::Directories,
        }
    }

    /// Whether [`advance`](Self::advance) has anything left to do.
    pub fn can_advance(&self) -> bool {
        self.cursor.as_ref().is_some_and(|cursor| !cursor.is_finished())
    }

    /// Hands out the folder at `prefix`, once, if it is complete.
    pub fn take(&mut self, prefix: &str) -> Option<Known> {
        let is_finished = self.cursor.as_ref().is_some_and(Cursor::is_finished);
        let is_left = self.is_grouped && !self.latest.starts_with(prefix);
        match self.folders.get_mut(prefix) {
            Some(folder) if is_finished || is_left => {
                Some(Known::Whole(folder.take()?.take(true).into()))
            }
            None if is_finished => Some(Known::Missing),
            _ => None,
        }
    }

    /// Reads one more page. If the store refuses, as a policy may that demands a delimiter, the
    /// listing only stops: the folders' own requests then tell what is wrong.
    pub async fn advance(&mut self) -> io::Result<()> {
        let Some(cursor) = &mut self.cursor else { return Ok(()) };
        self.requests += 1;
        let added = match cursor.next_page().await {
            Ok(page) => page.into_iter().try_for_each(|object| self.add(object)).map(|()| true),
            Err(_) => Ok(false),
        };
        if !matches!(added, Ok(true)) {
            self.cursor = None;
        }
        added.map(drop)
    }

    fn add(&mut self, object: Object) -> io::Result<()> {
        let key = &object.key;
        if !key.starts_with(&self.root) {
            return Err(invalid_data(format!(
                "the server listed `{key}`, which is not in the folder"
            )));
        }
        let prefix = key[..key.rfind('/').map_or(0, |slash| slash + 1)].to_owned();
        if prefix != self.latest || self.folders.is_empty() {
            self.enter(&prefix)?;
        }
        self.entries(&prefix)?.add(object)
    }

    /// Moves to the folder at `prefix`, and adds each new folder on the way to its parent.
    fn enter(&mut self, prefix: &str) -> io::Result<()> {
        let slashes = prefix.match_indices('/').map(|(slash, _)| slash + 1);
        let root_end = self.root.len();
        let mut parent: Option<&str> = None;
        for end in [root_end].into_iter().chain(slashes.filter(|&end| end > root_end)) {
            let folder = &prefix[..end];
            if self.folders.contains_key(folder) {
                self.is_grouped &= self.latest.starts_with(folder);
            } else {
                let entries = Entries::new(folder, Names::default(), self.dialect);
                self.folders.insert(folder.to_owned(), Some(entries));
                if let Some(parent) = parent {
                    let name = &folder[parent.len()..end - 1];
                    self.entries(parent)?.add_name(name, Facts::of_kind(EntryKind::Folder));
                }
            }
            parent = Some(folder);
        }
        prefix.clone_into(&mut self.latest);
        Ok(())
    }

    fn entries(&mut self, prefix: &str) -> io::Result<&mut Entries> {
        let entries = self.folders.get_mut(prefix).and_then(Option::as_mut);
        entries.ok_or_else(|| invalid_data("the store lists its keys out of order"))
    }
}
