//! Patterns against their peers: over a listing, over a small one, and one name at a time.

use std::hint::black_box;

use fileselect::{Case, Pattern, Syntax};

use crate::chart::{self, Group};
use crate::names::{Names, Shape, real_names, share_names};
use crate::peers::{Peer, name_by_name, peers};
use crate::report::Report;
use crate::timing::{each, job, race};

const ETL: [&str; 22] = [
    "dir:*.csv",
    "dir:ITEM*.csv",
    "dir:*2024*",
    "dir:SALES_??_2024*.csv",
    "dir:*_2024????_*.csv",
    "dir:*_2024*_final_*.csv",
    "dir:<plain name>",
    "glob:*.csv",
    "glob:ITEM*.csv",
    "glob:*2024*",
    "glob:SALES_??_2024*.csv",
    "glob:*_2024*_final_*.csv",
    "glob:*.{csv,txt,json}",
    "glob:{ITEM,SALES}_[A-F]*_202[3-5]*",
    "glob:<plain name>",
    "any-case glob:sales*.csv",
    r"regex:report_[A-Z]{2}_\d+_.*\.csv",
    r"regex:.*_2024\d{4}_.*\.csv",
    r"regex:(ITEM|SALES|ORDERS)_.*\.(csv|txt)",
    r"regex:[A-Z]+_\w+_\d{8}(_[a-z]+)*_[0-9a-f]+\.xml",
    r"regex:(?i).*final.*",
    r"regex:.*_20\d\d(0[1-9]|1[0-2])01_.*",
];
const SHARE: [&str; 10] = [
    "dir:*.pdf",
    "dir:IMG_*.jpg",
    "dir:*отчет*",
    "dir:*budget*2023*.xlsx",
    "glob:part-000??-*.parquet",
    "glob:*.{log,log.gz}",
    "glob:*Übersicht*",
    r"regex:app-\d{4}-\d\d-\d\d\.\d+\.log",
    r"regex:.*\bdraft\b.*",
    r"regex:\w+( \w+)* \(\d+\)\.docx",
];
const REAL: [&str; 10] = [
    "dir:*.h",
    "dir:lib*.so*",
    "dir:*test*",
    "dir:README.md",
    "glob:*.{rs,py,js}",
    "glob:[A-Z]*_*.*",
    "glob:*-*-*.gz",
    r"regex:lib.+\.so(\.\d+)*",
    r"regex:[a-z_]+\d+\.\w+",
    r"regex:.*(config|setup).*",
];

/// So many of the peers that are fastest on a sample are timed on all the names.
const CONTENDERS: usize = 2;
const SAMPLE: usize = 5_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Interface {
    Listing,
    /// Many listings of 100 names, so that no branch predictor can learn one by heart.
    SmallListings,
    OneName,
}

fn compile(label: &str, names: &Names) -> Pattern {
    let text = label.replace("<plain name>", names.column.value(names.len() / 2));
    match text.strip_prefix("any-case glob:") {
        Some(glob) => Pattern::builder(Syntax::Glob, glob).case(Case::Insensitive).build().unwrap(),
        None => text.parse().unwrap(),
    }
}

/// The peers that give our answer on `names`, and of those the fastest on a sample.
fn contenders(pattern: &Pattern, names: &Names, interface: Interface) -> Vec<Peer> {
    let ours = pattern.matches(&names.listing).to_bitmap();
    let agrees = |peer: &Peer| {
        (peer.filter)(names).iter().flat_map(|word| word.to_le_bytes()).eq(ours.iter().copied())
    };
    let mut peers = peers(pattern);
    assert!(agrees(&peers[0]), "{pattern}: the regex crate gives another answer");
    peers.retain(|peer| peer.one_at_a_time || interface != Interface::OneName);

    let sample = Names::new(names.iter().step_by(names.len().div_ceil(SAMPLE)).map(String::from));
    let times = race(&mut peers.iter().map(|it| job(|| (it.filter)(&sample))).collect::<Vec<_>>());
    let mut ranked: Vec<_> = times.into_iter().zip(peers).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    // A byte-wise `?` or an ASCII-only case option can be wrong, and a wrong answer gets no time.
    ranked.into_iter().map(|(_, peer)| peer).filter(agrees).take(CONTENDERS).collect()
}

/// A run of all the patterns also saves its tables, and for listings draws the chart.
pub fn run(interface: Interface, only: &str) {
    let count = if interface == Interface::Listing { 1_000_000 } else { 100_000 };
    let mut report = Report::default();
    let mut groups: Vec<Group> = Vec::new();
    let mut table = |title: &str, names: Names, labels: &[&str]| {
        let all_bytes = names.column.value_data();
        let [reading] =
            each(names.len(), [job(|| all_bytes.iter().fold(0, |all, byte| all | byte))]);
        let count = names.len();
        let bytes = all_bytes.len() as f64 / count as f64;
        let note =
            format!("{count} names of {bytes:.0} bytes. Merely reading one takes {reading:.1} ns.");
        report.table(&(title[..1].to_uppercase() + &title[1..]), &note);

        let piece =
            |start| Names::new((start..start + 100).map(|at| names.column.value(at).into()));
        let pieces: Vec<_> = match interface {
            Interface::SmallListings => (0..count / 100).map(|index| piece(100 * index)).collect(),
            _ => Vec::new(),
        };
        for label in labels.iter().filter(|label| label.contains(only)) {
            let ratio = run_workload(label, interface, &names, &pieces, &mut report);
            let syntax =
                label.trim_start_matches("any-case ").split(':').next().unwrap_or_default();
            let title = format!("{syntax}, {title}");
            match groups.iter_mut().find(|group| group.title == title) {
                Some(group) => group.ratios.push(ratio),
                None => groups.push(Group { title, ratios: vec![ratio] }),
            }
        }
    };
    let titles = ["ETL names", "long ETL names", "ETL names, a third not ASCII"];
    for (shape, title) in Shape::ALL.into_iter().zip(titles) {
        table(title, Names::etl(shape, count), &ETL);
    }
    table("file share names", Names::new(share_names().take(count)), &SHARE);
    table("real names", Names::new(real_names().take(count)), &REAL);

    report.summary(["dir", "glob", "regex", "all"].map(|syntax| {
        let chosen = groups.iter().filter(|it| syntax == "all" || it.title.starts_with(syntax));
        (syntax, chosen.flat_map(|group| group.ratios.iter().copied()).collect())
    }));
    if !only.is_empty() {
        return;
    }
    report.save(match interface {
        Interface::Listing => "A large listing",
        Interface::SmallListings => "Listings of 100 names",
        Interface::OneName => "One name at a time",
    });
    if interface == Interface::Listing {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/performance.svg");
        std::fs::write(path, chart::draw(&groups).unwrap()).unwrap();
    }
}

fn run_workload(
    label: &str,
    interface: Interface,
    names: &Names,
    pieces: &[Names],
    report: &mut Report,
) -> f64 {
    let pattern = compile(label, names);
    let contenders = contenders(&pattern, names, interface);
    let matches = pattern.matches(&names.listing).len();
    let shared = pattern.clone();
    let alone = name_by_name(move |name| shared.is_match(name));
    assert_eq!(alone(names).iter().map(|word| word.count_ones() as usize).sum::<usize>(), matches);

    let inputs = if pieces.is_empty() { std::slice::from_ref(names) } else { pieces };
    let mut jobs = vec![match interface {
        Interface::OneName => job(|| alone(names)),
        _ => job(|| inputs.iter().for_each(|input| _ = black_box(pattern.matches(&input.listing)))),
    }];
    jobs.extend(
        contenders.iter().map(|peer| {
            job(|| inputs.iter().for_each(|input| _ = black_box((peer.filter)(input))))
        }),
    );
    let times: Vec<_> = race(&mut jobs).iter().map(|time| time / names.len() as f64).collect();
    let peers = contenders.iter().map(|peer| peer.name).zip(times[1..].iter().copied());
    let fastest = peers.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    report.workload(label, matches as f64 / names.len() as f64, times[0], fastest)
}

/// The ETL workloads' fastest filter for `ITEM*.csv`, ignoring case.
pub fn fastest_item_filter(names: &Names) -> Peer {
    let mut peers = contenders(&compile("dir:ITEM*.csv", names), names, Interface::Listing);
    let times = race(&mut peers.iter().map(|it| job(|| (it.filter)(names))).collect::<Vec<_>>());
    let fastest = (0..peers.len()).min_by(|&a, &b| times[a].total_cmp(&times[b])).unwrap();
    peers.swap_remove(fastest)
}
