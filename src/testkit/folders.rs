//! Folders whose names compete for short names and tie in sort orders, and patterns for them.

use std::collections::HashSet;
use std::time::{Duration, SystemTime};

use proptest::collection::vec;
use proptest::prelude::*;

use super::dice::{Dice, dice};
use super::names::{any_name, fragment, spoil};
use super::pieces::escaped;
use crate::{Case, Entry, EntryKind, Listing, Pattern, Syntax, oracle};

#[rustfmt::skip]
const STEMS: &[&str] = &[
    "ITEM", "item", "ITEM_OFFER", "IT EM", "report", "Report one", "report two", "REPORT~1",
    "report~2", "a", "a b", "$$", ".a", "..", "m[1]", "x.y", "côte", "co\u{302}te", "co-te", "Maße",
    "Masse", "中文", "😀", "Ａ", "sales_by_region_and_month_2024",
];

#[rustfmt::skip]
const SUFFIXES: &[&str] = &[
    "", "", "", "", "1", "2", "01", "10", "_2024", "-", "'", " ", "S", "²", "\u{301}", "\u{AD}",
    "_final", "9999999999999999999", "10000000000000000000", "\u{FFFD}",
];

const EXTENSIONS: &[&str] = &[
    ".csv", ".csv", ".CSV", ".csvx", ".csvx", ".c sv", ".xls", ".xlsx", ".c", ".é", ".+", ".", "",
];

/// One folder, and patterns that take some of its files.
#[derive(Clone, Debug)]
pub struct Inbox {
    /// Entries of all known kinds, with different names, each with a size and a time, and some with
    /// a short name. Sizes and times often tie.
    pub entries: Vec<Entry>,
    /// At least one, in all syntaxes. Many of those in [`Syntax::Dir`] are made from short names.
    pub patterns: Vec<Pattern>,
}

impl Inbox {
    /// The entries as a listing.
    pub fn listing(&self) -> Listing {
        self.entries.iter().cloned().collect()
    }
}

/// Inboxes of up to about `entries` entries and `patterns` patterns.
pub fn inboxes(entries: usize, patterns: usize) -> impl Strategy<Value = Inbox> {
    let throws = (dice(), vec(dice(), 0..=entries), vec(dice(), 1..=patterns.max(1)));
    throws.prop_map(|(mut dice, entries, patterns)| {
        let stems: Vec<_> = (0..dice.within(1..=6)).map(|_| *dice.pick(STEMS)).collect();
        let (is_plain, reports_short_names) = (dice.one_in(3), dice.one_in(3));
        let mut seen = HashSet::new();
        let entries = entries.into_iter().filter_map(|mut dice| {
            let name = name(&stems, &mut dice);
            (is_entry_name(&name) && seen.insert(name.clone()))
                .then(|| entry(&name, is_plain, reports_short_names, &mut dice))
        });
        let pattern = |mut dice: Dice| pattern_near(&name(&stems, &mut dice), &mut dice);
        Inbox { entries: entries.collect(), patterns: patterns.into_iter().map(pattern).collect() }
    })
}

/// Whether a lister may give this name.
pub(crate) fn is_entry_name(name: &[u8]) -> bool {
    !matches!(name, b"" | b"." | b"..") && !name.contains(&b'/')
}

fn name(stems: &[&str], dice: &mut Dice) -> Vec<u8> {
    let mut name = dice.pick(stems).as_bytes().to_vec();
    for _ in 0..dice.below(3) {
        name.extend(if dice.one_in(6) { fragment(dice) } else { dice.pick(SUFFIXES).as_bytes() });
    }
    name.extend(dice.pick(EXTENSIONS).bytes());
    match dice.below(16) {
        0 => name = any_name(dice).0,
        1..4 => spoil(&mut name, dice),
        _ => {}
    }
    name
}

fn entry(name: &[u8], is_plain: bool, reports_short_names: bool, dice: &mut Dice) -> Entry {
    let odd_kinds = [EntryKind::Folder, EntryKind::Other, EntryKind::DanglingLink];
    let kind = if !is_plain && dice.one_in(8) { *dice.pick(&odd_kinds) } else { EntryKind::File };
    // Windows keeps times in steps of 100 ns.
    let offset = Duration::from_nanos(*dice.pick(&[0, 100, 1_000_000_000, 1 << 60]) / 100 * 100);
    let epoch = SystemTime::UNIX_EPOCH;
    let entry = Entry::new(name, kind)
        .hidden(!is_plain && dice.one_in(8))
        .size(*dice.pick(&[0, 1, 255, 256, 1 << 32, u64::MAX]))
        .modified(if dice.one_in(4) { epoch - offset } else { epoch + offset });
    if !reports_short_names || dice.one_in(2) {
        return entry;
    }
    // Tools can give a file any short name, or take it away.
    entry.short_name(match dice.below(6) {
        0 => String::new(),
        1 => "OTHER.CSV".into(),
        _ => some_candidate(name, dice).unwrap_or_default(),
    })
}

fn some_candidate(name: &[u8], dice: &mut Dice) -> Option<String> {
    oracle::candidates(name).nth(*dice.pick(&[0, 0, 0, 0, 1, 2, 3, 4, 4, 5]))
}

/// `name`, or one of its short names, with parts of it turned into wildcards.
fn pattern_near(name: &[u8], dice: &mut Dice) -> Pattern {
    let others = [Syntax::Nt, Syntax::Glob, Syntax::Regex];
    let syntax = if dice.one_in(3) { *dice.pick(&others) } else { Syntax::Dir };
    let short_name = some_candidate(name, dice).filter(|_| syntax == Syntax::Dir && dice.one_in(2));
    let model = short_name.unwrap_or_else(|| String::from_utf8_lossy(name).into_owned());
    let model: Vec<char> = model.chars().filter(|c| !matches!(c, '/' | '\\')).take(40).collect();
    let (runs, ones): (&[&str], &[&str]) = match syntax {
        Syntax::Dir | Syntax::Nt => (&["*", "*", "*", "*", "<", "*.*"], &["?", "?", ">", "\""]),
        Syntax::Glob => (&["*"], &["?", "[!a]", "{a,I,r,.}"]),
        Syntax::Template => (&["*"], &["?"]),
        Syntax::Regex => (&[".*", "(.+)"], &[".", "[^a]", "(?:a|I|r)?"]),
    };
    let (mut text, mut rest) = (String::new(), &model[..]);
    let mut keep = !dice.one_in(3);
    while !rest.is_empty() {
        let to_extension = rest.iter().rposition(|&c| c == '.').filter(|_| !keep && dice.one_in(2));
        let (part, after) =
            rest.split_at(to_extension.unwrap_or(dice.within(1..=9).min(rest.len())));
        text += &match keep {
            true => escaped(&String::from_iter(part), syntax),
            false if dice.one_in(4) => dice.pick(ones).repeat(part.len()),
            false => dice.pick(runs).to_string(),
        };
        (rest, keep) = (after, to_extension.is_some() || !keep);
    }
    let any_case = *dice.pick(&[Case::Sensitive, Case::Insensitive]);
    let case = if dice.one_in(4) { any_case } else { syntax.default_case() };
    Pattern::builder(syntax, text).case(case).build().expect("every special character is escaped")
}
