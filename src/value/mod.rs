//! Values in names: the dates, numbers and text that a template reads, and conditions on them.
//!
//! Users see a [`Value`]. Inside the crate a value is a *cell*: bytes that compare as the values
//! do, so that filtering, grouping and sorting need not know its type. A pattern reads the cells of
//! one name into [`Cells`]. A [`Condition`] is resolved once for each run into the cells that are
//! [`Allowed`].

mod allowed;
mod bad;
mod cells;
mod condition;
mod date;
mod phrase;
mod types;
mod zone;

pub(crate) use allowed::Allowed;
pub use bad::BadValue;
pub(crate) use cells::{Cell, Cells, cell_number};
pub use condition::Condition;
pub(crate) use condition::Resolve;
pub(crate) use date::{DateParts, Part};
pub(crate) use types::ValueTypes;
pub use types::{Value, ValueType, Values};
pub use zone::time_zone;

#[cfg(test)]
mod tests;
