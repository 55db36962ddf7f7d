//! The one loop that selects: for one source or many, blocking or async, explained or not.

use std::collections::BTreeMap;
use std::future::poll_fn;
use std::io;
use std::sync::Arc;

use super::batch::Batch;
use super::candidates::Candidates;
use super::claims::{Claims, Leftovers};
use super::descent::Descent;
use super::explainer::Explainer;
use super::party::Party;
use super::scan::Scan;
use super::shortlist::Shortlist;
use super::{Context, Plan, Selection};
use crate::error::Error;
use crate::lister::{Io, ListRequest};
use crate::listing::{Fields, Listing, Matches, Nanos};
use crate::location::Location;

/// The entries of a large batch that are judged at a time, so that their names stay in the cache
/// from the first rule to the last.
const SLICE: usize = 128 * 64;

const SCANS_AT_ONCE: usize = 32;

/// A plan, and its name in a set.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub name: Arc<str>,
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

/// `parties` are those of `sources`.
pub(super) async fn run(
    sources: &[Source],
    parties: &[Party],
    mode: Mode,
    context: &Context<'_>,
    io: impl Io,
) -> Result<Outcome, Error> {
    let needs_clock = parties.iter().any(|party| party.needs_clock);
    let shortlists =
        sources.iter().map(|source| Ok(Shortlist::new(&source.plan.rules, &source.name)));
    let mut run = Run {
        sources,
        context,
        mode,
        now: if needs_clock { context.read_clock()?.into() } else { Nanos::default() },
        shortlists: shortlists.collect(),
        leftovers: Vec::new(),
        explainer: Explainer::default(),
    };

    // Parents come first, so all who need a folder have reached it by the time that it is listed.
    let mut folders = BTreeMap::<(usize, Arc<Location>), Vec<Descent<'_>>>::new();
    for party in parties {
        let root = party.folder().root.clone();
        folders.entry((root.depth(), root)).or_default().push(Descent::new(party));
    }
    while let Some(((_, folder), visitors)) = folders.pop_first() {
        for (below, descent) in run.visit(&folder, visitors, io).await {
            folders.entry((below.depth(), below.into())).or_default().push(descent);
        }
    }

    let selections = run.shortlists.into_iter().map(|shortlist| shortlist?.finish()).collect();
    Ok(Outcome { selections, leftovers: run.leftovers, explainer: run.explainer })
}

impl<'r> Run<'r> {
    /// Lists `folder` once for all its visitors. Returns those who go on, and where.
    async fn visit(
        &mut self,
        folder: &Arc<Location>,
        mut visitors: Vec<Descent<'r>>,
        io: impl Io,
    ) -> Vec<(Location, Descent<'r>)> {
        let arrived = visitors.extract_if(.., |descent| descent.has_arrived());
        let parties: Vec<_> = arrived.map(|descent| descent.party).collect();
        let party = match parties[..] {
            [only] => only,
            _ => &Party::joined(&parties),
        };
        for parts in party.scans.chunk_by(|a, b| a.source == b.source) {
            if let Ok(shortlist) = &mut self.shortlists[parts[0].source] {
                parts.iter().for_each(|scan| shortlist.place(scan.part, folder, parts[0].part));
            }
        }

        let mut fatal = None;
        if let Err(cause) = self.read(folder, party, &mut visitors, io).await {
            let can_pass =
                matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied);
            let error = Error::list(folder, cause);
            self.fail(&party.scans, &error);
            fatal = (!can_pass).then_some(error);
        }
        let mut onward = Vec::new();
        for mut descent in visitors {
            match fatal.clone().map_or_else(|| descent.step(folder), Err) {
                Ok(below) => onward.push((below, descent)),
                Err(error) => self.fail(&descent.party.scans, &error),
            }
        }
        onward
    }

    async fn read<I: Io>(
        &mut self,
        folder: &Location,
        party: &Party,
        passing: &mut [Descent<'r>],
        io: I,
    ) -> io::Result<()> {
        let reports_all = (self.mode.route || self.mode.explain) && !party.scans.is_empty();
        let streams = !reports_all && !party.needs_whole_folder;
        let hold = |held: &mut Listing, batch: &Listing| {
            let rows = if reports_all { Matches::all(batch.len()) } else { party.relevant(batch) };
            held.append(batch, &rows.to_rows());
        };
        // The latest batch is not copied yet: it may turn out to be the only one.
        let (mut held, mut latest) = (Listing::new(), None);
        let mut batches = io.list(&ListRequest::new(folder, self.wanted(party.fields)))?;
        while let Some(batch) = poll_fn(|task| I::poll_batch(&mut batches, task)).await {
            let batch = batch?;
            passing.iter_mut().for_each(|descent| descent.observe(&batch));
            if streams {
                for start in (0..batch.len()).step_by(SLICE) {
                    let rows = Matches::slice(start..batch.len().min(start + SLICE));
                    self.judge(party, &Batch::part(folder, &batch), rows, io).await;
                }
                if self.shortlists.iter().all(Result::is_err) {
                    break;
                }
            } else if let Some(earlier) = latest.replace(batch) {
                hold(&mut held, &earlier);
            }
        }
        let whole = match &latest {
            Some(only) if held.is_empty() => only,
            Some(last) => {
                hold(&mut held, last);
                &held
            }
            None => &held,
        };
        if !streams {
            let batch = Batch::whole(folder, whole, party.replays, &party.markers);
            self.judge(party, &batch, Matches::all(whole.len()), io).await;
        }
        Ok(())
    }

    async fn judge(&mut self, party: &Party, batch: &Batch<'_>, rows: Matches, io: impl Io) {
        let Mode { route, longest_name_wins, explain } = self.mode;
        if party.scans.is_empty() {
            return;
        }
        let offers = route.then(|| party.dispatcher()?.offers(batch)).flatten();
        let mut claims = route.then(|| Claims::new(batch.entries.len()));
        let mut waiting = Vec::new();
        for (place, scan) in party.scans.iter().enumerate() {
            if place % SCANS_AT_ONCE == 1 {
                Scan::warm(&party.scans[place..party.scans.len().min(place + SCANS_AT_ONCE)]);
            }
            let offered = offers.as_ref().and_then(|offers| offers.to(place, explain));
            let mut files =
                offered.unwrap_or_else(|| Candidates::among(batch.entries, rows.clone(), explain));
            let want = self.wanted(scan.rules.fields);
            if let Err(error) = scan.claim(&mut files, batch, want, io).await {
                self.fail([scan], &error);
            }
            claims.iter_mut().for_each(|claims| claims.note(scan, &files, batch));
            // Unless the others' claims matter, a source is done while its names are in the cache.
            if longest_name_wins || explain {
                waiting.push((scan, files));
            } else {
                self.admit(scan, &mut files, batch, io).await;
            }
        }

        if let Some(claims) = &mut claims {
            claims.close();
            if longest_name_wins {
                claims.award_to_longest(self.sources, &mut waiting);
            }
            self.leftovers.push(claims.leftovers(batch, io).await);
        }
        for (scan, files) in &mut waiting {
            self.admit(scan, files, batch, io).await;
        }
        if explain {
            self.explainer.record(batch, waiting, claims.map(|claims| claims.unclaimed));
        }
    }

    async fn admit(
        &mut self,
        scan: &Scan,
        files: &mut Candidates<'_>,
        batch: &Batch<'_>,
        io: impl Io,
    ) {
        let Ok(shortlist) = &mut self.shortlists[scan.source] else { return };
        let ready = scan.hold_back(files, batch, self.now, io).await;
        match ready.and_then(|()| shortlist.admit(scan.part, files, self.context)) {
            Ok(()) if batch.is_whole && scan.rules.parts.len() == 1 => shortlist.close(),
            Ok(()) => {}
            Err(error) => self.fail([scan], &error),
        }
    }

    /// A receipt needs all fields.
    fn wanted(&self, fields: Fields) -> Fields {
        if self.context.loaded.is_some() { Fields::ALL } else { fields }
    }

    /// A source's first error is its result.
    fn fail<'s>(&mut self, scans: impl IntoIterator<Item = &'s Scan>, error: &Error) {
        for scan in scans {
            if self.shortlists[scan.source].is_ok() {
                self.shortlists[scan.source] = Err(error.clone());
            }
        }
    }
}
