//! The limits that end a walk through a tree that has no end.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::{Error, ErrorKind};
use crate::plan::Source;
use crate::route::Readers;

pub(crate) const MAX_DEPTH: usize = 1_000;
pub(crate) const MAX_FOLDERS: usize = 10_000_000;

/// How far each source has gone. All workers share it.
pub(super) struct Limits<'s> {
    sources: &'s [Source],
    /// Made when the first subfolder is found.
    by_source: OnceLock<Vec<Progress>>,
}

#[derive(Default)]
struct Progress {
    folders: AtomicUsize,
    error: OnceLock<Error>,
}

impl<'s> Limits<'s> {
    pub fn new(sources: &'s [Source]) -> Self {
        Limits { sources, by_source: OnceLock::new() }
    }

    /// Notes that `readers` are to enter `count` more folders at `depth`.
    pub fn count(&self, readers: &Readers, count: usize, depth: usize) {
        let by_source = self
            .by_source
            .get_or_init(|| self.sources.iter().map(|_| Progress::default()).collect());
        let mut counted = None;
        let in_trees = readers.open().filter(|reader| self.sources[reader.source].rules.reads_tree);
        for reader in
            in_trees.filter(|reader| counted.replace(reader.source) != Some(reader.source))
        {
            let progress = &by_source[reader.source];
            // Which folder gets there first depends on timing, so the error names none.
            let root = || self.sources[reader.source].rules.parts[0].address.as_typed();
            if depth > MAX_DEPTH {
                progress.error.get_or_init(|| {
                    ErrorKind::TreeTooDeep { root: root(), limit: MAX_DEPTH }.into()
                });
            } else if progress.folders.fetch_add(count, Ordering::Relaxed) + count > MAX_FOLDERS {
                progress.error.get_or_init(|| {
                    ErrorKind::TreeTooLarge { root: root(), limit: MAX_FOLDERS }.into()
                });
            }
        }
    }

    pub fn error(&self, source: usize) -> Option<&Error> {
        self.by_source.get()?[source].error.get()
    }

    /// Whether some of `readers` want files, and each of those is past a limit.
    pub fn have_stopped(&self, readers: &Readers) -> bool {
        let mut open = readers.open().peekable();
        open.peek().is_some() && open.all(|reader| self.error(reader.source).is_some())
    }
}
