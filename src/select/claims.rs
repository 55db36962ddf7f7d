//! Who claims each file of a folder that several sources share.

use std::mem::replace;

use super::batch::Batch;
use super::candidates::Candidates;
use super::plan::Source;
use super::scan::{Scan, leave_all_but_files};
use super::verdict::Rule;
use crate::lister::Io;
use crate::listing::{Fields, Listing, Matches};
use crate::location::Location;

const NOBODY: u32 = u32::MAX;

pub(super) struct Claims {
    /// The latest source to claim each row.
    claimants: Vec<u32>,
    /// A row and a source, for each claim on a file that has several.
    contested: Vec<(usize, usize)>,
    /// Complete once the claiming is closed.
    pub unclaimed: Matches,
}

/// The files of one folder that don't have exactly one source.
#[derive(Clone, Debug)]
pub(super) struct Leftovers {
    pub folder: Location,
    pub contested: Listing,
    /// The sources that claim each of `contested`.
    pub claimants: Vec<Vec<usize>>,
    pub unclaimed: Listing,
}

impl Claims {
    pub fn new(rows: usize) -> Claims {
        Claims {
            claimants: vec![NOBODY; rows],
            contested: Vec::new(),
            unclaimed: Matches::all(rows),
        }
    }

    pub fn note(&mut self, scan: &Scan, files: &Candidates<'_>, batch: &Batch<'_>) {
        let (claimants, source) = (&mut self.claimants[..], scan.source);
        files.alive_rows().for_each(|row| match replace(&mut claimants[row], source as u32) {
            NOBODY => {}
            earlier => self.contested.extend([(row, earlier as usize), (row, source)]),
        });
        scan.marker_rows(files, batch).into_iter().for_each(|row| self.unclaimed.set(row, false));
    }

    /// Ends the claiming.
    pub fn close(&mut self) {
        for (word, claimants) in
            self.unclaimed.words_mut().iter_mut().zip(self.claimants.chunks(64))
        {
            *word &= claimants.iter().rfold(0, |free, &by| free << 1 | u64::from(by == NOBODY));
        }
        self.contested.sort_unstable();
        self.contested.dedup();
    }

    /// Takes each contested file from all but its longest-named claimants.
    pub fn award_to_longest(
        &mut self,
        sources: &[Source],
        claimed: &mut [(&Scan, Candidates<'_>)],
    ) {
        let name_length = |source: &Source| {
            source.plan.rules.source_name.as_deref().unwrap_or(&source.name).chars().count()
        };
        let lengths: Vec<_> = sources.iter().map(name_length).collect();
        let mut winners: Vec<(usize, usize)> = Vec::new();
        for claims in self.contested.chunk_by(|a, b| a.0 == b.0) {
            let longest = claims.iter().map(|claim| lengths[claim.1]).max();
            winners.extend(claims.iter().filter(|claim| Some(lengths[claim.1]) == longest));
        }
        for (scan, files) in claimed {
            files.leave(|_, row| {
                let first = winners.partition_point(|claim| claim.0 < row);
                let &(_, winner) = winners.get(first).filter(|claim| claim.0 == row)?;
                let loses = lengths[winner] > lengths[scan.source];
                loses.then(|| Rule::LongerName { source: sources[winner].name.clone() })
            });
        }
        self.contested = winners;
    }

    pub async fn leftovers(&self, batch: &Batch<'_>, io: impl Io) -> Leftovers {
        let mut unclaimed = Candidates::among(batch.entries, self.unclaimed.clone(), false);
        // This only tells links to files from other links. Where it fails, they are all reported.
        _ = unclaimed.complete(Fields::default(), batch.folder, io).await;
        leave_all_but_files(&mut unclaimed);
        let by_file = self.contested.chunk_by(|a, b| a.0 == b.0).filter(|claims| claims.len() > 1);
        let (rows, claimants): (Vec<_>, _) = by_file
            .map(|claims| (claims[0].0, claims.iter().map(|claim| claim.1).collect()))
            .unzip();
        Leftovers {
            folder: batch.folder.clone(),
            contested: batch.entries.gather(&rows),
            claimants,
            unclaimed: unclaimed.entries.gather(&unclaimed.alive.to_rows()),
        }
    }
}
