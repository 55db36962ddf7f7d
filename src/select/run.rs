//! The one loop that selects: for one source or many, blocking or async, explained or not.

use std::collections::BTreeMap;
use std::future::poll_fn;
use std::io;

use super::candidates::Candidates;
use super::claims::{Claims, Leftovers};
use super::descent::Descent;
use super::dispatch::dispatch;
use super::explainer::Explainer;
use super::scan::{Batch, Scan};
use super::shortlist::Shortlist;
use super::{Context, Plan, Selection};
use crate::error::Error;
use crate::lister::{Io, ListRequest};
use crate::listing::{Fields, Listing, Matches, Nanos};
use crate::location::Location;

/// The entries of a large batch that are judged at a time, so that their names stay in the cache
/// from the first rule to the last.
const SLICE: usize = 128 * 64;

/// A plan, and its name in a set.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub name: String,
    pub plan: Plan,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Mode {
    /// Keep track of who claims what.
    pub route: bool,
    pub longest_name_wins: bool,
    pub explain: bool,
}

pub(super) struct Outcome {
    /// One for each source.
    pub selections: Vec<Result<Selection, Error>>,
    /// One for each folder, when routing.
    pub leftovers: Vec<Leftovers>,
    pub explainer: Explainer,
}

struct Run<'r> {
    sources: &'r [Source],
    context: &'r Context<'r>,
    mode: Mode,
    now: Nanos,
    shortlists: Vec<Result<Shortlist<'r>, Error>>,
    leftovers: Vec<Leftovers>,
    explainer: Explainer,
}

pub(super) async fn run<I: Io>(
    sources: &[Source],
    mode: Mode,
    context: &Context<'_>,
    io: I,
) -> Result<Outcome, Error> {
    let needs_clock = sources.iter().any(|source| source.plan.options().min_age.is_some());
    let mut run = Run {
        sources,
        context,
        mode,
        now: if needs_clock { context.read_clock()?.into() } else { Nanos::default() },
        shortlists: sources
            .iter()
            .map(|source| Ok(Shortlist::new(&source.plan.0, &source.name)))
            .collect(),
        leftovers: Vec::new(),
        explainer: Explainer::default(),
    };

    // Parents come first, so all who need a folder have reached it by the time that it is listed.
    let mut folders = BTreeMap::<(usize, Location), Vec<Descent<'_>>>::new();
    for (source, Source { plan, .. }) in sources.iter().enumerate() {
        for (part, root) in plan.0.parts.iter().map(|part| &part.folder.root).enumerate() {
            let descent = Descent::new(Scan { source, part, rules: &plan.0 });
            folders.entry((root.depth(), root.clone())).or_default().push(descent);
        }
    }
    while let Some(((_, folder), visitors)) = folders.pop_first() {
        for (below, descent) in run.visit(&folder, visitors, io).await {
            folders.entry((below.depth(), below)).or_default().push(descent);
        }
    }

    let selections = run.shortlists.into_iter().map(|shortlist| shortlist?.finish()).collect();
    Ok(Outcome { selections, leftovers: run.leftovers, explainer: run.explainer })
}

impl<'r> Run<'r> {
    /// Lists `folder` once for all its visitors. Returns those who go on, and where.
    async fn visit<I: Io>(
        &mut self,
        folder: &Location,
        visitors: Vec<Descent<'r>>,
        io: I,
    ) -> Vec<(Location, Descent<'r>)> {
        let (arrived, mut passing): (Vec<_>, Vec<_>) =
            visitors.into_iter().partition(Descent::has_arrived);
        let mut scans: Vec<_> = arrived.into_iter().map(|descent| descent.scan).collect();
        scans.sort_unstable_by_key(|scan| (scan.source, scan.part));
        for parts in scans.chunk_by(|a, b| a.source == b.source) {
            if let Ok(shortlist) = &mut self.shortlists[parts[0].source] {
                parts.iter().for_each(|scan| shortlist.place(scan.part, folder, parts[0].part));
            }
        }

        let mut fatal = None;
        if let Err(cause) = self.read(folder, &scans, &mut passing, io).await {
            let can_pass =
                matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied);
            let error = Error::list(folder, cause);
            scans.iter().for_each(|scan| self.fail(scan, &error));
            fatal = (!can_pass).then_some(error);
        }
        let mut onward = Vec::new();
        for mut descent in passing {
            match fatal.clone().map_or_else(|| descent.step(folder), Err) {
                Ok(below) => onward.push((below, descent)),
                Err(error) => self.fail(&descent.scan, &error),
            }
        }
        onward
    }

    async fn read<I: Io>(
        &mut self,
        folder: &Location,
        scans: &[Scan<'r>],
        passing: &mut [Descent<'r>],
        io: I,
    ) -> io::Result<()> {
        let wanted = scans.iter().fold(Fields::default(), |all, scan| all | self.wanted(scan));
        let reports_all = (self.mode.route || self.mode.explain) && !scans.is_empty();
        let streams = !reports_all && !scans.iter().any(Scan::needs_whole_folder);
        let relevant = |batch: &Listing| {
            let mut rows = if reports_all { Matches::all } else { Matches::none }(batch.len());
            scans
                .iter()
                .filter(|_| !reports_all)
                .for_each(|scan| rows.unite(&scan.relevant(batch)));
            rows.to_rows()
        };
        // The latest batch is not copied yet: it may turn out to be the only one.
        let (mut held, mut latest) = (Listing::new(), None);
        let mut batches = io.list(&ListRequest::new(folder, wanted))?;
        while let Some(batch) = poll_fn(|task| I::poll_batch(&mut batches, task)).await {
            let batch = batch?;
            passing.iter_mut().for_each(|descent| descent.observe(&batch));
            if streams {
                for start in (0..batch.len()).step_by(SLICE) {
                    let rows = Matches::slice(start..batch.len().min(start + SLICE));
                    self.judge(folder, &batch, rows, scans, io).await;
                }
                if self.shortlists.iter().all(Result::is_err) {
                    break;
                }
            } else if let Some(earlier) = latest.replace(batch) {
                held.append(&earlier, &relevant(&earlier));
            }
        }
        let whole = match &latest {
            Some(only) if held.is_empty() => only,
            Some(last) => {
                held.append(last, &relevant(last));
                &held
            }
            None => &held,
        };
        if !streams {
            self.judge(folder, whole, Matches::all(whole.len()), scans, io).await;
        }
        Ok(())
    }

    async fn judge<I: Io>(
        &mut self,
        folder: &Location,
        entries: &Listing,
        rows: Matches,
        scans: &[Scan<'r>],
        io: I,
    ) {
        if scans.is_empty() {
            return;
        }
        let batch = Batch::new(folder, entries, scans);
        let mut offered =
            if self.mode.route { dispatch(scans, &batch) } else { Vec::new() }.into_iter();
        let mut claims = self.mode.route.then(|| Claims::new(entries.len()));
        let mut waiting = Vec::new();
        for scan in scans {
            let mut files = match offered.next().flatten() {
                Some((entries, rows)) => Candidates::some(entries, rows, self.mode.explain),
                None => Candidates::among(entries, rows.clone(), self.mode.explain),
            };
            if let Err(error) = scan.claim(&mut files, &batch, self.wanted(scan), io).await {
                self.fail(scan, &error);
            }
            claims.iter_mut().for_each(|claims| claims.note(scan, &files, &batch));
            // Unless the others' claims matter, a source is done while its names are in the cache.
            if self.mode.longest_name_wins || self.mode.explain {
                waiting.push((scan, files));
            } else {
                self.admit(scan, &mut files, &batch, io).await;
            }
        }

        if let Some(claims) = &mut claims {
            claims.close();
            if self.mode.longest_name_wins {
                claims.award_to_longest(self.sources, &mut waiting);
            }
            self.leftovers.push(claims.leftovers(&batch, io).await);
        }
        for (scan, files) in &mut waiting {
            self.admit(scan, files, &batch, io).await;
        }
        if self.mode.explain {
            self.explainer.record(&batch, waiting, claims.map(|claims| claims.unclaimed));
        }
    }

    async fn admit(
        &mut self,
        scan: &Scan<'_>,
        files: &mut Candidates<'_>,
        batch: &Batch<'_>,
        io: impl Io,
    ) {
        let Ok(shortlist) = &mut self.shortlists[scan.source] else { return };
        let ready = scan.hold_back(files, batch, self.now, io).await;
        if let Err(error) = ready.and_then(|()| shortlist.admit(scan.part, files, self.context)) {
            self.fail(scan, &error);
        }
    }

    fn wanted(&self, scan: &Scan<'_>) -> Fields {
        if self.context.loaded.is_some() { Fields::ALL } else { scan.rules.fields }
    }

    /// A source's first error is its result.
    fn fail(&mut self, scan: &Scan<'_>, error: &Error) {
        if self.shortlists[scan.source].is_ok() {
            self.shortlists[scan.source] = Err(error.clone());
        }
    }
}
