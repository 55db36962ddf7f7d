//! Keys as the entries of a folder.

use std::io;

use fileselect::{EntryKind, Listing};
use object_store::ListResult;
use object_store::path::{DELIMITER, Path};

use crate::error::invalid_data;

/// The subfolders in `page`, and the files whose names are `wanted`.
pub(crate) fn entries(
    folder: &Path,
    page: &ListResult,
    wanted: impl Fn(&str) -> bool,
) -> io::Result<Listing> {
    let mut listing = Listing::new();
    // The folder's own key is a placeholder, whose closing slash `Path` has dropped.
    for object in page.objects.iter().filter(|object| object.location != *folder) {
        let name = name_in(folder, &object.location)?;
        if wanted(name) {
            let index = listing.len();
            listing.push_name(name, EntryKind::File);
            listing.set_size(index, object.size);
            listing.set_modified(index, object.last_modified.into());
            if let Some(etag) = &object.e_tag {
                listing.set_etag(index, etag);
            }
        }
    }
    for subfolder in page.common_prefixes.iter().filter(|&subfolder| subfolder != folder) {
        listing.push_name(name_in(folder, subfolder)?, EntryKind::Folder);
    }
    Ok(listing)
}

fn name_in<'a>(folder: &Path, key: &'a Path) -> io::Result<&'a str> {
    match key.as_ref().rsplit_once(DELIMITER).unwrap_or(("", key.as_ref())) {
        (parent, name) if parent == folder.as_ref() => Ok(name),
        _ => Err(invalid_data(format!("the server listed `{key}`, which is not in the folder"))),
    }
}
