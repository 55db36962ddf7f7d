use std::assert_matches;

use fileselect::{
    Entry, Error, ErrorKind, FileSelector, Listing, MemoryLister, MultiFlatFile, Pattern,
    Selection, SelectorSet, SortOrder,
};

use crate::support::*;

fn drive() -> MemoryLister {
    let folders = ["In", "in", "Old"].map(Entry::folder);
    let files = |names: &[&str]| names.iter().collect::<Listing>();
    MemoryLister::new()
        .folder(
            "",
            folders.into_iter().chain([Entry::file("top.csv"), Entry::folder("dir.csv")]).collect(),
        )
        .folder("In", files(&["upper.csv"]))
        .folder("in", files(&["a_1.csv", "ab.csv", "a.csv", "x.txt", "X.txt"]))
        .folder("Old", files(&["a.csv"]))
}

fn select(connection: &str) -> Result<Selection, Error> {
    MultiFlatFile::builder(connection).map_root(r"C:\Data", "").build()?.select(&drive())
}

fn paths(connection: &str) -> Vec<String> {
    select(connection)
        .unwrap()
        .iter()
        .map(|file| file.location().to_string().replace('\\', "/"))
        .collect()
}

#[test]
fn parts_keep_their_order_and_a_file_is_taken_once() {
    let connection = r"C:\Data\in\AB.csv|C:\Data\old\*.csv|C:\Data\in\*.xml|C:\Data\in\*.csv";
    assert_eq!(paths(connection), ["in/ab.csv", "Old/a.csv", "in/a.csv", "in/a_1.csv"]);
    let selection = select(connection).unwrap();
    assert_eq!(selection.files_per_part(), [1, 1, 0, 2]);
    let repeated: Vec<_> = selection.repeated().map(|file| (file.name(), file.part())).collect();
    assert_eq!(repeated, [("ab.csv".into(), 3)]);
    assert_eq!(paths(r"C:\Data\in\a*.csv"), ["in/a.csv", "in/ab.csv", "in/a_1.csv"]);
}

#[test]
fn a_sort_and_a_limit_span_all_parts() {
    let lister = MemoryLister::new()
        .folder("a", [file("1", 1, 10), file("2", 1, 30)].into_iter().collect())
        .folder("b", [file("1", 1, 20)].into_iter().collect());
    let newest =
        MultiFlatFile::builder("a/*|b/*").sort(SortOrder::modified().descending()).limit(2);
    let selection = newest.expect_count(3..=3).build().unwrap().select(&lister).unwrap();
    assert_eq!(
        (names(&selection), selection.files_per_part()),
        (vec!["2".into(), "1".into()], vec![1, 1])
    );
}

#[test]
fn a_pasted_string_gives_what_the_clean_one_does() {
    for connection in [
        r"C:\Data\top.csv|C:\Data\Old\*.csv",
        r" C:\Data\top.csv  |  C:\Data\Old\*.csv | ",
        r#""C:\Data\top.csv"|'C:\Data\Old\*.csv'||"#,
        r#""C:\Data\top.csv|C:\Data\Old\*.csv""#,
        r"c:\\DATA\\TOP.CSV|C:/Data//old/*.csv",
        "C:\\Data\\top.csv\r\nC:\\Data\\in\\..\\.\\Old\\*.csv\r\n",
        r"\\?\C:\Data\top.csv.|C:\Data\Old\*.csv",
    ] {
        assert_eq!(paths(connection), ["top.csv", "Old/a.csv"], "{connection}");
    }
}

#[test]
fn the_exact_spelling_wins_and_without_one_it_is_an_error() {
    assert_eq!(paths(r"C:\Data\In\*|C:\Data\in\X.txt"), ["In/upper.csv", "in/X.txt"]);
    assert_refused(select(r"C:\Data\IN\*"), "could be any of `In`, `in`");
    assert_refused(select(r"C:\Data\in\X.TXT"), "could be any of `X.txt`, `x.txt`");
}

#[test]
fn what_cannot_be_meant_is_an_error() {
    for (connection, complaint) in [
        (r"C:\Data\gone.csv", "`gone.csv` does not exist"),
        (r"C:\Data\dir.csv", "`dir.csv` is a folder"),
        (r"C:\Data\gone\*.csv", "cannot list the folder `gone`"),
        (r"C:\Data\*\a.csv", "not in a folder"),
        (r"C:\Data\in\", "no file name"),
        (r"C:\Data\*.csv;*.txt", "with `|`"),
        (r"C:\Data\a.csv, C:\Data\b.csv", "with `|`"),
        (r"C:a.csv", "must follow the drive"),
        ("https://me:secret@host/a.csv", "`https://host/a.csv`: it is a URL"),
        (" | ", "names no file"),
    ] {
        assert_refused(select(connection), complaint);
    }
}

#[test]
#[cfg(not(windows))]
fn an_unmapped_root_says_how_to_map_it() {
    assert_refused(select(r"D:\a.csv"), r#".map_root(r"D:", folder)"#);
    assert_refused(select(r"C:\Database\a.csv"), r#".map_root(r"C:", folder)"#);
    assert_refused(select(r"C:\Data\..\a.csv"), r#".map_root(r"C:", folder)"#);
    assert_refused(select(r"\\host\share\in\*"), r#".map_root(r"\\host\share", folder)"#);
}

#[test]
fn each_folder_is_listed_once_and_the_longest_root_is_used() {
    let spy = Spy::on(drive());
    let connection = MultiFlatFile::builder(r"C:\OLD\*|C:\top.csv|C:\old\a.csv|C:\x\y\*|Old\*");
    assert_eq!(
        taken(connection.map_root(r"C:\x\y", "In").map_root("c:", "").build(), &spy),
        ["a.csv", "top.csv", "upper.csv"]
    );
    assert_eq!(*spy.listed.borrow(), ["", "In", "Old"]);
}

#[test]
fn a_named_file_exists_whatever_the_includes_are() {
    let connection = MultiFlatFile::builder("in/head.txt|in/*").include("*.csv".parse().unwrap());
    assert_eq!(taken(connection.build(), &inbox(["head.txt", "a.csv"])), ["a.csv"]);
}

#[test]
fn only_selected_files_are_repeated() {
    let connection = MultiFlatFile::builder("in/*|./in/*").limit(1).build().unwrap();
    let selection = connection.select(&inbox(["a", "b"])).unwrap();
    assert!(selection.repeated().map(|file| (file.name(), file.part())).eq([("a".into(), 1)]));
}

#[test]
fn a_named_file_is_found_among_many_sources_although_no_include_takes_it() {
    let source = |number: usize| {
        let include = Pattern::glob(format!("{number}.csv")).unwrap();
        MultiFlatFile::builder("in/head.txt|in/*").include(include).build().unwrap()
    };
    let set = (0..9).fold(SelectorSet::builder(), |set, n| set.add(n.to_string(), source(n)));
    let routing = set.build().unwrap().route(&inbox(["head.txt", "7.csv"])).unwrap();
    assert_eq!(names(routing.selection("7").unwrap()), ["7.csv"]);
}

#[test]
fn a_name_that_fits_several_files_of_a_subfolder_is_an_error_only_if_one_is_wanted() {
    let lister = tree(["head.txt", "old/HEAD.txt", "old/Head.txt"]);
    let heads = || MultiFlatFile::builder("in/head.txt").recursive();
    assert_refused(heads().build().unwrap().select(&lister), "`HEAD.txt`");
    let in_lower_case = heads().include(Pattern::glob("h*").unwrap());
    let selection = in_lower_case.build().unwrap().select(&lister).unwrap();
    assert_eq!(names(&selection), ["head.txt"]);
}

#[test]
fn a_root_holds_only_the_paths_that_start_as_it_does() {
    let lister = inbox(["a"]);
    for (root, path, is_mapped) in [
        (r"C:\", r"C:\..\..\a", true),
        (r"C:\", r"D:\a", false),
        (r"C:\x", r"C:\x\y\..\a", true),
        (r"C:\x", r"\x\a", false),
        (r"\\host\share", r"\\host\share\..\a", true),
        (r"\\host\share", r"\\?\UNC\host\share\a", true),
        (r"C:\", r"\\?\C:\a", true),
        ("x", r"..\x\a", false),
        ("x", r"..\..\x\a", false),
        (r"..\x", r"y\..\..\x\a", true),
        ("1:", r"1:\a", true),
    ] {
        let source = MultiFlatFile::builder(path).map_root(root, "in").build();
        let selection = source.and_then(|source| source.select(&lister));
        assert_eq!(selection.is_ok_and(|it| it.len() == 1), is_mapped, "{path} below {root}");
    }
}

#[test]
fn a_name_with_several_spellings_is_ambiguous_whatever_is_excluded() {
    let source = MultiFlatFile::builder("in/a.csv").exclude("*".parse().unwrap()).build().unwrap();
    let error = source.select(&inbox(["A.csv", "A.CSV"])).unwrap_err();
    assert_matches!(error.kind(), ErrorKind::AmbiguousName { .. });
}

#[test]
fn a_name_in_another_unicode_form_is_meant_before_one_in_another_case() {
    let source = MultiFlatFile::builder("in/zü.csv").normalize_unicode();
    assert_eq!(taken(source.build(), &inbox(["ZÜ.csv", "zu\u{308}.csv"])), ["zu\u{308}.csv"]);
}

#[test]
fn a_drive_needs_a_separator_after_it() {
    assert_refused(MultiFlatFile::builder(r"C:in\*.csv").build(), "must follow the drive");
}

#[cfg(unix)]
#[test]
fn a_unix_path_that_resembles_a_share_or_a_drive_is_neither() {
    for (typed, folder) in [("//tmp/in/*.csv", "/tmp/in"), ("1:30/*.csv", "1:30")] {
        let lister = MemoryLister::new().folder(folder, Listing::from_iter(["a.csv"]));
        assert_eq!(taken(MultiFlatFile::builder(typed).build(), &lister), ["a.csv"]);
    }
}
