//! Repeated groups against `regex`, on names of growing length that take many rounds of them.

use std::hint::black_box;

use fileselect::Pattern;

use crate::names::Names;
use crate::peers::name_by_name;
use crate::report::Report;
use crate::timing::{each, job};

/// A regex, the text that its names repeat, and how they end. The engine has steps for the groups
/// of the first four, and leaves the others to its own regex. The second fails at its second byte.
const WORKLOADS: [[&str; 3]; 6] = [
    [r"(?:[a-z]+_)+\d+\.csv", "ab_", "1.csv"],
    [r"(?:[a-z]+_)+\d+\.csv", "a1_", "1.csv"],
    [r"(?:\d+\.)+log", "7.", "log"],
    [r"(?:\w+_)+\d+\.csv", "ab_", "1.csv"],
    [r"(?:ab|cd|é)+\.csv", "abécd", ".csv"],
    [r"(?:(?:[a-z]{2})+-)+x", "abcd-", "x"],
];

pub fn run(only: &str) {
    let mut report = Report::default();
    let mut listed = Vec::new();
    let mut alone = Vec::new();
    for len in [30, 100, 255, 1000, 4000] {
        report
            .table(&format!("Names of up to {len} bytes"), "As a listing, and then one at a time.");
        for [text, round, end] in WORKLOADS.into_iter().filter(|it| it[0].contains(only)) {
            let most = (len - end.len()) / round.len();
            let mut rng = fastrand::Rng::with_seed(3);
            let name = |_| round.repeat(rng.usize(most * 3 / 4..=most)) + end;
            let names = Names::new((0..500_000 / len).map(name));

            let pattern = Pattern::regex(text).unwrap();
            let regex = regex::Regex::new(&format!("^(?:{text})$")).unwrap();
            let shared = pattern.clone();
            let ours = name_by_name(move |name| shared.is_match(name));
            let theirs = name_by_name(move |name| regex.is_match(name));
            let matches = pattern.matches(&names.listing);
            let bitmap = theirs(&names).into_iter().flat_map(u64::to_le_bytes);
            assert!(bitmap.eq(matches.to_bitmap()) && ours(&names) == theirs(&names), "{text}");

            let [as_listing, one_at_a_time, by_regex] = each(
                names.len(),
                [
                    job(|| pattern.matches(black_box(&names.listing))),
                    job(|| ours(&names)),
                    job(|| theirs(&names)),
                ],
            );
            let share = matches.len() as f64 / names.len() as f64;
            listed.push(report.workload(text, share, as_listing, ("regex", by_regex)));
            alone.push(report.workload(text, share, one_at_a_time, ("regex", by_regex)));
        }
    }
    report.summary([("a listing", listed), ("one name", alone)]);
    if only.is_empty() {
        report.save("Repeated groups");
    }
}
