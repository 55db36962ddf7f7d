//! The recorded answers of servers that CI doesn't run.

use std::fs;

use crate::head::file;
use crate::mock::{Mock, answer, html, status};
use crate::support::{lister, select, selected};

const FILES: [&str; 2] = ["a b.csv", "é&%41;x.csv"];

fn replay(server: &'static str) -> Mock {
    Mock::new(move |request| {
        let recorded = |name: &str| {
            fs::read_to_string(format!(
                "{}/tests/recorded/{server}-{name}",
                env!("CARGO_MANIFEST_DIR")
            ))
            .unwrap()
        };
        match (&*request.method, request.url.path().trim_matches('/')) {
            ("PROPFIND", folder) => answer(207, "", &recorded(&format!("{folder}.xml"))),
            ("GET", folder) => html(&recorded(&format!("{folder}.html"))),
            // `serve-index` answers so, with the slash or without.
            (_, "in/sub.csv") => html(""),
            _ if request.url.path().ends_with('/') => status(404),
            _ => file(),
        }
    })
}

#[test]
fn an_index_gives_its_files_and_not_its_folders() {
    for server in ["tomcat", "jetty", "serve-index", "http-server"] {
        let mock = replay(server);
        assert_eq!(selected(&lister(), mock.url("/in"), "*").unwrap(), FILES, "{server}");
        assert_eq!(selected(&lister(), mock.url("/empty"), "*").unwrap(), [""; 0], "{server}");
    }
}

#[test]
fn tomcats_webdav_gives_its_files() {
    let root = format!("dav://{}", replay("tomcat").authority);
    let selection = select(&lister(), format!("{root}/in"), "*").unwrap();
    assert!(selection.names().eq(FILES));
    assert!(selection.iter().all(|it| (it.size(), it.etag()) == (Some(7), Some("W/\"7-60000\""))));
    assert!(select(&lister(), format!("{root}/empty"), "*").unwrap().is_empty());
}
