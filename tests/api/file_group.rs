use fileselect::{Entry, FileGroup, FileSelector, Location, MemoryLister};

use crate::support::*;

#[test]
fn the_extension_gets_a_dot_only_if_it_has_none() {
    let lister = inbox(["ITEM.csv", "ITEMcsv", "ITEM_v2.csv", "ITEM"]);
    let take =
        |extension| taken(FileGroup::builder("in", "item", extension).pattern("").build(), &lister);
    for extension in ["csv", ".csv", " CSV ", "\".csv\""] {
        assert_eq!(take(extension), ["ITEM.csv"]);
    }
    assert_eq!(take("_v2.csv"), ["ITEM_v2.csv"]);
    assert_eq!(take(""), ["ITEM"]);
}

#[test]
fn a_short_name_takes_a_file_only_if_the_long_name_starts_right() {
    let lister = inbox(["ITEM_2.xlsx", "IT EM.xls", "item.xls"]);
    let selection =
        FileGroup::builder("in", "ITEM", ".xls").build().unwrap().select(&lister).unwrap();
    assert_eq!(names(&selection), ["item.xls", "ITEM_2.xlsx"]);
    let marks: Vec<_> = selection.iter().map(|file| file.taken_by_short_name()).collect();
    assert_eq!(marks, [None, Some("ITEM_2~1.XLS".into())]);
}

#[test]
fn hidden_files_and_folders_are_left() {
    let lister =
        inbox([Entry::file("A1.csv").hidden(true), Entry::folder("A2.csv"), Entry::file("A3.csv")]);
    let group = FileGroup::builder("in", "A", "csv");
    assert_eq!(taken(group.clone().build(), &lister), ["A3.csv"]);
    assert_eq!(taken(group.skip_hidden(false).build(), &lister), ["A1.csv", "A3.csv"]);
    assert_eq!(taken(all().build(), &lister), ["A1.csv", "A3.csv"]);
}

#[test]
fn the_source_name_is_literal_text() {
    for source in ["IT*", "IT?M", "IT<", "\"ITEM\""] {
        assert_refused(FileGroup::builder("in", source, ".csv").build(), "literal text");
    }
    assert_refused(FileGroup::builder("in", r"in\ITEM", ".csv").build(), "not a path");
    assert_refused(FileGroup::builder("in", "", "").pattern("").build(), "are empty");
    assert_eq!(
        taken(FileGroup::builder("in", "[é]", "").build(), &inbox(["[É] 1", "é"])),
        ["[É] 1"]
    );
}

#[test]
fn a_windows_folder_is_mapped_in_any_case() {
    let lister = MemoryLister::new()
        .folder("mnt", [Entry::folder("Inbox")].into_iter().collect())
        .folder("mnt/Inbox", ["A.csv"].into_iter().collect());
    for folder in [r"\\Server\Share\INBOX\", "//server/share/inbox", r#""\\server\share\inbox""#] {
        let group = FileGroup::builder(folder, "A", "csv")
            .map_root(r"\\SERVER\share", "mnt")
            .build()
            .unwrap();
        assert_eq!(
            group.select(&lister).unwrap().first().unwrap().location(),
            Location::from("mnt/Inbox/A.csv")
        );
    }
}

#[test]
fn a_folder_reaches_the_lister_as_a_selectors_would() {
    for folder in [".", "./in", "../in", "in/../out", "/in/", ""] {
        let lister = MemoryLister::new().folder(folder, ["A.csv"].into_iter().collect());
        assert_eq!(
            taken(FileGroup::builder(folder, "A", "csv").build(), &lister),
            ["A.csv"],
            "{folder}"
        );
    }
}
