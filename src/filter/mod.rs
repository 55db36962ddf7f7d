//! The second stage: the rules about one file, as plain functions over a batch of entries.
//!
//! A source's [`Candidates`] start as all the rows of a batch, and each rule rejects some:
//!
//! 1. [`Filter::claim`] keeps the names that are the source's.
//! 2. [`Filter::want_by_name`] applies the excludes, the conditions on values and name closures.
//! 3. [`Filter::want_by_facts`] reads kinds, sizes and times. The walk has fetched them in between.
//!
//! In a tree, a [`Cursor`] says which patterns apply in a folder, and which subfolders to enter.

mod candidates;
mod claim;
mod conditions;
mod cursor;
mod exact;
mod facts;
mod matching;
mod spellings;
mod values;
mod wanted;

pub(crate) use candidates::{Candidates, Entries, Journal, TakenBy};
pub(crate) use claim::NameRules;
pub(crate) use conditions::{Moment, ValueTest};
pub(crate) use cursor::Cursor;
pub(crate) use exact::meant_spelling;
pub(crate) use facts::kind_rule;
pub(crate) use spellings::{ShortNameSource, Spellings, replay};

use crate::folder::Folder;
use crate::listing::Nanos;
use crate::plan::{Part, Rules};

/// The rules of one part of a source, in one folder and at one time.
#[derive(Clone, Copy)]
pub(crate) struct Filter<'f> {
    pub rules: &'f Rules,
    pub part: &'f Part,
    pub cursor: &'f Cursor,
    pub folder: &'f Folder,
    pub conditions: &'f [ValueTest],
    pub now: Nanos,
}
