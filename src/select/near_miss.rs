//! Finding the names that would match but for one small difference.

use foldhash::HashMap;

use super::ShortNames;
use super::name_rules::NameRules;
use super::normal_form::nfc;
use super::verdict::NearMiss;
use crate::case::Case;
use crate::listing::{Listing, Matches};
use crate::text::unquoted;

/// Entries that did not match, and their names with each kind of slip mended.
pub(super) struct Misses {
    rows: Vec<usize>,
    entries: Listing,
    without_spaces: Mended,
    without_extension: Mended,
    any_decomposed: bool,
}

/// The names that a repair changed, and their rows.
struct Mended {
    names: Listing,
    rows: Vec<usize>,
}

impl Misses {
    pub fn new(folder: &Listing, rows: Vec<usize>) -> Self {
        let mended = |mend: fn(&str) -> Option<String>| {
            let changed =
                rows.iter().filter_map(|&row| Some((mend(&folder.entry(row).name())?, row)));
            let (names, rows): (Vec<_>, _) = changed.unzip();
            Mended { names: names.iter().collect(), rows }
        };
        Misses {
            entries: folder.gather(&rows),
            without_spaces: mended(without_spaces),
            without_extension: mended(without_doubled_extension),
            any_decomposed: rows.iter().any(|&row| *nfc(folder.name(row)) != *folder.name(row)),
            rows,
        }
    }

    /// By row, how each entry that `rules` don't match almost does.
    pub fn near(&self, rules: &NameRules) -> HashMap<usize, NearMiss> {
        let long_names = NameRules { short_names: ShortNames::Ignore, ..rules.clone() };
        // A variant that is refused or can't decide just gives no hint.
        let matching = |rules: Option<NameRules>, names: &Listing| {
            rules.and_then(|rules| rules.matching(names).ok()).unwrap_or(Matches::none(names.len()))
        };
        let mut near = HashMap::default();
        let mut note = |rules, names: &Listing, rows: &[usize], miss: NearMiss| {
            matching(rules, names)
                .iter()
                .for_each(|at| _ = near.entry(rows[at]).or_insert(miss.clone()));
        };
        let patterns = || rules.includes().map(|include| &include.filter.pattern);
        if patterns().any(|pattern| pattern.case() == Case::Sensitive) {
            let any_case =
                long_names.edited(|filter| filter.edited(Case::Insensitive, str::to_owned));
            note(any_case.ok(), &self.entries, &self.rows, NearMiss::Case);
        }
        if self.any_decomposed || patterns().any(|pattern| !pattern.as_str().is_ascii()) {
            note(long_names.normalized().ok(), &self.entries, &self.rows, NearMiss::UnicodeForm);
        }
        if patterns().any(|pattern| unquoted(pattern.as_str()) != pattern.as_str()) {
            let bare = long_names.edited(|filter| {
                filter.edited(filter.pattern.case(), |text| unquoted(text).into())
            });
            note(bare.ok(), &self.entries, &self.rows, NearMiss::SpaceInPattern);
        }
        for (mended, miss) in [
            (&self.without_spaces, NearMiss::SpaceInName),
            (&self.without_extension, NearMiss::DoubledExtension),
        ] {
            note(Some(long_names.clone()), &mended.names, &mended.rows, miss);
        }

        let with_prefix = NameRules { clauses: Vec::new(), ..long_names };
        let tests: Vec<_> = rules
            .clauses
            .first()
            .into_iter()
            .flatten()
            .flat_map(|one| &one.by_short_name)
            .collect();
        for at in matching(Some(with_prefix).filter(|_| !tests.is_empty()), &self.entries).iter() {
            let entry = self.entries.entry(at);
            let short_name = tests.iter().find_map(|test| test.possible_match(entry));
            short_name.into_iter().for_each(|short_name| {
                _ = near.entry(self.rows[at]).or_insert(NearMiss::ShortName { short_name })
            });
        }

        let really_matching = matching(Some(rules.clone()), &self.entries);
        really_matching.iter().for_each(|at| _ = near.remove(&self.rows[at]));
        near
    }
}

fn without_spaces(name: &str) -> Option<String> {
    name.find(char::is_whitespace)?;
    let mended = match name.trim().rsplit_once('.') {
        Some((stem, extension)) => format!("{}.{}", stem.trim_end(), extension.trim_start()),
        None => name.trim().to_owned(),
    };
    (mended != name).then_some(mended)
}

fn without_doubled_extension(name: &str) -> Option<String> {
    let (rest, _) = name.rsplit_once('.')?;
    rest.rfind('.').is_some_and(|dot| dot > 0).then(|| rest.to_owned())
}
