//! Filtering and sorting by a date and a number in the names, against `regex`, `jiff` and a sort.

use fastrand::Rng;
use fileselect::jiff::ToSpan;
use fileselect::jiff::civil::{Date, DateTime, date};
use fileselect::{Condition, FileSelector, Pattern, Selector};
use regex::bytes::{Regex, RegexBuilder};

use crate::names::{Names, Shape, etl_names};
use crate::selecting::in_memory;
use crate::timing::{each, geometric_mean, job};

const COUNT: usize = 1_000_000;
/// The names have dates from the ten years that start here.
const FIRST_DAY: Date = date(2017, 1, 1);
const DAYS: i32 = 3652;

struct Workload {
    template: &'static str,
    /// The same as a regex, with a group for the date and one for the number.
    regex: &'static str,
    format: &'static str,
    /// A name, from a region, a date in that format and a number.
    name: fn(&str, &str, usize) -> String,
    /// One name in so many is of this kind.
    one_in: usize,
}

const WORKLOADS: [Workload; 5] = [
    Workload {
        template: "sales_{day:%Y%m%d}_{n:int}.csv",
        regex: r"^sales_(\d{8})_(\d+)\.csv$",
        format: "%Y%m%d",
        name: |_, day, n| format!("sales_{day}_{n}.csv"),
        one_in: 1,
    },
    Workload {
        template: "{region}_{day:%d.%m.%Y}_v{n:int}.csv",
        regex: r"^.+?_(\d\d\.\d\d\.\d{4})_v(\d+)\.csv$",
        format: "%d.%m.%Y",
        name: |region, day, n| format!("{region}_{day}_v{n}.csv"),
        one_in: 1,
    },
    Workload {
        template: "export-{day:%FT%H%M%S}-{n:int}.json",
        regex: r"^export-(\d{4}-\d\d-\d\dT\d{6})-(\d+)\.json$",
        format: "%FT%H%M%S",
        name: |_, day, n| format!("export-{day}-{n}.json"),
        one_in: 1,
    },
    Workload {
        template: "*_{day:%Y%m%d}_{n:int}_*.dat",
        regex: r"^.*_(\d{8})_(\d+)_.*\.dat$",
        format: "%Y%m%d",
        name: |region, day, n| format!("orders_{region}_{day}_{n}_final.dat"),
        one_in: 1,
    },
    Workload {
        template: "invoice_{n:int}_{day:%F}.xml",
        regex: r"^invoice_(?<n>\d+)_(\d{4}-\d\d-\d\d)\.xml$",
        format: "%F",
        name: |_, day, n| format!("invoice_{n}_{day}.xml"),
        one_in: 10,
    },
];

impl Workload {
    /// No two have the same number, so that both sides must give one order.
    fn names(&self) -> Names {
        let mut rng = Rng::with_seed(5);
        let mut numbers: Vec<usize> = (0..COUNT).collect();
        rng.shuffle(&mut numbers);
        let names = numbers.into_iter().zip(etl_names(Shape::Short)).map(|(number, other)| {
            let day = FIRST_DAY.checked_add(rng.i32(0..DAYS).days()).unwrap();
            let moment = day.at(rng.i8(0..24), rng.i8(0..60), rng.i8(0..60), 0);
            let region = ["EU", "US", "APAC", "LATAM"][rng.usize(..4)];
            let name = (self.name)(region, &moment.strftime(self.format).to_string(), number);
            if rng.usize(..self.one_in) == 0 { name } else { other }
        });
        Names::new(names)
    }

    fn by_hand<'n>(&self, regex: &Regex, names: &'n Names, since: Date) -> Vec<&'n str> {
        let number_comes_first = regex.capture_names().any(|name| name.is_some());
        let (day_group, number_group) = if number_comes_first { (2, 1) } else { (1, 2) };
        let has_time = self.format.contains("%H");
        let mut slots = regex.capture_locations();
        let read = |name: &'n str| {
            regex
                .is_match(name.as_bytes())
                .then(|| regex.captures_read(&mut slots, name.as_bytes()))??;
            let group = |index| slots.get(index).map(|(start, end)| &name[start..end]);
            let moment = match has_time {
                true => DateTime::strptime(self.format, group(day_group)?).ok()?,
                false => Date::strptime(self.format, group(day_group)?).ok()?.into(),
            };
            let number: u64 = group(number_group)?.parse().ok()?;
            (moment.date() >= since).then_some((moment, number, name))
        };
        let mut files: Vec<_> = names.iter().filter_map(read).collect();
        files.sort_unstable_by_key(|&(moment, number, _)| (moment, number));
        files.into_iter().map(|(.., name)| name).collect()
    }

    /// Prints one row, for a condition that takes the last so many `days`, and returns its ratio.
    fn race(&self, names: &Names, days: i32) -> f64 {
        let since = FIRST_DAY.checked_add((DAYS - days).days()).unwrap();
        let selector = Selector::builder("in")
            .include(Pattern::template(self.template).unwrap())
            .where_value("day", Condition::at_least(since))
            .sort("{day}, {n}".parse().unwrap())
            .build()
            .unwrap();
        let lister = in_memory(&names.listing);
        let regex = RegexBuilder::new(self.regex).unicode(false).build().unwrap();
        let ours = || selector.select(&lister).unwrap();
        let theirs = || self.by_hand(&regex, names, since);
        let selection = ours();
        assert!(selection.names().eq(theirs()), "{}: the answers differ", self.template);

        let [ours, theirs] = each(names.len(), [job(ours), job(theirs)]);
        let share = 100.0 * selection.len() as f64 / names.len() as f64;
        let ratio = theirs / ours;
        println!("| `{}` | {share:.1}% | {ours:.1} | {theirs:.1} | {ratio:.1}x |", self.template);
        ratio
    }
}

pub fn run(only: &str) {
    println!("\n{COUNT} names, of which the last week or the last five years are selected\n");
    println!("| Template | Selected | fileselect, ns | `regex`, `jiff` and a sort, ns | Ratio |");
    println!("| --- | --: | --: | --: | --: |");
    let mut ratios = Vec::new();
    for workload in WORKLOADS.iter().filter(|workload| workload.template.contains(only)) {
        let names = workload.names();
        ratios.extend([7, DAYS / 2].map(|days| workload.race(&names, days)));
    }
    let worst = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    println!("\nGeometric mean {:.1}x, worst {worst:.1}x", geometric_mean(&ratios));
}
