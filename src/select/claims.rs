//! Who claims each file of a folder that several sources share.

use super::candidates::Candidates;
use super::run::Source;
use super::scan::{Batch, Scan, leave_all_but_files};
use super::verdict::Rule;
use crate::lister::Io;
use crate::listing::{Fields, Listing, Matches};
use crate::location::Location;

pub(super) struct Claims {
    /// A row and a source, for each claim on a file that several sources claim. Ascending.
    contested: Vec<(usize, usize)>,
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
    /// `claimed` has the files of each of `scans`, which are in the order of their sources.
    pub fn settle(
        sources: &[Source],
        scans: &[Scan<'_>],
        claimed: &mut [Candidates<'_>],
        batch: &Batch<'_>,
        longest_name_wins: bool,
    ) -> Claims {
        let rows = batch.entries.len();
        let (mut once, mut again, mut markers) =
            (Matches::none(rows), Matches::none(rows), Matches::none(rows));
        for (scan, files) in scans.iter().zip(&*claimed) {
            files.alive_rows().for_each(|row| {
                if once.contains(row) { again.insert(row) } else { once.insert(row) }
            });
            scan.marker_rows(files, batch).into_iter().for_each(|row| markers.insert(row));
        }
        let mut contested = Vec::new();
        for (scan, files) in scans.iter().zip(&*claimed).filter(|_| !again.is_empty()) {
            contested.extend(
                files.alive_rows().filter(|&row| again.contains(row)).map(|row| (row, scan.source)),
            );
        }
        contested.sort_unstable();
        contested.dedup();
        if longest_name_wins {
            contested = award_to_longest(sources, &contested, scans, claimed);
        }
        Claims { contested, unclaimed: Matches::all(rows).without(&once).without(&markers) }
    }

    pub async fn leftovers(&self, batch: &Batch<'_>, io: impl Io) -> Leftovers {
        let mut unclaimed = Candidates::all(batch.entries, false);
        unclaimed.alive = self.unclaimed.clone();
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

/// Takes each contested file from all but its longest-named claimants. Returns their claims.
fn award_to_longest(
    sources: &[Source],
    contested: &[(usize, usize)],
    scans: &[Scan<'_>],
    claimed: &mut [Candidates<'_>],
) -> Vec<(usize, usize)> {
    let name_length = |source: &Source| {
        source.plan.0.source_name.as_ref().unwrap_or(&source.name).chars().count()
    };
    let lengths: Vec<_> = sources.iter().map(name_length).collect();
    let mut winners = Vec::new();
    for claims in contested.chunk_by(|a, b| a.0 == b.0) {
        let longest = claims.iter().map(|claim| lengths[claim.1]).max();
        winners.extend(claims.iter().filter(|claim| Some(lengths[claim.1]) == longest));
    }
    for (scan, files) in scans.iter().zip(claimed) {
        files.leave(|_, row| {
            let first = winners.partition_point(|claim: &(usize, usize)| claim.0 < row);
            let &(_, winner) = winners.get(first).filter(|claim| claim.0 == row)?;
            let source =
                (lengths[winner] > lengths[scan.source]).then(|| sources[winner].name.clone())?;
            Some(Rule::LongerName { source })
        });
    }
    winners
}
