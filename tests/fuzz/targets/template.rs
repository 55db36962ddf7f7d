//! A template for names, or a glob or template for paths, then names: the crate must refuse what
//! the oracle refuses, and read the values that it reads.

#![no_main]

use fileselect::oracle::{Matcher, NamedValues, PathMatcher};
use fileselect::{Error, ErrorKind, Listing, PathPattern, Pattern, PatternProblem, Syntax, Values};
use fileselect_fuzz::Input;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut input = Input::new(data);
    let text = input.text();
    match input.options % 3 {
        0 => names(&text, &input),
        1 => paths(Syntax::Template, &text, &input),
        _ => paths(Syntax::Glob, &text, &input),
    }
});

fn names(text: &str, input: &Input<'_>) {
    let oracle = Matcher::new(Syntax::Template, text, input.case());
    let pattern = match Pattern::builder(Syntax::Template, text).case(input.case()).build() {
        Ok(pattern) => pattern,
        Err(error) => return check_refusal(&error, oracle.is_some()),
    };
    let oracle = oracle.unwrap_or_else(|| panic!("accepted: {pattern:?}"));
    let matches = pattern.matches(&input.fields().collect::<Listing>());
    for (row, name) in input.fields().enumerate() {
        let answers =
            [pattern.is_match(name), matches.contains(row), pattern.captures(name).is_some()];
        compare(&answers, pattern.values(name), oracle.values(name));
    }
}

fn paths(syntax: Syntax, text: &str, input: &Input<'_>) {
    // The oracle multiplies out all braces, which would take the fuzzer's whole time.
    if text.matches(',').count() > 12 {
        return drop(PathPattern::builder(syntax, text).build());
    }
    let oracle = PathMatcher::new(syntax, text, input.case());
    let pattern = match PathPattern::builder(syntax, text).case(input.case()).build() {
        Ok(pattern) => pattern,
        Err(error) => return check_refusal(&error, oracle.is_some()),
    };
    let oracle = oracle.unwrap_or_else(|| panic!("accepted: {pattern:?}"));
    let matches = pattern.matches(&input.fields().collect::<Listing>());
    for (row, path) in input.fields().enumerate() {
        let answers = [pattern.is_match(path), matches.contains(row)];
        compare(&answers, pattern.values(path), oracle.values(path));
    }
}

fn check_refusal(error: &Error, oracle_accepts: bool) {
    let ErrorKind::Pattern { pattern, span, problem } = error.kind() else { panic!("{error}") };
    assert!(pattern.get(span.clone()).is_some(), "{span:?} is no part of {pattern:?}");
    let is_limit = error.to_string().contains("the limit of");
    let is_excused = is_limit || matches!(problem, PatternProblem::Separator);
    assert!(!oracle_accepts || is_excused, "refused: {error}");
}

fn compare(answers: &[bool], values: Option<Values>, expected: Option<NamedValues>) {
    assert!(answers.iter().all(|&answer| answer == expected.is_some()), "{answers:?}");
    let named = |values: Values| values.iter().map(|it| (it.0.into(), it.1.clone())).collect();
    assert_eq!(values.map(named), expected);
}
