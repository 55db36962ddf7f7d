//! Races `fileselect` against its peers on one thread, and prints Markdown tables.
//!
//! `cargo run --release -p fileselect-peers -- [SECTION [TEXT]]` runs one section, and of its
//! patterns those that hold `TEXT`. Answers are compared before anything is timed.
//! With `FILESELECT_CLOCK=cpu`, on Linux, only the thread's own time counts, which suits a busy machine.

mod chart;
#[cfg(target_os = "linux")]
mod disk;
mod features;
mod matching;
mod names;
mod paths;
mod peers;
mod repeats;
mod report;
mod routing;
mod selecting;
mod timing;
#[cfg(target_os = "linux")]
mod trees;
mod values;
mod views;
#[cfg(target_os = "linux")]
mod walkers;

use matching::Interface;

fn main() {
    let mut arguments = std::env::args().skip(1);
    let (chosen, only) = (arguments.next(), arguments.next().unwrap_or_default());
    let sections: &[(&str, &dyn Fn())] = &[
        ("listing", &|| matching::run(Interface::Listing, &only)),
        ("small", &|| matching::run(Interface::SmallListings, &only)),
        ("single", &|| matching::run(Interface::OneName, &only)),
        ("views", &|| views::run(&only)),
        ("repeats", &|| repeats::run(&only)),
        ("paths", &|| paths::run(&only)),
        ("selecting", &selecting::run),
        ("values", &|| values::run(&only)),
        ("routing", &routing::run),
        ("features", &features::run),
        #[cfg(target_os = "linux")]
        ("disk", &disk::run),
        #[cfg(target_os = "linux")]
        ("trees", &|| trees::run(&only)),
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
