//! Counts bytes on the heap. It is a program of its own, since counting would slow the races.
//!
//! `cargo run --release -p fileselect-peers --bin memory`

#[expect(dead_code, reason = "one shape is enough here")]
#[path = "../../../criterion/etl_names.rs"]
mod etl_names;

use std::time::Instant;

use etl_names::{Shape, etl_names};
use fileselect::{Batches, DirectoryLister, FileGroup, FileSelector, ListRequest, Listing};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// A folder of this many names, which are made as they are listed.
struct Generated(usize);

impl DirectoryLister for Generated {
    fn list(&self, _: &ListRequest) -> std::io::Result<Batches<'_>> {
        let mut names = etl_names(Shape::Short);
        Ok(Batches::new(
            (0..self.0 / 10_000).map(move |_| Ok(names.by_ref().take(10_000).collect::<Listing>())),
        ))
    }
}

fn main() {
    let before = HEAP.current_usage();
    let listing: Listing = etl_names(Shape::Short).take(1_000_000).collect();
    let beyond_names = HEAP.current_usage()
        - before
        - listing.iter().map(|entry| entry.name_bytes().len()).sum::<usize>();
    println!(
        "A listing takes its names' bytes plus {:.1} an entry.",
        beyond_names as f64 / listing.len() as f64
    );
    drop(listing);

    println!(
        "\n| Names streamed | Selected | Peak heap, MB | ns a name, making it included |\n| --: | --: | --: | --: |"
    );
    let group = FileGroup::builder("in", "ITEM_DE_202401", ".csv").build().unwrap();
    for count in [10_000_000, 100_000_000] {
        HEAP.reset_peak_usage();
        let start = Instant::now();
        let selected = group.select(&Generated(count)).unwrap().len();
        let (peak, each) =
            (HEAP.peak_usage() as f64 / 1e6, start.elapsed().as_nanos() as f64 / count as f64);
        println!("| {count} | {selected} | {peak:.1} | {each:.0} |");
    }
}
