//! The rules of a job that runs again and again: only the latest, and only what is complete.

use std::collections::HashSet;
use std::time::Duration;

use fileselect::{
    Context, DoneMarker, Entry, FileGroup, FileSelector, Latest, MemoryLister, Pattern, Receipt,
    Rule, SelectorBuilder, SortOrder, Together,
};

use crate::support::*;

const MINUTE: Duration = Duration::from_secs(60);

/// Selects at the time 1000, and adds the files' receipts to `loaded`.
fn night(builder: &SelectorBuilder, entries: &[Entry], loaded: &mut HashSet<Receipt>) -> String {
    let known = loaded.clone();
    let context = Context::new().now(at(1000)).already_loaded(|receipt| known.contains(receipt));
    let selection =
        builder.clone().build().unwrap().select_with(&inbox(entries.to_vec()), &context).unwrap();
    loaded.extend(selection.iter().map(|file| file.receipt().unwrap()));
    names(&selection).join(" ")
}

/// The reason for `name` at the time 1000, with its figures.
fn reason(builder: &SelectorBuilder, entries: &[Entry], name: &str) -> String {
    let context = Context::new().now(at(1000));
    let explanation =
        builder.clone().build().unwrap().explain_with(&inbox(entries.to_vec()), &context).unwrap();
    let reason = format!("{:#}", explanation.verdict(name).unwrap());
    assert!(explanation.to_string().contains(&reason));
    reason
}

#[test]
fn an_older_version_never_follows_the_latest() {
    let latest = all().latest(SortOrder::modified()).min_age(MINUTE);
    let mut entries = vec![file("v1", 1, 10), file("v3", 1, 30), file("v2", 1, 20)];
    let mut loaded = HashSet::new();
    assert_eq!([(); 2].map(|()| night(&latest, &entries, &mut loaded)), ["v3", ""]);
    assert_eq!(reason(&latest, &entries, "v1"), "replaced by v3");
    entries.push(file("v4", 1, 999));
    assert_eq!(night(&latest, &entries, &mut HashSet::new()), "");
}

#[test]
fn each_group_has_its_own_latest() {
    let latest = Latest::by(SortOrder::value("version")).per(["region", "day"]);
    let versions = matching("template:{region}_{day:int}_v{version:int}").latest(latest);
    let lister = inbox(["EU_1_v9", "EU_1_v10", "EU_2_v1", "US_1_v2", "US_1_v1"]);
    assert_eq!(taken(versions.build(), &lister), ["EU_1_v10", "EU_2_v1", "US_1_v2"]);
}

#[test]
fn a_rule_over_all_files_sees_their_paths_and_values() {
    let selector = matching("template:{n:int}.csv").recursive().keep_among(|files| {
        files.retain(|file| file.value("n") == Some(2.into()) || file.relative_path() == "a/1.csv");
    });
    let lister = tree(["1.csv", "2.csv", "a/1.csv", "a/3.csv"]);
    assert_eq!(paths(selector.build(), &lister), ["2.csv", "a/1.csv"]);
}

#[test]
fn a_rule_over_all_files_sees_the_loaded_ones_too() {
    let last_of_each_letter = all().keep_among(|files| {
        files.reverse();
        files.dedup_by_key(|file| file.name_bytes()[0]);
    });
    let entries = ["b1", "a1", "a2"].map(|name| file(name, 1, 1));
    let mut loaded = HashSet::new();
    assert_eq!([(); 2].map(|()| night(&last_of_each_letter, &entries, &mut loaded)), ["a2 b1", ""]);
    assert_eq!(reason(&last_of_each_letter, &entries, "a1"), Rule::Closure.to_string());
}

#[test]
fn one_marker_can_release_a_folder() {
    let parts = [file("part-0", 1, 10), file("part-1", 1, 30)];
    for marker in [DoneMarker::folder("_success"), DoneMarker::either("_SUCCESS")] {
        let selector = || all().done_marker(marker.clone()).build();
        assert!(taken(selector(), &inbox(parts.clone())).is_empty());
        let marked = inbox(parts.iter().cloned().chain([file("_SUCCESS", 0, 20)]));
        let selection = selector().unwrap().select(&marked).unwrap();
        assert_eq!(names(&selection), ["part-0"]);
        assert_eq!(selection.first().unwrap().marker(), Some("in/_SUCCESS".into()));
    }
}

#[test]
fn a_marker_in_place_of_the_extension_releases_a_packed_file() {
    let names = ["a.csv", "a.csv.GZ", "a.csv.gz.pgp", "a.zip", "a", "a.old.csv", "a.done"];
    let lister = inbox(names.map(|name| file(name, 1, 1)));
    let selector = all().done_marker(DoneMarker::replacing_extension(".done")).build();
    assert_eq!(taken(selector, &lister), ["a", "a.csv", "a.csv.GZ", "a.csv.gz.pgp", "a.zip"]);
}

#[test]
fn a_marker_replaces_only_a_real_extension() {
    let selector = all().done_marker(DoneMarker::replacing_extension(".done")).build().unwrap();
    for (name, marker, is_released) in
        [(".env", ".env.done", true), (".env", ".done", false), ("a.csv", "a.csv.done", false)]
    {
        let selection = selector.select(&inbox([file(name, 1, 1), file(marker, 0, 1)])).unwrap();
        assert_eq!(names(&selection).contains(&name.into()), is_released, "{name} by {marker}");
    }
}

#[test]
fn a_marker_is_found_whatever_its_length_and_letters() {
    for suffix in [".ok", ".прочитано", ".ü.transferred", "_é"] {
        for stem in ["a", "Zürich_2027", "report_2027"] {
            let marker = format!("{stem}{}", suffix.to_uppercase());
            let others = (0..40).map(|number| format!("other_{number}{suffix}"));
            let lister = inbox(others.chain([stem.into(), marker]).map(|it| file(&it, 1, 1)));
            assert_eq!(
                taken(all().done_marker(DoneMarker::appended(suffix)).build(), &lister),
                [stem]
            );
        }
    }
}

#[test]
fn what_upload_tools_and_editors_write_is_temporary() {
    let temporary = "b.csv._COPYING_ .c.csv.Ab12Cd .nfs000001 a.csv~ .a.csv.swp #a.csv# .#a.csv Thumbs.db \
        desktop.ini .DS_Store .pureftpd-upload.5f .in.a.csv. .goutputstream-AB12CD a.csv.download \
        .part-0-0.inprogress.9f ITEM_1.csv_tmp ITEM_1.csv_uploading";
    let kept = [".env", ".nfs", "ITEM_1.csv", "a.b.parque", "a~b.csv", "in.a.csv", "tmp_a.csv"];
    let lister = inbox(temporary.split_whitespace().chain(kept));
    assert_eq!(taken(all().skip_temporary().build(), &lister), kept);
    let group = FileGroup::builder("in", "ITEM", ".csv");
    assert_eq!(taken(group.clone().build(), &lister).len(), 3);
    assert_eq!(taken(group.skip_temporary().build(), &lister), ["ITEM_1.csv"]);
}

#[test]
fn ages_have_the_stated_edges() {
    let entries = [file("future", 1, 1001), file("minute", 1, 940), file("older", 1, 939)];
    let take = |builder: SelectorBuilder| night(&builder, &entries, &mut HashSet::new());
    assert_eq!(take(all().min_age(Duration::ZERO)), "future minute older");
    assert_eq!(take(all().min_age(MINUTE)), "minute older");
    assert_eq!(take(all().max_age(MINUTE)), "future minute");
    assert_eq!(take(all().min_age(MINUTE).max_age(MINUTE)), "minute");
    assert_eq!(take(all().min_size(1).max_size(1)), "future minute older");
    assert_refused(all().min_age(2 * MINUTE).max_age(MINUTE).build(), "above max_age");
}

#[test]
fn an_explanation_gives_its_figures() {
    let marked = || all().done_marker(DoneMarker::appended(".done"));
    for (builder, entry, expected) in [
        (all().min_age(MINUTE), file("a", 1, 980), "under the minimum age: 20 s old, needs 1 min"),
        (
            all().min_age(MINUTE),
            file("a", 1, 4600),
            "under the minimum age: dated 1 h in the future",
        ),
        (
            all().max_age(MINUTE),
            file("a", 1, 910),
            "over the maximum age: 1 min 30 s old, allows 1 min",
        ),
        (all().min_age(MINUTE), file("a", 1, 1000), "under the minimum age: 0 s old, needs 1 min"),
        (all().min_size(5), file("a", 1, 1), "under the minimum size: 1 B, needs 5 B"),
        (all().max_size(5), file("a", 6, 1), "over the maximum size: 6 B, allows 5 B"),
        (all().modified_since(at(9)), file("a", 1, 1), "modified before the time window: by 8 s"),
        (marked(), file("a", 1, 13), "newer than its done marker: its marker is 3 s older"),
        (
            marked(),
            file("A", 1, 1),
            "waits for its done marker; the marker a.done differs only in case",
        ),
    ] {
        let name =
            fileselect::Listing::from_iter([entry.clone()]).get(0).unwrap().name().into_owned();
        assert_eq!(reason(&builder, &[entry, file("a.done", 0, 10)], &name), expected);
    }
}

#[test]
fn nothing_overtakes_a_waiting_file_on_request() {
    let in_order = all().min_age(MINUTE).stop_at_waiting();
    let entries = [file("a", 1, 1), file("b", 1, 999), file("c", 1, 1)];
    let mut loaded = HashSet::new();
    assert_eq!(night(&in_order, &entries, &mut loaded), "a");
    assert_eq!(reason(&in_order, &entries, "c"), "comes after b, which waits");
    assert_eq!(night(&all().limit(1), &entries, &mut loaded), "b");
    assert_eq!(night(&in_order, &entries, &mut loaded), "c");
}

#[test]
fn a_selection_tells_on_request_why_it_skipped_each_wanted_file() {
    let lister = inbox([("a", 999), ("b", 1), ("c", 999), ("d", 1)].map(|it| file(it.0, 1, it.1)));
    let selector = all().min_age(MINUTE).stop_at_waiting().build().unwrap();
    let context = Context::new().now(at(1000)).already_loaded(|it| it.path().ends_with('b'));
    assert_eq!(selector.select_with(&lister, &context).unwrap().skipped().len(), 0);
    let selection = selector.select_with(&lister, &context.keep_skipped()).unwrap();
    let mut skipped: Vec<_> =
        selection.skipped().map(|(file, rule)| format!("{}: {rule}", file.name())).collect();
    skipped.sort();
    let young = Rule::TooYoung;
    assert_eq!(
        skipped,
        [
            format!("a: {young}"),
            format!("b: {}", Rule::AlreadyLoaded),
            format!("c: {young}"),
            "d: comes after a, which waits".into()
        ]
    );
}

#[test]
fn a_group_waits_for_its_partners() {
    let pair = ["*.hdr", "*.dtl"].map(|glob| Pattern::glob(glob).unwrap());
    let pair = pair.into_iter().fold(Together::per(["batch"]), Together::require);
    let batches = matching("template:{batch:int}.*").together(pair).min_age(MINUTE).limit(1);
    let entries =
        [file("1.hdr", 1, 1), file("01.dtl", 1, 1), file("2.hdr", 1, 1), file("2.dtl", 1, 999)];
    let mut loaded = HashSet::new();
    assert_eq!([(); 3].map(|()| night(&batches, &entries, &mut loaded)), ["01.dtl", "1.hdr", ""]);
    assert_eq!(reason(&batches, &entries, "2.hdr"), "waits for a partner that matches glob:*.dtl");
}

#[test]
fn a_sequence_stops_at_its_first_gap_and_says_so() {
    let numbered = matching("template:{n:int}.csv").sequence("n");
    let mut entries = ["10.csv", "9.csv", "13.csv", "15.csv"].map(|name| file(name, 1, 1)).to_vec();
    let gap = |entries: &[Entry]| {
        numbered.clone().build().unwrap().select(&inbox(entries.to_vec())).unwrap().gap()
    };
    let mut loaded = HashSet::new();
    assert_eq!(
        (night(&numbered, &entries, &mut loaded), gap(&entries)),
        ("9.csv 10.csv".into(), Some(11..=12))
    );
    assert_eq!(reason(&numbered, &entries, "15.csv"), "waits for the missing number 11");
    entries.extend(["11.csv", "12.csv", "14.csv"].map(|name| file(name, 1, 1)));
    assert_eq!(
        (night(&numbered, &entries, &mut loaded).split(' ').count(), gap(&entries)),
        (5, None)
    );
}

#[test]
fn a_rule_on_a_value_needs_that_value_of_every_file() {
    let dated = || matching("template:{day:%Y%m%d}.csv");
    assert_refused(dated().sort(SortOrder::value("dya")).build(), "write `day`");
    assert_refused(
        all().latest(Latest::by(SortOrder::size()).per(["day"])).build(),
        "no pattern reads",
    );
    assert_refused(
        dated().include("*.txt".parse().unwrap()).sort(SortOrder::value("day")).build(),
        "`glob:*.txt` doesn't read it",
    );
    assert_refused(dated().sequence("day").build(), "must be a number");
    assert_refused(
        dated().include("template:{day}.txt".parse().unwrap()).build(),
        "different types",
    );
    assert_eq!(
        reason(
            &dated().where_value("day", "2027-01-01".parse().unwrap()),
            &[file("20270102.csv", 1, 1)],
            "20270102.csv"
        ),
        "its day 2027-01-02 is not 2027-01-01"
    );
    assert!(reason(&dated(), &[file("20270231.csv", 1, 1)], "20270231.csv").contains("20270231"));
}

#[test]
fn a_file_is_unchanged_only_with_its_size_time_and_etag() {
    let selected = file("a", 1, 10).etag("W/\"1\"");
    let selection = all().build().unwrap().select(&inbox([selected.clone()])).unwrap();
    let owned = selection.into_iter().next().unwrap();
    let is_unchanged =
        |entry: Entry| owned.is_unchanged(&inbox([file("other", 1, 10), entry])).unwrap();
    assert!(is_unchanged(selected.clone()) && is_unchanged(selected.clone().etag("\"1\"")));
    for changed in [
        selected.clone().size(2),
        selected.clone().modified(at(11)),
        selected.etag("\"2\""),
        Entry::folder("a"),
        file("b", 1, 10),
    ] {
        assert!(!is_unchanged(changed.clone()), "{changed:?}");
    }
    assert!(!futures_executor::block_on(owned.is_unchanged_async(&MemoryLister::new())).unwrap());
    let bare = all().build().unwrap().select(&inbox(["a"])).unwrap();
    assert_refused(bare.first().unwrap().is_unchanged(&inbox(["a"])), "with_metadata");
}

#[test]
#[cfg(feature = "fs")]
fn a_file_that_grows_on_disk_is_changed() {
    let folder = crate::disk::folder_with(&["a"]);
    let lister = fileselect::FsLister::new();
    let selection = fileselect::Selector::builder(folder.path())
        .with_metadata()
        .build()
        .unwrap()
        .select(&lister)
        .unwrap();
    let file = selection.first().unwrap();
    assert!(file.is_unchanged(&lister).unwrap());
    std::fs::write(file.path().unwrap(), "more text").unwrap();
    assert!(!file.is_unchanged(&lister).unwrap());
    std::fs::remove_file(file.path().unwrap()).unwrap();
    assert!(!file.is_unchanged(&lister).unwrap());
}

#[test]
fn the_newer_of_two_markers_counts() {
    for (stale, fresh) in [("a.done", "a.csv.done"), ("a.csv.done", "a.done")] {
        let lister = inbox([file("a.csv", 1, 50), file(stale, 0, 40), file(fresh, 0, 60)]);
        let selector = all().done_marker(DoneMarker::either(".done"));
        assert_eq!(taken(selector.build(), &lister), ["a.csv"], "{fresh}");
    }
}

#[test]
fn a_marker_that_replaces_the_extension_is_appended_only_where_there_is_none() {
    let lister = inbox(["a.gz", "a.gz.done", "b", "b.done"].map(|name| file(name, 1, 1)));
    let selector = all().done_marker(DoneMarker::replacing_extension(".done"));
    assert_eq!(taken(selector.build(), &lister), ["b"]);
}
