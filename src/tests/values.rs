//! Templates, path patterns and conditions give the oracle's answers.

use std::time::{Duration, UNIX_EPOCH};

use fastrand::Rng;
use proptest::prelude::*;

use crate::oracle::{self, Matcher, NamedValues, PathMatcher};
use crate::pattern::NameFilter;
use crate::testkit::{Trial, seeded, trials};
use crate::value::Cells;
use crate::value::Resolve;
use crate::{Case, Condition, Listing, PathPattern, Pattern, Syntax, Values, time_zone};

/// A piece of a pattern, and texts that it takes or nearly takes, with spaces between them.
type Piece = (&'static str, &'static str);

const ANY_TEXT: &str = " a a_b x_1 é 12 _ . k 20270101";
const PLAIN: &[Piece] = &[
    ("_", "_"),
    ("_", "_"),
    ("_v", "_v _V"),
    ("_final_export_", "_final_export_ _final_exporT_"),
    (".csv", ".csv .CSV .cſv"),
    ("k", "k K \u{212a}"),
    ("é", "é É"),
    ("1", "1"),
    ("\u{fffd}", "\u{fffd}"),
    ("*", ANY_TEXT),
    ("*", ANY_TEXT),
    ("?", "a é 1 _"),
];
const VALUES: &[Piece] = &[
    ("{a}", ANY_TEXT),
    ("{b}", ANY_TEXT),
    ("{c}", ANY_TEXT),
    ("{n:int}", "0 7 007 123456789 18446744073709551615 18446744073709551616"),
    ("{m:int}", "1 12 1234567 12345678 000000000000000000000001"),
    ("{d:%Y%m%d}", "20270101 20280229 20270229 20271301 00000101 99991231 20270431 21000229"),
    ("{d:%Y}", "2027 2028"),
    ("{d:%d.%m.%y}", "01.01.27 29.02.28 31.12.69 00.01.27 01.01.68"),
    ("{d:%Y%j}", "2027001 2028060 2027366 2028366 2027000"),
    ("{e:%-d-%b-%Y}", "1-Jan-2027 31-DEC-2027 31-apr-2027 07-may-2027"),
    ("{e:%B%Y}", "May2027 september2027 Sep2027"),
    ("{f:%FT%H%M}", "2027-01-01T0000 2027-01-01T2359 2027-01-01T2400"),
    ("{t:%H%M%S}", "000000 235959 235960 126000"),
    ("{t:%T.%f}", "23:59:59.5 00:00:00.000000001"),
    ("{{", "{"),
];
const TEMPLATE_LEVELS: &[Piece] = &[
    ("/", "/"),
    ("/", "/"),
    ("/**/", "/ /a/ /a/12/ /2027/ /20270101/2028/"),
    ("{p:%Y/%m/%d}", "2027/01/31 2027/02/31 2028/02/29 2027/13/01"),
    ("{q:%d/%m}/{q:%Y}", "29/02/2028 29/02/2027 30/02/2028"),
];
const GLOB_LEVELS: &[Piece] = &[
    ("/", "/"),
    ("/", "/"),
    ("/", "/"),
    ("/**/", "/ /a/ /a/b/ /_/k/"),
    ("/**", "/a /a/b"),
    ("**/", " a/ k/_/"),
    ("{a/b,c}", "a/b c a"),
    ("{,a/}", " a/"),
    ("{.,a}", ". a"),
    ("{a,b*}", "a b bb b/"),
    ("{*,k/**/k}", "a k/k k/a/k"),
    ("{a,{b,é}k}", "a bk ÉK"),
    ("[!a]", "a b / é"),
    ("[a-é]", "b é ü É"),
    ("[./]", ". /"),
    ("[*]", "* a"),
    (r"\{", "{"),
];

/// The text of a pattern, and names near those that it takes.
fn trial(tables: &[&[Piece]], rng: &mut Rng) -> (String, Case, Vec<Vec<u8>>) {
    let most = if rng.u8(..20) == 0 { 30 } else { 8 };
    let count = rng.usize(1..most);
    let piece = |_| {
        let table = tables[rng.usize(..tables.len())];
        table[rng.usize(..table.len())]
    };
    let pieces: Vec<Piece> = (0..count).map(piece).collect();
    let case = if rng.bool() { Case::Sensitive } else { Case::Insensitive };
    let name = |_| {
        let texts = pieces.iter().map(|piece| piece.1.split(' ').collect::<Vec<_>>());
        let texts = texts.map(|texts| texts[if rng.bool() { 0 } else { rng.usize(..texts.len()) }]);
        let mut name = texts.collect::<String>().into_bytes();
        let at = rng.usize(..=name.len());
        match rng.u8(..12) {
            0 => name.insert(at, b"\xff\xc3/1_"[rng.usize(..5)]),
            1 if at < name.len() => _ = name.remove(at),
            2 => _ = name.splice(at..at, b"x_".repeat(rng.usize(..70))),
            _ => {}
        }
        name
    };
    let names = (0..24).map(name).collect();
    (pieces.iter().map(|piece| piece.0).collect(), case, names)
}

fn named(values: Values) -> NamedValues {
    values.iter().map(|(name, value)| (name.into(), value.clone())).collect()
}

fn check_path_pattern(syntax: Syntax, tables: &[&[Piece]], seed: u64) -> Result<(), TestCaseError> {
    let (text, case, paths) = trial(tables, &mut Rng::with_seed(seed));
    let pattern = PathPattern::builder(syntax, &text).case(case).build();
    let oracle = PathMatcher::new(syntax, &text, case);
    prop_assert_eq!(pattern.is_ok(), oracle.is_some(), "{}: {:?}", text, pattern);
    let (Ok(pattern), Some(oracle)) = (pattern, oracle) else { return Ok(()) };
    let matches = pattern.matches(&paths.iter().collect::<Listing>());
    for (row, path) in paths.iter().enumerate() {
        let expected = oracle.values(path);
        let case = (&pattern, path.escape_ascii().to_string());
        let answers = [pattern.is_match(path), matches.contains(row)];
        prop_assert_eq!(answers, [expected.is_some(); 2], "{:?}", case);
        prop_assert_eq!(&pattern.values(path).map(named), &expected, "{:?}", case);
        prop_assert_eq!(walk(&pattern, path, usize::MAX), expected, "walked: {:?}", case);
        let expected = oracle.values_through_links(path, |folder| folder == row % 3);
        prop_assert_eq!(walk(&pattern, path, row % 3), expected, "link {}: {:?}", row % 3, case);
    }
    Ok(())
}

/// The values of `path` as a walk finds them, if the folder number `link` is a link.
fn walk(pattern: &PathPattern, path: &[u8], link: usize) -> Option<NamedValues> {
    let mut names = path.split(|&byte| byte == b'/');
    let file = names.next_back()?;
    let mut at = pattern.start();
    for (number, folder) in names.enumerate() {
        let is_wanted = (pattern.folder_patterns(&at))
            .is_none_or(|levels| levels.iter().any(|level| level.is_match(folder)));
        at = is_wanted.then(|| pattern.enter(&at, folder, number == link))?;
    }
    let mut cells = Cells::default();
    let matches = pattern.file_filters(&at).any(|(filter, above)| {
        filter.pattern.is_match(file) && filter.read_values(file, above, &mut cells).is_ok()
    });
    assert!(matches || !pattern.covers_all(&at));
    matches.then(|| named(Values::decode(pattern.value_types(), |index| cells.get(index))))
}

/// The properties would hold in vain if nearly all patterns were refused, or nothing matched.
#[test]
fn trials_reach_matches_and_misses() {
    let sorts = [
        (Syntax::Template, &[PLAIN, VALUES][..]),
        (Syntax::Template, &[PLAIN, VALUES, TEMPLATE_LEVELS]),
        (Syntax::Glob, &[PLAIN, GLOB_LEVELS]),
    ];
    for (syntax, tables) in sorts {
        let mut answers = Vec::new();
        for seed in 0..100 {
            let (text, case, names) = trial(tables, &mut Rng::with_seed(seed));
            let pattern = PathPattern::builder(syntax, text).case(case).build();
            answers
                .extend(pattern.iter().flat_map(|it| names.iter().map(|name| it.is_match(name))));
        }
        let matches = answers.iter().filter(|matched| **matched).count();
        let misses = answers.len() - matches;
        assert!(matches.min(misses) > 150, "{syntax:?}: {matches} matches, {misses} misses");
    }
}

const DATE_POINTS: &str = "today|yesterday|tomorrow|now|1 day ago|3 days ago|2 weeks ago|\
    1 month ago|in 2 days|last month|this year|next month|5 hours ago|90 minutes ago|2027|2027-03|\
    2027-03-28|20270327|2027-03-28 02:00|2027-03-27T23:00:00";
/// Templates, the names that they are tried on, and points for their conditions.
const TYPED: &[(&str, &str, &str)] = &[
    ("{x:int}", "0 1 2 5 6 255 256 18446744073709551615", "0|2|5|256|18446744073709551615"),
    ("{x:%H%M%S}", "000000 055959 060000 060059 060100 235959", "00:00|06:00|06:00:00|23:59"),
    ("{x:%Y}", "2026 2027 2028", DATE_POINTS),
    ("{x:%Y/%m}", "2026/12 2027/02 2027/03 2027/04", DATE_POINTS),
    (
        "{x:%Y/%m/%d}",
        "2026/12/31 2027/02/28 2027/03/26 2027/03/27 2027/03/28 2027/03/29",
        DATE_POINTS,
    ),
    ("{x:%d/%m/%Y}", "28/02/2027 27/03/2027 28/03/2027 28/03/2026", DATE_POINTS),
    ("{x:%Y/%j/%H/%M}", "2027/086/23/00 2027/087/00/00 2027/087/02/00 2027/087/02/01", DATE_POINTS),
];

fn condition(points: &str, rng: &mut Rng) -> Condition {
    let forms = [
        "A",
        "A",
        "at least A",
        "at most A",
        "more than A",
        "<A",
        ">= A",
        "since A",
        "until A",
        "after A",
        "before A",
        "A to B",
        "from A to B",
        "between A and B",
        "[A, B]",
        "[A to B, after B]",
    ];
    let points: Vec<&str> = points.split('|').collect();
    let mut pick = |options: &[&str]| options[rng.usize(..options.len())].to_owned();
    pick(&forms).replace('A', &pick(&points)).replace('B', &pick(&points)).parse().unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn templates(seed: u64) {
        let (text, case, names) = trial(&[PLAIN, VALUES], &mut Rng::with_seed(seed));
        let pattern = Pattern::builder(Syntax::Template, &text).case(case).build();
        let oracle = Matcher::new(Syntax::Template, &text, case);
        prop_assert_eq!(pattern.is_ok(), oracle.is_some(), "{}: {:?}", text, pattern);
        let (Ok(pattern), Some(oracle)) = (pattern, oracle) else { return Ok(()) };
        let matches = pattern.matches(&names.iter().collect::<Listing>());
        for (row, name) in names.iter().enumerate() {
            let expected = oracle.values(name);
            let case = (&pattern, name.escape_ascii().to_string());
            let answers = [pattern.is_match(name), matches.contains(row), pattern.captures(name).is_some()];
            prop_assert_eq!(answers, [expected.is_some(); 3], "{:?}", case);
            prop_assert_eq!(pattern.values(name).map(named), expected, "{:?}", case);
        }
    }

    /// The strategy that other crates get.
    #[test]
    fn template_trials(trial in trials(Syntax::Template)) {
        let matches = trial.pattern().matches(&trial.names.iter().take(20).collect());
        let trial = Trial { names: trial.names.into_iter().take(20).collect(), ..trial };
        prop_assert!((0..).zip(trial.expected()).all(|(row, it)| matches.contains(row) == it));
    }

    #[test]
    fn path_templates(seed: u64) {
        check_path_pattern(Syntax::Template, &[PLAIN, VALUES, TEMPLATE_LEVELS], seed)?;
    }

    #[test]
    fn path_globs(seed: u64) {
        check_path_pattern(Syntax::Glob, &[PLAIN, GLOB_LEVELS], seed)?;
    }

    /// Sorting and grouping see only cells.
    #[test]
    fn cells_compare_as_their_values_do(seed: u64) {
        let (text, _, names) = trial(&[PLAIN, VALUES], &mut Rng::with_seed(seed));
        let Ok(pattern) = Pattern::template(text) else { return Ok(()) };
        let filter = NameFilter::from(pattern.clone());
        let mut cells = Cells::default();
        for (index, (label, _)) in filter.value_types().iter().enumerate() {
            let read = |name: &Vec<u8>| {
                let value = pattern.values(name)?.get(label)?.clone();
                filter.read_values(name, &Cells::default(), &mut cells).ok()?;
                Some((value, cells.get(index).to_vec()))
            };
            let read: Vec<_> = names.iter().filter_map(read).collect();
            for pair in read.windows(2) {
                prop_assert_eq!(pair[0].0.cmp(&pair[1].0), pair[0].1.cmp(&pair[1].1));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// The runs lie around 28 March 2027, when the clocks change in Zurich.
    #[test]
    fn conditions(seed: u64, minutes in 0..6 * 24 * 60u64) {
        let mut rng = Rng::with_seed(seed);
        let (template, paths, points) = TYPED[rng.usize(..TYPED.len())];
        let condition = condition(points, &mut rng);
        let now = UNIX_EPOCH + Duration::from_secs(1_806_019_200 + 60 * minutes);
        let zone = time_zone(["Europe/Zurich", "Pacific/Auckland", "UTC"][rng.usize(..3)])?;
        let pattern = PathPattern::template(format!("{template}/*"))?;
        let of = pattern.value_types()[0].1;
        let Ok(allowed) = condition.resolve("x", of, now, Some(&zone)) else {
            prop_assert!(condition.check("x", of, true).is_err());
            return Ok(());
        };
        for path in paths.split(' ') {
            let value = pattern.values(format!("{path}/file")).unwrap().get("x").unwrap().clone();
            let expected = oracle::meets(&condition, &value, of, now, &zone).unwrap();
            let mut at = pattern.start();
            let mut could_be = true;
            for folder in path.split('/') {
                prop_assert!(could_be || !expected, "{} prunes {}", condition, path);
                at = pattern.enter(&at, folder.as_bytes(), false);
                could_be = pattern.could_satisfy(&at, |cells| allowed.could_contain(cells, 0));
            }
            prop_assert_eq!(could_be, expected, "{} ({}) on {}", condition, allowed, value);
        }
    }
}
