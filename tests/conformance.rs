//! Tables of what Windows answers. Those that aren't ours to ship are read from the folder that
//! `FILESELECT_CONFORMANCE` names: `cargo test --test conformance -- --include-ignored`.
//!
//! The crate and its oracle must each pass every row.

use std::path::Path;

use fileselect::{
    Case, Collation, Entry, FileSelector, Listing, MemoryLister, Pattern, Selector, SortOrder,
    Syntax, oracle, short_name,
};

fn table(name: &str) -> Vec<Vec<String>> {
    let folder =
        std::env::var_os("FILESELECT_CONFORMANCE").expect("FILESELECT_CONFORMANCE names no folder");
    let text = std::fs::read_to_string(Path::new(&folder).join(name)).unwrap();
    let rows = text.split_terminator('\n').skip(1);
    let rows: Vec<_> = rows.map(|row| row.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty(), "{name} has no rows");
    rows
}

fn select(selector: Selector, listing: Listing) -> Vec<String> {
    let selection = selector.select(&MemoryLister::new().folder("", listing)).unwrap();
    selection.names().map(String::from).collect()
}

fn assert_sorts_as(collation: Collation, ascending: &[&str]) {
    let mut shuffled = ascending.to_vec();
    shuffled.sort_by_key(|name| {
        name.bytes().fold(7u32, |hash, byte| hash.wrapping_mul(16_777_619) ^ u32::from(byte))
    });
    let sorted = |order| {
        select(Selector::builder("").sort(order).build().unwrap(), shuffled.iter().collect())
    };
    assert!(ascending.is_sorted_by(|a, b| oracle::compare(collation, a, b).is_lt()));
    assert_eq!(sorted(SortOrder::name(collation)), ascending);
    assert!(sorted(SortOrder::name(collation).descending()).iter().eq(ascending.iter().rev()));
}

#[test]
#[ignore = "needs FILESELECT_CONFORMANCE"]
fn nt_expressions() {
    for row in table("nt.tsv") {
        let case = if row[2] == "1" { Case::Insensitive } else { Case::Sensitive };
        let pattern = Pattern::builder(Syntax::Nt, &row[0]).case(case).build().unwrap();
        assert_eq!(oracle::nt_match(&row[0], &row[1], case), row[3] == "1", "{row:?}");
        assert_eq!(pattern.is_match(&row[1]), row[3] == "1", "{row:?}");
        assert_eq!(
            pattern.matches(&Listing::from_iter([&row[1]])).len().to_string(),
            row[3],
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "needs FILESELECT_CONFORMANCE"]
fn dir_patterns() {
    for row in table("dir.tsv") {
        let short_name = Some(row[2].as_str()).filter(|name| !name.is_empty());
        assert_eq!(oracle::dir_match(&row[0], &row[1], short_name), row[3] == "1", "{row:?}");
        let selector =
            Selector::builder("").include(Pattern::dir(&row[0]).unwrap()).build().unwrap();
        let listing = Listing::from_iter([Entry::file(&row[1]).short_name(&row[2])]);
        assert_eq!(select(selector, listing).len().to_string(), row[3], "{row:?}");
    }
}

#[test]
#[ignore = "needs FILESELECT_CONFORMANCE"]
fn short_name_candidates() {
    for row in table("short-pairs.tsv") {
        assert!(oracle::candidates(&row[0]).take(13).any(|short| short == row[1]), "{row:?}");
        assert!(
            short_name::candidates(&row[0]).take(13).any(|short| short.as_str() == row[1]),
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "needs FILESELECT_CONFORMANCE"]
fn short_names_of_whole_folders() {
    for folder in table("short-replay.tsv").chunk_by(|a, b| a[0] == b[0]) {
        let names = || folder.iter().map(|row| &row[1]);
        let assigned = short_name::assign(names()).into_iter().zip(oracle::assign(names()));
        for (row, (fast, slow)) in folder.iter().zip(assigned) {
            assert_eq!(slow.unwrap_or_default(), row[2], "{row:?}");
            assert_eq!(fast.map(|short| short.to_string()).unwrap_or_default(), row[2], "{row:?}");
        }
    }
}

#[test]
#[ignore = "needs FILESELECT_CONFORMANCE"]
fn published_orders() {
    for row in table("order-published.tsv") {
        let collation = match row[0].as_str() {
            "dir" => Collation::Dir,
            "ntfs" => Collation::Ntfs,
            "natural" => Collation::Natural,
            other => panic!("no collation is called {other}"),
        };
        assert_sorts_as(collation, &row[2..].iter().map(String::as_str).collect::<Vec<_>>());
    }
}

#[test]
fn recorded_orders() {
    for (collation, names) in [
        (Collation::Dir, include_str!("data/order-dir-ascii.txt")),
        (Collation::Dir, include_str!("data/order-dir-latin.txt")),
        (Collation::Dir, include_str!("data/order-dir-world.txt")),
        (Collation::Natural, include_str!("data/order-natural-ascii.txt")),
        (Collation::Ntfs, include_str!("data/order-ntfs-world.txt")),
    ] {
        // On Windows such a name would be a path, which no lister may give.
        let is_path =
            |name: &&str| cfg!(windows) && (name.contains('\\') || name.get(1..2) == Some(":"));
        let names: Vec<_> = names.split_terminator('\n').filter(|name| !is_path(name)).collect();
        assert_sorts_as(collation, &names);
    }
}

/// Where Java's globs and ours have the same rules: all but the two that select everything.
#[test]
#[ignore = "needs FILESELECT_CONFORMANCE"]
fn globs_of_the_java_table() {
    let is_glob = |text: &str| !text.starts_with("regex:") && !matches!(text, "" | "*.*");
    for row in table("java-filters.tsv").into_iter().filter(|row| is_glob(&row[0])) {
        let expected = (row[2] != "error").then(|| row[2] == "1");
        let matcher = oracle::Matcher::new(Syntax::Glob, &row[0], Case::Sensitive);
        assert_eq!(matcher.map(|it| it.is_match(&row[1])), expected, "{row:?}");
        assert_eq!(Pattern::glob(&row[0]).ok().map(|it| it.is_match(&row[1])), expected, "{row:?}");
    }
}
