//! Rare mixes of settings, trees and listers, each at its smallest.

use std::collections::HashSet;
use std::io;

use fileselect::{
    Batches, Context, DirectoryLister, DoneMarker, Entry, EntryKind, Fields, FileSelector,
    Identity, ListRequest, Listing, Location, MemoryLister, Selector, SelectorSet,
};

use crate::support::{Spy, all, at, file, inbox, matching, names, taken, tree};

/// Tells kinds only when it is asked, as some file systems do. A name without a dot is a folder's.
struct WithoutKinds(MemoryLister);

impl DirectoryLister for WithoutKinds {
    fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
        self.0.list(request)
    }

    fn metadata(&self, _: &Location, batch: &mut Listing, _: Fields) -> io::Result<()> {
        for row in 0..batch.len() {
            let is_file = batch.get(row).unwrap().name().contains('.');
            batch.set_kind(row, if is_file { EntryKind::File } else { EntryKind::Folder });
        }
        Ok(())
    }
}

#[test]
fn a_subfolder_of_unknown_kind_is_entered_though_its_name_matches_no_include() {
    let lister = inbox([Entry::new("sub", EntryKind::Unknown)]);
    let lister = WithoutKinds(lister.folder("in/sub", ["a.csv"].into_iter().collect()));
    let selector = all().recursive().include("*.csv".parse().unwrap()).build();
    assert_eq!(taken(selector, &lister), ["a.csv"]);
}

#[test]
fn a_source_with_its_own_identity_loads_nothing_again_when_it_joins_a_set() {
    let lister = inbox([file("a.csv", 1, 1)]);
    let selector = all().identity(Identity::NAME | Identity::SIZE).build().unwrap();
    let alone = selector.select(&lister).unwrap();
    let loaded: HashSet<_> = alone.iter().map(|file| file.receipt().unwrap()).collect();
    assert_eq!(loaded.len(), 1);

    let set = SelectorSet::builder().add("a", selector).build().unwrap();
    let context = Context::new().already_loaded(|receipt| loaded.contains(receipt));
    assert!(set.route_with(&lister, &context).unwrap().selection("a").unwrap().is_empty());
}

#[test]
fn a_source_owns_its_files_in_a_skipped_folder_however_another_gets_there() {
    let lister = inbox([Entry::folder("old")])
        .folder("in/old", [Entry::folder("2026")].into_iter().collect())
        .folder("in/old/2026", ["ITEM_1.csv", "ITEM_OFFER_1.csv"].into_iter().collect());
    let offer = matching("ITEM_OFFER*").recursive().exclude_path("old/**".parse().unwrap());
    for (folder, listings) in [("in", 3), ("./in", 3), ("in/old", 3), ("in/old/2026", 2)] {
        let item = Selector::builder(folder).include("ITEM*".parse().unwrap()).recursive();
        let set = SelectorSet::builder()
            .add("offer", offer.clone().build().unwrap())
            .add("item", item.build().unwrap());
        let spy = Spy::on(&lister);
        let routing = set.longest_name_wins().build().unwrap().route(&spy).unwrap();
        assert_eq!(names(routing.selection("item").unwrap()), ["ITEM_1.csv"], "{folder}");
        assert_eq!(spy.listed.borrow().len(), listings, "{folder}");
    }
}

#[test]
fn late_in_a_large_folder_a_file_has_the_values_of_the_pattern_that_took_it() {
    let others = (0..20_000).map(|number| format!("other_{number}"));
    let lister = inbox(others.chain(["a_1_2".into(), "b_1_2".into()]));
    let second = "template:b_*_{n:int}".parse().unwrap();
    let selector = matching("template:a_{n:int}_*").include(second).build().unwrap();
    let selection = selector.select(&lister).unwrap();
    assert!(selection.iter().map(|file| file.value("n").unwrap()).eq([1.into(), 2.into()]));
}

#[test]
fn a_date_that_begins_in_a_folder_must_be_possible_with_the_rest() {
    let dated = all().include_any("template:{day:%Y/%m/%d}.csv".parse().unwrap());
    let lister = tree(["2027/01/31.csv", "2027/02/30.csv", "2027/02/28.csv", "2027/02/31.txt"]);
    assert_eq!(taken(dated.clone().build(), &lister), ["31.csv", "28.csv"]);
    let either = dated.include_any("template:{day:%Y/%m/%d}.txt".parse().unwrap());
    assert_eq!(taken(either.build(), &lister), ["31.csv", "28.csv"]);
}

#[test]
fn markers_of_one_suffix_and_two_forms_are_kept_apart() {
    let source = |marker| matching("*.csv").done_marker(marker).build().unwrap();
    let set = SelectorSet::builder()
        .add("folder", source(DoneMarker::folder(".ok")))
        .add("file", source(DoneMarker::appended(".ok")));
    let lister = inbox(["a.csv", "a.csv.ok", "b.csv"].map(|name| file(name, 1, 1)));
    let routing = set.build().unwrap().route(&lister).unwrap();
    assert_eq!(routing.iter().map(|it| it.1.unwrap().len()).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn a_name_alone_is_held_to_every_rule_about_names() {
    let selector = matching("*.csv").exclude("old*".parse().unwrap()).skip_temporary();
    let selector = selector.keep_name_if(|name| name != "x.csv").min_size(1).build().unwrap();
    let is_taken = |name| selector.explain_name(name).verdict(name).unwrap().is_taken();
    let names = ["a.csv", "a.txt", "old.csv", "~$a.csv", "x.csv"];
    assert_eq!(names.map(is_taken), [true, false, false, false, false]);
}

#[test]
fn a_subfolder_on_an_early_page_is_entered_when_markers_need_the_whole_folder() {
    struct OneByOne(MemoryLister);

    impl DirectoryLister for OneByOne {
        fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
            let whole = self.0.list(request)?.next().unwrap()?;
            let pages = whole.iter().map(|entry| {
                Ok(Listing::from_iter([
                    Entry::new(entry.name_bytes(), entry.kind()).modified(at(1))
                ]))
            });
            Ok(Batches::new(pages.collect::<Vec<_>>()))
        }
    }
    let selector = matching("*.csv").recursive().done_marker(DoneMarker::appended(".ok")).build();
    let lister = OneByOne(tree(["a/x.csv", "a/x.csv.ok", "y.csv", "y.csv.ok"]));
    assert_eq!(taken(selector, &lister), ["y.csv", "x.csv"]);
}
