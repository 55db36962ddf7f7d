//! Which files may leave the inbox.
//!
//! Files that share a marker, or belong together, are *tied*, and leave as one group or not at all.
//! A group leaves once every source that wants one of its files has committed it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fileselect::{DirectoryLister, Location, Rule, SelectedFile};
use rusqlite::Connection;

use crate::moves::{Group, Move, Version};
use crate::receipts;
use crate::sources::{Selections, Source};

pub struct Archive {
    folder: PathBuf,
    /// The markers as they were before loading. One that is written later may release a file that
    /// this run doesn't see, and so has to stay.
    markers: HashMap<PathBuf, Version>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Tie {
    Marker(PathBuf),
    Together { source: String, values: Vec<Option<String>> },
}

/// A file, and what all the sources that want it say.
struct Candidate {
    /// Its place in the archive.
    target: PathBuf,
    /// The version that every source has loaded, or `None` if the file has to stay.
    loaded: Option<Version>,
    ties: Vec<Tie>,
}

impl Archive {
    /// `selections` are those from before loading.
    pub fn new(folder: &Path, selections: &Selections<'_>) -> Result<Archive> {
        let create = || std::fs::create_dir_all(folder).and_then(|()| folder.canonicalize());
        let folder = create().with_context(|| format!("cannot create `{}`", folder.display()))?;
        let mut markers = HashMap::new();
        for (_, file, _) in wanted_files(selections) {
            ensure!(
                !real_path(&file.location())?.starts_with(&folder),
                "`{}` is in the archive, and would be loaded again. Put the archive outside the \
                 sources' folders, or exclude it",
                file.location()
            );
            if let Some(marker) = file.marker() {
                let marker = real_path(&marker)?;
                markers.extend(Version::of(&marker)?.map(|version| (marker, version)));
            }
        }
        Ok(Archive { folder, markers })
    }

    /// The groups that may leave. `selections` are those from after loading.
    pub fn plan(
        &self,
        selections: &Selections<'_>,
        lister: &dyn DirectoryLister,
        database: &Connection,
    ) -> Result<Vec<Group>> {
        let mut files = BTreeMap::<PathBuf, Candidate>::new();
        let mut tied = BTreeMap::<Tie, Vec<PathBuf>>::new();
        for (source, file, rule) in wanted_files(selections) {
            let path = real_path(&file.location())?;
            let version = Version::of(&path)?;
            let may_leave = is_done(source, file, rule, database)? && file.is_unchanged(lister)?;
            let candidate = files.entry(path.clone()).or_insert_with(|| Candidate {
                target: self.target(file, &path),
                loaded: version,
                ties: Vec::new(),
            });
            candidate.loaded.take_if(|_| !may_leave);
            for tie in ties_of(source, file)? {
                tied.entry(tie.clone()).or_default().push(path.clone());
                candidate.ties.push(tie);
            }
        }

        let mut groups = Vec::new();
        while let Some(first) = files.pop_first() {
            let mut members = vec![first];
            let mut next = 0;
            while let Some((_, member)) = members.get(next) {
                let others = member.ties.iter().filter_map(|tie| tied.remove(tie)).flatten();
                let others: Vec<_> = others.filter_map(|path| files.remove_entry(&path)).collect();
                members.extend(others);
                next += 1;
            }
            groups.extend(self.group(&members));
        }
        Ok(groups)
    }

    /// `None` if one of the files or markers has to stay.
    fn group(&self, members: &[(PathBuf, Candidate)]) -> Option<Group> {
        let mut group = Group::default();
        let mut seen = BTreeSet::new();
        for (path, file) in members {
            group.files.push(Move::new(path, file.loaded?, &file.target, &self.folder));
            for tie in &file.ties {
                if let Tie::Marker(marker) = tie
                    && seen.insert(marker)
                {
                    let target = file.target.with_file_name(marker.file_name()?);
                    let version = *self.markers.get(marker)?;
                    group.markers.push(Move::new(marker, version, &target, &self.folder));
                }
            }
        }
        Some(group)
    }

    /// A file keeps its path below its source's folder.
    fn target(&self, file: SelectedFile<'_>, real_path: &Path) -> PathBuf {
        let relative = PathBuf::from(file.relative_path());
        self.folder.join(relative).with_file_name(real_path.file_name().unwrap_or_default())
    }
}

/// Every file that a source wants, with the rule by which it isn't taken, if there is one.
fn wanted_files<'a>(
    selections: &'a Selections<'_>,
) -> impl Iterator<Item = (&'a Source, SelectedFile<'a>, Option<&'a Rule>)> {
    selections.iter().flat_map(|(source, selection)| {
        selection.iter().flat_map(move |selection| {
            let taken = selection.iter().map(move |file| (*source, file, None));
            taken.chain(selection.skipped().map(move |(file, rule)| (*source, file, Some(rule))))
        })
    })
}

/// Whether `source` has loaded the file, and has no further use for it.
fn is_done(
    source: &Source,
    file: SelectedFile<'_>,
    rule: Option<&Rule>,
    database: &Connection,
) -> Result<bool> {
    let rules = &source.comparisons;
    Ok(match rule {
        // Without the latest version an older one would be next, and a sequence would miss a gap.
        Some(Rule::AlreadyLoaded) => rules.latest.is_none() && rules.sequence.is_none(),
        Some(Rule::Superseded { .. }) => {
            receipts::are_stored(database, &source.target.table, &[file.receipt()?])?[0]
        }
        _ => false,
    })
}

fn ties_of(source: &Source, file: SelectedFile<'_>) -> Result<Vec<Tie>> {
    let marker = file.marker().map(|marker| real_path(&marker)).transpose()?;
    let together = source.comparisons.together.as_ref().map(|together| {
        let values = together.per.iter().map(|name| Some(file.value(name)?.to_string()));
        Tie::Together { source: source.name.clone(), values: values.collect() }
    });
    Ok(marker.map(Tie::Marker).into_iter().chain(together).collect())
}

/// One path for a file, however the sources spell its folder. A link to a file stays the link.
fn real_path(file: &Location) -> Result<PathBuf> {
    let path = file.as_path().with_context(|| format!("cannot archive `{file}`: it is a URL"))?;
    let path = std::path::absolute(path)?;
    let (folder, name) = path.parent().zip(path.file_name()).expect("it is an entry of a folder");
    let folder = folder.canonicalize().with_context(|| format!("cannot archive `{file}`"))?;
    Ok(folder.join(name))
}
