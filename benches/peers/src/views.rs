//! Patterns against Arrow's kernels, on the same array of string views.

use arrow_array::{BooleanArray, StringViewArray};
use arrow_string::like::{ilike, like};
use arrow_string::regexp::regexp_is_match_scalar;
use fileselect::{AnyPattern, Matches};

use crate::names::{Shape, etl_names, real_names};
use crate::report::Report;
use crate::timing::{each, job};

const ROWS: usize = 1_000_000;

/// A pattern, and the Arrow kernel with the argument that says the same.
type Workload = [&'static str; 3];

const NAMES: [Workload; 12] = [
    ["glob:ITEM*", "like", "ITEM%"],
    ["glob:CUSTOMER_*", "like", r"CUSTOMER\_%"],
    ["glob:*.csv", "like", "%.csv"],
    ["glob:*2024*", "like", "%2024%"],
    ["glob:ITEM*.csv", "like", "ITEM%.csv"],
    ["glob:*_2024*_final_*.csv", "like", r"%\_2024%\_final\_%.csv"],
    ["dir:*.csv", "ilike", "%.csv"],
    ["dir:*final*", "ilike", "%final%"],
    ["dir:sales_??_2024*.csv", "ilike", r"sales\___\_2024%.csv"],
    ["glob:*.{csv,txt,json}", "regexp", r"\.(csv|txt|json)$"],
    [r"regex:report_[A-Z]{2}_\d+_.*\.csv", "regexp", r"^report_[A-Z]{2}_\d+_.*\.csv$"],
    [r"regex:.*_2024\d{4}_.*\.csv", "regexp", r"_2024\d{4}_.*\.csv$"],
];
const SHORT_NAMES: [Workload; 4] = [
    ["glob:*.h", "like", "%.h"],
    ["glob:*test*", "like", "%test%"],
    ["dir:lib*.so*", "ilike", "lib%.so%"],
    [r"regex:[a-z_]+\d+\.\w+", "regexp", r"^[a-z_]+\d+\.\w+$"],
];
const KEYS: [Workload; 4] = [
    ["glob:**/*.csv", "like", "%.csv"],
    ["glob:lake/eu/**", "like", "lake/eu/%"],
    ["glob:lake/*/year=2024/*/ITEM*.csv", "regexp", r"^lake/[^/]*/year=2024/[^/]*/ITEM[^/]*\.csv$"],
    ["glob:**/month=0[1-3]/*_final_*", "regexp", r"(^|/)month=0[1-3]/[^/]*_final_[^/]*$"],
];

/// The keys of an object store's inventory.
fn keys() -> impl Iterator<Item = String> {
    let mut rng = fastrand::Rng::with_seed(9);
    etl_names(Shape::Short).map(move |name| {
        let region = ["eu", "us", "apac"][rng.usize(..3)];
        format!("lake/{region}/year={}/month={:02}/{name}", rng.u32(2019..2027), rng.u32(1..13))
    })
}

pub fn run(only: &str) {
    let mut report = Report::default();
    let mut ratios = ["like", "ilike", "regexp"].map(|kernel| (kernel, Vec::new()));
    let mut table = |title, strings: &mut dyn Iterator<Item = String>, workloads: &[Workload]| {
        let array = StringViewArray::from_iter_values(strings.take(ROWS));
        let rows = array.views().len();
        report.table(title, &format!("An array of {rows} views."));
        for &[label, kernel, argument] in workloads.iter().filter(|it| it[0].contains(only)) {
            let pattern: AnyPattern = label.parse().unwrap();
            let matches = ours(&pattern, &array);
            let expected = arrows(kernel, argument, &array);
            assert!(matches.iter().eq(expected.values().set_indices()), "{label}: Arrow differs");
            let [our_time, their_time] = each(
                rows,
                [job(|| ours(&pattern, &array)), job(|| arrows(kernel, argument, &array))],
            );
            let share = matches.len() as f64 / rows as f64;
            let ratio = report.workload(label, share, our_time, (kernel, their_time));
            ratios.iter_mut().find(|it| it.0 == kernel).unwrap().1.push(ratio);
        }
    };
    table("ETL names", &mut etl_names(Shape::Short), &NAMES);
    table("Long ETL names", &mut etl_names(Shape::Long), &NAMES);
    table("Real names, many of them inline", &mut real_names(), &SHORT_NAMES);
    table("Keys of an inventory", &mut keys(), &KEYS);
    let all = ratios.iter().flat_map(|(_, ratios)| ratios.clone()).collect();
    report.summary(ratios.into_iter().chain([("all", all)]));
    if only.is_empty() {
        report.save("String views");
    }
}

fn ours(pattern: &AnyPattern, array: &StringViewArray) -> Matches {
    let views = array.views().inner();
    match pattern {
        AnyPattern::Name(pattern) => pattern.matches_views(views, array.data_buffers()).unwrap(),
        AnyPattern::Path(pattern) => pattern.matches_views(views, array.data_buffers()).unwrap(),
    }
}

fn arrows(kernel: &str, argument: &str, array: &StringViewArray) -> BooleanArray {
    match kernel {
        "like" => like(array, &StringViewArray::new_scalar(argument)).unwrap(),
        "ilike" => ilike(array, &StringViewArray::new_scalar(argument)).unwrap(),
        _ => regexp_is_match_scalar(array, argument, None).unwrap(),
    }
}
