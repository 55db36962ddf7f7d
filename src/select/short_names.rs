//! Taking a file by its 8.3 short name.

use super::candidates::Candidates;
use crate::engine::{Probe, Step};
use crate::listing::{EntryRef, Listing, Matches};
use crate::order::{Collation, SortOrder, Sorter};
use crate::pattern::{Pattern, Syntax};
use crate::short_name::{self, Extension, Family, ShortName, is_short_name_byte};

/// Which short names a [`Syntax::Dir`] include can match. An exclude goes by the long name.
///
/// A lister may say what an entry's short name is, or that it has none, as on Windows. Its word
/// always wins. The modes differ where it says nothing, as on Linux or S3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShortNames {
    /// Long names only, whatever the lister says.
    Ignore,
    /// An entry has no short name unless the lister gives one.
    Reported,
    /// A file is taken when its first four candidates all match. So `*.xls` takes `b.xlsx`, as on
    /// Windows, and `*1.csv` takes nothing for its `~1`. No file's fate depends on another's.
    Emulate,
    /// As if the folder's entries had been created on Windows in [`Collation::Ntfs`] order.
    /// This holds all of the folder's names in memory.
    Replay,
}

/// A `Dir` pattern, and what is known about the short names that it can match.
#[derive(Clone, Debug)]
pub(super) struct ShortNameTest {
    pattern: Pattern,
    /// False if no generated short name can match.
    possible: bool,
    /// The pattern spells out the last digit of the tail, so no four candidates all match.
    fixes_tail: bool,
    /// The extension that the pattern ends in, if it has no wildcard.
    extension: Option<Extension>,
}

impl ShortNameTest {
    pub fn new(pattern: &Pattern) -> Option<Self> {
        if pattern.syntax() != Syntax::Dir {
            return None;
        }
        let engine = pattern.engine();
        let literals = || {
            engine.steps().iter().filter_map(|step| match step {
                Step::Literal(probes) => Some(&probes[..]),
                _ => None,
            })
        };
        let is_dot = |probe: &Probe| probe.value == b'.';
        let can_occur = |probe: &Probe| is_dot(probe) || is_short_name_byte(probe.value);
        // A generated name has one dot at most, with a digit before it and up to three bytes after.
        let before_dots =
            || literals().flat_map(|probes| probes.windows(2)).filter(|pair| is_dot(&pair[1]));
        let long_extension = |probes: &[Probe]| probes.iter().rev().skip(4).any(is_dot);
        let possible = engine.shortest() <= 12
            && pattern.as_str().is_ascii()
            && literals().flatten().all(can_occur)
            && !literals().any(long_extension)
            && before_dots().all(|pair| pair[0].value.is_ascii_digit());
        let extension = match engine.steps().last() {
            Some(Step::Literal(probes)) if probes.iter().any(is_dot) => {
                Some(Extension::of(&probes.iter().map(|probe| probe.value).collect::<Vec<_>>()))
            }
            _ => None,
        };
        Some(ShortNameTest {
            pattern: pattern.clone(),
            possible,
            fixes_tail: before_dots().next().is_some(),
            extension,
        })
    }

    pub fn can_match_generated(&self, mode: ShortNames) -> bool {
        match mode {
            ShortNames::Ignore | ShortNames::Reported => false,
            ShortNames::Emulate => self.possible && !self.fixes_tail,
            ShortNames::Replay => self.possible,
        }
    }

    /// Moves out of `missed` the files that match by their short name, and marks them.
    pub fn take(
        &self,
        mode: ShortNames,
        files: &mut Candidates<'_>,
        replayed: &[Option<ShortName>],
        missed: &mut Matches,
    ) {
        let generate = self.can_match_generated(mode);
        if mode == ShortNames::Ignore || !(generate || files.entries.reports_short_names()) {
            return;
        }
        missed.retain(|index| {
            let (entry, row) = (files.entries.entry(index), files.row(index));
            let generated = match entry.short_name() {
                None if generate && mode == ShortNames::Emulate => self.emulate(entry.name_bytes()),
                None if generate => replayed.get(row).copied().flatten(),
                _ => None,
            };
            let short_name = entry.short_name().or(generated.as_ref().map(ShortName::as_ref));
            let Some(taken) = short_name.filter(|name| self.pattern.is_match(name)) else {
                return true;
            };
            files.short_names.insert(row, taken.into());
            false
        });
    }

    /// The candidates of `name`, unless it is plain that none can match.
    #[inline]
    fn family(&self, name: &[u8]) -> Option<Family> {
        let may_match =
            self.possible && self.extension.is_none_or(|wanted| wanted == Extension::of(name));
        if may_match { Family::of(name) } else { None }
    }

    /// The first candidate, if all four match.
    #[inline]
    fn emulate(&self, name: &[u8]) -> Option<ShortName> {
        let family = self.family(name)?.leading(name);
        (1..=4).all(|tail| self.pattern.is_match(family.numbered(tail))).then(|| family.numbered(1))
    }

    /// A short name that the entry has or might have on Windows, and that matches.
    pub fn possible_match(&self, entry: EntryRef<'_>) -> Option<String> {
        if let Some(reported) = entry.short_name() {
            return self
                .pattern
                .is_match(reported)
                .then(|| String::from_utf8_lossy(reported).into());
        }
        let family = self.family(entry.name_bytes())?;
        // Those with a one-digit tail. A longer one takes nine other files with the same hash.
        let mut likely =
            short_name::candidates(entry.name_bytes()).take(family.plain_tails().count() + 9);
        likely.find(|candidate| self.pattern.is_match(candidate)).map(|found| found.to_string())
    }
}

/// The short name, by row, of each entry for which the lister gave none.
pub(super) fn replay(folder: &Listing) -> Vec<Option<ShortName>> {
    let mut given = short_name::Folder::default();
    for entry in folder.iter() {
        given.reserve(entry.name_bytes());
        given.reserve(entry.short_name().unwrap_or_default());
    }
    let mut rows: Vec<_> =
        (0..folder.len()).filter(|&row| folder.entry(row).short_name().is_none()).collect();
    Sorter::new(&SortOrder::name(Collation::Ntfs)).sort(folder, &mut rows);
    let mut short_names = vec![None; folder.len()];
    let mut previous = None;
    for some in rows.chunks(256) {
        folder.names().warm(some.iter().copied());
        for &row in some {
            // An entry that was listed twice was created once.
            let twin = previous.replace(row).filter(|&twin| folder.name(twin) == folder.name(row));
            short_names[row] =
                twin.map_or_else(|| given.create(folder.name(row)), |twin| short_names[twin]);
        }
    }
    short_names
}
