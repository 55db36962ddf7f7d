//! Path patterns over paths that are in memory, against `globset`.

use std::path::PathBuf;

use fastrand::Rng;
use fileselect::{Case, PathPattern, Syntax};

use crate::names::{Names, system_folders};
use crate::peers::name_by_name;
use crate::timing::{each, geometric_mean, job};

const LAKE: [&str; 11] = [
    "**/*.parquet",
    "**/_SUCCESS",
    "sales/**",
    "sales/**/*.csv",
    "*/*/year=2024/**/*.parquet",
    "**/month=0[1-3]/**/*.csv",
    "**/day=01/part-0000?-*.parquet",
    "{sales/eu,orders/us}/*/*/*/*.{csv,json}",
    "*/*/*/*/*/*.json",
    "**/_temporary/**",
    "any-case SALES/**/*.CSV",
];
const REAL: [&str; 9] = [
    "**/*.rs",
    "**/*.{h,c,cc}",
    "**/Cargo.toml",
    "**/src/**/mod.rs",
    "**/tests/**",
    "usr/lib/**/lib*.so*",
    "usr/share/*/*/*.gz",
    "**/*test*/*.py",
    "any-case **/readme*",
];

/// The keys of a data lake, in the order of an inventory: a few files in each day's folder.
fn lake() -> impl Iterator<Item = String> {
    let mut rng = Rng::with_seed(3);
    std::iter::repeat_with(move || {
        let table = ["sales", "orders", "inventory", "click_events"][rng.usize(..4)];
        let region = ["eu", "us", "apac"][rng.usize(..3)];
        let (year, month, day) = (rng.u32(2017..2027), rng.u32(1..13), rng.u32(1..29));
        let folder = format!("{table}/{region}/year={year}/month={month:02}/day={day:02}");
        let files = (0..rng.usize(1..30)).map(|part| match rng.u8(..20) {
            0 => format!("{folder}/_SUCCESS"),
            1 => format!("{folder}/_temporary/0/attempt_{:08x}", rng.u32(..)),
            kind => {
                let extension = ["parquet", "parquet", "csv", "json"][usize::from(kind % 4)];
                format!("{folder}/part-{part:05}-{:08x}.{extension}", rng.u32(..))
            }
        });
        files.collect::<Vec<_>>()
    })
    .flatten()
}

/// The paths of the files in this machine's system folders, without their first `/`.
fn real_paths() -> impl Iterator<Item = String> {
    let mut folders: Vec<PathBuf> = system_folders();
    let mut paths = Vec::new();
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => folders.push(entry.path()),
                _ => {
                    paths.extend(entry.path().to_str().map(|it| it.trim_start_matches('/').into()))
                }
            }
        }
    }
    paths.into_iter()
}

pub fn run(only: &str) {
    let mut ratios = table("A lake", &Names::new(lake().take(500_000)), &LAKE, only);
    ratios.extend(table("Real paths", &Names::new(real_paths().take(500_000)), &REAL, only));
    let worst = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    println!("\nGeometric mean {:.1}x, worst {worst:.1}x", geometric_mean(&ratios));
}

fn table(title: &str, paths: &Names, labels: &[&str], only: &str) -> Vec<f64> {
    let bytes = paths.column.value_data().len() / paths.len().max(1);
    println!("\n{title}: {} paths of {bytes} bytes\n", paths.len());
    println!(
        "| Pattern | Matches | fileselect, ns | GlobMatcher, ns | GlobSet, ns | Ratio to the faster |"
    );
    println!("| --- | --: | --: | --: | --: | --: |");
    labels.iter().filter(|label| label.contains(only)).map(|label| row(label, paths)).collect()
}

fn row(label: &str, paths: &Names) -> f64 {
    let text = label.trim_start_matches("any-case ");
    let case = if text == label { Case::Sensitive } else { Case::Insensitive };
    let pattern = PathPattern::builder(Syntax::Glob, text).case(case).build().unwrap();
    let mut glob = globset::GlobBuilder::new(text);
    let glob = glob.literal_separator(true).case_insensitive(text != label).build().unwrap();
    let matcher = glob.compile_matcher();
    let matcher = name_by_name(move |path| matcher.is_match(path));
    let set = globset::GlobSet::new([glob]).unwrap();
    let set = name_by_name(move |path| set.is_match(path));

    let matches = pattern.matches(&paths.listing);
    for peer in [&matcher, &set] {
        let theirs = peer(paths).into_iter().flat_map(u64::to_le_bytes);
        assert!(theirs.eq(matches.to_bitmap()), "{label}: globset gives another answer");
    }
    let ours = job(|| pattern.matches(&paths.listing));
    let [ours, matcher, set] =
        each(paths.len(), [ours, job(|| matcher(paths)), job(|| set(paths))]);
    let share = 100.0 * matches.len() as f64 / paths.len() as f64;
    let ratio = matcher.min(set) / ours;
    println!("| `{label}` | {share:.1}% | {ours:.1} | {matcher:.1} | {set:.1} | {ratio:.1}x |");
    ratio
}
