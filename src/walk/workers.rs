//! Doing jobs, and the jobs that come of them, several at a time.

use std::{panic, thread};

use super::findings::Findings;
use super::io::{Blocking, Io, join_all};
use super::job::Job;
use super::queue::Queue;
use super::walker::Walker;
use crate::lister::DirectoryLister;

/// No thread is started until a walk has found more folders than this.
const SMALL_WALK: usize = 16;

impl<'w> Walker<'w> {
    /// Does `jobs` and all that follow from them, in their order if one worker does them.
    pub async fn work_off<I: Io>(&self, mut jobs: Vec<Job>, findings: &mut Findings<'w>, io: I) {
        jobs.reverse();
        let mut done = 0;
        loop {
            let is_worth_sharing =
                jobs.len() > 1 && (I::IS_ASYNC || done + jobs.len() > SMALL_WALK);
            if is_worth_sharing && (I::IS_ASYNC || io.for_threads().is_some()) {
                break;
            }
            let Some(job) = jobs.pop() else { return };
            jobs.extend(self.read(job, findings, io).await.into_iter().rev());
            done += 1;
        }
        // Unboxed, it would add its size to the future of every small walk.
        Box::pin(self.share(jobs, findings, io)).await;
    }

    async fn share<I: Io>(&self, jobs: Vec<Job>, findings: &mut Findings<'w>, io: I) {
        let workers =
            self.context.concurrency.unwrap_or_else(|| io.concurrency()).clamp(1, MOST_WORKERS);
        let queue = Queue::new(jobs, workers);
        let found = match I::IS_ASYNC {
            true => join_all((0..workers).map(|worker| self.work(&queue, worker, io))).await,
            false => io
                .for_threads()
                .map_or(Vec::new(), |lister| self.work_on_threads(&queue, workers, lister)),
        };
        found.into_iter().flatten().for_each(|found| findings.merge(found));
    }

    fn work_on_threads(
        &self,
        queue: &Queue,
        threads: usize,
        lister: &(dyn DirectoryLister + Sync),
    ) -> Vec<Option<Findings<'w>>> {
        let work = |worker| pollster::block_on(self.work(queue, worker, Blocking(lister)));
        thread::scope(|scope| {
            // If the system has no more threads to give, fewer do the work.
            let others = (1..threads).map_while(|worker| {
                thread::Builder::new().spawn_scoped(scope, move || work(worker)).ok()
            });
            let others: Vec<_> = others.collect();
            let own = work(0);
            let joined = others
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            joined.chain([own]).collect()
        })
    }

    /// `None` if this worker got no job.
    async fn work(&self, queue: &Queue, worker: usize, io: impl Io) -> Option<Findings<'w>> {
        let mut findings = None;
        while let Some((job, mut running)) = queue.next(worker).await {
            let findings = findings.get_or_insert_with(|| self.new_findings());
            running.follow_ups = self.read(job, findings, io).await;
        }
        findings
    }
}

/// Each worker holds a folder open, so this also bounds the descriptors and connections.
pub(super) const MOST_WORKERS: usize = 256;
