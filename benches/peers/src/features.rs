//! Each feature beside the plain path, at one and ten times the size, to show any cliff.

use std::hint::black_box;
use std::time::{Duration, SystemTime};

use fileselect::{
    Context, DoneMarker, Entry, FileFolder, FileGroup, FileSelector, Listing, MemoryLister,
    MultiFlatFile, Pattern, Selector, SelectorBuilder, SelectorSet,
};

use crate::names::{Names, Shape};
use crate::timing::{Job, each, job};

type Race<'a> = (&'static str, &'static str, [Job<'a>; 2]);

pub fn run() {
    println!(
        "\n| Feature | Plain path | 100,000 names, ns | Plain, ns | A million, ns | Plain, ns |"
    );
    println!("| --- | --- | --: | --: | --: | --: |");
    let [small, large] = [100_000, 1_000_000].map(|count| {
        let names = Names::etl(Shape::Mixed, count);
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000);
        let file = |name: &str| Entry::file(name).size(1).modified(time);
        let with_markers = names
            .iter()
            .take(count / 2)
            .flat_map(|name| [file(name), file(&format!("{name}.done"))]);
        let lister = (MemoryLister::new().folder("in", names.iter().map(file).collect()))
            .folder("marked", with_markers.collect::<Listing>());
        let races = selecting(&lister).into_iter().chain(matching(&names));
        races.map(|(what, plain, jobs)| (what, plain, each(count, jobs))).collect::<Vec<_>>()
    });
    for ((what, plain, small), (.., large)) in small.into_iter().zip(large) {
        println!(
            "| {what} | {plain} | {:.1} | {:.1} | {:.1} | {:.1} |",
            small[0], small[1], large[0], large[1]
        );
    }
}

fn selecting<'a>(lister: &'a MemoryLister) -> Vec<Race<'a>> {
    let taking =
        |folder, pattern: &str| Selector::builder(folder).include(pattern.parse().unwrap());
    let items = move || taking("in", "ITEM*.csv");
    let expected = items().build().unwrap().select(lister).unwrap().len();
    let checked = move |selector: Box<dyn FileSelector>| {
        assert_eq!(selector.select(lister).unwrap().len(), expected);
        job(move || selector.select(lister).unwrap())
    };
    let select = move |builder: SelectorBuilder| checked(Box::new(builder.build().unwrap()));
    let java =
        |filter| checked(Box::new(FileFolder::builder("in").filter(filter).build().unwrap()));
    let unchecked = |builder: SelectorBuilder| {
        let selector = builder.build().unwrap();
        job(move || selector.select(lister).unwrap())
    };
    let [for_receipts, for_async, for_explaining] = [(); 3].map(|()| items().build().unwrap());
    let receipts: std::collections::HashSet<_> = for_receipts
        .select(lister)
        .unwrap()
        .iter()
        .step_by(2)
        .map(|file| file.receipt().unwrap())
        .collect();
    let loaded = Context::new().already_loaded(move |receipt| receipts.contains(receipt));
    let group = |index| {
        FileGroup::builder(
            "in",
            format!("ITEM_DE_{}{:02}", 2019 + index / 12, index % 12 + 1),
            "csv",
        )
        .build()
        .unwrap()
    };
    let set = (0..96)
        .fold(SelectorSet::builder(), |set, index| set.add(index.to_string(), group(index)))
        .build()
        .unwrap();
    let routed = set.clone();

    let plain = "`ITEM*.csv`";
    vec![
        ("Java glob", plain, [java("ITEM*.csv"), select(items())]),
        ("Java regex", plain, [java(r"regex:ITEM_.*\.csv"), select(items())]),
        (
            "Java regex with look-ahead",
            plain,
            [java(r"regex:(?!.*_tmp)ITEM_.*\.csv"), select(items())],
        ),
        (
            "`MultiFlatFile`, two parts",
            plain,
            [
                checked(Box::new(
                    MultiFlatFile::builder("in/ITEM*.csv|in/ITEM_DE*.csv").build().unwrap(),
                )),
                select(items()),
            ],
        ),
        ("`skip_temporary`", plain, [select(items().skip_temporary()), select(items())]),
        ("`normalize_unicode`", plain, [select(items().normalize_unicode()), select(items())]),
        ("`expect_count`", plain, [select(items().expect_count(1..=expected)), select(items())]),
        (
            "Done markers",
            plain,
            [
                unchecked(taking("marked", "ITEM*.csv").done_marker(DoneMarker::either(".done"))),
                unchecked(taking("marked", "ITEM*.csv")),
            ],
        ),
        (
            "Receipts, half of them known",
            plain,
            [job(move || for_receipts.select_with(lister, &loaded).unwrap()), select(items())],
        ),
        (
            "Async",
            plain,
            [
                job(move || {
                    futures_executor::block_on(for_async.select_async(lister, &Context::new()))
                        .unwrap()
                }),
                select(items()),
            ],
        ),
        (
            "`explain`",
            "selecting every name",
            [
                job(move || for_explaining.explain(lister).unwrap()),
                unchecked(Selector::builder("in")),
            ],
        ),
        (
            "`explain` for 96 sources",
            "`route`",
            [job(move || set.explain(lister).unwrap()), job(move || routed.route(lister).unwrap())],
        ),
    ]
}

fn matching<'a>(names: &'a Names) -> Vec<Race<'a>> {
    let captures = |pattern: &str| {
        let pattern: Pattern = pattern.parse().unwrap();
        job(move || names.iter().filter_map(|name| black_box(pattern.captures(name))).count())
    };
    let with_regex = || {
        let regex = regex::Regex::new(r"^(.*)_(.*)\.csv$").unwrap();
        job(move || names.iter().filter_map(|name| black_box(regex.captures(name))).count())
    };
    let [for_column, for_listing] = [(); 2].map(|()| Pattern::glob("ITEM*.csv").unwrap());
    let column = job(move || {
        for_column.matches_column(names.column.value_offsets(), names.column.value_data()).unwrap()
    });
    vec![
        (
            "Captures of `dir:*_*.csv`",
            "`regex`'s captures",
            [captures("dir:*_*.csv"), with_regex()],
        ),
        (
            "Captures of `glob:*_*.csv`",
            "`regex`'s captures",
            [captures("glob:*_*.csv"), with_regex()],
        ),
        (
            "An Arrow column",
            "a `Listing`",
            [column, job(move || for_listing.matches(&names.listing))],
        ),
    ]
}
