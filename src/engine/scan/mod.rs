//! Matches many names at once.
//!
//! Each layout of names, by [`offsets`] or by [`views`], is cut into blocks of 64, which then go
//! through the engine's [`stages`]. A column comes from outside, so it is checked on the way.

mod offsets;
mod stages;
mod views;

pub(crate) use views::view_entry;
