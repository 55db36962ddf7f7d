//! What the sources said about the entries of one folder.

use std::sync::Arc;

use crate::compact_sort::CompactSort;
use crate::folder::Folder;
use crate::listing::{Arena, Listing};
use crate::order::rows_by_name;
use crate::verdict::{Rejection, Rule, Verdict};

pub(super) struct FolderRecord {
    pub folder: Arc<Folder>,
    pub folder_id: usize,
    /// In order, each once.
    pub names: Arena,
    /// For each row of the listing, the place of its name.
    pub name_of_row: Vec<usize>,
    notes: Vec<Note>,
    pub verdicts: Vec<Verdict>,
    /// The reasons for the entries that have no note. The first is for those that missed no
    /// particular clause.
    misses: Vec<Rule>,
    /// For each name, a place in `misses`. Most names are misses, so this is kept small.
    miss_of_name: Vec<u32>,
}

/// One source's word on one name. Of several, that with the most weight counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Note {
    pub name: usize,
    pub source: usize,
    pub weight: Weight,
    /// A place in the record's verdicts.
    pub verdict: usize,
}

/// The heaviest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    /// The source wants the file.
    Wanted,
    Entered,
    NotEntered,
    /// Its name matched, and a later rule rejected it.
    Rejected,
    NearMiss,
}

/// Whether a source entered a subfolder, and if not, why.
pub(crate) struct SubfolderNote {
    pub row: usize,
    pub source: usize,
    pub rule: Rule,
}

impl FolderRecord {
    pub fn new(folder: Arc<Folder>, folder_id: usize, entries: &Listing, default: Rule) -> Self {
        let (rows, repeats) = rows_by_name(entries);
        let mut name_of_row = vec![0; entries.len()];
        rows.iter().enumerate().for_each(|(place, &row)| name_of_row[row] = place);
        repeats.into_iter().for_each(|(repeat, first)| name_of_row[repeat] = name_of_row[first]);
        let mut names = Arena::default();
        names.append(entries.names(), &rows);
        FolderRecord {
            folder,
            folder_id,
            miss_of_name: vec![0; names.len()],
            names,
            name_of_row,
            notes: Vec::new(),
            verdicts: Vec::new(),
            misses: vec![default],
        }
    }

    pub fn note(
        &mut self,
        source: usize,
        weight: Weight,
        verdict: Verdict,
        rows: impl IntoIterator<Item = usize>,
    ) {
        // Many files in a row often have one reason.
        if self.verdicts.last() != Some(&verdict) {
            self.verdicts.push(verdict);
        }
        let verdict = self.verdicts.len() - 1;
        let names = rows.into_iter().map(|row| self.name_of_row[row]);
        self.notes.extend(names.map(|name| Note { name, source, weight, verdict }));
    }

    /// Each source's heaviest note on each name, by name and source.
    pub fn take_heaviest_notes(&mut self) -> Vec<Note> {
        // Nearly every name has one note, so they are dealt out by name rather than compared.
        let mut places = vec![0; self.names.len() + 1];
        self.notes.iter().for_each(|note| places[note.name + 1] += 1);
        (1..places.len()).for_each(|name| places[name] += places[name - 1]);
        let mut notes = self.notes.clone();
        for note in std::mem::take(&mut self.notes) {
            notes[places[note.name]] = note;
            places[note.name] += 1;
        }
        notes.chunk_by_mut(|a, b| a.name == b.name).for_each(<[Note]>::compact_sort);
        notes.dedup_by_key(|note| (note.name, note.source));
        notes
    }

    pub fn note_rejection(&mut self, source: usize, rejection: Rejection, rows: Vec<usize>) {
        match (&rejection.rule, &rejection.near_miss) {
            (Rule::NoMatch { .. } | Rule::OtherPrefix, None) => {
                let place = self.misses.len() as u32;
                self.misses.push(rejection.rule);
                rows.into_iter().for_each(|row| self.miss_of_name[self.name_of_row[row]] = place);
            }
            (Rule::NoMatch { .. } | Rule::OtherPrefix, Some(_)) => {
                self.note(source, Weight::NearMiss, rejection.into(), rows)
            }
            _ => self.note(source, Weight::Rejected, rejection.into(), rows),
        }
    }

    /// The clause that the entry at `row` missed, if that was noted.
    pub fn missed_clause(&self, row: usize) -> Option<&Rule> {
        let place = self.miss_of_name[self.name_of_row[row]];
        (place > 0).then(|| &self.misses[place as usize])
    }

    /// Why a name that has no note was skipped.
    pub fn miss(&self, name: usize) -> &Rule {
        &self.misses[self.miss_of_name[name] as usize]
    }
}
