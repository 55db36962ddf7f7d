//! The folders and files that must exist, and which file is meant by a name without wildcards.

use super::{Disk, File, Query};
use crate::EntryKind;

/// Why a query has no selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Problem {
    /// A part's folder is missing.
    MissingFolder,
    /// A named file is not in its part's folder.
    MissingFile,
    /// What is named as a file is a folder.
    FolderAsFile,
    /// A name fits several files, and none exactly.
    AmbiguousName,
    /// Too few or too many files are ready.
    Count,
}

impl Query {
    /// What is wrong with the parts, whatever the other settings are.
    pub(super) fn problems(&self, disk: &Disk) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (part, settings) in self.parts.iter().enumerate() {
            if !disk.folders.contains_key(&disk.resolve(&settings.folder)) {
                problems.push(Problem::MissingFolder);
            } else if settings.named.is_some() {
                let fits = self.fits(disk, part, &disk.resolve(&settings.folder));
                let count = |kind| fits.iter().filter(|it| it.entry.kind() == kind).count();
                problems.extend(match (count(EntryKind::File), count(EntryKind::Folder)) {
                    (0, 0) => Some(Problem::MissingFile),
                    (0, _) => Some(Problem::FolderAsFile),
                    (1, _) => None,
                    _ => Some(Problem::AmbiguousName),
                });
            }
        }
        problems
    }

    /// Step 1: the entries that match, without the other spellings of a named file.
    pub(super) fn own_files<'d>(&self, disk: &'d Disk) -> Vec<File<'d>> {
        let mut files = self.matching(disk);
        files.retain(|file| !self.is_other_spelling(disk, file));
        files
    }

    /// Whether the part names a file, which could be this one or another beside it.
    pub(super) fn is_ambiguous(&self, disk: &Disk, file: &File<'_>) -> bool {
        self.parts[file.part].named.is_some()
            && file.entry.kind() == EntryKind::File
            && self.fits(disk, file.part, &file.way.real).len() > 1
    }

    fn is_other_spelling(&self, disk: &Disk, file: &File<'_>) -> bool {
        self.parts[file.part].named.is_some()
            && !self
                .fits(disk, file.part, &file.way.real)
                .iter()
                .any(|it| it.place() == file.place())
    }

    /// The entries of a folder that a named file could be: the one with its spelling, or else all
    /// that the part's pattern matches. Other kinds of entry count only if no file matches.
    fn fits<'d>(&self, disk: &'d Disk, part: usize, real: &str) -> Vec<File<'d>> {
        let mut alone = Query {
            parts: vec![self.parts[part].clone()],
            short_names: self.short_names,
            normalize_unicode: self.normalize_unicode,
            ..Query::default()
        };
        alone.parts[0].folder = real.into();
        let named = self.parts[part].named.as_ref().map(String::as_bytes);
        let mut fits = alone.matching(disk);
        prefer(&mut fits, |it| it.entry.kind() == EntryKind::File);
        prefer(&mut fits, |it| Some(it.entry.name_bytes()) == named);
        fits
    }
}

/// Keeps only the files that pass `test`, if any does.
fn prefer(files: &mut Vec<File<'_>>, test: impl Fn(&File<'_>) -> bool) {
    if files.iter().any(&test) {
        files.retain(test);
    }
}
