//! Where the sources of a selector or a set start. It is worked out once, and serves every run.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::job::Visit;
use crate::filter::{Cursor, Moment};
use crate::folder::Folder;
use crate::plan::Source;
use crate::route::{Reader, Readers};

pub(crate) struct Schedule {
    pub sources: Arc<[Source]>,
    pub is_set: bool,
    pub longest_name_wins: bool,
    /// One for each way in which a folder is written.
    pub(super) starts: Vec<Visit>,
    /// The sources whose rules depend on the time.
    pub(super) timed: Vec<usize>,
    /// Whether two ways could lead to one folder, so that each folder's real path has to be known.
    pub(super) tracks_real_paths: bool,
}

impl Schedule {
    pub fn alone(source: Source) -> Schedule {
        Schedule::new([source].into(), false, false)
    }

    pub fn new(sources: Arc<[Source]>, is_set: bool, longest_name_wins: bool) -> Schedule {
        let mut by_address = BTreeMap::<_, Vec<Reader>>::new();
        for (source, Source { rules, .. }) in sources.iter().enumerate() {
            for (place, part) in rules.parts.iter().enumerate() {
                let address = &part.address;
                let normalize = rules.options.normalizes() && !address.below.is_empty();
                let readers =
                    by_address.entry((&address.root, &address.below, normalize)).or_default();
                readers.push(Reader { source, part: place, cursor: Cursor::start(rules, part) });
            }
        }
        let starts = by_address.into_iter().map(|((root, below, normalize), readers)| Visit {
            folder: Arc::new(Folder::root(root.clone())),
            readers: Arc::new(Readers::new(readers, &sources)),
            ahead: below.iter().rev().cloned().collect(),
            normalize,
            tree: None,
            links: 0,
        });
        let starts: Vec<_> = starts.collect();
        Schedule {
            timed: (0..sources.len()).filter(|&it| Moment::is_needed(&sources[it].rules)).collect(),
            tracks_real_paths: starts.len() > 1
                || sources.iter().any(|it| it.rules.may_follow_links()),
            starts,
            sources,
            is_set,
            longest_name_wins,
        }
    }

    /// This schedule without the rules that need more than a name or a path.
    pub fn for_names_alone(&self) -> Schedule {
        let by_name = |source: &Source| Source {
            rules: source.rules.for_names_alone().into(),
            ..source.clone()
        };
        Schedule::new(
            self.sources.iter().map(by_name).collect(),
            self.is_set,
            self.longest_name_wins,
        )
    }
}

impl fmt::Debug for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sources.fmt(f)
    }
}
