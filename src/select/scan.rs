//! One part of one source, judging the entries of its folder.

use std::hint::black_box;
use std::sync::Arc;

use super::ShortNames;
use super::batch::Batch;
use super::candidates::Candidates;
use super::normal_form::nfc;
use super::rules::{Part, Rules};
use super::verdict::Rule;
use crate::error::{Error, ErrorKind};
use crate::lister::Io;
use crate::listing::{EntryKind, EntryRef, Fields, Listing, Matches, Nanos};
use crate::location::Location;

#[derive(Clone)]
pub(super) struct Scan {
    /// The source's place in the run, and the part's in the source.
    pub source: usize,
    pub part: usize,
    pub rules: Arc<Rules>,
}

impl Scan {
    pub fn part(&self) -> &Part {
        &self.rules.parts[self.part]
    }

    /// Fetches the rules of `scans` into the cache. Side by side, the waits for them overlap.
    pub fn warm(scans: &[Scan]) {
        for scan in scans {
            let (Rules { options, sorter, .. }, names) = (&*scan.rules, &scan.part().names);
            black_box((
                options.min_size,
                options.limit,
                options.min_age,
                options.closures.len(),
                sorter.is_by_name(),
            ));
            let include = names.clauses.first().map(|any| &any[0].filter);
            black_box(
                [include, names.prefix.as_ref()].map(|it| Some(it?.pattern.engine().touch())),
            );
        }
    }

    pub fn replays(&self) -> bool {
        self.part().names.generates_short_names(ShortNames::Replay)
    }

    /// The entries that could bear on the result.
    pub fn relevant(&self, entries: &Listing) -> Matches {
        // An error comes up again when the entries are judged.
        let all = || Matches::all(entries.len());
        let matching = (!self.replays()).then(|| self.part().names.matching(entries, all()).ok());
        let mut relevant = matching.flatten().unwrap_or_else(all);
        if let Some(marker) = &self.rules.options.done_marker {
            relevant.unite(&marker.among(entries));
        }
        relevant
    }

    /// Leaves the entries that aren't this source's. After an error, those that might be are left
    /// in.
    pub async fn claim(
        &self,
        files: &mut Candidates<'_>,
        batch: &Batch<'_>,
        want: Fields,
        io: impl Io,
    ) -> Result<(), Error> {
        if let Err(error) = self.part().names.apply(files, &batch.replayed) {
            files.alive.clear();
            return Err(error);
        }
        if let Some(named) = &self.part().named {
            files.complete(want, batch.folder, io).await?;
            files.leave(|entry, _| unless_file(entry));
            self.single_out(named, files, batch.folder)?;
        }
        self.rules.exclusions.apply(files)?;
        if self.rules.skip_hidden && !files.entries.is_plain() {
            files.leave(|entry, _| entry.is_hidden().then_some(Rule::Hidden));
        }
        // Before and after the lister is asked: it needn't be about a folder, and may find one.
        leave_all_but_files(files);
        files.complete(want, batch.folder, io).await?;
        leave_all_but_files(files);
        self.apply_size_and_time(files);
        for closure in &self.rules.options.closures {
            files.leave(|entry, _| (!(closure.keep)(entry)).then_some(Rule::Closure));
        }
        Ok(())
    }

    /// Of the files that a plain name matches in any case, keeps the one that is meant.
    fn single_out(
        &self,
        named: &str,
        files: &mut Candidates<'_>,
        folder: &Location,
    ) -> Result<(), Error> {
        let mut found: Vec<_> =
            files.alive.iter().map(|index| files.entries.name(index).to_vec()).collect();
        found.sort_unstable();
        found.dedup();
        let same_form =
            |name: &&Vec<u8>| self.part().names.normalize && nfc(name) == nfc(named.as_bytes());
        let exact = found
            .iter()
            .find(|name| *name == named.as_bytes())
            .or_else(|| found.iter().find(same_form));
        let meant = match (exact, &found[..]) {
            (Some(meant), _) | (None, [meant]) => meant,
            (None, []) => return Err(ErrorKind::MissingFile { file: folder.join(named) }.into()),
            (None, _) => return Err(Error::ambiguous(folder.join(named), &found)),
        };
        files.leave(|entry, _| (entry.name_bytes() != meant).then_some(Rule::OtherSpelling));
        Ok(())
    }

    fn apply_size_and_time(&self, files: &mut Candidates<'_>) {
        let options = &self.rules.options;
        if let Some(min) = options.min_size {
            files.leave(|file, _| (file.size() < Some(min)).then_some(Rule::TooSmall));
        }
        if let Some(max) = options.max_size {
            files.leave(|file, _| (file.size() > Some(max)).then_some(Rule::TooLarge));
        }
        if let Some(since) = options.modified_since.map(Nanos::from) {
            files.leave(|file, _| (file.nanos() < since).then_some(Rule::BeforeWindow));
        }
        if let Some(before) = options.modified_before.map(Nanos::from) {
            files.leave(|file, _| (file.nanos() >= before).then_some(Rule::AfterWindow));
        }
    }

    /// Leaves the claimed files that aren't complete yet.
    pub async fn hold_back(
        &self,
        files: &mut Candidates<'_>,
        batch: &Batch<'_>,
        now: Nanos,
        io: impl Io,
    ) -> Result<(), Error> {
        if let Some(latest) = self.rules.options.min_age.map(|age| now.before(age)) {
            files.leave(|file, _| (file.nanos() > latest).then_some(Rule::TooYoung));
        }
        if let Some(marker) = &self.rules.options.done_marker {
            batch.markers[&*marker.suffix].release(files, marker, batch.folder, io).await?;
        }
        Ok(())
    }

    /// The rows of the markers that belong to `files`.
    pub fn marker_rows(&self, files: &Candidates<'_>, batch: &Batch<'_>) -> Vec<usize> {
        let Some(marker) = &self.rules.options.done_marker else { return Vec::new() };
        batch.markers[&*marker.suffix].rows_for(files, marker)
    }
}

fn unless_file(entry: EntryRef<'_>) -> Option<Rule> {
    match entry.kind() {
        EntryKind::File | EntryKind::Unknown => None,
        EntryKind::Folder | EntryKind::Other => Some(Rule::NotAFile),
        EntryKind::DanglingLink => Some(Rule::DanglingLink),
        EntryKind::Vanished => Some(Rule::Vanished),
    }
}

pub(super) fn leave_all_but_files(files: &mut Candidates<'_>) {
    if !files.entries.is_plain() {
        files.leave(|entry, _| unless_file(entry));
    }
}
