//! A selection is the oracle's, however the folder is handed over and whoever asks.

use proptest::prelude::*;

use super::listers::{AwkwardLister, block_on, habits};
use super::queries::{expected_files, files, settings};
use crate::testkit::{inboxes, seeded};
use crate::{Context, FileSelector, MemoryLister, Selector, Verdict};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_lister_gives_the_oracles_selection(
        inbox in inboxes(100, 4),
        settings in settings(),
        habits in habits(),
    ) {
        let expected = expected_files(&settings.query(&inbox), &inbox.listing());
        let selector = settings.apply(Selector::builder("in"), &inbox).build()?;
        let plain = MemoryLister::new().folder("in", inbox.listing());
        let awkward = AwkwardLister::of_inbox(inbox.listing(), &habits);

        prop_assert_eq!(&files(&selector.select(&plain)?), &expected);
        prop_assert_eq!(&files(&selector.select(&awkward)?), &expected);
        let awaited = block_on(selector.select_async(&awkward, &Context::new()))?;
        prop_assert_eq!(&files(&awaited), &expected);
    }

    #[test]
    fn the_expected_count_is_of_distinct_files_before_the_limit(
        inbox in inboxes(40, 2),
        settings in settings(),
        habits in habits(),
    ) {
        let mut unlimited = settings.query(&inbox);
        unlimited.limit = None;
        let count = unlimited.select(&inbox.listing()).len();
        let builder = settings.apply(Selector::builder("in"), &inbox);
        let lister = AwkwardLister::of_inbox(inbox.listing(), &habits);

        let exact = builder.clone().expect_count(count..=count).build()?;
        prop_assert!(exact.select(&lister).is_ok());
        prop_assert!(builder.expect_count(count + 1..).build()?.select(&lister).is_err());
    }

    #[test]
    fn an_explanation_tells_of_each_entry_what_selecting_does(
        inbox in inboxes(30, 3),
        settings in settings(),
        habits in habits(),
    ) {
        let selector = settings.apply(Selector::builder("in"), &inbox).build()?;
        let lister = AwkwardLister::of_inbox(inbox.listing(), &habits);
        let (selection, explanation) = (selector.select(&lister)?, selector.explain(&lister)?);

        prop_assert_eq!(explanation.entries.len(), inbox.entries.len());
        let (taken, left) = explanation.entries.split_at(selection.len());
        for (place, (entry, file)) in taken.iter().zip(&selection).enumerate() {
            let Verdict::Taken { position, short_name, .. } = &entry.verdict else {
                return Err(TestCaseError::fail(format!("{entry:?} is selected")));
            };
            prop_assert_eq!((&*entry.name, *position), (&*file.name(), place));
            prop_assert_eq!(short_name, &file.taken_by_short_name().map(String::from));
        }
        prop_assert!(left.iter().all(|entry| !entry.verdict.is_taken()));
        let awaited = block_on(selector.explain_async(&lister, &Context::new()))?;
        prop_assert_eq!(awaited.to_string(), explanation.to_string());
    }
}
