//! Short ways to make folders and read results.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::io;
use std::time::{Duration, SystemTime};

use fileselect::{
    Batches, DirectoryLister, Entry, Error, Fields, FileSelector, ListRequest, Listing, Location,
    MemoryLister, Pattern, Selection, Selector, SelectorBuilder,
};

pub fn at(seconds: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)
}

pub fn file(name: &str, size: u64, seconds: u64) -> Entry {
    Entry::file(name).size(size).modified(at(seconds))
}

/// A lister with one folder, `in`, of names or entries.
pub fn inbox<T>(entries: impl IntoIterator<Item = T>) -> MemoryLister
where
    Listing: FromIterator<T>,
{
    MemoryLister::new().folder("in", entries.into_iter().collect())
}

/// A lister with files at these paths below `in`.
pub fn tree(paths: impl IntoIterator<Item: AsRef<str>>) -> MemoryLister {
    let mut folders = BTreeMap::<String, BTreeMap<String, Entry>>::new();
    for path in paths {
        let mut folder = String::from("in");
        let mut levels = path.as_ref().split('/').peekable();
        while let Some(name) = levels.next() {
            let entry =
                if levels.peek().is_some() { Entry::folder(name) } else { file(name, 1, 1) };
            folders.entry(folder.clone()).or_default().insert(name.into(), entry);
            folder = format!("{folder}/{name}");
        }
    }
    let listings =
        folders.into_iter().map(|(path, entries)| (path, entries.into_values().collect()));
    listings.fold(MemoryLister::new(), |lister, (path, listing)| lister.folder(path, listing))
}

pub fn all() -> SelectorBuilder {
    Selector::builder("in")
}

pub fn matching(pattern: &str) -> SelectorBuilder {
    all().include(pattern.parse::<Pattern>().unwrap())
}

pub fn names(selection: &Selection) -> Vec<String> {
    selection.names().map(String::from).collect()
}

#[track_caller]
pub fn taken(
    selector: Result<impl FileSelector, Error>,
    lister: &dyn DirectoryLister,
) -> Vec<String> {
    names(&selector.unwrap().select(lister).unwrap())
}

pub fn relative_paths(selection: &Selection) -> Vec<String> {
    selection.iter().map(|file| file.relative_path()).collect()
}

#[track_caller]
pub fn paths(
    selector: Result<impl FileSelector, Error>,
    lister: &dyn DirectoryLister,
) -> Vec<String> {
    relative_paths(&selector.unwrap().select(lister).unwrap())
}

#[track_caller]
pub fn assert_refused(result: Result<impl Debug, impl ToString>, complaint: &str) {
    let message = result.map_err(|error| error.to_string()).unwrap_err();
    assert!(message.contains(complaint), "{message:?} does not say {complaint:?}");
}

/// Notes the folders that are listed and the names whose metadata is asked for.
pub struct Spy<L> {
    lister: L,
    pub listed: RefCell<Vec<String>>,
    pub examined: RefCell<Vec<String>>,
}

impl<L> Spy<L> {
    pub fn on(lister: L) -> Self {
        Spy { lister, listed: RefCell::default(), examined: RefCell::default() }
    }
}

impl<L: DirectoryLister> DirectoryLister for Spy<L> {
    fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
        self.listed.borrow_mut().push(request.folder().to_string().replace('\\', "/"));
        self.lister.list(request)
    }

    fn metadata(&self, folder: &Location, batch: &mut Listing, want: Fields) -> io::Result<()> {
        self.examined.borrow_mut().extend(batch.iter().map(|entry| entry.name().into()));
        self.lister.metadata(folder, batch, want)
    }
}
