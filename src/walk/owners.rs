//! Under `longest_name_wins`, a source owns its files even in a folder that it skips.
//!
//! So its reader goes on into that folder, in case another source reads there or further down. A
//! folder that has only such readers is never listed.

use std::sync::Arc;

use super::job::{Job, RealPath, Visit};
use super::walker::Walker;
use crate::compact_sort::CompactSort;

impl Walker<'_> {
    /// Takes the `owners` of a folder that nobody reads one level towards each of the `jobs` inside.
    pub fn follow_jobs(&self, owners: &[Visit], real_path: &RealPath, jobs: &[Job]) -> Vec<Job> {
        let mut names: Vec<_> =
            jobs.iter().filter_map(|job| real_path.next_level(&job.real_path)).collect();
        names.compact_sort();
        names.dedup();
        let mut next = Vec::new();
        for owner in owners {
            let Visit { readers, folder, .. } = owner;
            for name in &names {
                let inside =
                    readers.enter(self.run, (name, false), &readers.in_trees, None, |_, _| {});
                next.extend(inside.map(|readers| {
                    let folder = Arc::new(folder.child(name));
                    Job::new(real_path.join(name), Visit { folder, readers, ..owner.clone() })
                }));
            }
        }
        next
    }
}
