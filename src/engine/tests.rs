//! Which stage a pattern is given to. A wrong choice here is slow, or decides what it can't.

use crate::listing::Listing;
use crate::pattern::Pattern;

/// The stage that has the last word on an ASCII name, and whether a needle goes before it.
fn stages(text: &str) -> &'static str {
    let pattern: Pattern = text.parse().unwrap();
    let engine = pattern.engine();
    match (engine.inner().map(|needle| needle.decides), engine.exact) {
        _ if engine.ends.decides_roughly() => "rough guard",
        _ if engine.ends.decides => "guard",
        (Some(true), _) => "needle",
        (Some(false), true) => "needle, walk",
        (None, true) => "walk",
        (Some(false), false) => "needle, regex",
        (None, false) => "regex",
    }
}

#[test]
fn each_pattern_gets_the_cheapest_stage_that_can_decide() {
    for (pattern, expected) in [
        ("dir:ITEM*.csv", "rough guard"),
        ("dir:*.*", "rough guard"),
        ("dir:Ü*", "rough guard"),
        ("regex:(?s)^a.*$", "rough guard"),
        ("dir:CUSTOMER_ORDERS*_final.parquet", "guard"),
        ("dir:CUSTOMER_ORDERS*", "guard"),
        ("dir:*_final.parquet", "guard"),
        ("dir:README.md", "guard"),
        ("*.{csv,json}", "guard"),
        ("regex:(?is).*\\.csv", "guard"),
        ("dir:*2024*", "needle"),
        ("*{eu,us}*", "needle"),
        ("dir:*final*", "needle, walk"),
        ("dir:*отчет*", "needle, walk"),
        (r"regex:.*\bdraft\b.*", "needle, walk"),
        ("*_*", "walk"),
        ("*_0*", "walk"),
        ("dir:SALES_??_*.csv", "walk"),
        (r"regex:lib\w+(\.\d+)*", "walk"),
        ("regex:(?s)(a(bc)*)*x", "regex"),
        ("regex:(?m).*^report.*", "needle, regex"),
    ] {
        assert_eq!(stages(pattern), expected, "{pattern}");
    }
}

#[test]
fn a_guard_does_not_let_two_long_ends_overlap() {
    let pattern = Pattern::glob("{x,ab}*{y,bc}").unwrap();
    assert!(!pattern.is_match("abc") && pattern.is_match("abbc"));
    assert_eq!(pattern.matches(&Listing::from_iter(["abc"; 64])).len(), 0);
}

#[test]
fn a_needle_that_blurs_two_texts_into_one_does_not_decide() {
    assert_eq!(stages("*{ax,cy}*"), "needle, walk");
    let names = Listing::from_iter(["-ay-", "-cx-", "-cy-"]);
    assert!(Pattern::glob("*{ax,cy}*").unwrap().matches(&names).iter().eq([2]));
}
