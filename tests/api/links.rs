//! Real folders that have several spellings, links between them, and folders that move.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::unix::fs::symlink;
use std::path::Path;

use fileselect::{
    Batches, DirectoryLister, Fields, FileGroup, FileSelector, FsLister, ListRequest, Listing,
    Location, MultiFlatFile, PathPattern, Rule, Selector, SelectorSet,
};

use crate::disk::folder_with;
use crate::support::*;

const DISK: &FsLister = &FsLister::new();

fn link_all(root: &Path, links: &[(&str, &str)]) {
    links.iter().for_each(|(link, target)| symlink(target, root.join(link)).unwrap());
}

#[test]
fn every_spelling_of_a_folder_is_that_folder() {
    let root = folder_with(&["in/ITEM.csv", "in/ITEM_OFFER.csv"]);
    link_all(root.path(), &[("alias", "in")]);
    let inbox = root.path().join("in");
    let up_to_root = std::env::current_dir().unwrap().iter().map(|_| "../").collect::<String>();
    let relative = format!("./{up_to_root}{}", inbox.display());
    for other in [root.path().join("alias"), inbox.join("../in"), relative.into()] {
        let both =
            MultiFlatFile::builder(format!("{}/*.csv|{}/*.csv", inbox.display(), other.display()));
        let selection = both.build().unwrap().select(DISK).unwrap();
        assert_eq!((selection.files_per_part(), selection.repeated().len()), (vec![2, 0], 2));

        let set = SelectorSet::builder()
            .add("item", FileGroup::builder(&inbox, "ITEM", "csv").build().unwrap())
            .add("offer", FileGroup::builder(&other, "ITEM_OFFER", "csv").build().unwrap());
        let routing = set.clone().build().unwrap().route(DISK).unwrap();
        assert_eq!((routing.contested().count(), routing.unclaimed().count()), (1, 0));
        let routing = set.longest_name_wins().build().unwrap().route(DISK).unwrap();
        assert_eq!(names(routing.selection("item").unwrap()), ["ITEM.csv"]);
        assert_eq!(
            routing.selection("offer").unwrap().first().unwrap().folder(),
            &Location::from(other)
        );
    }
}

#[test]
fn a_wildcard_follows_a_link_only_on_request_and_reads_each_folder_once() {
    let root = folder_with(&["in/real/a.csv", "out/b.csv", "out/sub/c.csv"]);
    link_all(
        root.path(),
        &[
            ("in/alias", "real"),
            ("in/real/up", ".."),
            ("in/y", "../out"),
            ("in/x", "../out"),
            ("in/z", "../out/sub"),
        ],
    );
    let selector = || Selector::builder(root.path().join("in"));
    let by_path = |glob| selector().include_path(PathPattern::glob(glob).unwrap());

    assert_eq!(paths(selector().recursive().build(), DISK), ["real/a.csv"]);
    assert_eq!(paths(by_path("*/*.csv").build(), DISK), ["real/a.csv"]);
    assert_eq!(
        paths(by_path("{alias,y}/**").build(), DISK),
        ["alias/a.csv", "y/b.csv", "y/sub/c.csv"]
    );
    assert_eq!(paths(by_path("{alias,real}/*").build(), DISK), ["real/a.csv"]);
    let following = selector().recursive().follow_links();
    assert_eq!(paths(following.clone().build(), DISK), ["real/a.csv", "x/b.csv", "x/sub/c.csv"]);

    let rule = |builder: fileselect::SelectorBuilder, name| {
        builder.build().unwrap().explain(DISK).unwrap().verdict(name).unwrap().rule().cloned()
    };
    assert_eq!(rule(selector().recursive(), "x"), Some(Rule::LinkNotFollowed));
    let rules = ["x", "y", "alias", "real/up"].map(|name| rule(following.clone(), name).unwrap());
    assert_eq!(rules, [Rule::Entered, Rule::AlreadyRead, Rule::AlreadyRead, Rule::AlreadyRead]);
}

#[test]
fn a_link_into_another_sources_folder_makes_a_contest() {
    let root = folder_with(&["in/keep", "out/a.csv"]);
    link_all(root.path(), &[("in/current", "../out")]);
    let linked = Selector::builder(root.path().join("in"))
        .include_path(PathPattern::glob("current/*").unwrap());
    let set = SelectorSet::builder()
        .add("linked", linked.build().unwrap())
        .add("direct", Selector::builder(root.path().join("out")).build().unwrap());
    let set = set.build().unwrap();
    let routing = set.route(DISK).unwrap();
    assert_eq!(
        routing.contested().map(|file| file.sources().join(" ")).collect::<Vec<_>>(),
        ["linked direct"]
    );
    assert_eq!(relative_paths(routing.selection("linked").unwrap()), ["current/a.csv"]);
    assert_eq!(set.explain(DISK).unwrap().verdict("current").unwrap().rule(), Some(&Rule::Entered));
}

#[test]
fn a_path_that_is_too_long_is_an_error() {
    let root = folder_with(&["0/a.csv"]);
    // From the inside out, so that no path used here is long.
    for level in 1..30 {
        let outer = root.path().join(level.to_string());
        fs::create_dir(&outer).unwrap();
        fs::rename(root.path().join((level - 1).to_string()), outer.join("x".repeat(200))).unwrap();
    }
    assert_refused(
        Selector::builder(root.path()).recursive().build().unwrap().select(DISK),
        "too long",
    );
}

/// Calls a function after each batch that it has read from the disk, before handing it over.
struct Meddling<F>(F);

impl<F: Fn(&Location)> DirectoryLister for Meddling<F> {
    fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
        let folder = request.folder().clone();
        Ok(Batches::new(DISK.list(request)?.inspect(move |_| (self.0)(&folder))))
    }

    fn metadata(&self, folder: &Location, batch: &mut Listing, want: Fields) -> io::Result<()> {
        DISK.metadata(folder, batch, want)
    }
}

#[test]
fn a_folder_that_is_swapped_while_it_is_read_gives_no_short_selection() {
    let files: Vec<_> =
        (0..6000).map(|number| format!("in/{number}.csv")).chain(["in/sub/x.csv".into()]).collect();
    let root = folder_with(&files.iter().map(String::as_str).collect::<Vec<_>>());
    let [inbox, old] = ["in", "old"].map(|name| root.path().join(name));
    let swapping = Meddling(|_: &Location| {
        if !old.exists() {
            fs::rename(&inbox, &old).unwrap();
            fs::create_dir(&inbox).unwrap();
        }
    });
    let sized = Selector::builder(&inbox).min_size(1);
    for (builder, count) in [(sized.clone(), 6000), (sized.recursive(), 6001)] {
        let selection = builder.build().unwrap().select(&swapping);
        match cfg!(target_os = "linux") {
            true => assert_eq!(selection.unwrap().len(), count),
            false => assert_refused(selection, "was moved"),
        }
        fs::rename(&old, &inbox).unwrap();
    }
}

#[test]
fn a_folder_that_is_swapped_after_its_batches_were_dropped_gives_no_short_selection() {
    /// Reads a whole folder under another name, and then swaps it.
    struct Eager<'a>(&'a Path);

    impl Eager<'_> {
        fn real(&self, folder: &Location) -> io::Result<Location> {
            Ok(self.0.join(folder.as_path().unwrap()).into())
        }
    }

    impl DirectoryLister for Eager<'_> {
        fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
            let batches: Vec<_> = DISK.list(&request.respelled(|it| self.real(it))?)?.collect();
            if !self.0.join("old").exists() {
                fs::rename(self.0.join("in"), self.0.join("old"))?;
                fs::create_dir(self.0.join("in"))?;
            }
            Ok(Batches::new(batches))
        }

        fn metadata(&self, folder: &Location, batch: &mut Listing, want: Fields) -> io::Result<()> {
            DISK.metadata(&self.real(folder)?, batch, want)
        }
    }

    let root = folder_with(&["in/a.csv", "in/sub/b.csv"]);
    let selection = all().recursive().with_metadata().build().unwrap().select(&Eager(root.path()));
    match cfg!(target_os = "linux") {
        true => assert_eq!(relative_paths(&selection.unwrap()), ["a.csv", "sub/b.csv"]),
        false => assert_refused(selection, "was moved"),
    }
}

#[test]
fn a_swap_is_noticed_through_a_lister_that_examines_files_by_their_paths() {
    /// Like a server's lister, it has no handle. It meddles after its first lookup.
    struct ByPath<F>(F);

    impl<F: Fn()> DirectoryLister for ByPath<F> {
        fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
            let entries = fs::read_dir(request.folder().as_path().unwrap())?;
            let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
            names.sort();
            let batch = |name: OsString| Ok(Listing::from_iter([name.as_encoded_bytes()]));
            Ok(Batches::new(names.into_iter().map(batch)))
        }

        fn metadata(&self, folder: &Location, batch: &mut Listing, want: Fields) -> io::Result<()> {
            DISK.metadata(folder, batch, want).inspect(|()| (self.0)())
        }
    }

    let root = folder_with(&["in/a.csv", "in/b.csv", "in/c.csv", "in/d.csv"]);
    let [inbox, old] = ["in", "old"].map(|name| root.path().join(name));
    let selector = Selector::builder(&inbox).min_size(1).build().unwrap();
    let removing = ByPath(|| _ = ["a.csv", "b.csv"].map(|it| fs::remove_file(inbox.join(it))));
    assert_eq!(names(&selector.select(&removing).unwrap()), ["a.csv", "c.csv", "d.csv"]);

    let swapping = ByPath(|| {
        if !old.exists() {
            fs::rename(&inbox, &old).unwrap();
            fs::create_dir(&inbox).unwrap();
            fs::write(inbox.join("new.csv"), "x").unwrap();
        }
    });
    assert_refused(selector.select(&swapping), "was moved or emptied");
}

#[test]
fn a_subfolder_that_is_lost_because_its_tree_was_moved_is_an_error() {
    let root = folder_with(&["in/sub/a.csv"]);
    let [inbox, old] = ["in", "old"].map(|name| root.path().join(name));
    link_all(root.path(), &[("in/link", inbox.join("sub").to_str().unwrap())]);
    let moving = Meddling(|folder: &Location| {
        if folder.as_path().unwrap().ends_with("sub") && !old.exists() {
            fs::rename(&inbox, &old).unwrap();
        }
    });
    let selector = Selector::builder(&inbox).recursive().follow_links().build().unwrap();
    assert_refused(selector.select(&moving), "was moved");
}

#[test]
fn what_is_removed_meanwhile_is_skipped() {
    let root = folder_with(&["a.csv", "b.csv", "before/c.csv", "during/d.csv", "stays/e.csv"]);
    let removing = Meddling(|folder: &Location| match folder.as_path().unwrap() {
        path if path.ends_with("during") => fs::remove_dir_all(path).unwrap(),
        _ => {
            _ = (
                fs::remove_file(root.path().join("a.csv")),
                fs::remove_dir_all(root.path().join("before")),
            )
        }
    });
    let selector = Selector::builder(root.path()).recursive().with_metadata().build();
    assert_eq!(paths(selector, &removing), ["b.csv", "stays/e.csv"]);
}

#[test]
fn a_file_that_cannot_be_examined_fails_only_the_sources_that_want_it() {
    let root = folder_with(&["a.csv"]);
    link_all(root.path(), &[("b.txt", &"x".repeat(300))]);
    let sized = |glob: &str| {
        Selector::builder(root.path()).include(glob.parse().unwrap()).min_size(1).build().unwrap()
    };
    let set = SelectorSet::builder().add("csv", sized("*.csv")).add("txt", sized("*.txt"));
    let routing = set.build().unwrap().route(DISK).unwrap();
    assert_eq!(names(routing.selection("csv").unwrap()), ["a.csv"]);
    assert_refused(routing.selection("txt"), "cannot examine `b.txt`");
}

#[test]
fn the_way_with_the_fewest_links_wins_even_if_the_run_starts_again() {
    let root = folder_with(&["in/real/a.csv", "out/b.csv"]);
    link_all(root.path(), &[("in/alias", "real"), ("in/x", "../out")]);
    let at = |folder| Selector::builder(root.path().join(folder));
    // The link `x` leads into a folder that the other source has read by then.
    let set = SelectorSet::builder()
        .add("tree", at("in").recursive().follow_links().build().unwrap())
        .add("other", at("out").build().unwrap());
    let routing = set.build().unwrap().route(DISK).unwrap();
    assert_eq!(relative_paths(routing.selection("tree").unwrap()), ["real/a.csv", "x/b.csv"]);
}

#[test]
fn a_link_that_is_not_followed_is_explained_even_if_its_name_does_not_match() {
    let root = folder_with(&["in/a.csv", "out/b.csv"]);
    link_all(root.path(), &[("in/x", "../out")]);
    let selector = Selector::builder(root.path().join("in")).include("*.csv".parse().unwrap());
    let explanation = selector.recursive().build().unwrap().explain(DISK).unwrap();
    assert_eq!(explanation.verdict("x").unwrap().rule(), Some(&Rule::LinkNotFollowed));
}
