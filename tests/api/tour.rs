//! One program through all the names that users write.

use fileselect::{
    Case, Collation, DirectoryLister, Entry, FileFolder, FileGroup, FileSelector, FsLister,
    Listing, MemoryLister, MultiFlatFile, Pattern, Selector, SelectorSet, ShortNames, SortOrder,
    Syntax, oracle, short_name,
};
use std::time::{Duration, SystemTime};

use crate::support::names;

#[test]
fn the_public_names_work_together() -> Result<(), fileselect::Error> {
    // A pattern tests the name that it is given: a `&str` or any bytes.
    let pattern = Pattern::dir("ITEM*.csv")?;
    assert!(pattern.is_match("item_2024.CSV") && pattern.is_match(b"ITEM\xff.csv"));
    assert!(!Pattern::builder(Syntax::Nt, "a<.b").case(Case::Sensitive).build()?.is_match("A.b"));
    assert!(
        Pattern::builder(Syntax::Glob, "*.csv").case(Case::Insensitive).build()?.is_match("A.CSV")
    );
    assert!(
        Pattern::glob("?.{csv,txt}")?.is_match("é.txt") && !Pattern::regex("b")?.is_match("abc")
    );
    assert!(r"regex:r_\d+".parse::<Pattern>()?.is_match("r_7")); // also `dir:`, `glob:`; bare is a glob

    // Or a whole listing at once: the indices that match, ascending.
    let listing: Listing =
        ["ITEMS.csv", "OTHER.csv", "ITEM_2024.csv", "ITEM.csv"].into_iter().collect();
    let matches = pattern.matches(&listing);
    assert_eq!((matches.len(), matches.iter().collect::<Vec<usize>>()), (3, vec![0, 2, 3]));

    // Short names. `assign` takes a folder's names in the order of their creation.
    assert_eq!(short_name::candidates("Quarterly.csv").next().unwrap().to_string(), "QUARTE~1.CSV");
    let assigned = short_name::assign(["a.csv", "a.csvx"]);
    assert!(assigned[0].is_none() && assigned[1].is_some()); // each `Option<impl Display>`

    // A selector and a lister give a selection. A folder argument is a `&str` or a `&Path`.
    let time = SystemTime::UNIX_EPOCH + Duration::from_secs(60);
    let dated: Listing = [
        Entry::file("a.csv").size(1).modified(time),
        Entry::file("b.csvx").size(9).modified(time).short_name("B90D8~1.CSV"),
        Entry::folder("c.csv"),
    ]
    .into_iter()
    .collect();
    let memory = MemoryLister::new().folder("in", listing).folder("dated", dated);
    let lister: &dyn DirectoryLister = &memory;
    let group: Box<dyn FileSelector> =
        Box::new(FileGroup::builder("in", "ITEM", ".csv").pattern("*").build()?);
    assert_eq!(names(&group.select(lister)?), ["ITEM.csv", "ITEM_2024.csv", "ITEMS.csv"]);

    let newest = Selector::builder("dated")
        .include(Pattern::dir("*.csv")?) // several includes: any of them; none: every file
        .exclude(Pattern::glob("~$*")?)
        .short_names(ShortNames::Reported)
        .sort(SortOrder::modified().descending().then(SortOrder::name(Collation::Natural)))
        .limit(5)
        .build()?;
    assert_eq!(names(&newest.select(lister)?), ["a.csv", "b.csvx"]);

    let ssis = MultiFlatFile::builder(r"C:\Data\in\OTHER.csv|C:\Data\in\ITEM?.csv")
        .map_root(r"C:\Data", "")
        .build()?;
    assert_eq!(names(&ssis.select(lister)?), ["OTHER.csv", "ITEM.csv", "ITEMS.csv"]);
    let lobster =
        FileFolder::builder("@BOX@").variable("BOX", "in").filter(r"regex:^ITEM_\d+\.csv$");
    assert_eq!(lobster.sort(SortOrder::name(Collation::Bytes)).build()?.select(lister)?.len(), 1);

    let here = Selector::builder(std::path::Path::new("."))
        .include(Pattern::glob("Cargo.toml")?)
        .build()?;
    for file in here.select(&FsLister::new())?.iter() {
        assert!(std::fs::File::open(file.path().unwrap()).is_ok()); // `None` for a URL
    }

    // Many sources, one pass over each folder. `add` takes any `FileSelector`.
    let set = SelectorSet::builder()
        .add("item", FileGroup::builder("in", "ITEM", ".csv").build()?)
        .add("items", Selector::builder("in").include(Pattern::glob("ITEMS*")?).build()?)
        .build()?;
    let routing = set.route(lister)?;
    assert_eq!(routing.selection("item")?.len(), 3); // each source has its own result
    assert_eq!((routing.contested().count(), routing.unclaimed().count()), (1, 1));

    // The oracle: pattern, long name, short name.
    assert!(oracle::dir_match("*.csv", "b.csvx", Some("B90D8~1.CSV")));
    Ok(())
}
