//! nginx, and rclone as S3 and WebDAV, over one folder on disk.

use std::io::{self, ErrorKind, Read};
use std::net::{Shutdown, TcpStream};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use fileselect::testkit::check_lister;
use fileselect::{
    Entry, EntryKind, FileGroup, FileSelector, Location, MultiFlatFile, Pattern, Selection,
    Selector, SortOrder,
};
use fileselect_remote::RemoteLister;
use url::Url;

use crate::mock::listen;
use crate::support::{self, ODD_NAMES, clouds_at, failure, list, select_async};

fn variable(name: &str) -> String {
    env::var(format!("FILESELECT_{name}")).expect("run this under tools/with-servers")
}

fn lister_with_s3_at(endpoint: &str) -> RemoteLister {
    clouds_at(endpoint)
        .option("s3://", "access_key_id", variable("S3_KEY"))
        .option("s3://", "secret_access_key", variable("S3_SECRET"))
        .root_certificates(&fs::read(variable("CERTIFICATE")).unwrap())
        .build()
        .unwrap()
}

/// One test's bucket.
struct Served {
    path: PathBuf,
    /// The bucket on each server.
    urls: [String; 5],
    lister: RemoteLister,
}

impl Served {
    /// Each file is one byte longer, and one second older, than the one before.
    fn new(bucket: &str, files: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let path = PathBuf::from(variable("SERVED")).join(bucket);
        for (file, number) in files.into_iter().zip(0..) {
            let file = path.join(file.as_ref());
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            let file = fs::File::create(file).unwrap();
            file.set_len(number).unwrap();
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000 - number);
            file.set_modified(time).unwrap();
        }
        // Until rclone's cache of folders has run out.
        thread::sleep(Duration::from_secs(2));
        let (dav, tls) = (variable("WEBDAV"), variable("TLS"));
        let davs = format!("{}@{tls}", dav.rsplit_once('@').unwrap().0.replacen("dav", "davs", 1));
        let roots = ["s3:/".to_owned(), variable("HTTP"), dav, format!("https://{tls}"), davs];
        let urls = roots.map(|root| format!("{root}/{bucket}"));
        Served { path, urls, lister: lister_with_s3_at(&variable("S3")) }
    }

    /// Checks that every server gives the `count` files that the disk gives.
    fn assert_same<S: FileSelector>(&self, count: usize, selector: impl Fn(Location) -> S) {
        let facts = |selection: Selection| -> Vec<_> {
            let files = selection.iter();
            files.map(|file| (file.name().into_owned(), file.size(), file.modified())).collect()
        };
        let on_disk = facts(selector(Location::from(&self.path)).select(&self.lister).unwrap());
        assert_eq!(on_disk.len(), count);
        for url in &self.urls {
            let selector = selector(url.into());
            assert_eq!(facts(selector.select(&self.lister).unwrap()), on_disk, "{url}");
            let selection = select_async(&selector, &self.lister);
            assert_eq!(facts(selection.unwrap()), on_disk, "{url}");
        }
    }
}

fn many_files() -> impl Iterator<Item = String> {
    (0..2500).map(|number| format!("in/ITEM_{number}.{}", ["csv", "txt"][number % 2]))
}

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
    let served = Served::new("odd", files.as_flattened());
    for (folder, count) in ODD_NAMES.map(|name| (name, 1)).into_iter().chain([("in", 16)]) {
        served.assert_same(count, |root| {
            Selector::builder(root.join(folder)).with_metadata().build().unwrap()
        });
    }
}

#[test]
#[ignore = "needs tools/with-servers"]
fn the_lister_keeps_its_contract_on_disk_and_on_each_server() {
    let odd = ODD_NAMES.into_iter().chain(["sub/a"]).map(|name| format!("in/{name}"));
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
    let Served { urls: [s3, _, dav, https, _], .. } = Served::new("locked", ["a"]);
    let stranger = clouds_at(&variable("S3")).build().unwrap();
    assert_eq!(failure(&stranger, &s3), ErrorKind::PermissionDenied);
    assert_eq!(failure(&stranger, &dav.replace('@', "x@")), ErrorKind::PermissionDenied);
    assert_eq!(failure(&stranger, &https), ErrorKind::NotConnected);
}

/// `server`, by way of a relay that passes on so many bytes of its answers and then stops for good.
fn stopping_after(bytes: u64, server: &str) -> String {
    let port = Url::parse(server).unwrap().port().unwrap();
    let (address, has_run) = (format!("127.0.0.1:{port}"), AtomicBool::new(false));
    let relay = listen(move |client| {
        if !has_run.swap(true, Ordering::Relaxed) {
            let server = TcpStream::connect(("127.0.0.1", port)).unwrap();
            thread::scope(|scope| {
                scope.spawn(|| io::copy(&mut &client, &mut &server));
                _ = io::copy(&mut (&server).take(bytes), &mut &client);
                _ = client.shutdown(Shutdown::Both);
            });
        }
    });
    server.replace(&address, &relay)
}

#[test]
#[ignore = "needs tools/with-servers"]
fn a_server_that_stops_mid_listing_is_an_error() {
    let Served { urls: [s3, http, dav, ..], .. } = Served::new("stopping", many_files());
    let select = |lister: &RemoteLister, root: &str| {
        Selector::builder(format!("{root}/in")).build().unwrap().select(lister).map(|all| all.len())
    };
    // The largest finite count lies beyond the first page of keys.
    for (bytes, expected) in [(50, None), (20_000, None), (280_000, None), (u64::MAX, Some(2500))] {
        let lister = lister_with_s3_at(&stopping_after(bytes, &variable("S3")));
        assert_eq!(select(&lister, &s3).ok(), expected, "S3, {bytes} bytes");
        for url in [&http, &dav] {
            let selected = select(&support::lister(), &stopping_after(bytes, url));
            assert_eq!(selected.ok(), expected, "{url}, {bytes} bytes");
        }
    }
}
