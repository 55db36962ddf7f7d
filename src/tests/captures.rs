//! Captures are there when a name matches, and with the pattern's literals they spell it.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::engine::any_trial;
use crate::oracle::Matcher;
use crate::testkit::seeded;
use crate::{Case, Pattern, Syntax};

const LITERALS: &[&str] = &["a", "b", "é", "."];

/// A pattern in parts, each a literal or one wildcard.
fn parts() -> impl Strategy<Value = (Syntax, Vec<&'static str>)> {
    let parts = |syntax, wildcards: &'static [&str]| {
        (Just(syntax), vec(prop_oneof![select(LITERALS), select(wildcards)], 1..6))
    };
    prop_oneof![
        parts(Syntax::Dir, &["*", "*", "?"]),
        parts(Syntax::Nt, &["*", "*", "?", "<", ">", "\""]),
        parts(Syntax::Glob, &["*", "*", "?", "[a-z]", "[!a]", "{a,ab,}"]),
    ]
    .prop_map(|(syntax, mut parts)| {
        if syntax == Syntax::Glob {
            parts.dedup_by(|a, b| [*a, *b] == ["*"; 2]);
        }
        (syntax, parts)
    })
}

fn check(pattern: &Pattern, parts: &[&str], name: &str) -> Result<(), TestCaseError> {
    let syntax = pattern.syntax();
    let Some(captures) = pattern.captures(name) else { return Ok(()) };
    // The `x` keeps an empty name from being a case of its own (N10).
    let takes = |parts: &[&str], text: &str| {
        let matcher = Matcher::new(syntax, &format!("x{}", parts.concat()), Case::Sensitive);
        matcher.unwrap().is_match(format!("x{text}"))
    };
    let (mut captures, mut rest) = (captures.iter(), name);
    for (index, &part) in parts.iter().enumerate() {
        let taken = match part {
            "." if syntax == Syntax::Dir && rest.is_empty() => "", // W1, W4
            _ if LITERALS.contains(&part) => part,
            _ => captures.next().flatten().expect("each wildcard has a capture"),
        };
        prop_assert!(rest.starts_with(taken), "part {} takes {:?} of {:?}", index, taken, name);
        rest = &rest[taken.len()..];
        // The parts of a `Dir` pattern mean something else when they stand alone.
        if syntax != Syntax::Dir {
            let later = &parts[index + 1..];
            // How far a `<` reaches depends on the dots after it (N5).
            let fits = match part {
                "<" => rest.contains('.') || taken.ends_with('.') || !taken.contains('.'),
                _ => takes(&[part], taken),
            };
            prop_assert!(fits && takes(later, rest), "part {} of {:?}", index, name);
            let mut shorter_rests = rest.char_indices().map(|(at, c)| &rest[at + c.len_utf8()..]);
            let could_take_more = part == "*" && shorter_rests.any(|rest| takes(later, rest));
            prop_assert!(!could_take_more, "part {} is not greedy in {:?}", index, name);
        }
    }
    prop_assert_eq!((rest, captures.next()), ("", None), "left over of {:?}", name);
    Ok(())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn captures_and_literals_spell_the_name(
        (syntax, parts) in parts(),
        names in vec(vec(select(LITERALS), 0..7), 12),
    ) {
        let pattern = Pattern::builder(syntax, parts.concat()).case(Case::Sensitive).build()?;
        for name in names {
            check(&pattern, &parts, &name.concat())?;
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn there_are_captures_exactly_when_a_name_matches(trial in any_trial()) {
        let pattern = trial.pattern();
        for name in trial.names.iter().take(40) {
            // Reading each one also shows that none cuts a character in two.
            let captures = pattern.captures(name).map(|it| it.iter().flatten().collect::<String>());
            prop_assert_eq!(captures.is_some(), pattern.is_match(name), "{:?}", name);
        }
    }
}
