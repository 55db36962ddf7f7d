use fileselect::{
    Explanation, FileFolder, FileGroup, FileSelector, MultiFlatFile, Plan, Receipt, Selector,
    SelectorSet, SortOrder,
};
use serde_json::{Value, json};

use crate::support::*;

const VALUES: &str = "\ninclude = 'template:{who}_{day:%F}_{n:int}.csv'";

/// A selector with one key more, as it is written back.
fn rewritten(key_and_value: &str) -> Result<Value, String> {
    let plan: Plan = toml::from_str(&format!("folder = 'in'\n{key_and_value}"))
        .map_err(|error| error.to_string())?;
    Ok(serde_json::to_value(plan).unwrap()[key_and_value.split(' ').next().unwrap()].take())
}

#[test]
fn every_key_is_written_back_as_it_was_read_in_each_format() {
    let config = json!({ "longest_name_wins": true, "sources": [
        { "name": "general", "folder": "s3://bucket/in?region=eu",
          "include": ["glob:*.csv ", { "pattern": "regex:a+", "case": "insensitive" }], "exclude": ["dir:~*"],
          "short_names": "replay", "normalize_unicode": true, "skip_temporary": true, "skip_hidden": false,
          "min_size": "1 B", "max_size": "10 MB", "modified_since": "1969-01-01T00:00:00Z",
          "modified_before": "2030-01-01T00:00:00.5Z", "min_age": "1h 30m", "done_marker": { "appended": ".ok" },
          "expect_count": "2 to 5 files", "sort": "modified descending, natural name", "limit": 3, "with_metadata": true },
        { "name": "group", "type": "file_group", "folder": "C:\\in", "source": "2024", "pattern": "", "extension": "csv",
          "map_root": { "C:": "mnt" }, "done_marker": ".done" },
        { "name": "ssis", "type": "multi_flat_file", "connection": "a.csv|b/*.csv", "done_marker": { "replacing_extension": ".ok" } },
        { "name": "lobster", "type": "file_folder", "folder": "@BOX@", "filter": "regex:.*", "case": "insensitive",
          "variables": { "BOX": "in" }, "name_field": "N", "path_field": "P" },
        { "name": "lake", "folder": "D:\\lake", "map_root": { "D:": "mnt" }, "recursive": true, "max_depth": 3, "follow_links": true,
          "include": ["template:{day:%Y/%m/%d}/{region}_{n:int}.*"], "require": ["glob:*_*", { "pattern": "glob:2*/**", "case": "insensitive" }],
          "exclude": ["glob:**/tmp/**", { "pattern": "glob:a.csv;b.csv", "verbatim": true }],
          "where": { "day": "7 days ago to today", "n": "at least 2", "region": ["EU", "007", "\"a, b\""] }, "time_zone": "Europe/Zurich",
          "max_age": "48h", "latest": { "by": "{day}, modified", "per": ["region", "n"] }, "done_marker": { "folder": "_READY" },
          "together": { "per": ["n"], "require": ["glob:*.hdr", "glob:*.dtl"] }, "sequence": "n", "stop_at_waiting": true,
          "identity": ["name", "size"], "sort": "{day} descending, {n}", "extra": { "table": "t", "columns": [{ "width": 1.5 }] } },
        { "name": "newest", "type": "file_folder", "folder": "D:\\in", "map_root": { "D:": "mnt" }, "latest": "modified", "done_marker": "_SUCCESS" },
    ]});
    let set: SelectorSet = serde_json::from_value(config.clone()).unwrap();
    let set: SelectorSet = toml::from_str(&toml::to_string(&set).unwrap()).unwrap();
    let set: SelectorSet = serde_norway::from_str(&serde_norway::to_string(&set).unwrap()).unwrap();
    assert_eq!(serde_json::to_value(set).unwrap(), config);
}

#[test]
fn values_are_read_as_people_write_them() {
    for (typed, meant) in [
        ("min_size = 2048", json!("2 KiB")),
        ("min_size = ' 1.5gb '", json!("1500 MB")),
        ("min_size = '10\u{a0}MB'", json!("10 MB")),
        ("min_age = '5M'", json!("5m")),
        ("min_age = '2 Days'", json!("48h")),
        ("min_age = '90 seconds'", json!("1m 30s")),
        ("modified_since = 2024-01-31T06:00:00+01:00", json!("2024-01-31T05:00:00Z")),
        ("short_names = ' EMULATE'", json!("emulate")),
        ("expect_count = 1", json!("exactly 1 file")),
        ("expect_count = 'At least one'", json!("at least 1 file")),
        ("expect_count = 'at most 4'", json!("at most 4 files")),
        ("sort = ['Date DESC', 'dir']", json!("modified descending, dir name")),
        ("include = '*.csv'", json!(["glob:*.csv"])),
        ("done_marker = 'done'", json!(".done")),
        ("include = { pattern = 'a/*', case = 'Sensitive' }", json!(["glob:a/*"])),
        ("identity = 'Size, name'", json!(["name", "size"])),
        ("time_zone = ' europe/zurich'", json!("Europe/Zurich")),
        ("latest = ['date', 'natural']", json!("modified, natural name")),
        ("extra = { since = 2027-01-01 }", json!({ "since": "2027-01-01" })),
        (&format!("sequence = '{{n}}'{VALUES}"), json!("n")),
        (
            &format!("latest = {{ by = '{{n}}', per = '{{day}}, who' }}{VALUES}"),
            json!({ "by": "{n}", "per": ["day", "who"] }),
        ),
        (
            &format!("where = {{ day = 2027-01-01, n = 2, who = ['Smith, J', 7] }}{VALUES}"),
            json!({ "day": "2027-01-01", "n": "2", "who": ["\"Smith, J\"", "7"] }),
        ),
        ("limit = ' 3'", json!(3)),
        ("skip_temporary = 'Yes'", json!(true)),
    ] {
        assert_eq!(rewritten(typed), Ok(meant), "{typed}");
    }
}

#[test]
fn a_mistake_is_an_error_that_names_it() {
    for (typed, complaint) in [
        ("inclde = '*.csv'", "unknown field `inclde`"),
        ("include = ['*.csv', '*.{txt']", "bad pattern `*.{txt`"),
        ("include = []", "the list is empty"),
        ("exclude = [{ pattern = '*', cas = 'x' }]", "unknown field `cas`"),
        ("source = 'ITEM'", "bad key `source`"),
        ("type = 'File Group'", "bad key `source`: it is missing"),
        ("min_age = 5", "cannot read `5`: write an age with its unit"),
        ("min_age = '-5m'", "cannot read `-5m`"),
        ("min_size = '1.000'", "cannot read `1.000`"),
        ("min_size = '1,5 MB'", "cannot read `1,5 MB`"),
        ("modified_since = 2024-01-31", "a time with its zone"),
        ("identity = []", "a list out of folder, name"),
        ("identity = ['name', 'hash']", "cannot read the identity `name, hash`"),
        ("latest = true", "`latest` takes an order"),
        ("latest = { by = 'modified', par = 'x' }", "did you mean `per`?"),
        ("together = { per = 'n' }", "missing field `require`"),
        ("done_marker = { folder = 'a', appended = 'b' }", "one form"),
        ("time_zone = 'Zurich'", "bad time_zone `Zurich`"),
        ("extra = 5", "expected a map"),
        (&format!("where = {{ who = 0x10 }}{VALUES}"), "in double quotes"),
        (&format!("where = {{ day = 'today' }}{VALUES}"), "`time_zone`"),
        ("sort = '-size'", "bad sort key `-size`"),
        ("sort = 'colour'", "bad sort key `colour`"),
        ("short_names = 'yes'", "one of ignore, reported, emulate, replay"),
    ] {
        assert_refused(rewritten(typed), complaint);
    }
    assert_refused(
        toml::from_str::<SelectorSet>("[[sources]]\nname = 'a'"),
        "in the source `a`: bad key `folder`",
    );
    assert_refused(
        toml::from_str::<Selector>("type = 'file_folder'\nfolder = 'in'"),
        "another type",
    );
    assert_refused(serde_json::to_string(&all().keep_if(|_| true).build().unwrap()), "closure");
    assert_refused(serde_json::to_string(&SortOrder::name_key(str::len)), "closure");
}

#[test]
fn each_preset_loads_as_its_own_type() {
    let lister = inbox(["2024_a.csv", "2025_b.csv"]);
    let group: FileGroup =
        serde_norway::from_str("{folder: in, source: 2024, extension: csv}").unwrap();
    let files: MultiFlatFile = serde_norway::from_str("connection: in/2024*").unwrap();
    let source: FileFolder =
        toml::from_str("folder = 'in'\nfilter = '@YEAR@*'\nvariables.YEAR = 2024").unwrap();
    for plan in [group.plan(), files.plan(), source.plan()] {
        assert_eq!(names(&plan.select(&lister).unwrap()), ["2024_a.csv"]);
    }
}

#[test]
fn receipts_and_explanations_are_data() {
    let (selector, lister) =
        (matching("a").build().unwrap(), inbox([file("a", 7, 60).etag("e"), file("A", 1, 1)]));
    let receipt = selector.select(&lister).unwrap().first().unwrap().receipt().unwrap();
    let stored = json!({ "path": receipt.path(), "size": 7, "modified": "1970-01-01T00:01:00Z", "etag": "e" });
    assert_eq!(serde_json::to_value(&receipt).unwrap(), stored);
    assert_eq!(serde_json::from_value::<Receipt>(stored).unwrap(), receipt);

    let explanation = selector.explain(&lister).unwrap();
    let report = serde_json::to_value(&explanation).unwrap();
    assert_eq!(report["entries"][1]["verdict"]["left"]["near_miss"], "case");
    assert_eq!(serde_json::from_value::<Explanation>(report).unwrap(), explanation);
}

fn from_yaml(text: &str) -> Result<Value, String> {
    let plan: Plan = serde_norway::from_str(text).map_err(|error| error.to_string())?;
    Ok(serde_json::to_value(plan).unwrap())
}

#[test]
fn a_key_without_a_value_is_refused() {
    for key in ["include", "exclude", "done_marker", "min_age", "limit", "skip_hidden", "sort"] {
        for nothing in ["", "~", "# *.csv"] {
            let refusal = from_yaml(&format!("folder: in\n{key}: {nothing}\n"));
            assert_refused(refusal, &format!("`{key}` has no value"));
        }
    }
    assert_refused(from_yaml("folder: in\ninclude:\n  -\n"), "a value is missing");
    assert_refused(from_yaml("folder: in\ndone_marker:\n  appended:\n"), "`appended` has no value");
    let variable = "type: file_folder\nfolder: in\nvariables:\n  YEAR:\n";
    assert_refused(from_yaml(variable), "a value is missing");
    assert_refused(serde_json::from_str::<Plan>(r#"{"folder":"in","min_age":null}"#), "no value");
}

#[test]
fn text_that_looks_like_a_number_stays_as_it_was_typed() {
    assert_eq!(
        from_yaml("{type: file_group, folder: 0x10, source: 1e3, pattern: +1, extension: .001}"),
        Ok(
            json!({ "type": "file_group", "folder": "0x10", "source": "1e3", "pattern": "+1", "extension": ".001" })
        )
    );
    for value in ["include: 0x10", "include: [1.10]", "done_marker: .001"] {
        assert_refused(from_yaml(&format!("folder: in\n{value}")), "in quotes");
    }
    let json: Plan = serde_json::from_str(r#"{"folder": 2024}"#).unwrap();
    assert_eq!(serde_json::to_value(json).unwrap(), json!({ "folder": "2024" }));
    assert_eq!(from_yaml("folder: |\n  in\n"), Ok(json!({ "folder": "in" })));
}

#[test]
fn an_unknown_key_suggests_the_nearest() {
    for (typed, key) in [
        ("min_agee", "min_age"),
        ("minAge", "min_age"),
        ("done-marker", "done_marker"),
        ("Includes", "include"),
        ("directory", "folder"),
    ] {
        assert_refused(rewritten(&format!("{typed} = 1")), &format!("did you mean `{key}`?"));
    }
    assert_refused(rewritten("colour = 1"), "the keys are name, type, folder");
    assert_refused(rewritten("done_marker = { append = '.ok' }"), "did you mean `appended`?");
    assert_refused(toml::from_str::<SelectorSet>("[[source]]"), "did you mean `sources`?");

    #[derive(Debug, serde::Deserialize)]
    struct Job {
        table: String,
        #[serde(flatten)]
        _plan: Plan,
    }
    assert_eq!(toml::from_str::<Job>("table = 't'\nfolder = 'in'").unwrap().table, "t");
    let misspelt = toml::from_str::<Job>("table = 't'\nfolder = 'in'\nmin_agee = '5m'");
    assert_refused(misspelt, "did you mean `min_age`?");
}

#[test]
fn an_error_speaks_of_keys() {
    assert_refused(rewritten("pattern = '*.csv'"), "write `include`");
    assert_refused(rewritten("done_marker = '*.ok'"), "bad done_marker `*.ok`");
    assert_refused(from_yaml("{type: file_folder, folder: '@BOX@'}"), "the table `variables`");
    if cfg!(not(windows)) {
        let unmapped = from_yaml(r"{type: multi_flat_file, connection: 'C:\in\*.csv'}");
        assert_refused(unmapped, "give the key `map_root` a table with `C:`");
    }
}

#[test]
fn defaults_fill_the_keys_that_a_source_has_and_does_not_set() {
    let set: SelectorSet = serde_norway::from_str(
        "
        sources:
          - { name: a, source: A }
          - { name: b, source: B, extension: .txt, skip_temporary: false }
          - { name: c, type: multi_flat_file, connection: c/*.csv }
        defaults: { type: file_group, folder: in, extension: .csv, skip_temporary: true }",
    )
    .unwrap();
    let expected = json!({ "sources": [
        { "name": "a", "type": "file_group", "folder": "in", "source": "A", "extension": ".csv", "skip_temporary": true },
        { "name": "b", "type": "file_group", "folder": "in", "source": "B", "extension": ".txt" },
        { "name": "c", "type": "multi_flat_file", "connection": "c/*.csv", "skip_temporary": true },
    ]});
    assert_eq!(serde_json::to_value(set).unwrap(), expected);
    for (defaults, complaint) in [("limt = 1", "`limit`?"), ("name = 'a'", "needs its own")] {
        let set = toml::from_str::<SelectorSet>(&format!("sources = []\n[defaults]\n{defaults}"));
        assert_refused(set, complaint);
    }
}

#[test]
fn extra_settings_are_read_into_the_callers_type() {
    #[derive(Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Target {
        table: String,
        batch: Option<u32>,
    }
    let target = Target { table: "sales".into(), batch: None };
    let set = SelectorSet::builder()
        .add("with", all().extra(&target).unwrap().build().unwrap())
        .add("without", all().build().unwrap());
    let set: SelectorSet =
        toml::from_str(&toml::to_string(&set.build().unwrap()).unwrap()).unwrap();
    assert_eq!(set.source("with").unwrap().extra::<Target>().unwrap(), target);
    assert_eq!(set.source("without").unwrap().extra::<Target>().unwrap(), Target::default());

    let misspelt: Plan = toml::from_str("folder = 'in'\nextra.tabel = 'a'").unwrap();
    assert_refused(misspelt.extra::<Target>(), "bad table `extra`: unknown field `tabel`");
    assert_refused(all().extra(&5), "bad table `extra`");
}
