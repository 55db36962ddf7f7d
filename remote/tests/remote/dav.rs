//! WebDAV, against mocks.

use std::io::ErrorKind;

use crate::mock::{Mock, answer, html, status};
use crate::support::{failure, list, lister};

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
