use std::time::Duration;

use fileselect::{
    Context, DoneMarker, Entry, EntryKind, FileFolder, FileGroup, FileSelector, MultiFlatFile,
    NearMiss, Pattern, Rule, SelectorSet, ShortNames,
};

use crate::support::*;

#[test]
fn each_rule_is_named() {
    let plain = |name| file(name, 5, 50);
    let cases = [
        (plain("b.txt"), Rule::NoMatch { pattern: "glob:*.csv or glob:*.done".into() }),
        (plain("old_b.csv"), Rule::Excluded { pattern: "glob:old_*".into() }),
        (plain("~$b.csv"), Rule::Temporary),
        (plain("a.done"), Rule::IsMarker),
        (plain("hidden.csv").hidden(true), Rule::Hidden),
        (Entry::folder("folder.csv"), Rule::NotAFile),
        (Entry::new("link.csv", EntryKind::DanglingLink), Rule::DanglingLink),
        (Entry::new("gone.csv", EntryKind::Vanished), Rule::Vanished),
        (file("small.csv", 0, 50), Rule::TooSmall),
        (file("large.csv", 10, 50), Rule::TooLarge),
        (file("early.csv", 5, 9), Rule::BeforeWindow),
        (file("late.csv", 5, 200), Rule::AfterWindow),
        (plain("refused.csv"), Rule::Closure),
        (file("young.csv", 5, 95), Rule::TooYoung),
        (plain("waits.csv"), Rule::NoMarker),
        (file("stale.csv", 5, 51), Rule::StaleMarker),
        (plain("seen.csv"), Rule::AlreadyLoaded),
        (plain("second.csv"), Rule::PastLimit),
    ];
    let others = ["a.csv", "stale.done", "seen.done", "second.done"].map(plain);
    let lister = inbox(cases.iter().map(|case| case.0.clone()).chain(others));
    let selector = (matching("*.csv")
        .include(Pattern::glob("*.done").unwrap())
        .exclude(Pattern::glob("old_*").unwrap()))
    .skip_temporary()
    .skip_hidden(true)
    .min_size(1)
    .max_size(9)
    .modified_since(at(10))
    .modified_before(at(200))
    .keep_name_if(|name| name != "refused.csv")
    .min_age(Duration::from_secs(10))
    .done_marker(DoneMarker::either(".done"))
    .limit(1);
    let context =
        Context::new().now(at(100)).already_loaded(|receipt| receipt.path().ends_with("seen.csv"));
    let explanation = selector.build().unwrap().explain_with(&lister, &context).unwrap();

    assert_eq!(
        (explanation.entries.len(), &*explanation.entries[0].name),
        (cases.len() + 4, "a.csv")
    );
    assert_eq!(explanation.entries[0].verdict.to_string(), "matches glob:*.csv");
    let listing: fileselect::Listing = cases.iter().map(|case| case.0.clone()).collect();
    for (entry, (_, rule)) in listing.iter().zip(&cases) {
        assert_eq!(explanation.verdict(&entry.name()).unwrap().rule(), Some(rule), "{entry:?}");
    }
}

#[test]
fn near_misses_are_named() {
    for (pattern, name, expected) in [
        ("*.csv", "b.CSV", Some(NearMiss::Case)),
        ("mü*", "mu\u{308}ller", Some(NearMiss::UnicodeForm)),
        ("mu\u{308}*", "müller", Some(NearMiss::UnicodeForm)),
        ("*.csv", "a.csv ", Some(NearMiss::SpaceInName)),
        ("a.csv", "a. csv", Some(NearMiss::SpaceInName)),
        ("a.csv", "a .csv", Some(NearMiss::SpaceInName)),
        ("glob:*.csv ", "a.csv", Some(NearMiss::SpaceInPattern)),
        ("a.csv", "a.csv.csv", Some(NearMiss::DoubledExtension)),
        ("*.csv", "a.csv.txt", Some(NearMiss::DoubledExtension)),
        (
            "dir:*2.csv",
            "Quarterly.csv",
            Some(NearMiss::ShortName { short_name: "QUARTE~2.CSV".into() }),
        ),
        ("dir:*2.csv", "a.csv", None),
        (".env", ".env.csv", None),
        ("*.csv", "a.txt", None),
    ] {
        let explanation = matching(pattern).min_size(1).build().unwrap().explain_name(name);
        let verdict = explanation.verdict(name).unwrap();
        assert_eq!(
            (verdict.is_taken(), verdict.near_miss()),
            (false, expected.as_ref()),
            "{pattern} on {name}"
        );
    }
    let java = FileFolder::builder("in").filter(r"regex:\w+\.csv").build().unwrap();
    assert_eq!(java.explain_name("A.CSV").entries[0].verdict.near_miss(), Some(&NearMiss::Case));
}

#[test]
fn the_table_is_aligned_and_escapes_control_characters() {
    let lister = inbox(["A\n\u{1b}[2J.csv", "A東京.csvx", "B.csv", "A.txt "]);
    let table = FileGroup::builder("in", "A", ".csv").build().unwrap().explain(&lister).unwrap();
    let expected = r#"
NAME              RESULT   REASON
A\n\u{1b}[2J.csv  taken 1  matches dir:A*.csv
A東京.csvx        taken 2  its short name A0000~1.CSV matches dir:A*.csv
"A.txt "          left     does not match dir:A*.csv
B.csv             left     does not start with the source name
"#;
    let short_name = fileselect::short_name::candidates("A東京.csvx").next().unwrap();
    assert_eq!(table.to_string(), expected[1..].replace("A0000~1.CSV", short_name.as_str()));
}

#[test]
fn a_failed_selection_is_explained_too() {
    let lister = inbox(["a.csv", "b.txt"]);
    let explanation =
        MultiFlatFile::builder("in/a.csv|in/c.csv").build().unwrap().explain(&lister).unwrap();
    assert_eq!(explanation.verdict("a.csv").unwrap().rule(), Some(&Rule::SourceFailed));
    assert_eq!(
        explanation.verdict("b.txt").unwrap().to_string(),
        "does not match dir:a.csv or dir:c.csv"
    );
    assert!(explanation.to_string().ends_with("c.csv` does not exist\n"));
    assert_refused(
        fileselect::Selector::builder("gone").build().unwrap().explain(&lister),
        "`gone`",
    );
}

#[test]
fn a_set_names_the_source_of_each_verdict() {
    let set = SelectorSet::builder()
        .add("item", FileGroup::builder("in", "ITEM", ".csv").build().unwrap())
        .add("offer", FileGroup::builder("in", "ITEM_OFFER", ".csv").build().unwrap())
        .add("xml", matching("*.xml").expect_count(1..).build().unwrap());
    let set = set.longest_name_wins().build().unwrap();
    let expected = "
NAME            SOURCE  RESULT   REASON
ITEM_OFFER.csv  item    left     goes to the longer-named source offer
ITEM_OFFER.csv  offer   taken 1  matches dir:ITEM_OFFER*.csv
a.XML           xml     left     does not match glob:*.xml; differs only in case
notes           -       left     no source has a pattern for it
error in xml: expected at least 1 file matching `glob:*.xml` in `in`, found 0
";
    assert_eq!(
        set.explain(&inbox(["notes", "ITEM_OFFER.csv", "a.XML"])).unwrap().to_string(),
        expected[1..]
    );
    let alone = set.explain_name("a.xml");
    assert_eq!(
        (alone.entries[0].source.as_deref(), alone.entries[0].verdict.is_taken()),
        (Some("xml"), true)
    );
}

#[test]
fn a_name_that_matches_by_its_replayed_short_name_is_no_near_miss() {
    let source = matching("dir:*.csv").short_names(ShortNames::Replay).min_size(1);
    let set = SelectorSet::builder().add("csv", source.build().unwrap()).build().unwrap();
    let explanation = set.explain(&inbox([file("a.csv ", 0, 1)])).unwrap();
    assert_eq!(explanation.verdict("a.csv ").unwrap().to_string(), "under the minimum size");
}

#[test]
fn a_short_name_is_shown_with_the_pattern_that_it_matched() {
    let group = FileGroup::builder("in", "ITEM", ".csv").include(Pattern::glob("*_bak").unwrap());
    let explanation = group.build().unwrap().explain_name("ITEM.csv_bak");
    assert_eq!(
        explanation.entries[0].verdict.to_string(),
        "its short name ITEM~1.CSV matches dir:ITEM*.csv"
    );
}

#[test]
fn a_long_list_of_includes_is_cut_short() {
    let builder = (0..1000).fold(all(), |builder, number| {
        builder.include(Pattern::glob(format!("{number}_*")).unwrap())
    });
    let explanation = builder.build().unwrap().explain(&inbox(["999_a", "x"])).unwrap();
    assert_eq!(explanation.verdict("999_a").unwrap().to_string(), "matches glob:999_*");
    assert!(explanation.verdict("x").unwrap().to_string().ends_with("glob:4_* or 995 others"));
}

#[test]
fn a_near_miss_is_shown_with_the_clause_that_was_missed() {
    let selector = matching("a*").require(Pattern::glob("*.csv").unwrap()).build().unwrap();
    let verdict = selector.explain_name("a.CSV").entries.remove(0).verdict;
    assert_eq!(verdict.to_string(), "does not match glob:*.csv; differs only in case");
}

#[test]
fn a_file_group_and_a_path_pattern_have_near_misses_too() {
    let group = FileGroup::builder("in", "Quart", ".csv").pattern("*2").build().unwrap();
    assert_eq!(
        group.explain_name("Quarterly.csv").entries[0].verdict.near_miss(),
        Some(&NearMiss::ShortName { short_name: "QUARTE~2.CSV".into() })
    );
    let by_path = all().include_path("a/*.csv".parse().unwrap()).build().unwrap();
    let explanation = by_path.explain_name("a/b.CSV");
    assert_eq!(explanation.verdict("a/b.CSV").unwrap().near_miss(), Some(&NearMiss::Case));
}

#[test]
fn an_exclude_that_misses_by_a_space_is_pointed_out() {
    let selector = all().exclude(Pattern::glob("*.tmp ").unwrap()).build().unwrap();
    let verdict = selector.explain_name("a.tmp").entries.remove(0).verdict;
    assert!(verdict.is_taken() && verdict.near_miss().is_some(), "{verdict}");
}
