//! The fifth stage: a reason for every entry.
//!
//! The stages above note what they reject. An [`Explainer`] keeps those notes for each folder, adds
//! the near misses, and at the end joins them with the selections into an [`Explanation`]. It never
//! decides anything again, so an explanation can't differ from what selecting did.

mod explainer;
mod explanation;
mod guesses;
mod near_miss;
mod record;
mod table;
mod variant;

pub(crate) use explainer::Explainer;
pub use explanation::{Explained, Explanation, Failure};
pub(crate) use record::SubfolderNote;
