//! The entries of one batch that are still in the running for one source.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashMap;

use super::verdict::Rule;
use crate::error::{Error, ErrorKind};
use crate::lister::Io;
use crate::listing::{EntryRef, Fields, Groups, Listing, Matches};
use crate::location::Location;

/// Rules, and the rows that each has left.
#[derive(Default)]
pub(super) struct Journal(pub Vec<(Rule, Vec<usize>)>);

impl Journal {
    pub fn rows_left_by(&mut self, rule: Rule) -> &mut Vec<usize> {
        if self.0.last().is_none_or(|(last, _)| *last != rule) {
            self.0.push((rule, Vec::new()));
        }
        let last = self.0.len() - 1;
        &mut self.0[last].1
    }
}

/// An *index* is a place in `entries`; a *row* is a place in the batch that they came from.
pub(super) struct Candidates<'b> {
    pub entries: Cow<'b, Listing>,
    /// The same entries, if a selection may keep them without a copy.
    pub shared: Option<&'b Arc<Listing>>,
    /// The row of each entry, once they are only some of the batch.
    rows: Option<Cow<'b, [usize]>>,
    pub alive: Matches,
    /// By row: the short name of a file that was taken by that alone.
    pub short_names: HashMap<usize, Box<[u8]>>,
    /// By row: the name of the marker that released a file.
    pub markers: HashMap<usize, Box<[u8]>>,
    /// Why each row was left, if an explanation is wanted.
    pub journal: Option<Journal>,
}

impl<'b> Candidates<'b> {
    pub fn among(batch: &'b Listing, alive: Matches, explain: bool) -> Self {
        Candidates {
            entries: Cow::Borrowed(batch),
            shared: None,
            rows: None,
            alive,
            short_names: HashMap::default(),
            markers: HashMap::default(),
            journal: explain.then(Journal::default),
        }
    }

    pub fn group(groups: &'b Groups, group: usize, explain: bool) -> Self {
        Candidates {
            shared: Some(&groups.entries),
            rows: Some(Cow::Borrowed(&groups.rows)),
            ..Self::among(&groups.entries, groups.members(group), explain)
        }
    }

    #[inline]
    pub fn row(&self, index: usize) -> usize {
        self.rows.as_ref().map_or(index, |rows| rows[index])
    }

    pub fn alive_rows(&self) -> impl Iterator<Item = usize> {
        self.alive.iter().map(|index| self.row(index))
    }

    /// Leaves all but `kept`, by `rule`.
    pub fn keep(&mut self, kept: Matches, rule: impl FnOnce() -> Rule) {
        if let Some(mut journal) = self.journal.take() {
            let left = self.alive.clone().without(&kept);
            journal.rows_left_by(rule()).extend(left.iter().map(|index| self.row(index)));
            self.journal = Some(journal);
        }
        self.alive = kept;
    }

    /// Leaves `dropped`, by `rule`.
    pub fn drop(&mut self, dropped: &Matches, rule: impl FnOnce() -> Rule) {
        self.keep(self.alive.clone().without(dropped), rule);
    }

    /// Leaves each entry for which `judge`, given it and its row, names a rule.
    #[inline]
    pub fn leave(&mut self, mut judge: impl FnMut(EntryRef<'_>, usize) -> Option<Rule>) {
        let Candidates { entries, rows, alive, journal, .. } = self;
        alive.retain(|index| {
            let row = rows.as_ref().map_or(index, |rows| rows[index]);
            let Some(rule) = judge(entries.entry(index), row) else { return true };
            if let Some(journal) = journal {
                journal.rows_left_by(rule).push(row);
            }
            false
        });
    }

    /// Makes sure that the kind of each candidate is known, and `want` of each file.
    pub async fn complete(
        &mut self,
        want: Fields,
        folder: &Location,
        io: impl Io,
    ) -> Result<(), Error> {
        if self.first_lacking(want).is_none() {
            return Ok(());
        }
        let indices = self.alive.to_rows();
        let mut entries = self.entries.gather(&indices);
        io.metadata(folder, &mut entries, want)
            .await
            .map_err(|error| Error::list(folder, error))?;
        let same_name = |(at, &index)| entries.name(at) == self.entries.name(index);
        if entries.len() != indices.len() || !indices.iter().enumerate().all(same_name) {
            let error =
                std::io::Error::other("the lister's `metadata` added, dropped or moved entries");
            return Err(Error::list(folder, error));
        }
        self.rows = Some(indices.iter().map(|&index| self.row(index)).collect());
        self.alive = Matches::all(entries.len());
        (self.entries, self.shared) = (Cow::Owned(entries), None);
        self.first_lacking(want).map_or(Ok(()), |(entry, field)| {
            let (file, reason) = (folder.join(entry.name_bytes()), "the lister gives none");
            Err(ErrorKind::MissingMetadata { file, field, reason }.into())
        })
    }

    fn first_lacking(&self, want: Fields) -> Option<(EntryRef<'_>, &'static str)> {
        if self.entries.is_complete(want) {
            return None;
        }
        let mut entries = self.alive.iter().map(|index| self.entries.entry(index));
        entries.find_map(|entry| Some((entry, entry.unknown_fact(want)?)))
    }
}
