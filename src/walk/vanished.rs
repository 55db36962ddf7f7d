//! Tells entries that were removed from entries that were lost because their whole folder has moved.
//!
//! A lister that goes by paths can't tell: after `mv in old; mkdir in`, all that it has not read yet
//! seems to have vanished. So after a run in which anything vanished, the source's own folder is
//! listed once more. It has to be there, and to hold some of what the source has found.

use std::future::poll_fn;
use std::io;

use foldhash::{HashMap, HashSet};

use super::findings::Findings;
use super::io::Io;
use super::job::Visit;
use crate::error::Error;
use crate::lister::{ListRequest, tree_was_moved};
use crate::listing::Fields;
use crate::location::Location;

/// Fails each visit on which something vanished, unless its source's folder is still the same.
pub(super) async fn check_roots(findings: &mut Findings<'_>, io: impl Io) {
    let visits = std::mem::take(&mut findings.vanished);
    let mut by_root = HashMap::<&Location, Vec<&Visit>>::default();
    for visit in &visits {
        let root = visit.tree.as_ref().map_or(&*visit.folder.location, |tree| tree.root());
        by_root.entry(root).or_default().push(visit);
    }
    for (root, visits) in by_root {
        let readers = visits.iter().flat_map(|visit| visit.readers.open());
        let parts: HashSet<_> = readers.map(|reader| (reader.source, reader.part)).collect();
        let mut names = HashSet::default();
        for (source, part) in parts {
            names.extend(findings.collectors[source].top_level_names(part));
        }
        let cause = match holds_any(root, &names, io).await {
            Ok(true) => continue,
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => cause,
            _ => tree_was_moved(),
        };
        let error = Error::list(root, cause);
        visits.iter().for_each(|visit| findings.fail(visit, &error));
    }
}

/// Lists `folder` until one of `names` turns up. If there are none, it only has to open.
async fn holds_any<I: Io>(folder: &Location, names: &HashSet<&[u8]>, io: I) -> io::Result<bool> {
    let request = ListRequest::new(folder, Fields::default());
    let mut batches = io.list(&request)?;
    while let Some(batch) = poll_fn(|task| I::poll_batch(&mut batches, task)).await {
        let batch = batch?;
        if names.is_empty() || batch.iter().any(|entry| names.contains(entry.name_bytes())) {
            return Ok(true);
        }
    }
    Ok(names.is_empty())
}
