//! Ten times the sources and the names should cost about ten times the time and the memory.

use std::time::Instant;

use fileselect::{
    Entry, FileFolder, FileGroup, FileSelector, Listing, MemoryLister, MultiFlatFile, PathPattern,
    Pattern, Selector, SelectorSet, ShortNames,
};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const NAMES_FOR_A_SOURCE: usize = 100;

/// A job for so many sources. It returns the number of files or lines that came of it.
type Job = Box<dyn Fn() -> usize>;
type Case = (&'static str, fn(usize, bool) -> Job);

const CASES: [Case; 10] = [
    ("A shared prefix of 52 bytes", |sources, explains| {
        groups(&"LONG_PREFIX_1".repeat(4), sources, explains)
    }),
    ("A shared Cyrillic prefix", |sources, explains| groups("Выгрузка_данных_", sources, explains)),
    ("One filter, and an include each", |sources, explains| {
        let source = |n| {
            FileFolder::builder("in")
                .filter("*.csv")
                .include(glob(&format!("S{n}_*")))
                .build()
                .unwrap()
        };
        routed(set(sources, source), inbox("S", sources), explains)
    }),
    ("Names that nobody claims", |sources, explains| {
        let source =
            |n| Selector::builder("in").include(glob(&format!("T{n}_*.csv"))).build().unwrap();
        routed(set(sources, source), inbox("S", sources), explains)
    }),
    ("A connection string of many parts", |parts, explains| {
        let parts: Vec<_> = (0..parts).map(|n| format!("in/S{n}_*.csv")).collect();
        selected(
            MultiFlatFile::builder(parts.join("|")).build().unwrap(),
            inbox("S", parts.len()),
            explains,
        )
    }),
    ("Many `dir:` includes under `Emulate`", |includes, explains| {
        let patterns = (0..includes).map(|n| Pattern::dir(format!("S{}_*.csv", 2 * n)).unwrap());
        let builder =
            patterns.fold(Selector::builder("in"), |builder, pattern| builder.include(pattern));
        selected(
            builder.short_names(ShortNames::Emulate).build().unwrap(),
            inbox("S", includes),
            explains,
        )
    }),
    ("A subfolder each, under `map_root`", |sources, explains| {
        let source = |n| {
            FileGroup::builder(format!(r"D:\s{n}"), "S", ".csv")
                .map_root("D:", "in")
                .build()
                .unwrap()
        };
        routed(set(sources, source), subfolders(sources), explains)
    }),
    ("A subfolder each, with `longest_name_wins`", |sources, explains| {
        let source = |n| FileGroup::builder(format!("in/S{n}"), "S", ".csv").build().unwrap();
        routed(set(sources, source).longest_name_wins(), subfolders(sources), explains)
    }),
    ("A subfolder each, by a path pattern", |sources, explains| {
        let path = |n| PathPattern::glob(format!("S{n}/*.csv")).unwrap();
        routed(
            set(sources, |n| Selector::builder("in").include_path(path(n)).build().unwrap()),
            subfolders(sources),
            explains,
        )
    }),
    ("One folder, with `longest_name_wins`", |sources, explains| {
        let source = |n| FileGroup::builder("in", format!("S{n}"), ".csv").build().unwrap();
        routed(set(sources, source).longest_name_wins(), inbox("S", sources), explains)
    }),
];

fn peak_bytes(job: impl Fn() -> usize) -> usize {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    job();
    HEAP.peak_usage() - before
}

fn main() {
    println!(
        "\n| Case | Call | 500 sources, ms | 5,000, ms | Time | Memory |\n| --- | --- | --: | --: | --: | --: |"
    );
    for (title, make) in CASES {
        for (call, explains) in [("select", false), ("explain", true)] {
            let [(small, small_bytes), (large, large_bytes)] = [500, 5_000].map(|sources| {
                let job = make(sources, explains);
                assert!(job() >= sources * NAMES_FOR_A_SOURCE / 2, "{title}");
                let time = |_| {
                    let start = Instant::now();
                    job();
                    start.elapsed()
                };
                ((0..3).map(time).min().unwrap().as_secs_f64() * 1e3, peak_bytes(&job) as f64)
            });
            println!(
                "| {title} | {call} | {small:.0} | {large:.0} | {:.0}x | {:.0}x |",
                large / small,
                large_bytes / small_bytes
            );
        }
    }
}

fn glob(text: &str) -> Pattern {
    Pattern::glob(text).unwrap()
}

fn inbox(prefix: &str, sources: usize) -> MemoryLister {
    let names = (0..sources * NAMES_FOR_A_SOURCE)
        .map(|serial| format!("{prefix}{}_report_{serial}.csv", serial % sources));
    MemoryLister::new().folder("in", names.collect())
}

fn subfolders(sources: usize) -> MemoryLister {
    let files: Listing = (0..NAMES_FOR_A_SOURCE).map(|serial| format!("S_{serial}.csv")).collect();
    let top = MemoryLister::new()
        .folder("in", (0..sources).map(|n| Entry::folder(format!("S{n}"))).collect());
    (0..sources).fold(top, |lister, n| lister.folder(format!("in/S{n}"), files.clone()))
}

fn set<S: FileSelector>(
    sources: usize,
    source: impl Fn(usize) -> S,
) -> fileselect::SelectorSetBuilder {
    (0..sources).fold(SelectorSet::builder(), |set, n| set.add(n.to_string(), source(n)))
}

fn groups(prefix: &str, sources: usize, explains: bool) -> Job {
    let source = |n| FileGroup::builder("in", format!("{prefix}{n}_"), ".csv").build().unwrap();
    routed(set(sources, source), inbox(prefix, sources), explains)
}

fn routed(set: fileselect::SelectorSetBuilder, lister: MemoryLister, explains: bool) -> Job {
    let set = set.build().unwrap();
    Box::new(move || {
        if explains {
            return set.explain(&lister).unwrap().entries.len();
        }
        let routing = set.route(&lister).unwrap();
        routing.iter().map(|(_, selection)| selection.unwrap().len()).sum::<usize>()
            + routing.unclaimed().count()
    })
}

fn selected(selector: impl FileSelector + 'static, lister: MemoryLister, explains: bool) -> Job {
    Box::new(move || match explains {
        true => selector.explain(&lister).unwrap().entries.len(),
        false => selector.select(&lister).unwrap().len(),
    })
}
