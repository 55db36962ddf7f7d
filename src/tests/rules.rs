//! Every rule of a selection and of a set, in any mix, on trees with links: the crate gives the
//! oracle's answer through blocking, threaded and async listers, and explains it truly.

use std::collections::BTreeSet;
use std::slice::from_ref;

use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use super::cases::{Case, cases};
use super::checks::{check_coverage, check_lines, check_log, check_selection, paths, place};
use super::listers::{AwkwardLister, Withheld, block_on};
use crate::oracle::{Disk, Place, Problem, Routes};
use crate::testkit::seeded;
use crate::{EntryKind, FileSelector, Routing};

#[derive(Clone, Copy, PartialEq)]
enum Call {
    Blocking,
    Threaded,
    Async,
}

const CALLS: [Call; 3] = [Call::Blocking, Call::Threaded, Call::Async];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_source_gets_the_oracles_answer(case in cases(1..2)) {
        let (disk, mut lister, loaded) = (case.disk(), case.lister(), case.loaded());
        let (plan, query) = (case.sources[0].plan()?, case.sources[0].query());
        let answer = query.answer(&disk, &loaded.run);
        for call in CALLS {
            lister.allows_threads = call == Call::Threaded;
            let result = match call {
                Call::Async => block_on(plan.select_async(&lister, &loaded.context())),
                _ => plan.select_with(&lister, &loaded.context()),
            };
            check_selection(result.as_ref(), &answer, &query, &lister, &disk)?;
            check_log(&lister.take_log(), &case, &disk, from_ref(&answer))?;
        }
    }

    #[test]
    fn a_source_explains_the_oracles_answer(case in cases(1..2)) {
        let (disk, mut lister, loaded) = (case.disk(), case.lister(), case.loaded());
        let plan = case.sources[0].plan()?;
        let answer = case.sources[0].query().answer(&disk, &loaded.run);
        let Ok(explanation) = plan.explain_with(&lister, &loaded.context()) else {
            prop_assert!(answer.problems.contains(&Problem::MissingFolder));
            return Ok(());
        };
        prop_assert_eq!(explanation.failures.is_empty(), answer.problems.is_empty());
        check_lines(explanation.entries.iter(), &answer, &lister)?;
        check_coverage(&explanation.entries, &lister.take_log(), &lister, &disk)?;

        lister.allows_threads = true;
        prop_assert_eq!(&plan.explain_with(&lister, &loaded.context())?, &explanation);
        prop_assert_eq!(&block_on(plan.explain_async(&lister, &loaded.context()))?, &explanation);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_set_gets_the_oracles_routes(case in cases(1..7)) {
        let (disk, mut lister, loaded) = (case.disk(), case.lister(), case.loaded());
        let (set, queries) = (case.set(), case.query_set());
        let routes = queries.route(&disk, &loaded.run);
        for call in CALLS {
            lister.allows_threads = call == Call::Threaded;
            let routing = match call {
                Call::Async => block_on(set.route_async(&lister, &loaded.context()))?,
                _ => set.route_with(&lister, &loaded.context())?,
            };
            for ((name, query), answer) in queries.sources.iter().zip(&routes.answers) {
                check_selection(routing.selection(name).as_ref().copied(), answer, query, &lister, &disk)?;
            }
            let log = lister.take_log();
            let listed = log.listed.iter().map(|(folder, _)| folder).collect();
            check_log(&log, &case, &disk, &routes.answers)?;
            // A source that can't tell which file is meant claims them all, by their names alone.
            if !routes.answers.iter().any(|it| it.problems.contains(&Problem::AmbiguousName)) {
                check_claims(&routing, &routes, &lister)?;
                check_unclaimed(&routing, &routes, &listed, &case, &disk)?;
            }
        }
    }

    #[test]
    fn a_set_explains_the_oracles_routes(case in cases(1..7)) {
        let (disk, mut lister, loaded) = (case.disk(), case.lister(), case.loaded());
        let (set, queries) = (case.set(), case.query_set());
        let routes = queries.route(&disk, &loaded.run);
        let explanation = set.explain_with(&lister, &loaded.context())?;
        for ((name, _), answer) in queries.sources.iter().zip(&routes.answers) {
            let lines = explanation.entries.iter().filter(|it| it.source.as_deref() == Some(name));
            check_lines(lines, answer, &lister)?;
            let has_failed = explanation.failures.iter().any(|it| it.source.as_deref() == Some(name));
            prop_assert_eq!(has_failed, !answer.problems.is_empty());
        }
        check_coverage(&explanation.entries, &lister.take_log(), &lister, &disk)?;

        lister.allows_threads = true;
        prop_assert_eq!(&set.explain_with(&lister, &loaded.context())?, &explanation);
        prop_assert_eq!(&block_on(set.explain_async(&lister, &loaded.context()))?, &explanation);
    }
}

fn check_claims(routing: &Routing, routes: &Routes<'_>, lister: &AwkwardLister) -> TestCaseResult {
    let line = |place: &Place, sources: String| format!("{}: {sources}", paths([place])[0]);
    let contested = routing.contested();
    let contested =
        contested.map(|it| line(&place(lister, &it.location()), it.sources().join(" ")));
    let mut contested: Vec<_> = contested.collect();
    let expected = routes.claims.iter().filter(|(_, sources)| sources.len() > 1);
    let mut expected: Vec<_> = expected.map(|(place, by)| line(place, by.join(" "))).collect();
    contested.sort();
    expected.sort();
    prop_assert_eq!(contested, expected, "contested");

    for (name, selection) in routing {
        for file in selection.into_iter().flatten() {
            let mut others = routes.claims[&place(lister, &file.location())].clone();
            others.retain(|other| other != name);
            prop_assert_eq!(file.shared_with(), others, "{:?} of {}", file, name);
        }
    }
    Ok(())
}

fn check_unclaimed(
    routing: &Routing,
    routes: &Routes<'_>,
    listed: &BTreeSet<&String>,
    case: &Case,
    disk: &Disk,
) -> TestCaseResult {
    let lister = case.lister();
    let mut unclaimed: Vec<_> =
        routing.unclaimed().map(|it| place(&lister, &it.location())).collect();
    if case.habits.withholds != Withheld::Nothing {
        // An entry of unknown kind is not examined for this, and so may be no file.
        unclaimed.retain(|(folder, name)| {
            disk.folders[folder]
                .iter()
                .any(|it| it.name_bytes() == name && it.kind() == EntryKind::File)
        });
    }
    let expected = routes.unclaimed.iter().filter(|(folder, _)| listed.contains(folder));
    prop_assert_eq!(paths(&unclaimed), paths(expected), "unclaimed");
    Ok(())
}
