//! What the tests share.

use std::io::{self, ErrorKind};

use fileselect::{
    Context, DirectoryLister, EntryKind, Error, Fields, FileSelector, ListRequest, Location,
    PathPattern, Pattern, Selection, Selector,
};
use fileselect_remote::{RemoteLister, RemoteListerBuilder};

/// Names that URLs, XML, HTML or `object_store` give a meaning to, in the order of their bytes.
pub const ODD_NAMES: [&str; 16] = [
    " lead and trail ",
    "\"quoted\" 'twice'.csv",
    "#1.csv",
    "%41.csv",
    "100%.csv",
    "<b>.csv",
    "[2024].csv",
    "a b.csv",
    "a&amp;b&c.csv",
    "a+b.csv",
    "a:b;c=d.csv",
    "e\u{301}.csv",
    "why?.csv",
    "~$lock.csv",
    "é.csv",
    "日本🦀.csv",
];

pub fn builder() -> RemoteListerBuilder {
    RemoteLister::builder().read_environment(false).retries(0)
}

pub fn lister() -> RemoteLister {
    builder().build().unwrap()
}

/// Points all three clouds at `endpoint`, with credentials, so that none looks for the machine's.
pub fn clouds_at(endpoint: &str) -> RemoteListerBuilder {
    [
        ("s3://", "endpoint", endpoint),
        ("s3://", "access_key_id", "dummy-id"),
        ("s3://", "secret_access_key", "dummy-secret"),
        ("s3://", "allow_http", "true"),
        ("gs://", "base_url", endpoint),
        ("gs://", "bearer_token", "dummy-token"),
        ("gs://", "allow_http", "true"),
        ("az://", "endpoint", endpoint),
        ("az://", "account_name", "account"),
        ("az://", "account_key", "ZHVtbXk="),
        ("az://", "allow_http", "true"),
    ]
    .into_iter()
    .fold(builder(), |builder, (scheme, key, value)| builder.option(scheme, key, value))
}

/// The sorted names in `folder`, those of subfolders with a slash.
pub fn list(lister: &RemoteLister, folder: &str) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for batch in lister.list(&ListRequest::new(folder, Fields::default()))? {
        names.extend(batch?.iter().map(|entry| match entry.kind() {
            EntryKind::Folder => format!("{}/", entry.name()),
            _ => entry.name().into_owned(),
        }));
    }
    names.sort();
    Ok(names)
}

#[track_caller]
pub fn failure(lister: &RemoteLister, folder: &str) -> ErrorKind {
    list(lister, folder).expect_err(folder).kind()
}

pub fn select_async(
    selector: &impl FileSelector,
    lister: &RemoteLister,
) -> Result<Selection, Error> {
    futures_executor::block_on(selector.select_async(lister, &Context::new()))
}

/// Selects by a glob, which may be one of a path, with sizes and times.
pub fn select(
    lister: &RemoteLister,
    folder: impl Into<Location>,
    glob: &str,
) -> Result<Selection, Error> {
    let builder = Selector::builder(folder).with_metadata();
    let builder = match glob.contains('/') {
        true => builder.include_path(PathPattern::glob(glob)?),
        false => builder.include(Pattern::glob(glob)?),
    };
    builder.build()?.select(lister)
}

/// The paths below `folder` of what [`select`] gives.
pub fn selected(
    lister: &RemoteLister,
    folder: impl Into<Location>,
    glob: &str,
) -> Result<Vec<String>, Error> {
    Ok(select(lister, folder, glob)?.iter().map(|file| file.relative_path().to_string()).collect())
}

/// Checks that `result` is an error that says `words`.
#[track_caller]
pub fn assert_says<T: std::fmt::Debug>(result: Result<T, impl std::error::Error>, words: &str) {
    let error = result.expect_err(words);
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |it| it.source());
    let text: String = causes.map(|cause| format!("{cause} ")).collect();
    assert!(text.contains(words), "{text}");
}
