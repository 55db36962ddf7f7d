//! Races `fileselect` against its peers on one thread, and prints Markdown tables.
//!
//! `cargo run --release -p fileselect-peers -- [SECTION [TEXT]]` runs one section, and of its
//! patterns those that hold `TEXT`. Answers are compared before anything is timed.

mod chart;
#[cfg(target_os = "linux")]
mod disk;
mod features;
mod matching;
mod names;
mod paths;
mod peers;
mod routing;
mod selecting;
mod timing;

use matching::Interface;

/// A run of all the patterns also draws the chart.
fn listing(only: &str) {
    let groups = matching::run(Interface::Listing, only);
    if only.is_empty() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/performance.svg");
        std::fs::write(path, chart::draw(&groups).unwrap()).unwrap();
    }
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let (chosen, only) = (arguments.next(), arguments.next().unwrap_or_default());
    let sections: &[(&str, &dyn Fn())] = &[
        ("listing", &|| listing(&only)),
        ("small", &|| _ = matching::run(Interface::SmallListings, &only)),
        ("single", &|| _ = matching::run(Interface::OneName, &only)),
        ("paths", &|| paths::run(&only)),
        ("selecting", &selecting::run),
        ("routing", &routing::run),
        ("features", &features::run),
        #[cfg(target_os = "linux")]
        ("disk", &disk::run),
    ];
    let names: Vec<_> = sections.iter().map(|section| section.0).collect();
    assert!(
        chosen.as_deref().is_none_or(|chosen| names.contains(&chosen)),
        "the sections are {names:?}"
    );
    for (name, run) in
        sections.iter().filter(|section| chosen.as_deref().is_none_or(|chosen| chosen == section.0))
    {
        println!("\n## {name}");
        run();
    }
}
