//! Cheap tests that reject most names before the automaton sees them.
//!
//! The [`EndFilter`] compares a name's length and the bytes at its two ends. The [`InnerFilter`]
//! searches for text that every match has in its middle. Neither ever rejects a match. For a simple
//! pattern, one of them also accepts nothing else, and is then said to *decide*.

mod ends;
mod inner;
mod window;

pub(crate) use ends::EndFilter;
pub(crate) use inner::InnerFilter;
