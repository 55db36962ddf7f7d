//! A set of sources from a config file.

use crate::inbox::Inbox;

fn run(inbox: &Inbox, config: &str) -> Result<String, String> {
    inbox.write("job.toml", format!("defaults.folder = 'in'\n{config}"));
    inbox.run(&["--config", "job.toml"])
}

#[test]
fn the_sample_job_loads_the_sample_data() {
    let inbox = Inbox::with(&[]);
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_fileselect-load"));
    command
        .current_dir(root)
        .arg(inbox.path("out.db"))
        .args(["--config", "examples/load/job.toml"]);
    assert!(command.output().unwrap().status.success());
    let files = inbox.select("SELECT DISTINCT file_name || ' ' || quote(year) FROM item");
    assert_eq!(files, ["ITEM.csv NULL", "ITEM_2024.csv 2024"]);
}

#[test]
fn files_of_a_tree_are_told_apart_and_bring_their_values() {
    let inbox =
        Inbox::with(&[("in/01.01.2027/v7.csv", "id\n1\n"), ("in/02.01.2027/v7.csv", "id\n2\n")]);
    let config = r#"sources = [
        { name = "a", include = "template:{day:%d.%m.%Y}/v{version:int}.csv", extra.table = "t" },
    ]"#;
    run(&inbox, config).unwrap();
    inbox.write("in/02.01.2027/v7.csv", "id\n3\n");
    assert_eq!(
        run(&inbox, config).unwrap(),
        "a: 02.01.2027/v7.csv: 1 rows\ntotal: 1 rows from 1 files\n"
    );
    assert_eq!(
        inbox.select("SELECT concat_ws(' ', id, file_name, day, quote(version)) FROM t"),
        ["1 01.01.2027/v7.csv 2027-01-01 7", "3 02.01.2027/v7.csv 2027-01-02 7"]
    );
}

#[test]
fn two_sources_of_one_table_load_a_shared_file_once() {
    let inbox = Inbox::with(&[("in/a.csv", "id\n1\n")]);
    let config =
        r#"sources = [{ name = "a", extra.table = "t" }, { name = "b", extra.table = "T" }]"#;
    run(&inbox, config).unwrap();
    assert_eq!(run(&inbox, config).unwrap(), "total: 0 rows from 0 files\n");
    assert_eq!(inbox.select("SELECT id FROM t"), ["1"]);
}

#[test]
fn an_identity_without_the_name_replaces_no_other_file() {
    let inbox = Inbox::with(&[("in/a.csv", "id\n1\n"), ("in/b.csv", "id\n22\n")]);
    let config = r#"sources = [{ name = "a", identity = ["size"], extra.table = "t" }]"#;
    run(&inbox, config).unwrap();
    inbox.write("in/a.csv", "id\n333\n");
    run(&inbox, config).unwrap();
    assert_eq!(inbox.select("SELECT id FROM t"), ["22", "333"]);
}

#[test]
fn a_source_that_fails_lets_the_others_go_on() {
    let inbox = Inbox::with(&[("in/a.csv", "id\n1,2\n"), ("in/b.csv", "id\n3\n")]);
    let config = r#"sources = [
        { name = "lost", folder = "nowhere", extra.table = "t" },
        { name = "bad", include = "a.csv", extra.table = "t" },
        { name = "good", include = "b.csv", extra.table = "t" },
    ]"#;
    let error = run(&inbox, config).unwrap_err();
    assert!(error.contains(r#"source "lost""#) && error.contains(r#"source "bad""#), "{error}");
    assert_eq!(inbox.select("SELECT id FROM t"), ["3"]);
}

#[test]
fn a_source_without_a_usable_table_is_refused() {
    for (extra, complaint) in [
        ("", r#"the source "a" needs `extra"#),
        (", extra.tabel = 't'", "tabel"),
        (", extra.table = ' t'", "spaces"),
    ] {
        let error =
            run(&Inbox::with(&[]), &format!("sources = [{{ name = 'a'{extra} }}]")).unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
}
