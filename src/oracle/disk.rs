//! The folders and links that a query selects from, and the paths that lead through them.

use std::collections::BTreeMap;

use crate::{EntryKind, EntryRef, Listing};

/// Folders in memory. A path has `/` between its levels, and a *real* path has no link or `.`.
///
/// Entries must have their kinds, and the sizes and times that a query needs. A name that is listed
/// again counts once. A subfolder without a listing has vanished.
#[derive(Clone, Debug, Default)]
pub struct Disk {
    /// Each folder's entries, by its real path.
    pub folders: BTreeMap<String, Listing>,
    /// Where each link to a folder lies, and the real path that it leads to.
    pub links: BTreeMap<String, String>,
}

/// One path from a source's folder down to a folder.
#[derive(Clone, Debug)]
pub(super) struct Way {
    /// The name of each folder below the source's, and whether it is a link.
    pub levels: Vec<(String, bool)>,
    /// The real path of the folder that it ends in.
    pub real: String,
}

impl Disk {
    /// The real path of `folder`.
    pub fn resolve(&self, folder: &str) -> String {
        levels(folder).fold(String::new(), |real, name| {
            let path = join(&real, name);
            self.links.get(&path).cloned().unwrap_or(path)
        })
    }

    /// The entries of the folder with this real path, once each.
    pub(super) fn entries(&self, real: &str) -> Vec<EntryRef<'_>> {
        let entries = self.folders.get(real).into_iter().flat_map(|listing| listing.iter().rev());
        let by_name: BTreeMap<_, _> = entries.map(|entry| (entry.name_bytes(), entry)).collect();
        by_name.into_values().collect()
    }

    /// Every way down from `folder`, the empty one too, that passes no folder over `laps` times.
    pub(super) fn ways(&self, folder: &str, laps: usize) -> Vec<Way> {
        let mut ways = Vec::new();
        let mut open = vec![(Way { levels: Vec::new(), real: self.resolve(folder) }, Vec::new())];
        while let Some((way, mut passed)) = open.pop() {
            passed.push(way.real.clone());
            if passed.iter().filter(|&real| *real == way.real).count() > laps {
                continue;
            }
            for entry in self.entries(&way.real).iter().filter(|it| it.kind() == EntryKind::Folder)
            {
                let levels = [&way.levels[..], &[(entry.name().into(), entry.is_link())]].concat();
                let real = self.resolve(&join(&way.real, &entry.name()));
                open.push((Way { levels, real }, passed.clone()));
            }
            ways.push(way);
        }
        ways
    }
}

/// The levels of `path` that count.
pub(super) fn levels(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|level| !matches!(*level, "" | "."))
}

fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}
