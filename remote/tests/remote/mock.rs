//! A loopback HTTP server that answers as a test tells it to.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use url::Url;

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    pub url: Url,
    /// The header lines.
    pub headers: String,
}

impl Request {
    pub fn parameter(&self, key: &str) -> Option<String> {
        self.url.query_pairs().find(|(each, _)| each == key).map(|(_, value)| value.into())
    }

    fn read(connection: &TcpStream) -> Option<Self> {
        let mut lines = BufReader::new(connection).lines().map_while(Result::ok);
        let first = lines.next()?;
        let (method, target) = first.strip_suffix(" HTTP/1.1")?.split_once(' ')?;
        let url = format!("http://{}{target}", connection.local_addr().ok()?).parse().ok()?;
        let headers = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
        Some(Request { method: method.to_owned(), url, headers })
    }
}

pub struct Mock {
    pub authority: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Mock {
    /// Writes what `answer` returns, and hangs up.
    pub fn new(answer: impl Fn(&Request) -> String + Send + Sync + 'static) -> Self {
        let requests = Arc::<Mutex<Vec<Request>>>::default();
        let log = requests.clone();
        let authority = listen(move |mut connection| {
            if let Some(request) = Request::read(&connection) {
                log.lock().unwrap().push(request.clone());
                _ = connection.write_all(answer(&request).as_bytes());
            }
        });
        Mock { authority, requests }
    }

    pub fn always(answer: String) -> Self {
        Mock::new(move |_| answer.clone())
    }

    /// A server that takes requests and answers none.
    pub fn silent() -> Self {
        Mock::new(|_| {
            loop {
                thread::park();
            }
        })
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.authority)
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

/// Gives each connection to `serve`, on a thread of its own. Returns the address.
pub fn listen(serve: impl Fn(TcpStream) + Send + Sync + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (authority, serve) = (listener.local_addr().unwrap().to_string(), Arc::new(serve));
    thread::spawn(move || {
        for connection in listener.incoming().flatten() {
            let serve = serve.clone();
            thread::spawn(move || serve(connection));
        }
    });
    authority
}

/// Each of `headers` ends with `\r\n`.
pub fn answer(status: u16, headers: &str, body: &str) -> String {
    let framing = format!("Connection: close\r\nContent-Length: {}", body.len());
    format!("HTTP/1.1 {status} Status\r\n{headers}{framing}\r\n\r\n{body}")
}

pub fn html(body: &str) -> String {
    answer(200, "Content-Type: text/html; charset=utf-8\r\n", body)
}

/// An index with these links.
pub fn index(targets: &[&str]) -> String {
    let links: String = targets.iter().map(|to| format!("<a href=\"{to}\">link</a>\n")).collect();
    html(&format!("<html><title>Index of a folder</title>{links}</html>"))
}

pub fn redirect(target: &str) -> String {
    answer(302, &format!("Location: {target}\r\n"), "")
}

pub fn status(status: u16) -> String {
    answer(status, "", "")
}
