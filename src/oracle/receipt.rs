//! What makes a file one that is loaded already.

use std::collections::BTreeSet;
use std::time::SystemTime;

use super::disk::levels;
use super::{File, Query};
use crate::Identity;

/// The slow twin of a [`Receipt`](crate::Receipt), from [`Query::stamp`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp {
    source: Option<String>,
    identity: Identity,
    path: Vec<u8>,
    size: Option<u64>,
    modified: Option<SystemTime>,
    etag: Option<String>,
}

/// The slow twin of a [`Context`](crate::Context).
#[derive(Clone, Debug)]
pub struct Run {
    /// The time from which ages and `today` count.
    pub now: SystemTime,
    /// What earlier runs have loaded.
    pub loaded: BTreeSet<Stamp>,
}

impl Run {
    /// A run at this time, with nothing loaded.
    pub fn at(now: SystemTime) -> Self {
        Run { now, loaded: BTreeSet::new() }
    }
}

impl Query {
    /// What marks `file` as loaded. `source` is this query's name, if it is in a set.
    pub fn stamp(&self, file: &File<'_>, source: Option<&str>) -> Stamp {
        self.stamp_under(self.identity, file, source)
    }

    /// A file stays loaded when its source joins a set, or gets an identity other than the default.
    pub(super) fn is_loaded(&self, file: &File<'_>, source: Option<&str>, run: &Run) -> bool {
        [self.identity, Identity::ALL].into_iter().any(|identity| {
            let is_known = |source| run.loaded.contains(&self.stamp_under(identity, file, source));
            is_known(source) || is_known(None)
        })
    }

    fn stamp_under(&self, identity: Identity, file: &File<'_>, source: Option<&str>) -> Stamp {
        let mut path = Vec::new();
        if identity.contains(Identity::FOLDER) {
            path.extend(levels(&self.parts[file.part].folder).map(Vec::from));
        }
        if identity.contains(Identity::NAME) {
            path.push(file.relative_path());
        }
        let has_time = identity.contains(Identity::MODIFIED);
        let etag = file.entry.etag().map(|etag| etag.trim_prefix("W/"));
        Stamp {
            source: source.map(String::from),
            identity,
            path: path.join(&b'/'),
            size: file.entry.size().filter(|_| identity.contains(Identity::SIZE)),
            modified: file.entry.modified().filter(|_| has_time),
            etag: etag.filter(|etag| has_time && !etag.is_empty()).map(String::from),
        }
    }
}
