//! The test kit catches a plausible but wrong `dir` matcher, and shrinks the case:
//! `cargo run --example catch_wrong_matcher`.

use fileselect::{Case, Syntax, testkit};
use regex::bytes::RegexBuilder;

/// A careful port of a Windows job: it trims as Windows does, then `*` becomes `.*` and `?` `.`.
fn by_regex(pattern: &str, case: Case) -> impl Fn(&[u8]) -> bool + use<> {
    let pattern = pattern.trim_end_matches(['.', ' ']);
    let regex = regex::escape(pattern).replace(r"\*", ".*").replace(r"\?", ".");
    let regex = RegexBuilder::new(&format!("(?s)^{regex}$"))
        .case_insensitive(case == Case::Insensitive)
        .build()
        .expect("everything else is escaped");
    move |name| !name.is_empty() && regex.is_match(name)
}

fn main() {
    // It looks right on the names that one thinks of.
    let matcher = by_regex("ITEM*.csv", Case::Insensitive);
    assert!(matcher(b"item_2024.CSV") && !matcher(b"ITEM.txt"));

    let disagreement = testkit::check_matcher(Syntax::Dir, 256, by_regex)
        .expect_err("the kit finds a name that it gets wrong");
    println!("The matcher is wrong: {disagreement}");
}
