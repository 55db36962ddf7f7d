//! The compiled form that every syntax is turned into: a sequence of [`Step`]s.
//!
//! Nothing here reads a name. The automaton runs the steps, and the prefilters and the index are
//! built from the [`Affixes`] that the steps begin and end with.

mod affixes;
mod class;
mod step;

pub(crate) use affixes::{Affixes, Budget};
pub(crate) use class::{Class, Probe, Unit, Wide};
pub(crate) use step::{Link, Step, byte_lengths, for_printable, inner, push};
