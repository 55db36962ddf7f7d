//! What users call: the [`FileSelector`] trait, the general [`Selector`], and [`SelectorSet`].
//!
//! They are thin fronts. Each holds a schedule of sources, and hands it to `walk`.

mod calls;
mod file_selector;
mod general;
mod plan;
mod routing;
mod set;

pub use file_selector::FileSelector;
pub use general::Selector;
pub use plan::{Plan, PlanSettings};
pub use routing::{IntoSelections, RoutedFile, Routing, Selections};
pub use set::{SelectorSet, SelectorSetBuilder};
