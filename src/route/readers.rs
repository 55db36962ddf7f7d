//! The parts of sources that read one folder, and which of them go on into each subfolder.

use std::sync::{Arc, OnceLock};

use super::{Dispatcher, Run};
use crate::compact_sort::CompactSort;
use crate::engine::Index;
use crate::filter::{Cursor, NameRules, Spellings};
use crate::listing::{Fields, Listing, Matches};
use crate::plan::{DoneMarker, Part, Rules, ShortNames, Source, Test, is_temporary_folder};
use crate::prefetch::prefetch_value;
use crate::verdict::Rule;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reader {
    /// The source's place in the run, and the part's in the source.
    pub source: usize,
    pub part: usize,
    pub cursor: Cursor,
}

impl Reader {
    pub fn rules<'s>(&self, sources: &'s [Source]) -> (&'s Rules, &'s Part) {
        let rules = &*sources[self.source].rules;
        (rules, &rules.parts[self.part])
    }

    pub fn name_rules<'s>(&'s self, sources: &'s [Source]) -> NameRules<'s> {
        let (rules, part) = self.rules(sources);
        NameRules::new(rules, part, &self.cursor)
    }

    /// Starts to fetch its rules and its first patterns into the cache.
    #[inline]
    pub fn prefetch(&self, sources: &[Source]) {
        let (rules, part) = self.rules(sources);
        prefetch_value(rules);
        for clause in &part.clauses {
            if let Some(Test::Name(filter)) = clause.alternatives.first().map(|it| &it.test) {
                filter.pattern.engine().prefetch();
            }
        }
    }

    /// The rules for the names that this reader has to be shown. A named file has to be found even
    /// if the includes don't take it.
    pub fn names_to_see<'s>(&'s self, sources: &'s [Source]) -> NameRules<'s> {
        let rules = self.name_rules(sources);
        match self.rules(sources).1.named {
            Some(_) => NameRules { clauses: &rules.clauses[..1], ..rules },
            None => rules,
        }
    }
}

/// The readers of a folder, and all that can be known about them before it is listed. The folders of
/// a tree share one wherever they can.
pub(crate) struct Readers {
    /// By source and part.
    pub all: Vec<Reader>,
    pub fields: Fields,
    /// Whether one entry's fate can depend on another's, so that they must come as one batch.
    pub needs_whole_folder: bool,
    pub replays: bool,
    /// One of each kind.
    pub markers: Vec<DoneMarker>,
    /// The places of the readers that may enter subfolders.
    pub in_trees: Vec<usize>,
    /// Whether some reader will enter every folder below.
    pub wants_whole_tree: bool,
    /// Whether every ordinary subfolder has these same readers.
    is_steady: bool,
    dispatcher: OnceLock<Dispatcher>,
    subfolder_index: OnceLock<SubfolderIndex>,
}

/// Finds the readers whose path patterns a subfolder's name could match.
struct SubfolderIndex {
    index: Index,
    members: Vec<Vec<usize>>,
    /// The readers that may enter a folder of any name.
    others: Vec<usize>,
}

impl Readers {
    pub fn new(all: Vec<Reader>, sources: &[Source]) -> Readers {
        let mut readers = Readers {
            all: Vec::new(),
            fields: Fields::default(),
            needs_whole_folder: false,
            replays: false,
            markers: Vec::new(),
            in_trees: Vec::new(),
            wants_whole_tree: false,
            is_steady: true,
            dispatcher: OnceLock::new(),
            subfolder_index: OnceLock::new(),
        };
        for (place, reader) in all.iter().enumerate() {
            let (rules, part) = reader.rules(sources);
            let can_replay =
                part.clauses.iter().any(|it| it.can_match_generated(ShortNames::Replay));
            readers.fields = readers.fields | rules.fields;
            readers.replays |= rules.short_names == ShortNames::Replay && can_replay;
            readers.needs_whole_folder |= part.named.is_some();
            readers.markers.extend(rules.options.done_marker.clone());
            readers.in_trees.extend(rules.reads_tree.then_some(place));
            readers.is_steady &= reader.cursor.is_steady(rules, part);
            readers.wants_whole_tree |=
                rules.reads_tree && reader.cursor.wants_whole_tree(rules, part);
        }
        readers.markers.compact_sort_by(|a, b| a.names().cmp(&b.names()));
        readers.markers.dedup_by(|a, b| a.names() == b.names());
        readers.needs_whole_folder |= readers.replays || !readers.markers.is_empty();
        Readers { all, ..readers }
    }

    /// Those that want files here, as opposed to only owning some.
    pub fn open(&self) -> impl Iterator<Item = &Reader> {
        self.all.iter().filter(|reader| reader.cursor.is_open())
    }

    pub fn are_few(&self) -> bool {
        !Dispatcher::pays_for(self.all.len())
    }

    /// Made on first use, and only where it pays.
    pub fn dispatcher(&self, sources: &[Source]) -> Option<&Dispatcher> {
        let rules = || self.all.iter().map(|it| it.names_to_see(sources)).collect::<Vec<_>>();
        (!self.are_few()).then(|| self.dispatcher.get_or_init(|| Dispatcher::new(&rules())))
    }

    /// For each of `rows`, the places of the readers that might enter it. `None` stands for all
    /// [that read trees](Self::in_trees).
    pub fn offer_subfolders(
        &self,
        sources: &[Source],
        entries: &Listing,
        rows: &[usize],
    ) -> Option<Vec<Vec<usize>>> {
        if self.is_steady || !Dispatcher::pays_for(self.in_trees.len()) {
            return None;
        }
        let SubfolderIndex { index, members, others } =
            self.subfolder_index.get_or_init(|| self.index_subfolders(sources));
        let stored = entries.gather(rows);
        let mut composed = Spellings::default();
        composed.add_composed(&stored, &Matches::all(rows.len()));
        let mut offers = vec![others.clone(); rows.len()];
        index.find(stored.names(), |name, group| {
            offers[name as usize].extend(&members[group as usize])
        });
        index.find(composed.names.names(), |name, group| {
            offers[composed.of[name as usize]].extend(&members[group as usize]);
        });
        for places in &mut offers {
            places.sort_unstable();
            places.dedup();
        }
        Some(offers)
    }

    fn index_subfolders(&self, sources: &[Source]) -> SubfolderIndex {
        let patterns = self.in_trees.iter().map(|&place| {
            let reader = &self.all[place];
            (place, reader.cursor.subfolder_patterns(reader.rules(sources).1))
        });
        let can_enter =
            patterns.filter(|(_, patterns)| patterns.as_ref().is_none_or(|it| !it.is_empty()));
        let (places, keys): (Vec<_>, Vec<Vec<_>>) = can_enter
            .map(|(place, patterns)| {
                (place, patterns.into_iter().flatten().map(|it| it.engine().keys()).collect())
            })
            .unzip();
        let index = Index::new(&keys);
        let (members, others) = index.members(places);
        SubfolderIndex { index, members, others }
    }

    /// The readers of the subfolder `name`, or `None` if none wants or owns anything there. Only those at
    /// `places` are asked, and `note` is told what each decides. `sibling` is reused if it fits.
    pub fn enter(
        self: &Arc<Self>,
        run: &Run<'_>,
        (name, is_link): (&[u8], bool),
        places: &[usize],
        sibling: Option<&Arc<Readers>>,
        mut note: impl FnMut(&Reader, Rule),
    ) -> Option<Arc<Readers>> {
        if self.is_steady && !is_link && !run.explains && !is_temporary_folder(name) {
            places.iter().for_each(|&place| note(&self.all[place], Rule::Entered));
            return Some(self.clone());
        }
        let mut inside = Vec::new();
        for reader in places.iter().map(|&place| &self.all[place]) {
            let conditions = run.moment.conditions(reader.source);
            match reader.cursor.enter(reader.rules(run.sources), conditions, name, is_link) {
                Err(rule) => note(reader, rule),
                Ok(cursor) => {
                    note(reader, cursor.closed_by.clone().unwrap_or(Rule::Entered));
                    // A source that skips a folder still keeps its files there from the others.
                    if cursor.is_open() || run.longest_name_wins {
                        inside.push(Reader { cursor, ..*reader });
                    }
                }
            }
        }
        // No link is followed for the sake of a source that wants nothing behind it.
        inside.iter().any(|reader| reader.cursor.is_open() || !is_link).then(|| {
            let same =
                [sibling, Some(self)].into_iter().flatten().find(|it| it.all == inside).cloned();
            same.unwrap_or_else(|| Arc::new(Readers::new(inside, run.sources)))
        })
    }
}
