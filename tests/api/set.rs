use std::io;
use std::time::Duration;

use fileselect::{
    Batches, Context, DirectoryLister, DoneMarker, Entry, EntryKind, Fields, FileGroup,
    ListRequest, Listing, Location, MemoryLister, MultiFlatFile, Routing, Rule, Selector,
    SelectorSet, SelectorSetBuilder, ShortNames,
};

use crate::support::*;

fn groups(sources: &[(&str, &str)]) -> SelectorSetBuilder {
    let group = |source| FileGroup::builder("in", source, ".csv").build().unwrap();
    sources.iter().fold(SelectorSet::builder(), |set, (name, source)| set.add(*name, group(source)))
}

fn contested(routing: &Routing) -> Vec<String> {
    routing
        .contested()
        .map(|file| format!("{}: {}", file.name(), file.sources().join(" ")))
        .collect()
}

#[test]
fn a_file_goes_to_every_claimant_or_to_the_longest_name() {
    let lister = inbox(["ITEM.csv", "ITEM_OFFER.csv"]);
    let set = groups(&[("all of the items", "ITEM"), ("b", "ITEM_OFFER")]);
    let both = set.clone().build().unwrap().route(&lister).unwrap();
    assert_eq!(names(both.selection("all of the items").unwrap()), ["ITEM.csv", "ITEM_OFFER.csv"]);
    assert_eq!(contested(&both), ["ITEM_OFFER.csv: all of the items b"]);

    let longest = set.longest_name_wins().build().unwrap().route(&lister).unwrap();
    let files: Vec<_> = longest.iter().map(|(_, selection)| names(selection.unwrap())).collect();
    assert_eq!(
        (files, contested(&longest).len()),
        (vec![vec!["ITEM.csv".into()], vec!["ITEM_OFFER.csv".into()]], 0)
    );

    let tie =
        groups(&[("a", "ITEM"), ("b", "ITEM_OFFER"), ("c", "item_offer")]).longest_name_wins();
    assert_eq!(contested(&tie.build().unwrap().route(&lister).unwrap()), ["ITEM_OFFER.csv: b c"]);
}

#[test]
fn one_sources_error_leaves_the_others_whole() {
    let set = groups(&[("item", "ITEM")])
        .add("elsewhere", Selector::builder("gone").build().unwrap())
        .add("counted", matching("*.txt").expect_count(2..).build().unwrap())
        .add("sized", Selector::builder("in/").min_size(1).build().unwrap());
    let spy = Spy::on(inbox(["ITEM.csv", "a.txt"]));
    let routing = set.build().unwrap().route(&spy).unwrap();
    assert_eq!(names(routing.selection("item").unwrap()), ["ITEM.csv"]);
    assert_refused(routing.selection("elsewhere"), "`gone`");
    assert_refused(routing.selection("counted"), "found 1");
    assert_refused(routing.selection("sized"), "size");
    assert_refused(routing.selection("nobody"), "no such source");
    assert_eq!(*spy.listed.borrow(), ["gone", "in"]);
    assert_refused(groups(&[("a", "A"), ("a", "B")]).build(), "two sources have it");
}

#[test]
fn a_file_that_only_has_to_wait_is_claimed() {
    let set = SelectorSet::builder()
        .add(
            "csv",
            matching("*.csv")
                .min_size(1)
                .min_age(Duration::from_secs(60))
                .limit(1)
                .build()
                .unwrap(),
        )
        .add("xml", matching("*.xml").done_marker(DoneMarker::appended(".done")).build().unwrap());
    let old = [
        "a.csv",
        "b.csv",
        "loaded.csv",
        "loaded.xml",
        "loaded.xml.done",
        "waits.xml",
        "orphan.done",
    ];
    let others = [
        file("young.csv", 1, 99),
        file("empty.csv", 0, 1),
        file("empty.csv", 0, 1),
        Entry::folder("sub"),
    ];
    let lister = inbox(old.map(|name| file(name, 1, 1)).into_iter().chain(others));
    let context = Context::new().now(at(100));
    let context = context.already_loaded_by(|source, receipt| {
        Ok::<_, &str>(source == "csv" && receipt.path().contains("loaded"))
    });
    let routing = set.build().unwrap().route_with(&lister, &context).unwrap();
    assert_eq!(
        [routing.selection("csv"), routing.selection("xml")].map(|files| names(files.unwrap())),
        [["a.csv"], ["loaded.xml"]]
    );
    assert_eq!(
        routing.unclaimed().map(|file| file.name()).collect::<Vec<_>>(),
        ["empty.csv", "orphan.done"]
    );
}

#[test]
fn sources_that_spell_one_folder_differently_share_its_listing() {
    let ssis = MultiFlatFile::builder(r"D:\IN\*.csv").map_root("D:", "mnt").build().unwrap();
    let plain = Selector::builder("mnt/in").build().unwrap();
    let set = SelectorSet::builder().add("ssis", ssis).add("plain", plain).build().unwrap();
    let lister = MemoryLister::new().folder("mnt", [Entry::folder("in")].into_iter().collect());
    let spy = Spy::on(lister.folder("mnt/in", ["a.csv", "b.txt"].into_iter().collect()));
    let routing = set.route(&spy).unwrap();
    assert_eq!(*spy.listed.borrow(), ["mnt", "mnt/in"]);
    assert_eq!(contested(&routing), ["a.csv: ssis plain"]);
    assert_eq!(names(routing.selection("plain").unwrap()), ["a.csv", "b.txt"]);
}

#[test]
fn many_sources_may_all_want_every_name() {
    let lister = inbox((0..3000).map(|number| format!("{number:04}.csv")));
    // Their patterns are the same, and then only overlap.
    for pattern in ["*.csv", "*.{csv,N}"] {
        let set = (0..30).fold(SelectorSet::builder(), |set, number| {
            let source =
                matching(&pattern.replace('N', &number.to_string())).limit(100 * number + 100);
            set.add(number.to_string(), source.build().unwrap())
        });
        let routing = set.build().unwrap().route(&lister).unwrap();
        for (number, (_, selection)) in routing.iter().enumerate() {
            let expected = (0..100 * number + 100).map(|number| format!("{number:04}.csv"));
            assert!(selection.unwrap().names().eq(expected), "{pattern}");
        }
        assert!(routing.contested().map(|file| file.sources().len()).eq([30; 3000]));
    }
}

#[test]
fn among_many_sources_each_file_keeps_its_facts_and_marker() {
    let marked = matching("*.xml").done_marker(DoneMarker::appended(".done")).build().unwrap();
    let set = groups(&[("a", "A"), ("b", "B"), ("c", "C"), ("d", "D")]).add("xml", marked);
    let entries = [file("B.csv", 2, 20), file("x.xml", 3, 30), file("x.xml.done", 0, 31)];
    let lister = inbox([Entry::folder("A.csv")].into_iter().chain(entries));
    let routing = set.build().unwrap().route(&lister).unwrap();
    let [b, xml] = ["b", "xml"].map(|name| routing.selection(name).unwrap().first().unwrap());
    assert_eq!((b.size(), b.modified(), b.marker()), (Some(2), Some(at(20)), None));
    assert_eq!((xml.size(), xml.marker()), (Some(3), Some("in/x.xml.done".into())));
    assert!(routing.selection("a").unwrap().is_empty());
    assert_eq!(routing.unclaimed().count(), 0);
}

#[test]
fn a_file_that_its_owner_skips_goes_to_no_other_source() {
    let lister = inbox([
        file("ITEM.csv", 1, 1),
        file("ITEM_OFFER.csv", 0, 1),
        Entry::file("ITEM_OFFER_2.csv"),
    ]);
    let offers = || FileGroup::builder("in", "ITEM_OFFER", ".csv");
    let not_second = || offers().exclude("*2*".parse().unwrap());
    for offers in [
        not_second().min_size(1),
        not_second().modified_since(at(5)),
        offers().exclude("*".parse().unwrap()),
        offers().min_size(0),
    ] {
        let set =
            groups(&[("item", "ITEM")]).add("offer", offers.build().unwrap()).longest_name_wins();
        let routing = set.build().unwrap().route(&lister).unwrap();
        assert_eq!(names(routing.selection("item").unwrap()), ["ITEM.csv"]);
        assert!(routing.selection("offer").ok().is_none_or(|selection| selection.is_empty()));
    }
}

#[test]
fn the_patterns_decide_whose_name_is_longest_and_never_the_labels() {
    let set = groups(&[("i", "ITEM")])
        .add("catch_all", matching("*.csv").build().unwrap())
        .add("o", matching("*.txt").include("ITEM_OFFER*".parse().unwrap()).build().unwrap());
    let lister = inbox(["ITEM_1.csv", "ITEM_OFFER.csv", "x.csv"]);
    let routing = set.longest_name_wins().build().unwrap().route(&lister).unwrap();
    let files: Vec<_> =
        routing.into_iter().flat_map(|(_, selection)| names(&selection.unwrap())).collect();
    assert_eq!(files, ["ITEM_1.csv", "x.csv", "ITEM_OFFER.csv"]);
}

#[test]
fn a_file_is_examined_once_and_only_if_its_name_passed() {
    let set = (0..10).fold(SelectorSet::builder(), |set, number| {
        let source = matching("*.csv").keep_name_if(|name| name != "b.csv").min_size(number);
        set.add(number.to_string(), source.build().unwrap())
    });
    let spy = Spy::on(inbox(
        ["a.csv", "b.csv", "c.txt"].map(|name| Entry::new(name, EntryKind::Unknown)),
    ));
    set.build().unwrap().route(&spy).unwrap();
    assert_eq!(*spy.examined.borrow(), ["a.csv"]);
}

#[test]
fn an_owned_file_takes_its_facts_to_another_thread() {
    let set = groups(&[("item", "ITEM"), ("offer", "ITEM_OFFER"), ("other", "X")]).build().unwrap();
    let routing = set
        .route(&inbox([file("ITEM.csv", 1, 1), file("ITEM_OFFER.csv", 2, 1).etag("e")]))
        .unwrap();
    let files: Vec<_> = routing.selection("item").unwrap().clone().into_iter().collect();
    drop(routing);
    let worker = std::thread::spawn(move || {
        assert_eq!((files[0].etag(), files[0].shared_with()), (None, vec![]));
        assert_eq!(
            (files[1].etag(), files[1].shared_with(), files[1].size()),
            (Some("e"), vec!["offer"], Some(2))
        );
    });
    worker.join().unwrap();
}

#[test]
fn a_normalized_source_name_is_no_longer_for_being_typed_decomposed() {
    let group = |name| FileGroup::builder("in", name, ".csv").normalize_unicode().build().unwrap();
    let set = SelectorSet::builder().add("a", group("zü")).add("b", group("zu\u{308}"));
    let routing = set.longest_name_wins().build().unwrap().route(&inbox(["zü_1.csv"])).unwrap();
    assert_eq!(routing.contested().next().unwrap().sources(), ["a", "b"]);
}

#[test]
fn a_pattern_that_takes_a_file_by_its_short_name_counts_for_the_longest_name() {
    let items = matching("dir:ITEM*.xls").short_names(ShortNames::Emulate).build().unwrap();
    let set = SelectorSet::builder().add("items", items).add("rest", all().build().unwrap());
    let routing = set.longest_name_wins().build().unwrap().route(&inbox(["ITEM_1.xlsx"])).unwrap();
    assert_eq!(names(routing.selection("items").unwrap()), ["ITEM_1.xlsx"]);
    assert!(routing.selection("rest").unwrap().is_empty());
}

#[test]
fn a_pattern_that_does_not_take_a_file_does_not_count_for_the_longest_name() {
    // The second pattern matches one short name that the file might have, but not all.
    let any = matching("dir:*.csv").include("dir:QUARTE~1.CSV".parse().unwrap());
    let set = SelectorSet::builder()
        .add("any", any.short_names(ShortNames::Emulate).build().unwrap())
        .add("q", matching("Q*").build().unwrap());
    let routing =
        set.longest_name_wins().build().unwrap().route(&inbox(["Quarterly.csv"])).unwrap();
    assert_eq!(names(routing.selection("q").unwrap()), ["Quarterly.csv"]);
    assert!(routing.selection("any").unwrap().is_empty());
}

#[test]
fn a_source_name_that_is_not_normalized_counts_as_it_was_typed() {
    let set = groups(&[("a", "zu"), ("b", "zu\u{308}")]).longest_name_wins().build().unwrap();
    let routing = set.route(&inbox(["zu\u{308}_1.csv"])).unwrap();
    assert_eq!(["a", "b"].map(|name| routing.selection(name).unwrap().len()), [0, 1]);
}

#[test]
fn a_source_that_loses_a_file_is_told_of_the_first_that_won_it() {
    let set = groups(&[("a", "ITEM"), ("b", "ITEM_OFFER"), ("c", "item_offer")]);
    let explanation = set.longest_name_wins().build().unwrap().explain_name("ITEM_OFFER.csv");
    let longer = Rule::LongerName { source: "b".into() };
    assert_eq!(explanation.entries[0].verdict.rule(), Some(&longer));
}

#[test]
fn a_file_that_has_vanished_is_not_unclaimed() {
    struct Losing(MemoryLister);

    impl DirectoryLister for Losing {
        fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
            self.0.list(request)
        }

        fn metadata(&self, _: &Location, batch: &mut Listing, _: Fields) -> io::Result<()> {
            (0..batch.len()).for_each(|row| batch.set_kind(row, EntryKind::Vanished));
            Ok(())
        }
    }

    let set = SelectorSet::builder().add("csv", matching("*.csv").min_size(1).build().unwrap());
    let routing = set.build().unwrap().route(&Losing(inbox(["a.csv", "b.txt"]))).unwrap();
    assert_eq!(Vec::from_iter(routing.unclaimed().map(|file| file.name())), ["b.txt"]);
}
