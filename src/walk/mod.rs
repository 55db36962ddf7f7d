//! The sixth stage: the only caller of a lister, and the only async code.
//!
//! A [`Schedule`] knows where the sources of a selector or a set start. A run turns that into
//! *jobs*, one for each real folder, however many ways lead there. Workers take jobs from a queue,
//! on threads or as concurrent futures. Each `read`s its folder through the stages above, and queues
//! the subfolders. What the workers find merges in any order, so the result never depends on timing.
//!
//! Blocking and async callers share this code: a blocking lister is one that never suspends.

mod context;
mod examine;
mod findings;
mod io;
mod job;
mod ledger;
mod limits;
mod owners;
mod queue;
mod read;
mod receipts;
mod rounds;
mod schedule;
mod seek;
mod subfolders;
mod unchanged;
mod vanished;
mod walker;
mod workers;

pub use context::Context;
pub(crate) use io::{Blocking, Io, Nonblocking, block_on_ready};
pub(crate) use limits::{MAX_DEPTH, MAX_FOLDERS};
pub(crate) use rounds::{Outcome, walk};
pub(crate) use schedule::Schedule;
