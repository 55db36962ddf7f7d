//! Counts bytes on the heap. It is a program of its own, since counting would slow the races.
//!
//! `cargo run --release -p fileselect-peers --bin memory`

#[expect(dead_code, reason = "one shape is enough here")]
#[path = "../../../criterion/etl_names.rs"]
mod etl_names;

use etl_names::{Shape, etl_names};
use fileselect::{
    Batches, DirectoryLister, ErrorKind, FileGroup, FileSelector, ListRequest, Listing,
    MultiFlatFile, Selector,
};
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

    println!("\n| Source | Names streamed | Peak heap, MB |\n| --- | --: | --: |");
    let group = FileGroup::builder("in", "ITEM_DE_202401", ".csv").build().unwrap();
    let counted = Selector::builder("in").limit(5).expect_count(..=5).build().unwrap();
    let parts = MultiFlatFile::builder("in/*.csv|in/*.txt").limit(5).build().unwrap();
    let sources: [(&str, &dyn FileSelector); 3] = [
        ("A `FileGroup` that takes 1 in 23,000", &group),
        ("Every file, with `limit(5)` and `expect_count(..=5)`", &counted),
        ("Two parts that take most files, with `limit(5)`", &parts),
    ];
    for (title, source) in sources {
        for count in [1_000_000, 10_000_000] {
            HEAP.reset_peak_usage();
            match source.select(&Generated(count)) {
                Ok(selection) => assert!(!selection.is_empty()),
                Err(error) => assert!(matches!(error.kind(), ErrorKind::Count { .. })),
            }
            println!("| {title} | {count} | {:.1} |", HEAP.peak_usage() as f64 / 1e6);
        }
    }
}
