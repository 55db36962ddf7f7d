use fileselect::{Case, ErrorKind, Pattern, PatternProblem, Syntax};

use crate::support::assert_refused;

fn captures(pattern: &str, name: &str) -> Vec<String> {
    let captures = pattern.parse::<Pattern>().unwrap().captures(name).unwrap();
    captures.iter().map(|part| part.unwrap_or("<none>").to_owned()).collect()
}

#[test]
fn globs_take_whole_characters_and_empty_branches() {
    for (glob, name, expected) in [
        ("[ñ]", "ñ", true),
        ("[ñ]*", "ÿa", false),
        ("[!a].csv", "ñ.csv", true),
        ("n?.csv", "nº.csv", true),
        ("n??.csv", "nº.csv", false),
        ("?", "😀", true),
        ("log{,2}", "log", true),
        ("*.*", "README", false),
        ("*.csv", "a\nb.csv", true),
        (r"a\*", "ab", false),
    ] {
        assert_eq!(Pattern::glob(glob).unwrap().is_match(name), expected, "{glob} on {name}");
    }
    assert!(
        Pattern::builder(Syntax::Glob, "Ñ*").case(Case::Insensitive).build().unwrap().is_match("ñ")
    );
}

#[test]
fn an_error_has_the_pattern_and_the_place() {
    for (text, fault) in [
        ("glob:a[bc", "["),
        ("glob:{a,{b}", "{"),
        ("glob:[}]a}", "}"),
        ("glob:é[z-a]", "z-a"),
        (r"glob:a\", r"\"),
        ("regex:a(b", "("),
        ("regex:in/.*", "/"),
        ("glob:[x[:digits:]]", "[:digits:]"),
        ("glob:[[:digit:]{]{", "{"),
        (r"regex:a\p{Nope}", r"\p{Nope}"),
        (r"dir:in\*.csv", r"\"),
    ] {
        let error = text.parse::<Pattern>().unwrap_err();
        let ErrorKind::Pattern { pattern, span, .. } = error.kind() else { panic!("{error}") };
        assert_eq!((&**pattern, &pattern[span.clone()]), (text.split_once(':').unwrap().1, fault));
    }
    assert_refused(Pattern::glob("é[z-a]"), "at character 3");
}

#[test]
fn a_pattern_that_needs_a_separator_is_refused() {
    for text in [
        r"regex:.*/geo.*\.zip",
        r"regex:in[/\\].*",
        "in/*.csv",
        "**/*.csv",
        "{a/b,c/d}",
        "dir:in/*",
    ] {
        let error = text.parse::<Pattern>().unwrap_err();
        assert!(
            matches!(error.kind(), ErrorKind::Pattern { problem: PatternProblem::Separator, .. }),
            "{text}"
        );
    }
    for text in [r"regex:(.*/)?a", "regex:[^/]", "{b/c,a}"] {
        assert!(text.parse::<Pattern>().unwrap().is_match("a"), "{text}");
    }
    assert_refused("regex:*.csv".parse::<Pattern>(), "use the glob `*.csv`");
}

#[test]
fn text_is_read_as_people_type_it() {
    for (typed, meant) in [
        ("*.csv", "glob:*.csv"),
        (" \"*.csv\" ", "glob:*.csv"),
        (" REGEX:a+", "regex:a+"),
        ("'Dir:*.csv'", "dir:*.csv"),
        ("glob:a ", "glob:a "),
        ("12:00*", "glob:12:00*"),
    ] {
        assert_eq!(typed.parse::<Pattern>().unwrap().to_string(), meant);
    }
}

#[test]
fn a_comment_in_a_regex_leaves_it_anchored() {
    let pattern = Pattern::regex(r"(?x) (?m:^) a \d # a digit").unwrap();
    assert!(pattern.is_match("a1") && !pattern.is_match("a1b") && pattern.captures("a1").is_some());
}

#[test]
fn each_wildcard_tells_what_it_took() {
    assert_eq!(captures("dir:*_*.csv", "A_B_é.CSV"), ["A_B", "é"]);
    assert_eq!(captures("dir:ITEM??.*", "item1"), ["1", "", ""]);
    assert_eq!(captures("dir:*.*", "a.b.c"), ["a.b", "c"]);
    assert_eq!(captures("nt:??*", "😀a"), ["😀", "", "a"]);
    assert_eq!(captures("glob:?[0-9]*.{csv,t?t}", "é1x.csv"), ["é", "1", "x", "csv", "<none>"]);
    assert_eq!(captures(r"regex:(\d+)(x)?", "12"), ["12", "<none>"]);
    assert_eq!(Pattern::dir("*.csv").unwrap().captures("a.txt"), None);
}

#[test]
fn a_column_with_unsound_offsets_is_refused() {
    let pattern = Pattern::glob("*").unwrap();
    for offsets in [[0, 3, 2], [-1, 1, 2], [0, 1, 4], [0, -1, 2]] {
        assert_refused(pattern.matches_column::<i32>(&offsets, b"abc"), "offsets must ascend");
    }
    assert!(pattern.matches_column::<i64>(&[], b"").unwrap().is_empty());
}

#[test]
fn a_long_column_gives_a_bitmap_in_arrows_layout() {
    let names: Vec<_> = (0..3001).map(|serial| format!("{serial}.csv")).collect();
    let ends = names.iter().scan(0, |end, name| {
        *end += name.len() as i64;
        Some(*end)
    });
    let offsets: Vec<i64> = [0].into_iter().chain(ends).collect();
    let matches = Pattern::glob("*000.csv")
        .unwrap()
        .matches_column(&offsets, names.concat().as_bytes())
        .unwrap();
    assert!(matches.iter().eq([1000, 2000, 3000]));

    let mut expected = vec![0; 376];
    (expected[125], expected[250], expected[375]) = (1, 1, 1);
    assert_eq!(matches.to_bitmap(), expected);
}

#[test]
fn patterns_are_equal_by_syntax_text_and_case() {
    let glob = Pattern::glob("a*").unwrap();
    assert_eq!(glob, "a*".parse().unwrap());
    let any_case = Pattern::builder(Syntax::Glob, "a*").case(Case::Insensitive).build();
    for other in [any_case, Pattern::glob("b*"), Pattern::regex("a*")] {
        assert_ne!(glob, other.unwrap());
    }
}
