//! Secrets reach their own server, and no error, `Debug` or other origin.

use std::error::Error;

use fileselect::{FileSelector, Selector};
use fileselect_remote::{RemoteLister, RemoteListerBuilder};

use crate::dav::multistatus;
use crate::head::file;
use crate::mock::{Mock, Request, answer, index, listen, redirect};
use crate::support::{builder, clouds_at, lister, select, select_async};

const SECRET: &str = "hunter2";

#[track_caller]
fn assert_discreet(error: &(dyn Error + 'static)) {
    for cause in std::iter::successors(Some(error), |&error| error.source()) {
        let shown = format!("{cause} {cause:?}");
        assert!(!shown.contains(SECRET), "{shown}");
    }
}

#[track_caller]
fn assert_fails_discreetly(lister: &RemoteLister, folder: &str) {
    let selector = Selector::builder(folder).with_metadata().build().unwrap();
    assert_discreet(&selector.select(lister).unwrap_err());
    assert_discreet(&select_async(&selector, lister).unwrap_err());
}

/// Servers that fail, and repeat the request where they can.
fn failing_servers() -> Vec<Mock> {
    let echo = |status| {
        Mock::new(move |Request { url, headers, .. }| {
            answer(status, "", &format!("<Error><Message>{url} {headers}</Message></Error>"))
        })
    };
    vec![
        echo(200),
        echo(400),
        echo(403),
        echo(500),
        Mock::always(String::new()),
        Mock::new(|request| redirect(request.url.as_str())),
        Mock::new(|request| multistatus(&[request.url.as_str()]).replace("200 OK", "500 No")),
        Mock::new(|request| if request.method == "GET" { index(&["a"]) } else { String::new() }),
    ]
}

#[test]
fn an_error_shows_no_password_token_or_query() {
    let lister = lister();
    for Mock { authority, .. } in failing_servers() {
        for scheme in ["http", "https", "dav", "davs", "ftp"] {
            for user in ["u:", ""] {
                let folder = format!("{scheme}://{user}{SECRET}a@{authority}/in?sig={SECRET}b");
                assert_fails_discreetly(&lister, &folder);
            }
        }
    }
}

#[test]
fn a_refused_url_shows_no_password_or_query() {
    let builder = clouds_at(&Mock::always(String::new()).url(""));
    let lister = builder.clone().build().unwrap();
    for folder in ["s3://u:*@bucket", "az://box?sig=*", "http://u:*/x@127.0.0.1", "file:///?*"] {
        let folder = folder.replace('*', SECRET);
        assert_fails_discreetly(&lister, &folder);
        assert_discreet(&builder.clone().assume_exists(&folder).build().unwrap_err());
    }
}

fn with_secret_options(endpoint: &str) -> RemoteListerBuilder {
    clouds_at(endpoint)
        .option("s3://", "secret_access_key", SECRET)
        .option("s3://", "session_token", SECRET)
        .option("s3://url", "endpoint", endpoint.replace("//", &format!("//u:{SECRET}c@")))
        .option("gs://", "bearer_token", SECRET)
        .option("gs://key", "service_account_key", format!("\"{SECRET}\""))
        .option("az://", "bearer_token", SECRET)
        .option("az://key", "account_key", format!("{SECRET}!"))
}

#[test]
fn an_error_shows_no_secret_option() {
    for mock in failing_servers() {
        let lister = with_secret_options(&mock.url("")).build().unwrap();
        for bucket in ["s3://bucket", "s3://url", "gs://bucket", "gs://key", "az://box", "az://key"]
        {
            assert_fails_discreetly(&lister, bucket);
        }
        let signed = builder()
            .option("az://", "endpoint", mock.url(""))
            .option("az://", "allow_http", "true")
            .option("az://", "account_name", "account")
            .option("az://", "sas_token", format!("sv=1&sig={SECRET}"));
        assert_fails_discreetly(&signed.build().unwrap(), "az://box");
    }
}

#[test]
fn debug_shows_no_secret() {
    let builder = with_secret_options("http://127.0.0.1:1")
        .assume_index(&format!("http://u:{SECRET}@127.0.0.1/in?{SECRET}"));
    let shown = format!("{builder:?} {:?}", builder.clone().build().unwrap());
    assert!(shown.contains("session_token") && !shown.contains(SECRET), "{shown}");
}

#[test]
fn credentials_follow_redirects_only_within_their_origin() {
    let other = Mock::new(|request| match (request.url.path(), &*request.method) {
        (path, _) if !path.starts_with("/in") => redirect(&path.replace("/first", "")),
        (_, "GET") => index(&["a"]),
        (_, "HEAD") => file(),
        _ => multistatus(&["/in/", "/in/a"]),
    });
    let elsewhere = other.url("/first");
    let own = Mock::new(move |request| match request.url.path().strip_prefix("/moved") {
        Some(path) => redirect(&format!("{elsewhere}{path}")),
        None => redirect(&format!("/moved{}", request.url.path())),
    });
    for scheme in ["http", "dav"] {
        let folder = format!("{scheme}://u:p@{}/in?sig={SECRET}", own.authority);
        let selector = Selector::builder(folder).with_metadata().build().unwrap();
        assert_eq!(selector.select(&lister()).unwrap().len(), 1);
    }
    assert!(own.requests().iter().all(|request| request.headers.contains("Basic dTpw")));
    let seen = format!("{:?}", other.requests());
    assert!(!seen.contains("authorization") && !seen.contains(SECRET), "{seen}");
}

#[test]
fn a_secret_with_a_line_break_is_an_error() {
    let mock = Mock::always(answer(403, "", ""));
    for (bucket, key) in [
        ("s3://bucket", "access_key_id"),
        ("s3://bucket", "session_token"),
        ("gs://bucket", "bearer_token"),
        ("az://box", "bearer_token"),
    ] {
        let builder = clouds_at(&mock.url("")).option(bucket, key, format!("{SECRET}\n"));
        assert_fails_discreetly(&builder.build().unwrap(), bucket);
    }
}

#[test]
fn a_receipt_shows_no_token() {
    let mock = Mock::always(multistatus(&["/in/", "/in/a"]));
    let selection =
        select(&lister(), format!("dav://{SECRET}@{}/in", mock.authority), "*").unwrap();
    let receipt = selection.first().unwrap().receipt().unwrap();
    assert!(!format!("{receipt} {receipt:?} {selection:?}").contains(SECRET));
}

#[test]
fn sftp_and_smb_show_no_password() {
    let authority = listen(drop);
    let mut builder = builder();
    if cfg!(feature = "sftp") {
        let options = [("password", SECRET), ("passphrase", SECRET), ("known_hosts", "missing")];
        builder =
            options.iter().fold(builder, |it, (key, value)| it.option("sftp://", key, *value));
        builder = builder.option(&format!("sftp://key@{authority}"), "private_key", SECRET);
    }
    let lister = builder.build().unwrap();
    assert!(!format!("{lister:?}").contains(SECRET));
    for login in ["sftp://u", "sftp://key", "sftp://u:*a", "smb://u:*a"] {
        assert_fails_discreetly(&lister, &format!("{}@{authority}/in", login.replace('*', SECRET)));
    }
}
