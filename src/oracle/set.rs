//! A set of sources: who gets each file, and which files are in doubt.

use std::collections::{BTreeMap, BTreeSet};

use super::{Answer, Disk, File, Place, Query, Run};
use crate::EntryKind;

/// The slow twin of a [`SelectorSet`](crate::SelectorSet).
#[derive(Clone, Debug, Default)]
pub struct QuerySet {
    /// Each source's name and settings.
    pub sources: Vec<(String, Query)>,
    /// Whether a file belongs only to the sources with the longest name for it.
    pub longest_name_wins: bool,
}

/// What a [`QuerySet`] makes of a [`Disk`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Routes<'d> {
    /// Each source's answer.
    pub answers: Vec<Answer<'d>>,
    /// The sources that want each file, if any does. A file that has several is contested.
    pub claims: BTreeMap<Place, Vec<String>>,
    /// The files that no source wants, and that are not the marker of a wanted file. A set reports
    /// only those in the folders that it has reason to list.
    pub unclaimed: BTreeSet<Place>,
}

impl QuerySet {
    /// What each source loads from `disk`.
    pub fn route<'d>(&self, disk: &'d Disk, run: &Run) -> Routes<'d> {
        let matching: Vec<_> =
            self.sources.iter().map(|(_, query)| query.own_files(disk)).collect();
        let mut routes =
            Routes { answers: Vec::new(), claims: BTreeMap::new(), unclaimed: all_files(disk) };
        let longest = longest_names(matching.iter().flatten());
        for ((name, query), mut files) in self.sources.iter().zip(matching) {
            if self.longest_name_wins {
                let own = longest_names(&files);
                files.retain(|file| own[&file.place()] == longest[&file.place()]);
            }
            let answer = query.answer_among(files, disk, Some(name), run);
            for file in &answer.wanted {
                routes.claims.entry(file.place()).or_default().push(name.clone());
                for entry in query.markers(disk, file).iter().chain([&file.entry]) {
                    routes.unclaimed.remove(&(file.way.real.clone(), entry.name_bytes().into()));
                }
            }
            routes.answers.push(answer);
        }
        routes
    }
}

fn all_files(disk: &Disk) -> BTreeSet<Place> {
    let entries = disk.folders.iter().flat_map(|(real, all)| all.iter().map(move |it| (real, it)));
    let files = entries.filter(|(_, entry)| entry.kind() == EntryKind::File);
    files.map(|(real, file)| (real.clone(), file.name_bytes().into())).collect()
}

fn longest_names<'f>(files: impl IntoIterator<Item = &'f File<'f>>) -> BTreeMap<Place, usize> {
    let mut lengths = BTreeMap::new();
    for file in files {
        let longest = lengths.entry(file.place()).or_default();
        *longest = file.name_length.max(*longest);
    }
    lengths
}
