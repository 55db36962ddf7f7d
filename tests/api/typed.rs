//! Settings as people type them: each gives the clean result, a refusal or a near miss.

use std::assert_matches;

use fileselect::{
    AnyPattern, ErrorKind, Explanation, FileFolder, FileGroup, FileSelector, MultiFlatFile,
    PathPattern, Pattern, PatternProblem, Selector, Syntax,
};
use proptest::prelude::*;

use crate::support::*;

fn typed(text: &str) -> Result<Pattern, fileselect::Error> {
    text.parse()
}

fn through_a_config(pattern: &Pattern) -> Pattern {
    serde_json::from_str(&serde_json::to_string(pattern).unwrap()).unwrap()
}

#[test]
fn a_plain_meaning_is_followed() {
    for (text, meant) in [
        ("*.{csv, txt}", "glob:*.{csv,txt}"),
        ("*.{ csv , t{x, s}t }", "glob:*.{csv,t{x,s}t}"),
        ("p_{08..10}.csv", "glob:p_{08,09,10}.csv"),
        ("{8..10}", "glob:{8,9,10}"),
        ("{9..010}", "glob:{009,010}"),
        ("{0..10..5}", "glob:{0,5,10}"),
        ("{1..-01}", "glob:{001,000,-01}"),
        ("{c..a}", "glob:{c,b,a}"),
        ("{1..3, 7}", "glob:{1,2,3,7}"),
        ("dir:*.csv\r\n", "dir:*.csv"),
        ("regex:a+\n", "regex:a+"),
        ("\u{feff}dir:*.csv", "dir:*.csv"),
        ("\u{feff}*.csv\u{200b}", "glob:*.csv"),
        ("\u{202a}‘*.csv’", "glob:*.csv"),
        ("literal:[EU].csv", r"glob:\[EU\].csv"),
    ] {
        assert_eq!(typed(text).unwrap().to_string(), meant);
    }
    let digits = typed("r[[:digit:]-_].csv").unwrap();
    assert!(["r1.csv", "r-.csv", "r_.csv"].iter().all(|name| digits.is_match(name)));
    assert!(!digits.is_match("rA.csv"));
    assert!(typed("[[:alnum:]-_]").unwrap().is_match("-"));
    assert!(typed("{0000..9999}.csv").unwrap().is_match("0815.csv"));
}

#[test]
fn a_habit_from_another_tool_is_refused_with_the_right_spelling() {
    let both = r#"`["*.csv", "*.txt"]`, or write `{*.csv,*.txt}`"#;
    for (text, advice) in [
        ("*.csv;*.txt", both),
        ("*.csv, *.txt", both),
        ("*.csv|*.txt", both),
        ("*.csv *.txt", both),
        ("*.csv or *.txt", both),
        ("*.csv\n*.txt\n", both),
        ("*.csv;.txt", both),
        ("*.csv,txt", both),
        (r#""*.csv", "*.txt""#, both),
        (r#"["*.csv", "*.txt"]"#, "`{*.csv,*.txt}`"),
        ("*.csv;", r#"`["*.csv"]`"#),
        ("a.csv, b.csv", "`{a.csv,b.csv}`"),
        ("ITEM*;ORDER*", "`{ITEM*,ORDER*}`"),
        ("ITEM*, *.txt", "`{ITEM*,*.txt}`"),
        ("*_old, *_bak", "`{*_old,*_bak}`"),
        ("*.{csv,txt};*.xml", "`{*.{csv,txt},*.xml}`"),
        ("dir:*.csv;*.txt", r#"`["dir:*.csv", "dir:*.txt"]`"#),
        ("dir:*.csv;dir:*.txt", r#"`["dir:*.csv", "dir:*.txt"]`"#),
        (r"regex:.*\.csv;.*\.txt", "join them with `|`"),
        ("regex:a.*\nb.*", "each regex by itself"),
        ("*.(csv|txt)", "`*.{csv,txt}`"),
        ("*.@(csv|txt)", "`*.{csv,txt}`"),
        ("*.{csv|txt}", "`*.{csv,txt}`"),
        ("*.[csv,txt]", "`*.{csv,txt}`"),
        ("dir:*.{csv,txt}", "`dir:` has no braces"),
        ("m[01-12].csv", "`m{01..12}.csv`"),
        ("r[:digit:].csv", "`[[:digit:]]`"),
        ("{1...3}", "`{1..12}`"),
        ("{2027-01-01..2027-01-05}", "`{1..12}`"),
        ("{0..10000}", "limit of 10,000"),
        ("{-9223372036854775808..9223372036854775807}", "limit of 10,000"),
        (r"regex:\.gz$", r"`regex:.*\.gz$`"),
        (r"regex:\.(gz|zip)$", r"`regex:.*\.(gz|zip)$`"),
        (r"regex:\.gz$|\.zip$", r"`regex:.*(?:\.gz$|\.zip$).*`"),
        (r"regex:^~|\.bak$", "a search"),
        (r"regex:(?i)_old\.csv$", "a search"),
        ("regex:^tmp", "`regex:^tmp.*`"),
        (r"regex:^\.", r"`regex:^\..*`"),
        (r".*\.csv", r"`regex:.*\.csv`"),
        (r"ITEM_\d+.csv", r"`regex:ITEM_\d+.csv`"),
        ("^data.*$", "`regex:^data.*$`"),
        ("ITEM_[0-9]{8}.csv", "`regex:ITEM_[0-9]{8}.csv`"),
        ("ITEM_[0-9]+.csv", "a regex"),
        ("regexp:a+", "`regex:a+`"),
        (r"D:\in\*.log", r"give `D:\in` as the folder, and `*.log` here"),
        ("D:/in/*.log", "give `D:/in` as the folder"),
        (r"in\*.log", "`in/*.log`"),
        (r"logs\data\a.log", "`logs/data/a.log`"),
        ("sales_{YYYY}{MM}.csv", "`template:"),
        ("sales_{yyyy-MM-dd}.csv", "`template:"),
        ("sales_{day:%Y%m%d}.csv", "`template:"),
        ("sales_%Y%m%d.csv", "`template:"),
        ("sales_${DAY}.csv", "`template:"),
        ("sales_{{ ds }}.csv", "`template:"),
        ("ORDERS_%DATE%*.csv", "`template:"),
        ("dir:ORDERS_%date:~0,4%*.csv", "`template:"),
        ("!*.tmp", "as an exclude"),
        ("%.csv", "`*.csv`"),
        (" ", "write `*`"),
        ("dir:", "write `*`"),
    ] {
        assert_refused(typed(text), advice);
        let error = typed(text).unwrap_err();
        let ErrorKind::Pattern { problem, .. } = error.kind() else { panic!("{error}") };
        assert_matches!(problem, PatternProblem::Mistyped { .. }, "{error}");
    }
    assert_refused(typed("[[:DIGIT:]]"), "in lower case");
    assert_refused(typed("[.-[:digit:]]"), "put the `-` last");
    assert_refused(typed("a\u{feff}\u{a0}["), r"`a\u{feff}\u{a0}[`");
}

#[test]
fn an_ordinary_pattern_keeps_its_meaning() {
    for (text, name) in [
        ("*, final.pdf", "report, final.pdf"),
        ("report*, final.pdf", "report 2, final.pdf"),
        ("Smith*; J*.pdf", "Smithers; John.pdf"),
        ("Smith, J*.pdf", "Smith, John.pdf"),
        ("*Smith, John*", "Mr Smith, John.pdf"),
        ("J.Smith, v1.2; final.pdf", "J.Smith, v1.2; final.pdf"),
        ("*,*.csv", "a,b.csv"),
        ("*.c,v", "main.c,v"),
        ("*.CSV;1", "A.CSV;1"),
        ("Q1 | Sales*.pdf", "Q1 | Sales.pdf"),
        ("Copy of *.csv", "Copy of a.csv"),
        ("* (?).csv", "a (1).csv"),
        (r"a.csv\;b.csv", "a.csv;b.csv"),
        ("report{, final}.pdf", "report final.pdf"),
        ("a{ 1, 2}.csv", "a 2.csv"),
        ("*.{csv}", "a.csv"),
        (r"*\.csv", "a.csv"),
        (r"why\?.txt", "why?.txt"),
        (r"\{YYYY\}.csv", "{YYYY}.csv"),
        ("[a,b][1-35].csv", "b5.csv"),
        ("~$*", "~$a.xlsx"),
        (".*.swp", ".a.swp"),
        ("!readme*", "!readme.txt"),
        ("100%*.csv", "100%.csv"),
        ("%C3%BCber%20*.csv", "%C3%BCber%20a.csv"),
        ("RE: *.msg", "RE: offer.msg"),
        ("dir:{3F2504E0-4F89}*", "{3F2504E0-4F89}.xml"),
        ("literal:%DATE%.csv", "%DATE%.csv"),
        (r"regex:.*\.gz$", "a.gz"),
        (r"regex:^tmp.*", "tmp1"),
        (r"regex:^\..*", ".profile"),
        (r"regex:^tmp$", "tmp"),
        (r"regex:^data_\d{1,3}\.csv", "data_1.csv"),
        (r"regex:\d+\.csv$", "1.csv"),
        (r"regex:^a.*|.*\.csv$", "b.csv"),
        ("regex:(?x) a\n b", "ab"),
    ] {
        assert!(typed(text).unwrap().is_match(name), "{text}");
    }
}

#[test]
fn paths_and_templates_follow_the_same_rules() {
    for (text, meant) in [
        ("20{26..27}/*.{csv, txt}\n", "glob:20{26,27}/*.{csv,txt}"),
        (
            "\u{feff}template:{day:%Y/%m/%d}/{who}, final.pdf\n",
            "template:{day:%Y/%m/%d}/{who}, final.pdf",
        ),
        ("template:{{{id}}}.xml", "template:{{{id}}}.xml"),
    ] {
        assert_eq!(text.parse::<AnyPattern>().unwrap().to_string(), meant);
    }
    assert!("literal:[EU]/a*".parse::<PathPattern>().unwrap().is_match("[EU]/a*"));
    assert!("r[[:digit:]-_]/*".parse::<PathPattern>().unwrap().is_match("r-/a"));
    for (text, advice) in [
        ("eu/*.csv;us/*.csv", "`{eu/*.csv,us/*.csv}`"),
        ("{YYYY}/{MM}/*.csv", "a placeholder"),
        ("D:/in/*.csv", "give `D:/in` as the folder"),
        ("{day:%Y/%m}/*.csv", "`template:{day:%Y/%m}/*.csv`"),
        ("template:{n:int}.csv;{n:int}.txt", r#"["template:{n:int}.csv", "template:{n:int}.txt"]"#),
        ("template:{region}_%DATE%.csv", "a placeholder"),
        ("template:{region}_%Y%m%d.csv", "a placeholder"),
    ] {
        assert_refused(text.parse::<AnyPattern>(), advice);
        assert_refused(text.parse::<PathPattern>(), advice);
    }
}

#[test]
fn a_pattern_that_a_program_built_is_not_second_guessed() {
    for glob in ["*.csv;*.txt", "{1..3}", "{a, b}", "a\n", ""] {
        let pattern = Pattern::glob(glob).unwrap();
        assert_eq!(through_a_config(&pattern), pattern);
    }
    assert!(Pattern::glob("{1..3}").unwrap().is_match("1..3"));
}

/// The near miss on `name` in words, from an explanation that has been stored and read back.
fn near_miss(selector: Result<impl FileSelector, fileselect::Error>, name: &str) -> String {
    let explanation = selector.unwrap().explain(&inbox([name])).unwrap();
    let stored = postcard::to_vec(&explanation).unwrap();
    assert_eq!(postcard::from_bytes::<Explanation>(&stored).unwrap(), explanation);
    let stored = serde_json::to_string(&explanation).unwrap();
    assert_eq!(serde_json::from_str::<Explanation>(&stored).unwrap(), explanation);
    explanation.verdict(name).unwrap().near_miss().map_or(String::new(), ToString::to_string)
}

const PART: &str = "the regex matches only a part of the name";
const PLACEHOLDER: &str = "nothing fills in a placeholder: write `*`, or use a template";

#[test]
fn a_sound_pattern_that_may_have_been_meant_otherwise_gives_a_near_miss() {
    for (pattern, name, hint) in [
        ("regex:tmp", "a_tmp.csv", PART),
        (r"regex:\d+\.csv$", "sales_7.csv", PART),
        ("regex:(?x) tmp # comment", "a_tmp", PART),
        (
            "[EU]_sales.csv",
            "[EU]_sales.csv",
            r"as plain text it would match: write \[EU\]_sales.csv",
        ),
        ("[EU]_*.csv", "[EU]_1.csv", r"as plain text it would match: write \[EU\]_*.csv"),
        ("regex:a (1).csv", "a (1).csv", "as plain text it would match: write a (1).csv"),
        ("{region}_*.csv", "EU_1.csv", PLACEHOLDER),
        ("sales_YYYYMMDD.csv", "sales_20270101.csv", PLACEHOLDER),
        ("dir:sales_$DAY*.csv", "sales_1.csv", PLACEHOLDER),
        ("ITEM%", "ITEM_1", PLACEHOLDER),
        (".csv", "a.csv", "it would match *.csv"),
        ("ITEM_.*", "ITEM_1.csv", "it would match regex:ITEM_.*"),
        ("regex:ITEM*.csv", "ITEM_1.csv", "it would match ITEM*.csv"),
        ("dir:ITEM[0-9].csv", "item1.csv", "it would match ITEM[0-9].csv"),
        ("m[1-10].csv", "m10.csv", "it would match m{1,2,3,4,5,6,7,8,9,10}.csv"),
        ("regex:tmp", "a.csv", ""),
        ("report.*", "reports.csv", ""),
        ("[EU]_sales.csv", "X_sales.csv", ""),
    ] {
        assert_eq!(near_miss(matching(pattern).build(), name), hint, "{pattern}");
    }
    let required = matching("regex:tmp").require(Pattern::glob("*.txt").unwrap());
    assert_eq!(near_miss(required.build(), "a_tmp.csv"), "");
}

#[test]
fn a_java_filter_keeps_javas_meaning_and_gives_a_near_miss() {
    for (filter, name, hint) in [
        ("*.csv;*.txt", "a.txt", "it would match {*.csv,*.txt}"),
        ("*.{csv, txt}", "a.txt", "it would match *.{csv,txt}"),
        ("p_{08..10}.csv", "p_09.csv", "it would match p_{08,09,10}.csv"),
        (r".*\.csv", "a.csv", r"it would match regex:.*\.csv"),
        // To search with Java's `$` takes a look-ahead.
        (r"regex:\.gz$", "a.gz", if cfg!(feature = "fancy-regex") { PART } else { "" }),
        ("regex:^tmp", "tmp1", PART),
        ("regex:^tmp", "a_tmp", ""),
        ("sales_{YYYY}{MM}.csv", "sales_202701.csv", PLACEHOLDER),
    ] {
        let source = FileFolder::builder("in").filter(filter).build();
        assert_eq!(near_miss(source, name), hint, "{filter}");
    }
    let pasted = FileFolder::builder("in").filter("\u{feff}regex:.*\\.csv\r\n").build();
    assert_eq!(taken(pasted, &inbox(["a.csv", "a.txt"])), ["a.csv"]);
}

#[test]
fn an_exclude_that_almost_matches_is_named_on_the_taken_file() {
    for (exclude, name, hint) in [
        ("*_old.csv", "ITEM_OLD.CSV", "the exclude glob:*_old.csv misses it only by case"),
        ("**/*_old.csv", "ITEM_OLD.CSV", "the exclude glob:**/*_old.csv misses it only by case"),
        ("regex:old", "ITEM_old.csv", &format!("the exclude regex:old almost matches: {PART}")),
        (
            "*ü*",
            "ITEM_u\u{308}",
            "the exclude glob:*ü* almost matches: differs only in Unicode form",
        ),
        ("*_old.csv", "ITEM_new.csv", ""),
    ] {
        let selector = || matching("dir:ITEM*").exclude_any(exclude.parse().unwrap()).build();
        assert_eq!(taken(selector(), &inbox([name])), [name]);
        assert_eq!(near_miss(selector(), name), hint);
    }
}

#[test]
fn a_presets_settings_give_the_clean_result_or_are_refused() {
    let group = |[source, pattern, extension]: [&str; 3]| {
        FileGroup::builder("in", source, extension).pattern(pattern).build()
    };
    let lister = inbox(["ITEM_1.csv", "ITEM_1.txt", "ITEM 2, final.pdf"]);
    for settings in [
        ["ITEM", "*.csv", ".csv"],
        ["ITEM", "*.CSV", "csv"],
        ["ITEM", "*.", "csv"],
        ["\u{feff}ITEM\r", "*\n", " .csv\n"],
    ] {
        assert_eq!(taken(group(settings), &lister), ["ITEM_1.csv"], "{settings:?}");
    }
    assert_eq!(taken(group(["ITEM", " *, final", ".pdf"]), &lister), ["ITEM 2, final.pdf"]);
    for (settings, complaint) in [
        (["ITEM ", "*", ".csv"], "spaces or quotes around it"),
        (["'ITEM'", "*", ".csv"], "spaces or quotes around it"),
        (["ITEM.csv", "*", ".csv"], "it ends in the extension"),
        (["ITEM", "*", ".csv;.xml"], "it is a list"),
        (["ITEM", "*", "csv, xml"], "it is a list"),
        (["ITEM", "*", "*.csv|*.xml"], "it is a list"),
        (["ITEM", "*", ".csv .xml"], "it is a list"),
        (["ITEM", "*", ".{csv,xml}"], "no braces"),
        (["ITEM", "_A*;_B*", ".csv"], "it is a list"),
        (["ITEM", "* ", ".csv"], "it ends in a space"),
        (["ITEM", "*.*", ".csv"], "so write `*`"),
        (["ITEM", "item*", ".csv"], "repeats the source name"),
        (["ITEM", "_%DATE%", ".csv"], "a placeholder"),
    ] {
        assert_refused(group(settings), complaint);
    }
    let pasted = MultiFlatFile::builder("\u{feff}in/*.csv\r\n").build();
    assert_eq!(taken(pasted, &lister), ["ITEM_1.csv"]);
    assert_refused(MultiFlatFile::builder("in/ORDERS_%DATE%*.csv").build(), "a placeholder");
}

#[test]
fn a_missing_folder_points_out_what_was_typed_into_its_name() {
    let missing = |folder| Selector::builder(folder).build().unwrap().select(&inbox(["a"]));
    for folder in ["in ", "\"in\"", "'data/in'", "data /in", "\u{feff}in"] {
        assert_refused(missing(folder), "quotes or spaces around it");
    }
    assert_refused(missing("in/*"), "a folder is plain text");
    assert!(!missing("my inbox").unwrap_err().to_string().contains(';'));
}

/// Text out of everything that a rule for typed text looks at.
fn tricky_text() -> impl Strategy<Value = String> {
    let pieces = [
        "a",
        "d",
        "é",
        "D:",
        "1",
        "01",
        "..",
        ".",
        ".csv",
        "*",
        "?",
        "[",
        "]",
        "{",
        "}",
        "(",
        ")",
        ",",
        ";",
        "|",
        " ",
        "\n",
        "\u{feff}",
        "\u{a0}",
        "\\",
        "%",
        "%DATE%",
        "$",
        "^",
        "!",
        "+",
        "-",
        "'",
        "YYYY",
        "regex:",
        "[:digit:]",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 1..8).prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(fileselect::testkit::seeded(2000))]

    #[test]
    fn a_literal_takes_only_its_name_and_reads_back(name in tricky_text(), other in tricky_text()) {
        let literal = Pattern::literal(&name).unwrap();
        prop_assert!(literal.is_match(&name));
        prop_assert_eq!(literal.is_match(&other), other == name);
        prop_assert_eq!(typed(&literal.to_string()).unwrap(), literal);
    }

    #[test]
    fn any_pattern_is_written_so_that_it_reads_back(
        syntax in prop::sample::select(&[Syntax::Glob, Syntax::Dir, Syntax::Regex, Syntax::Template][..]),
        text in tricky_text(),
    ) {
        if let Ok(built) = Pattern::builder(syntax, &text).build() {
            prop_assert_eq!(&through_a_config(&built), &built);
        }
        match typed(&text) {
            Ok(read) => prop_assert_eq!(typed(&read.to_string()).unwrap(), read),
            Err(error) => {
                let ErrorKind::Pattern { pattern, span, .. } = error.kind() else { panic!("{error}") };
                prop_assert!(pattern.get(span.clone()).is_some());
            }
        }
    }
}
