//! Seeded property tests: the fast paths against the oracle, and against each other.

mod captures;
mod engine;
mod globs;
mod kit;
mod listers;
mod orders;
mod queries;
mod selection;
mod sets;
mod short_names;
mod values;
