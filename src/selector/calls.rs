//! The calls that a selector and a set have in common.

use crate::error::Error;
use crate::explain::{Explainer, Explanation, Failure};
use crate::lister::{Batches, DirectoryLister, ListRequest};
use crate::listing::{Entry, Listing};
use crate::walk::{Blocking, Context, Io, Outcome, Schedule, block_on_ready, walk};

/// Returns the explanation, and the error of the first source.
pub(super) async fn explain(
    schedule: &Schedule,
    context: &Context<'_>,
    io: impl Io,
) -> Result<(Explanation, Option<Error>), Error> {
    let Outcome { results, explainer, .. } =
        walk(schedule, context, Some(Explainer::new), io).await?;
    let explainer = explainer.expect("the run was asked to explain");
    let explanation = explainer.finish(&schedule.sources, schedule.is_set, &results);
    Ok((explanation, results.into_iter().next().and_then(|result| result.error)))
}

pub(super) fn explain_name(schedule: &Schedule, name: &str) -> Explanation {
    let schedule = schedule.for_names_alone();
    match block_on_ready(explain(&schedule, &Context::new(), Blocking(&OnlyPath(name)))) {
        Ok((explanation, _)) => explanation,
        Err(error) => Explanation {
            entries: Vec::new(),
            failures: vec![Failure { source: None, error: error.to_string() }],
        },
    }
}

/// A lister for which every source's folder holds one file, at this path.
struct OnlyPath<'p>(&'p str);

impl DirectoryLister for OnlyPath<'_> {
    fn list(&self, request: &ListRequest) -> std::io::Result<Batches<'_>> {
        let depth = request
            .tree()
            .map_or(0, |tree| request.folder().levels().len() - tree.root().levels().len());
        let mut levels = self.0.split('/').skip(depth);
        let entry = levels.next().map(|name| match levels.next() {
            Some(_) => Entry::folder(name),
            None => Entry::file(name),
        });
        Ok(Batches::one(Listing::from_iter(entry)))
    }
}
