//! HTML indexes, against mocks.

use std::io::{self, ErrorKind};
use std::time::Duration;

use crate::mock::{Mock, answer, html, index, redirect, status};
use crate::support::{builder, failure, list, lister};

fn listed(answer: String) -> io::Result<Vec<String>> {
    list(&lister(), &Mock::always(answer).url("/data/in"))
}

#[test]
fn children_count_in_every_form() {
    let mock = Mock::new(|request| {
        let (full, host) = (request.url.join("d").unwrap(), request.url.authority());
        let hosted = format!("//{host}/data/in/e");
        index(&[
            "a",
            "./b",
            "/data/in/c",
            full.as_str(),
            &hosted,
            "../in/f",
            "/d%61ta/in/g",
            "h?download=1",
            "i#top",
            "j/",
            "j",
            "k+%20&amp;%2541",
            "é",
        ])
    });
    assert_eq!(
        list(&lister(), &mock.url("/data/in")).unwrap(),
        ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "j/", "k+ &%41", "é"]
    );
}

#[test]
fn other_links_are_no_children() {
    let answer = index(&[
        "a",
        "",
        ".",
        "..",
        "../",
        "/",
        "?C=N;O=D",
        "#top",
        "/data/in",
        "/data/inbox",
        "../b",
        "sub/b",
        "sub//",
        "%2e%2e",
        "%2E",
        "..%2Fb",
        "b%2fc",
        "b%00",
        "mailto:b",
        "javascript:b",
        "http://127.0.0.1:1/data/in/b",
        "http://[",
    ]);
    assert_eq!(listed(answer).unwrap(), ["a"]);
}

#[test]
fn the_page_is_read_as_html() {
    let page = "<A HREF=a><img></A> <a href='a'>a</a> <!-- <a href=b> -->\
                <script>let link = '<a href=c>';</script><link href=d>";
    assert_eq!(listed(html(page)).unwrap(), ["a"]);
}

#[test]
fn links_start_at_the_base() {
    let page = "<base href='/data/'><base href='/'><a href='in/a'>a</a><a href='b'>b</a>";
    assert_eq!(listed(html(page)).unwrap(), ["a"]);
}

#[test]
fn an_index_without_children_is_an_empty_folder() {
    for title in ["Index of /x", "Directory listing for /x", "/data/in/", "127.0.0.1 - /data/in/"] {
        let page = format!("<html><title>{title}</title><a href='../'>../</a></html>");
        assert_eq!(listed(html(&page)).unwrap(), [""; 0], "{title}");
    }
}

#[test]
fn anything_but_a_whole_index_is_an_error() {
    let link = "<a href=a>a</a>";
    let unframed = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n";
    for (answer, kind) in [
        (status(404), ErrorKind::NotFound),
        (status(403), ErrorKind::PermissionDenied),
        (status(204), ErrorKind::Other),
        (index(&["a"]).replace("200", "206"), ErrorKind::Other),
        (html(&format!("{link}<input type=PASSWORD>")), ErrorKind::PermissionDenied),
        (html(""), ErrorKind::InvalidData),
        (html("<h1>Sign in</h1><a href=sso>With your company</a>"), ErrorKind::InvalidData),
        (answer(200, "Content-Type: application/json\r\n", link), ErrorKind::InvalidData),
        (html("<h1>Index of /in/</h1><a href=/in/a>a</a>"), ErrorKind::InvalidData),
        (html(&format!("{link}<a rel=next href='?page=2'>More</a>")), ErrorKind::InvalidData),
        (html(&format!("<html>{link}")), ErrorKind::InvalidData),
        (index(&["a", "..%5Cb"]), ErrorKind::InvalidData),
        (format!("{unframed}\r\n{link}"), ErrorKind::InvalidData),
        (format!("{unframed}Content-Length: 99\r\n\r\n{link}"), ErrorKind::ConnectionAborted),
        (
            format!("{unframed}Transfer-Encoding: chunked\r\n\r\nf\r\n{link}\r\n"),
            ErrorKind::ConnectionAborted,
        ),
    ] {
        assert_eq!(listed(answer.clone()).expect_err(&answer).kind(), kind, "{answer}");
    }
}

#[test]
fn a_page_can_be_assumed_to_be_an_index() {
    let mock = Mock::always(html("<html><a href=a>Download</a>"));
    let lister = builder().assume_index(&mock.url("/in")).build().unwrap();
    assert_eq!(list(&lister, &mock.url("/in")).unwrap(), ["a"]);
    assert_eq!(failure(&lister, &mock.url("/inbox")), ErrorKind::InvalidData);
}

#[test]
fn a_redirect_may_lead_to_the_folder_but_not_above_it() {
    let mock = Mock::new(|request| match request.url.path() {
        "/old/" => redirect("/new/"),
        "/paged/" => redirect("index.html"),
        "/bare/" => redirect("/bare"),
        "/missing/" => redirect("/"),
        "/circle/" => redirect("/circle/"),
        "/bare" => index(&["bare/a", "b"]),
        _ => index(&["a", "?C=N"]),
    });
    let lister = lister();
    for folder in ["/old", "/paged", "/bare"] {
        assert_eq!(list(&lister, &mock.url(folder)).unwrap(), ["a"], "{folder}");
    }
    for folder in ["/missing", "/circle"] {
        assert_eq!(failure(&lister, &mock.url(folder)), ErrorKind::InvalidData);
    }
}

#[test]
fn a_page_is_limited_in_time_and_size() {
    let impatient = builder().timeout(Duration::from_millis(50)).build().unwrap();
    assert_eq!(failure(&impatient, &Mock::silent().url("/in")), ErrorKind::TimedOut);

    let page = "<a href=a>a</a>";
    let folder = Mock::always(html(page)).url("/in");
    let within = |bytes| builder().max_page_bytes(bytes).build().unwrap();
    assert_eq!(list(&within(page.len()), &folder).unwrap(), ["a"]);
    assert_eq!(failure(&within(page.len() - 1), &folder), ErrorKind::FileTooLarge);
}
