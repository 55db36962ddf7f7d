//! Takes each batch through the rules of its sources, and keeps what comes of it.

use std::sync::Arc;

use super::batch::Batch;
use super::candidates::Candidates;
use super::claims::{Claims, Leftovers};
use super::explainer::Explainer;
use super::party::Party;
use super::plan::Source;
use super::scan::Scan;
use super::shortlist::Shortlist;
use super::{Context, Selection};
use crate::error::Error;
use crate::lister::Io;
use crate::listing::{Fields, Matches, Nanos};
use crate::location::Location;

/// The rules of so many scans are fetched into the cache together.
const SCANS_AT_ONCE: usize = 32;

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

pub(super) struct Judge<'j> {
    sources: &'j [Source],
    context: &'j Context<'j>,
    mode: Mode,
    now: Nanos,
    shortlists: Vec<Result<Shortlist<'j>, Error>>,
    leftovers: Vec<Leftovers>,
    explainer: Explainer,
}

impl<'j> Judge<'j> {
    pub fn new(sources: &'j [Source], mode: Mode, context: &'j Context<'j>, now: Nanos) -> Self {
        let shortlist = |source: &'j Source| Ok(Shortlist::new(&source.plan.rules, &source.name));
        let shortlists = sources.iter().map(shortlist).collect();
        let (leftovers, explainer) = Default::default();
        Judge { sources, context, mode, now, shortlists, leftovers, explainer }
    }

    /// Whether the outcome has something to say about entries that no source wants.
    pub fn reports_all(&self) -> bool {
        self.mode.route || self.mode.explain
    }

    pub fn all_have_failed(&self) -> bool {
        self.shortlists.iter().all(Result::is_err)
    }

    /// Notes that `party` has found its folder.
    pub fn place(&mut self, party: &Party, folder: &Arc<Location>) {
        for parts in party.scans.chunk_by(|a, b| a.source == b.source) {
            if let Ok(shortlist) = &mut self.shortlists[parts[0].source] {
                parts.iter().for_each(|scan| shortlist.place(scan.part, folder, parts[0].part));
            }
        }
    }

    /// Judges these `rows` of the batch; all of them, if it [reports all](Self::reports_all).
    pub async fn judge(&mut self, party: &Party, batch: &Batch<'_>, rows: Matches, io: impl Io) {
        let Mode { route, longest_name_wins, explain } = self.mode;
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
    pub fn wanted(&self, fields: Fields) -> Fields {
        if self.context.loaded.is_some() { Fields::ALL } else { fields }
    }

    /// A source's first error is its result.
    pub fn fail<'s>(&mut self, scans: impl IntoIterator<Item = &'s Scan>, error: &Error) {
        for scan in scans {
            if self.shortlists[scan.source].is_ok() {
                self.shortlists[scan.source] = Err(error.clone());
            }
        }
    }

    pub fn finish(self) -> Outcome {
        let selections = self.shortlists.into_iter().map(|shortlist| shortlist?.finish()).collect();
        Outcome { selections, leftovers: self.leftovers, explainer: self.explainer }
    }
}
