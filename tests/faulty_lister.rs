//! Listers that fail, repeat themselves or know too little. None gives a short selection that looks
//! whole.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};

use fileselect::{
    Batches, Context, DirectoryLister, Entry, EntryKind, Error, ErrorKind, Fact, Fields,
    FileSelector, ListRequest, Listing, Location, Pattern, Rule, Selector, SelectorBuilder,
    SelectorSet, ShortNames, SortOrder,
};

type Examine = fn(&mut Listing) -> io::Result<()>;

/// Gives these pages, where `None` is a failure, and answers `metadata` with `examine`.
struct Scripted {
    pages: Vec<Option<Listing>>,
    examine: Examine,
}

impl Scripted {
    fn pages(pages: impl IntoIterator<Item = Option<Listing>>) -> Self {
        Scripted { pages: pages.into_iter().collect(), examine: |_| Ok(()) }
    }

    fn examining(names: &[&str], examine: Examine) -> Self {
        Scripted { examine, ..Scripted::pages([page(names)]) }
    }
}

impl DirectoryLister for Scripted {
    fn list(&self, _: &ListRequest) -> io::Result<Batches<'_>> {
        let timeout = || io::Error::from(io::ErrorKind::TimedOut);
        Ok(Batches::new(self.pages.iter().map(move |page| page.as_ref().ok_or_else(timeout))))
    }

    fn metadata(&self, _: &Location, batch: &mut Listing, _: Fields) -> io::Result<()> {
        (self.examine)(batch)
    }
}

fn page(names: &[&str]) -> Option<Listing> {
    Some(names.iter().collect())
}

fn csv_files() -> SelectorBuilder {
    Selector::builder("in").include(Pattern::dir("*.csv").unwrap())
}

fn names(builder: SelectorBuilder, lister: &Scripted) -> Result<Vec<String>, Error> {
    Ok(builder.build()?.select(lister)?.names().map(String::from).collect())
}

/// The kind of the lister's error, if that is what `error` is.
fn cause(error: &Error) -> Option<io::ErrorKind> {
    match error.kind() {
        ErrorKind::List { source, .. } => Some(source.kind()),
        _ => None,
    }
}

#[test]
fn a_failure_after_any_number_of_pages_is_an_error() {
    let ways = [
        csv_files(),
        csv_files().limit(1),
        csv_files().limit(0),
        csv_files().expect_count(1..),
        csv_files().short_names(ShortNames::Replay),
    ];
    for (pages_before, builder) in (0..3).flat_map(|pages| ways.clone().map(|way| (pages, way))) {
        let mut pages = vec![page(&["a.csv", "b.csv"]), page(&["c.csv"])];
        pages.insert(pages_before, None);
        let (selector, lister) = (builder.build().unwrap(), Scripted::pages(pages));

        assert_eq!(cause(&selector.select(&lister).unwrap_err()), Some(io::ErrorKind::TimedOut));
        assert_eq!(cause(&selector.explain(&lister).unwrap_err()), Some(io::ErrorKind::TimedOut));
    }
}

#[test]
fn a_failed_folder_fails_each_of_its_sources() {
    let set = SelectorSet::builder()
        .add("all", csv_files().build().unwrap())
        .add("first", csv_files().limit(1).build().unwrap());
    let lister = Scripted::pages([page(&["a.csv", "b.txt"]), None]);
    let routing = set.build().unwrap().route(&lister).unwrap();

    let causes: Vec<_> = routing.iter().map(|(_, result)| result.err().and_then(cause)).collect();
    assert_eq!(causes, [Some(io::ErrorKind::TimedOut); 2]);
}

#[test]
fn an_empty_page_is_not_the_end() {
    let lister = Scripted::pages([page(&[]), page(&["b.csv"]), page(&[]), page(&["a.csv"])]);
    assert_eq!(names(csv_files(), &lister).unwrap(), ["a.csv", "b.csv"]);
}

#[test]
fn a_name_on_two_pages_is_selected_and_counted_once() {
    let lister = Scripted::pages([page(&["a.csv", "b.csv"]), page(&["b.csv", "a.csv", "c.csv"])]);
    assert_eq!(
        names(csv_files().expect_count(3..=3), &lister).unwrap(),
        ["a.csv", "b.csv", "c.csv"]
    );
    assert_eq!(names(csv_files().limit(2), &lister).unwrap(), ["a.csv", "b.csv"]);
}

#[test]
fn a_file_that_grows_between_two_pages_is_selected_once() {
    let sized = |files: &[(&str, u64)]| {
        Some(files.iter().map(|&(name, size)| Entry::file(name).size(size)).collect())
    };
    let lister = Scripted::pages([
        sized(&[("a.csv", 1), ("c.csv", 9)]),
        sized(&[("b.csv", 5), ("a.csv", 2)]),
    ]);
    let by_size = || csv_files().sort(SortOrder::size());
    assert_eq!(names(by_size(), &lister).unwrap(), ["a.csv", "b.csv", "c.csv"]);
    assert_eq!(names(by_size().limit(2), &lister).unwrap(), ["a.csv", "b.csv"]);
}

#[test]
fn a_repeated_name_takes_no_second_short_name_in_a_replay() {
    let lister =
        Scripted::pages([page(&["report a.csv"]), page(&["report a.csv", "report b.csv"])]);
    let second = Selector::builder("in").include(Pattern::dir("*~2.csv").unwrap());
    assert_eq!(names(second.short_names(ShortNames::Replay), &lister).unwrap(), ["report b.csv"]);
}

#[test]
fn an_entry_that_vanishes_is_skipped_and_leaves_its_place_to_the_next() {
    let lister = Scripted::examining(&["a.csv", "b.csv", "c.csv"], |batch| {
        for row in 0..batch.len() {
            match &*batch.get(row).unwrap().name() {
                "a.csv" => batch.set_kind(row, EntryKind::Vanished),
                _ => batch.set_size(row, 1),
            }
        }
        Ok(())
    });
    let first = csv_files().min_size(1).expect_count(2..=2).limit(1);
    assert_eq!(names(first.clone(), &lister).unwrap(), ["b.csv"]);
    let explanation = first.build().unwrap().explain(&lister).unwrap();
    assert_eq!(explanation.verdict("a.csv").unwrap().rule(), Some(&Rule::Vanished));
}

#[test]
fn a_size_or_time_that_is_needed_and_not_given_is_an_error() {
    let lister = Scripted::pages([page(&["a.csv"])]);
    let lacking = |builder: SelectorBuilder, context: &Context<'_>| match builder
        .build()
        .unwrap()
        .select_with(&lister, context)
        .unwrap_err()
        .kind()
    {
        ErrorKind::MissingMetadata { field, .. } => field.to_string(),
        other => panic!("{other}"),
    };
    for builder in [csv_files().max_size(9), csv_files().sort(SortOrder::size()).limit(1)] {
        assert_eq!(lacking(builder, &Context::new()), "size");
    }
    for builder in [
        csv_files().sort(SortOrder::modified()),
        csv_files().modified_before(SystemTime::UNIX_EPOCH),
        csv_files().min_age(Duration::ZERO),
    ] {
        assert_eq!(lacking(builder, &Context::new()), "modification time");
    }
    assert_eq!(lacking(csv_files(), &Context::new().already_loaded(|_| false)), "size");
}

#[test]
fn a_kind_that_stays_unknown_is_an_error_only_if_the_name_matches() {
    let with_unknown = |name| {
        let entries = [Entry::file("a.csv"), Entry::new(name, EntryKind::Unknown)];
        names(csv_files(), &Scripted::pages([Some(entries.into_iter().collect())]))
    };
    assert_eq!(with_unknown("b.txt").unwrap(), ["a.csv"]);
    let error = with_unknown("b.csv").unwrap_err();
    assert!(
        matches!(error.kind(), ErrorKind::MissingMetadata { field: Fact::Kind, .. }),
        "{error}"
    );
}

#[test]
fn a_failure_to_examine_is_an_error_only_if_something_needs_metadata() {
    let lister = Scripted::examining(&["a.csv"], |_| Err(io::ErrorKind::PermissionDenied.into()));
    assert_eq!(names(csv_files(), &lister).unwrap(), ["a.csv"]);
    let error = names(csv_files().min_size(1), &lister).unwrap_err();
    assert_eq!(cause(&error), Some(io::ErrorKind::PermissionDenied));
}

#[test]
fn a_lister_that_drops_entries_while_examining_them_is_an_error() {
    let lister = Scripted::examining(&["a.csv", "b.csv"], |batch| {
        *batch = Listing::from_iter([Entry::file("a.csv").size(1)]);
        Ok(())
    });
    assert!(names(csv_files().min_size(1), &lister).is_err());
}

#[cfg(feature = "fs")]
#[test]
fn files_that_stay_are_selected_while_others_come_and_go() {
    use std::fs;

    let folder = tempfile::tempdir().unwrap();
    let staying: Vec<_> = (0..300).map(|number| format!("stay_{number:03}.csv")).collect();
    staying.iter().for_each(|name| fs::write(folder.path().join(name), "row").unwrap());
    let passing = |number: usize| folder.path().join(format!("pass_{}.csv", number % 40));
    let selector = Selector::builder(folder.path()).with_metadata().build().unwrap();

    std::thread::scope(|scope| {
        let selecting = scope.spawn(|| {
            for _ in 0..30 {
                let selection = selector.select(&fileselect::FsLister::new()).unwrap();
                assert!(selection.names().is_sorted_by(|a, b| a < b), "a name came twice");
                assert!(selection.names().filter(|it| it.starts_with("stay")).eq(staying.clone()));
            }
        });
        for number in (0..).take_while(|_| !selecting.is_finished()) {
            // Either can fail for a moment on Windows, while a file is being deleted.
            _ = fs::write(passing(number + 20), "row");
            _ = fs::remove_file(passing(number));
        }
    });
}

#[test]
fn a_file_is_looked_at_again_by_the_cheapest_way_that_tells_enough() {
    let known = || Entry::file("a").size(1).modified(SystemTime::UNIX_EPOCH);
    let selected = |entry: Entry| {
        let lister = Scripted::pages([Some(Listing::from_iter([entry]))]);
        Selector::builder("in")
            .build()
            .unwrap()
            .select(&lister)
            .unwrap()
            .into_iter()
            .next()
            .unwrap()
    };
    let (plain, tagged) = (selected(known()), selected(known().etag("1")));
    let fill_in: Examine = |batch| {
        batch.set_kind(0, EntryKind::File);
        batch.set_size(0, 1);
        batch.set_modified(0, SystemTime::UNIX_EPOCH);
        Ok(())
    };
    let examines_only = Scripted { examine: fill_in, ..Scripted::pages([None]) };
    assert!(plain.is_unchanged(&examines_only).unwrap());
    assert!(tagged.is_unchanged(&examines_only).is_err(), "only a listing has the ETag");

    let vanish: Examine = |batch| {
        batch.set_kind(0, EntryKind::Vanished);
        Ok(())
    };
    assert!(!tagged.is_unchanged(&Scripted { examine: vanish, ..examines_only }).unwrap());

    let knows_only_listed_files: Examine = |batch| {
        if batch.get(0).unwrap().kind() == EntryKind::File {
            batch.set_size(0, 1);
            batch.set_modified(0, SystemTime::UNIX_EPOCH);
        }
        Ok(())
    };
    assert!(plain.is_unchanged(&Scripted::examining(&["a"], knows_only_listed_files)).unwrap());
}

#[test]
fn a_bad_name_is_not_reported_as_unclaimed() {
    let source = Selector::builder("in").include(Pattern::glob("*.csv").unwrap()).build().unwrap();
    let set = SelectorSet::builder().add("csv", source).build().unwrap();
    let routing = set.route(&Scripted::pages([page(&["../a.txt", "b.txt"])])).unwrap();
    assert!(routing.unclaimed().map(|file| file.name()).eq(["b.txt"]));
}

#[test]
fn a_folder_that_cannot_be_resolved_fails_unless_it_is_only_missing_there() {
    struct Unresolved(io::ErrorKind);

    impl DirectoryLister for Unresolved {
        fn list(&self, _: &ListRequest) -> io::Result<Batches<'_>> {
            Ok(Batches::one(Listing::from_iter(["a"])))
        }

        fn resolve(&self, _: &Location) -> io::Result<Location> {
            Err(self.0.into())
        }
    }
    let selector = Selector::builder("in").recursive().follow_links().build().unwrap();
    assert_eq!(selector.select(&Unresolved(io::ErrorKind::NotFound)).unwrap().len(), 1);
    assert!(selector.select(&Unresolved(io::ErrorKind::TimedOut)).is_err());
}

#[test]
fn under_a_limit_the_caller_is_asked_about_few_receipts() {
    let file =
        |number| Entry::file(format!("{number:06}")).size(1).modified(SystemTime::UNIX_EPOCH);
    let pages = (0..50).map(|page| Some((1000 * page..1000 * (page + 1)).map(file).collect()));
    let asked = AtomicUsize::new(0);
    let context = Context::new().already_loaded(|receipt| {
        asked.fetch_add(1, Ordering::Relaxed);
        receipt.path().ends_with("000001")
    });
    let selector = Selector::builder("in").limit(2).build().unwrap();
    let selection = selector.select_with(&Scripted::pages(pages), &context).unwrap();
    assert!(selection.names().eq(["000000", "000002"]));
    assert!(asked.load(Ordering::Relaxed) < 10_000);
}
