//! Compiling, sorting and whole selections, against what one would write without this crate.

use std::cmp::Reverse;
use std::hint::black_box;
use std::time::{Duration, SystemTime};

use fileselect::{
    Collation, Entry, FileGroup, FileSelector, Listing, MemoryLister, Pattern, Selection, Selector,
    ShortNames, SortOrder,
};

use crate::matching::fastest_item_filter;
use crate::names::{Names, Shape, real_names, share_names};
use crate::timing::{each, job};

const MILLION: usize = 1_000_000;

pub fn header() {
    println!(
        "\n| Job | fileselect, ns | Other way | Its ns | Ratio |\n| --- | --: | --- | --: | --: |"
    );
}

pub fn row(what: &str, other: &str, [ours, theirs]: [f64; 2]) {
    println!("| {what} | {ours:.1} | {other} | {theirs:.1} | {:.2}x |", theirs / ours);
}

pub fn in_memory(listing: &Listing) -> MemoryLister {
    MemoryLister::new().folder("in", listing.clone())
}

/// Asserts that both hold the same names, in whatever order.
pub fn assert_same_files<S: AsRef<str>>(ours: &Selection, theirs: &[S]) {
    let mut ours: Vec<_> = ours.names().collect();
    let mut theirs: Vec<_> = theirs.iter().map(S::as_ref).collect();
    ours.sort_unstable();
    theirs.sort_unstable();
    assert!(ours == theirs, "{} files against {}", ours.len(), theirs.len());
}

pub fn by_lower_case(mut names: Vec<&str>) -> Vec<&str> {
    names.sort_by_cached_key(|name| name.to_lowercase());
    names
}

pub fn run() {
    header();
    compiling();
    for count in [1_000, MILLION] {
        orders(&format!("{count} ETL names"), &Names::etl(Shape::Short, count));
    }
    orders("long ETL names", &Names::etl(Shape::Long, MILLION));
    orders("file share names", &Names::new(share_names().take(MILLION)));
    orders("real names", &Names::new(real_names()));
    for count in [100, MILLION, 10 * MILLION] {
        file_group(&Names::etl(Shape::Short, count));
    }
    let names = Names::etl(Shape::Short, MILLION);
    let mut rng = fastrand::Rng::with_seed(1);
    newest("random times", &names, |_| rng.u64(..1 << 50));
    newest("rising times", &names, |index| 1_000 * index);
    short_names();
}

fn compiling() {
    let name = "ITEM_DE_20240131_final_7.csv";
    for (syntax, text) in
        [("dir", "ITEM*.csv"), ("dir", "*_2024????_*.csv"), ("glob", "ITEM*.{csv,txt}")]
    {
        let compile = if syntax == "dir" { Pattern::dir } else { Pattern::glob };
        let ours = || compile(black_box(text)).unwrap().is_match(name);
        let theirs = || {
            let glob = globset::GlobBuilder::new(black_box(text))
                .case_insensitive(syntax == "dir")
                .build();
            glob.unwrap().compile_matcher().is_match(name)
        };
        assert!(ours() && theirs());
        row(
            &format!("Compile `{syntax}:{text}` and test a name"),
            "globset",
            each(1, [job(ours), job(theirs)]),
        );
    }
}

fn orders(title: &str, names: &Names) {
    let lister = in_memory(&names.listing);
    let sorted = |collation| {
        let selector = Selector::builder("in").sort(SortOrder::name(collation)).build().unwrap();
        assert_eq!(selector.select(&lister).unwrap().len(), names.len());
        let lister = &lister;
        job(move || selector.select(lister).unwrap())
    };
    let lower_case = job(|| by_lower_case(names.iter().collect()));
    let natord = job(|| {
        names.iter().collect::<Vec<_>>().sort_unstable_by(|a, b| natord::compare_ignore_case(a, b))
    });
    let bytes = job(|| names.iter().collect::<Vec<_>>().sort_unstable());
    let count = names.len();
    row(
        &format!("`Dir` order, {title}"),
        "cached lower-case key",
        each(count, [sorted(Collation::Dir), lower_case]),
    );
    row(
        &format!("`Natural` order, {title}"),
        "natord",
        each(count, [sorted(Collation::Natural), natord]),
    );
    row(
        &format!("`Bytes` order, {title}"),
        "`sort_unstable`",
        each(count, [sorted(Collation::Bytes), bytes]),
    );
}

fn file_group(names: &Names) {
    let (lister, peer) = (in_memory(&names.listing), fastest_item_filter(names));
    let group = FileGroup::builder("in", "ITEM", ".csv").build().unwrap();
    let theirs = || {
        let mut taken = Vec::new();
        for (index, mut word) in (peer.filter)(names).into_iter().enumerate() {
            while word != 0 {
                taken.push(names.column.value(64 * index + word.trailing_zeros() as usize));
                word &= word - 1;
            }
        }
        by_lower_case(taken)
    };
    assert_same_files(&group.select(&lister).unwrap(), &theirs());
    let times = each(names.len(), [job(|| group.select(&lister).unwrap()), job(theirs)]);
    row(
        &format!("`FileGroup`, 1 in 30 of {} names", names.len()),
        &format!("{}, then that sort", peer.name),
        times,
    );
}

fn newest(title: &str, names: &Names, mut nanos: impl FnMut(u64) -> u64) {
    let start = SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000);
    let files: Vec<_> = (0..)
        .zip(names.iter())
        .map(|(index, name)| (start + Duration::from_nanos(nanos(index)), name))
        .collect();
    let lister = MemoryLister::new()
        .folder("in", files.iter().map(|(time, name)| Entry::file(name).modified(*time)).collect());
    let selector = Selector::builder("in").sort(SortOrder::modified().descending());
    let (all, ten) = (selector.clone().build().unwrap(), selector.limit(10).build().unwrap());
    let sort_all = || {
        let mut files = files.clone();
        files.sort_unstable_by_key(|&(time, name)| (Reverse(time), name));
        files
    };
    assert!(ten.select(&lister).unwrap().names().eq(sort_all()[..10].iter().map(|file| file.1)));
    let jobs =
        [job(|| ten.select(&lister).unwrap()), job(sort_all), job(|| all.select(&lister).unwrap())];
    let [ten, std, ours] = each(names.len(), jobs);
    row(&format!("The 10 newest of a million, {title}"), "`sort_unstable` of all", [ten, std]);
    row(&format!("The 10 newest of a million, {title}"), "our own sort of all", [ten, ours]);
}

fn short_names() {
    for (count, text) in
        [(MILLION, "*1.csv"), (MILLION, "*.xls"), (MILLION, "*2024*"), (MILLION / 10, "*1.csv")]
    {
        let lister = in_memory(&Names::etl(Shape::Short, count).listing);
        let select = |mode| {
            let selector = Selector::builder("in")
                .include(Pattern::dir(text).unwrap())
                .short_names(mode)
                .build()
                .unwrap();
            let lister = &lister;
            job(move || selector.select(lister).unwrap())
        };
        let [ignore, emulate, replay] =
            each(count, [ShortNames::Ignore, ShortNames::Emulate, ShortNames::Replay].map(select));
        row(&format!("`{text}`, `Emulate`, {count} names"), "`Ignore`", [emulate, ignore]);
        row(&format!("`{text}`, `Replay`, {count} names"), "`Ignore`", [replay, ignore]);
    }
    let [small, large] = [MILLION / 10, MILLION].map(|count| {
        let names: Vec<_> =
            (0..count).map(|serial| format!("Quarterly report {serial}.csv")).collect();
        each(count, [job(|| fileselect::short_name::assign(&names))])[0]
    });
    row("`assign`, a million names of one basis", "a tenth of them", [large, small]);
}
