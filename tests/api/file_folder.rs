use std::assert_matches;

use fileselect::{Case, FileFolder, FileSelector, Location, MemoryLister};

use crate::support::*;

/// On Windows, such a name would be a path.
fn is_impossible_here(name: &str) -> bool {
    cfg!(windows) && (name.contains('\\') || name.get(1..2) == Some(":"))
}

#[test]
fn every_filter_means_what_it_does_in_java() {
    for row in include_str!("../data/java-filters.tsv").split_terminator('\n').skip(1) {
        let [filter, name, expected, needs] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        if is_impossible_here(name) {
            continue;
        }
        let expected =
            if needs.is_empty() || cfg!(feature = "fancy-regex") { expected } else { "error" };
        let answer = match FileFolder::builder("in").filter(filter).build() {
            Ok(source) => source.select(&inbox([name])).unwrap().len().to_string(),
            Err(_) => "error".into(),
        };
        assert_eq!(answer, expected, "{row}");
    }
}

#[test]
fn case_can_be_ignored() {
    for filter in ["ü*.csv", r"regex:ü.*\.csv"] {
        let source = FileFolder::builder("in").filter(filter);
        assert!(taken(source.clone().build(), &inbox(["Ü1.CSV"])).is_empty());
        assert_eq!(taken(source.case(Case::Insensitive).build(), &inbox(["Ü1.CSV"])), ["Ü1.CSV"]);
    }
}

#[test]
fn a_value_stays_literal_text() {
    let values = ["*", "*.*", "a.b", "[a]", "{a,b}", "regex:.*", r"\E.*", "(", "@V@", "a|b"];
    for value in values.into_iter().filter(|value| !is_impossible_here(value)) {
        let lister = inbox([value, "a", "b", "axb"]);
        for filter in ["@V@", "{@V@,zz}", "regex:@V@", r"regex:\Q@V@\E", "regex:(?x) @V@+"] {
            let source = FileFolder::builder("in").filter(filter).variable("V", value);
            assert_eq!(taken(source.build(), &lister), [value], "{filter}");
        }
    }
}

#[test]
fn only_a_whole_variable_is_one() {
    let source = FileFolder::builder("in").filter("a@b.c @@X@@*").variable("@X@", "x");
    assert_eq!(taken(source.build(), &inbox(["a@b.c @x@1", "a@b.c x"])), ["a@b.c @x@1"]);
    assert_refused(FileFolder::builder("@BOX@").build(), "@BOX@ has no value");
    assert_refused(
        FileFolder::builder("in").filter("@A@_@B@").variable("A", "a").build(),
        "@B@ has no value",
    );
    assert_refused(
        FileFolder::builder("in").filter("@A@").variable("A", "").build(),
        "would select every file",
    );
    assert_refused(FileFolder::builder("@A@/in").variable("A", "").build(), "empty variable");
    assert_refused(
        FileFolder::builder("in").filter(r"regex:.*/geo.*\.zip").build(),
        "path separator",
    );
}

#[test]
fn a_value_stays_in_its_place_in_a_url() {
    let url = "https://me:p%2F%40%3Aw@host:81/in/a%3Fb/c";
    let source = FileFolder::builder("https://me:@PW@@@HOST@/in/@DAY@/")
        .variable("PW", "p/@:w")
        .variable("HOST", "host:81");
    let source = source.variable("DAY", "a?b/c").build().unwrap();
    let selection =
        source.select(&MemoryLister::new().folder(url, ["a #1"].into_iter().collect())).unwrap();
    assert_eq!(selection.first().unwrap().folder(), &Location::from(url));
    let row = source.row(selection.first().unwrap());
    assert_eq!(row.fill("https://other/$FILENAME").unwrap(), "https://other/a%20%231");
    assert!(!format!("{source:?} {row:?}").contains("p/@"));
}

#[test]
fn a_row_fills_a_template_once() {
    let source = FileFolder::builder("in")
        .name_field("$F")
        .path_field("$F_PATH")
        .variable("TO", "$F")
        .build()
        .unwrap();
    let selection = source.select(&inbox(["$F_PATH @TO@.csv"])).unwrap();
    let (file, row) = (selection.first().unwrap(), source.row(selection.first().unwrap()));
    assert_eq!(row.fill("./@TO@/$F").unwrap(), "./$F/$F_PATH @TO@.csv");
    assert_eq!(row.fill("$F_PATH").unwrap(), file.path().unwrap());
    assert_eq!(
        (row.get("$F").unwrap().to_str(), row.get("$FILENAME")),
        (Some("$F_PATH @TO@.csv"), None)
    );
    assert_refused(row.fill("@NOPE@"), "@NOPE@");
    assert_refused(
        FileFolder::builder("in").name_field("x").path_field("x").build(),
        "a name of its own",
    );
}

#[test]
#[cfg(feature = "fancy-regex")]
fn a_backtracking_filter_has_groups_and_a_step_limit() {
    let source = FileFolder::builder("in").filter(r"regex:(?<w>\w+)-\k<w>").build().unwrap();
    assert_eq!(source.captures("ab-ab").unwrap().name("w"), Some("ab"));
    assert_eq!(source.captures("ab-ba"), None);

    assert_eq!(
        FileFolder::builder("in").filter("regex:(?>b*a??b*)").build().unwrap().captures("ab"),
        None
    );

    let hopeless = FileFolder::builder("in").filter(r"regex:(a|a|aa)+\1(?<!a)").build().unwrap();
    let error = hopeless.select(&inbox(["a".repeat(100)])).unwrap_err();
    assert_matches!(error.kind(), fileselect::ErrorKind::Undecided { .. }, "{error}");
}

#[test]
fn a_row_has_the_values_of_its_file_in_any_unicode_form() {
    let source = FileFolder::builder("in")
        .filter(r"regex:ü_(?<region>\w+)\.csv")
        .normalize_unicode()
        .build()
        .unwrap();
    let selection = source.select(&inbox(["u\u{308}_EU.csv"])).unwrap();
    let file = selection.first().unwrap();
    assert_eq!(source.captures(file.name_bytes()).unwrap().name("region"), Some("EU"));
    assert_eq!(source.row(file).get("region").unwrap(), "EU");
    assert_eq!(source.row(file).fill("region/{region}").unwrap(), "region/EU");
}
