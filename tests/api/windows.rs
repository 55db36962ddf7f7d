//! What only Windows has. Wine makes other short names than Windows, so they are read back.

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::os::windows::ffi::OsStringExt;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use fileselect::{
    DirectoryLister, Fields, FileGroup, FileSelector, FsLister, ListRequest, Listing, Location,
    MemoryLister, MultiFlatFile, PathPattern, Pattern, Rule, Selector,
};

use crate::disk::folder_with;
use crate::support::*;

#[test]
fn the_listing_has_short_names_sizes_and_times() {
    let folder = folder_with(&["Long File Name.html", "a.csv"]);
    let lister = FsLister::new();
    let batch = lister
        .list(&ListRequest::new(folder.path(), Fields::ALL))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let short_name =
        |name| batch.iter().find(|entry| entry.name() == name).unwrap().short_name().unwrap();
    assert_eq!(short_name("a.csv"), b"");

    let spy = Spy::on(FsLister::new());
    let selector =
        Selector::builder(folder.path()).include(Pattern::dir("*.htm").unwrap()).with_metadata();
    let selection = selector.build().unwrap().select(&spy).unwrap();
    // A volume may make no short names.
    let expected = Some(short_name("Long File Name.html")).filter(|name| !name.is_empty());
    let marked = selection.first().map(|file| file.taken_by_short_name().unwrap().into_owned());
    assert_eq!(marked.as_deref().map(str::as_bytes), expected);
    marked.iter().for_each(|short_name| {
        assert_eq!(fs::read(folder.path().join(short_name)).unwrap(), b"text")
    });
    assert!(spy.examined.borrow().is_empty());
}

#[test]
fn a_file_group_skips_hidden_and_system_files() {
    let folder = folder_with(&["A.csv"]);
    for (name, attribute) in [("A hidden.csv", 2), ("A system.csv", 4)] {
        fs::File::options()
            .write(true)
            .create_new(true)
            .attributes(attribute)
            .open(folder.path().join(name))
            .unwrap();
    }
    assert_eq!(
        taken(FileGroup::builder(folder.path(), "A", "csv").build(), &FsLister::new()),
        ["A.csv"]
    );
    assert_eq!(taken(Selector::builder(folder.path()).build(), &FsLister::new()).len(), 3);
}

#[test]
fn a_path_may_be_longer_than_260_characters() {
    let deep = ["a folder with a name of some length"; 10].join("\\");
    let folder = folder_with(&[&format!("{deep}\\a.csv")]);
    let connection = format!("{}\\{deep}\\*.csv", folder.path().display());
    let selection =
        MultiFlatFile::builder(connection).build().unwrap().select(&FsLister::new()).unwrap();
    assert_eq!(fs::read(selection.first().unwrap().path().unwrap()).unwrap(), b"text");
}

#[test]
fn an_unmapped_share_is_a_unc_path() {
    let lister = MemoryLister::new().folder(r"\\host\share\in", ["a.csv"].into_iter().collect());
    let selection =
        MultiFlatFile::builder("//host/share/in/*").build().unwrap().select(&lister).unwrap();
    assert_eq!(selection.first().unwrap().location(), Location::from(r"\\host\share\in\a.csv"));
}

#[test]
fn a_name_with_a_lone_surrogate_keeps_its_path() {
    let name = OsString::from_wide(&[0x61, 0xD800, 0xE9, 0xDC00, 0xD83D, 0xDE00]);
    let listing = Listing::from_iter([name.as_encoded_bytes()]);
    let selection =
        all().build().unwrap().select(&MemoryLister::new().folder("in", listing)).unwrap();
    assert_eq!(selection.first().unwrap().path().unwrap().file_name().unwrap(), name);

    // Wine stores names as UTF-8, and so can't make this file.
    let folder = folder_with(&[]);
    if fs::write(folder.path().join(&name), "text").is_ok() {
        let selection =
            Selector::builder(folder.path()).build().unwrap().select(&FsLister::new()).unwrap();
        assert_eq!(fs::read(selection.first().unwrap().path().unwrap()).unwrap(), b"text");
    }
}

#[test]
fn a_file_is_examined_itself_where_its_age_counts() {
    let folder = folder_with(&["other.txt"]);
    let mut growing = fs::File::create(folder.path().join("a.csv")).unwrap();
    growing.write_all(b"half").unwrap();

    let spy = Spy::on(FsLister::new());
    let selector = Selector::builder(folder.path()).include(Pattern::dir("*.csv").unwrap());
    let selection = selector.max_age(Duration::from_secs(3600)).build().unwrap().select(&spy);
    assert_eq!(selection.unwrap().first().unwrap().size(), Some(4));
    assert_eq!(*spy.examined.borrow(), ["a.csv"]);
}

/// Makes the junction `link` in `folder`. Wine can't, but shows a Unix link to a folder as one.
fn junction(folder: &Path, link: &str, target: &str) {
    Command::new("cmd")
        .args(["/c", "mklink", "/J", link, &target.replace('/', r"\")])
        .current_dir(folder)
        .output()
        .ok();
    if !folder.join(link).exists() {
        // Wine starts a Unix program, but gives no handle to wait on.
        _ = Command::new(r"Z:\bin\ln").args(["-s", target, link]).current_dir(folder).spawn();
    }
    let start = Instant::now();
    while !folder.join(link).exists() {
        assert!(start.elapsed() < Duration::from_secs(60), "no junction was made");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_junction_is_a_link() {
    let folder = folder_with(&[r"in\a.csv", r"elsewhere\b.csv"]);
    let inbox = folder.path().join("in");
    junction(&inbox, "joined", "../elsewhere");
    let lister = FsLister::new();
    let tree = || Selector::builder(&inbox).recursive();

    assert_eq!(paths(tree().build(), &lister), ["a.csv"]);
    let why = tree().build().unwrap().explain(&lister).unwrap();
    assert_eq!(why.verdict("joined").unwrap().rule(), Some(&Rule::LinkNotFollowed));
    assert_eq!(paths(tree().follow_links().build(), &lister), ["a.csv", "joined/b.csv"]);
    let named = Selector::builder(&inbox).include_path(PathPattern::glob("joined/*").unwrap());
    assert_eq!(paths(named.build(), &lister), ["joined/b.csv"]);
}
