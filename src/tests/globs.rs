//! Any text, sound or not, is the same glob to the crate as to the oracle.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::Matcher;
use crate::testkit::seeded;
use crate::{Case, Pattern, Syntax};

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "[", "[", "]", "]", "[!", "^", "-", "-", "{", "}", ",", "\\", "*", "**", "?", "a", "z", "é", "&",
    "~", ":", "[:digit:]", "[:digit:]-", "[:digits:]", "[:DIGIT:]",
];

const NAMES: &[&str] = &[
    "", "a", "b", "z", "é", "1", "[", "]", "-", "^", "!", ",", "\\", "*", "&", "~", ":", "{", "aa",
    "a]", "1]", ":]", "[a", "a,", "a-z",
];

fn assert_read_alike(text: &str) {
    let (pattern, oracle) =
        (Pattern::glob(text), Matcher::new(Syntax::Glob, text, Case::Sensitive));
    let taken = |takes: &dyn Fn(&str) -> bool| Vec::from_iter(NAMES.iter().filter(|it| takes(it)));
    assert_eq!(
        pattern.ok().map(|pattern| taken(&|name| pattern.is_match(name))),
        oracle.map(|oracle| taken(&|name| oracle.is_match(name))),
        "{text}"
    );
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_text_is_read_alike(
        (open, close) in select(&[("", ""), ("[", "]"), ("{", "}")][..]),
        tokens in vec(select(TOKENS), 0..7),
    ) {
        assert_read_alike(&format!("{open}{}{close}", tokens.concat()));
    }
}

/// Left to `globset`, it would be a class that holds only `[`.
#[test]
fn an_unknown_posix_class_is_refused() {
    assert!(Pattern::glob("[[:digits:]]").is_err());
}

#[test]
fn a_posix_class_does_not_end_the_class_around_it() {
    assert_read_alike(&format!("[[:digit:]{}]", "{".repeat(Pattern::MAX_DEPTH + 1)));
}
