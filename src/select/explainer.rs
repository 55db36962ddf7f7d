//! Gathers what a run noted about each entry into an [`Explanation`].

use std::sync::Arc;

use foldhash::HashMap;

use super::batch::Batch;
use super::candidates::Candidates;
use super::explanation::{Explained, Explanation, Failure};
use super::near_miss::Misses;
use super::plan::Source;
use super::scan::Scan;
use super::verdict::{NearMiss, Rule, Verdict};
use super::{SelectedFile, Selection};
use crate::error::Error;
use crate::listing::{Arena, Matches};
use crate::location::Location;
use crate::order::rows_by_name;

#[derive(Default)]
pub(super) struct Explainer {
    folders: Vec<Folder>,
}

struct Folder {
    location: Location,
    /// In order, each once.
    names: Arena,
    /// By name, then by source.
    notes: Vec<Note>,
    reasons: Vec<Reason>,
}

/// Places in a folder's lists.
#[derive(Clone, Copy)]
struct Note {
    name: usize,
    reason: usize,
}

/// Why a source left some entries. For one that passed all filters, the rule is `PastLimit` until
/// the selection shows it as taken.
#[derive(Clone)]
struct Reason {
    source: usize,
    rule: Rule,
    near_miss: Option<NearMiss>,
}

impl Explainer {
    /// Takes the journals of a whole folder. A set says which rows nobody claims, and is spared
    /// the plain misses: hundreds of sources would have one each for every name.
    pub fn record(
        &mut self,
        batch: &Batch<'_>,
        judged: Vec<(&Scan, Candidates<'_>)>,
        unclaimed: Option<Matches>,
    ) {
        let (names, places) = distinct_names(batch);
        let (mut notes, mut reasons) = (Vec::new(), Vec::new());
        let misses = Misses::new(batch.entries, unclaimed.as_ref());
        for (scan, mut files) in judged {
            let mut note = |rows: &[usize], rule, near_miss| {
                let reason = reasons.len();
                reasons.push(Reason { source: scan.source, rule, near_miss });
                notes.extend(rows.iter().map(|&row| Note { name: places[row], reason }));
            };
            let rules = &scan.part().names;
            let mut near = misses.near(rules);
            let mut journal = files.journal.take().unwrap_or_default();
            journal.rows_left_by(Rule::PastLimit).extend(files.alive_rows());
            for (rule, rows) in journal.0 {
                if !rule.is_name_miss() {
                    note(&rows, rule, None);
                } else if unclaimed.is_none() {
                    note(&rows, rule.clone(), None);
                    for (row, near_miss) in rows.iter().filter_map(|row| near.remove_entry(row)) {
                        note(&[row], rule.clone(), Some(near_miss));
                    }
                }
            }
            let pattern = Arc::<str>::from(rules.labels().join(" and "));
            for (row, near_miss) in near {
                note(&[row], Rule::NoMatch { pattern: pattern.clone() }, Some(near_miss));
            }
        }
        notes.sort_unstable_by_key(|note| (note.name, note.reason));
        self.folders.push(Folder { location: batch.folder.clone(), names, notes, reasons });
    }

    pub fn finish(
        self,
        sources: &[Source],
        selections: &[Result<Selection, Error>],
        in_set: bool,
    ) -> Explanation {
        let source_name = |source: usize| in_set.then(|| sources[source].name.clone());
        let shown: HashMap<_, Arc<str>> = (self.folders.iter())
            .map(|folder| (&folder.location, folder.location.public_text().into()))
            .collect();
        let line = |source, folder: &Arc<str>, name: &[u8], verdict| {
            let name = String::from_utf8_lossy(name).into();
            Explained { source, folder: folder.clone(), name, verdict }
        };

        let mut entries = Vec::with_capacity(self.folders.iter().map(|it| it.names.len()).sum());
        let mut taken = HashMap::default();
        for (source, selection) in selections.iter().enumerate() {
            for (position, file) in selection.iter().flatten().enumerate() {
                taken.insert((source, file.folder(), file.name_bytes()), (position, file));
                if !in_set {
                    let verdict = taken_verdict(&sources[source], position, file);
                    entries.push(line(None, &shown[file.folder()], file.name_bytes(), verdict));
                }
            }
        }
        for folder in &self.folders {
            let (shown, mut notes) = (&shown[&folder.location], &folder.notes[..]);
            for place in 0..folder.names.len() {
                let name = folder.names.get(place);
                let own;
                (own, notes) =
                    notes.split_at(notes.iter().take_while(|it| it.name == place).count());
                if own.is_empty() {
                    let verdict = Verdict::Left { rule: Rule::Unclaimed, near_miss: None };
                    entries.push(line(None, shown, name, verdict));
                }
                for Reason { source, rule, near_miss } in folder.reason_of_each_source(own) {
                    let passed = rule == Rule::PastLimit;
                    let verdict = match passed.then(|| taken.get(&(source, &folder.location, name)))
                    {
                        Some(Some(_)) if !in_set => continue,
                        Some(Some(&(position, file))) => {
                            taken_verdict(&sources[source], position, file)
                        }
                        Some(None) if selections[source].is_err() => {
                            Verdict::Left { rule: Rule::SourceFailed, near_miss }
                        }
                        _ => Verdict::Left { rule, near_miss },
                    };
                    entries.push(line(source_name(source), shown, name, verdict));
                }
            }
        }
        let failures = selections.iter().enumerate().filter_map(|(source, selection)| {
            let error = selection.as_ref().err()?.to_string();
            Some(Failure { source: source_name(source), error })
        });
        Explanation { entries, failures: failures.collect() }
    }
}

/// The names in order, and the place among them of each row's.
fn distinct_names(batch: &Batch<'_>) -> (Arena, Vec<usize>) {
    let (mut names, mut places) = (Arena::default(), vec![0; batch.entries.len()]);
    let mut repeats = Vec::new();
    let rows = rows_by_name(batch.entries, |repeat, first| repeats.push((repeat, first)));
    rows.iter().enumerate().for_each(|(place, &row)| places[row] = place);
    repeats.into_iter().for_each(|(repeat, first)| places[repeat] = places[first]);
    names.append(batch.entries.names(), &rows);
    (names, places)
}

fn taken_verdict(source: &Source, position: usize, file: SelectedFile<'_>) -> Verdict {
    let short_name = file.taken_by_short_name().map(String::from);
    let rules = &source.plan.rules.parts[file.part()].names;
    let pattern = rules.taken_by(file.name_bytes(), short_name.as_deref().map(str::as_bytes));
    Verdict::Taken { position, pattern, short_name }
}

impl Folder {
    /// `notes` are those on one name.
    fn reason_of_each_source(&self, notes: &[Note]) -> impl Iterator<Item = Reason> {
        let reason = |note: &Note| &self.reasons[note.reason];
        let by_source = notes.chunk_by(move |a, b| reason(a).source == reason(b).source);
        by_source.map(move |own| {
            own[1..].iter().map(reason).fold(reason(&own[0]).clone(), Reason::merge)
        })
    }
}

impl Reason {
    /// Of what several parts of a source say about a name, the most telling stays.
    fn merge(self, other: &Reason) -> Reason {
        let weight = |it: &Reason| {
            (it.rule == Rule::PastLimit, !it.rule.is_name_miss(), it.near_miss.is_some())
        };
        match (&self.rule, &other.rule) {
            _ if weight(other) > weight(&self) => other.clone(),
            (Rule::NoMatch { pattern: all }, Rule::NoMatch { pattern })
                if self.near_miss.is_none() && !all.ends_with(&**pattern) =>
            {
                Reason {
                    rule: Rule::NoMatch { pattern: format!("{all} or {pattern}").into() },
                    ..self
                }
            }
            _ => self,
        }
    }
}
