//! Follows a path down through a pattern, one folder at a time.
//!
//! The levels form a small automaton. A *position* is the level that comes next, and a folder's
//! [`Progress`] is the set of positions that its path can have reached.

use foldhash::HashMap;

use super::levels::{Name, Route};
use crate::compact_sort::CompactSort;
use crate::pattern::{NameFilter, Pattern};
use crate::value::Cells;

/// How far a folder's path has got in one pattern, with the values read on the way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Progress(Vec<(usize, Cells)>);

impl Progress {
    /// Nothing in or below this folder can match.
    pub fn is_dead(&self) -> bool {
        self.0.is_empty()
    }
}

#[derive(Debug)]
pub(super) struct Automaton {
    /// Routes that end alike share their last positions, so no file is tested twice by one level.
    positions: Vec<Position>,
    starts: Vec<usize>,
}

#[derive(Debug)]
enum Position {
    AnyFolders { next: usize },
    Folder { name: Name, next: usize },
    File(NameFilter),
}

impl Automaton {
    pub fn new(routes: &[Route]) -> Self {
        let mut positions = Vec::new();
        let mut known = HashMap::default();
        let start = |route: &Route| {
            route.iter().rev().fold(None, |next: Option<usize>, level| {
                let name = level.name();
                let key = (name.map(|name| name.filter.pattern.as_str().to_owned()), next);
                Some(*known.entry(key).or_insert_with(|| {
                    positions.push(match (name, next) {
                        (Some(name), Some(next)) => Position::Folder { name: name.clone(), next },
                        (Some(name), None) => Position::File(name.filter.clone()),
                        (None, next) => Position::AnyFolders { next: next.unwrap_or_default() },
                    });
                    positions.len() - 1
                }))
            })
        };
        let starts = routes.iter().filter_map(start).collect();
        Automaton { positions, starts }
    }

    pub fn start(&self) -> Progress {
        self.closed(self.starts.iter().map(|&start| (start, Cells::default())).collect())
    }

    pub fn enter(&self, at: &Progress, folder: &[u8], literal_only: bool) -> Progress {
        let mut reached = Vec::new();
        for (position, cells) in &at.0 {
            match &self.positions[*position] {
                Position::AnyFolders { .. } if !literal_only => {
                    reached.push((*position, cells.clone()))
                }
                Position::Folder { name, next }
                    if (name.is_literal || !literal_only)
                        && name.filter.pattern.engine().is_match(folder) =>
                {
                    let mut read = Cells::default();
                    if name.filter.read_values(folder, cells, &mut read).is_ok() {
                        reached.push((*next, read));
                    }
                }
                _ => {}
            }
        }
        self.closed(reached)
    }

    /// Adds the level after each `**`, which may take no folder, and keeps each position once.
    fn closed(&self, mut reached: Vec<(usize, Cells)>) -> Progress {
        for index in 0..reached.len() {
            if let Position::AnyFolders { next } = self.positions[reached[index].0] {
                reached.push((next, reached[index].1.clone()));
            }
        }
        // Later levels have lower positions, and so came first. Of two ways to one `**`, the one
        // that was there already is kept, which has the values of the outermost folders.
        reached.compact_sort_by_key(|(position, _)| *position);
        reached.dedup_by_key(|(position, _)| *position);
        Progress(reached)
    }

    fn live<'a>(&'a self, at: &'a Progress) -> impl Iterator<Item = (&'a Position, &'a Cells)> {
        at.0.iter().map(|(position, cells)| (&self.positions[*position], cells))
    }

    pub fn file_filters<'a>(
        &'a self,
        at: &'a Progress,
    ) -> impl Iterator<Item = (&'a NameFilter, &'a Cells)> {
        self.live(at).filter_map(|(position, cells)| match position {
            Position::File(filter) => Some((filter, cells)),
            _ => None,
        })
    }

    pub fn folder_patterns<'a>(&'a self, at: &'a Progress) -> Option<Vec<&'a Pattern>> {
        let patterns = self.live(at).filter_map(|(position, _)| match position {
            Position::AnyFolders { .. } => Some(None),
            Position::Folder { name, .. } => Some(Some(&name.filter.pattern)),
            Position::File(_) => None,
        });
        patterns.collect()
    }

    pub fn ignores_folder_names(&self, at: &Progress) -> bool {
        !self.live(at).any(|(position, _)| matches!(position, Position::Folder { .. }))
    }

    pub fn covers_all(&self, at: &Progress) -> bool {
        let is_any_file = |position: &Position| matches!(position, Position::File(filter) if filter.pattern.as_str() == "*");
        self.live(at).any(|(position, _)| matches!(position, Position::AnyFolders { next } if is_any_file(&self.positions[*next])))
    }

    pub fn could_satisfy(&self, at: &Progress, test: impl Fn(&Cells) -> bool) -> bool {
        self.live(at).any(|(_, cells)| test(cells))
    }

    pub fn has_literal_folder(&self) -> bool {
        let is_literal =
            |it: &Position| matches!(it, Position::Folder { name, .. } if name.is_literal);
        self.positions.iter().any(is_literal)
    }

    /// The values of `path`, or `None` if it doesn't match.
    pub fn read(&self, path: &[u8]) -> Option<Cells> {
        let mut levels = path.split(|&byte| byte == b'/');
        let file = levels.next_back()?;
        let at = levels.fold(self.start(), |at, folder| self.enter(&at, folder, false));
        let mut read = Cells::default();
        let matches = self.file_filters(&at).any(|(filter, above)| {
            filter.pattern.engine().is_match(file)
                && filter.read_values(file, above, &mut read).is_ok()
        });
        matches.then_some(read)
    }
}
