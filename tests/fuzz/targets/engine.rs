//! A pattern in any syntax, then names: the crate must answer as the oracle does.

#![no_main]

use fileselect::oracle::Matcher;
use fileselect::{ErrorKind, Listing, Pattern, PatternProblem, Syntax};
use fileselect_fuzz::{Input, shown};

const SYNTAXES: [Syntax; 4] = [Syntax::Dir, Syntax::Nt, Syntax::Glob, Syntax::Regex];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut input = Input::new(data);
    let text = input.text();
    let pattern = match SYNTAXES.get(usize::from(input.options % 8) % 5) {
        Some(&syntax) => build(syntax, &text, &input),
        None => parse(&text),
    };
    if let Some(pattern) = pattern {
        compare(&pattern, input.fields().collect());
    }
});

fn build(syntax: Syntax, text: &str, input: &Input<'_>) -> Option<Pattern> {
    let result = Pattern::builder(syntax, text).case(input.case()).build();
    if let Err(error) = &result {
        let ErrorKind::Pattern { pattern, span, problem } = error.kind() else { panic!("{error}") };
        assert!(pattern.get(span.clone()).is_some(), "{span:?} is no part of {pattern:?}");
        if let PatternProblem::Syntax { .. } | PatternProblem::GlobAsRegex { .. } = problem {
            assert!(Matcher::new(syntax, text, input.case()).is_none(), "refused: {error}");
        }
    }
    shown(result)
}

fn parse(text: &str) -> Option<Pattern> {
    let pattern: Pattern = shown(text.parse())?;
    assert_eq!(pattern.to_string().parse::<Pattern>().unwrap(), pattern);
    Some(pattern)
}

fn compare(pattern: &Pattern, names: Vec<&[u8]>) {
    let oracle = Matcher::of(pattern).unwrap_or_else(|| panic!("accepted: {pattern:?}"));
    // Over and over, so that each name stands at both ends and inside a full block.
    let listing: Listing = names.iter().cycle().take(names.len() + 64).collect();
    let matches = pattern.matches(&listing);
    for (first_row, name) in names.iter().enumerate() {
        let expected = oracle.is_match(name);
        let captures = pattern.captures(name).map(|it| it.iter().flatten().collect::<String>());
        let mut rows = (first_row..listing.len()).step_by(names.len());
        let agrees = pattern.is_match(name) == expected
            && captures.is_some() == expected
            && rows.all(|row| matches.contains(row) == expected);
        assert!(agrees, "{pattern:?} on \"{}\" should be {expected}", name.escape_ascii());
    }
}
