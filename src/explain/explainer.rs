//! Gathers what a run noted about each entry into an [`Explanation`].

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashMap;

use super::guesses::almost_excluded;
use super::near_miss::NearMisses;
use super::record::{FolderRecord, SubfolderNote, Weight};
use super::{Explained, Explanation, Failure};
use crate::collect::{Collected, SelectedFile};
use crate::compact_sort::CompactSort;
use crate::folder::Folder;
use crate::listing::Listing;
use crate::location::Location;
use crate::plan::Source;
use crate::route::{Reader, Readers, Run, Sifted};
use crate::text::any_of;
use crate::verdict::{NearMiss, Rejection, Rule, Verdict};

/// Makes the near misses of some readers. That needs every syntax, so it is passed as a value, and
/// a program that never explains doesn't link it.
type NearMissMaker = fn(&[Source], &Readers) -> NearMisses;

pub(crate) struct Explainer {
    make_near_misses: NearMissMaker,
    folders: Vec<FolderRecord>,
    /// The subfolders that a source meant to enter and did not read after all, and why.
    not_read: HashMap<(usize, Location), Rule>,
    /// Those of the last readers. The folders of a tree often have the same.
    near_misses: Option<(Arc<Readers>, Box<NearMisses>)>,
}

impl Explainer {
    pub fn new() -> Box<Explainer> {
        Box::new(Explainer {
            make_near_misses: NearMisses::new,
            folders: Vec::new(),
            not_read: HashMap::default(),
            near_misses: None,
        })
    }

    /// Takes the notes on a whole folder.
    pub fn record(
        &mut self,
        run: &Run<'_>,
        (folder, folder_id, readers): (&Arc<Folder>, usize, &Arc<Readers>),
        entries: &Listing,
        sifted: Sifted,
        subfolders: Vec<SubfolderNote>,
    ) {
        let no_match = |readers: &[Reader]| {
            let patterns =
                readers.iter().map(|reader| reader.rules(run.sources).1.labels().join(" and "));
            Rule::NoMatch { pattern: any_of(patterns).into() }
        };
        let default = if run.is_set { Rule::Unclaimed } else { no_match(&readers.all) };
        let mut record = FolderRecord::new(folder.clone(), folder_id, entries, default);

        for (reader, journal) in sifted.journals {
            for (rejection, rows) in journal.entries {
                record.note_rejection(readers.all[reader].source, rejection, rows);
            }
        }
        if !self.near_misses.as_ref().is_some_and(|(last, _)| Arc::ptr_eq(last, readers)) {
            self.near_misses =
                Some((readers.clone(), (self.make_near_misses)(run.sources, readers).into()));
        }
        if let Some(((_, near_misses), unclaimed)) = self.near_misses.as_ref().zip(sifted.unclaimed)
        {
            near_misses.find(
                run.sources,
                readers,
                (entries, &unclaimed),
                |reader, row, near_miss| {
                    let known = record.missed_clause(row).cloned();
                    let rule = known.unwrap_or_else(|| no_match(&readers.all[reader..=reader]));
                    let rejection = Rejection { near_miss: Some(near_miss), ..rule.into() };
                    record.note_rejection(readers.all[reader].source, rejection, vec![row]);
                },
            );
        }
        for SubfolderNote { row, source, rule } in subfolders {
            let weight = if rule == Rule::Entered { Weight::Entered } else { Weight::NotEntered };
            record.note(source, weight, Rejection::from(rule).into(), [row]);
        }
        self.folders.push(record);
    }

    pub fn note_not_read(&mut self, source: usize, folder: &Folder, rule: Rule) {
        self.not_read.insert((source, Location::clone(&folder.location)), rule);
    }

    pub fn merge(&mut self, other: Explainer) {
        self.folders.extend(other.folders);
        self.not_read.extend(other.not_read);
    }

    pub fn finish(
        mut self,
        sources: &[Source],
        is_set: bool,
        results: &[Collected],
    ) -> Explanation {
        self.folders.compact_sort_by(|a, b| a.folder.location.cmp(&b.folder.location));
        let places: HashMap<_, _> =
            self.folders.iter().enumerate().map(|(place, it)| (it.folder_id, place)).collect();
        let shown: Vec<Arc<str>> =
            self.folders.iter().map(|it| it.folder.location.public_text().into()).collect();
        let mut entries = Vec::with_capacity(self.folders.iter().map(|it| it.names.len()).sum());
        let line = |source: Option<usize>, folder: usize, name: &[u8], verdict| Explained {
            source: source.and_then(|source| sources[source].name.clone()),
            folder: shown[folder].clone(),
            // Nearly every name is UTF-8, and `from_utf8` finds that out much sooner.
            name: str::from_utf8(name)
                .map_or_else(|_| String::from_utf8_lossy(name), Cow::from)
                .into(),
            verdict,
        };

        for (source, Collected { selection, .. }) in results.iter().enumerate() {
            let mut near_misses = almost_excluded(&sources[source].rules, selection);
            let taken = selection.iter().enumerate().map(|(position, file)| {
                (file, taken_verdict(position, file, near_misses.remove(&position)))
            });
            let skipped =
                selection.rejections().map(|(file, rejection)| (file, rejection.clone().into()));
            for (file, verdict) in taken.chain(skipped) {
                // A folder whose listing broke off has no record.
                let Some(&folder) = places.get(&file.origin().folder_id) else { continue };
                if verdict.is_taken() && !is_set {
                    entries.push(line(None, folder, file.name_bytes(), verdict.clone()));
                }
                self.folders[folder].note(source, Weight::Wanted, verdict, [file.listed_row()]);
            }
        }
        for (folder, record) in self.folders.iter_mut().enumerate() {
            let notes = record.take_heaviest_notes();
            let mut notes = notes.iter().peekable();
            for place in 0..record.names.len() {
                let name = record.names.get(place);
                if notes.peek().is_none_or(|note| note.name != place) {
                    entries.push(line(
                        None,
                        folder,
                        name,
                        Rejection::from(record.miss(place).clone()).into(),
                    ));
                }
                while let Some(note) = notes.next_if(|note| note.name == place) {
                    let mut verdict = record.verdicts[note.verdict].clone();
                    if note.weight == Weight::Entered
                        && let Some(rule) =
                            self.not_read.get(&(note.source, record.folder.location.join(name)))
                    {
                        verdict = Rejection::from(rule.clone()).into();
                    }
                    if is_set || !verdict.is_taken() {
                        entries.push(line(Some(note.source), folder, name, verdict));
                    }
                }
            }
        }
        let failures = results.iter().zip(sources).filter_map(|(result, source)| {
            Some(Failure { source: source.name.clone(), error: result.error.as_ref()?.to_string() })
        });
        Explanation { entries, failures: failures.collect() }
    }
}

fn taken_verdict(position: usize, file: SelectedFile<'_>, near_miss: Option<NearMiss>) -> Verdict {
    let pattern = file.taken_by().and_then(|it| it.pattern.clone());
    let short_name = file.taken_by_short_name().map(String::from);
    Verdict::Taken { position, pattern, short_name, near_miss }
}
