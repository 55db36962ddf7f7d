//! Seeded property tests: the fast paths against the oracle, and against each other.

mod captures;
mod cases;
mod checks;
mod disks;
mod engine;
mod globs;
mod kit;
mod listers;
mod orders;
mod queries;
mod reach;
mod rules;
mod selection;
mod sets;
mod settings;
mod short_names;
mod sources;
mod values;
