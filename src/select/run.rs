//! The one loop that lists folders: for one source or many, blocking or async, explained or not.

use std::collections::BTreeMap;
use std::future::poll_fn;
use std::io;
use std::sync::Arc;

use super::Context;
use super::batch::Batch;
use super::descent::Descent;
use super::judge::{Judge, Mode, Outcome};
use super::party::Party;
use super::plan::Source;
use crate::error::Error;
use crate::lister::{Io, ListRequest};
use crate::listing::{Listing, Matches, Nanos};
use crate::location::Location;

/// The entries of a large batch that are judged at a time, so that their names stay in the cache
/// from the first rule to the last.
const SLICE: usize = 128 * 64;

/// `parties` are those of `sources`.
pub(super) async fn run(
    sources: &[Source],
    parties: &[Party],
    mode: Mode,
    context: &Context<'_>,
    io: impl Io,
) -> Result<Outcome, Error> {
    let needs_clock = parties.iter().any(|party| party.needs_clock);
    let now = if needs_clock { context.read_clock()?.into() } else { Nanos::default() };
    let mut judge = Judge::new(sources, mode, context, now);

    // Parents come first, so all who need a folder have reached it by the time that it is listed.
    let mut folders = BTreeMap::<(usize, Arc<Location>), Vec<Descent<'_>>>::new();
    for party in parties {
        let root = party.folder().root.clone();
        folders.entry((root.depth(), root)).or_default().push(Descent::new(party));
    }
    while let Some(((_, folder), visitors)) = folders.pop_first() {
        for (below, descent) in visit(&mut judge, &folder, visitors, io).await {
            folders.entry((below.depth(), below.into())).or_default().push(descent);
        }
    }
    Ok(judge.finish())
}

/// Lists `folder` once for all its visitors. Returns those who go on, and where.
async fn visit<'p>(
    judge: &mut Judge<'_>,
    folder: &Arc<Location>,
    mut visitors: Vec<Descent<'p>>,
    io: impl Io,
) -> Vec<(Location, Descent<'p>)> {
    let arrived = visitors.extract_if(.., |descent| descent.has_arrived());
    let parties: Vec<_> = arrived.map(|descent| descent.party).collect();
    let party = match parties[..] {
        [only] => only,
        _ => &Party::joined(&parties),
    };
    judge.place(party, folder);

    let mut fatal = None;
    if let Err(cause) = read(judge, folder, party, &mut visitors, io).await {
        let can_pass =
            matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied);
        let error = Error::list(folder, cause);
        judge.fail(&party.scans, &error);
        fatal = (!can_pass).then_some(error);
    }
    let mut onward = Vec::new();
    for mut descent in visitors {
        match fatal.clone().map_or_else(|| descent.step(folder), Err) {
            Ok(below) => onward.push((below, descent)),
            Err(error) => judge.fail(&descent.party.scans, &error),
        }
    }
    onward
}

async fn read<I: Io>(
    judge: &mut Judge<'_>,
    folder: &Location,
    party: &Party,
    passing: &mut [Descent<'_>],
    io: I,
) -> io::Result<()> {
    let reports_all = judge.reports_all() && !party.scans.is_empty();
    let streams = !reports_all && !party.needs_whole_folder;
    let hold = |held: &mut Listing, batch: &Listing| {
        let rows = if reports_all { Matches::all(batch.len()) } else { party.relevant(batch) };
        held.append(batch, &rows.to_rows());
    };
    // The latest batch is not copied yet: it may turn out to be the only one.
    let (mut held, mut latest) = (Listing::new(), None);
    let mut batches = io.list(&ListRequest::new(folder, judge.wanted(party.fields)))?;
    while let Some(batch) = poll_fn(|task| I::poll_batch(&mut batches, task)).await {
        let batch = batch?;
        passing.iter_mut().for_each(|descent| descent.observe(&batch));
        if party.scans.is_empty() {
            continue;
        } else if streams {
            for start in (0..batch.len()).step_by(SLICE) {
                let rows = Matches::slice(start..batch.len().min(start + SLICE));
                judge.judge(party, &Batch::part(folder, &batch), rows, io).await;
            }
            if judge.all_have_failed() {
                break;
            }
        } else if let Some(earlier) = latest.replace(batch) {
            hold(&mut held, &earlier);
        }
    }
    let whole = match &latest {
        Some(only) if held.is_empty() => only,
        Some(last) => {
            hold(&mut held, last);
            &held
        }
        None => &held,
    };
    if !streams {
        let batch = Batch::whole(folder, whole, party.replays, &party.markers);
        judge.judge(party, &batch, Matches::all(whole.len()), io).await;
    }
    Ok(())
}
