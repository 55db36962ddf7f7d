//! Runs a pattern's steps over one name, without backtracking.
//!
//! The automaton holds every position in the name that the steps so far can reach, one bit each.
//! One vector compare marks where a byte occurs in the name. A literal is then an `and` and a
//! shift, and a star is an addition whose carry runs through the name.

mod positions;
mod run;
mod text;
mod trace;

pub(crate) use run::Automaton;
pub(crate) use text::Text;
pub(crate) use trace::trace;
