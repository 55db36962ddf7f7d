//! The cases of `rules.rs` reach every rule: there are some in which it changes the answer.

use std::collections::BTreeMap;

use super::cases::{Case, cases};
use super::kit::samples;
use super::settings::Setting;
use crate::{FileSelector, oracle};

/// What to count, with a space between the words.
const SETTINGS: &str = "Recursive MaxDepth FollowLinks Require Include ShortNames NormalizeUnicode \
    Exclude SkipTemporary Where KeepNameIf SkipHidden MinSize MaxSize ModifiedSince ModifiedBefore \
    MaxAge KeepIf KeepAmong Latest MinAge Appended ReplacingExtension Either Folder Together \
    Sequence StopAtWaiting ExpectCount Identity Sort Limit";
const OUTCOMES: &str = "MissingFolder MissingFile FolderAsFile AmbiguousName Count Gap Repeated \
    Loaded ThroughLink Threads";

#[derive(Debug, Default)]
struct Counts(BTreeMap<String, usize>);

impl Counts {
    /// Counts `what` without its arguments.
    fn add(&mut self, what: &str, has_happened: bool) {
        let word = what.split('(').next().unwrap();
        *self.0.entry(word.into()).or_default() += usize::from(has_happened);
    }

    fn assert_has(&self, words: &str) {
        for word in words.split(' ') {
            assert!(self.0.get(word).is_some_and(|&count| count > 0), "no {word} in {self:?}");
        }
    }
}

/// Each source's files, by the oracle.
fn taken(case: &Case, run: &oracle::Run) -> Vec<Vec<Vec<u8>>> {
    let disk = case.disk();
    let answers = case.query_set().route(&disk, run).answers;
    answers.iter().map(|it| it.taken.iter().map(oracle::File::relative_path).collect()).collect()
}

#[test]
fn each_setting_decides_some_case() {
    let mut counts = Counts::default();
    for case in samples(800, cases(1..2)) {
        let run = case.loaded().run;
        let with_all = taken(&case, &run);
        for (place, setting) in case.sources[0].settings.iter().enumerate() {
            let mut without = case.clone();
            without.sources[0].settings.remove(place);
            let name = match setting {
                Setting::DoneMarker(marker) => format!("{marker:?}"),
                _ => format!("{setting:?}"),
            };
            counts.add(&name, taken(&without, &run) != with_all);
        }
        counts.add("Loaded", taken(&case, &oracle::Run::at(run.now)) != with_all);

        let disk = case.disk();
        let answer = case.sources[0].query().answer(&disk, &run);
        answer.problems.iter().for_each(|problem| counts.add(&format!("{problem:?}"), true));
        counts.add("Gap", answer.gap.is_some());
        counts.add("Repeated", !answer.repeated.is_empty());
        counts.add("ThroughLink", with_all[0].iter().any(|path| path.starts_with(b"link/")));

        let mut lister = case.lister();
        lister.allows_threads = true;
        _ = case.sources[0].plan().unwrap().select(&lister);
        let this_thread = std::thread::current().id();
        counts.add("Threads", lister.take_log().listed.iter().any(|it| it.1 != this_thread));
    }
    counts.assert_has(&format!("{SETTINGS} {OUTCOMES}"));
}

#[test]
fn sets_have_contests_that_the_longest_name_decides() {
    let mut counts = Counts::default();
    for case in samples(20, cases(2..7)) {
        let disk = case.disk();
        let run = case.loaded().run;
        let [shared, awarded] = [false, true].map(|longest_name_wins| {
            Case { longest_name_wins, ..case.clone() }.query_set().route(&disk, &run)
        });
        counts.add("Tied", awarded.claims.values().any(|sources| sources.len() > 1));
        counts.add("Awarded", awarded.claims != shared.claims);
        counts.add("SkippedByOwner", awarded.unclaimed != shared.unclaimed);
    }
    counts.assert_has("Tied Awarded SkippedByOwner");
}
