//! A whole selection: the steps of `docs/selecting.md`, one after another.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::time::UNIX_EPOCH;

use super::order::by_keys;
use super::ready::Standing;
use super::{Direction, Disk, File, Key, Place, Problem, Query, Run};
use crate::Listing;

/// A file that a [`Query`] takes from one folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Taken {
    /// Its long name.
    pub name: Vec<u8>,
    /// The short name that it was taken by, if its long name did not match.
    pub short_name: Option<String>,
}

/// What a [`Query`] makes of a [`Disk`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Answer<'d> {
    /// The files to load, in order. There are none if there is a problem.
    pub taken: Vec<File<'d>>,
    /// Each of them that a further part wants too, with that part.
    pub repeated: BTreeSet<(Place, usize)>,
    /// The first numbers that the sequence lacks.
    pub gap: Option<RangeInclusive<u64>>,
    /// The files that pass step 2, in order. In a set, these are the source's claims.
    pub wanted: Vec<File<'d>>,
    /// The entries whose names pass. No others need their sizes and times, but for markers.
    pub candidates: BTreeSet<Place>,
    /// Each reason for an error. A selector reports one of them.
    pub problems: Vec<Problem>,
}

impl Query {
    /// The files to load from one `folder`, in order, at the start of 1970 and with nothing loaded.
    /// Its entries must have their kinds, and the sizes and times that the rules need. A name that
    /// is listed again counts once.
    pub fn select(&self, folder: &Listing) -> Vec<Taken> {
        let disk = Disk { folders: [(String::new(), folder.clone())].into(), ..Disk::default() };
        let taken = self.answer(&disk, &Run::at(UNIX_EPOCH)).taken.into_iter();
        taken
            .map(|it| Taken { name: it.entry.name_bytes().into(), short_name: it.short_name })
            .collect()
    }

    /// What to load from `disk`.
    ///
    /// ```
    /// use fileselect::oracle::{Disk, Query, Run};
    /// use fileselect::Entry;
    ///
    /// let mut disk = Disk::default();
    /// disk.folders.insert("".into(), [Entry::folder("a"), Entry::file("z")].into_iter().collect());
    /// disk.folders.insert("a".into(), ["b"].into_iter().collect());
    /// let query = Query { recursive: true, ..Query::default() };
    /// let answer = query.answer(&disk, &Run::at(std::time::UNIX_EPOCH));
    /// assert!(answer.taken.iter().map(|file| file.relative_path()).eq([&b"z"[..], b"a/b"]));
    /// ```
    pub fn answer<'d>(&self, disk: &'d Disk, run: &Run) -> Answer<'d> {
        self.answer_among(self.own_files(disk), disk, None, run)
    }

    /// Steps 2 to 5, for the `files` that are this source's.
    pub(super) fn answer_among<'d>(
        &self,
        mut files: Vec<File<'d>>,
        disk: &'d Disk,
        source: Option<&str>,
        run: &Run,
    ) -> Answer<'d> {
        let mut answer = Answer { problems: self.problems(disk), ..Answer::default() };
        files.retain(|file| self.wants_name(file, run.now));
        if files.iter().any(|file| self.is_ambiguous(disk, file)) {
            answer.problems.push(Problem::AmbiguousName);
        }
        answer.candidates = files.iter().map(File::place).collect();
        files.retain(|file| self.wants_facts(file, run.now));
        answer.wanted = once_each(files.clone());
        answer.wanted.sort_by(|a, b| self.compare(a, b));

        let mut kept = answer.wanted.clone();
        self.keep_among.iter().for_each(|keep| keep(&mut kept));
        let standing = |file: &File<'d>| Standing {
            is_loaded: self.is_loaded(file, source, run),
            is_ready: self.is_complete(disk, file, run.now),
            file: file.clone(),
        };
        let latest = kept.iter().filter(|file| !self.is_replaced(file, &kept));
        let mut standings: Vec<_> = latest.map(standing).collect();
        self.hold_incomplete_groups(&mut standings);
        answer.gap = self.hold_later_files(&mut standings);

        standings.retain(|it| it.is_ready);
        if !self.expect_count.contains(&standings.len()) {
            answer.problems.push(Problem::Count);
        }
        if answer.problems.is_empty() {
            let new = standings.into_iter().filter(|it| !it.is_loaded).map(|it| it.file);
            answer.taken = new.take(self.limit.unwrap_or(usize::MAX)).collect();
        }
        files.retain(|file| {
            answer
                .taken
                .iter()
                .any(|taken| taken.part != file.part && taken.place() == file.place())
        });
        answer.repeated = files.iter().map(|file| (file.place(), file.part)).collect();
        answer
    }

    /// Step 3.
    fn is_replaced(&self, file: &File<'_>, wanted: &[File<'_>]) -> bool {
        let is_later = |other: &File<'_>| {
            other.group(&self.latest_per) == file.group(&self.latest_per)
                && by_keys(&self.latest, other, file).is_gt()
        };
        !self.latest.is_empty() && wanted.iter().any(is_later)
    }

    fn compare(&self, a: &File<'_>, b: &File<'_>) -> Ordering {
        let number = self.sequence.as_slice();
        a.group(number).cmp(&b.group(number)).then_with(|| {
            if self.order.is_empty() {
                let by_name = [(Key::Name(self.collation), Direction::Ascending)];
                // A sequence, like a sort, orders the files of all parts together.
                let by_part = if number.is_empty() { a.part.cmp(&b.part) } else { Ordering::Equal };
                by_part.then_with(|| by_keys(&by_name, a, b))
            } else {
                by_keys(&self.order, a, b)
            }
        })
    }
}

/// Each real file for the first part that wants it, under the path with the fewest links, and of
/// those the first by bytes.
fn once_each(mut files: Vec<File<'_>>) -> Vec<File<'_>> {
    files.sort_by_cached_key(|file| (file.place(), file.part, file.links(), file.relative_path()));
    files.dedup_by_key(|file| file.place());
    files
}
