//! Opening the folders of a tree, which may be changed or moved while it is being read.

use std::io;
use std::path::Path;
use std::sync::OnceLock;

use super::facts::is_not_there;
use super::missing::still_listed;
use super::system::Folder;
use crate::lister::{Tree, tree_was_moved};

/// The folder that a tree's walk started in.
#[derive(Default)]
struct Root(OnceLock<Folder>);

/// Opens a folder of `tree`. The error is `NotFound` only if that folder has really gone.
pub(super) fn open(path: &Path, root: &Path, tree: &Tree) -> io::Result<Folder> {
    let Root(first) = tree.state_ref();
    if path.as_os_str() == root.as_os_str() {
        let folder = Folder::open(path)?;
        _ = first.set(folder.as_root()?);
        return Ok(folder);
    }
    let first = first.get();
    if let Some(folder) = first.and_then(|first| first.open_below(root, path)) {
        return Ok(folder);
    }
    let error = match Folder::open(path) {
        Err(error) if is_not_there(&error) => error,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Err(io::Error::other(error));
        }
        other => return other,
    };
    if first.is_some_and(|first| !first.is_at(root)) {
        return Err(tree_was_moved());
    }
    let gone = || io::Error::new(io::ErrorKind::NotFound, error.to_string());
    let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else { return Err(gone()) };
    let parent = if parent.is_empty() { Path::new(".") } else { parent };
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
