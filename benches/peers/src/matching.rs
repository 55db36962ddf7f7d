//! Patterns against their peers: over a listing, over a small one, and one name at a time.

use fileselect::{Case, Pattern, Syntax};

use crate::names::{Names, Shape, real_names, share_names};
use crate::peers::{Peer, name_by_name, peers};
use crate::timing::{each, geometric_mean, job, race};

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

/// A bar of the chart: a group of workloads and our speed against the fastest peer in each.
pub struct Group {
    pub title: String,
    pub ratios: Vec<f64>,
}

struct Workload {
    pattern: Pattern,
    /// Those that give our answer.
    peers: Vec<Peer>,
}

impl Workload {
    fn new(label: &str, names: &Names) -> Workload {
        let text = label.replace("<plain name>", names.column.value(names.len() / 2));
        let pattern = match text.strip_prefix("any-case glob:") {
            Some(glob) => {
                Pattern::builder(Syntax::Glob, glob).case(Case::Insensitive).build().unwrap()
            }
            None => text.parse().unwrap(),
        };
        let mut peers = peers(&pattern);
        let ours: Vec<u8> = pattern.matches(&names.listing).to_bitmap();
        let agrees = |peer: &Peer| {
            (peer.filter)(names).iter().flat_map(|word| word.to_le_bytes()).eq(ours.iter().copied())
        };
        assert!(agrees(&peers[0]), "{label}: the regex crate gives another answer");
        // A byte-wise `?` or an ASCII-only case option can be wrong, and a wrong answer gets no
        // time.
        peers.retain(agrees);
        Workload { pattern, peers }
    }

    /// The peers worth timing at length: the three that are fastest on a sample.
    fn contenders(&self, sample: &Names, one_at_a_time: bool) -> Vec<&Peer> {
        let able: Vec<_> =
            self.peers.iter().filter(|peer| peer.one_at_a_time || !one_at_a_time).collect();
        let times =
            race(&mut able.iter().map(|peer| job(|| (peer.filter)(sample))).collect::<Vec<_>>());
        let mut ranked: Vec<_> = times.into_iter().zip(able).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().take(3).map(|(_, peer)| peer).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Interface {
    Listing,
    /// Many listings of 100 names, so that no branch predictor can learn one by heart.
    SmallListings,
    OneName,
}

pub fn run(interface: Interface, only: &str) -> Vec<Group> {
    let count = if interface == Interface::Listing { 1_000_000 } else { 100_000 };
    let mut groups = Vec::new();
    let mut table = |title: &str, names: Names, labels: &[&str]| {
        let [reading] = each(
            names.len(),
            [job(|| names.column.value_data().iter().fold(0, |all, byte| all | byte))],
        );
        let bytes = names.column.value_data().len() as f64 / names.len() as f64;
        println!(
            "\n{title}: {} names of {bytes:.0} bytes; reading them takes {reading:.1} ns a name\n",
            names.len()
        );
        println!(
            "| Pattern | Matches | fileselect, ns | Fastest peer, ns | Ratio |\n| --- | --: | --: | --- | --: |"
        );
        let pieces: Vec<_> = match interface {
            Interface::SmallListings => {
                let piece = |start| {
                    Names::new((start..start + 100).map(|at| names.column.value(at).into()))
                };
                (0..names.len() / 100).map(|index| piece(100 * index)).collect()
            }
            _ => Vec::new(),
        };
        for label in labels.iter().filter(|label| label.contains(only)) {
            let ratio = run_workload(label, interface, &names, &pieces);
            let syntax =
                label.trim_start_matches("any-case ").split(':').next().unwrap_or_default();
            let title = format!("{syntax}, {title}");
            match groups.iter_mut().find(|group: &&mut Group| group.title == title) {
                Some(group) => group.ratios.push(ratio),
                None => groups.push(Group { title, ratios: vec![ratio] }),
            }
        }
    };
    for (shape, title) in
        Shape::ALL.into_iter().zip(["ETL names", "long ETL names", "ETL names, a third not ASCII"])
    {
        table(title, Names::etl(shape, count), &ETL);
    }
    table("file share names", Names::new(share_names().take(count)), &SHARE);
    table("real names", Names::new(real_names().take(count)), &REAL);

    println!("\n| Workloads | Count | Geometric mean | Worst |\n| --- | --: | --: | --: |");
    for syntax in ["dir", "glob", "regex", ""] {
        let chosen = groups.iter().filter(|group| group.title.starts_with(syntax));
        let ratios: Vec<_> = chosen.flat_map(|group| group.ratios.iter().copied()).collect();
        let worst = ratios.iter().copied().fold(f64::INFINITY, f64::min);
        let syntax = if syntax.is_empty() { "all" } else { syntax };
        println!("| {syntax} | {} | {:.1}x | {worst:.1}x |", ratios.len(), geometric_mean(&ratios));
    }
    groups
}

fn run_workload(label: &str, interface: Interface, names: &Names, pieces: &[Names]) -> f64 {
    let workload = Workload::new(label, names);
    let sample = Names::new(names.iter().step_by(names.len().div_ceil(20_000)).map(String::from));
    let contenders = workload.contenders(&sample, interface == Interface::OneName);
    let pattern = workload.pattern.clone();
    let alone = name_by_name(move |name| pattern.is_match(name));
    let matches = workload.pattern.matches(&names.listing).len();
    assert_eq!(alone(names).iter().map(|word| word.count_ones() as usize).sum::<usize>(), matches);

    let inputs = if pieces.is_empty() { std::slice::from_ref(names) } else { pieces };
    let mut jobs = vec![match interface {
        Interface::OneName => job(|| alone(names)),
        _ => job(|| {
            inputs.iter().for_each(|input| {
                _ = std::hint::black_box(workload.pattern.matches(&input.listing))
            })
        }),
    }];
    jobs.extend(contenders.iter().map(|peer| {
        job(|| inputs.iter().for_each(|input| _ = std::hint::black_box((peer.filter)(input))))
    }));
    let times: Vec<_> = race(&mut jobs).iter().map(|time| time / names.len() as f64).collect();
    let (peer, theirs) =
        contenders.iter().zip(&times[1..]).min_by(|a, b| a.1.total_cmp(b.1)).unwrap();
    let (share, ratio) = (100.0 * matches as f64 / names.len() as f64, theirs / times[0]);
    println!(
        "| `{}` | {share:.1}% | {:.1} | {} {theirs:.1} | {ratio:.1}x |",
        label.replace('|', r"\|"),
        times[0],
        peer.name
    );
    ratio
}

/// The ETL workloads' fastest filter for `ITEM*.csv`, ignoring case.
pub fn fastest_item_filter(names: &Names) -> Peer {
    let mut peers = Workload::new("dir:ITEM*.csv", names).peers;
    let times =
        race(&mut peers.iter().map(|peer| job(|| (peer.filter)(names))).collect::<Vec<_>>());
    let fastest = (0..peers.len()).min_by(|&a, &b| times[a].total_cmp(&times[b])).unwrap();
    peers.swap_remove(fastest)
}
