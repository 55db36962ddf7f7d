use std::error::Error as _;
use std::fs;
use std::path::Path;

use fileselect::{
    ErrorKind, FileFolder, FileGroup, FileSelector, FsLister, MultiFlatFile, Pattern, Selector,
    SortOrder,
};

use crate::support::*;

pub fn folder_with(names: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for path in names.iter().map(|name| folder.path().join(name)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "text").unwrap();
    }
    folder
}

#[test]
fn a_folder_is_literal_text_with_or_without_a_separator_at_its_end() {
    let root = folder_with(&["in [EU]/A.csv", "in E/A.csv"]);
    let expected = root.path().join("in [EU]").join("A.csv");
    for end in ["", "/", "//"] {
        let folder = format!("{}{end}", expected.parent().unwrap().display());
        let selectors: [&dyn FileSelector; 4] = [
            &Selector::builder(&folder).build().unwrap(),
            &FileGroup::builder(&folder, "A", "csv").build().unwrap(),
            &FileFolder::builder(&folder).build().unwrap(),
            &MultiFlatFile::builder(format!("{folder}/*")).build().unwrap(),
        ];
        for selector in selectors {
            let selection = selector.select(&FsLister::new()).unwrap();
            let paths: Vec<_> =
                selection.iter().map(|file| file.path().unwrap().into_os_string()).collect();
            assert_eq!(paths, [expected.as_os_str()]);
        }
    }
}

#[test]
fn a_missing_folder_is_an_error_with_the_systems_cause() {
    let error =
        Selector::builder("no such folder").build().unwrap().select(&FsLister::new()).unwrap_err();
    let ErrorKind::List { folder, .. } = error.kind() else { panic!("{error}") };
    assert_eq!(folder.as_path(), Some(Path::new("no such folder")));
    let cause = error.source().unwrap().downcast_ref::<std::io::Error>().unwrap();
    assert_eq!(cause.kind(), std::io::ErrorKind::NotFound);
    for (folder, complaint) in
        [("Cargo.toml", "`Cargo.toml`"), ("s3://bucket/in", "fileselect-remote")]
    {
        assert_refused(
            Selector::builder(folder).build().unwrap().select(&FsLister::new()),
            complaint,
        );
    }
}

#[test]
#[cfg(unix)]
fn only_the_names_that_pass_are_examined_and_only_if_needed() {
    let folder = folder_with(&["a.csv", "b.csv", "c.txt", "sub.csv/d.csv"]);
    let selector = Selector::builder(folder.path())
        .include(Pattern::glob("*.csv").unwrap())
        .exclude(Pattern::glob("b*").unwrap());
    let spy = Spy::on(FsLister::new());
    assert_eq!(taken(selector.clone().build(), &spy), ["a.csv"]);
    assert!(spy.examined.borrow().is_empty());
    assert_eq!(taken(selector.sort(SortOrder::modified()).min_size(4).build(), &spy), ["a.csv"]);
    assert_eq!(*spy.examined.borrow(), ["a.csv"]);
}

#[test]
fn sizes_and_times_are_the_files_own() {
    let folder = folder_with(&["a.csv", "b.csv", "c.csv"]);
    for (name, seconds) in [("a.csv", 2000), ("b.csv", 1000), ("c.csv", 1000)] {
        fs::File::options()
            .write(true)
            .open(folder.path().join(name))
            .unwrap()
            .set_modified(at(seconds))
            .unwrap();
    }
    let selector = Selector::builder(folder.path())
        .include(Pattern::glob("*.csv").unwrap())
        .sort(SortOrder::modified());
    let selection = selector.build().unwrap().select(&FsLister::new()).unwrap();
    assert_eq!(names(&selection), ["b.csv", "c.csv", "a.csv"]);
    assert_eq!(
        selection.first().map(|file| (file.size(), file.modified())),
        Some((Some(4), Some(at(1000))))
    );
}

#[test]
#[cfg(unix)]
fn a_link_counts_as_what_it_points_to() {
    let folder = folder_with(&["sub/real"]);
    for (link, target) in [
        ("to file", "sub/real"),
        ("to folder", "sub"),
        ("to nothing", "gone"),
        ("circle", "circle"),
    ] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    let selector = Selector::builder(folder.path()).build().unwrap();
    assert_eq!(names(&selector.select(&FsLister::new()).unwrap()), ["to file"]);
    let explanation = selector.explain(&FsLister::new()).unwrap();
    let reasons = ["to folder", "to nothing", "circle"]
        .map(|name| explanation.verdict(name).unwrap().to_string());
    assert_eq!(reasons, ["not a file", "a dangling link", "a dangling link"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8_opens_and_has_its_own_receipt() {
    use std::os::unix::ffi::OsStrExt;
    let folder = folder_with(&[]);
    for name in [b"A\xfe.csv", b"A\xff.csv"] {
        fs::write(folder.path().join(std::ffi::OsStr::from_bytes(name)), name).unwrap();
    }
    let source =
        FileFolder::builder(folder.path()).filter("A?.csv").with_metadata().build().unwrap();
    let selection = source.select(&FsLister::new()).unwrap();
    assert_eq!(names(&selection), ["A\u{fffd}.csv"; 2]);
    for file in &selection {
        assert_eq!(fs::read(file.path().unwrap()).unwrap(), file.name_bytes());
        assert_eq!(source.row(file).fill("$PATH_AND_FILE").unwrap(), file.path().unwrap());
    }
    let [first, second] =
        [0, 1].map(|position| selection.get(position).unwrap().receipt().unwrap());
    assert_ne!(first.path(), second.path());
}
