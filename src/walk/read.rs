//! Doing one job: listing its folder once, and taking the batches through the stages.

use std::borrow::Cow;
use std::future::poll_fn;
use std::io;
use std::sync::Arc;

use super::examine::examine;
use super::findings::Findings;
use super::job::{Job, RealPath, Visit, Visits};
use super::ledger::drop_covered;
use super::seek::{Seekers, Step};
use super::subfolders::Subfolder;
use super::walker::Walker;
use super::{Io, MAX_FOLDERS};
use crate::compact_sort::CompactSort;
use crate::error::Error;
use crate::filter::Candidates;
use crate::folder::Folder;
use crate::lister::{ListRequest, Tree};
use crate::listing::{EntryKind, Listing, Matches};
use crate::route::{Batch, Examined, Readers, Sifting};
use crate::verdict::Rule;

/// The entries of a large batch that are sifted at a time, so that their names stay in the cache
/// from the first rule to the last.
const SLICE: usize = 128 * 64;

/// A folder that is being read.
struct Reading<'r> {
    id: usize,
    /// The visits that have arrived.
    visits: &'r [Visit],
    /// The readers of them all, and the folder as each reaches it.
    readers: Cow<'r, Arc<Readers>>,
    folders: Cow<'r, [Arc<Folder>]>,
    /// The way by which the folder is listed.
    lead: &'r Visit,
    subfolders: Vec<Subfolder>,
}

/// Why a folder was not read to its end.
enum Fault {
    CannotOpen(io::Error),
    BrokeOff(io::Error),
}

impl<'w> Walker<'w> {
    /// Returns the jobs that follow from `job`.
    pub async fn read(&self, job: Job, findings: &mut Findings<'w>, io: impl Io) -> Vec<Job> {
        let Job { real_path, mut visits, inside } = job;
        self.admit(&real_path, &mut visits, findings);
        let mut seekers = Seekers::among(&mut visits);
        let mut next = Vec::new();
        let mut reading = self.begin(&visits);
        let owners = if reading.is_none() { &visits[..] } else { &[] };
        let lead = reading.as_ref().map(|it| it.lead).or(seekers.visits.first());
        if let Some(request) = lead.map(|lead| self.request(lead, reading.as_ref())) {
            if let Err(fault) =
                self.list(&request, reading.as_mut(), &mut seekers, findings, io).await
            {
                self.report(fault, &request, (&visits, &mut seekers.visits), findings);
            } else if let Some(reading) = reading {
                self.queue_subfolders(reading, &real_path, &mut next, findings);
            }
        }
        for visit in &seekers.visits {
            match seekers.step(visit) {
                Ok(Step { visit, plain_folder: Some(name) }) => {
                    next.push(Job::new(real_path.join(&name), visit))
                }
                Ok(Step { visit, plain_folder: None }) => findings.links.push(visit),
                Err(error) => findings.fail(visit, &error),
            }
        }
        if visits.len() + seekers.visits.len() > 1 || !inside.is_empty() {
            next.extend(inside);
            if !owners.is_empty() {
                next.extend(self.follow_jobs(owners, &real_path, &next));
            }
            next = Job::arrange(next);
        }
        if self.tracks_real_paths {
            findings
                .read
                .extend(visits.into_iter().map(|visit| (real_path.clone(), visit.readers)));
        }
        next
    }

    /// Drops the visits that have no business in the folder any more.
    fn admit(&self, real_path: &RealPath, visits: &mut Visits, findings: &mut Findings<'_>) {
        let earlier = if self.ledger.is_empty() { None } else { self.ledger.get(real_path) };
        if visits.len() > 1 || earlier.is_some() {
            drop_covered(
                visits,
                earlier.map_or(&[], Vec::as_slice),
                self.run.sources,
                |reader, visit| {
                    if let Some(explainer) = &mut findings.explainer {
                        explainer.note_not_read(reader.source, &visit.folder, Rule::AlreadyRead);
                    }
                },
            );
        }
        if visits.iter().all(|visit| self.limits.have_stopped(&visit.readers)) {
            visits.clear();
        }
        findings.has_reread |= earlier.is_some() && visits.iter().any(Visit::has_arrived);
        for visit in
            visits.iter_mut().filter(|it| it.has_arrived() && !it.readers.in_trees.is_empty())
        {
            visit.tree.get_or_insert_with(|| Arc::new(Tree::new(visit.folder.location.clone())));
        }
    }

    /// `None` if no reader wants anything here.
    fn begin<'r>(&self, visits: &'r [Visit]) -> Option<Reading<'r>> {
        let wanting = visits.iter().filter(|visit| visit.readers.open().next().is_some());
        // A source's own folder must exist, so its way tells the lister most.
        let lead = wanting.min_by_key(|visit| (visit.folder.depth > 0, visit.tree.is_none()))?;
        let (readers, folders) = if let [only] = visits {
            (Cow::Borrowed(&only.readers), Cow::Borrowed(std::slice::from_ref(&only.folder)))
        } else {
            let each = visits.iter().flat_map(|visit| {
                visit.readers.all.iter().map(move |it| (it.clone(), visit.folder.clone()))
            });
            let mut each: Vec<_> = each.collect();
            each.compact_sort_by_key(|(reader, _)| (reader.source, reader.part));
            let (readers, folders) = each.into_iter().unzip();
            (Cow::Owned(Arc::new(Readers::new(readers, self.run.sources))), Cow::Owned(folders))
        };
        Some(Reading {
            id: self.new_folder_id(),
            visits,
            readers,
            folders,
            lead,
            subfolders: Vec::new(),
        })
    }

    fn request(&self, lead: &Visit, reading: Option<&Reading<'_>>) -> ListRequest {
        let fields = reading.map(|reading| self.run.fields_to_ask(reading.readers.fields));
        let mut request =
            ListRequest::shared(lead.folder.location.clone(), fields.unwrap_or_default());
        request.concurrency = self.context.concurrency;
        request.tree.clone_from(&lead.tree);
        request.wants_whole_tree = lead.readers.wants_whole_tree;
        request
    }

    async fn list<I: Io>(
        &self,
        request: &ListRequest,
        mut reading: Option<&mut Reading<'_>>,
        seekers: &mut Seekers,
        findings: &mut Findings<'w>,
        io: I,
    ) -> Result<(), Fault> {
        let streams = !self.run.reports_all()
            && reading.as_ref().is_some_and(|it| !it.readers.needs_whole_folder);
        let mut held = Listing::new();
        // The latest batch is not copied yet: it may turn out to be the only one.
        let mut latest = None;
        let mut fault: fn(io::Error) -> Fault = Fault::CannotOpen;
        let mut batches = io.list(request).map_err(fault)?;
        while let Some(batch) = poll_fn(|task| I::poll_batch(&mut batches, task)).await {
            let batch = batch.map_err(fault)?;
            fault = Fault::BrokeOff;
            seekers.observe(&batch);
            let Some(reading) = &mut reading else { continue };
            if !streams {
                latest
                    .replace(batch)
                    .into_iter()
                    .for_each(|earlier| self.hold(reading, &earlier, &mut held));
                // What is held is counted only at the folder's end, which may never come.
                if held.other_kinds() > MAX_FOLDERS {
                    self.limits.count(&reading.readers, held.other_kinds(), 0);
                    if self.limits.have_stopped(&reading.readers) {
                        return Ok(());
                    }
                }
                continue;
            }
            let slice = if reading.readers.are_few() { SLICE } else { batch.len().max(1) };
            for start in (0..batch.len()).step_by(slice) {
                let rows = Matches::slice(start..batch.len().min(start + slice));
                self.sift(reading, (&batch, rows, false), findings, io).await;
            }
            if seekers.visits.is_empty() && self.is_pointless(reading, findings) {
                break;
            }
        }
        if let Some(reading) = reading.filter(|_| !streams) {
            let whole = match &latest {
                Some(only) if held.is_empty() => only,
                Some(last) => {
                    self.hold(reading, last, &mut held);
                    &held
                }
                None => &held,
            };
            self.sift(reading, (whole, Matches::all(whole.len()), true), findings, io).await;
        }
        Ok(())
    }

    /// Whether every reader has an error that nothing in this folder could replace.
    fn is_pointless(
        &self,
        Reading { readers, lead, .. }: &Reading<'_>,
        findings: &Findings<'_>,
    ) -> bool {
        readers.all.iter().all(|reader| {
            self.limits.error(reader.source).is_some()
                || findings.collectors[reader.source].has_failed_by(reader.part, &lead.folder)
        })
    }

    /// Keeps the entries of `batch` that could bear on a reader's result, until the folder ends.
    fn hold(&self, Reading { readers, .. }: &Reading<'_>, batch: &Listing, held: &mut Listing) {
        let mut rows = Matches::all(batch.len());
        if !self.run.reports_all() && !readers.replays && readers.are_few() {
            rows.retain(|row| {
                !readers.in_trees.is_empty() && batch.entry(row).kind() != EntryKind::File
            });
            for reader in &readers.all {
                let mut files = Candidates::among(batch, Matches::all(batch.len()));
                reader.names_to_see(self.run.sources).apply(&mut files, &[]);
                rows.unite(&files.alive);
            }
            let markers = readers.markers.iter().filter_map(|marker| marker.pattern().ok());
            markers.for_each(|names| rows.unite(&names.matches(batch)));
        }
        held.append(batch, &rows.to_rows());
        held.open_folder.clone_from(&batch.open_folder);
    }

    /// Takes some rows of a batch through the stages.
    async fn sift(
        &self,
        reading: &mut Reading<'_>,
        (entries, rows, is_whole): (&Listing, Matches, bool),
        findings: &mut Findings<'w>,
        io: impl Io,
    ) {
        let Reading { id, visits, readers, folders, lead, subfolders } = reading;
        let batch = Batch::new(self.run, readers, entries, rows, is_whole);
        let mut sifting = Sifting::new(self.run, readers, (folders, *id), &batch);
        let mut lookups = sifting.by_name(&mut findings.collectors);
        let prospects = self.find_prospects(visits, entries, &batch.rows, &mut lookups);
        let examined = match lookups.is_empty() {
            true => Examined::default(),
            // Unboxed, it would add its size to each future above it, and those are copied.
            false => Box::pin(examine(&lead.folder.location, entries, &lookups, io)).await,
        };
        if examined.has_vanished_entries() {
            findings.vanished.extend_from_slice(visits);
        }
        let mut sifted = sifting.by_facts(&examined, &mut findings.collectors);
        let notes =
            self.enter_prospects((visits, &prospects), (entries, &examined), subfolders, findings);

        findings
            .leftovers
            .extend(sifted.leftovers.take().map(|it| *it).filter(|it| !it.is_empty()));
        if let Some(explainer) = &mut findings.explainer {
            explainer.record(self.run, (&folders[0], *id, readers), entries, sifted, notes);
        }
        if self.run.keeping.receipts {
            for reader in &readers.all {
                let collector = &mut findings.collectors[reader.source];
                if collector.is_crowded() {
                    Box::pin(self.ask_about_receipts(reader.source, collector)).await;
                    collector.prune();
                }
            }
        }
    }

    fn queue_subfolders(
        &self,
        reading: Reading<'_>,
        real_path: &RealPath,
        next: &mut Vec<Job>,
        findings: &mut Findings<'_>,
    ) {
        let mut subfolders = reading.subfolders;
        subfolders.sort_unstable_by(|a, b| (a.visit, &a.name).cmp(&(b.visit, &b.name)));
        subfolders.dedup_by(|a, b| (a.visit, &a.name) == (b.visit, &b.name));
        for Subfolder { visit, name, readers, is_link } in subfolders {
            if self.limits.have_stopped(&readers) {
                continue;
            }
            let above = &reading.visits[visit];
            let folder = Arc::new(above.folder.child(&name));
            let links = above.links + usize::from(is_link);
            let visit = Visit {
                folder,
                readers,
                links,
                ahead: Vec::new(),
                normalize: false,
                tree: above.tree.clone(),
            };
            match is_link {
                true => findings.links.push(visit),
                false => next.push(Job::new(real_path.join(&name), visit)),
            }
        }
    }

    /// Fails the visits for which `fault` is an error. The other seekers go on.
    fn report(
        &self,
        fault: Fault,
        request: &ListRequest,
        (visits, seekers): (&[Visit], &mut Vec<Visit>),
        findings: &mut Findings<'_>,
    ) {
        let (refusal, cause) = match fault {
            Fault::CannotOpen(cause) => (Some(cause.kind()), cause),
            Fault::BrokeOff(cause) => (None, cause),
        };
        let error = Error::list(request.folder(), cause);
        for visit in visits {
            if refusal != Some(io::ErrorKind::NotFound) || visit.folder.depth == 0 {
                findings.fail(visit, &error);
                continue;
            }
            findings.vanished.push(visit.clone());
            if let Some(explainer) = &mut findings.explainer {
                visit.readers.open().for_each(|it| {
                    explainer.note_not_read(it.source, &visit.folder, Rule::Vanished)
                });
            }
        }
        if !matches!(refusal, Some(io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied)) {
            seekers.drain(..).for_each(|visit| findings.fail(&visit, &error));
        }
    }
}
