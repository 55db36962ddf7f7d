//! Up to each limit a pattern works; past it, it is refused with an error that names the limit.

use fileselect::{
    Case, EntryKind, ErrorKind, FileSelector, Listing, MemoryLister, Pattern, PatternProblem,
    Selector, SelectorSet, Syntax,
};

const SYNTAXES: [Syntax; 4] = [Syntax::Dir, Syntax::Nt, Syntax::Glob, Syntax::Regex];

#[track_caller]
fn assert_refused(syntax: Syntax, text: &str, is_expected: impl Fn(&PatternProblem) -> bool) {
    let error = Pattern::builder(syntax, text).build().map(drop).unwrap_err();
    let ErrorKind::Pattern { pattern, span, problem } = error.kind() else { panic!("{error}") };
    assert!(is_expected(problem), "{error}");
    assert!(pattern.get(span.clone()).is_some(), "{span:?} is no part of the pattern");
    assert!(error.to_string().len() < 1000, "the pattern drowns the message");
}

/// Alone and in a listing.
#[track_caller]
fn assert_takes_only_the_first(syntax: Syntax, text: &str, names: [&str; 2]) {
    let pattern = Pattern::builder(syntax, text).build().unwrap();
    assert_eq!(names.map(|name| pattern.is_match(name)), [true, false], "{syntax:?}");
    assert!(pattern.matches(&Listing::from_iter(names)).iter().eq([0]), "{syntax:?}");
}

fn nested(open: &str, close: &str, depth: usize) -> String {
    format!("{}a{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn the_longest_pattern_works_and_a_longer_one_is_refused() {
    let longest = "a".repeat(Pattern::MAX_LEN);
    let mut odd_one_out = longest.clone();
    odd_one_out.replace_range(40_000..40_001, "b");
    let is_too_long =
        |it: &_| matches!(it, PatternProblem::TooLong { limit: Pattern::MAX_LEN, .. });
    for syntax in SYNTAXES {
        assert_takes_only_the_first(syntax, &longest, [&longest, &odd_one_out]);
        assert_refused(syntax, &format!("{longest}a"), is_too_long);
        assert_refused(syntax, &format!("{}é", &longest[1..]), is_too_long);
        assert_refused(syntax, &"*a".repeat(5_000_000), is_too_long);
    }
}

#[test]
fn the_longest_runs_of_windows_wildcards_work() {
    for wildcard in ["*", "?", "<", ">", "\""] {
        let text = format!("a{}", wildcard.repeat(Pattern::MAX_LEN - 1));
        assert_takes_only_the_first(Syntax::Dir, &text, ["a", "b"]);
    }
}

#[test]
fn the_deepest_braces_work_and_deeper_ones_are_refused() {
    let is_too_deep =
        |it: &_| matches!(it, PatternProblem::TooDeep { limit: Pattern::MAX_DEPTH, .. });
    for (open, close) in [("{", "}"), ("{b,", "}"), ("{b,*", "{c,}}")] {
        let depth = Pattern::MAX_DEPTH - close.matches('{').count();
        assert_takes_only_the_first(Syntax::Glob, &nested(open, close, depth), ["a", "d"]);
        assert_refused(Syntax::Glob, &nested(open, close, depth + 1), is_too_deep);
    }
    assert_refused(Syntax::Glob, &nested("{", "}", 30_000), is_too_deep);
    assert_refused(Syntax::Glob, &nested("{", "}", 100_000), |problem| {
        matches!(problem, PatternProblem::TooLong { .. })
    });
}

#[test]
fn the_deepest_regex_works_and_a_deeper_one_is_refused() {
    assert_takes_only_the_first(Syntax::Regex, &nested("(", ")", 250), ["a", "b"]);
    assert_takes_only_the_first(Syntax::Regex, &nested("(", ")+", 125), ["aaa", "aab"]);
    for depth in [251, 30_000] {
        assert_refused(Syntax::Regex, &nested("(", ")", depth), |problem| {
            matches!(problem, PatternProblem::TooDeep { limit: 250, .. })
        });
    }
}

#[test]
fn a_big_automaton_works_and_a_huge_one_is_refused() {
    let word = "é".repeat(100);
    assert_takes_only_the_first(Syntax::Regex, r"\w{100}", [&word, &word[2..]]);
    assert_refused(Syntax::Regex, r"((\w{100}){100}){100}", |problem| {
        matches!(problem, PatternProblem::TooBig { limit: Pattern::MAX_COMPILED_SIZE, .. })
    });
}

/// A matcher that backtracks would never finish the misses.
#[test]
fn a_hundred_stars_match_and_miss() {
    let (enough, too_few) = ("a".repeat(250), format!("{}{}a", "a".repeat(98), "b".repeat(151)));
    for syntax in SYNTAXES {
        let text = if syntax == Syntax::Regex { ".*a" } else { "*a" }.repeat(100);
        assert_takes_only_the_first(syntax, &text, [&enough, &too_few]);
        let pattern = Pattern::builder(syntax, &text).build().unwrap();
        assert!(pattern.captures(&enough).is_some());
    }
    let stuck = format!("{enough}b{enough}");
    assert_takes_only_the_first(Syntax::Regex, "((a+)+|(aa)*)+", [&enough, &stuck]);
    assert_takes_only_the_first(
        Syntax::Glob,
        &"{a,aa,aaa}".repeat(100),
        [&enough, &stuck[150..351]],
    );
}

#[test]
fn a_regex_cannot_break_out_of_its_anchors() {
    for text in ["a)|(b", "a)|(?:b", ")(", r"a\"] {
        assert_refused(Syntax::Regex, text, |it| matches!(it, PatternProblem::Syntax { .. }));
    }
    for (text, miss) in [("a|b", "ab"), ("(?m)a$", "a\n"), ("(?m)^a", "\na"), ("(?x)a #b", "ab")] {
        assert_takes_only_the_first(Syntax::Regex, text, ["a", miss]);
    }
}

#[test]
fn a_name_far_longer_than_any_file_systems_works() {
    let long = "é.".repeat(20_000);
    let names = [format!("{long}ab{long}"), format!("{long}ba{long}")];
    for syntax in SYNTAXES {
        let text = if syntax == Syntax::Regex { ".*ab.*" } else { "*ab*" };
        assert_takes_only_the_first(syntax, text, [&names[0], &names[1]]);
    }
}

/// As much as musl gives a new thread, optimised or not.
#[test]
fn matching_fits_a_small_stack() {
    let match_deeply = || {
        let names = [format!("{}é.b", "a".repeat(300)), format!("{}é.c.d", "a".repeat(70))];
        let names = [names[0].as_str(), &names[1]];
        assert_takes_only_the_first(Syntax::Nt, "*a<?\"b>", names);
        assert_takes_only_the_first(Syntax::Glob, "{x,*{y,a{z,?{w,.{v,b}}}}}*", ["aé.b", "aé.c"]);
        assert_takes_only_the_first(Syntax::Regex, r"(x|(y|a+(z|é(w|vv)?)))\.[bc]", names);
        assert_takes_only_the_first(
            Syntax::Regex,
            r"ITEM\d+_\w+\.csv",
            ["ITEM1_é.csv", "ITEM1_€.csv"],
        );
    };
    let thread = std::thread::Builder::new().stack_size(128 * 1024).spawn(match_deeply);
    thread.unwrap().join().unwrap();
}

#[test]
#[ignore = "needs 5 GB of memory"]
#[cfg(target_pointer_width = "64")]
fn a_listing_past_4_gib_works() {
    let filler = vec![b'x'; 1 << 20];
    let mut listing = Listing::from_iter(["first.csv"]);
    (0..4096).for_each(|_| listing.push_name(&filler, EntryKind::File));
    ["last.txt", "last.csv"].iter().for_each(|name| listing.push_name(name, EntryKind::File));

    let pattern =
        Pattern::builder(Syntax::Glob, "*st.CSV").case(Case::Insensitive).build().unwrap();
    assert_eq!(listing.get(4098).unwrap().name(), "last.csv");
    assert!(pattern.matches(&listing).iter().eq([0, 4098]));
    let selector = Selector::builder("in").include(pattern).build().unwrap();
    let selection = selector.select(&MemoryLister::new().folder("in", listing)).unwrap();
    assert!(selection.names().eq(["first.csv", "last.csv"]));
}

#[test]
#[ignore = "needs 5 GB of memory"]
#[cfg(target_pointer_width = "64")]
fn a_set_deals_out_more_than_4_gib() {
    let (stem, sources) = ("x".repeat(1 << 20), 1..=16);
    let names = (0..260).map(|number| format!("{stem}{number:03}")).chain(["x".into()]);
    let lister = MemoryLister::new().folder("in", names.collect());
    let set = sources.fold(SelectorSet::builder(), |set, len| {
        let pattern = Pattern::glob(format!("{}*1??", &stem[..len])).unwrap();
        set.add(len.to_string(), Selector::builder("in").include(pattern).build().unwrap())
    });
    let routing = set.build().unwrap().route(&lister).unwrap();
    for (_, selection) in routing.iter() {
        let ends = selection.unwrap().iter().map(|file| &file.name_bytes()[stem.len()..]);
        assert!(ends.eq((100..200).map(|number| number.to_string().into_bytes())));
    }
}
