//! The sort: by one key after another, each written only for the entries that still tie.

use std::borrow::Cow;
use std::ops::Range;

use super::cutoff::Cutoff;
use super::folders::Folders;
use super::level::Level;
use super::pass::Pass;
use super::{Collation, Direction, Key, SortOrder, packed};
use crate::listing::{EntryRef, Listing, drop_repeats};

/// An order, spelled out as the keys to try one after another.
#[derive(Clone)]
pub(crate) struct Sorter {
    steps: Vec<Step>,
}

#[derive(Clone)]
struct Step {
    /// In a tree, the files' folders are compared first, in this collation.
    folders_first: Option<Collation>,
    level: Level,
    direction: Direction,
}

impl std::fmt::Debug for Sorter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sorter").finish_non_exhaustive()
    }
}

impl Sorter {
    /// `column_of` gives the column of each value that `order` names.
    pub fn new(order: &SortOrder, column_of: impl Fn(&str) -> usize) -> Sorter {
        let tie_break = match order.keys.last() {
            Some((Key::Name(Collation::Bytes), _)) => None,
            Some((Key::Name(_), direction)) => Some(*direction),
            _ => Some(Direction::Ascending),
        };
        let tie_break = tie_break.map(|direction| (Key::Name(Collation::Bytes), direction));
        let mut steps = Vec::new();
        for (key, direction) in order.keys.iter().chain(&tie_break) {
            let mut add = |folders_first, level| {
                steps.push(Step { folders_first, level, direction: *direction });
            };
            match *key {
                Key::Name(Collation::Bytes) => add(Some(Collation::Bytes), Level::Bytes),
                Key::Name(Collation::Ntfs) => add(Some(Collation::Ntfs), Level::Ntfs),
                Key::Name(collation) => {
                    let natural = collation == Collation::Natural;
                    add(Some(collation), Level::Primary { natural });
                    add(None, Level::Detail { natural });
                }
                Key::Modified => add(None, Level::Modified),
                Key::Size => add(None, Level::Size),
                Key::Value(ref name) => add(None, Level::Value(column_of(name))),
                Key::Custom(ref write, _) => add(None, Level::Custom(write.clone())),
            }
        }
        Sorter { steps }
    }

    pub fn by_name(collation: Collation) -> Sorter {
        Sorter::new(&SortOrder::name(collation), |_| unreachable!("a name is no value"))
    }

    /// Whether entries with one name always end up side by side.
    pub fn is_by_name(&self) -> bool {
        let reads_more =
            |step: &Step| matches!(step.level, Level::Modified | Level::Size | Level::Custom(_));
        !self.steps.iter().any(reads_more)
    }

    /// Sorts `rows` of `listing`, which has fewer than 2³² entries, and is of one folder unless
    /// `tree` is given. Returns the place of each run of rows that are equal to the last key, and
    /// so have one name.
    pub fn sort(
        &self,
        listing: &Listing,
        tree: Option<&Folders<'_>>,
        rows: &mut [usize],
    ) -> Vec<Range<usize>> {
        if rows.len() < 2 {
            return Vec::new();
        }
        let levels = self.steps.iter().map(|step| (&step.level, step.direction));
        let all = 0..rows.len();
        let (done, mut ties) = match packed::sort(listing, levels, rows) {
            Some((done, ties)) => (done, Cow::Owned(ties)),
            None => (0, Cow::Borrowed(std::slice::from_ref(&all))),
        };
        for step in &self.steps[done..] {
            if ties.is_empty() {
                break;
            }
            if let (Some(tree), Some(collation)) = (tree, step.folders_first) {
                let sort_names = |names: &Listing, rows: &mut [usize]| {
                    Sorter::by_name(collation).sort(names, None, rows);
                };
                ties = tree.sort(sort_names, step.direction, rows, &ties).into();
            }
            ties = Pass::new(&step.level, step.direction, listing).sort(rows, &ties).into();
        }
        ties.into_owned()
    }

    /// A quick test for the entries that sort after `last`, unless that depends on their folders.
    pub fn cutoff(&self, last: EntryRef<'_>, in_tree: bool) -> Option<Cutoff> {
        let Step { folders_first, level, direction } = self.steps[0].clone();
        (!in_tree || folders_first.is_none()).then(|| Cutoff::new(level, direction, last))
    }
}

/// One row for each name, in the order of their bytes; and each other row, with the one that stands
/// for it.
pub(crate) fn rows_by_name(listing: &Listing) -> (Vec<usize>, Vec<(usize, usize)>) {
    sorted_once_each(listing, Collation::Bytes, (0..listing.len()).collect())
}

/// As [`rows_by_name`], for some `rows` and in any collation.
pub(crate) fn sorted_once_each(
    listing: &Listing,
    collation: Collation,
    mut rows: Vec<usize>,
) -> (Vec<usize>, Vec<(usize, usize)>) {
    if rows.len() < 2 || Sorter::by_name(collation).sort(listing, None, &mut rows).is_empty() {
        return (rows, Vec::new());
    }
    let repeats = drop_repeats(&mut rows, |row| listing.name(row));
    (rows, repeats)
}
