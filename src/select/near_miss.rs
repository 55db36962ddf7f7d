//! Finding the names that would match but for one small difference.

use foldhash::HashMap;
use unicode_normalization::is_nfc;

use super::ShortNames;
use super::name_rules::NameRules;
use super::normal_form::recomposed;
use super::verdict::NearMiss;
use crate::case::Case;
use crate::listing::{EntryKind, Listing, Matches};
use crate::text::unquoted;

/// Entries that may be near misses, and their names with each kind of slip mended.
pub(super) struct Misses<'f> {
    folder: &'f Listing,
    among: Matches,
    composed: Mended,
    without_spaces: Mended,
    without_extension: Mended,
}

/// The names that a repair changed, and their rows.
#[derive(Default)]
struct Mended {
    names: Listing,
    rows: Vec<usize>,
}

impl Mended {
    fn add(&mut self, row: usize, name: impl AsRef<[u8]>) {
        self.names.push_name(name, EntryKind::File);
        self.rows.push(row);
    }

    fn matching(&self, rules: &NameRules) -> Vec<usize> {
        let found = matching(Some(rules), &self.names, &Matches::all(self.names.len()));
        found.into_iter().map(|index| self.rows[index]).collect()
    }
}

/// Rules that were refused or can't decide just give no hint.
fn matching(rules: Option<&NameRules>, names: &Listing, among: &Matches) -> Vec<usize> {
    let found = rules.and_then(|rules| rules.matching(names, among.clone()).ok());
    found.map_or(Vec::new(), |found| found.to_rows())
}

impl<'f> Misses<'f> {
    /// Looks at the rows `among`, or at all.
    pub fn new(folder: &'f Listing, among: Option<&Matches>) -> Self {
        let among = among.map_or_else(|| Matches::all(folder.len()), Matches::clone);
        let [mut composed, mut without_spaces, mut without_extension] = Default::default();
        recomposed(folder, &among)
            .into_iter()
            .for_each(|(row, name)| Mended::add(&mut composed, row, name));
        for (row, name) in among.iter().map(|row| (row, folder.name(row))) {
            let dot = name.iter().rposition(|&byte| byte == b'.');
            if let Some(mended) = trimmed(name, dot) {
                Mended::add(&mut without_spaces, row, mended);
            }
            if let Some(dot) = dot.filter(|&dot| dot > 0 && name[1..dot].contains(&b'.')) {
                Mended::add(&mut without_extension, row, &name[..dot]);
            }
        }
        Misses { folder, among, composed, without_spaces, without_extension }
    }

    /// By row, how each entry that `rules` don't match almost does.
    pub fn near(&self, rules: &NameRules) -> HashMap<usize, NearMiss> {
        let mut near = HashMap::default();
        let mut note = |rows: Vec<usize>, miss: NearMiss| {
            rows.into_iter().for_each(|row| _ = near.entry(row).or_insert(miss.clone()));
        };
        let unchanged =
            |rules: Option<NameRules>| matching(rules.as_ref(), self.folder, &self.among);
        let long_names = NameRules { short_names: ShortNames::Ignore, ..rules.clone() };
        let patterns = || rules.includes().map(|include| &include.filter.pattern);

        if patterns().any(|pattern| pattern.case() == Case::Sensitive) {
            let any_case =
                long_names.edited(|filter| filter.edited(Case::Insensitive, str::to_owned));
            note(unchanged(any_case.ok()), NearMiss::Case);
        }
        if patterns().all(|pattern| is_nfc(pattern.as_str())) {
            note(self.composed.matching(&long_names), NearMiss::UnicodeForm);
        } else {
            note(unchanged(long_names.normalized().ok()), NearMiss::UnicodeForm);
        }
        if patterns().any(|pattern| unquoted(pattern.as_str()) != pattern.as_str()) {
            let bare =
                long_names.edited(|it| it.edited(it.pattern.case(), |text| unquoted(text).into()));
            note(unchanged(bare.ok()), NearMiss::SpaceInPattern);
        }
        note(self.without_spaces.matching(&long_names), NearMiss::SpaceInName);
        note(self.without_extension.matching(&long_names), NearMiss::DoubledExtension);

        let first_clause = rules.clauses.first().into_iter().flatten();
        let tests: Vec<_> = first_clause.flat_map(|include| &include.by_short_name).collect();
        let prefix_alone = NameRules { clauses: Vec::new(), ..long_names };
        for row in unchanged(Some(prefix_alone).filter(|_| !tests.is_empty())) {
            let entry = self.folder.entry(row);
            if let Some(short_name) = tests.iter().find_map(|test| test.possible_match(entry)) {
                near.entry(row).or_insert(NearMiss::ShortName { short_name });
            }
        }

        let rows: Vec<_> = near.keys().copied().collect();
        let really_matching =
            matching(Some(rules), &self.folder.gather(&rows), &Matches::all(rows.len()));
        really_matching.into_iter().for_each(|index| _ = near.remove(&rows[index]));
        near
    }
}

/// `name` without the spaces at its ends and around its last `dot`, if it has any.
fn trimmed(name: &[u8], dot: Option<usize>) -> Option<String> {
    let around_dot = dot.into_iter().flat_map(|dot| [dot.wrapping_sub(1), dot + 1]);
    let edges = [0, name.len().wrapping_sub(1)].into_iter().chain(around_dot);
    edges.filter_map(|at| name.get(at)).find(|byte| !byte.is_ascii_graphic())?;
    let name = String::from_utf8_lossy(name);
    let mended = match name.trim().rsplit_once('.') {
        Some((stem, extension)) => format!("{}.{}", stem.trim_end(), extension.trim_start()),
        None => name.trim().to_owned(),
    };
    (mended != name).then_some(mended)
}
