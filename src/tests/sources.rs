//! A strategy for sources with any mix of settings, made to fit the trees of `disks.rs`.

use proptest::collection::vec;
use proptest::prelude::*;

use super::disks::AGES;
use super::queries::{COLLATIONS, MODES};
use super::settings::{Preset, Setting, Source};
use crate::Identity;
use crate::oracle::{Direction, Key, Marker};
use crate::testkit::dice::{Dice, dice};

#[rustfmt::skip]
const ROOTS: &[&str] = &[
    "in", "in", "in", "in", "in", "in", "in", "in", "./in", "in/", "alias", "in/a", "alias/a", "in/a",
    "out", "in", "in", "./in", "alias", "in/a", "out", "in/1", "in/link",
];

#[rustfmt::skip]
const FILE_NAMES: &[&str] = &[
    "*", "*", "*", "*.csv", "*.csv", "EU*", "EU*", "US_?.*", "*_1.*", "EU_X*.csv", "EU_1.csv", "eu_1.csv", "a",
];

#[rustfmt::skip]
const NAME_PATTERNS: &[&str] = &[
    "glob:*", "glob:*.csv", "glob:EU*", "glob:EU_*", "glob:EU_X_*", "glob:{EU,US}_*", "dir:*.csv", "dir:eu*",
    "dir:*~1.*", "dir:*_1.*", "glob:zü*", "glob:zu\u{308}_*", "regex:EU_[0-9]+.*", "glob:*.{hdr,dtl}",
];

#[rustfmt::skip]
const PATH_PATTERNS: &[&str] = &[
    "glob:**/*", "glob:**/*.csv", "glob:*/*", "glob:*/EU*", "glob:*/*/*", "glob:a/*", "glob:a/**",
    "glob:tmp/**", "glob:**/tmp/**", "glob:{a,b,1}/**/EU_*", "glob:{.,a/b}/*", "glob:link/*",
    "glob:link/**", "glob:**/link/*", "glob:zü/*", "glob:zu\u{308}/**", "glob:**/a/*.csv",
];

/// Each of these lists reads the same values.
#[rustfmt::skip]
const TEMPLATES: &[&[&str]] = &[
    &["template:{region}_{n:int}.*", "template:{region}_{n:int}.*", "template:**/{region}_{n:int}.*",
      "template:{region}_X_{n:int}.csv", "template:{n:int}/{region}_*", "template:{region}/*_{n:int}.*"],
    &["template:*_{n:int}.*", "template:EU_{n:int}.*", "template:**/{n:int}/**", "template:{n:int}/*"],
    &["template:{day:%Y/%m/%d}/*", "template:*_{day:%Y%m%d}.*", "template:**/*_{day:%Y%m%d}.*"],
    &["regex:(?<region>[A-Z]*).*", "regex:(?<region>..)_.*csv"],
];

#[rustfmt::skip]
const CONDITIONS: &[(&str, &str)] = &[
    ("n", "at least 2"), ("n", "1 to 3"), ("n", "[1, 10]"), ("region", "EU"), ("region", "[US, zü, a]"),
    ("day", "yesterday"), ("day", "since today"), ("day", "2 days ago to yesterday"),
];

const GROUPS: &[&[&str]] = &[&[], &["n"], &["region"], &["region", "n"], &["day"]];
const PARTNERS: &[&[&str]] =
    &[&["*.hdr", "*.dtl"], &["*.csv"], &["EU*", "US*"], &["*/*"], &["zü*"]];

/// Sources that build. A setting that names a value which the patterns lack is dropped.
/// Those for a tangled tree mostly follow links, and have rules about folders.
pub fn sources(is_tangled: bool) -> impl Strategy<Value = Source> {
    (dice(), vec(dice(), 0..4), vec(dice(), 0..7)).prop_map(move |(mut dice, patterns, rules)| {
        let mut source = Source { preset: preset(&mut dice), settings: Vec::new() };
        let templates = dice.one_in(2).then(|| *dice.pick(TEMPLATES));
        let patterns = patterns.into_iter().map(|mut dice| pattern(templates, &mut dice));
        let form = dice.one_in(4).then_some(Setting::NormalizeUnicode);
        let tree = [Setting::Recursive, Setting::FollowLinks].into_iter();
        let tree = tree.filter(|_| dice.one_in(3) != is_tangled);
        source.settings.extend(patterns.chain(form).chain(tree));
        for mut dice in rules {
            source.settings.push(match dice.below(if is_tangled { 4 } else { 20 }) {
                0 => folder_rule(&mut dice),
                _ => rule(templates.is_some(), &mut dice),
            });
            if source.plan().is_err() {
                source.settings.pop();
            }
        }
        source
    })
}

fn preset(dice: &mut Dice) -> Preset {
    let names = ["EU", "EU", "EU_X", "eu_", "US", "zü", "zu\u{308}", "E"];
    match dice.below(5) {
        0 => Preset::FileGroup(
            dice.pick::<&str>(ROOTS),
            dice.pick::<&str>(&names),
            dice.pick::<&str>(&[".csv", ".*"]),
        ),
        1 => {
            let parts =
                (0..dice.within(1..=4)).map(|_| (*dice.pick(ROOTS), *dice.pick(FILE_NAMES)));
            Preset::MultiFlatFile(parts.collect())
        }
        _ => Preset::Selector(dice.pick::<&str>(ROOTS)),
    }
}

fn pattern(templates: Option<&[&'static str]>, dice: &mut Dice) -> Setting {
    let plain = *dice.pick(&[NAME_PATTERNS, PATH_PATTERNS]);
    match dice.below(10) {
        0 => Setting::Require(dice.pick::<&str>(plain)),
        1 => Setting::Require(dice.pick::<&str>(templates.unwrap_or(plain))),
        _ => Setting::Include(dice.pick::<&str>(templates.unwrap_or(plain))),
    }
}

fn folder_rule(dice: &mut Dice) -> Setting {
    match dice.below(4) {
        0 => Setting::MaxDepth(dice.below(4)),
        _ => Setting::Exclude(dice.pick::<&str>(PATH_PATTERNS)),
    }
}

fn rule(has_values: bool, dice: &mut Dice) -> Setting {
    let seconds = *dice.pick(AGES);
    let per = if has_values { *dice.pick(GROUPS) } else { &[] };
    match dice.below(if has_values { 46 } else { 34 }) {
        0..3 => Setting::ShortNames(*dice.pick(MODES)),
        3 => Setting::MinSize(dice.within(1..=3) as u64),
        4 => Setting::Exclude(dice.pick::<&str>(NAME_PATTERNS)),
        5 => folder_rule(dice),
        6 | 7 => Setting::SkipTemporary,
        8 => Setting::KeepNameIf,
        9 => Setting::SkipHidden(!dice.one_in(4)),

        11 => Setting::MaxSize(dice.below(3) as u64),
        12 => Setting::ModifiedSince(seconds),
        13 => Setting::ModifiedBefore(seconds),
        14 => Setting::MaxAge(seconds.unsigned_abs()),
        15 => Setting::KeepIf,
        16 => Setting::KeepAmong,
        17 | 34 => Setting::Latest(keys(has_values, dice), per),
        18 | 19 => Setting::MinAge(seconds.unsigned_abs()),
        20..23 => Setting::DoneMarker(marker(dice)),
        23 | 35 | 36 => Setting::Together(dice.pick::<&[&str]>(PARTNERS), per),
        10 | 24 | 25 => Setting::StopAtWaiting,
        26 => Setting::ExpectCount(dice.below(3), *dice.pick(&[2, 5, usize::MAX])),
        27 | 28 => Setting::Identity(identity(dice)),
        29..32 | 37 => Setting::Sort(keys(has_values, dice)),
        32 | 33 => Setting::Limit(dice.below(6)),
        38..41 => Setting::Sequence("n"),
        _ => {
            let (name, condition) = *dice.pick(CONDITIONS);
            Setting::Where(name, condition)
        }
    }
}

fn keys(has_values: bool, dice: &mut Dice) -> Vec<(Key, Direction)> {
    let key = |_| {
        let key = match dice.below(if has_values { 7 } else { 4 }) {
            0 => Key::Size,
            1 => Key::Modified,
            2 | 3 => Key::Name(*dice.pick(COLLATIONS)),
            _ => Key::Value(dice.pick::<&str>(&["n", "n", "region", "day"])),
        };
        (key, *dice.pick(&[Direction::Ascending, Direction::Descending]))
    };
    let mut keys = Vec::from([0, 1].map(key));
    keys.truncate(dice.within(1..=2));
    keys
}

fn marker(dice: &mut Dice) -> Marker {
    match dice.below(5) {
        0 => Marker::Appended(".done".into()),
        1 => Marker::ReplacingExtension(".done".into()),
        2 => Marker::Either(".done".into()),
        3 => Marker::Either("_SUCCESS".into()),
        _ => Marker::Folder("_SUCCESS".into()),
    }
}

fn identity(dice: &mut Dice) -> Identity {
    let each = [Identity::FOLDER, Identity::NAME, Identity::SIZE, Identity::MODIFIED];
    *dice.pick(&each) | *dice.pick(&each) | *dice.pick(&each)
}
