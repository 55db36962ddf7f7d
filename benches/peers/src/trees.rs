//! Trees on disk against the other walkers and the bare system calls, and a tree on a slow server.

use std::borrow::Cow;
use std::ffi::CString;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, io, thread};

use fileselect::{
    AsyncDirectoryLister, BatchStream, Batches, Context, DirectoryLister, Entry, FileSelector,
    FsLister, ListRequest, Listing, PathPattern, Selection, Selector, SortOrder,
};
use futures_util::StreamExt;
use rustix::fs::{FileType, Mode, OFlags, RawDir};

use crate::names::{Shape, etl_names};
use crate::selecting::{header, row};
use crate::timing::{Job, each, geometric_mean, job, race};
use crate::walkers::{THREADS, Task, WALKERS, sorted};

const MILLISECOND: usize = 1_000_000;
const LAKE_GLOBS: [&str; 4] =
    ["**/*", "**/part-00003-*7.parquet", "sales/year=2025/*/*/*", "*/*/month=02/day=1?/*.parquet"];
const SYSTEM: &str = "/usr";
const SYSTEM_GLOBS: [&str; 4] = ["**/*", "**/*.conf", "include/**/*.h", "share/doc/*/copyright"];

pub fn run(only: &str) {
    let lake = lake();
    let names: Vec<_> = WALKERS.iter().map(|walker| format!("`{}`", walker.0)).collect();
    println!("\n| Tree | Glob | Order | Files | fileselect, ms | {} | Ratio |", names.join(" | "));
    println!("| --- | --- | --- | --: | --: |{} --: |", " --: |".repeat(WALKERS.len()));
    let mut ratios = Vec::new();
    for (title, root, globs) in
        [("Lake", lake.path(), LAKE_GLOBS), ("`/usr`", Path::new(SYSTEM), SYSTEM_GLOBS)]
    {
        for glob in globs.into_iter().filter(|glob| glob.contains(only)) {
            ratios.extend(
                [false, true].map(|by_time| race_walkers(title, &Task::new(root, glob, by_time))),
            );
        }
    }
    let worst = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    println!("\nGeometric mean {:.2}x, worst {worst:.2}x.", geometric_mean(&ratios));

    header();
    let few = selector(&Task::new(lake.path(), LAKE_GLOBS[1], false));
    let entries = bare_walk(lake.path());
    let times = each(entries, [job(|| select(&few)), job(|| bare_walk(lake.path()))]);
    row(
        &format!("A walk that takes few of {entries} entries"),
        "bare `openat` and `getdents`",
        times,
    );
    if only.is_empty() {
        one_folder_by_time();
        slow_server();
    }
}

/// Eight tables with three years of days, and 16 files a day.
fn lake() -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    let mut rng = fastrand::Rng::with_seed(3);
    for table in ["sales", "stock", "orders", "prices", "clicks", "returns", "ledger", "users"] {
        for day in 0..3 * 12 * 28 {
            let date = format!(
                "year={}/month={:02}/day={:02}",
                2024 + day / 336,
                1 + day / 28 % 12,
                1 + day % 28
            );
            let folder = root.path().join(table).join(date);
            fs::create_dir_all(&folder).unwrap();
            (0..16).for_each(|part| {
                fs::write(folder.join(format!("part-{part:05}-{:08x}.parquet", rng.u32(..))), "")
                    .unwrap()
            });
        }
    }
    root
}

fn selector(task: &Task) -> Selector {
    let builder = Selector::builder(&task.root).include_path(PathPattern::glob(task.glob).unwrap());
    if task.by_time { builder.sort(SortOrder::modified()) } else { builder }.build().unwrap()
}

fn select(selector: &Selector) -> Selection {
    selector.select_with(&FsLister::new(), &Context::new().concurrency(THREADS)).unwrap()
}

/// Returns our speed against the fastest peer. One that gives another answer gets no time.
fn race_walkers(title: &str, task: &Arc<Task>) -> f64 {
    let selector = selector(task);
    let selection = select(&selector);
    assert!(!task.by_time || selection.iter().map(|file| file.modified()).is_sorted());
    let files = selection
        .iter()
        .map(|file| (file.modified().filter(|_| task.by_time), file.path().unwrap()));
    let expected = sorted(files.collect());
    // The `**` of `glob` follows links, and the system's folders have circles of them.
    let would_circle =
        |name| name == "glob" && task.root == Path::new(SYSTEM) && task.glob.starts_with("**");
    let agrees = WALKERS.map(|(name, walk)| !would_circle(name) && sorted(walk(task)) == expected);
    assert!(agrees[0] && !expected.is_empty(), "{}", task.glob);

    let peers = WALKERS.iter().zip(agrees).filter(|peer| peer.1);
    let peers = peers.map(|((_, walk), _)| job(move || sorted(walk(task))));
    let mut jobs: Vec<Job<'_>> = [job(|| select(&selector))].into_iter().chain(peers).collect();
    let times: Vec<_> = race(&mut jobs).iter().map(|nanos| nanos / MILLISECOND as f64).collect();
    let ratio = times[1..].iter().copied().fold(f64::INFINITY, f64::min) / times[0];
    let mut peer_times = times[1..].iter();
    let cells = agrees.map(|agrees| {
        agrees
            .then(|| peer_times.next())
            .flatten()
            .map_or("differs".into(), |time| format!("{time:.1}"))
    });
    let order = if task.by_time { "time" } else { "name" };
    println!(
        "| {title} | `{}` | {order} | {} | {:.1} | {} | {ratio:.1}x |",
        task.glob,
        expected.len(),
        times[0],
        cells.join(" | ")
    );
    ratio
}

/// Counts the entries of a tree. The threads share the top folder's subfolders.
fn bare_walk(root: &Path) -> usize {
    fn open(parent: impl std::os::fd::AsFd, name: impl rustix::path::Arg) -> OwnedFd {
        rustix::fs::openat(parent, name, OFlags::RDONLY | OFlags::DIRECTORY, Mode::empty()).unwrap()
    }

    fn read(folder: &OwnedFd, buffer: &mut Vec<u8>) -> (usize, Vec<CString>) {
        let mut entries = RawDir::new(folder, buffer.spare_capacity_mut());
        let mut found = (0, Vec::new());
        while let Some(entry) = entries.next().map(Result::unwrap) {
            if !matches!(entry.file_name().to_bytes(), b"." | b"..") {
                found.0 += 1;
                found.1.extend(
                    (entry.file_type() == FileType::Directory)
                        .then(|| entry.file_name().to_owned()),
                );
            }
        }
        found
    }

    fn count(folder: &OwnedFd, buffer: &mut Vec<u8>) -> usize {
        let (own, subfolders) = read(folder, buffer);
        own + subfolders.iter().map(|name| count(&open(folder, name), buffer)).sum::<usize>()
    }

    let root = open(rustix::fs::CWD, root);
    let (own, subfolders) = read(&root, &mut Vec::with_capacity(1 << 16));
    let waiting = Mutex::new(subfolders);
    let work = || {
        let mut buffer = Vec::with_capacity(1 << 16);
        let names = std::iter::from_fn(|| waiting.lock().unwrap().pop());
        names.map(|name| count(&open(&root, name), &mut buffer)).sum::<usize>()
    };
    thread::scope(|scope| {
        let others: Vec<_> = (1..THREADS).map(|_| scope.spawn(work)).collect();
        own + work() + others.into_iter().map(|other| other.join().unwrap()).sum::<usize>()
    })
}

fn one_folder_by_time() {
    const FILES: usize = 200_000;
    let folder = tempfile::tempdir().unwrap();
    etl_names(Shape::Short)
        .take(FILES)
        .for_each(|name| fs::write(folder.path().join(name), "").unwrap());
    let by_time = Selector::builder(folder.path()).sort(SortOrder::modified()).build().unwrap();
    let with_std = || {
        let entries = folder.path().read_dir().unwrap().map(Result::unwrap);
        let mut files: Vec<_> = entries
            .map(|it| (it.metadata().unwrap().modified().unwrap(), it.file_name()))
            .collect();
        files.sort_unstable();
        files
    };
    assert!(select(&by_time).names().eq(with_std().iter().map(|file| file.1.to_string_lossy())));
    let times = each(FILES, [job(|| select(&by_time)), job(with_std)]);
    row("All of a folder of 200,000 files, by time", "`read_dir`, `metadata` and a sort", times);
}

/// Has 500 folders of ten files, and takes 20 ms for each answer.
struct SlowServer;

impl SlowServer {
    const FOLDERS: usize = 500;

    fn answer(request: &ListRequest) -> Listing {
        thread::sleep(Duration::from_millis(20));
        match request.folder().to_string().as_str() {
            "in" => (0..Self::FOLDERS).map(|number| Entry::folder(number.to_string())).collect(),
            _ => (0..10).map(|number| format!("{number}.csv")).collect(),
        }
    }
}

impl DirectoryLister for SlowServer {
    fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
        Ok(Batches::one(Self::answer(request)))
    }

    fn as_sync(&self) -> Option<&(dyn DirectoryLister + Sync)> {
        Some(self)
    }
}

impl AsyncDirectoryLister for SlowServer {
    fn list_async<'a>(&'a self, request: &ListRequest) -> BatchStream<'a> {
        let (sender, receiver) = futures_channel::mpsc::unbounded();
        let request = request.clone();
        thread::spawn(move || sender.unbounded_send(Self::answer(&request)).unwrap());
        Box::pin(receiver.map(|batch| Ok(Cow::Owned(batch))))
    }
}

/// Each is timed once, as waiting is all that they do.
fn slow_server() {
    let selector = Selector::builder("in").recursive().build().unwrap();
    let time = |select: &dyn Fn() -> Result<Selection, fileselect::Error>| {
        let start = std::time::Instant::now();
        assert_eq!(select().unwrap().len(), 10 * SlowServer::FOLDERS);
        start.elapsed().as_nanos() as f64 / SlowServer::FOLDERS as f64
    };
    let one_by_one = time(&|| selector.select_with(&SlowServer, &Context::new().concurrency(1)));
    let on_threads = time(&|| selector.select(&SlowServer));
    let awaited =
        time(&|| futures_executor::block_on(selector.select_async(&SlowServer, &Context::new())));
    row("500 folders that take 20 ms, on threads", "one after another", [on_threads, one_by_one]);
    row("500 folders that take 20 ms, async", "one after another", [awaited, one_by_one]);
}
