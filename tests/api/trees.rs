//! Subfolders: which are entered, in which order their files come, and trees that are broken.

use std::collections::HashSet;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, ThreadId};

use fileselect::{
    AnyPattern, Batches, Collation, Condition, Context, DirectoryLister, DoneMarker, Entry,
    ErrorKind, FileGroup, FileSelector, ListRequest, Listing, MemoryLister, Plan, Rule, Selector,
    SelectorBuilder, SelectorSet, SortOrder,
};

use crate::support::*;

fn any(pattern: &str) -> AnyPattern {
    pattern.parse().unwrap()
}

fn within(pattern: &str) -> SelectorBuilder {
    all().include_any(any(pattern))
}

fn lake() -> MemoryLister {
    tree([
        "z.csv",
        "a/b/2.csv",
        "a/1.csv",
        "a.x/3.csv",
        "B/4.txt",
        "tmp/deep/5.csv",
        "_temporary/6.csv",
    ])
}

#[test]
fn a_folders_own_files_come_before_its_subfolders() {
    let in_order = "z.csv B/4.txt _temporary/6.csv a/1.csv a/b/2.csv a.x/3.csv tmp/deep/5.csv";
    assert_eq!(paths(all().recursive().build(), &lake()).join(" "), in_order);
    let reversed = all().recursive().sort(SortOrder::name(Collation::Bytes).descending());
    assert!(paths(reversed.build(), &lake()).iter().eq(in_order.split(' ').rev()));
    let first = all().recursive().sort(SortOrder::name(Collation::Dir)).skip_temporary().limit(3);
    assert_eq!(paths(first.build(), &lake()), ["z.csv", "a/1.csv", "a/b/2.csv"]);
}

#[test]
fn only_the_folders_that_could_hold_a_match_are_listed() {
    for (builder, files, folders) in [
        (all(), "z.csv", "in"),
        (all().max_depth(0), "z.csv", "in"),
        (matching("?.txt").max_depth(1), "B/4.txt", "in in/B in/_temporary in/a in/a.x in/tmp"),
        (within("a/**").max_depth(1), "a/1.csv", "in in/a"),
        (within("{a/b,B}/*"), "B/4.txt a/b/2.csv", "in in/B in/a in/a/b"),
        (within("a/*").include_any(any("*.csv")), "z.csv a/1.csv", "in in/a"),
        (within("nowhere/*"), "", "in"),
        (all().require_any(any("a*/*")).include_any(any("3*")), "a.x/3.csv", "in in/a in/a.x"),
        (
            all().recursive().exclude_any(any("{a*,tmp}/**")).skip_temporary(),
            "z.csv B/4.txt",
            "in in/B",
        ),
    ] {
        let spy = Spy::on(lake());
        assert_eq!(paths(builder.build(), &spy).join(" "), files);
        assert_eq!(spy.listed.borrow().join(" "), folders, "for {files}");
    }
}

#[test]
fn an_explanation_says_why_a_folder_was_not_entered() {
    let builder =
        within("{a,tmp,_temporary}/**").exclude_any(any("tmp/**")).skip_temporary().max_depth(1);
    let explanation = builder.build().unwrap().explain(&lake()).unwrap();
    for (path, rule) in [
        ("a", Rule::Entered),
        ("a/b", Rule::TooDeep),
        ("B", Rule::NoMatchBelow),
        ("tmp", Rule::Excluded { pattern: "glob:tmp/**".into() }),
        ("_temporary", Rule::Temporary),
    ] {
        assert_eq!(explanation.verdict(path).unwrap().rule(), Some(&rule), "{path}");
    }
    assert_eq!(
        explanation.verdict("a/1.csv").unwrap().to_string(),
        "matches glob:{a,tmp,_temporary}/**"
    );
    let by_path = within("a/*/*.csv").build().unwrap();
    assert!(by_path.explain_name("a/b/c.csv").verdict("a/b/c.csv").unwrap().is_taken());
    assert!(!by_path.explain_name("a/c.csv").verdict("a/c.csv").unwrap().is_taken());
}

#[test]
fn markers_and_short_names_work_within_each_folder() {
    let lister = tree(["a/x.csv", "a/_SUCCESS", "b/x.csv", "b/ITEM_1.csvx", "x.csv.done"]);
    assert_eq!(
        paths(all().recursive().done_marker(DoneMarker::folder("_SUCCESS")).build(), &lister),
        ["a/x.csv"]
    );
    assert!(
        paths(all().recursive().done_marker(DoneMarker::either(".done")).build(), &lister)
            .is_empty()
    );
    assert_eq!(
        paths(FileGroup::builder("in", "ITEM", "csv").recursive().build(), &lister),
        ["b/ITEM_1.csvx"]
    );
}

#[test]
fn a_condition_prunes_ten_years_to_a_few_listings() {
    let first = fileselect::jiff::civil::date(2017, 1, 1);
    let days = std::iter::successors(Some(first), |day| day.tomorrow().ok()).take(3654);
    let spy = Spy::on(tree(days.map(|day| format!("{}/x.csv", day.strftime("%Y/%m/%d")))));
    let recent = within("template:{day:%Y/%m/%d}/*.csv")
        .where_value("day", "2 days ago to today".parse::<Condition>().unwrap())
        .time_zone(fileselect::time_zone("UTC").unwrap());
    let selection =
        recent.build().unwrap().select_with(&spy, &Context::new().now(at(1_798_891_200)));
    assert_eq!(
        relative_paths(&selection.unwrap()),
        ["2026/12/31/x.csv", "2027/01/01/x.csv", "2027/01/02/x.csv"]
    );
    assert_eq!(spy.listed.borrow().len(), 8);
}

#[test]
fn a_set_lists_each_folder_once_and_sees_contests_in_it() {
    let set = SelectorSet::builder()
        .add("tree", matching("*.csv").recursive().build().unwrap())
        .add("inner", Selector::builder("./in/a/b").build().unwrap())
        .add("paths", within("B/*").build().unwrap());
    let spy = Spy::on(lake());
    let routing = set.build().unwrap().route(&spy).unwrap();
    assert_eq!(
        (spy.listed.borrow().len(), spy.listed.borrow().iter().collect::<HashSet<_>>().len()),
        (8, 8)
    );
    let inner = routing.selection("inner").unwrap().first().unwrap();
    assert_eq!((inner.relative_path(), inner.shared_with()), ("2.csv".into(), vec!["tree"]));
    assert_eq!((routing.contested().count(), routing.unclaimed().count()), (1, 0));
}

#[test]
fn a_source_that_skips_a_folder_still_owns_its_files_there() {
    let offers = matching("ITEM_OFFER*").recursive().exclude_any(any("old/**"));
    let set = SelectorSet::builder()
        .add("item", matching("ITEM*").recursive().build().unwrap())
        .add("offer", offers.build().unwrap());
    let lister = tree(["old/ITEM.csv", "old/ITEM_OFFER.csv"]);
    let routing = set.longest_name_wins().build().unwrap().route(&lister).unwrap();
    assert_eq!(relative_paths(routing.selection("item").unwrap()), ["old/ITEM.csv"]);
    assert!(routing.selection("offer").unwrap().is_empty());
}

/// Answers each request by a function of the folder's path, and notes the threads that ask.
struct Invented<F> {
    list: F,
    threads: Mutex<HashSet<ThreadId>>,
}

fn invented<F: Fn(&str) -> io::Result<Listing> + Sync>(list: F) -> Invented<F> {
    Invented { list, threads: Mutex::default() }
}

impl<F: Fn(&str) -> io::Result<Listing> + Sync> DirectoryLister for Invented<F> {
    fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
        self.threads.lock().unwrap().insert(thread::current().id());
        (self.list)(&request.folder().to_string().replace('\\', "/")).map(Batches::one)
    }

    fn as_sync(&self) -> Option<&(dyn DirectoryLister + Sync)> {
        Some(self)
    }
}

fn folders(count: usize) -> Listing {
    (0..count).map(|number| Entry::folder(format!("{number:03}"))).collect()
}

#[test]
fn a_subfolder_may_vanish_but_must_not_be_unreadable() {
    let lister = invented(|path| match path {
        "in" => Ok(folders(100)),
        "in/007" => Err(io::ErrorKind::NotFound.into()),
        "in/050" | "in/099" => Err(io::ErrorKind::PermissionDenied.into()),
        _ => Ok(Listing::from_iter(["x"])),
    });
    for _ in 0..20 {
        assert_refused(all().recursive().build().unwrap().select(&lister), "050`");
    }
    let readable = all().recursive().exclude_any(any("{050,099}/**")).build().unwrap();
    assert_eq!(readable.select(&lister).unwrap().len(), 97);
    assert_eq!(
        readable.explain(&lister).unwrap().verdict("007").unwrap().rule(),
        Some(&Rule::Vanished)
    );
}

#[test]
fn subfolders_that_vanish_with_the_whole_tree_are_an_error() {
    for (later, complaint) in
        [(io::ErrorKind::NotFound, "was moved"), (io::ErrorKind::TimedOut, "timed out")]
    {
        let asked = AtomicUsize::new(0);
        let lister = invented(|path| match path {
            "in" if asked.fetch_add(1, Ordering::Relaxed) > 0 => Err(later.into()),
            "in" => Ok(folders(100)),
            "in/000" => Ok(Listing::from_iter(["x"])),
            _ => Err(io::ErrorKind::NotFound.into()),
        });
        assert_refused(all().recursive().build().unwrap().select(&lister), complaint);
        assert_eq!(asked.load(Ordering::Relaxed), 2);
    }
}

#[test]
fn subfolders_that_vanish_because_the_tree_was_swapped_are_an_error() {
    // The subfolder that is read in time, what `in` holds afterwards, and the number of files.
    for (read, afterwards, expected) in [
        ("in/001", &[][..], None),
        ("in/001", &["new"], None),
        ("in/001", &["new", "001"], Some(1)),
        ("none", &[], Some(0)),
    ] {
        let asked = AtomicUsize::new(0);
        let lister = invented(|path| match path {
            "in" if asked.fetch_add(1, Ordering::Relaxed) > 0 => {
                Ok(afterwards.iter().map(Entry::folder).collect())
            }
            "in" => Ok(folders(100)),
            _ if path == read => Ok(Listing::from_iter(["x"])),
            _ => Err(io::ErrorKind::NotFound.into()),
        });
        let selection = all().recursive().build().unwrap().select(&lister);
        match expected {
            Some(count) => assert_eq!(selection.unwrap().len(), count),
            None => assert_refused(selection, "was moved or emptied"),
        }
    }
}

#[test]
fn a_count_under_a_limit_covers_the_files_of_every_worker() {
    let lister = invented(|path| {
        thread::yield_now();
        Ok(if path == "in" { folders(2000) } else { Listing::from_iter(["x"]) })
    });
    let limited = || all().recursive().limit(1);
    assert_eq!(paths(limited().expect_count(2000..=2000).build(), &lister), ["000/x"]);
    for (most, expected) in [(1500, (2000, true)), (1000, (2000, false)), (5, (1005, false))] {
        let error = limited().expect_count(..=most).build().unwrap().select(&lister).unwrap_err();
        let ErrorKind::Count { found, is_exact, .. } = *error.kind() else { panic!("{error}") };
        assert_eq!((found, is_exact), expected);
    }
}

#[test]
fn a_lister_is_told_whether_every_folder_below_will_be_read() {
    struct Asked(Mutex<Option<bool>>);

    impl DirectoryLister for Asked {
        fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
            *self.0.lock().unwrap() = Some(request.wants_whole_tree());
            Ok(Batches::one(Listing::new()))
        }
    }
    let by_path = |text| all().include_any(any(text));
    for (builder, expected) in [
        (all(), false),
        (all().recursive(), true),
        (all().max_depth(2), false),
        (by_path("**/*.csv"), true),
        (by_path("eu/**"), false),
        (by_path("eu/**").include_any(any("*.csv")), false),
        (by_path("eu/**").include_any(any("*.csv")).recursive(), true),
        (all().recursive().require_any(any("eu/**")), false),
        (by_path("template:**/{n:int}/*").where_value("n", Condition::equal_to(1)), false),
    ] {
        let (selector, lister) = (builder.build().unwrap(), Asked(Mutex::default()));
        selector.select(&lister).unwrap();
        assert_eq!(lister.0.into_inner().unwrap(), Some(expected), "{selector:?}");
    }
}

#[test]
fn a_tree_without_end_is_refused() {
    let error =
        all().recursive().build().unwrap().select(&invented(|_| Ok(folders(3)))).unwrap_err();
    assert!(
        matches!(error.kind(), ErrorKind::TreeTooDeep { limit: Plan::MAX_DEPTH, .. }),
        "{error}"
    );
    let deepest = invented(|path| {
        Ok(if path.matches('/').count() < Plan::MAX_DEPTH {
            folders(1)
        } else {
            Listing::from_iter(["x"])
        })
    });
    assert_eq!(all().recursive().build().unwrap().select(&deepest).unwrap().len(), 1);
}

#[test]
#[ignore = "lists ten million folders"]
fn a_folder_without_end_is_refused() {
    struct Endless;

    impl DirectoryLister for Endless {
        fn list(&self, _: &ListRequest) -> io::Result<Batches<'_>> {
            Ok(Batches::new(std::iter::repeat_with(|| Ok(folders(1000)))))
        }
    }
    let selector = all().recursive().build().unwrap();
    let marked = all().recursive().done_marker(DoneMarker::either(".done")).build().unwrap();
    for error in [selector.select(&Endless).unwrap_err(), marked.select(&Endless).unwrap_err()] {
        assert!(
            matches!(error.kind(), ErrorKind::TreeTooLarge { limit: Plan::MAX_FOLDERS, .. }),
            "{error}"
        );
    }
}

#[test]
fn threads_start_only_for_a_large_tree_and_only_if_allowed() {
    let threads = |count, context: Context<'_>| {
        let lister = invented(|path| {
            Ok(if path == "in" { folders(count) } else { Listing::from_iter(["x"]) })
        });
        assert_eq!(
            all().recursive().build().unwrap().select_with(&lister, &context).unwrap().len(),
            count
        );
        lister.threads.into_inner().unwrap().len()
    };
    assert_eq!((threads(10, Context::new()), threads(500, Context::new().concurrency(1))), (1, 1));

    // Each listing waits for the other three, so this ends only if four run at once.
    let barrier = std::sync::Barrier::new(4);
    let lister = invented(|path| {
        if path == "in" {
            return Ok(folders(40));
        }
        barrier.wait();
        Ok(Listing::from_iter(["x"]))
    });
    let selection =
        all().recursive().build().unwrap().select_with(&lister, &Context::new().concurrency(4));
    assert_eq!((selection.unwrap().len(), lister.threads.into_inner().unwrap().len()), (40, 4));
}

#[test]
fn a_panic_on_one_thread_reaches_the_caller() {
    let lister = invented(|path| {
        Ok(if path == "in" { folders(100) } else { Listing::from_iter([&path[3..]]) })
    });
    let selector =
        all().recursive().keep_name_if(|name| name != "050" || panic!("refused")).build().unwrap();
    assert!(thread::scope(|scope| scope.spawn(|| selector.select(&lister)).join()).is_err());
}

#[test]
fn a_name_that_leads_out_of_its_folder_is_an_error() {
    for name in ["../x.csv", "/etc/x.csv", "a/x.csv", "", ".", ".."] {
        let many = (0..100).map(|number| format!("{number}.csv")).chain([name.into()]);
        assert_refused(all().build().unwrap().select(&inbox(many)), "no entry can have");
        assert_refused(all().build().unwrap().select(&inbox([name])), "no entry can have");
        assert_refused(
            all().recursive().build().unwrap().select(&inbox([Entry::folder(name)])),
            "no entry can have",
        );
    }
}

#[test]
fn a_tree_keeps_one_state_of_each_type() {
    use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

    struct Counting(MemoryLister, std::cell::Cell<(u8, u32)>);

    impl DirectoryLister for Counting {
        fn list(&self, request: &ListRequest) -> std::io::Result<Batches<'_>> {
            let tree = request.tree().unwrap();
            let small = tree.state::<AtomicU8>().fetch_add(1, Relaxed);
            self.1.set((small, tree.state::<AtomicU32>().fetch_add(10, Relaxed)));
            self.0.list(request)
        }
    }

    let lister = Counting(tree(["a/b/c.csv"]), Default::default());
    for _ in 0..2 {
        assert_eq!(paths(all().recursive().build(), &lister), ["a/b/c.csv"]);
        assert_eq!(lister.1.get(), (2, 20));
    }
}

#[test]
fn a_level_after_any_depth_counts_far_down() {
    let lister = tree(["a/b/c/x/1.csv", "a/b/c/y/2.csv"]);
    assert_eq!(paths(within("**/x/*.csv").build(), &lister), ["a/b/c/x/1.csv"]);
    let excluding = all().recursive().exclude_any(any("**/x/**"));
    assert_eq!(paths(excluding.build(), &lister), ["a/b/c/y/2.csv"]);
}

#[test]
fn many_path_patterns_each_take_their_files() {
    let includes = (0..40).map(|number| any(&format!("{number}/*_{number}.csv")));
    let selector = includes.fold(all(), SelectorBuilder::include_any);
    let lister = tree(["7/a_7.csv", "7/a_8.csv", "39/a_39.csv", "a_7.csv"]);
    assert_eq!(paths(selector.build(), &lister), ["39/a_39.csv", "7/a_7.csv"]);
}

#[test]
fn a_set_says_nothing_for_each_source_that_has_no_match_in_a_folder() {
    let set = SelectorSet::builder().add("a", within("a/*").build().unwrap());
    let explanation = set.build().unwrap().explain(&tree(["a/1.csv", "b/2.csv"])).unwrap();
    assert_eq!(explanation.verdict("b").unwrap().rule(), Some(&Rule::Unclaimed));
}

#[test]
fn a_tree_may_have_exactly_the_most_levels() {
    let select = |levels: usize| {
        let lister = invented(|path| {
            let is_last = path.matches('/').count() == levels;
            Ok(Listing::from_iter([if is_last { Entry::file("x") } else { Entry::folder("a") }]))
        });
        all().recursive().build().unwrap().select(&lister)
    };
    assert_eq!(select(Plan::MAX_DEPTH).unwrap().len(), 1);
    assert_refused(select(Plan::MAX_DEPTH + 1), "levels");
}

#[test]
fn the_listers_own_number_of_workers_share_folders_that_are_found_late() {
    // Each listing waits for fifteen others, so this ends only if sixteen run at once.
    let barrier = std::sync::Barrier::new(16);
    let lister = invented(|path| match path.matches('/').count() {
        0 => Ok(folders(20)),
        1 => Ok(folders(if path == "in/019" { 32 } else { 0 })),
        _ => {
            barrier.wait();
            Ok(Listing::from_iter(["x"]))
        }
    });
    assert_eq!(all().recursive().build().unwrap().select(&lister).unwrap().len(), 32);
}
