//! Loading from a URL.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use crate::inbox::Inbox;

/// Serves an HTML index with one file on loopback, and returns the folder's URL.
fn serve() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/in/", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let (kind, body) = match head[0].contains("/in/a.csv") {
                true => ("csv", "id\n1\n2\n"),
                false => ("html", INDEX),
            };
            let length = body.len();
            let body = if head[0].starts_with("HEAD") { "" } else { body };
            let answer = format!(
                "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Type: text/{kind}\r\n\
                 Content-Length: {length}\r\nLast-Modified: Tue, 14 Nov 2023 22:13:20 GMT\r\n\r\n{body}"
            );
            stream.write_all(answer.as_bytes()).unwrap();
        }
    });
    url
}

const INDEX: &str = r#"<html><head><title>Index of /in/</title></head>
<body><h1>Index of /in/</h1><pre><a href="../">../</a> <a href="a.csv">a.csv</a></pre></body></html>"#;

#[test]
fn a_file_on_a_server_is_loaded_once_and_not_archived() {
    let inbox = Inbox::with(&[]);
    let url = serve();
    let source = ["file-folder", &url, "*.csv"];
    assert_eq!(inbox.load(&source).unwrap(), "a.csv: 2 rows\ntotal: 2 rows from 1 files\n");
    assert_eq!(inbox.load(&source).unwrap(), "total: 0 rows from 0 files\n");
    assert_eq!(inbox.query("id", ""), ["1", "2"]);
    let error = inbox.load(&[&["--archive", "done"], &source[..]].concat()).unwrap_err();
    assert!(error.contains("it is a URL"), "{error}");
}
