//! Holds any lister to the promises of [`DirectoryLister`].

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use super::Name;
use crate::{DirectoryLister, EntryKind, EntryRef, Fields, ListRequest, Listing, Location};

/// A promise that a lister broke.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Breach {
    /// Listing or examining a sound folder failed.
    #[error("the lister failed: {0}")]
    Failed(#[from] io::Error),
    /// An entry of the folder was in no batch.
    #[error("{0:?} was not listed")]
    Omitted(Name),
    /// A batch held something that is no entry of the folder, such as `..` or a whole path.
    #[error("{0:?} was listed, and is no entry of the folder")]
    Invented(Name),
    /// A fact was wrong, or still unknown after it had been asked for.
    #[error("the {fact} of {name:?} is wrong or missing")]
    WrongFact {
        /// The entry.
        name: Name,
        /// Which fact.
        fact: &'static str,
    },
    /// [`DirectoryLister::metadata`] added, dropped or moved entries.
    #[error("`metadata` added, dropped or moved entries")]
    Rearranged,
    /// [`DirectoryLister::resolve`] did not put a subfolder directly below its folder, or left a link
    /// as it is. A walk could then read one folder twice.
    #[error("`resolve` gives the wrong place for the subfolder {0:?}")]
    WrongPlace(Name),
    /// A missing folder gave a listing, or an error of another kind.
    #[error("a missing folder must be a `NotFound` error")]
    MissingFolder,
}

/// Checks a lister on a `folder` that you have filled with `contents`, and on one that is
/// `missing`.
///
/// Kinds are compared, and the sizes and times of the files that have them in `contents`. To check
/// paging, give the folder more entries than fit in a page. To check `resolve`, give it a subfolder.
/// To check links, give it a link to a folder, and [mark](crate::Entry::link) that in `contents`.
///
/// ```
/// use fileselect::{Entry, Listing, MemoryLister, testkit::check_lister};
///
/// let contents: Listing = [Entry::file("a.csv").size(3), Entry::folder("old")].into_iter().collect();
/// let lister = MemoryLister::new().folder("in", contents.clone());
/// check_lister(&lister, "in", &contents, "nowhere")?;
/// # Ok::<(), fileselect::testkit::Breach>(())
/// ```
///
/// # Errors
///
/// The first promise that is found broken.
pub fn check_lister(
    lister: &dyn DirectoryLister,
    folder: impl Into<Location>,
    contents: &Listing,
    missing: impl Into<Location>,
) -> Result<(), Breach> {
    let folder = folder.into();
    let size = Fields { size: true, ..Fields::default() };
    let modified = Fields { modified: true, ..Fields::default() };
    for fields in [Fields::default(), size, modified, Fields::ALL, Fields::CURRENT] {
        check_folder(lister, &ListRequest::new(&folder, fields), contents)?;
    }
    check_resolve(lister, &folder, contents)?;
    let listed = lister.list(&ListRequest::new(missing, Fields::default()));
    match listed.and_then(|mut batches| batches.try_for_each(|batch| batch.map(drop))) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        _ => Err(Breach::MissingFolder),
    }
}

fn check_folder(
    lister: &dyn DirectoryLister,
    request: &ListRequest,
    contents: &Listing,
) -> Result<(), Breach> {
    let truths: BTreeMap<_, _> = contents.iter().map(|entry| (name_of(entry), entry)).collect();
    let knows_links = contents.iter().any(|entry| entry.is_link());
    let mut unseen: BTreeSet<_> = truths.keys().collect();
    for batch in lister.list(request)? {
        let mut batch = batch?.into_owned();
        let names: Vec<_> = batch.iter().map(name_of).collect();
        if let Some(stranger) = names.iter().find(|name| !truths.contains_key(name)) {
            return Err(Breach::Invented(stranger.clone()));
        }
        if batch.iter().any(|entry| entry.lacks(request.fields())) {
            lister.metadata(request.folder(), &mut batch, request.fields())?;
        }
        if !batch.iter().map(name_of).eq(names.iter().cloned()) {
            return Err(Breach::Rearranged);
        }
        for (name, entry) in names.into_iter().zip(batch.iter()) {
            unseen.remove(&name);
            if let Some(fact) = wrong_fact(entry, truths[&name], request.fields()) {
                return Err(Breach::WrongFact { name, fact });
            }
            let is_folder = entry.kind() == EntryKind::Folder;
            if knows_links && is_folder && entry.is_link() != truths[&name].is_link() {
                return Err(Breach::WrongFact { name, fact: "mark as a link" });
            }
        }
    }
    unseen.first().map_or(Ok(()), |&name| Err(Breach::Omitted(name.clone())))
}

fn check_resolve(
    lister: &dyn DirectoryLister,
    folder: &Location,
    contents: &Listing,
) -> Result<(), Breach> {
    let real = lister.resolve(folder)?;
    for entry in contents.iter().filter(|entry| entry.kind() == EntryKind::Folder) {
        let resolved = lister.resolve(&folder.join(entry.name_bytes()))?;
        let is_in_place = resolved.levels() == real.join(entry.name_bytes()).levels();
        if is_in_place == entry.is_link() {
            return Err(Breach::WrongPlace(name_of(entry)));
        }
    }
    Ok(())
}

fn name_of(entry: EntryRef<'_>) -> Name {
    Name(entry.name_bytes().into())
}

fn wrong_fact(entry: EntryRef<'_>, truth: EntryRef<'_>, want: Fields) -> Option<&'static str> {
    fn is_wrong<T: PartialEq>(given: Option<T>, truth: Option<T>, wanted: bool) -> bool {
        truth.is_some() && (wanted || given.is_some()) && given != truth
    }
    match entry.kind() {
        kind if kind != truth.kind() => Some("kind"),
        EntryKind::File if is_wrong(entry.size(), truth.size(), want.size) => Some("size"),
        EntryKind::File if is_wrong(entry.modified(), truth.modified(), want.modified) => {
            Some("modification time")
        }
        _ => None,
    }
}
