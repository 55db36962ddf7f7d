//! Near misses that lie in a pattern's meaning: it is sound, but its writer may have meant another.
//!
//! Each guess is a pattern of its own. For an include it is tried on the names that were missed,
//! and for an exclude on the files that were taken.

use std::sync::Arc;

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::variant::Variant;
use crate::case::Case;
use crate::collect::Selection;
use crate::listing::Listing;
use crate::pattern::{AnyPattern, Reading, other_readings};
use crate::plan::{Alternative, Clause, Role, Rules, ShortNames, Test};
use crate::text::unquoted;
use crate::verdict::NearMiss;

/// The place of the reader that a guess is about, and what it means if the guess matches.
type Meaning = (usize, NearMiss);

pub(super) struct Guesses {
    meanings: Vec<Meaning>,
    /// Has each guess in place of a reader.
    variant: Variant,
}

impl Guesses {
    /// `readers` has the clauses of each. A guess stands in for one clause, and the others hold.
    pub fn of_includes(readers: &[Vec<Arc<Clause>>]) -> Guesses {
        let mut guesses = Vec::new();
        for (reader, clauses) in readers.iter().enumerate() {
            // A file group's pattern starts with its prefix, and may be guessed with it.
            let clauses: Vec<_> = clauses.iter().filter(|it| it.role != Role::Prefix).collect();
            for (place, clause) in clauses.iter().enumerate() {
                for (near_miss, test) in clause.alternatives.iter().flat_map(other_meanings) {
                    let mut changed: Vec<_> = clauses.iter().copied().cloned().collect();
                    changed[place] = Arc::new(Clause::new(clause.role, [test]));
                    guesses.extend(
                        (!changed[place].has_paths).then_some(((reader, near_miss), changed)),
                    );
                }
            }
        }
        Guesses::new(guesses, false)
    }

    fn new(guesses: Vec<(Meaning, Vec<Arc<Clause>>)>, normalize: bool) -> Guesses {
        let (meanings, clauses): (_, Vec<_>) = guesses.into_iter().unzip();
        let variant =
            Variant::new(&clauses, (ShortNames::Ignore, normalize), |it| Some(it.to_vec()));
        Guesses { meanings, variant }
    }

    /// Calls `found` with a reader's place, the index of a name that a guess takes, and its meaning.
    pub fn find(&self, names: &Listing, mut found: impl FnMut(usize, usize, &NearMiss)) {
        self.variant.matches(names, |guess, index| {
            let (reader, near_miss) = &self.meanings[guess];
            found(*reader, index, near_miss);
        });
    }
}

/// By position, the files of `selection` that an exclude almost kept out.
pub(super) fn almost_excluded(rules: &Rules, selection: &Selection) -> HashMap<usize, NearMiss> {
    let mut found = HashMap::default();
    let excludes =
        rules.exclusions.iter().filter(|it| it.role == Role::Exclude && !selection.is_empty());
    let mut by_name = Vec::new();
    for exclude in excludes.flat_map(|clause| &clause.alternatives) {
        for (how, test) in small_changes(exclude).chain(other_meanings(exclude)) {
            let near_miss =
                NearMiss::Exclude { pattern: exclude.label.to_string(), how: how.into() };
            let Test::Path(pattern) = &test else {
                by_name.push(((0, near_miss), vec![Arc::new(Clause::new(Role::Exclude, [test]))]));
                continue;
            };
            for (position, file) in selection.iter().enumerate() {
                if pattern.is_match(file.relative_path()) {
                    found.entry(position).or_insert_with(|| near_miss.clone());
                }
            }
        }
    }
    if !by_name.is_empty() {
        let names: Listing = selection.iter().map(|file| file.name_bytes()).collect();
        Guesses::new(by_name, true).find(&names, |_, position, near_miss| {
            found.entry(position).or_insert_with(|| near_miss.clone());
        });
    }
    found
}

/// The pattern in Unicode's composed form, without spaces around it, and ignoring case.
fn small_changes(pattern: &Alternative) -> impl Iterator<Item = (NearMiss, Test)> {
    let (text, case) = pattern.text_and_case();
    let changed = |near_miss, applies: bool, case, edit: fn(&str) -> String| {
        let test = match applies.then_some(&pattern.test)? {
            Test::Name(filter) => filter.edited(case, edit).map(Test::Name),
            Test::Path(path) => path.edited(case, edit).map(Test::Path),
        };
        Some((near_miss, test.ok()?))
    };
    let is_padded = unquoted(text) != text;
    let changes = [
        changed(NearMiss::UnicodeForm, !text.is_ascii(), case, |text| text.nfc().collect()),
        changed(NearMiss::SpaceInPattern, is_padded, case, |text| unquoted(text).into()),
        changed(NearMiss::Case, case == Case::Sensitive, Case::Insensitive, str::to_owned),
    ];
    changes.into_iter().flatten()
}

fn other_meanings(pattern: &Alternative) -> impl Iterator<Item = (NearMiss, Test)> {
    let ((syntax, text), search) = match &pattern.test {
        Test::Name(filter) => (filter.as_written(), filter.as_search()),
        Test::Path(path) => ((path.syntax(), path.as_str()), None),
    };
    let readings = other_readings(syntax, text, pattern.text_and_case().1).into_iter();
    let readings = readings.map(|(reading, meant)| (meaning(reading, &meant), Test::from(&meant)));
    readings.chain(search.map(|search| (NearMiss::PartOfName, search.into())))
}

fn meaning(reading: Reading, meant: &AnyPattern) -> NearMiss {
    // A glob needs no prefix, and a Java filter can't have one.
    let written = meant.to_string();
    let pattern = written.trim_prefix("glob:").to_owned();
    match reading {
        Reading::PlainText => NearMiss::PlainText { pattern },
        Reading::Placeholder => NearMiss::Placeholder,
        Reading::Spelling => NearMiss::Spelling { pattern },
    }
}
