//! Whether an entry that was listed, and then not found, has really gone.
//!
//! It may not have: a share that is mounted with the wrong character set lists names that it can't
//! open. To skip it then would lose files in silence.

use std::io;

use foldhash::HashMap;

use super::system::{Folder, Reader};
use crate::listing::Fields;

/// Lists `folder` again, and tells for each of `names` whether it is there.
pub(super) fn still_listed<'n>(
    folder: &Folder,
    names: impl Iterator<Item = &'n [u8]> + Clone,
) -> io::Result<Vec<bool>> {
    let mut listed: HashMap<_, _> = names.clone().map(|name| (name, false)).collect();
    let folder = folder.reopen()?;
    let mut reader = Reader::new(&folder, Fields::default())?;
    while let Some(batch) = reader.next_batch(&folder)? {
        for entry in batch.iter() {
            listed.get_mut(entry.name_bytes()).into_iter().for_each(|found| *found = true);
        }
    }
    Ok(names.map(|name| listed[name]).collect())
}
