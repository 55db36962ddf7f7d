//! The kit itself: its strategies reach what they claim to, and its checks can fail.

use std::assert_matches;
use std::io;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::oracle::{Matcher, Query};
use crate::testkit::{Breach, Name, check_lister, check_matcher, inboxes, trials};
use crate::{
    Batches, DirectoryLister, Entry, EntryKind, Fields, ListRequest, Listing, Location,
    MemoryLister, ShortNames, Syntax,
};

pub fn samples<T>(count: usize, strategy: impl Strategy<Value = T>) -> Vec<T> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

#[test]
fn trials_reach_matches_and_misses_of_every_sort() {
    for syntax in [Syntax::Dir, Syntax::Nt, Syntax::Glob, Syntax::Regex] {
        let outcomes = samples(60, trials(syntax)).into_iter();
        let outcomes = outcomes.flat_map(|trial| trial.expected().into_iter().zip(trial.names));
        let (matches, misses): (Vec<_>, Vec<_>) = outcomes.partition(|(matched, _)| *matched);
        assert!(matches.len() * 5 > misses.len() && misses.len() * 5 > matches.len(), "{syntax:?}");

        for names in [matches, misses] {
            let has = |test: &dyn Fn(&[u8]) -> bool| names.iter().any(|(_, name)| test(&name.0));
            assert!(has(&|name| str::from_utf8(name).is_err()), "{syntax:?}");
            assert!(has(&|name| String::from_utf8_lossy(name).contains('😀')), "{syntax:?}");
            for length in [8, 16, 32, 63, 64, 65, 128, 255, 256] {
                assert!(has(&|name| name.len() == length), "{syntax:?}: none of {length} bytes");
            }
        }
    }
}

#[test]
fn inboxes_reach_files_that_only_a_short_name_takes() {
    let inboxes = samples(40, inboxes(60, 4));
    let short_names_taken = |short_names| -> Vec<String> {
        let taken = inboxes.iter().flat_map(|inbox| {
            let includes = inbox.patterns.iter().flat_map(Matcher::of).collect();
            Query { includes, short_names, ..Query::default() }.select(&inbox.listing())
        });
        taken.filter_map(|file| file.short_name).collect()
    };
    let [reported, emulated, replayed] =
        [ShortNames::Reported, ShortNames::Emulate, ShortNames::Replay].map(short_names_taken);
    assert!(!reported.is_empty() && emulated.len() > reported.len());
    assert!(replayed.iter().any(|short_name| short_name.contains("~4")));
}

#[test]
fn a_wrong_matcher_is_caught_and_the_case_is_shrunk() {
    let found = check_matcher(Syntax::Dir, 200, |text, case| {
        let as_if_nt = Matcher::new(Syntax::Nt, text, case).unwrap();
        move |name: &[u8]| as_if_nt.is_match(name)
    });
    let found = found.unwrap_err();
    assert!(found.text.chars().count() <= 3 && found.name.0.len() <= 4, "{found}");
    let oracle = Matcher::new(Syntax::Dir, &found.text, found.case).unwrap();
    assert_eq!(oracle.is_match(&found.name), found.expected);
}

fn contents() -> Listing {
    [Entry::file("a.csv").size(3), Entry::folder("old")].into_iter().collect()
}

#[test]
fn the_memory_lister_keeps_the_contract() {
    let lister = MemoryLister::new().folder("in", contents());
    check_lister(&lister, "in", &contents(), "nowhere").unwrap();
}

#[test]
#[cfg(feature = "fs")]
fn the_file_system_lister_keeps_the_contract() {
    use std::time::{Duration, SystemTime};

    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("old")).unwrap();
    let mut contents = Listing::from_iter([Entry::folder("old")]);
    // Enough long names for several batches.
    for number in 0..1500 {
        let name = format!("{number} {}.csv", "x".repeat(200));
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000 + 2 * number);
        let file = std::fs::File::create(folder.path().join(&name)).unwrap();
        file.set_len(number % 7).and_then(|()| file.set_modified(time)).unwrap();
        contents.push(Entry::file(name).size(number % 7).modified(time));
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("old", folder.path().join("link")).unwrap();
        contents.push(Entry::folder("link").link(true));
    }
    let missing = folder.path().join("nowhere");
    check_lister(&crate::FsLister::new(), folder.path(), &contents, missing).unwrap();
}

#[test]
fn a_link_that_is_not_marked_or_not_resolved_is_found() {
    let link = |is_marked| Listing::from_iter([Entry::folder("link").link(is_marked)]);
    let breach = |is_marked| {
        let lister = MemoryLister::new().folder("in", link(is_marked));
        check_lister(&lister, "in", &link(true), "nowhere").unwrap_err()
    };
    assert_matches!(breach(false), Breach::WrongFact { fact: "mark as a link", .. });
    assert_matches!(breach(true), Breach::WrongPlace(_));
}

/// Gives these entries for any folder, and reverses a batch that it is asked about.
struct Careless(Listing);

impl DirectoryLister for Careless {
    fn list(&self, _: &ListRequest) -> io::Result<Batches<'_>> {
        Ok(Batches::one(&self.0))
    }

    fn metadata(&self, _: &Location, batch: &mut Listing, _: Fields) -> io::Result<()> {
        if batch.iter().any(|entry| entry.kind() == EntryKind::Unknown) {
            *batch = batch.gather(&Vec::from_iter((0..batch.len()).rev()));
        }
        Ok(())
    }
}

#[test]
fn each_broken_promise_is_found() {
    let breach = |entries: &[Entry]| {
        let lister = Careless(entries.iter().cloned().collect());
        check_lister(&lister, "in", &contents(), "nowhere").unwrap_err()
    };
    let (file, old) = (|| Entry::file("a.csv"), || Entry::folder("old"));
    let unknown = Entry::new("old", EntryKind::Unknown);

    assert_matches!(breach(&[old()]), Breach::Omitted(Name(name)) if name == b"a.csv");
    assert!(
        matches!(breach(&[Entry::folder("..")]), Breach::Invented(Name(name)) if name == b"..")
    );
    assert_matches!(breach(&[Entry::file("old")]), Breach::WrongFact { fact: "kind", .. });
    assert_matches!(breach(&[file().size(4)]), Breach::WrongFact { fact: "size", .. });
    assert_matches!(breach(&[file(), old()]), Breach::WrongFact { fact: "size", .. });
    assert_matches!(breach(&[file(), unknown]), Breach::Rearranged);
    assert_matches!(breach(&[file().size(3), old()]), Breach::MissingFolder);
    let unreadable = check_lister(&MemoryLister::new(), "in", &contents(), "nowhere");
    assert_matches!(unreadable, Err(Breach::Failed(_)));
}
