//! A real folder, against the bare system call and the `glob` crate.

use std::path::Path;

use fileselect::{FileGroup, FileSelector, FsLister, SortOrder};
use rustix::fs::{Mode, OFlags, RawDir};

use crate::names::{Shape, etl_names};
use crate::selecting::{assert_same_files, header, row};
use crate::timing::{each, job};

pub fn run() {
    header();
    for count in [200, 200_000] {
        let folder = tempfile::tempdir().unwrap();
        etl_names(Shape::Short)
            .take(count)
            .for_each(|name| std::fs::write(folder.path().join(name), "").unwrap());
        race(folder.path(), count);
    }
}

fn race(folder: &Path, count: usize) {
    let group = FileGroup::builder(folder, "ITEM", ".csv");
    let (by_name, by_time) =
        (group.clone().build().unwrap(), group.sort(SortOrder::modified()).build().unwrap());
    let pattern = folder.join("ITEM*.csv").into_os_string().into_string().unwrap();
    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    let with_glob =
        || glob::glob_with(&pattern, options).unwrap().map(Result::unwrap).collect::<Vec<_>>();
    let paths = with_glob();
    let names: Vec<_> =
        paths.iter().map(|path| path.file_name().unwrap().to_string_lossy()).collect();
    assert_same_files(&by_name.select(&FsLister::new()).unwrap(), &names);
    assert_eq!(getdents(folder), count + 2);

    let [ours, bare, glob, timed, bare_timed] = each(
        count,
        [
            job(|| by_name.select(&FsLister::new()).unwrap()),
            job(|| getdents(folder)),
            job(with_glob),
            job(|| by_time.select(&FsLister::new()).unwrap()),
            job(|| getdents(folder) + paths.iter().filter(|path| path.metadata().is_ok()).count()),
        ],
    );
    let what = format!("`FileGroup` over {count} real files");
    row(&what, "bare `getdents`", [ours, bare]);
    row(&what, "the `glob` crate", [ours, glob]);
    row(&format!("{what}, by time"), "`getdents`, and `stat` for the matches", [timed, bare_timed]);
}

fn getdents(folder: &Path) -> usize {
    let folder =
        rustix::fs::open(folder, OFlags::RDONLY | OFlags::DIRECTORY, Mode::empty()).unwrap();
    let mut buffer = Vec::with_capacity(64 * 1024);
    let mut entries = RawDir::new(folder, buffer.spare_capacity_mut());
    std::iter::from_fn(|| entries.next().map(|entry| _ = entry.unwrap())).count()
}
