//! Short names are the oracle's, and no shortcut changes what they take.

use proptest::prelude::*;

use super::queries::{MODES, expected_files, files};
use crate::oracle::{self, Matcher, Query};
use crate::testkit::{inboxes, names, seeded};
use crate::{FileSelector, MemoryLister, Selector, Syntax, short_name};

fn assigned<N: AsRef<[u8]>>(names: &[N]) -> Vec<Option<String>> {
    short_name::assign(names).iter().map(|short| short.map(|short| short.to_string())).collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn candidates_are_the_oracles(name in names()) {
        let fast = short_name::candidates(&name).take(15).map(|short| short.to_string());
        prop_assert_eq!(Vec::from_iter(fast), Vec::from_iter(oracle::candidates(&name).take(15)));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_folder_gets_the_oracles_short_names(inbox in inboxes(150, 1)) {
        let listing = inbox.listing();
        let names: Vec<_> = listing.iter().map(|entry| entry.name_bytes()).collect();
        prop_assert_eq!(assigned(&names), oracle::assign(&names));
    }

    #[test]
    fn no_shortcut_changes_an_answer_in_any_mode(inbox in inboxes(40, 12)) {
        let listing = inbox.listing();
        let lister = MemoryLister::new().folder("in", listing.clone());
        for pattern in inbox.patterns.iter().filter(|pattern| pattern.syntax() == Syntax::Dir) {
            for &short_names in MODES {
                let includes = Vec::from_iter(Matcher::of(pattern));
                let query = Query { includes, short_names, ..Query::default() };
                let builder = Selector::builder("in").include(pattern.clone());
                let selection = builder.short_names(short_names).build()?.select(&lister)?;
                prop_assert_eq!(files(&selection), expected_files(&query, &listing), "{:?}", query);
            }
        }
    }
}

#[test]
fn long_tails_are_the_oracles() {
    for name in ["SomeStuff.aspx", "a b", "中.c"] {
        let fast = short_name::candidates(name).take(11_000).map(|short| short.to_string());
        assert!(fast.eq(oracle::candidates(name).take(11_000)), "{name}");
    }
}

/// Rule 15: names with one hash reach long tails, where the prefixes of different hashes meet.
#[test]
fn crowded_families_get_the_oracles_short_names() {
    let hashed = |name: &String| oracle::candidates(name).nth(4).unwrap();
    // Each of these two pairs adds as much to the hash as the other.
    let spell = |bits: usize| (0..5).map(move |bit| ["aU", "b0"][bits >> bit & 1]);
    let family = |number: usize| -> Vec<String> {
        (0..32)
            .map(|bits| format!("report{number}{}.csv", String::from_iter(spell(bits))))
            .collect()
    };
    let first = |number| hashed(&family(number)[0]);
    let neighbour = (1..).find(|&it| first(it)[..5] == first(0)[..5] && first(it) != first(0));
    let mut names = [family(0), family(neighbour.unwrap())].concat();
    names.push(format!("{}~12.csv", &first(0)[..5]));

    let expected = oracle::assign(&names);
    assert!(expected.iter().flatten().any(|short| short.contains("~50.")));
    assert_eq!(assigned(&names), expected);
}
