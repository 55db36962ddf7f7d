//! Each order is total and the oracle's, and a limit is a sort and then a cut.

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use super::listers::{AwkwardLister, habits};
use super::queries::{COLLATIONS, expected_files, files, orders, sort_order};
use crate::listing::is_bad_name;
use crate::oracle::{self, Query};
use crate::testkit::{Name, inboxes, names, seeded};
use crate::{Error, FileSelector, Listing, MemoryLister, Selector, SortOrder};

/// Characters of each kind in the table of weights, and of each fallback.
#[rustfmt::skip]
const WEIGHTY: &[&str] = &[
    "a", "A", "e", "é", "È", "s", "ß", "æ", "ﬃ", "²", "2", "0", "0", "1", "9", "999999999", "-", "'",
    "–", "\u{1}", "\0", "\u{AD}", "\u{301}", "\u{302}", "\u{36F}", " ", ".", "_", "~", "ω", "я", "ა",
    "한", "中", "😀", "Ａ", "\u{FFFD}", "\u{10FFFF}",
];

/// Names that share a start of any length, and then differ in little.
fn close_names() -> impl Strategy<Value = Vec<Name>> {
    let any_char = prop_oneof![any::<char>(), proptest::char::range('\0', '\u{4FF}')];
    let fragment = prop_oneof![
        8 => select(WEIGHTY).prop_map(|text| text.as_bytes().to_vec()),
        2 => any_char.prop_map(|c| c.to_string().into_bytes()),
        1 => names().prop_map(|name| name.0),
    ];
    let start = prop_oneof![names(), (0..90usize).prop_map(|length| Name(vec![b'x'; length]))];
    (start, vec(fragment, 1..7), btree_set(vec(0..6usize, 0..6), 0..80)).prop_map(
        |(start, alphabet, words)| {
            let spell = |word: &Vec<usize>| {
                let letters = word.iter().flat_map(|letter| &alphabet[letter % alphabet.len()]);
                Name(start.0.iter().chain(letters).copied().collect())
            };
            words.iter().map(spell).filter(|name| !is_bad_name(&name.0)).collect()
        },
    )
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn each_collation_is_total_and_the_oracles(
        names in close_names(),
        collation in select(COLLATIONS),
    ) {
        let lister = MemoryLister::new().folder("in", names.iter().collect());
        let sorted = |order| -> Result<Vec<Name>, Error> {
            let selection = Selector::builder("in").sort(order).build()?.select(&lister)?;
            Ok(files(&selection).into_iter().map(|(name, _)| name).collect())
        };
        let mut expected = names.clone();
        expected.sort_by(|a, b| oracle::compare(collation, a, b));
        expected.dedup();
        prop_assert_eq!(&sorted(SortOrder::name(collation))?, &expected);

        // With neighbours alone, a cycle would go unseen.
        for (place, name) in expected.iter().enumerate() {
            for later in expected[place + 1..].iter().step_by(7) {
                prop_assert!(oracle::compare(collation, name, later).is_lt());
                prop_assert!(oracle::compare(collation, later, name).is_gt());
            }
        }
        expected.reverse();
        prop_assert_eq!(sorted(SortOrder::name(collation).descending())?, expected);
    }

    #[test]
    fn the_top_n_are_the_first_of_the_whole_order(
        inbox in inboxes(200, 1),
        order in orders(),
        limit in prop_oneof![0..5usize, 0..200usize],
        habits in habits(),
    ) {
        let builder = Selector::builder("in").sort(sort_order(&order));
        let lister = AwkwardLister::of_inbox(inbox.listing(), &habits);
        let mut expected = expected_files(&Query { order, ..Query::default() }, &inbox.listing());
        prop_assert_eq!(&files(&builder.clone().build()?.select(&lister)?), &expected);
        expected.truncate(limit);
        prop_assert_eq!(files(&builder.limit(limit).build()?.select(&lister)?), expected);
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    /// A sort may change its method with the number of files.
    #[test]
    fn big_folders_sort_as_small_ones(
        starts in close_names(),
        count in 5_000..20_000usize,
        collation in select(COLLATIONS),
        limit in 1..2000usize,
    ) {
        let scrambled = (0..count).map(|number| (number * 7919 % 10_007).to_string());
        let names = starts.iter().cycle().zip(scrambled);
        let folder: Listing = names.map(|(start, end)| [&start.0, end.as_bytes()].concat()).collect();
        let distinct = Query::default().select(&folder).len();
        let lister = MemoryLister::new().folder("in", folder);
        let builder = Selector::builder("in").sort(SortOrder::name(collation));

        let mut all = files(&builder.clone().build()?.select(&lister)?);
        prop_assert_eq!(all.len(), distinct);
        prop_assert!(all.is_sorted_by(|(a, _), (b, _)| oracle::compare(collation, a, b).is_lt()));
        all.truncate(limit);
        prop_assert!(files(&builder.limit(limit).build()?.select(&lister)?) == all);
    }
}
