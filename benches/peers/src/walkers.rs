//! Selecting from a tree with each of the peers, as a careful user of it would.
//!
//! Those that don't prune by themselves are told which folders to skip. A link to a file counts as
//! that file, and no link to a folder is followed.

use std::fs::Metadata;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use globset::{GlobBuilder, GlobMatcher};
use wax::walk::Entry as _;

pub const THREADS: usize = 2;

pub type Found = (Option<SystemTime>, PathBuf);
pub type Walker = fn(&Arc<Task>) -> Vec<Found>;

pub const WALKERS: [(&str, Walker); 5] =
    [("ignore", ignore), ("walkdir", walkdir), ("dua-core", dua), ("wax", wax), ("glob", glob)];

pub struct Task {
    pub root: PathBuf,
    pub glob: &'static str,
    pub by_time: bool,
    whole: GlobMatcher,
    /// The folder levels before the first `**`, and whether there is one.
    levels: Vec<GlobMatcher>,
    goes_on: bool,
}

impl Task {
    pub fn new(root: &Path, glob: &'static str, by_time: bool) -> Arc<Task> {
        let compile = |glob| {
            GlobBuilder::new(glob).literal_separator(true).build().unwrap().compile_matcher()
        };
        let folders = glob.rsplit_once('/').map_or("", |(folders, _)| folders);
        let levels =
            folders.split_terminator('/').take_while(|&level| level != "**").map(compile).collect();
        Arc::new(Task {
            root: root.into(),
            glob,
            by_time,
            whole: compile(glob),
            levels,
            goes_on: glob.contains("**"),
        })
    }

    fn enters(&self, depth: usize, name: &std::ffi::OsStr) -> bool {
        depth == 0 || self.levels.get(depth - 1).map_or(self.goes_on, |level| level.is_match(name))
    }

    fn matches(&self, path: &Path) -> bool {
        let relative = path.as_os_str().as_bytes().get(self.root.as_os_str().len() + 1..);
        relative.is_some_and(|relative| self.whole.is_match(std::ffi::OsStr::from_bytes(relative)))
    }

    /// For a path that matches. `modified` is the walker's own way to get its time.
    fn take(
        &self,
        path: &Path,
        (is_file, is_link): (bool, bool),
        modified: impl FnOnce() -> SystemTime,
    ) -> Option<Found> {
        if is_link {
            return self.examine(path.into());
        }
        is_file.then(|| (self.by_time.then(modified), path.into()))
    }

    fn examine(&self, path: PathBuf) -> Option<Found> {
        let metadata = path.metadata().ok().filter(Metadata::is_file)?;
        Some((self.by_time.then(|| metadata.modified().unwrap()), path))
    }
}

/// [`Task::take`] for an entry of any of the walkers, whose types only look alike.
macro_rules! take {
    ($task:expr, $path:expr, $kind:expr, $metadata:expr) => {
        $task.take($path, ($kind.is_file(), $kind.is_symlink()), || {
            $metadata.unwrap().modified().unwrap()
        })
    };
}

/// By time if there is one, and then by the bytes of the path, which is the cheapest order.
pub fn sorted(mut found: Vec<Found>) -> Vec<Found> {
    found.sort_unstable_by(|a, b| (a.0, a.1.as_os_str()).cmp(&(b.0, b.1.as_os_str())));
    found
}

fn ignore(task: &Arc<Task>) -> Vec<Found> {
    /// Hands over a thread's files when that thread ends.
    struct Own<'a>(Vec<Found>, &'a Mutex<Vec<Found>>);

    impl Drop for Own<'_> {
        fn drop(&mut self) {
            self.1.lock().unwrap().append(&mut self.0);
        }
    }

    let all = Mutex::new(Vec::new());
    ignore::WalkBuilder::new(&task.root)
        .standard_filters(false)
        .threads(THREADS)
        .build_parallel()
        .run(|| {
            let mut own = Own(Vec::new(), &all);
            Box::new(move |entry| {
                let own = &mut own;
                let entry = entry.unwrap();
                let kind = entry.file_type().unwrap();
                if kind.is_dir() && !task.enters(entry.depth(), entry.file_name()) {
                    return ignore::WalkState::Skip;
                } else if !kind.is_dir() && task.matches(entry.path()) {
                    own.0.extend(take!(task, entry.path(), kind, entry.metadata()));
                }
                ignore::WalkState::Continue
            })
        });
    all.into_inner().unwrap()
}

fn walkdir(task: &Arc<Task>) -> Vec<Found> {
    let entries = walkdir::WalkDir::new(&task.root).into_iter();
    let entries = entries
        .filter_entry(|it| !it.file_type().is_dir() || task.enters(it.depth(), it.file_name()));
    let matching = entries
        .map(Result::unwrap)
        .filter(|it| !it.file_type().is_dir() && task.matches(it.path()));
    matching.filter_map(|it| take!(task, it.path(), it.file_type(), it.metadata())).collect()
}

/// It fetches metadata on its own threads, for every entry or for none. That pays only where most
/// files are taken.
fn dua(task: &Arc<Task>) -> Vec<Found> {
    let mut options = dua_core::Options::default();
    options.skip_metadata = !(task.by_time && task.glob.ends_with("/*"));
    let shared = task.clone();
    let enters = move |entry: &dua_core::Entry| shared.enters(entry.depth, &entry.file_name);
    let entries = dua_core::walk(&task.root, THREADS, dua_core::Order::Completion, options, enters);
    let files = entries.map(Result::unwrap).filter(|entry| !entry.file_type.is_dir());
    let found = files.filter_map(|entry| {
        let path = Some(entry.path()).filter(|path| task.matches(path))?;
        take!(task, &path, entry.file_type, entry.metadata.unwrap_or_else(|| path.metadata()))
    });
    found.collect()
}

fn wax(task: &Arc<Task>) -> Vec<Found> {
    let entries = wax::Glob::new(task.glob).unwrap().walk(&task.root).map(Result::unwrap);
    entries.filter_map(|it| take!(task, it.path(), it.file_type(), it.metadata())).collect()
}

/// It doesn't say what a path is, so each has to be examined.
fn glob(task: &Arc<Task>) -> Vec<Found> {
    let paths = glob::glob(&format!("{}/{}", task.root.display(), task.glob)).unwrap();
    paths.filter_map(|path| task.examine(path.ok()?)).collect()
}
