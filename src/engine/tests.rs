//! Which stage a pattern is given to. A wrong choice here is slow, or decides what it can't.

use super::Index;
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

#[test]
fn an_index_offers_a_name_to_few_owners() {
    let mut texts = vec![
        "dir:ITEM*",
        "ITEMS_*",
        "CUSTOMER_DE_*.csv",
        "CUSTOMER_DE_*.xml",
        "*.{pdf,docx}",
        "*draft*",
    ];
    texts.extend([
        "in_*_a_*.csv",
        "in_*_b_*.csv",
        "in_*_c_*.csv",
        "in_*_d_*.csv",
        "in_*_e_*.csv",
        "?*",
    ]);
    let patterns: Vec<Pattern> = texts.iter().map(|text| text.parse().unwrap()).collect();
    let index = Index::new(
        &patterns.iter().map(|pattern| vec![pattern.engine().keys()]).collect::<Vec<_>>(),
    );
    let uncovered: Vec<_> = (0..texts.len())
        .filter(|&owner| index.group_of(owner).is_none())
        .map(|owner| texts[owner])
        .collect();
    assert_eq!(uncovered, ["?*"]);

    for (name, expected) in [
        ("item.csv", &["dir:ITEM*"][..]),
        ("ITEMS_1.csv", &["ITEMS_*", "dir:ITEM*"]),
        ("CUSTOMER_DE_1.xml", &["CUSTOMER_DE_*.xml"]),
        ("a draft.docx", &["*.{pdf,docx}", "*draft*"]),
        ("in_1_c_2.csv", &["in_*_c_*.csv"]),
        ("other.txt", &[]),
    ] {
        let mut offered = Vec::new();
        index.find(Listing::from_iter([name]).names(), |_, group| {
            let owners = (0..texts.len()).filter(|&it| index.group_of(it) == Some(group as usize));
            offered.extend(owners.map(|owner| texts[owner]));
        });
        offered.sort_unstable();
        assert_eq!(offered, expected, "{name}");
    }
}

#[test]
fn owners_that_an_index_cannot_tell_apart_are_one_group() {
    let patterns = ["*.csv", "dir:*.CSV", r"regex:\w+\.csv", "*.txt"];
    let patterns = patterns.map(|text| text.parse::<Pattern>().unwrap());
    let index = Index::new(&patterns.each_ref().map(|pattern| vec![pattern.engine().keys()]));
    assert_eq!([0, 1, 2, 3].map(|owner| index.group_of(owner)), [0, 0, 0, 1].map(Some));
}
