//! The metadata of the files of an HTML index.

use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use fileselect::{Error, FileSelector, Pattern, Selection, Selector};

use crate::mock::{Mock, Request, answer, html, index, redirect, status};
use crate::support::{assert_says, lister};

pub fn file() -> String {
    let headers = "Last-Modified: Thu, 01 Jan 1970 00:01:00 GMT\r\nETag: v1\r\n";
    answer(200, headers, "").replace("Length: 0", "Length: 7")
}

/// Serves `first` as the index of `/in`, `later` from then on, and `other` for all else.
fn site(
    first: String,
    later: String,
    other: impl Fn(&Request) -> String + Send + Sync + 'static,
) -> Mock {
    let was_listed = AtomicBool::new(false);
    Mock::new(move |request| match request.url.path() {
        "/in/" if was_listed.swap(true, Ordering::Relaxed) => later.clone(),
        "/in/" => first.clone(),
        _ => other(request),
    })
}

fn with_metadata(mock: &Mock) -> Result<Selection, Error> {
    Selector::builder(mock.url("/in")).with_metadata().build()?.select(&lister())
}

#[test]
fn only_matching_files_are_examined_and_only_if_needed() {
    let page = index(&["a%23.csv", "b.txt", "c.csv/"]);
    let mock = site(page.clone(), page, |_| file());
    let csv = || Selector::builder(mock.url("/in?t=1")).include(Pattern::glob("*.csv").unwrap());
    assert_eq!(csv().build().unwrap().select(&lister()).unwrap().len(), 1);
    let selection = csv().with_metadata().build().unwrap().select(&lister()).unwrap();

    let receipt = selection.iter().next().unwrap().receipt().unwrap();
    assert_eq!(receipt.to_string(), format!("7:60000000000:v1:{}", mock.url("/in/a%23.csv")));
    let heads = mock.requests().into_iter().filter(|request| request.method == "HEAD");
    let heads: Vec<_> = heads.map(|request| request.url.to_string()).collect();
    assert_eq!(heads, [mock.url("/in/a%23.csv?t=1")]);
}

#[test]
fn several_files_are_examined_at_a_time() {
    let all_asked = Barrier::new(4);
    let mock = site(index(&["a", "b", "c", "d"]), status(500), move |_| {
        all_asked.wait();
        file()
    });
    assert_eq!(with_metadata(&mock).unwrap().len(), 4);
}

#[test]
fn a_file_has_vanished_only_if_the_index_agrees() {
    let select = |later| {
        with_metadata(&site(index(&["a", "gone"]), later, |request| match request.url.path() {
            "/in/a" => file(),
            _ => status(404),
        }))
    };
    assert!(select(index(&["a"])).unwrap().names().eq(["a"]));
    assert!(select(index(&["a", "gone"])).is_err());
    assert!(select(status(404)).is_err());
}

#[test]
fn a_link_that_redirects_to_a_folder_is_no_file() {
    let mock = site(index(&["a", "sub"]), status(500), |request| match request.url.path() {
        "/in/a" => redirect("/blobs/1"),
        "/in/sub" => redirect("/in/sub/"),
        "/in/sub/" => html(""),
        _ => file(),
    });
    assert!(with_metadata(&mock).unwrap().names().eq(["a"]));
}

#[test]
fn a_file_that_cannot_be_examined_is_an_error() {
    for head in [status(405), status(500), status(200), redirect("/login/"), String::new()] {
        let mock = site(index(&["a"]), status(500), move |request| match request.url.path() {
            "/in/a" => head.clone(),
            _ => html(""),
        });
        assert!(with_metadata(&mock).is_err());
    }
}

#[test]
fn a_compressed_file_keeps_its_size() {
    let gzip = file().replace("ETag", "Content-Encoding: gzip\r\nETag");
    let mock = site(index(&["a.csv.gz"]), status(500), move |_| gzip.clone());
    assert_eq!(with_metadata(&mock).unwrap().first().unwrap().size(), Some(7));
}

#[test]
fn a_time_that_moves_with_the_servers_clock_is_not_the_files() {
    let select = |etag: &'static str, modified: Option<SystemTime>| {
        let mock = site(index(&["a"]), status(500), move |_| {
            let now = SystemTime::now();
            let [now, modified] = [now, modified.unwrap_or(now)].map(httpdate::fmt_http_date);
            answer(
                200,
                &format!("Date: {now}\r\nLast-Modified: {modified}\r\nETag: {etag}\r\n"),
                "",
            )
        });
        with_metadata(&mock).map(|selection| selection.first().unwrap().modified().unwrap())
    };
    let in_2040 = UNIX_EPOCH + Duration::from_secs(2_208_988_800);
    assert_eq!(select("W/\"0-7d91048bca000\"", None).unwrap(), in_2040);
    assert_says(select("\"opaque\"", None), "future");
    let just_now = httpdate::parse_http_date(&httpdate::fmt_http_date(SystemTime::now())).unwrap();
    assert_eq!(select("W/\"0-7d91048bca000\"", Some(just_now)).unwrap(), just_now);
}
