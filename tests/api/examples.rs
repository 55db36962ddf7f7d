//! The examples, run as the docs say to.

use std::process::Command;

use crate::disk::folder_with;

/// What it prints, or its error.
fn run(example: &str, arguments: &[&str]) -> Result<String, String> {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo
        .args(["run", "--quiet", "--example", example, "--"])
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn file_group() {
    let items = run("file_group", &["examples/data", "ITEM", ".csv"]).unwrap();
    assert_eq!(items, "ITEM.csv\nITEM_2024.csv\nITEM_OFFER.csv\nITEMS.csv\n");
    assert_eq!(
        run("file_group", &["examples/data", "CUSTOMER", ".csv", ""]).unwrap(),
        "CUSTOMER.csv\n"
    );
    let error = run("file_group", &["examples/gone", "ITEM", ".csv"]).unwrap_err();
    assert!(
        error.starts_with("error: cannot list the folder `examples/gone`")
            && error.lines().count() == 1,
        "{error}"
    );
}

#[test]
fn select() {
    let options = [
        "examples/data",
        "item*",
        "-i",
        "--exclude",
        "*.TXT",
        "--sort",
        "name desc",
        "--limit",
        "2",
        "--max-size",
        "1 MB",
    ];
    assert_eq!(run("select", &options).unwrap(), "ITEM_OFFER.csv\nITEM_2024.csv\n");
    assert_eq!(
        run("select", &["--config", "examples/select.toml"]).unwrap(),
        "ITEMS.csv\nITEM_2024.csv\nITEM.csv\n"
    );
    assert!(
        run("select", &["examples/data", "*.xml", "--at-least", "1"])
            .unwrap_err()
            .contains("found 0")
    );

    let folder = folder_with(&[]);
    let set = folder.path().join("set.YAML");
    std::fs::write(
        &set,
        "\u{feff}sources:\r\n- {name: other, folder: examples/data, include: O*}\r\n",
    )
    .unwrap();
    assert_eq!(run("select", &["--set", set.to_str().unwrap()]).unwrap(), "other\tOTHER.csv\n");
}

#[test]
fn select_from_a_tree_by_values() {
    let folder = folder_with(&["EU_v1.csv"]);
    std::fs::create_dir(folder.path().join("new")).unwrap();
    for name in ["EU_v9.csv", "EU_v10.csv", "US_v2.csv", "CH_v1.csv"] {
        std::fs::write(folder.path().join("new").join(name), "").unwrap();
    }
    let path = folder.path().to_str().unwrap();
    let template = "template:{region}_v{n:int}.csv";
    let options = ["-r", "--where", "n = at least 2", "--latest", "{n}", "--per", "region"];
    let printed = run("select", &[&[path, template], &options[..]].concat()).unwrap();
    assert_eq!(printed, "new/EU_v10.csv\nnew/US_v2.csv\n");
    assert_eq!(
        run("select", &[path, "**/eu_v{1..9}.*", "-i"]).unwrap(),
        "EU_v1.csv\nnew/EU_v9.csv\n"
    );
    assert!(run("select", &[path, "*.csv;*.txt"]).unwrap_err().contains("`{*.csv,*.txt}`"));
    let both = run("select", &["--config", "examples/select.toml", "--limit", "1"]);
    assert!(both.unwrap_err().contains("cannot be used with"));
}

#[test]
fn the_readme_shows_what_explain_prints() {
    let table = run(
        "select",
        &[
            "examples/data",
            "ITEM*.csv",
            "other.*",
            "--exclude",
            "*_OFFER*",
            "--limit",
            "2",
            "--explain",
        ],
    )
    .unwrap();
    assert!(include_str!("../../README.md").contains(&format!("--explain\n{table}```")), "{table}");
}

#[test]
fn child_process() {
    let folder = folder_with(&["$(echo a); b.csv", "-n.csv", "c.txt"]);
    let path = folder.path().to_str().unwrap();
    let printed =
        run("child_process", &[path, "*.csv", "--", "printf", "[%s]", "$FILENAME"]).unwrap();
    assert_eq!(printed, "[$(echo a); b.csv][./-n.csv]");
    assert!(run("child_process", &[path, "*.txt", "--", "false"]).unwrap_err().contains("c.txt"));
}

#[test]
fn compare() {
    let folder = folder_with(&["a_1.xls", "aB.xls", "b.XLS", "c.xlsx"]);
    let short_name = fileselect::short_name::candidates("c.xlsx").next().unwrap();
    let expected = format!(
        "only dir takes \"b.XLS\": does not match glob:*.xls; differs only in case\n\
         only dir takes \"c.xlsx\": by its short name {short_name}\n\
         place 1 of the shared files: \"a_1.xls\" by dir, \"aB.xls\" by the glob\n\
         place 2 of the shared files: \"aB.xls\" by dir, \"a_1.xls\" by the glob\n"
    );
    assert_eq!(run("compare", &[folder.path().to_str().unwrap(), "*.xls"]).unwrap(), expected);
}

#[test]
fn catch_wrong_matcher() {
    let printed = run("catch_wrong_matcher", &[]).unwrap();
    assert!(
        include_str!("../../docs/testing.md").contains(&format!("\n{printed}```")),
        "{printed}"
    );
}
