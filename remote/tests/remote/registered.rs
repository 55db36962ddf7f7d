//! Stores and listers that the user registers, and mistakes in the builder.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use fileselect::{Entry, FileSelector, MemoryLister, MultiFlatFile, Selector};
use fileselect_remote::object_store::aws::AmazonS3Builder;
use fileselect_remote::object_store::memory::InMemory;
use fileselect_remote::object_store::{ObjectStoreExt, path::Path};

use crate::mock::{Mock, answer};
use crate::support::{assert_says, builder, failure, list, lister, select, select_async, selected};

pub fn in_memory(keys: &[&str]) -> Arc<InMemory> {
    let store = Arc::new(InMemory::new());
    for key in keys {
        pollster::block_on(store.put(&Path::parse(key).unwrap(), "1,2".into())).unwrap();
    }
    store
}

#[test]
fn the_deepest_store_lists_a_folder() {
    let lister = builder()
        .store("mem://box/in", in_memory(&["deep", "[~]/a"]))
        .store("mem://box", in_memory(&["in/shallow", "inbox/b"]))
        .build()
        .unwrap();
    assert_eq!(list(&lister, "mem://box/in").unwrap(), ["[~]/", "deep"]);
    assert_eq!(list(&lister, "mem://box/in/%5B~]").unwrap(), ["a"]);
    assert_eq!(list(&lister, "mem://box/inbox").unwrap(), ["b"]);
    assert_eq!(failure(&lister, "mem://box/out"), ErrorKind::NotFound);
    assert_eq!(failure(&lister, "mem://other"), ErrorKind::Unsupported);
}

#[test]
fn a_store_without_pages_is_narrowed_all_the_same() {
    let builder = builder().store("mem://box", in_memory(&["a", "b1", "b2", "c"]));
    let lister = builder.key_prefix("mem://box", "b").start_after("mem://box", "b1");
    assert_eq!(list(&lister.build().unwrap(), "mem://box").unwrap(), ["b2"]);
}

#[test]
fn a_paged_store_is_asked_below_its_prefix() {
    let page = "<ListBucketResult><CommonPrefixes><Prefix>in/a/</Prefix></CommonPrefixes>\
                </ListBucketResult>";
    let mock = Mock::always(answer(200, "", page));
    let store = AmazonS3Builder::new()
        .with_endpoint(mock.url(""))
        .with_allow_http(true)
        .with_bucket_name("bucket")
        .with_access_key_id("dummy-id")
        .with_secret_access_key("dummy-secret");
    let lister = builder().paged_store("lake://x/raw", Arc::new(store.build().unwrap()));
    assert_eq!(list(&lister.build().unwrap(), "lake://x/raw/in").unwrap(), ["a/"]);
    assert_eq!(mock.requests()[0].parameter("prefix").unwrap(), "in/");
}

#[test]
fn a_windows_path_finds_its_folders_in_any_case() {
    let lister = builder().store("mem://box", in_memory(&["In Box/50%/a.csv"])).build().unwrap();
    let source =
        MultiFlatFile::builder(r"C:\Data\IN BOX\50%\*.CSV").map_root(r"C:\Data", "mem://box");
    assert!(source.build().unwrap().select(&lister).unwrap().names().eq(["a.csv"]));
}

#[test]
fn a_mistake_in_the_builder_is_named() {
    for (builder, named) in [
        (builder().option("s3://", "regoin", "x"), "regoin"),
        (builder().option("s3://bucket/in", "region", "x"), "s3://bucket/in"),
        (builder().option("dav://127.0.0.1", "timeout", "1s"), "dav://127.0.0.1"),
        (builder().assume_exists("inbox"), "inbox"),
        (builder().key_prefix("http://127.0.0.1/in", "a"), "127.0.0.1/in"),
        (builder().root_certificates(b"text"), "PEM"),
    ] {
        let error = builder.build().unwrap_err();
        assert!(error.to_string().contains(named), "{error}");
    }
}

#[test]
fn a_lister_of_ones_own_serves_its_prefix() {
    let file = |name| Entry::file(name).size(3).modified(UNIX_EPOCH);
    let own = MemoryLister::new()
        .folder("ftp://u:p@host/in", [file("a"), Entry::folder("sub")].into_iter().collect())
        .folder("ftp://u:p@host/in/sub", [file("b")].into_iter().collect());
    for builder in
        [builder().lister("ftp://", own.clone()), builder().async_lister("ftp://host", own)]
    {
        let lister = builder.clone().build().unwrap();
        assert_eq!(selected(&lister, "ftp://u:p@host/in", "**/*").unwrap(), ["a", "sub/b"]);
        let selector = Selector::builder("ftp://u:p@host/in").build().unwrap();
        assert!(select_async(&selector, &lister).unwrap().names().eq(["a"]));
        assert_eq!(failure(&lister, "ftp://u:p@host/out"), ErrorKind::NotFound);

        let selection = select(&lister, "ftp://u:p@host/in", "a").unwrap();
        let file = selection.first().unwrap();
        assert_says(lister.open(file), "`opener`");
        let reading = builder.opener("ftp://", |file| {
            assert_eq!(file.as_url(), Some("ftp://u:p@host/in/a"));
            Ok(&b"1,2"[..])
        });
        assert_eq!(
            io::read_to_string(reading.build().unwrap().open(file).unwrap()).unwrap(),
            "1,2"
        );
    }
}

#[test]
fn a_scheme_without_code_says_what_it_needs() {
    assert_says(list(&lister(), "ftp://127.0.0.1/in"), "no feature");
    for (scheme, is_on) in [("sftp", cfg!(feature = "sftp")), ("smb", cfg!(feature = "smb"))] {
        if !is_on {
            let needs = format!("the feature `{scheme}`");
            assert_says(list(&lister(), &format!("{scheme}://127.0.0.1/in")), &needs);
            assert_says(builder().option(&format!("{scheme}://"), "user", "u").build(), &needs);
        }
    }
}
