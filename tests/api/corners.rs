//! Rare mixes of settings, trees and listers, each at its smallest.

use std::collections::HashSet;
use std::io;

use fileselect::{
    Batches, Context, DirectoryLister, Entry, EntryKind, Fields, FileSelector, Identity,
    ListRequest, Listing, Location, MemoryLister, SelectorSet,
};

use crate::support::{all, file, inbox, taken};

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
