//! Rare mixes of settings, trees and listers, each at its smallest.

use std::collections::HashSet;
use std::io;

use fileselect::{
    Batches, Context, DirectoryLister, Entry, EntryKind, Fields, FileSelector, Identity,
    ListRequest, Listing, Location, MemoryLister, Selector, SelectorSet,
};

use crate::support::{Spy, all, file, inbox, matching, names, taken};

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
