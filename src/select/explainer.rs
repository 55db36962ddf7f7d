//! Gathers what a run noted about each entry into an [`Explanation`].

use foldhash::HashMap;

use super::candidates::Candidates;
use super::explanation::{Explained, Explanation, Failure};
use super::near_miss::Misses;
use super::run::Source;
use super::scan::{Batch, Scan};
use super::verdict::{NearMiss, Rule, Verdict};
use super::{SelectedFile, Selection};
use crate::error::Error;
use crate::listing::{Listing, Matches};
use crate::location::Location;
use crate::order::rows_by_name;

#[derive(Default)]
pub(super) struct Explainer {
    folders: Vec<Folder>,
}

struct Folder {
    location: Location,
    entries: Listing,
    /// The first row with the same name, for each row, and all such first rows in order of name.
    first_rows: Vec<usize>,
    by_name: Vec<usize>,
    /// What each source made of a first row, in the order of the sources.
    notes: Vec<Vec<(usize, Rule, Option<NearMiss>)>>,
}

impl Explainer {
    /// Takes the journals of a whole folder. A set says which rows nobody claims, and is spared
    /// the plain misses: hundreds of sources would have one each for every name.
    pub fn record(
        &mut self,
        batch: &Batch<'_>,
        judged: Vec<(&Scan<'_>, Candidates<'_>)>,
        unclaimed: Option<Matches>,
    ) {
        let mut folder = Folder::new(batch);
        let shared_misses = unclaimed.map(|rows| Misses::new(batch.entries, rows.to_rows()));
        for (scan, mut files) in judged {
            let mut journal = files.journal.take().unwrap_or_default();
            // Stands until the selection shows the file as taken.
            journal.extend(files.alive_rows().map(|row| (row, Rule::PastLimit)));
            let rules = &scan.part().names;
            let mut near = match &shared_misses {
                Some(misses) => misses.near(rules),
                None => {
                    let missed = journal.iter().filter(|(_, rule)| rule.is_name_miss());
                    Misses::new(batch.entries, missed.map(|(row, _)| *row).collect()).near(rules)
                }
            };
            for (row, rule) in journal {
                if shared_misses.is_none() || !rule.is_name_miss() {
                    folder.note(row, scan.source, rule, near.remove(&row));
                }
            }
            for (row, near_miss) in near {
                let rule = Rule::NoMatch { pattern: rules.labels().join(" and ") };
                folder.note(row, scan.source, rule, Some(near_miss));
            }
        }
        self.folders.push(folder);
    }

    pub fn finish(
        self,
        sources: &[Source],
        selections: &[Result<Selection, Error>],
        in_set: bool,
    ) -> Explanation {
        let source_name = |source: usize| in_set.then(|| sources[source].name.clone());
        let folders: HashMap<_, _> =
            self.folders.iter().enumerate().map(|(at, folder)| (&folder.location, at)).collect();
        let mut taken = HashMap::default();
        for (source, selection) in selections.iter().enumerate() {
            for (position, file) in selection.iter().flatten().enumerate() {
                let verdict = taken_verdict(&sources[source], position, file);
                taken.insert((source, folders[file.folder()], file.name_bytes().to_vec()), verdict);
            }
        }

        let mut entries =
            Vec::with_capacity(self.folders.iter().map(|folder| folder.by_name.len()).sum());
        for (at, mut folder) in self.folders.into_iter().enumerate() {
            let shown = folder.location.public_text();
            for row in folder.by_name {
                let entry = folder.entries.entry(row);
                let mut explain = |source, verdict| {
                    entries.push(Explained {
                        source,
                        folder: shown.to_string(),
                        name: entry.name().into(),
                        verdict,
                    });
                };
                if folder.notes[row].is_empty() {
                    explain(None, Verdict::Left { rule: Rule::Unclaimed, near_miss: None });
                }
                for (source, rule, near_miss) in std::mem::take(&mut folder.notes[row]) {
                    let passed = rule == Rule::PastLimit;
                    let rule = if passed && selections[source].is_err() {
                        Rule::SourceFailed
                    } else {
                        rule
                    };
                    let taken = passed
                        .then(|| taken.remove(&(source, at, entry.name_bytes().to_vec())))
                        .flatten();
                    explain(
                        source_name(source),
                        taken.unwrap_or(Verdict::Left { rule, near_miss }),
                    );
                }
            }
        }
        if !in_set {
            entries.sort_by_cached_key(|entry| match entry.verdict {
                Verdict::Taken { position, .. } => position,
                Verdict::Left { .. } => usize::MAX,
            });
        }
        let failures = selections.iter().enumerate().filter_map(|(source, selection)| {
            Some(Failure {
                source: source_name(source),
                error: selection.as_ref().err()?.to_string(),
            })
        });
        Explanation { entries, failures: failures.collect() }
    }
}

fn taken_verdict(source: &Source, position: usize, file: SelectedFile<'_>) -> Verdict {
    let short_name = file.taken_by_short_name().map(String::from);
    let rules = &source.plan.0.parts[file.part()].names;
    let pattern = rules.taken_by(file.name_bytes(), short_name.as_deref().map(str::as_bytes));
    Verdict::Taken { position, pattern, short_name }
}

impl Folder {
    fn new(batch: &Batch<'_>) -> Folder {
        let entries = batch.entries.clone();
        let mut first_rows: Vec<_> = (0..entries.len()).collect();
        let by_name = rows_by_name(&entries, |repeat, first| first_rows[repeat] = first);
        Folder {
            location: batch.folder.clone(),
            notes: vec![Vec::new(); entries.len()],
            entries,
            first_rows,
            by_name,
        }
    }

    /// Of what several parts of a source say about a name, the most telling stays.
    fn note(&mut self, row: usize, source: usize, rule: Rule, near_miss: Option<NearMiss>) {
        let notes = &mut self.notes[self.first_rows[row]];
        let weight = |rule: &Rule, near_miss: &Option<_>| {
            (*rule == Rule::PastLimit, !rule.is_name_miss(), near_miss.is_some())
        };
        match notes.last_mut().filter(|last| last.0 == source) {
            Some(last) if weight(&rule, &near_miss) > weight(&last.1, &last.2) => {
                *last = (source, rule, near_miss)
            }
            Some((_, Rule::NoMatch { pattern: all }, None)) => {
                if let Rule::NoMatch { pattern } = rule
                    && !all.ends_with(&pattern)
                {
                    *all = format!("{all} or {pattern}");
                }
            }
            Some(_) => {}
            None => {
                // Nearly every name has just one note.
                notes.reserve_exact(usize::from(notes.is_empty()));
                notes.push((source, rule, near_miss));
            }
        }
    }
}
