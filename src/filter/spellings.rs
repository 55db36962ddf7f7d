//! The other names that an entry can be matched by: its composed form and its 8.3 short name.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::listing::{EntryKind, EntryRef, Listing, Matches};
use crate::normal_form::{maybe_decomposed, nfc};
use crate::order::{Collation, sorted_once_each};
use crate::pattern::Pattern;
use crate::plan::ShortNames;
use crate::short_name::{self, Family, ShortName};

/// Other names for some entries. They are a listing, so that patterns run over them as over any.
#[derive(Default)]
pub(crate) struct Spellings {
    pub names: Listing,
    /// The index of the entry that each name stands for.
    pub of: Vec<usize>,
}

/// Where the short names of a folder's entries come from.
#[derive(Clone, Copy)]
pub(crate) struct ShortNameSource<'s> {
    /// `Reported` if no generated name could match.
    pub mode: ShortNames,
    /// By row, if the mode is `Replay`.
    pub replayed: &'s [Option<ShortName>],
}

impl ShortNameSource<'_> {
    /// Calls `read` with the short name of the entry at `row`, if it has one. Under `Emulate` that
    /// is its first candidate.
    #[inline]
    pub(super) fn with_short_name<T>(
        &self,
        entry: EntryRef<'_>,
        row: usize,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Option<T> {
        let name = entry.name_bytes();
        let generated = match (self.mode, entry.short_name()) {
            (ShortNames::Ignore, _) | (_, Some([])) | (ShortNames::Reported, None) => return None,
            (_, Some(reported)) => return Some(read(reported)),
            (ShortNames::Emulate, None) => Family::of(name)?.leading(name).numbered(1),
            (ShortNames::Replay, None) => (*self.replayed.get(row)?)?,
        };
        Some(read(generated.as_ref()))
    }

    /// Whether `pattern`, which matches the entry's `short` name, takes the entry for that. Under
    /// `Emulate` it has to match the next three candidates too.
    pub(super) fn confirms(&self, entry: EntryRef<'_>, short: &[u8], pattern: &Pattern) -> bool {
        if self.mode != ShortNames::Emulate || entry.short_name().is_some() {
            return true;
        }
        // They differ only in the digit that ends the stem.
        let digit = short.iter().rposition(|&byte| byte == b'.').unwrap_or(short.len()) - 1;
        let mut candidate = SmallVec::<u8, 16>::from(short);
        (b'2'..=b'4').all(|tail| {
            candidate[digit] = tail;
            pattern.is_match(&candidate)
        })
    }
}

impl Spellings {
    #[inline]
    pub fn add(&mut self, index: usize, name: impl AsRef<[u8]>) {
        self.names.push_name(name, EntryKind::File);
        self.of.push(index);
    }

    pub fn all(&self) -> Matches {
        Matches::all(self.of.len())
    }

    /// Adds the form NFC of each of `among` that isn't in it.
    pub fn add_composed(&mut self, entries: &Listing, among: &Matches) {
        for index in maybe_decomposed(entries, among).iter() {
            if let Cow::Owned(name) = nfc(entries.name(index)) {
                self.add(index, name);
            }
        }
    }

    /// Adds the short name of each of `among` that has one. The names for which
    /// `is_worth_making` is false may be left out.
    pub fn add_short_names(
        &mut self,
        (entries, among): (&Listing, &Matches),
        row_of: impl Fn(usize) -> usize,
        source: ShortNameSource<'_>,
        is_worth_making: impl Fn(&[u8]) -> bool,
    ) {
        let generates = matches!(source.mode, ShortNames::Emulate | ShortNames::Replay);
        if source.mode == ShortNames::Ignore || !(generates || entries.reports_short_names()) {
            return;
        }
        // Most names fail on their extension, so that test gets a tight loop of its own.
        let mut among = among.clone();
        if generates && !entries.reports_short_names() {
            among.retain(|index| is_worth_making(entries.name(index)));
        }
        among.iter().for_each(|index| {
            source
                .with_short_name(entries.entry(index), row_of(index), |name| self.add(index, name));
        });
    }
}

/// The short name, by row, of each entry for which the lister gave none.
pub(crate) fn replay(folder: &Listing) -> Vec<Option<ShortName>> {
    let mut given = short_name::Folder::default();
    for entry in folder.iter() {
        given.reserve(entry.name_bytes());
        given.reserve(entry.short_name().unwrap_or_default());
    }
    let rows = (0..folder.len()).filter(|&row| folder.entry(row).short_name().is_none());
    // An entry that was listed twice was created once.
    let (rows, repeats) = sorted_once_each(folder, Collation::Ntfs, rows.collect());
    let mut short_names = vec![None; folder.len()];
    for some in rows.chunks(256) {
        folder.names().warm(some.iter().copied());
        some.iter().for_each(|&row| short_names[row] = given.create(folder.name(row)));
    }
    repeats.into_iter().for_each(|(repeat, first)| short_names[repeat] = short_names[first]);
    short_names
}
