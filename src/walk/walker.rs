//! What the workers of one walk share.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Context;
use super::findings::{Explaining, Findings};
use super::ledger::Ledger;
use super::limits::Limits;
use crate::route::Run;

pub(super) struct Walker<'w> {
    pub run: &'w Run<'w>,
    pub context: &'w Context<'w>,
    pub explaining: Option<Explaining>,
    pub tracks_real_paths: bool,
    /// It changes only between rounds.
    pub ledger: Ledger,
    pub limits: Limits<'w>,
    pub folders_begun: AtomicUsize,
}

impl<'w> Walker<'w> {
    pub fn new_findings(&self) -> Findings<'w> {
        Findings::new(self.run, self.explaining)
    }

    pub fn new_folder_id(&self) -> usize {
        self.folders_begun.fetch_add(1, Ordering::Relaxed)
    }
}
