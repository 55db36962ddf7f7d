//! One source on the command line, and the CSV files that it reads.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::inbox::{Inbox, TABLE};

const ALL_CSV: [&str; 3] = ["file-folder", ".", "*.csv"];

#[test]
fn each_preset_feeds_the_table_and_a_second_run_loads_nothing() {
    let presets: [&[&str]; 3] = [
        &["file-group", ".", "a", "csv"],
        &["multi-flat-file", r"D:\a*.csv", "--map-root", "D:", "."],
        &ALL_CSV,
    ];
    for source in presets {
        let inbox =
            Inbox::with(&[("a1.csv", "id\n1\n2\n"), ("a2.csv", "id\n3\n"), ("a3.txt", "id\n4\n")]);
        assert_eq!(
            inbox.load(source).unwrap(),
            "a1.csv: 2 rows\na2.csv: 1 rows\ntotal: 3 rows from 2 files\n"
        );
        assert_eq!(inbox.load(source).unwrap(), "total: 0 rows from 0 files\n");
        assert_eq!(inbox.query("id || file_name", ""), ["1a1.csv", "2a1.csv", "3a2.csv"]);
    }
}

#[test]
fn a_run_that_is_killed_and_started_again_loads_every_file_once() {
    let inbox = Inbox::with(&[]);
    let text: String =
        std::iter::once("id".to_owned()).chain((0..5000).map(|id| format!("\n{id}"))).collect();
    (10..50).for_each(|serial| inbox.write(&format!("{serial}.csv"), &text));
    for _ in 0..3 {
        let mut child = inbox
            .command(&[&[TABLE], &ALL_CSV[..]].concat())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let first_line =
            BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        assert!(first_line.ends_with(": 5000 rows"), "{first_line}");
        child.kill().unwrap();
        child.wait().unwrap();
    }
    inbox.load(&ALL_CSV).unwrap();
    assert_eq!(
        inbox.query("count(*) || ' ' || count(DISTINCT id)", "GROUP BY file_name"),
        ["5000 5000"; 40]
    );
}

#[test]
fn a_bad_file_stops_the_load_and_leaves_none_of_its_rows() {
    for (text, complaint) in [
        ("id,cost\n2,b\n", r#"missing ["price"], extra ["cost"]"#),
        ("id,price\n2,b\n3\n", "line 3 has 1 values"),
        ("id,price,ID\n2,b,3\n", r#"two columns called "ID""#),
        ("id,price;x\n2,b\n", "could be separated by ',' or by ';'"),
    ] {
        let inbox = Inbox::with(&[
            ("a.csv", "id,price\n1,a\n"),
            ("b.csv", text),
            ("c.csv", "id,price\n4,c\n"),
        ]);
        let error = inbox.load(&ALL_CSV).unwrap_err();
        assert!(error.contains("b.csv") && error.contains(complaint), "{error}");
        assert_eq!(inbox.query("id", ""), ["1"]);
    }
}

#[test]
fn files_as_spreadsheets_save_them_give_the_same_rows() {
    let inbox = Inbox::with(&[
        ("a.csv", "id,price\n1,a\n"),
        ("b.csv", "\u{feff}Price ; ID;;\r\n a;1;;\r\n;;;\r\n"),
        ("c.csv", "\n\"id\"\t\"price\"\n1\ta"),
        ("d.csv", ""),
    ]);
    inbox.load(&ALL_CSV).unwrap();
    assert_eq!(inbox.query("id || price", ""), ["1a"; 3]);
}

#[test]
fn column_and_file_names_stay_text_in_sql() {
    let name = "x'); DROP TABLE fileselect_receipts; --.csv";
    let inbox = Inbox::with(&[(name, "\"a\"\") --\",select\n1,2\n")]);
    inbox.load(&ALL_CSV).unwrap();
    assert_eq!(inbox.query(r#""a"") --" || "select" || file_name"#, ""), [format!("12{name}")]);
}

#[test]
fn a_row_of_totals_or_units_is_refused_until_it_is_said_what_it_is() {
    for (text, complaint) in [
        ("id,price\n1,5\nTOTAL:,5\n", r#"line 3 starts with "TOTAL:""#),
        ("sep=;\nid;price\n1;5\n;Summe\n", r#"line 4 starts with "Summe""#),
        ("id,price\n,$\n1,5\n", r#"line 2 has only values like "$""#),
        ("id,price\n(no.),[EUR]\n1,5\n", "line 2 has only values like"),
    ] {
        for (choice, rows) in [("skip", 1), ("load", 2)] {
            let inbox = Inbox::with(&[("a.csv", text)]);
            let error = inbox.load(&ALL_CSV).unwrap_err();
            assert!(error.contains(complaint), "{error}");
            inbox.load(&[&["--doubtful-rows", choice], &ALL_CSV[..]].concat()).unwrap();
            let found = inbox.query("id || price", "");
            assert!(found.len() == rows && found.contains(&"15".into()), "{found:?}");
        }
    }
}

#[test]
fn data_that_only_resembles_totals_or_units_is_loaded() {
    let inbox = Inbox::with(&[("a.csv", "name,currency\nM,USD\nTotal SE,EUR\nx,Total\n,$\n")]);
    inbox.load(&ALL_CSV).unwrap();
    assert_eq!(inbox.query("currency", ""), ["USD", "EUR", "Total", "$"]);
}

#[test]
fn a_changed_file_replaces_its_rows_or_leaves_them_whole() {
    let inbox = Inbox::with(&[("a.csv", "id\n1\n2\n"), ("b.csv", "id\n3\n")]);
    inbox.load(&ALL_CSV).unwrap();
    inbox.write("a.csv", "id\n4\n5,6\n");
    inbox.load(&ALL_CSV).unwrap_err();
    assert_eq!(inbox.query("id", "ORDER BY id"), ["1", "2", "3"]);
    for (text, ids) in [("id\n7\n", &["3", "7"][..]), ("", &["3"]), ("id\n7\n", &["3", "7"])] {
        // The last of these has the receipt of the first.
        inbox.write_at("a.csv", text, 100);
        inbox.load(&ALL_CSV).unwrap();
        assert_eq!(inbox.query("id", "ORDER BY id"), ids);
    }
}

#[test]
fn files_of_one_name_in_two_folders_keep_their_own_rows() {
    let inbox = Inbox::with(&[("eu/x.csv", "id\n1\n"), ("us/x.csv", "id\n2\n")]);
    let source = ["multi-flat-file", r"D:\eu\*.csv|D:\us\*.csv", "--map-root", "D:", "."];
    inbox.load(&source).unwrap();
    inbox.write("eu/x.csv", "id\n11\n");
    inbox.load(&source).unwrap();
    assert_eq!(inbox.query("id || file_name", "ORDER BY id"), ["11x.csv", r"2D:\us\x.csv"]);
}
