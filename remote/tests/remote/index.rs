//! HTML indexes, against mocks.

use std::io::{self, ErrorKind};
use std::time::Duration;

use crate::head::file;
use crate::mock::{Mock, answer, html, index, redirect, status};
use crate::support::{assert_says, builder, failure, list, lister, selected};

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

/// Serves `page` as the index of `/in`, `a.csv` as a file, and `other` for all else.
fn site(page: String, other: String) -> Mock {
    Mock::new(move |request| match request.url.path() {
        "/in/" => page.clone(),
        "/in/a.csv" => file(),
        _ => other.clone(),
    })
}

#[test]
fn a_backslash_fails_only_a_source_that_could_want_it() {
    let folder = site(index(&["a.csv", "..%5Cb"]), file()).url("/in");
    assert_eq!(selected(&lister(), &folder, "*.csv").unwrap(), ["a.csv"]);
    assert_says(selected(&lister(), &folder, "*"), "backslash");
}

#[test]
fn links_count_inside_noscript_and_with_a_session() {
    let page = "<noscript><a href=a>a</a></noscript> <a href='b;jsessionid=1A.node'>b</a>\
                <a href='c/;JSESSIONID=1A'>c/</a> <a href='/data/in/;jsessionid=1A?C=N'>Name</a>\
                <a href='d;e'>d;e</a>";
    assert_eq!(listed(html(page)).unwrap(), ["a", "b", "c/", "d;e"]);
}

#[test]
fn a_file_behind_a_query_is_neither_left_out_nor_misnamed() {
    for link in [
        "<a href='?file=b.txt'>b.txt</a>",
        "<a href='get.php?f=b.txt'>b.txt</a>",
        "<a href='get.php?id=1&amp;f=in%2Fb.txt'>Download</a>",
        "<a href='/download?name=b.txt'>b.txt</a>",
    ] {
        let page = html(&format!("<title>Index of /in</title><a href=a.csv>a.csv</a>{link}"));
        for other in [status(404), page.clone()] {
            let folder = site(page.clone(), other).url("/in");
            assert_eq!(list(&lister(), &folder).unwrap(), ["a.csv", "b.txt"], "{link}");
            assert_eq!(selected(&lister(), &folder, "*.csv").unwrap(), ["a.csv"]);
            assert_says(selected(&lister(), &folder, "*.txt"), "through a query");
        }
    }
}

#[test]
fn a_query_that_names_no_other_file_changes_nothing() {
    let page = "<a href='?sort=name'>name</a> <a href='?view=a.csv'>View</a> <a href=a.csv>a.csv</a>\
                <a href='b.csv?by=x@y.com'><img></a> <a href='/login?next=/index.html'>Sign in</a>";
    assert_eq!(listed(html(page)).unwrap(), ["a.csv", "b.csv"]);
}

#[test]
fn a_footer_is_no_file_elsewhere() {
    let page = "<h1>Index of /data/in/</h1><a href='http://localhost/makers/server'>server</a>";
    assert_eq!(listed(html(page)).unwrap(), [""; 0]);
}

#[test]
fn an_index_at_caddys_limit_is_an_error() {
    let page =
        |count| (0..count).map(|name| format!("<a href={name}>{name}</a>")).collect::<String>();
    let from_caddy =
        |count| answer(200, "Content-Type: text/html\r\nServer: Caddy\r\n", &page(count));
    assert_says(listed(from_caddy(10_000)), "`file_limit`");
    let footer = "<a href='https://caddyserver.com'></a>";
    assert_says(listed(html(&(page(10_000) + footer))), "`file_limit`");
    assert_eq!(listed(from_caddy(9_999)).unwrap().len(), 9_999);
    assert_eq!(listed(from_caddy(10_001)).unwrap().len(), 10_001);
    assert_eq!(listed(html(&page(10_000))).unwrap().len(), 10_000);
}
