//! Readers with changed patterns, over which names are routed as a folder's are.

use std::sync::Arc;

use crate::filter::{Candidates, Cursor, NameRules};
use crate::listing::{Listing, Matches};
use crate::plan::{Clause, ShortNames};
use crate::route::Dispatcher;

/// Some of the readers, each with its clauses changed in one way.
pub(super) struct Variant {
    pub readers: Vec<(usize, Vec<Arc<Clause>>)>,
    short_names: ShortNames,
    normalize: bool,
    dispatcher: Option<Dispatcher>,
}

impl Variant {
    /// `change` gives a reader's new clauses, or `None` to leave it out.
    pub fn new(
        readers: &[Vec<Arc<Clause>>],
        (short_names, normalize): (ShortNames, bool),
        mut change: impl FnMut(&[Arc<Clause>]) -> Option<Vec<Arc<Clause>>>,
    ) -> Variant {
        let changed = readers
            .iter()
            .enumerate()
            .filter_map(|(place, clauses)| Some((place, change(clauses)?)));
        let mut variant =
            Variant { readers: changed.collect(), short_names, normalize, dispatcher: None };
        if Dispatcher::pays_for(variant.readers.len()) {
            let rules: Vec<_> =
                variant.readers.iter().map(|(_, clauses)| variant.rules(clauses)).collect();
            variant.dispatcher = Some(Dispatcher::new(&rules));
        }
        variant
    }

    fn rules<'c>(&self, clauses: &'c [Arc<Clause>]) -> NameRules<'c> {
        NameRules {
            clauses,
            cursor: Cursor::FLAT,
            short_names: self.short_names,
            normalize: self.normalize,
        }
    }

    /// Calls `each` with a reader's place, its rules, and the names that it could take.
    pub fn offer(
        &self,
        names: &Listing,
        mut each: impl FnMut(usize, NameRules<'_>, Candidates<'_>),
    ) {
        if names.is_empty() {
            return;
        }
        let offers = self.dispatcher.as_ref().and_then(|dispatcher| dispatcher.offers(names, &[]));
        for (number, (reader, clauses)) in self.readers.iter().enumerate() {
            let offered = offers.as_ref().and_then(|offers| offers.to(number));
            each(
                *reader,
                self.rules(clauses),
                offered.unwrap_or_else(|| Candidates::among(names, Matches::all(names.len()))),
            );
        }
    }

    /// Calls `found` with a reader's place and the index of each name that it takes.
    pub fn matches(&self, names: &Listing, mut found: impl FnMut(usize, usize)) {
        self.offer(names, |reader, rules, mut files| {
            rules.apply(&mut files, &[]);
            if files.error.is_none() {
                files.alive_rows().for_each(|index| found(reader, index));
            }
        });
    }
}
