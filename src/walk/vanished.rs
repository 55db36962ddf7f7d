//! Tells a subfolder that was removed from one that was lost because its whole tree has moved.

use std::future::poll_fn;
use std::io;

use foldhash::HashMap;

use super::findings::Findings;
use super::io::Io;
use crate::error::Error;
use crate::lister::{ListRequest, tree_was_moved};
use crate::listing::Fields;
use crate::location::Location;

/// Fails each visit to a vanished subfolder if the source's own folder can't be opened any more.
pub(super) async fn check_roots(findings: &mut Findings<'_>, io: impl Io) {
    let mut errors = HashMap::default();
    for visit in std::mem::take(&mut findings.vanished) {
        let Some(tree) = &visit.tree else { continue };
        if !errors.contains_key(tree.root()) {
            let error = open(tree.root(), io).await.err().map(|cause| {
                let cause = match cause.kind() {
                    io::ErrorKind::NotFound => tree_was_moved(),
                    _ => cause,
                };
                Error::list(tree.root(), cause)
            });
            errors.insert(tree.root().clone(), error);
        }
        errors[tree.root()].iter().for_each(|error| findings.fail(&visit, error));
    }
}

/// Lists no more than the first batch.
async fn open<I: Io>(folder: &Location, io: I) -> io::Result<()> {
    let request = ListRequest::new(folder, Fields::default());
    let mut batches = io.list(&request)?;
    poll_fn(|task| I::poll_batch(&mut batches, task)).await.transpose().map(drop)
}
