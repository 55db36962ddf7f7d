//! Keys as the entries of a folder.

use std::collections::HashSet;
use std::io;
use std::mem::take;

use fileselect::{EntryKind, Listing};

use super::pages::{Dialect, Names, Object};
use crate::error::invalid_data;
use crate::examine::Facts;

/// Collects one folder's entries, from any number of pages.
pub(super) struct Entries {
    /// What the folder's keys start with: nothing, or its key and a slash.
    prefix: String,
    names: Names,
    listing: Listing,
    /// Only on Azure, where an empty blob is a file only if no folder has its name.
    doubts: Option<Box<Doubts>>,
}

#[derive(Default)]
struct Doubts {
    empty_blobs: Vec<(String, Facts)>,
    folders: HashSet<String>,
}

impl Entries {
    pub fn new(prefix: &str, names: Names, dialect: Dialect) -> Self {
        let doubts = (dialect == Dialect::Azure).then(Box::default);
        Entries { prefix: prefix.to_owned(), names, listing: Listing::new(), doubts }
    }

    pub fn add(&mut self, Object { key, facts }: Object) -> io::Result<()> {
        match key.strip_prefix(&self.prefix) {
            // The folder's placeholder, with its slash or without.
            Some("") if facts.kind == EntryKind::File => {}
            None if self.prefix.strip_suffix('/') == Some(&key) => {}
            Some(name) if !name.contains('/') => self.add_name(name, facts),
            _ => {
                let message = format!("the server listed `{key}`, which is not in the folder");
                return Err(invalid_data(message));
            }
        }
        Ok(())
    }

    pub fn add_name(&mut self, name: &str, facts: Facts) {
        if facts.kind == EntryKind::Folder {
            let is_new = self.doubts.as_mut().is_none_or(|it| it.folders.insert(name.to_owned()));
            // A store compares a folder's name with its slash.
            if is_new && self.names.contains(&format!("{name}/")) {
                self.listing.push_name(name, EntryKind::Folder);
            }
        } else if self.names.contains(name) {
            match &mut self.doubts {
                Some(doubts) if facts.size == Some(0) => {
                    doubts.empty_blobs.push((name.to_owned(), facts))
                }
                _ => facts.push(name, &mut self.listing),
            }
        }
    }

    /// The entries that have been added since the last call. Some may be held back until `is_last`.
    pub fn take(&mut self, is_last: bool) -> Listing {
        if let Some(doubts) = self.doubts.take_if(|_| is_last) {
            let files =
                doubts.empty_blobs.iter().filter(|(name, _)| !doubts.folders.contains(name));
            files.for_each(|(name, facts)| facts.push(name, &mut self.listing));
        }
        take(&mut self.listing)
    }
}
