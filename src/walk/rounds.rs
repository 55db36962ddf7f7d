//! A whole run, in rounds.
//!
//! The first round starts at the sources' folders and enters no link. Each later one starts at the
//! links that the round before has found. So a real folder is reached by its shortest way first,
//! whichever worker is faster.
//!
//! Every real folder has to be read once, by all its readers together. If a link leads a new reader
//! into a folder that an earlier round has read, the run begins again, with the links known.

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use foldhash::HashSet;

use super::context::LoadedTest;
use super::findings::{Explaining, Findings};
use super::io::{Io, join_all};
use super::job::{Job, RealPath, Visit};
use super::limits::Limits;
use super::vanished::check_roots;
use super::walker::Walker;
use super::workers::MOST_WORKERS;
use super::{Context, Schedule};
use crate::collect::{Collected, Keeping};
use crate::error::Error;
use crate::explain::Explainer;
use crate::filter::Moment;
use crate::prefetch::prefetch_value;
use crate::route::{Leftovers, Run};

pub(crate) struct Outcome {
    /// One for each source.
    pub results: Vec<Collected>,
    /// For a set, one for each folder, in no order.
    pub leftovers: Vec<Leftovers>,
    pub explainer: Option<Box<Explainer>>,
}

/// Fails only for what concerns the whole run. A source's own error is in its result.
pub(crate) async fn walk<I: Io>(
    schedule: &Schedule,
    context: &Context<'_>,
    explaining: Option<Explaining>,
    io: I,
) -> Result<Outcome, Error> {
    if matches!(context.loaded, Some(LoadedTest::Async(_))) && !I::IS_ASYNC {
        let problem = "an async test needs select_async, explain_async or route_async";
        return Err(Error::setting("Context", "already_loaded_async", problem));
    }
    let explains = explaining.is_some();
    let run = Run {
        sources: &schedule.sources,
        moment: Moment::new(&schedule.sources, &schedule.timed, || context.read_clock())?,
        is_set: schedule.is_set,
        longest_name_wins: schedule.longest_name_wins,
        explains,
        keeping: Keeping {
            skipped: explains || context.keeps_skipped,
            receipts: context.loaded.is_some(),
        },
    };
    let mut walker = Walker {
        run: &run,
        context,
        explaining,
        tracks_real_paths: schedule.tracks_real_paths,
        ledger: Default::default(),
        limits: Limits::new(run.sources),
        folders_begun: 0.into(),
    };
    let mut findings = walker.new_findings();
    walker.all_rounds(&schedule.starts, &mut findings, io).await;
    if !findings.vanished.is_empty() {
        Box::pin(check_roots(&mut findings, io)).await;
    }
    let Findings { collectors, leftovers, explainer, .. } = findings;

    let mut results = Vec::with_capacity(collectors.len());
    for (source, mut collector) in collectors.into_iter().enumerate() {
        // Among thousands of sources, the coming ones' rules have left the cache.
        run.sources.get(source + 2).into_iter().for_each(|next| prefetch_value(&*next.rules));
        if let Some(error) = walker.limits.error(source) {
            collector.fail_wholly(error.clone());
        }
        collector.choose();
        if run.keeping.receipts {
            Box::pin(walker.ask_about_receipts(source, &mut collector)).await;
        }
        results.push(collector.finish(&schedule.sources, source));
    }
    Ok(Outcome { results, leftovers, explainer })
}

impl<'w> Walker<'w> {
    async fn all_rounds(&mut self, starts: &[Visit], findings: &mut Findings<'w>, io: impl Io) {
        let mut known_links = Vec::new();
        let mut known_ways = HashSet::default();
        let mut visits = Cow::Borrowed(starts);
        loop {
            let jobs = match self.tracks_real_paths {
                true => Box::pin(self.resolve(&visits, findings, io)).await,
                false => {
                    visits.iter().map(|it| Job::new(RealPath::default(), it.clone())).collect()
                }
            };
            self.work_off(jobs, findings, io).await;
            let mut links = std::mem::take(&mut findings.links);
            if findings.has_reread {
                *findings = self.new_findings();
                self.ledger.clear();
                visits = starts.iter().chain(&known_links).cloned().collect();
                continue;
            }
            // After a new start, each known link is found a second time.
            links.retain(|link| known_ways.insert(link.way()));
            if links.is_empty() {
                return;
            }
            known_links.extend_from_slice(&links);
            for (real_path, readers) in findings.read.drain(..) {
                self.ledger.entry(real_path).or_default().push(readers);
            }
            visits = links.into();
        }
    }

    /// Finds the real folder of each visit, and gives a job for each of those folders.
    async fn resolve(
        &self,
        visits: &[Visit],
        findings: &mut Findings<'w>,
        io: impl Io,
    ) -> Vec<Job> {
        let at_once =
            self.context.concurrency.unwrap_or_else(|| io.concurrency()).clamp(1, MOST_WORKERS);
        let mut resolved = Vec::with_capacity(visits.len());
        for some in visits.chunks(at_once) {
            let folders: Vec<_> =
                some.iter().map(|visit| Arc::clone(&visit.folder.location)).collect();
            let mut requests = Vec::new();
            folders.iter().for_each(|folder| requests.push(io.resolve(folder)));
            resolved.extend(join_all(requests).await);
        }
        let mut jobs = Vec::new();
        for (visit, resolved) in visits.iter().cloned().zip(resolved) {
            match resolved {
                Ok(real) => jobs.push(Job::new(RealPath::of(&real), visit)),
                // Listing it will tell whether that is an error.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    jobs.push(Job::new(RealPath::of(&visit.folder.location.tidied()), visit));
                }
                Err(error) => findings.fail(&visit, &Error::list(&visit.folder.location, error)),
            }
        }
        Job::arrange(jobs)
    }
}
