//! Reads names into registers, for the prefilters, the automaton and the index.
//!
//! A *word* is eight bytes of one name, a *vector* is 64 of them, and a *block* is 64 names.

mod block;
mod vector;
mod word;

pub(crate) use block::{Block, lanes};
pub(crate) use vector::{is_printable, vector_at};
pub(crate) use word::{Side, short_word, word_at, word_in};
