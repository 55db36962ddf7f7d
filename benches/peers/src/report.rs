//! The tables of one section, which are printed as they grow and then saved in `docs/workloads.md`.

use std::fs;

use crate::timing::geometric_mean;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/workloads.md");
const PREFACE: &str = "# Every workload

The benchmark writes this page: `cargo run --release -p fileselect-peers -- SECTION` replaces one
section. Times are in nanoseconds a name. A ratio is the peer's time over ours, so above 1x we are
ahead. [Performance](performance.md) gives the method, the machine and the summaries.
";

#[derive(Default)]
pub struct Report(String);

impl Report {
    pub fn line(&mut self, line: impl AsRef<str>) {
        println!("{}", line.as_ref());
        self.0.extend([line.as_ref(), "\n"]);
    }

    /// Starts a table of workloads.
    pub fn table(&mut self, title: &str, note: &str) {
        self.line(format!("\n### {title}\n\n{note}\n"));
        self.line("| Pattern | Matches | fileselect, ns | Fastest peer, ns | Ratio |");
        self.line("| --- | --: | --: | --- | --: |");
    }

    /// Adds a workload of which `share` of the names match, and returns its ratio.
    pub fn workload(&mut self, label: &str, share: f64, ours: f64, peer: (&str, f64)) -> f64 {
        let (peer, theirs) = peer;
        let label = label.replace('|', r"\|");
        let percent = 100.0 * share;
        let ratio = theirs / ours;
        self.line(format!(
            "| `{label}` | {percent:.1}% | {ours:.1} | {peer} {theirs:.1} | {ratio:.2}x |"
        ));
        ratio
    }

    /// Adds a table with a row for each named list of ratios.
    pub fn summary<'a>(&mut self, rows: impl IntoIterator<Item = (&'a str, Vec<f64>)>) {
        self.line("\n### Summary\n\n| Workloads | Count | Geometric mean | Worst |");
        self.line("| --- | --: | --: | --: |");
        for (name, ratios) in rows.into_iter().filter(|(_, ratios)| !ratios.is_empty()) {
            let worst = ratios.iter().copied().fold(f64::INFINITY, f64::min);
            let mean = geometric_mean(&ratios);
            self.line(format!("| {name} | {} | {mean:.2}x | {worst:.2}x |", ratios.len()));
        }
    }

    /// Replaces the section called `title`, or adds it at the end.
    pub fn save(&self, title: &str) {
        let page = fs::read_to_string(FILE).unwrap_or_default();
        let mut sections: Vec<_> = page.split("\n## ").skip(1).collect();
        let section = format!("{title}\n{}", self.0);
        match sections.iter_mut().find(|old| old.lines().next() == Some(title)) {
            Some(old) => *old = &section,
            None => sections.push(&section),
        }
        sections.insert(0, PREFACE);
        fs::write(FILE, sections.join("\n## ")).unwrap();
    }
}
