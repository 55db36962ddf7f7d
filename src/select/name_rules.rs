//! What a name must match.

use std::sync::Arc;

use super::candidates::Candidates;
use super::normal_form::{Names, nfc, normalized};
use super::options::Options;
use super::short_names::{ShortNameTest, ShortNames};
use super::verdict::Rule;
use crate::engine::Keys;
use crate::error::Error;
use crate::listing::{Listing, Matches};
use crate::pattern::NameFilter;
use crate::short_name::ShortName;

#[derive(Clone, Debug)]
pub(super) struct NameRules {
    pub prefix: Option<NameFilter>,
    /// One of each: the preset's own filter, then the user's includes.
    pub clauses: Vec<Vec<Include>>,
    pub short_names: ShortNames,
    pub normalize: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Include {
    pub filter: NameFilter,
    label: Arc<str>,
    pub by_short_name: Option<ShortNameTest>,
}

impl NameRules {
    pub fn new(
        prefix: Option<NameFilter>,
        filter: Option<NameFilter>,
        short_names: ShortNames,
        options: &Options,
    ) -> Result<Self, Error> {
        let includes = options.includes.iter().cloned().map(NameFilter::from).collect();
        let clauses = [Vec::from_iter(filter), includes].into_iter().filter(|any| !any.is_empty());
        let clauses = clauses.map(|any| any.into_iter().map(Include::new).collect()).collect();
        let rules = NameRules { prefix, clauses, short_names, normalize: false };
        if options.normalize_unicode { rules.normalized() } else { Ok(rules) }
    }

    pub fn normalized(&self) -> Result<Self, Error> {
        Ok(NameRules { normalize: true, ..self.edited(normalized)? })
    }

    /// These rules with each filter passed through `edit`.
    pub fn edited(
        &self,
        edit: impl Fn(&NameFilter) -> Result<NameFilter, Error>,
    ) -> Result<Self, Error> {
        let clause = |any: &Vec<Include>| {
            any.iter().map(|one| edit(&one.filter).map(Include::new)).collect()
        };
        Ok(NameRules {
            prefix: self.prefix.as_ref().map(&edit).transpose()?,
            clauses: self.clauses.iter().map(clause).collect::<Result<_, _>>()?,
            ..*self
        })
    }

    pub fn includes(&self) -> impl Iterator<Item = &Include> {
        self.clauses.iter().flatten()
    }

    /// Whether a file could be taken by a short name that is made up in `mode`.
    pub fn generates_short_names(&self, mode: ShortNames) -> bool {
        let tests = || self.includes().filter_map(|include| include.by_short_name.as_ref());
        self.short_names == mode && tests().any(|test| test.can_match_generated(mode))
    }

    /// Every name that matches fits one of these.
    pub fn keys(&self) -> Vec<&Keys> {
        let first_clause =
            self.clauses.first().into_iter().flatten().map(|include| &include.filter);
        let filters =
            self.prefix.as_ref().map_or_else(|| first_clause.collect(), |prefix| vec![prefix]);
        filters.into_iter().map(|filter| filter.pattern.engine().keys()).collect()
    }

    /// Each clause in words.
    pub fn labels(&self) -> Vec<String> {
        self.clauses.iter().map(|any| label(any)).collect()
    }

    /// Leaves the candidates whose names don't match. `replayed` is the folder's, by row.
    pub fn apply(
        &self,
        files: &mut Candidates<'_>,
        replayed: &[Option<ShortName>],
    ) -> Result<(), Error> {
        let names = Names::new(files, self.normalize);
        if let Some(prefix) = &self.prefix {
            files.keep(names.matching(prefix, &files.entries, &files.alive)?, || Rule::OtherPrefix);
        }
        for any in &self.clauses {
            let mut missed = files.alive.clone();
            for include in any {
                let matching = names.matching(&include.filter, &files.entries, &missed)?;
                missed = missed.without(&matching);
            }
            for test in any.iter().filter_map(|include| include.by_short_name.as_ref()) {
                test.take(self.short_names, files, replayed, &mut missed);
            }
            files.drop(&missed, || Rule::NoMatch { pattern: label(any).into() });
        }
        Ok(())
    }

    /// Those of `among` whose names match.
    pub fn matching(&self, entries: &Listing, among: Matches) -> Result<Matches, Error> {
        let mut files = Candidates::among(entries, among, false);
        self.apply(&mut files, &[]).map(|()| files.alive)
    }

    /// The last pattern that a taken file had to match: the user's own, if there is one.
    pub fn taken_by(&self, name: &[u8], short_name: Option<&[u8]>) -> Option<Arc<str>> {
        let name = if self.normalize { nfc(name) } else { name.into() };
        let any = self.clauses.last()?;
        let first_to_take =
            |name: &[u8]| any.iter().find(|one| one.filter.is_match(name).unwrap_or(false));
        Some(first_to_take(&name).or_else(|| first_to_take(short_name?))?.label.clone())
    }
}

impl Include {
    fn new(filter: NameFilter) -> Self {
        Include {
            by_short_name: ShortNameTest::new(&filter.pattern),
            label: filter.label().into(),
            filter,
        }
    }
}

fn label(any: &[Include]) -> String {
    any.iter().map(|include| &*include.label).collect::<Vec<_>>().join(" or ")
}
