//! The jobs that wait.
//!
//! Each worker does the newest of the jobs that it has found itself. So the walk is depth first, few
//! jobs wait at once, and the workers stay out of each other's folders. One that runs out takes
//! another's oldest job, which is likely to lead to the most.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

use super::job::Job;

pub(super) struct Queue(Mutex<State>);

struct State {
    /// For each worker, the newest last.
    jobs: Vec<VecDeque<Job>>,
    /// How many jobs are being done. Each may add more.
    running: usize,
    idle_workers: Vec<Waker>,
}

/// A job that is being done. It ends when this is dropped, also by a panic, so no worker waits for
/// ever.
pub(super) struct Running<'q> {
    queue: &'q Queue,
    worker: usize,
    pub follow_ups: Vec<Job>,
}

impl Queue {
    /// The last of `jobs` goes first.
    pub fn new(first_jobs: Vec<Job>, workers: usize) -> Queue {
        let mut jobs = vec![first_jobs.into()];
        jobs.resize_with(workers, VecDeque::new);
        Queue(Mutex::new(State { jobs, running: 0, idle_workers: Vec::new() }))
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` once all jobs are done.
    pub async fn next(&self, worker: usize) -> Option<(Job, Running<'_>)> {
        poll_fn(|task| {
            let mut state = self.lock();
            let own = state.jobs[worker].pop_back();
            if let Some(job) = own.or_else(|| state.jobs.iter_mut().find_map(VecDeque::pop_front)) {
                state.running += 1;
                return Poll::Ready(Some((
                    job,
                    Running { queue: self, worker, follow_ups: Vec::new() },
                )));
            } else if state.running == 0 {
                return Poll::Ready(None);
            }
            if !state.idle_workers.iter().any(|waker| waker.will_wake(task.waker())) {
                state.idle_workers.push(task.waker().clone());
            }
            Poll::Pending
        })
        .await
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        let mut state = self.queue.lock();
        state.running -= 1;
        let has_news = !self.follow_ups.is_empty() || state.running == 0;
        state.jobs[self.worker].extend(self.follow_ups.drain(..).rev());
        let idle_workers =
            if has_news { std::mem::take(&mut state.idle_workers) } else { Vec::new() };
        drop(state);
        idle_workers.into_iter().for_each(Waker::wake);
    }
}
