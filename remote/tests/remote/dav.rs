//! WebDAV, against mocks.

use std::io::{BufRead, BufReader, ErrorKind, Write};

use fileselect_remote::object_store::http::HttpBuilder;
use fileselect_remote::object_store::{ClientOptions, ObjectStore};

use crate::head::file;
use crate::mock::{Mock, answer, html, listen, status};
use crate::support::{assert_says, builder, failure, list, lister, select, selected};

/// An answer about `paths`, of which those with a closing slash are collections.
pub fn multistatus(paths: &[&str]) -> String {
    let response = |path: &&str| {
        let kind = if path.ends_with('/') { "<D:collection/>" } else { "" };
        format!(
            "<D:response><D:href>{path}</D:href><D:propstat><D:prop>\
             <D:resourcetype>{kind}</D:resourcetype><D:getcontentlength>7</D:getcontentlength>\
             <D:getlastmodified>Thu, 01 Jan 1970 00:01:00 GMT</D:getlastmodified>\
             </D:prop><D:status>HTTP/1.1 200 OK</D:status></D:propstat></D:response>"
        )
    };
    let responses: String = paths.iter().map(response).collect();
    answer(207, "", &format!("<D:multistatus xmlns:D=\"DAV:\">{responses}</D:multistatus>"))
}

#[test]
fn a_collection_is_listed_with_the_urls_credentials_and_query() {
    let mock = Mock::always(multistatus(&["/in/", "/in/a%20%2541", "http://host/in/sub/"]));
    for scheme in ["dav", "webdav"] {
        let folder = format!("{scheme}://u:p%40@{}/in?share=1", mock.authority);
        assert_eq!(list(&lister(), &folder).unwrap(), ["a %41", "sub/"]);
        let request = mock.requests().pop().unwrap();
        assert_eq!(
            (&*request.method, request.url.as_str()),
            ("PROPFIND", &*mock.url("/in/?share=1"))
        );
        assert!(request.headers.contains("Basic dTpwQA==") && request.headers.contains("depth: 1"));
    }
}

#[test]
fn the_servers_root_is_a_folder() {
    let mock = Mock::always(multistatus(&["/", "/a", "/sub/"]));
    assert_eq!(list(&lister(), &format!("dav://{}", mock.authority)).unwrap(), ["a", "sub/"]);
}

#[test]
fn an_empty_collection_is_empty() {
    let mock = Mock::always(multistatus(&["/in/"]));
    assert_eq!(list(&lister(), &format!("dav://{}/in", mock.authority)).unwrap(), [""; 0]);
}

#[test]
fn anything_but_the_whole_collection_is_an_error() {
    let whole = multistatus(&["/in/", "/in/a"]);
    let broken = whole.replace("</D:multistatus>", "");
    let lister = lister();
    for (answer, kind) in [
        (status(404), ErrorKind::NotFound),
        (status(401), ErrorKind::PermissionDenied),
        (multistatus(&["/in"]), ErrorKind::NotADirectory),
        (multistatus(&["/other/", "/other/a"]), ErrorKind::InvalidData),
        (multistatus(&[]), ErrorKind::Other),
        (html("<html><body>Sign in</body></html>"), ErrorKind::Other),
        (whole.replace("200 OK", "507 Go"), ErrorKind::Other),
        (broken.replace("Content-Length", "Unframed"), ErrorKind::Other),
        (broken, ErrorKind::ConnectionAborted),
    ] {
        let mock = Mock::always(answer.clone());
        assert_eq!(failure(&lister, &format!("dav://{}/in", mock.authority)), kind, "{answer}");
    }
}

const FILE: &str = "<resourcetype/><getcontentlength>7</getcontentlength>\
                    <getlastmodified>Thu, 01 Jan 1970 00:01:00 GMT</getlastmodified>";

fn propstat(properties: &str, status: &str) -> String {
    format!("<propstat><prop>{properties}</prop><status>HTTP/1.1 {status}</status></propstat>")
}

/// An answer about `/in/`, which has no time, and about `entries`: each an href and what follows
/// it.
fn collection(entries: &[(&str, String)]) -> String {
    let own = ("/in/", propstat("<resourcetype><collection/></resourcetype>", "200 OK"));
    responses(&[&[own], entries].concat())
}

fn responses(entries: &[(&str, String)]) -> String {
    let response =
        |(href, rest): &(&str, String)| format!("<response><href>{href}</href>{rest}</response>");
    let responses: String = entries.iter().map(response).collect();
    answer(207, "", &format!("<multistatus xmlns='DAV:'>{responses}</multistatus>"))
}

fn inbox(mock: &Mock) -> String {
    format!("dav://{}/in", mock.authority)
}

#[test]
fn every_legal_form_of_an_entry_gives_the_same_facts() {
    let missing = propstat("<getetag/><getcontentlength>9</getcontentlength>", "404 Not Found");
    let without_size = propstat(&FILE.replace(">7<", "><"), "200 OK");
    for (href, rest) in [
        ("/in/a", propstat(FILE, "200 ")),
        ("/in/a", format!("{missing}{}", propstat(FILE, "200 OK"))),
        ("/in/a", format!("{}{missing}", propstat(FILE, "200 OK"))),
        ("/in/a", without_size),
        ("/in/a", propstat("<resourcetype/>", "200 OK")),
        ("/IN/a", propstat(FILE, "200 OK")),
        ("\n  <![CDATA[/in/]]>&#97;\n", propstat(FILE, "200 OK")),
        ("a", propstat(FILE, "200 OK")),
    ] {
        let listing = collection(&[(href, rest.clone())]);
        let alone = responses(&[("/in/a", rest.clone())]);
        let mock = Mock::new(move |request| match (&*request.method, request.url.path()) {
            ("HEAD", _) => file(),
            (_, "/in/") => listing.clone(),
            _ => alone.clone(),
        });
        let selection = select(&lister(), inbox(&mock), "*").unwrap();
        let receipts: Vec<_> =
            selection.iter().map(|it| it.receipt().unwrap().to_string()).collect();
        assert_eq!(receipts, [format!("7:60000000000::{}/a", inbox(&mock))], "{href} {rest}");
        assert!(selection.first().unwrap().is_unchanged(&lister()).unwrap(), "{href} {rest}");
    }
}

/// Receipts that were written when `object_store` read these answers must stay the same.
#[test]
fn sizes_times_and_etags_are_those_that_object_store_reads() {
    let etags = [
        "",
        "<getetag/>",
        "<getetag>plain</getetag>",
        "<getetag>W/&quot;7-6&amp;0&#34;</getetag>",
        "<getetag>\n  \"spaced\"\r\n</getetag>",
        "<getetag><![CDATA[\"a<b\"]]></getetag>",
        "<x:getetag xmlns:x='DAV:'>\"prefixed\"</x:getetag>",
    ];
    let times = [
        "Thu, 1 Jan 1970 00:01:00 GMT",
        "Wed, 31 Dec 1969 23:00:00 GMT",
        "Sun, 01 Jan 2040 00:00:00 GMT",
    ];
    let runtime = tokio::runtime::Runtime::new().unwrap();
    for (etag, time) in etags.iter().zip(times.iter().cycle()) {
        let properties = FILE.replace("Thu, 01 Jan 1970 00:01:00 GMT", time) + etag;
        let mock = Mock::always(responses(&[("/in/a", propstat(&properties, "200 OK"))]));
        let options = ClientOptions::new().with_allow_http(true);
        let store = HttpBuilder::new().with_url(mock.url("/in/")).with_client_options(options);
        let theirs = runtime.block_on(store.build().unwrap().list_with_delimiter(None));
        let theirs = theirs.unwrap().objects.remove(0);
        let selection = select(&lister(), inbox(&mock), "*").unwrap();
        let ours = selection.first().unwrap();
        assert_eq!(
            (ours.size(), ours.modified(), ours.etag()),
            (Some(theirs.size), Some(theirs.last_modified.into()), theirs.e_tag.as_deref()),
        );
    }
}

#[test]
fn an_entry_without_a_usable_name_or_facts_fails_only_a_source_that_could_want_it() {
    let forbidden = "<status>HTTP/1.1 403 Forbidden</status>".to_owned();
    for (href, rest, words) in [
        ("/in/b%5Cc.txt", propstat(FILE, "200 OK"), "backslash"),
        ("/in/b\\c.txt", propstat(FILE, "200 OK"), "backslash"),
        ("/in/b%2Fc.txt", propstat(FILE, "200 OK"), "b/c.txt"),
        ("/in/b.txt", forbidden, "403"),
    ] {
        let listing = collection(&[("/in/a.csv", propstat(FILE, "200 OK")), (href, rest)]);
        let mock = Mock::new(
            move |it| if it.url.path() == "/in/" { listing.clone() } else { status(403) },
        );
        assert_eq!(selected(&lister(), inbox(&mock), "*.csv").unwrap(), ["a.csv"]);
        assert_says(selected(&lister(), inbox(&mock), "*"), words);
    }
}

#[test]
fn a_name_that_is_not_utf8_keeps_its_bytes() {
    let text = multistatus(&["/in/", "/in/a%E9", "/in/b~"]);
    let bytes: Vec<_> = text.bytes().map(|byte| if byte == b'~' { 0xE9 } else { byte }).collect();
    let authority = listen(move |mut connection| {
        BufReader::new(&connection).lines().map_while(Result::ok).find(String::is_empty);
        _ = connection.write_all(&bytes);
    });
    let selection = select(&lister(), format!("dav://{authority}/in"), "*").unwrap();
    assert!(selection.iter().map(|file| file.name_bytes()).eq([b"a\xE9", b"b\xE9"]));
}

#[test]
fn a_listing_that_the_server_has_cut_short_is_an_error() {
    let cut = ("/in/", "<status>HTTP/1.1 507 Insufficient Storage</status>".to_owned());
    let mock = Mock::always(collection(&[("/in/a", propstat(FILE, "200 OK")), cut]));
    assert_says(list(&lister(), &inbox(&mock)), "507");
}

#[test]
fn a_busy_server_is_asked_again() {
    let answers = std::sync::Mutex::new(vec![multistatus(&["/in/", "/in/a"]), status(503)]);
    let mock = Mock::new(move |_| answers.lock().unwrap().pop().unwrap());
    assert_eq!(list(&builder().retries(1).build().unwrap(), &inbox(&mock)).unwrap(), ["a"]);
}
