//! What holds on every server.

use std::fs;
use std::io::{self, ErrorKind};
use std::time::Duration;

use fileselect::testkit::check_lister;
use fileselect::{
    Entry, EntryKind, FileGroup, FileSelector, Location, MultiFlatFile, PathPattern, Pattern,
    Selector, SortOrder,
};

use super::relay::{Fault, relay};
use super::served::{Served, builder_with_s3_at, many_files, variable, wait_for_caches};
use crate::support::{ODD_NAMES, assert_says, clouds_at, failure, list, select};

#[test]
#[ignore = "needs tools/with-servers"]
fn thousands_of_files_give_the_same_selection() {
    let served = Served::new("many", many_files().chain(["in/ITEM_sub.csv/a".to_owned()]));
    served.assert_same(2500, |root| {
        Selector::builder(root.join("in")).with_metadata().build().unwrap()
    });
    served.assert_same(1250, |root| {
        FileGroup::builder(root.join("in"), "item", ".CSV").with_metadata().build().unwrap()
    });
    served.assert_same(5, |root| {
        let sevens = Selector::builder(root.join("in")).include(Pattern::glob("*7.txt").unwrap());
        sevens.sort(SortOrder::modified()).limit(5).with_metadata().build().unwrap()
    });
}

#[test]
#[ignore = "needs tools/with-servers"]
fn odd_names_give_the_same_selection() {
    let files = ODD_NAMES.map(|name| [format!("in/{name}"), format!("{name}/{name}")]);
    let mut served = Served::new("odd", files.as_flattened());
    let all = |root| Selector::builder(root).recursive().with_metadata().build().unwrap();
    let (legal, illegal): (Vec<_>, Vec<_>) =
        ODD_NAMES.into_iter().partition(|it| is_legal_on_windows(it));
    for name in legal {
        served.assert_same(1, |root| all(root.join(name)));
    }
    served.urls.retain(|url| !url.starts_with("smb"));
    for name in illegal {
        served.assert_same(1, |root| all(root.join(name)));
    }
    served.assert_same(32, all);
}

#[test]
#[ignore = "needs tools/with-servers"]
fn the_lister_keeps_its_contract_on_disk_and_on_each_server() {
    let odd = ODD_NAMES
        .into_iter()
        .filter(|name| is_legal_on_windows(name))
        .chain(["sub/a"])
        .map(|name| format!("in/{name}"));
    let served = Served::new("contract", odd.chain(many_files().take(1100)));
    let entry = |entry: fs::DirEntry| {
        let (name, facts) = (entry.file_name().into_string().unwrap(), entry.metadata().unwrap());
        let kind = if facts.is_dir() { EntryKind::Folder } else { EntryKind::File };
        Entry::new(name, kind).size(facts.len()).modified(facts.modified().unwrap())
    };
    let contents = fs::read_dir(served.path.join("in")).unwrap().flatten().map(entry).collect();
    for root in served.urls.iter().map(Location::from).chain([Location::from(&served.path)]) {
        check_lister(&served.lister, root.join("in"), &contents, root.join("missing"))
            .unwrap_or_else(|breach| panic!("{root}: {breach}"));
    }
}

#[test]
#[ignore = "needs tools/with-servers"]
fn a_windows_path_finds_its_folders_in_any_case() {
    Served::new("cased", ["In Box/Été/a.csv"]).assert_same(1, |root| {
        let source = MultiFlatFile::builder(r"C:\D\IN BOX\ÉTÉ\*.CSV").map_root(r"C:\D", root);
        source.with_metadata().build().unwrap()
    });
}

#[test]
#[ignore = "needs tools/with-servers"]
fn a_missing_folder_is_not_an_empty_one() {
    let served = Served::new("sparse", ["file"]);
    fs::create_dir_all(served.path.join("empty")).unwrap();
    for url in &served.urls {
        assert_eq!(list(&served.lister, &format!("{url}/empty")).unwrap(), [""; 0], "{url}");
        assert_eq!(failure(&served.lister, &format!("{url}/missing")), ErrorKind::NotFound);
        assert_eq!(failure(&served.lister, &format!("{url}-missing")), ErrorKind::NotFound);
        assert!(list(&served.lister, &format!("{url}/file")).is_err(), "{url}");
    }
}

#[test]
#[ignore = "needs tools/with-servers"]
fn wrong_credentials_and_unknown_certificates_are_refused() {
    let served = Served::new("locked", ["a"]);
    let [s3, dav, https] = ["s3:", "dav:", "https:"].map(|scheme| served.url(scheme));
    let stranger = clouds_at(&variable("S3")).build().unwrap();
    assert_eq!(failure(&stranger, &s3), ErrorKind::PermissionDenied);
    assert_eq!(failure(&stranger, &dav.replace('@', "x@")), ErrorKind::PermissionDenied);
    assert_eq!(failure(&stranger, &https), ErrorKind::NotConnected);
}

/// Samba shows other names only under their short names.
fn is_legal_on_windows(name: &str) -> bool {
    !name.contains(['"', '<', ':', '?']) && !name.ends_with(' ')
}

#[test]
#[ignore = "needs tools/with-servers"]
fn a_tree_gives_the_same_selection() {
    let files = (0..120)
        .map(|at| format!("{}/m{}/{at}.{}", 2024 + at % 3, at % 8, ["csv", "txt"][at % 5 % 2]));
    let others = ["top.csv", "2024/year.csv", "2024.old/a/b/c/deep.csv"].map(String::from);
    let served = Served::new("tree", files.chain(others));
    served.assert_same(123, |root| {
        Selector::builder(root).recursive().with_metadata().build().unwrap()
    });
    for (glob, count) in
        [("**/*.csv", 75), ("*/*/*.csv", 72), ("2024*/**/*.csv", 26), ("*/m3/*", 15)]
    {
        served.assert_same(count, |root| {
            let selector = Selector::builder(root).include_path(PathPattern::glob(glob).unwrap());
            selector.with_metadata().build().unwrap()
        });
    }
}

#[test]
#[ignore = "needs tools/with-servers"]
fn a_file_is_read_unless_it_has_changed() {
    let served = Served::new("read", ["empty", "changed", "gone"]);
    let large: Vec<_> = (0..3_000_001_u32).map(|at| (at % 251) as u8).collect();
    fs::write(served.path.join("large é #1"), &large).unwrap();
    wait_for_caches();
    let roots = served.urls.iter().map(Location::from).chain([Location::from(&served.path)]);
    let selections: Vec<_> = roots.map(|root| select(&served.lister, root, "*").unwrap()).collect();
    fs::write(served.path.join("changed"), "x").unwrap();
    fs::remove_file(served.path.join("gone")).unwrap();
    wait_for_caches();
    for selection in &selections {
        let [changed, empty, gone, whole] = Vec::from_iter(selection)[..] else {
            panic!("{selection:?}")
        };
        let read = |file| {
            let mut bytes = Vec::new();
            io::copy(&mut served.lister.open(file)?, &mut bytes).map(|_| bytes)
        };
        assert!(read(whole).unwrap() == large, "{whole:?}");
        assert_eq!(read(empty).unwrap(), b"");
        assert_says(served.lister.open(changed), "has changed");
        assert_eq!(served.lister.open(gone).unwrap_err().kind(), ErrorKind::NotFound, "{gone:?}");
        let unchanged =
            [changed, gone, whole].map(|file| file.is_unchanged(&served.lister).unwrap());
        assert_eq!(unchanged, [false, false, true], "{whole:?}");
    }
}

#[test]
#[ignore = "needs tools/with-servers"]
fn a_connection_that_is_cut_or_stalls_mid_listing_is_an_error() {
    let served = Served::new("stopping", many_files());
    let count = |fault, url: &str| {
        let (s3, url) = match url.starts_with("s3") {
            true => (relay(&variable("S3"), fault).url, url.to_owned()),
            false => (variable("S3"), relay(url, fault).url),
        };
        let timeout =
            Duration::from_secs(if matches!(fault, Fault::StallAfter(_)) { 2 } else { 60 });
        let lister = builder_with_s3_at(&s3).timeout(timeout).build().unwrap();
        let selector = Selector::builder(format!("{url}/in")).build().unwrap();
        selector.select(&lister).map(|all| all.len()).ok()
    };
    std::thread::scope(|scope| {
        for url in &served.urls {
            scope.spawn(|| {
                // The last lies beyond the first page of a listing that has pages.
                let last = if url.starts_with("s3") { 280_000 } else { 100_000 };
                for bytes in [50, 20_000, last] {
                    assert_eq!(
                        count(Fault::CutAfter(bytes), url),
                        None,
                        "{bytes} bytes of {}",
                        Location::from(&*url)
                    );
                }
                assert_eq!(count(Fault::StallAfter(last), url), None);
                assert_eq!(count(Fault::None, url), Some(2500));
            });
        }
    });
}
