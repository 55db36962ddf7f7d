//! One batch on its way through the filters of all its readers, and into their collectors.
//!
//! [`Sifting::by_name`] applies the rules that need only the listing. The walk then looks up what is
//! lacking, once for all sources, and [`Sifting::by_facts`] does the rest. A source that lacks nothing
//! doesn't wait for that, and is done while its names are in the cache.

use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::claims::Claims;
use super::ownership::award_to_longest;
use super::{Batch, Examined, Leftovers, Lookup, Readers, Run};
use crate::collect::{Collector, MarkerMatch, Origin, Readiness, Repeats};
use crate::error::{Error, ErrorKind};
use crate::filter::{Candidates, Filter, Journal};
use crate::folder::Folder;
use crate::listing::{EntryRef, Fields, Matches};

/// The rules of up to so many readers stay in the cache from one run to the next.
const READERS_IN_CACHE: usize = 256;
/// Past that, the rules of so many are fetched together.
const READERS_AT_ONCE: usize = 16;

const MARKER_FIELDS: Fields = Fields { size: false, ..Fields::CURRENT };

pub(crate) struct Sifting<'s> {
    run: &'s Run<'s>,
    readers: &'s Readers,
    /// The folder as each reader reaches it, or once if they all reach it alike.
    folders: &'s [Arc<Folder>],
    folder_id: usize,
    batch: &'s Batch<'s>,
    /// The readings of the sources that wait for lookups, in order.
    waiting: Vec<Reading<'s>>,
    claims: Option<Box<Claims>>,
    journals: Vec<(usize, Journal)>,
}

/// One reader's share of the batch.
struct Reading<'s> {
    reader: usize,
    files: Candidates<'s>,
    markers: Vec<MarkerMatch>,
}

/// What is left of a sifting, beside the files in the collectors.
pub(crate) struct Sifted {
    /// For a set.
    pub leftovers: Option<Box<Leftovers>>,
    /// For an explanation: the rows that no source wants, and each reader's journal.
    pub unclaimed: Option<Matches>,
    pub journals: Vec<(usize, Journal)>,
}

impl<'s> Sifting<'s> {
    pub fn new(
        run: &'s Run<'s>,
        readers: &'s Readers,
        (folders, folder_id): (&'s [Arc<Folder>], usize),
        batch: &'s Batch<'s>,
    ) -> Self {
        let claims = run.reports_all().then(|| Box::new(Claims::new(batch.entries.len())));
        Sifting {
            run,
            readers,
            folders,
            folder_id,
            batch,
            waiting: Vec::new(),
            claims,
            journals: Vec::new(),
        }
    }

    fn folder(&self, reader: usize) -> &'s Arc<Folder> {
        self.folders.get(reader).unwrap_or(&self.folders[0])
    }

    fn filter(&self, place: usize) -> Filter<'s> {
        let reader = &self.readers.all[place];
        let (rules, part) = reader.rules(self.run.sources);
        let moment = &self.run.moment;
        Filter {
            rules,
            part,
            cursor: &reader.cursor,
            folder: self.folder(place),
            conditions: moment.conditions(reader.source),
            now: moment.now,
        }
    }

    /// Returns what has to be looked up before [`by_facts`](Self::by_facts).
    pub fn by_name(&mut self, collectors: &mut [Collector<'_>]) -> Vec<Lookup> {
        let all = &self.readers.all;
        let mut owned = self.run.longest_name_wins.then(|| self.owned_by_longest().into_iter());
        let mut lookups = Vec::new();
        let mut readings = SmallVec::<Reading<'s>, 1>::new();
        // The readings before this one are of sources that wait.
        let mut first = 0;
        for (place, reader) in all.iter().enumerate() {
            if place % READERS_AT_ONCE == 0 && all.len() > READERS_IN_CACHE {
                let coming = all[place..].iter().take(READERS_AT_ONCE);
                coming.for_each(|reader| reader.prefetch(self.run.sources));
            }
            let collector = &mut collectors[reader.source];
            let files = match &mut owned {
                Some(owned) => owned.next().flatten(),
                None => self.batch.offered_to(place),
            };
            if let Some(files) = files {
                // Candidates are large, so they are moved to their place first and then narrowed.
                let last = readings.len();
                let reading =
                    readings.push_mut(Reading { reader: place, files, markers: Vec::new() });
                if owned.is_none() {
                    self.claim(place, &mut reading.files);
                }
                match reading.files.are_done() {
                    true => readings.truncate(last),
                    false => self.want_by_name(reading),
                }
            }
            if readings.last().is_none_or(|reading| reading.reader != place) {
                self.check_named_file(place, None, collector);
            }
            let is_last_part = all.get(place + 1).is_none_or(|next| next.source != reader.source);
            if is_last_part && readings.len() > first {
                let earlier = lookups.len();
                readings[first..]
                    .iter()
                    .for_each(|reading| self.add_lookups(reading, &mut lookups));
                if lookups.len() == earlier {
                    self.finish_source(&mut readings[first..], None, collector);
                    readings.truncate(first);
                }
                first = readings.len();
            }
        }
        self.waiting.extend(readings.drain(..));
        lookups
    }

    /// Narrows the `files` that a reader is offered down to those whose names are its own.
    fn claim(&self, reader: usize, files: &mut Candidates<'s>) {
        let notes_misses = !self.run.is_set && self.readers.all.len() == 1;
        files.journal = self.run.explains.then(|| Journal::new(notes_misses));
        self.filter(reader).claim(files, &self.batch.replayed);
    }

    fn owned_by_longest(&self) -> Vec<Option<Candidates<'s>>> {
        let claim = |reader| {
            let mut files = self.batch.offered_to(reader)?;
            self.claim(reader, &mut files);
            Some(files)
        };
        let mut claimed: Vec<_> = (0..self.readers.all.len()).map(claim).collect();
        let claims = self.readers.all.iter().zip(&mut claimed);
        let mut claims: Vec<_> =
            claims.filter_map(|(reader, files)| Some((reader, files.as_mut()?))).collect();
        award_to_longest(self.run, self.batch, &mut claims);
        claimed
    }

    fn want_by_name(&self, Reading { reader, files, markers }: &mut Reading<'_>) {
        let filter = self.filter(*reader);
        filter.want_by_name(files);
        if let Some(marker) = &filter.rules.options.done_marker {
            *markers = self.batch.markers(marker).find(files, marker);
        }
    }

    fn add_lookups(
        &self,
        Reading { reader, files, markers }: &Reading<'_>,
        lookups: &mut Vec<Lookup>,
    ) {
        let source = self.readers.all[*reader].source;
        let entries = self.batch.entries;
        let mut add = |want: Fields, rows: &mut dyn Iterator<Item = usize>| {
            if !entries.is_complete(want) {
                let rows: Vec<_> = rows.filter(|&row| entries.entry(row).lacks(want)).collect();
                lookups.extend((!rows.is_empty()).then_some(Lookup {
                    source: Some(source),
                    rows,
                    want,
                }));
            }
        };
        add(self.run.fields_to_ask(self.run.sources[source].rules.fields), &mut files.alive_rows());
        add(MARKER_FIELDS, &mut markers.iter().map(|found| found.marker_row));
        add(Fields::default(), &mut files.named_row.into_iter());
    }

    pub fn by_facts(mut self, examined: &'s Examined, collectors: &mut [Collector<'_>]) -> Sifted {
        let all = &self.readers.all;
        let source = |reading: &Reading<'_>| all[reading.reader].source;
        for readings in
            std::mem::take(&mut self.waiting).chunk_by_mut(|a, b| source(a) == source(b))
        {
            let collector = &mut collectors[source(&readings[0])];
            self.finish_source(readings, Some(examined), collector);
        }
        let unclaimed = self.claims.as_deref().filter(|_| self.run.explains).map(Claims::unclaimed);
        let leftovers = self.claims.filter(|_| self.run.is_set).map(|claims| {
            let (contested, unclaimed) = claims.into_files(self.batch.entries, examined);
            let folder = self.folders[0].clone();
            Box::new(Leftovers { folder, folder_id: self.folder_id, contested, unclaimed })
        });
        Sifted { leftovers, unclaimed, journals: self.journals }
    }

    /// Applies the remaining rules to the `readings` of one source.
    fn finish_source(
        &mut self,
        readings: &mut [Reading<'s>],
        examined: Option<&'s Examined>,
        collector: &mut Collector<'_>,
    ) {
        let entries = self.batch.entries;
        let entry = |row| {
            examined.and_then(|examined| examined.get(row)).unwrap_or_else(|| entries.entry(row))
        };
        for reading in readings.iter_mut() {
            if let Some(examined) = examined {
                self.take_in(examined, reading);
            }
            let named = reading.files.named_row.map(entry);
            match reading.files.error.take() {
                Some(error) => collector.fail(
                    self.readers.all[reading.reader].part,
                    self.folder(reading.reader),
                    error,
                ),
                None => {
                    self.check_named_file(reading.reader, named, collector);
                    self.filter(reading.reader).want_by_facts(&mut reading.files);
                }
            }
        }
        let repeats = self.give_each_file_to_one_part(readings);
        for &mut Reading { reader, ref mut files, ref markers } in readings {
            let Filter { rules, now, .. } = self.filter(reader);
            if let Some(claims) = &mut self.claims {
                let mut rows = files.alive_rows().peekable();
                let of_claimed = markers.iter().filter(|found| {
                    while rows.next_if(|&row| row < found.file_row).is_some() {}
                    rows.peek() == Some(&found.file_row)
                });
                claims.note(
                    self.readers.all[reader].source,
                    files.alive_rows(),
                    of_claimed.map(|it| it.marker_row),
                );
            }
            if !files.alive.is_empty() && (self.run.explains || !collector.has_failed()) {
                let options = &rules.options;
                let index = options
                    .done_marker
                    .as_ref()
                    .filter(|_| self.run.explains)
                    .map(|it| self.batch.markers(it));
                let readiness = Readiness { options, now, markers, entry: &entry, index };
                collector.add(&self.origin(reader), files, readiness, repeats.as_ref());
                if self.batch.is_whole && rules.parts.len() == 1 && !rules.reads_tree {
                    collector.sort();
                }
            }
            self.journals.extend(files.journal.take().map(|journal| (reader, journal)));
        }
    }

    fn origin(&self, reader: usize) -> Origin {
        Origin {
            folder: self.folder(reader).clone(),
            folder_id: self.folder_id,
            part: self.readers.all[reader].part,
        }
    }

    /// Gives the candidates what has been looked up. It is an error if they still lack a fact.
    fn take_in(
        &self,
        examined: &'s Examined,
        Reading { reader, files, markers }: &mut Reading<'s>,
    ) {
        let source = self.readers.all[*reader].source;
        files.update(&examined.rows, &examined.entries);
        let need = self.run.fields_needed(source);
        let markers = markers
            .iter()
            .map(|it| (examined.entry(self.batch.entries, it.marker_row), MARKER_FIELDS));
        let mut all = files.entries.iter().map(|file| (file, need)).chain(markers);
        let lacking = all.find_map(|(entry, need)| {
            let field = entry.unknown_fact(need)?;
            let file = self.folder(*reader).location.join(entry.name_bytes());
            Some(Error::from(ErrorKind::MissingMetadata { file, field, was_asked: true }))
        });
        drop(all);
        if let Some(error) = examined.error(source).cloned().or(lacking) {
            files.fail(error);
        }
    }

    /// A file that a part names has to be in the part's own folder.
    fn check_named_file(
        &self,
        reader: usize,
        found: Option<EntryRef<'_>>,
        collector: &mut Collector<'_>,
    ) {
        let folder = self.folder(reader);
        if self.readers.needs_whole_folder
            && folder.depth == 0
            && let Err(error) =
                self.filter(reader).check_named_file(found.map(|entry| entry.kind()))
        {
            collector.fail(self.readers.all[reader].part, folder, error);
        }
    }

    /// Keeps each file only in the first reading that wants it, and returns the further parts that
    /// do, if there are any.
    fn give_each_file_to_one_part(&self, readings: &mut [Reading<'_>]) -> Option<Repeats> {
        if readings.len() < 2 {
            return None;
        }
        let mut repeats = Repeats::default();
        let mut last_parts = HashMap::default();
        last_parts.reserve(readings.iter().map(|it| it.files.alive.len()).max().unwrap_or(0));
        for Reading { reader, files, .. } in readings {
            let origin = self.origin(*reader);
            let mut kept = files.alive.clone();
            kept.retain(|index| {
                let earlier = last_parts.insert(files.row(index), origin.part);
                if earlier.is_some_and(|part| part != origin.part) {
                    repeats.entry(files.row(index)).or_default().push(origin.clone());
                }
                earlier.is_none()
            });
            files.alive = kept;
        }
        Some(repeats).filter(|repeats| !repeats.is_empty())
    }
}
