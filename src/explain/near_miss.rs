//! Finding the names that would match but for one small difference.
//!
//! Each kind of near miss changes the readers' patterns, or the names, and routes the result as a
//! folder is routed. So the cost follows the names and the readers, and not their product.

use std::sync::Arc;

use foldhash::HashMap;

use super::guesses::Guesses;
use super::variant::Variant;
use crate::case::Case;
use crate::error::Error;
use crate::filter::{NameRules, Spellings};
use crate::listing::{Entry, EntryRef, Listing, Matches};
use crate::plan::{Clause, Role, ShortNames, Source};
use crate::route::Readers;
use crate::short_name::{self, Extension, Family};
use crate::text::unquoted;
use crate::value::Cells;
use crate::verdict::NearMiss;

/// The variants of one folder's readers.
pub(super) struct NearMisses {
    /// Their patterns as they are, by the long name alone.
    plain: Variant,
    any_case: Variant,
    composed: Variant,
    unquoted: Variant,
    /// Those with a `Dir` pattern: by a reported short name, and by their prefix alone.
    by_short_name: Variant,
    by_prefix: Variant,
    /// What else their patterns may have been meant as.
    guesses: Guesses,
}

impl NearMisses {
    pub fn new(sources: &[Source], readers: &Readers) -> NearMisses {
        // With the last levels of path patterns as name patterns, they need no cursor.
        let flat: Vec<Vec<_>> = (readers.all.iter().map(|reader| reader.name_rules(sources)))
            .map(|rules| (0..rules.clauses.len()).map(|clause| flattened(&rules, clause)).collect())
            .collect();
        let edited = |is_changed: fn(&str, Case) -> bool,
                      edit: fn(&Clause) -> Result<Clause, Error>| {
            // The parts of one source share clauses.
            let mut done = HashMap::default();
            move |clauses: &[Arc<Clause>]| {
                let mut changes = false;
                let edited = clauses.iter().map(|clause| {
                    let edited = done.entry(Arc::as_ptr(clause)).or_insert_with(|| {
                        let mut patterns = clause.alternatives.iter().map(|it| it.text_and_case());
                        // A pattern that is refused in its new form just gives no hint.
                        patterns
                            .any(|(text, case)| is_changed(text, case))
                            .then(|| edit(clause).ok().map(Arc::new))?
                    });
                    changes |= edited.is_some();
                    edited.as_ref().unwrap_or(clause).clone()
                });
                let edited = edited.collect();
                changes.then_some(edited)
            }
        };
        let any_case = edited(
            |_, case| case == Case::Sensitive,
            |it| it.edited(|_| Case::Insensitive, str::to_owned),
        );
        let bare = edited(
            |text, _| unquoted(text) != text,
            |it| it.edited(|case| case, |text| unquoted(text).into()),
        );
        let mut composed = edited(|text, _| !text.is_ascii(), Clause::normalized);
        let with_dir = |clauses: &[Arc<Clause>]| {
            clauses.iter().any(|it| it.has_dir_patterns).then(|| clauses.to_vec())
        };
        let prefix = |clauses: &[Arc<Clause>]| {
            Some(
                with_dir(clauses)?
                    .into_iter()
                    .filter(|clause| clause.role == Role::Prefix)
                    .collect(),
            )
        };
        let long_names = (ShortNames::Ignore, false);
        NearMisses {
            plain: Variant::new(&flat, long_names, |clauses| Some(clauses.to_vec())),
            any_case: Variant::new(&flat, long_names, any_case),
            composed: Variant::new(&flat, (ShortNames::Ignore, true), |it| {
                composed(it).or(Some(it.to_vec()))
            }),
            unquoted: Variant::new(&flat, long_names, bare),
            by_short_name: Variant::new(&flat, (ShortNames::Reported, false), with_dir),
            by_prefix: Variant::new(&flat, long_names, prefix),
            guesses: Guesses::of_includes(&flat),
        }
    }

    /// Calls `found` with a reader's place, a row `among` the entries, and how its name almost
    /// matches. The likeliest kinds come first. It may be called for a name that does match.
    pub fn find(
        &self,
        sources: &[Source],
        readers: &Readers,
        (entries, among): (&Listing, &Matches),
        mut found: impl FnMut(usize, usize, NearMiss),
    ) {
        let rows = among.to_rows();
        let stored = Spellings { names: entries.gather(&rows), of: rows };
        let mut beyond_ascii = Spellings::default();
        let mut without_spaces = Spellings::default();
        let mut without_extension = Spellings::default();
        for (entry, &row) in stored.names.iter().zip(&stored.of) {
            let name = entry.name_bytes();
            let mut dots = memchr::memrchr_iter(b'.', name);
            let dot = dots.next();
            if !name.is_ascii() {
                beyond_ascii.add(row, name);
            }
            if let Some(mended) = trimmed(name, dot) {
                without_spaces.add(row, mended);
            }
            if let Some(dot) = dot.filter(|_| dots.next().is_some_and(|earlier| earlier > 0)) {
                without_extension.add(row, &name[..dot]);
            }
        }

        self.find_bad_values(sources, readers, &stored, &mut found);
        for (variant, names, kind) in [
            (&self.any_case, &stored, NearMiss::Case),
            (&self.composed, &beyond_ascii, NearMiss::UnicodeForm),
            (&self.unquoted, &stored, NearMiss::SpaceInPattern),
            (&self.plain, &without_spaces, NearMiss::SpaceInName),
            (&self.plain, &without_extension, NearMiss::DoubledExtension),
        ] {
            variant.matches(&names.names, |reader, index| {
                found(reader, names.of[index], kind.clone())
            });
        }
        self.guesses.find(&stored.names, |reader, index, near_miss| {
            found(reader, stored.of[index], near_miss.clone())
        });
        self.find_short_names(&stored, found);
    }

    fn find_bad_values(
        &self,
        sources: &[Source],
        readers: &Readers,
        stored: &Spellings,
        found: &mut impl FnMut(usize, usize, NearMiss),
    ) {
        let has_values =
            |(_, clauses): &(usize, Vec<Arc<Clause>>)| clauses.iter().any(|it| it.has_values);
        if !self.plain.readers.iter().any(has_values) {
            return;
        }
        let mut cells = Cells::default();
        self.plain.offer(&stored.names, |reader, _, files| {
            let rules = readers.all[reader].name_rules(sources);
            for patterns in (0..rules.clauses.len()).map(|clause| rules.patterns(clause)) {
                for pattern in patterns.iter().filter(|it| !it.filter.value_types().is_empty()) {
                    let engine = pattern.filter.pattern.engine();
                    for index in
                        engine.matches_among(files.entries.names(), files.alive.clone()).iter()
                    {
                        let above = pattern.above.unwrap_or(Cells::NONE);
                        if let Err(bad) =
                            pattern.filter.read_values(files.entries.name(index), above, &mut cells)
                        {
                            found(
                                reader,
                                stored.of[files.row(index)],
                                NearMiss::BadValue { problem: bad.to_string() },
                            );
                        }
                    }
                }
            }
        });
    }

    /// Tries each name with every short name that it is likely to have on Windows.
    fn find_short_names(&self, stored: &Spellings, mut found: impl FnMut(usize, usize, NearMiss)) {
        /// Each name makes a dozen entries, so only so many are tried at a time.
        const NAMES_AT_ONCE: usize = 16 * 1024;
        let mut has_prefix = Matches::none(stored.of.len());
        self.by_prefix.offer(&stored.names, |_, rules, mut files| {
            if !rules.clauses.is_empty() {
                rules.apply(&mut files, &[]);
                files.alive_rows().for_each(|index| has_prefix.insert(index));
            }
        });
        if self.by_prefix.readers.iter().any(|(_, clauses)| clauses.is_empty()) {
            has_prefix = stored.all();
        }
        let clauses = || self.by_short_name.readers.iter().flat_map(|(_, clauses)| clauses);
        let mut by_extension = HashMap::default();
        let mut may_match = |name: &[u8]| {
            *by_extension.entry(Extension::of(name)).or_insert_with(|| {
                clauses().any(|it| {
                    it.can_match_generated(ShortNames::Replay) && it.may_match_short_name_of(name)
                })
            })
        };
        for some in has_prefix.to_rows().chunks(NAMES_AT_ONCE) {
            let mut tries = Spellings::default();
            for &index in some {
                let entry = stored.names.entry(index);
                for short_name in likely_short_names(entry, &mut may_match) {
                    tries.names.push(Entry::file(entry.name_bytes()).short_name(short_name));
                    tries.of.push(stored.of[index]);
                }
            }
            let mut last = None;
            self.by_short_name.matches(&tries.names, |reader, index| {
                if last.replace((reader, tries.of[index])) != Some((reader, tries.of[index])) {
                    let short_name = tries.names.entry(index).short_name().unwrap_or_default();
                    found(
                        reader,
                        tries.of[index],
                        NearMiss::ShortName {
                            short_name: String::from_utf8_lossy(short_name).into(),
                        },
                    );
                }
            });
        }
    }
}

fn flattened(rules: &NameRules<'_>, place: usize) -> Arc<Clause> {
    let clause = &rules.clauses[place];
    if !clause.has_paths {
        return clause.clone();
    }
    Arc::new(Clause::new(clause.role, rules.patterns(place).iter().map(|it| it.filter.clone())))
}

/// The reported short name, or the candidates with a one-digit tail. A longer tail takes nine other
/// files with the same hash.
fn likely_short_names(
    entry: EntryRef<'_>,
    may_match: &mut impl FnMut(&[u8]) -> bool,
) -> Vec<Vec<u8>> {
    let name = entry.name_bytes();
    if let Some(reported) = entry.short_name() {
        return vec![reported.to_vec()];
    }
    let family = may_match(name).then(|| Family::of(name)).flatten();
    let likely = family.map_or(0, |family| family.plain_tails().count() + 9);
    short_name::candidates(name).take(likely).map(|candidate| candidate.as_ref().to_vec()).collect()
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
