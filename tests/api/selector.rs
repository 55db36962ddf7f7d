use std::collections::HashSet;
use std::time::Duration;

use fileselect::{
    Collation, Context, DoneMarker, Entry, FileSelector, Location, MemoryLister, Pattern,
    ShortNames, SortOrder,
};

use crate::support::*;

fn dated() -> MemoryLister {
    inbox([file("b", 10, 200), file("a", 30, 200), file("c", 20, 100), file("B", 20, 300)])
}

#[test]
fn every_key_sorts_either_way_and_ties_go_to_the_name() {
    for (order, expected) in [
        (SortOrder::modified(), "c a b B"),
        (SortOrder::modified().descending(), "B a b c"),
        (SortOrder::size().then(SortOrder::modified().descending()), "b B c a"),
        (SortOrder::size().then(SortOrder::modified()).descending(), "a B c b"),
        (SortOrder::name(Collation::Dir).descending(), "c b B a"),
        (SortOrder::name(Collation::Dir).descending().descending(), "a B b c"),
        (
            SortOrder::key(|file| (file.size().map(|size| -(size as i64)), file.modified())),
            "a c B b",
        ),
        (
            SortOrder::name_key(|name| (name != "c", std::cmp::Reverse(name.to_lowercase()))),
            "c B b a",
        ),
    ] {
        assert_eq!(
            taken(all().sort(order.clone()).build(), &dated()).join(" "),
            expected,
            "{order}"
        );
    }
}

#[test]
fn size_and_time_filters_have_the_stated_edges() {
    assert_eq!(taken(all().min_size(20).build(), &dated()), ["B", "a", "c"]);
    assert_eq!(taken(all().max_size(20).build(), &dated()), ["B", "b", "c"]);
    assert_eq!(
        taken(all().modified_since(at(200)).modified_before(at(300)).build(), &dated()),
        ["a", "b"]
    );
    let closures = all().keep_if(|file| file.size() == Some(20)).keep_name_if(|name| name != "c");
    assert_eq!(taken(closures.build(), &dated()), ["B"]);
}

#[test]
fn options_that_no_file_could_meet_are_refused() {
    assert_refused(all().min_size(2).max_size(1).build(), "above max_size");
    assert_refused(all().modified_since(at(1)).modified_before(at(1)).build(), "not earlier");
    assert_refused(all().expect_count(0..0).build(), "the range is empty");
    assert_refused(all().done_marker(DoneMarker::either("*.done")).build(), "plain end of a name");
}

#[test]
fn a_young_file_waits_and_the_same_selector_takes_it_later() {
    let (selector, lister) =
        (all().min_age(Duration::from_secs(60)).build().unwrap(), inbox([file("a", 1, 1000)]));
    let count_at = |now| selector.select_with(&lister, &Context::new().now(at(now))).unwrap().len();
    assert_eq!([999, 1002, 1059, 1060].map(count_at), [0, 0, 0, 1]);
    assert_eq!(selector.select(&lister).unwrap().len(), 1);
}

#[test]
fn a_marker_releases_its_file_unless_it_is_older() {
    let lister = inbox([
        file("a.txt", 1, 10),
        file("a.txt.DONE", 0, 10),
        file("b.txt", 1, 10),
        file("b.done", 0, 11),
        file("stale.txt", 1, 10),
        file("stale.txt.done", 0, 9),
        file("none.txt", 1, 10),
        Entry::folder("none.done").modified(at(20)),
        file("b.done.done", 0, 30),
    ]);
    assert_eq!(taken(all().done_marker(DoneMarker::appended(".done")).build(), &lister), ["a.txt"]);
    assert_eq!(
        taken(all().done_marker(DoneMarker::replacing_extension("done")).build(), &lister),
        ["b.txt"]
    );
    let either = matching("*.txt").done_marker(DoneMarker::either(".done")).build().unwrap();
    let markers: Vec<_> =
        either.select(&lister).unwrap().iter().map(|file| file.marker().unwrap()).collect();
    assert_eq!(markers, ["in/a.txt.DONE", "in/b.done"].map(Location::from));
}

#[test]
fn temporary_files_are_skipped_only_on_request() {
    let temporary = [
        "~$plan.xlsx",
        "._a.parquet",
        ".p0.parquet.crc",
        "a.part",
        "a.TMP",
        ".~lock.a.csv#",
        "a.filepart",
    ];
    let kept = [".env", "a.crc", "a.parts", "~plan"];
    let lister = inbox(temporary.iter().chain(&kept));
    assert_eq!(taken(all().skip_temporary().build(), &lister), kept);
    assert_eq!(taken(all().build(), &lister).len(), temporary.len() + kept.len());
}

#[test]
fn a_missed_count_says_what_was_looked_for_and_where() {
    let select = |builder: fileselect::SelectorBuilder| {
        builder.build().unwrap().select(&inbox(["a.csv", "b.csv", "a.csv"]))
    };
    assert!(select(matching("*.txt")).unwrap().is_empty());
    assert_refused(
        select(matching("*.txt").expect_count(1..)),
        "expected at least 1 file matching `glob:*.txt` in `in`, found 0",
    );
    assert_refused(
        select(all().expect_count(1..=1).limit(1)),
        "expected exactly 1 file in `in`, found 2",
    );
    assert_refused(select(all().expect_count(3..6)), "expected 3 to 5 files");
    assert_eq!(select(all().expect_count(2..=2)).unwrap().len(), 2);
}

#[test]
fn only_new_files_count_towards_the_limit() {
    let selector = all().sort(SortOrder::modified()).expect_count(3..).limit(2).build().unwrap();
    let mut loaded = HashSet::new();
    let mut run = |entries: &[Entry]| {
        let context = Context::new().already_loaded(|receipt| loaded.contains(receipt));
        let selection = selector.select_with(&inbox(entries.to_vec()), &context).unwrap();
        drop(context);
        loaded.extend(selection.iter().map(|file| file.receipt().unwrap()));
        names(&selection)
    };
    let mut entries = vec![file("a", 1, 10), file("b", 1, 20), file("c", 1, 30).etag("1")];
    assert_eq!(run(&entries), ["a", "b"]);
    entries.push(file("late", 1, 5));
    assert_eq!(run(&entries), ["late", "c"]);
    assert!(run(&entries).is_empty());
    (entries[0], entries[2]) = (file("a", 2, 10), file("c", 1, 30).etag("2"));
    assert_eq!(run(&entries), ["a", "c"]);
}

#[test]
fn a_receipt_keeps_its_one_line_form() {
    let lister = MemoryLister::new()
        .folder("s3://u:pw@b/in?x=1", [file("a b", 7, 2).etag("\"e:1\"")].into_iter().collect());
    let selection = fileselect::Selector::builder("s3://u:pw@b/in?x=1")
        .build()
        .unwrap()
        .select(&lister)
        .unwrap();
    assert_eq!(
        selection.first().unwrap().receipt().unwrap().to_string(),
        "7:2000000000:%22e%3A1%22:s3://b/in/a%20b"
    );
    assert_eq!(selection.first().unwrap().path(), None);
    assert_refused(
        all().build().unwrap().select(&inbox(["a"])).unwrap().first().unwrap().receipt(),
        "with_metadata",
    );
}

#[test]
fn a_failing_loaded_test_fails_the_selection() {
    let context = Context::new().already_loaded_by(|_, _| Err("the database is down"));
    assert_refused(
        all().build().unwrap().select_with(&dated(), &context),
        "already loaded: the database is down",
    );
}

#[test]
fn the_four_short_name_modes() {
    let lister = inbox([
        Entry::file("report one.csvx"),
        Entry::file("report two.csvx"),
        Entry::file("given.csvx").short_name("GIVEN~2.CSV"),
        Entry::file("without.csvx").short_name(""),
    ]);
    let take = |pattern, mode| taken(matching(pattern).short_names(mode).build(), &lister);
    assert!(take("dir:*.csv", ShortNames::Ignore).is_empty());
    assert_eq!(take("dir:*.csv", ShortNames::Reported), ["given.csvx"]);
    assert_eq!(
        take("dir:*.csv", ShortNames::Emulate),
        ["given.csvx", "report one.csvx", "report two.csvx"]
    );
    assert_eq!(take("dir:*2.csv", ShortNames::Emulate), ["given.csvx"]);
    assert_eq!(take("dir:*2.csv", ShortNames::Replay), ["given.csvx", "report two.csvx"]);
    assert!(take("glob:*.CSV", ShortNames::Replay).is_empty());
    let excluding = all().exclude(Pattern::dir("*.csv").unwrap()).short_names(ShortNames::Emulate);
    assert_eq!(taken(excluding.build(), &lister).len(), 4);
}

#[test]
fn a_million_names_of_one_basis_get_distinct_short_names() {
    let names = (0..1_000_000).map(|serial| format!("Quarterly {serial}.csv"));
    let distinct: HashSet<_> =
        fileselect::short_name::assign(names).into_iter().flatten().collect();
    assert_eq!(distinct.len(), 1_000_000);
}

#[test]
fn composed_and_decomposed_names_can_be_alike() {
    let lister = inbox(["Mu\u{308}ller.csv", "Müller.txt", "Muller.csv"]);
    assert_eq!(taken(matching("Müller.*").build(), &lister), ["Müller.txt"]);
    for pattern in ["Müller.*", "dir:mu\u{308}ller.*", "regex:M[^u]ller.*"] {
        assert_eq!(
            taken(matching(pattern).normalize_unicode().build(), &lister),
            ["Mu\u{308}ller.csv", "Müller.txt"]
        );
    }
    let excluding = all().exclude(Pattern::glob("Mü*").unwrap()).normalize_unicode();
    assert_eq!(taken(excluding.build(), &lister), ["Muller.csv"]);
}

#[test]
fn a_batch_of_many_slices_gives_the_same_files() {
    let lister = inbox(
        (0..30_000)
            .map(|serial| file(&format!("report {serial:05}.csvx"), 1, serial * 7919 % 30_000)),
    );
    let selector = matching("dir:*.csv")
        .short_names(ShortNames::Emulate)
        .sort(SortOrder::modified().descending());
    let (every, newest) =
        (taken(selector.clone().build(), &lister), taken(selector.limit(7).build(), &lister));
    assert_eq!((every.len(), &every[..7]), (30_000, &newest[..]));
    assert_eq!(taken(matching("*29999*").build(), &lister), ["report 29999.csvx"]);
}

#[test]
fn async_selecting_can_move_between_threads() {
    let (selector, lister, context) = (all().limit(1).build().unwrap(), dated(), Context::new());
    let future = selector.select_async(&lister, &context);
    let selection =
        std::thread::scope(|scope| scope.spawn(|| futures_executor::block_on(future)).join());
    assert_eq!(names(&selection.unwrap().unwrap()), ["B"]);
}

#[test]
fn the_newest_are_found_among_times_before_1970() {
    let dated = |age: u64| Entry::file(age.to_string()).modified(at(0) - Duration::from_secs(age));
    let lister = inbox((0..1000).map(|number| dated(1 + number * 7 % 1000)));
    let newest = all().sort(SortOrder::modified().descending()).limit(3);
    assert_eq!(taken(newest.build(), &lister), ["1", "2", "3"]);
}

#[test]
fn an_include_cannot_widen_what_is_required() {
    let selector =
        all().require(Pattern::glob("part-*").unwrap()).include(Pattern::glob("*.orc").unwrap());
    assert_eq!(
        taken(selector.build(), &inbox(["part-0.orc", "part-0.crc", "x.orc"])),
        ["part-0.orc"]
    );
}

#[test]
fn a_selector_and_a_lister_work_the_same_behind_a_pointer() {
    struct Refusing(fileselect::Selector);

    impl FileSelector for Refusing {
        fn plan(&self) -> &fileselect::Plan {
            self.0.plan()
        }

        fn select_with(
            &self,
            _: &dyn fileselect::DirectoryLister,
            _: &Context<'_>,
        ) -> Result<fileselect::Selection, fileselect::Error> {
            Ok(Default::default())
        }
    }
    let lister = std::sync::Arc::new(Box::new(dated()));
    let refusing: Box<dyn FileSelector> = Box::new(Refusing(all().build().unwrap()));
    assert!(taken(Ok(&refusing), &lister).is_empty());
    assert_eq!(taken(Ok(refusing.plan()), &&lister).len(), 4);
}

#[test]
fn a_chain_of_errors_shows_each_cause_once() {
    let context = Context::new().already_loaded_by(|_, _| Err("the database is down"));
    let failed_test = all().build().unwrap().select_with(&dated(), &context).unwrap_err();
    let missing = all().build().unwrap().select(&MemoryLister::new()).unwrap_err();
    for (error, cause) in [
        (failed_test, "is down"),
        (missing, "no such folder"),
        (Pattern::regex("(").unwrap_err(), "unclosed group"),
    ] {
        let chain =
            std::iter::successors(Some(&error as &dyn std::error::Error), |&error| error.source());
        assert_eq!(chain.filter(|link| link.to_string().contains(cause)).count(), 1, "{error}");
    }
}

#[test]
fn every_kind_of_source_can_map_a_root_in_either_unicode_form() {
    let lister = MemoryLister::new()
        .folder("mnt", [Entry::folder("Zu\u{308}rich")].into_iter().collect())
        .folder("mnt/Zu\u{308}rich", ["a"].into_iter().collect());
    let mapped = fileselect::Selector::builder(r"D:\zürich").map_root("D:", "mnt");
    assert_refused(mapped.clone().build().unwrap().select(&lister), "no such folder");
    assert_eq!(taken(mapped.normalize_unicode().build(), &lister), ["a"]);
    let source =
        fileselect::FileFolder::builder(r"\\host\share\ZÜRICH").map_root(r"\\host\share", "mnt");
    assert_eq!(taken(source.normalize_unicode().build(), &lister), ["a"]);
    #[cfg(not(windows))]
    assert_refused(fileselect::Selector::builder(r"D:\in").build(), "exists only on Windows");
}

#[test]
fn the_collections_iterate_from_both_ends_and_know_their_length() {
    let (selector, lister) = (all().build().unwrap(), inbox(["a", "b", "c"]));
    let selection = selector.select(&lister).unwrap();
    assert!(selection.iter().rev().map(|file| file.name()).eq(["c", "b", "a"]));
    let mut owned = selection.clone().into_iter();
    let last = owned.next_back().unwrap();
    assert_eq!((&*last.name(), owned.len()), ("c", 2));
    assert!(format!("{selection:?}").contains(&format!("{last:?}")));
    assert_eq!(format!("{last:?}"), format!("{:?}", last.location()));

    let explanation = selector.explain(&lister).unwrap();
    assert!((&explanation).into_iter().map(|line| &*line.name).eq(["a", "b", "c"]));
    assert_eq!(explanation.into_iter().len(), 3);

    let set = fileselect::SelectorSet::builder().add("x", selector.clone()).add("y", selector);
    let routing = set.build().unwrap().route(&lister).unwrap();
    assert_eq!(routing.iter().len(), 2);
    assert!(format!("{routing:?}").contains(&format!("\"y\": Ok({selection:?})")));
}

#[test]
fn under_a_limit_a_name_that_goes_on_after_the_last_one_sorts_after_it() {
    let name = |length| "яa".repeat(length);
    let selector = all().sort(SortOrder::name(Collation::Dir).descending()).limit(1);
    assert_eq!(taken(selector.build(), &inbox((1..=300).rev().map(name))), [name(300)]);
}
