//! What is particular to Apache and Caddy.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, UNIX_EPOCH};

use fileselect::Location;

use super::served::{Served, variable, wait_for_caches};
use crate::support::{assert_says, list, select};

fn on_apache(bucket: &str) -> [String; 2] {
    let url = format!("{}/{bucket}", variable("APACHE"));
    [url.replacen("http", "dav", 1), url]
}

#[test]
#[ignore = "needs tools/with-servers"]
fn a_file_keeps_its_receipt_when_it_is_new_or_from_the_future() {
    let served = Served::new("times", ["future"]);
    let in_2040 = UNIX_EPOCH + Duration::from_secs(2_208_988_800);
    fs::File::open(served.path.join("future")).unwrap().set_modified(in_2040).unwrap();
    fs::write(served.path.join("new"), "1,2").unwrap();
    let receipts = || {
        on_apache("times").map(|url| {
            let selection = select(&served.lister, url, "*").unwrap();
            assert_eq!(selection.first().unwrap().modified(), Some(in_2040));
            Vec::from_iter(selection.iter().map(|file| file.receipt().unwrap()))
        })
    };
    let first = receipts();
    wait_for_caches();
    assert_eq!(receipts(), first);
}

#[test]
#[ignore = "needs tools/with-servers"]
fn a_name_that_is_not_utf8_keeps_its_bytes() {
    let served = Served::new("latin", ["a"]);
    for name in [b"b\xE8", b"b\xE9"] {
        fs::write(served.path.join(OsStr::from_bytes(name)), name).unwrap();
    }
    for url in on_apache("latin").into_iter().chain([served.url("http:"), served.url("sftp:")]) {
        let selection = select(&served.lister, &url, "b*").unwrap();
        assert_eq!(selection.len(), 2, "{}", Location::from(url));
        for file in &selection {
            let mut bytes = Vec::new();
            std::io::copy(&mut served.lister.open(file).unwrap(), &mut bytes).unwrap();
            assert_eq!(bytes, file.name_bytes());
        }
    }
}

#[test]
#[ignore = "needs tools/with-servers"]
fn an_index_that_caddy_has_cut_is_an_error() {
    let served = Served::new("cut", ["a"]);
    (1..10_500).for_each(|name| fs::write(served.path.join(name.to_string()), "").unwrap());
    assert_says(list(&served.lister, &served.url(&variable("CADDY"))), "`file_limit`");
}
