//! Which stage a pattern is given to. A wrong choice here is slow, or decides what it can't.

use crate::listing::Listing;
use crate::pattern::Pattern;

/// The stage that has the last word on an ASCII name, and whether the inner filter goes before it.
fn stages(text: &str) -> &'static str {
    let pattern: Pattern = text.parse().unwrap();
    let engine = pattern.engine();
    match (engine.inner().map(|needle| needle.decides), engine.exact) {
        _ if engine.ends.decides_roughly => "rough ends",
        _ if engine.ends.decides => "ends",
        (Some(true), _) => "inner",
        (Some(false), true) => "inner, automaton",
        (None, true) => "automaton",
        (Some(false), false) => "inner, regex",
        (None, false) => "regex",
    }
}

#[test]
fn each_pattern_gets_the_cheapest_stage_that_can_decide() {
    for (pattern, expected) in [
        ("dir:ITEM*.csv", "rough ends"),
        ("dir:*.*", "rough ends"),
        ("dir:Ü*", "rough ends"),
        ("regex:(?s)^a.*$", "rough ends"),
        ("dir:CUSTOMER_ORDERS*_final.parquet", "ends"),
        ("dir:CUSTOMER_ORDERS*", "ends"),
        ("dir:*_final.parquet", "ends"),
        ("dir:README.md", "ends"),
        ("*.{csv,json}", "ends"),
        ("regex:(?is).*\\.csv", "ends"),
        (r"regex:(ITEM|SALES)_.*\.(csv|json)", "ends"),
        ("regex:ITEM.*", "ends"),
        ("regex:.*(config|setup).*", "inner"),
        ("dir:*2024*", "inner"),
        ("*{eu,us}*", "inner"),
        ("dir:*final*", "inner"),
        ("dir:*отчет*", "inner, automaton"),
        (r"regex:.*\bdraft\b.*", "inner, automaton"),
        ("*_*", "automaton"),
        ("*_0*", "automaton"),
        ("dir:SALES_??_*.csv", "automaton"),
        (r"regex:lib\w+(\.\d+)*", "automaton"),
        ("regex:(?s)(a(bc)*)*x", "regex"),
        (r"regex:(?:[a-z]+_)+\d+\.csv", "automaton"),
        (r"regex:(?:\w+_)+\d+\.csv", "automaton"),
        (r"regex:(?:ab|cd)+\.csv", "regex"),
        ("regex:(?m).*^report.*", "inner, regex"),
    ] {
        assert_eq!(stages(pattern), expected, "{pattern}");
    }
}

#[test]
fn the_end_filter_does_not_let_two_long_ends_overlap() {
    let pattern = Pattern::glob("{x,ab}*{y,bc}").unwrap();
    assert!(!pattern.is_match("abc") && pattern.is_match("abbc"));
    assert_eq!(pattern.matches(&Listing::from_iter(["abc"; 64])).len(), 0);
}

#[test]
fn a_dot_star_counts_as_a_star_only_on_names_without_a_line_break() {
    for (regex, name) in [("a.*z", "a_mid_z"), (".*mid.*", "a_mid_z"), ("a.*", "a_mid_z")] {
        let pattern = Pattern::regex(regex).unwrap();
        for filler in 0..140 {
            let name = name.replacen('_', &"-".repeat(filler), 1);
            let [tab, wide, broken] = ["\t", "é", "\n"].map(|it| name.replace('_', it));
            let names = [&name, &tab, &wide, &broken];
            assert_eq!(names.map(|it| pattern.is_match(it)), [true, true, true, false], "{name}");
            let rows: Vec<_> = pattern.matches(&Listing::from_iter(names)).iter().collect();
            assert_eq!(rows, [0, 1, 2], "{regex} on {name}");
        }
    }
}

#[test]
fn a_name_past_the_usual_length_gets_the_same_answer_from_the_regex() {
    let pattern = Pattern::regex(r"(?:[a-z\x{FFFD}]+_)+\d+\.csv").unwrap();
    let names =
        [&b"ab_"[..], b"a1_", b"a\xFF_"].map(|round| [&round.repeat(100), &b"1.csv"[..]].concat());
    let listing = Listing::from_iter(names.iter().cycle().take(600));
    assert!(pattern.matches(&listing).iter().eq((0..600).filter(|row| row % 3 != 1)));
    assert_eq!(names.map(|name| pattern.is_match(name)), [true, false, true]);
}

#[test]
fn a_needle_that_blurs_two_texts_into_one_does_not_decide() {
    assert_eq!(stages("*{ax,cy}*"), "inner, automaton");
    let names = Listing::from_iter(["-ay-", "-cx-", "-cy-"]);
    assert!(Pattern::glob("*{ax,cy}*").unwrap().matches(&names).iter().eq([2]));
}
