//! Matching and selecting over listings of a thousand, a million and ten million names.

#![allow(missing_docs, reason = "criterion's macros make a public function")]

mod etl_names;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use etl_names::{Shape, etl_names};
use fileselect::{FileGroup, FileSelector, Listing, MemoryLister, Pattern};

const PATTERNS: [&str; 6] = [
    "dir:*.csv",
    "dir:ITEM*.csv",
    "dir:*2024*",
    "dir:*_2024??*_final_*.csv",
    "glob:*.{csv,txt}",
    r"regex:report_[A-Z]{2}_\d+_.*\.csv",
];

fn listings(criterion: &mut Criterion) {
    for shape in Shape::ALL {
        let mut group = criterion.benchmark_group(format!("{shape:?}"));
        for count in [1_000, 1_000_000, 10_000_000] {
            let listing: Listing = etl_names(shape).take(count).collect();
            group.sample_size(10).throughput(Throughput::Elements(count as u64));
            for text in PATTERNS {
                let pattern: Pattern = text.parse().unwrap();
                assert!(!pattern.matches(&listing).is_empty(), "{text} matches nothing");
                group.bench_function(BenchmarkId::new(text, count), |b| {
                    b.iter(|| pattern.matches(&listing))
                });
            }
            let lister = MemoryLister::new().folder("in", listing);
            let item = FileGroup::builder("in", "ITEM", ".csv").build().unwrap();
            group.bench_function(BenchmarkId::new("FileGroup", count), |b| {
                b.iter(|| item.select(&lister).unwrap())
            });
        }
    }
}

criterion_group!(benches, listings);
criterion_main!(benches);
