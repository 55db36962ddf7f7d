//! A whole run, in rounds.
//!
//! The first round starts at the sources' folders and enters no link. Each later one starts at the
//! links that the round before has found. So a real folder is reached by its shortest way first,
//! whichever worker is faster.
//!
//! Every real folder has to be read once, by all its readers together. If a link leads a new reader
//! into a folder that an earlier round has read, the run begins again, with the links known.

use std::io;
use std::sync::Arc;

use foldhash::HashSet;

use super::context::LoadedTest;
use super::findings::Findings;
use super::io::{Io, join_all};
use super::job::{Job, RealPath, Visit};
use super::limits::Limits;
use super::walker::Walker;
use super::workers::MOST_WORKERS;
use super::{Context, Schedule};
use crate::collect::{Collected, Keeping};
use crate::error::Error;
use crate::explain::Explanation;
use crate::filter::Moment;
use crate::route::{Leftovers, Run};

pub(crate) struct Outcome {
    /// One for each source.
    pub results: Vec<Collected>,
    /// For a set, one for each folder, in no order.
    pub leftovers: Vec<Leftovers>,
    pub explanation: Option<Explanation>,
}

/// Fails only for what concerns the whole run. A source's own error is in its result.
pub(crate) async fn walk<I: Io>(
    schedule: &Schedule,
    context: &Context<'_>,
    explains: bool,
    io: I,
) -> Result<Outcome, Error> {
    if matches!(context.loaded, Some(LoadedTest::Async(_))) && !I::IS_ASYNC {
        let problem = "an async test needs select_async, explain_async or route_async";
        return Err(Error::setting("Context", "already_loaded_async", problem));
    }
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
        tracks_real_paths: schedule.tracks_real_paths,
        ledger: Default::default(),
        limits: Limits::new(run.sources),
        folders_begun: 0.into(),
    };
    let Findings { mut collectors, leftovers, explainer, .. } =
        walker.all_rounds(&schedule.starts, io).await;

    for (source, collector) in collectors.iter_mut().enumerate() {
        walker
            .limits
            .error(source)
            .into_iter()
            .for_each(|error| collector.fail_wholly(error.clone()));
        collector.choose();
        if run.keeping.receipts {
            walker.ask_about_receipts(source, collector).await;
        }
    }
    let results: Vec<_> = collectors.into_iter().map(|collector| collector.finish()).collect();
    let explanation = explains.then(|| explainer.finish(&run, &results));
    Ok(Outcome { results, leftovers, explanation })
}

impl<'w> Walker<'w> {
    async fn all_rounds(&mut self, starts: &[Visit], io: impl Io) -> Findings<'w> {
        let mut findings = Findings::new(self.run);
        let mut known_links = Vec::new();
        let mut known_ways = HashSet::default();
        let mut visits = starts.to_vec();
        while !visits.is_empty() {
            let jobs = self.jobs_for(visits, &mut findings, io).await;
            self.work_off(jobs, &mut findings, io).await;
            visits = std::mem::take(&mut findings.links);
            if findings.has_reread {
                findings = Findings::new(self.run);
                self.ledger.clear();
                visits = starts.iter().chain(&known_links).cloned().collect();
                continue;
            }
            // After a new start, each known link is found a second time.
            visits.retain(|link| known_ways.insert(link.way()));
            if !visits.is_empty() {
                known_links.extend_from_slice(&visits);
                for (real_path, readers) in findings.read.drain(..) {
                    self.ledger.entry(real_path).or_default().push(readers);
                }
            }
        }
        findings
    }

    async fn jobs_for(
        &self,
        visits: Vec<Visit>,
        findings: &mut Findings<'w>,
        io: impl Io,
    ) -> Vec<Job> {
        if !self.tracks_real_paths {
            return visits.into_iter().map(|visit| Job::new(RealPath::default(), visit)).collect();
        }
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
        for (visit, resolved) in visits.into_iter().zip(resolved) {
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
