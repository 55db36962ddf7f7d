//! Selecting: from settings to a [`Plan`], from a plan and a lister to a [`Selection`].
//!
//! [`run`] lists each folder once, and the [`judge`] hands its batches to the folder's [`party`],
//! which has a [`scan`] for each source. A scan narrows its [`candidates`] rule by rule, and a
//! [`shortlist`] sorts what is left.

mod batch;
mod builder;
mod candidates;
mod claims;
mod context;
mod descent;
mod dispatch;
mod exclusions;
mod explainer;
mod explanation;
mod judge;
mod marker;
mod name_rules;
mod near_miss;
mod normal_form;
mod options;
mod party;
mod plan;
mod receipt;
mod repeats;
mod routing;
mod rules;
mod run;
mod scan;
mod selection;
mod selector;
mod set;
mod short_names;
mod shortlist;
mod verdict;

pub use builder::SelectorBuilder;
pub use context::Context;
pub use explanation::{Explained, Explanation, Failure};
pub use marker::DoneMarker;
#[cfg(feature = "serde")]
pub(crate) use options::{Count, Options};
pub use plan::Plan;
pub(crate) use plan::{Defaults, Search};
pub use receipt::Receipt;
pub use routing::{RoutedFile, Routing};
pub(crate) use rules::Folder;
pub use selection::{Files, SelectedFile, Selection};
pub use selector::{FileSelector, Selector};
pub use set::{SelectorSet, SelectorSetBuilder};
pub use short_names::ShortNames;
pub use verdict::{NearMiss, Rule, Verdict};
