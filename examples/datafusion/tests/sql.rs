//! The functions through SQL, and the program over its sample inventory.

use std::process::{Command, Output};

use datafusion::arrow::util::display::array_value_to_string;
use datafusion::common::Result;

/// Short and long keys, since Arrow stores the two differently.
const KEYS: &str = "(VALUES ('ITEM.csv'), ('eu/item.CSV'), (NULL), ('ITEMS/2027/notes.csv'), \
    ('eu/2027/01/ITEM_Zürich_v12.csv'), ('eu/2027/13/ITEM_Bern_v3.csv')) AS inventory(key)";

/// `expression` for each key, with commas between them. A null is empty.
async fn for_each_key(expression: &str) -> Result<String> {
    let query = format!("SELECT {expression} FROM {KEYS}");
    let batches = fileselect_datafusion::session().sql(&query).await?.collect().await?;
    let column = batches[0].column(0);
    let values = (0..column.len()).map(|row| array_value_to_string(column, row));
    Ok(values.collect::<Result<Vec<_>, _>>()?.join(","))
}

#[tokio::test]
async fn a_name_pattern_tests_the_last_level_and_a_path_pattern_the_whole_key() {
    for key in ["key", "arrow_cast(key, 'LargeUtf8')", "arrow_cast(key, 'Dictionary(Int8, Utf8)')"]
    {
        for (pattern, expected) in [
            ("dir:ITEM*.csv", "true,true,,false,true,true"),
            ("eu/**/*.csv", "false,false,,false,true,true"),
            ("*/*/*", "false,false,,true,false,false"),
        ] {
            let found = for_each_key(&format!("file_matches({key}, '{pattern}')")).await;
            assert_eq!(found.unwrap(), expected, "{pattern} on {key}");
        }
    }
}

#[tokio::test]
async fn values_have_their_types_and_are_null_where_the_key_does_not_match() {
    let template = "template:*/{month:%Y/%m}/ITEM_{city}_v{version:int}.csv";
    let value = |name| format!("file_value(key, '{template}', '{name}')");
    for (expression, expected) in [
        (value("city"), ",,,,Zürich,"),
        (value("version") + " + 1", ",,,,13,"),
        (value("month") + " + INTERVAL '1 day'", ",,,,2027-01-02,"),
        ("file_value(key, 'template:*_v{n:int}.csv', 'n')".into(), ",,,,12,3"),
    ] {
        assert_eq!(for_each_key(&expression).await.unwrap(), expected, "{expression}");
    }
}

#[tokio::test]
async fn dates_and_times_hold_from_before_1970_to_the_year_9999() {
    for (key, format, expected) in [
        ("in/19691231", "%Y%m%d", "1969-12-31"),
        ("99991231_2359", "%Y%m%d_%H%M", "9999-12-31T23:59:00"),
        ("063015", "%H%M%S", "06:30:15"),
    ] {
        let expression = format!("file_value('{key}', 'template:{{at:{format}}}', 'at')");
        assert_eq!(for_each_key(&expression).await.unwrap(), [expected; 6].join(","));
    }
}

#[tokio::test]
async fn a_bad_argument_is_an_error_that_names_it() {
    for (expression, expected) in [
        ("file_matches(key, 'a/**.csv')", "**/*.csv"),
        ("file_matches(key, key)", "argument 2 must be text in quotes"),
        ("file_matches(key, NULL)", "argument 2 must be text in quotes"),
        (
            "file_value(key, 'template:{day:%F}', 'dya')",
            r#"no value `dya`. Its values are ["day"]"#,
        ),
    ] {
        let error = for_each_key(expression).await.unwrap_err().to_string();
        assert!(error.contains(expected), "{expression}: {error}");
    }
}

fn run(inventory: impl AsRef<std::ffi::OsStr>) -> Output {
    let query = "SELECT count(*) AS n FROM inventory WHERE file_matches(key, 'dir:ITEM*.csv')";
    let mut program = Command::new(env!("CARGO_BIN_EXE_fileselect-datafusion"));
    program.arg(inventory).arg(query).output().unwrap()
}

#[test]
fn the_program_takes_its_path_as_plain_text_and_refuses_a_missing_file() {
    let folder = tempfile::tempdir().unwrap();
    let inventory = folder.path().join("[eu] 50%.pq");
    assert!(!run(&inventory).status.success());
    std::fs::copy("inventory.parquet", &inventory).unwrap();
    let output = run(&inventory);
    assert!(String::from_utf8_lossy(&output.stdout).contains("| 3 |"), "{output:?}");
}
