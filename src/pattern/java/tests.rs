use std::assert_matches;
use std::ops::Range;

use regex::Regex;

use super::{Problem, Stretch, Translation, translate};

fn typed(text: &str) -> Stretch {
    Stretch { text: text.into(), literal: false }
}

fn literal(text: &str) -> Stretch {
    Stretch { text: text.into(), literal: true }
}

fn whole(text: &str) -> String {
    format!(r"\A(?:{text})\z")
}

fn translated(filter: &str) -> Translation {
    translate(&[typed(filter)], false).unwrap()
}

fn problem(stretches: &[Stretch]) -> Problem {
    translate(stretches, false).unwrap_err().problem
}

/// `None` if the answer needs an engine that this build lacks.
fn selects(translation: &Translation, name: &str) -> Option<bool> {
    let may_match = Regex::new(&whole(&translation.regular)).unwrap().is_match(name);
    match &translation.backtracking {
        None => Some(may_match),
        #[cfg(feature = "fancy-regex")]
        Some(text) => {
            let mut builder = fancy_regex::RegexBuilder::new(&whole(text));
            let exact =
                builder.optimize(false).backref_fold(translation.backref_fold).build().unwrap();
            Some(may_match && exact.is_match(name).unwrap())
        }
        #[cfg(not(feature = "fancy-regex"))]
        Some(_) => (!may_match).then_some(false),
    }
}

fn rows(table: &str) -> impl Iterator<Item = [&str; 4]> {
    table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

fn assert_row(filter: &str, name: &str, ignore_case: bool, expected: &str) {
    let answer = match translate(&[typed(filter)], ignore_case) {
        Ok(translation) => selects(&translation, name).map(|yes| if yes { "1" } else { "0" }),
        Err(rejection) if matches!(rejection.problem, Problem::Unsupported { .. }) => {
            Some("unsupported")
        }
        Err(_) => Some("error"),
    };
    assert_eq!(answer.unwrap_or(expected), expected, "{filter:?} on {name:?}");
}

#[test]
fn the_conformance_table_holds() {
    let table = include_str!("../../../tests/data/java-filters.tsv");
    for [filter, name, expected, needs] in rows(table) {
        assert_row(filter, name, false, expected);
        if expected != "error" {
            let backtracks = translated(filter).backtracking.is_some();
            assert_eq!(backtracks, needs == "backtracking", "{filter}");
        }
    }
}

#[test]
fn the_answers_recorded_from_java_hold() {
    let encoded = Regex::new("%([0-9A-F]{2})").unwrap();
    let character = |code: &regex::Captures<'_>| {
        char::from(u8::from_str_radix(&code[1], 16).unwrap()).to_string()
    };
    let table = include_str!("../../../tests/data/java-recorded.tsv");
    for [filter, name, ignore_case, expected] in rows(table) {
        let [filter, name] = [filter, name].map(|field| encoded.replace_all(field, character));
        assert_row(&filter, &name, ignore_case == "1", expected);
    }
}

#[test]
fn common_filters_come_out_plain() {
    for (filter, regular) in [
        ("", "(?s:.)*"),
        ("*.*", "(?s:.)*"),
        ("in/*_?.{a,b}", r"in/([^/]*)_([^/])\.(a|b)"),
        (r"regex:^a\d{4}\.csv$", r"a[0-9]{4}\.csv"),
        (r"regex:(?m)^a+$|(^b\Z)", "a+|(b)"),
    ] {
        let translation = translated(filter);
        assert_eq!((translation.regular.as_str(), translation.backtracking), (regular, None));
    }
}

#[test]
fn groups_keep_their_numbers_and_names() {
    let translation = translated(r"regex:(?!(?<no>x))(y){0}(?<year>\d+)(.)");
    let names = [None, Some("no"), None, Some("year"), None];
    let regular = Regex::new(&whole(&translation.regular)).unwrap();
    assert!(regular.capture_names().eq(names));
    assert_eq!(&regular.captures("2024a").unwrap()["year"], "2024");
    #[cfg(feature = "fancy-regex")]
    assert!(
        fancy_regex::Regex::new(&translation.backtracking.unwrap())
            .unwrap()
            .capture_names()
            .eq(names)
    );
}

#[test]
fn a_value_is_literal_wherever_it_stands() {
    for (before, value, after, selected, missed) in [
        ("", "regex:", "a", "regex:a", "a"),
        ("", "*.*", "", "*.*", "a.b"),
        ("*", "", ".*", "a.b", "a"),
        ("", "", "", "", "a"),
        ("*", "", "*", "a\n", "a/b"),
        ("{x,", "a,b}", "}", "a,b}", "a"),
        ("[", "!a-c]", "]", "-", "b"),
        ("[", "", "!a]", "!", "b"),
        ("[", "a", "-]", "-", "b"),
        (r"\", "*", "", "*", "a"),
        ("regex:", "a.(", "", "a.(", "ab("),
        ("regex:", "ab", "{2}", "abab", "abb"),
        ("regex:a", "{2}", "", "a{2}", "aa"),
        ("regex:a", "", "*", "a", "aa"),
        ("regex:a+", "", "+a", "aa", "a"),
        ("regex:(", "?i", ")a", "?ia", "A"),
        (r"regex:\Q", r"\E.", "+", r"\E.+", "aa"),
        (r"regex:\Q\", "", "E.", r"\E.", "a"),
        ("regex:(?x)", "a #b", " c", "a #bc", "a"),
        ("regex:[", "^a-c]", "]", "^", "b"),
        ("regex:[a&", "", "&b]", "&", "c"),
        ("regex:[", "", "]?a", "a", "]a"),
        (r"regex:\01", "1", "", "\u{1}1", "\t"),
    ] {
        let pieces = [typed(before), literal(value), typed(after)];
        let translation = translate(&pieces, false).unwrap();
        assert_eq!(selects(&translation, selected), Some(true), "{pieces:?}");
        assert_eq!(selects(&translation, missed), Some(false), "{pieces:?}");
    }
}

#[test]
fn a_value_ignores_case_with_the_rest() {
    let translation = translate(&[literal("Köln"), typed("*")], true).unwrap();
    assert_eq!(selects(&translation, "KÖLN.csv"), Some(true));
}

#[test]
fn a_value_completes_no_syntax() {
    for (before, value, after) in [
        (r"\", "", "*"),
        ("[a-", "z", "]"),
        ("[", "a", "-z]"),
        (r"regex:\", "d", ""),
        (r"regex:\x4", "1", ""),
        (r"regex:\p{", "L", "}"),
        ("regex:a{", "2", "}"),
        ("regex:a{1", "", "2}"),
        ("regex:[a-", "z", "]"),
        ("regex:[", "a", "-z]"),
        ("regex:(?", "i", ")"),
        ("regex:(?<", "n", ">a)"),
    ] {
        let pieces = [typed(before), literal(value), typed(after)];
        assert_eq!(problem(&pieces), Problem::MisplacedValue, "{pieces:?}");
    }
}

#[test]
fn a_mistaken_prefix_is_explained() {
    for filter in ["Regex:a", "REGEX:a", " regex:a", "\"regex:a\"", "regex :a"] {
        assert_eq!(problem(&[typed(filter)]), Problem::MisspeltPrefix, "{filter}");
    }
    assert_eq!(problem(&[literal(""), typed("regex:a")]), Problem::MisspeltPrefix);
    assert_eq!(problem(&[typed("glob:*.csv")]), Problem::GlobPrefix);
    assert!(problem(&[typed("regex:*.csv")]).to_string().contains("write `*.csv` without"));
}

#[test]
fn a_span_counts_the_bytes_of_all_pieces() {
    let span = |before, after| -> Range<usize> {
        translate(&[typed(before), literal("é"), typed(after)], false).unwrap_err().span
    };
    assert_eq!(span("a", "[z-a]"), 4..7);
    assert_eq!(span("a{", "b"), 1..5);
    assert_eq!(span("regex:", r"\Q(\E\yz"), 13..15);
}

#[test]
fn what_cannot_be_reproduced_is_refused() {
    let regexes = r"\X \b{g} \N{SPACE} (?c)a \uD83D \p{InTibetan} \p{javaMirrored} [a&&] [a&&&b]
        \R+ (?:^|a){2} (?:a?)*+ \1(a) (a\1) (?!(a))\1 (?>(a))?\1 (a*)*\1 (a)(?i)\1(?u)\1
        (?>(a+b))+\1 (?:()|b\1)* (?<=a+) (?<=a?+) (?<=a.{0,20}) (?<=(.)) (?<=(a)b?(?!\1))";
    let filters = regexes.split_whitespace().map(|regex| format!("regex:{regex}"));
    for filter in filters.chain([r"[A-\_]".to_owned()]) {
        assert_matches!(problem(&[typed(&filter)]), Problem::Unsupported { .. }, "{filter}");
    }
}

#[test]
fn nesting_is_limited_to_what_compiles() {
    let nested = |open: &str, close: &str, depth| {
        format!("regex:{}a{}", open.repeat(depth), close.repeat(depth))
    };
    for (open, close, limit) in
        [("(", ")", 100), ("[", "]", 100), ("(b|c?", ")+", 61), ("(?>", ")", 60)]
    {
        assert_ne!(selects(&translated(&nested(open, close, limit)), "a"), Some(false));
        for depth in [limit + 1, 10_000] {
            assert_eq!(problem(&[typed(&nested(open, close, depth))]), Problem::TooDeep);
        }
    }
}

#[test]
fn the_size_of_classes_is_limited() {
    assert!(translate(&[typed("regex:"), typed(&r"\pL".repeat(300))], false).is_ok());
    assert_eq!(problem(&[typed("regex:"), typed(&r"\pL".repeat(500))]), Problem::TooLarge);
}
