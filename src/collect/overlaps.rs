//! The files that several sources of a set want.

use std::sync::Arc;

use foldhash::HashMap;

use crate::listing::Listing;
use crate::plan::Source;

pub(crate) struct Overlaps {
    pub sources: Arc<[Source]>,
    /// By folder id. A folder without such files is left out.
    pub folders: HashMap<usize, Contested>,
}

/// The files of one folder that several sources want.
#[derive(Default)]
pub(crate) struct Contested {
    /// In the order of their names' bytes.
    pub files: Listing,
    /// For each, the places of its sources in the set.
    pub sources: Vec<Vec<usize>>,
}

impl Overlaps {
    /// The sources that want the file `name`, unless there is only one.
    pub(super) fn sources_of(&self, folder_id: usize, name: &[u8]) -> Vec<&str> {
        let Some(Contested { files, sources }) = self.folders.get(&folder_id) else {
            return Vec::new();
        };
        let mut rows = 0..files.len();
        while !rows.is_empty() {
            let middle = rows.start.midpoint(rows.end);
            match files.name(middle).cmp(name) {
                std::cmp::Ordering::Less => rows.start = middle + 1,
                std::cmp::Ordering::Greater => rows.end = middle,
                std::cmp::Ordering::Equal => return self.names(&sources[middle]),
            }
        }
        Vec::new()
    }

    pub fn names(&self, places: &[usize]) -> Vec<&str> {
        places.iter().filter_map(|&place| self.sources[place].name.as_deref()).collect()
    }
}
