//! Sorting the files of a tree by their folders, level by level.

use std::ops::Range;

use foldhash::HashMap;

use super::Direction;
use crate::listing::{Column, EntryKind, Listing};

/// The folders of a listing whose files come from a tree.
pub(crate) struct Folders<'f> {
    /// Each folder's path, with a `/` after each level.
    pub paths: Vec<&'f [u8]>,
    /// For each row, its folder's place in `paths`.
    pub of_row: &'f Column<u32>,
}

impl Folders<'_> {
    /// Sorts each of the `groups` of `rows` by folder. Returns the runs that tie.
    pub(super) fn sort(
        &self,
        sort_names: impl Fn(&Listing, &mut [usize]),
        direction: Direction,
        rows: &mut [usize],
        groups: &[Range<usize>],
    ) -> Vec<Range<usize>> {
        let folder = |row: usize| self.of_row.get(row) as usize;
        let mut is_needed = vec![false; self.paths.len()];
        for group in groups {
            rows[group.clone()].iter().for_each(|&row| is_needed[folder(row)] = true);
        }
        let ranks = self.ranks(&is_needed, sort_names);
        let flip = if direction == Direction::Ascending { 0 } else { u32::MAX };
        let rank = |row: usize| ranks[folder(row)] ^ flip;

        let mut ties = Vec::new();
        let mut sorted = Vec::new();
        for group in groups {
            // A folder's files mostly lie together, so whole runs of them are moved.
            let unsorted = rows[group.clone()].chunk_by(|&a, &b| folder(a) == folder(b));
            let mut runs: Vec<_> = unsorted.map(|run| (rank(run[0]), run)).collect();
            runs.sort_unstable_by_key(|run| run.0);
            sorted.clear();
            for same_folder in runs.chunk_by(|a, b| a.0 == b.0) {
                let start = sorted.len();
                same_folder.iter().for_each(|run| sorted.extend_from_slice(run.1));
                if sorted.len() - start > 1 {
                    ties.push(group.start + start..group.start + sorted.len());
                }
            }
            rows[group.clone()].copy_from_slice(&sorted);
        }
        ties
    }

    /// The place of each needed folder in the order. Equal paths share one.
    fn ranks(&self, is_needed: &[bool], sort_names: impl Fn(&Listing, &mut [usize])) -> Vec<u32> {
        // Each path becomes a list of numbers, one for each level's name.
        let mut names = Listing::new();
        let mut numbers = HashMap::default();
        let mut levels = Vec::new();
        let mut folders = Vec::new();
        for (folder, path) in self.paths.iter().enumerate().filter(|it| is_needed[it.0]) {
            let start = levels.len();
            for name in path.split(|&byte| byte == b'/').filter(|name| !name.is_empty()) {
                levels.push(*numbers.entry(name).or_insert_with(|| {
                    names.push_name(name, EntryKind::File);
                    names.len() - 1
                }));
            }
            folders.push((start..levels.len(), folder));
        }

        let mut order: Vec<_> = (0..names.len()).collect();
        sort_names(&names, &mut order);
        let mut rank_of_name = vec![0; names.len()];
        order.iter().enumerate().for_each(|(rank, &name)| rank_of_name[name] = rank);
        levels.iter_mut().for_each(|name| *name = rank_of_name[*name]);

        let path = |folder: &(Range<usize>, usize)| &levels[folder.0.clone()];
        folders.sort_unstable_by(|a, b| path(a).cmp(path(b)));
        let mut ranks = vec![0; self.paths.len()];
        for (rank, same) in (0..).zip(folders.chunk_by(|a, b| path(a) == path(b))) {
            same.iter().for_each(|&(_, folder)| ranks[folder] = rank);
        }
        ranks
    }
}
