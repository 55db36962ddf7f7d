//! A database that the released loader wrote.

use crate::inbox::Inbox;

const INBOX: [&str; 3] = ["file-folder", "./in", "*.csv"];
const REGIONS: [&str; 5] = ["multi-flat-file", r"D:\eu\*.csv|D:\us\*.csv", "--map-root", "D:", "."];
const NOTHING: &str = "total: 0 rows from 0 files\n";

fn released() -> Inbox {
    let inbox = Inbox::with(&[]);
    inbox.database().execute_batch(include_str!("released.sql")).unwrap();
    inbox.write_at("in/a.csv", "id\n1\n2\n", 1_700_000_000);
    inbox.write_at("in/b.csv", "id\n4\n", 1_700_000_100);
    inbox.write_at("in/empty.csv", "", 1_700_000_000);
    inbox.write_at("eu/x.csv", "id\n5\n", 1_700_000_000);
    inbox.write_at("us/x.csv", "id\n6\n", 1_700_000_000);
    inbox
}

fn ids(inbox: &Inbox) -> String {
    inbox.query("id", "ORDER BY id + 0").join(" ")
}

#[test]
fn it_stays_whole_and_nothing_is_loaded_again() {
    let inbox = released();
    assert_eq!(inbox.load(&INBOX).unwrap(), NOTHING);
    assert_eq!(inbox.load(&REGIONS).unwrap(), NOTHING);
    inbox.write(
        "job.toml",
        r#"sources = [{ name = "a", folder = "./in", extra.table = 'my "table"' }]"#,
    );
    assert_eq!(inbox.run(&["--config", "job.toml"]).unwrap(), NOTHING);
    assert_eq!(ids(&inbox), "1 2 3 4 5 6");
}

#[test]
fn a_changed_file_replaces_all_its_earlier_versions() {
    let inbox = released();
    inbox.write("in/b.csv", "id\n7\n");
    inbox.write("in/c.csv", "id\n8\n");
    inbox.load(&INBOX).unwrap();
    assert_eq!(ids(&inbox), "1 2 5 6 7 8");
}

#[test]
fn rows_that_two_files_may_own_are_not_deleted() {
    let inbox = released();
    inbox.write("eu/x.csv", "id\n7\n");
    let error = inbox.load(&REGIONS).unwrap_err();
    assert!(error.contains("can't be told from those of `us/x.csv`"), "{error}");
    assert_eq!(ids(&inbox), "1 2 3 4 5 6");

    let advice = r#"DELETE FROM "my ""table""" WHERE file_name = 'x.csv';
                    DELETE FROM fileselect_receipts WHERE label = 'x.csv'"#;
    inbox.database().execute_batch(advice).unwrap();
    inbox.load(&REGIONS).unwrap();
    assert_eq!(ids(&inbox), "1 2 3 4 6 7");
}
