//! A *job*: one real folder to read, and every way that leads to it.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::compact_sort::CompactSort;
use crate::folder::Folder;
use crate::lister::Tree;
use crate::location::Location;
use crate::route::Readers;

/// Some readers on one way through the folders.
#[derive(Clone)]
pub(super) struct Visit {
    pub folder: Arc<Folder>,
    pub readers: Arc<Readers>,
    /// Below a mapped root: the names still to be found before their own folder, the next one last.
    pub ahead: Vec<String>,
    /// Whether those names match in either Unicode form.
    pub normalize: bool,
    pub tree: Option<Arc<Tree>>,
    /// How many links the way has passed through.
    pub links: usize,
}

impl Visit {
    /// Whether the readers read this folder, as opposed to passing through it.
    pub fn has_arrived(&self) -> bool {
        self.ahead.is_empty()
    }

    /// What tells this visit from any other of its run.
    pub fn way(&self) -> (Arc<Location>, usize, Vec<(usize, usize)>) {
        let parts = self.readers.all.iter().map(|reader| (reader.source, reader.part));
        (self.folder.location.clone(), self.ahead.len(), parts.collect())
    }
}

/// A folder's identity: the names of its resolved path, each after a zero byte. Sorted, a folder is
/// followed at once by those inside it. It is empty in a run that can't meet a folder twice.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct RealPath(Vec<u8>);

impl RealPath {
    pub fn of(resolved: &Location) -> RealPath {
        resolved.levels().iter().fold(RealPath(vec![0]), |path, name| path.join(name))
    }

    pub fn join(&self, name: &[u8]) -> RealPath {
        if self.0.is_empty() {
            RealPath::default()
        } else {
            RealPath([&self.0, &[0][..], name].concat())
        }
    }

    /// The name of the subfolder that is `inner` or holds it.
    pub fn next_level<'p>(&self, inner: &'p RealPath) -> Option<&'p [u8]> {
        inner.0.strip_prefix(&self.0[..])?.strip_prefix(&[0])?.split(|&byte| byte == 0).next()
    }

    fn contains(&self, other: &RealPath) -> bool {
        self.next_level(other).is_some()
    }
}

/// Nearly every folder has one.
pub(super) type Visits = SmallVec<Visit, 1>;

pub(super) struct Job {
    pub real_path: RealPath,
    pub visits: Visits,
    /// Jobs for folders inside this one. They wait, as a walk from here may want to join them.
    pub inside: Vec<Job>,
}

impl Job {
    pub fn new(real_path: RealPath, visit: Visit) -> Job {
        Job { real_path, visits: [visit].into(), inside: Vec::new() }
    }

    /// Merges the jobs that are for one folder, and puts each job into the outermost that contains
    /// it. The jobs have real paths, and nothing inside.
    pub fn arrange(mut jobs: Vec<Job>) -> Vec<Job> {
        jobs.compact_sort_by(|a, b| a.real_path.cmp(&b.real_path));
        let mut outermost = Vec::<Job>::new();
        for job in jobs {
            match outermost.last_mut() {
                Some(last) if last.real_path == job.real_path => last.visits.extend(job.visits),
                Some(last) if last.real_path.contains(&job.real_path) => last.inside.push(job),
                _ => outermost.push(job),
            }
        }
        outermost
    }
}
