//! Path patterns on paths in memory.

use fileselect::{AnyPattern, Case, ErrorKind, Listing, PathPattern, Syntax};

/// Asserts that of `taken` and `left`, each a list with spaces between, just the first match.
#[track_caller]
fn assert_takes(pattern: &PathPattern, taken: &str, left: &str) {
    let paths: Vec<&str> = taken.split(' ').chain(left.split(' ')).collect();
    let matches = pattern.matches(&paths.iter().collect::<Listing>());
    for (row, path) in paths.iter().enumerate() {
        let expected = row < taken.split(' ').count();
        let column = pattern.matches_column(&[0, path.len()], path.as_bytes()).unwrap();
        let answers = [
            pattern.is_match(path),
            pattern.values(path).is_some(),
            matches.contains(row),
            column.contains(0),
        ];
        assert_eq!(answers, [expected; 4], "{pattern} on {path}");
    }
}

#[test]
fn each_level_takes_one_name() {
    let rows = [
        ("*.csv", "a.csv", "x/a.csv"),
        ("*/*.csv", "x/a.csv", "a.csv x/y/a.csv"),
        ("**/*_v9.csv", "x_v9.csv a/b/x_v9.csv", "x_v9.csv/a"),
        ("a/**/b", "a/b a/x/b a/x/y/b", "a/xb ab x/a/b"),
        ("tmp/**", "tmp/a tmp/x/a", "tmp tmpx/a"),
        ("**/**/a", "a x/y/a", "xa"),
        ("a?b/[!x]/c", "aéb/é/c", "a/b/y/c axb///c"),
        ("a[./]b/c", "a.b/c", "a/b/c"),
        ("{eu/north,us}/*.csv", "eu/north/a.csv us/a.csv", "eu/a.csv us/north/a.csv"),
        ("{,old/}*.{csv,txt}", "a.csv old/a.txt", "new/a.csv"),
        ("{.,old}/{,x}/*", "a old/a x/a old/x/a", "new/a"),
        ("{**/a,b}/c", "a/c x/a/c b/c", "x/b/c"),
        ("./a//b/./c", "a/b/c", "./a/b/c"),
        ("template:{d:%Y/%m/%d}/**", "2028/02/29/a 2027/01/01/x/a", "2027/02/29/a 2027/13/01/a"),
        ("template:{d:%d/%m/%Y}.csv", "29/02/2028.csv", "29/02/2027.csv"),
        ("template:{d:%Y}/x_{d:%F}", "2027/x_2027-01-01", "2026/x_2027-01-01"),
    ];
    for (text, taken, left) in rows {
        assert_takes(&text.parse().unwrap(), taken, left);
    }
    let any_case = PathPattern::builder(Syntax::Glob, "ÉTÉ/[a-k]*.csv").case(Case::Insensitive);
    assert_takes(&any_case.build().unwrap(), "été/A.CSV été/\u{212a}.csv", "été/é.csv");
}

#[test]
fn values_come_from_all_levels() {
    let rows = [
        ("*/{r}_{d:%d.%m.%Y}_v{v:int}.csv", "x/EU_01.01.2027_v9.csv", "r=EU d=2027-01-01 v=9"),
        ("y={d:%Y}/m={d:%m}/d={d:%d}/{r}/**", "y=2027/m=01/d=31/EU/a/b", "d=2027-01-31 r=EU"),
        ("**/{parent}/*", "a/b/c", "parent=b"),
        ("**/{d:%F}/**", "2027-02-31/2027-01-01/2027-01-02/a", "d=2027-01-01"),
    ];
    for (template, path, expected) in rows {
        let values = PathPattern::template(template).unwrap().values(path).unwrap();
        let pairs: Vec<_> = values.iter().map(|(name, value)| format!("{name}={value}")).collect();
        assert_eq!(pairs.join(" "), expected);
    }
}

#[test]
fn a_bad_path_pattern_is_refused_at_its_fault() {
    let rows = [
        ("**.csv", "**", "write `**/*.csv` to search subfolders, or `*.csv` not to"),
        ("a/b**/c", "**", "`a/b*/**/c`"),
        ("a/***/c", "***", "`a/**/c`"),
        ("template:a/**{n:int}", "**", "`a/**/*{n:int}`"),
        ("/data/*.csv", "/", "starts in the source's folder"),
        ("C:/data/*.csv", "C:", "starts in the source's folder"),
        ("a/../b", "..", "cannot lead upwards"),
        ("tmp/", "/", "ends in a folder"),
        (r"a\*.csv", r"\", "write `/` between folders"),
        (r"a\b/c", r"\", "write `/` between folders"),
        ("a/{b/c", "{", "no `}` closes it"),
        ("a/[b", "[", "no `]` closes it"),
        ("a/{b/c,d}[z-a]", "z-a", "range"),
        ("regex:a/b", "a/b", "a glob or a template"),
        ("", "", "empty"),
    ];
    for (text, fault, message) in rows {
        let is_glob = !text.starts_with("template:") && !text.starts_with("regex:");
        let error = if is_glob { PathPattern::glob(text) } else { text.parse() }.unwrap_err();
        let ErrorKind::Pattern { pattern, span, .. } = error.kind() else { panic!("{error}") };
        assert_eq!(&pattern[span.clone()], fault, "{error}");
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn two_stars_in_a_glob_for_names_are_refused_with_both_spellings() {
    for (glob, advice) in
        [("**.csv", "`**/*.csv` to search subfolders, or `*.csv`"), ("**", "`**/*`")]
    {
        let error = fileselect::Pattern::glob(glob).unwrap_err().to_string();
        assert!(error.contains(advice), "{error}");
    }
}

#[test]
fn braces_may_stand_for_a_limited_number_of_paths() {
    let pattern = |braces| PathPattern::glob("{a/,b/}".repeat(braces) + "*");
    assert_eq!(PathPattern::MAX_ALTERNATIVES, 1 << 10);
    assert_takes(&pattern(10).unwrap(), "a/b/a/b/a/b/a/b/a/b/x", "a/b/a/b/a/b/a/b/a/c/x");
    for braces in [11, 9000] {
        assert!(pattern(braces).unwrap_err().to_string().contains("limit of 1024 paths"));
    }
}

#[test]
fn a_slash_makes_a_path_pattern() {
    let rows = [("a/*", true), ("*", false), ("[^/]*", false), ("template:{d:%D}", true)];
    for (text, is_path) in rows {
        assert_eq!(matches!(text.parse().unwrap(), AnyPattern::Path(_)), is_path, "{text}");
    }
    let one_level = AnyPattern::from(PathPattern::glob("*.csv").unwrap());
    assert_eq!(one_level.to_string(), "glob:./*.csv");
}
