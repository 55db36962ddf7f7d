//! Whether an entry that was listed, and then not found, has really gone.
//!
//! It may not have: a share that is mounted with the wrong character set lists names that it can't
//! open, and the whole tree may have been moved. To skip it then would lose files in silence.

use std::io;
use std::path::Path;
use std::sync::OnceLock;

use foldhash::HashMap;
use same_file::Handle;

use super::facts::is_not_there;
use super::system::{Folder, Reader};
use crate::lister::Tree;
use crate::listing::Fields;

/// Lists `folder` again, and tells for each of `names` whether it is there.
pub(super) fn still_listed<'n>(
    folder: &Folder,
    names: impl Iterator<Item = &'n [u8]> + Clone,
) -> io::Result<Vec<bool>> {
    let mut listed: HashMap<_, _> = names.clone().map(|name| (name, false)).collect();
    if !listed.is_empty() {
        let folder = folder.reopen()?;
        let mut reader = Reader::new(&folder, Fields::default())?;
        while let Some(batch) = reader.next_batch(&folder)? {
            for entry in batch.iter() {
                listed.get_mut(entry.name_bytes()).into_iter().for_each(|found| *found = true);
            }
        }
    }
    Ok(names.map(|name| listed[name]).collect())
}

/// The folder that a tree's walk started in.
#[derive(Default)]
struct Root(OnceLock<Handle>);

/// Opens a folder of `tree`. The error is `NotFound` only if that folder has really gone.
pub(super) fn open_in_tree(path: &Path, root: &Path, tree: &Tree) -> io::Result<Folder> {
    if path.as_os_str() == root.as_os_str() {
        let folder = Folder::open(path)?;
        _ = tree.state::<Root>().0.set(Handle::from_path(root)?);
        return Ok(folder);
    }
    let error = match Folder::open(path) {
        Err(error) if is_not_there(&error) => error,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Err(io::Error::other(error));
        }
        other => return other,
    };
    let first_root = tree.state::<Root>();
    if first_root.0.get().is_some_and(|first| Handle::from_path(root).ok().as_ref() != Some(first))
    {
        return Err(io::Error::other("the source's folder was moved while it was being read"));
    }
    let gone = || io::Error::new(io::ErrorKind::NotFound, error.to_string());
    let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else { return Err(gone()) };
    let parent = if parent.as_os_str().is_empty() { Path::new(".") } else { parent };
    let listed = Folder::open(parent)
        .and_then(|parent| still_listed(&parent, [name.as_encoded_bytes()].into_iter()));
    match listed {
        // It may have been made anew, or replaced by a file.
        Ok(listed) if listed[0] => {
            Folder::open(path).map_err(|error| match path.symlink_metadata() {
                Ok(_) if is_not_there(&error) => gone(),
                _ => io::Error::other(error),
            })
        }
        Err(error) if !is_not_there(&error) => Err(io::Error::other(error)),
        _ => Err(gone()),
    }
}
