//! The names that the races run on.

#[path = "../../criterion/etl_names.rs"]
mod etl;

use std::collections::HashSet;
use std::path::PathBuf;

use arrow_array::StringArray;
pub use etl::{Shape, etl_names};
use fastrand::Rng;
use fileselect::Listing;

/// The same names twice, each end to end in one buffer: for us, and for the peers.
pub struct Names {
    pub listing: Listing,
    pub column: StringArray,
}

impl Names {
    pub fn new(names: impl Iterator<Item = String>) -> Names {
        let column = StringArray::from_iter_values(names);
        Names { listing: column.iter().flatten().collect(), column }
    }

    pub fn etl(shape: Shape, count: usize) -> Names {
        Names::new(etl_names(shape).take(count))
    }

    pub fn len(&self) -> usize {
        self.listing.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.column.value(index))
    }
}

/// A second generator: what people and machines drop on a file share, from 5 to 200 bytes.
pub fn share_names() -> impl Iterator<Item = String> {
    const WORDS: [&str; 16] = [
        "Budget",
        "minutes",
        "Q3",
        "draft",
        "Invoice",
        "copy",
        "Angebot",
        "Übersicht",
        "отчет",
        "Отчет",
        "продаж",
        "résumé",
        "2023",
        "team",
        "見積書",
        "plan",
    ];
    let mut rng = Rng::with_seed(7);
    (0u32..).map(move |serial| match rng.u8(..10) {
        0 | 1 => format!("IMG_{serial:04}.{}", ["JPG", "jpg", "HEIC"][rng.usize(..3)]),
        2 | 3 => format!("part-{:05}-{:032x}-c000.snappy.parquet", rng.u32(..200), rng.u128(..)),
        4 => format!("{serial}.{}", ["log", "eml", "log.gz"][rng.usize(..3)]),
        5 => format!(
            "app-{}-{:02}-{:02}.{serial}.log",
            rng.u32(2020..2027),
            rng.u32(1..13),
            rng.u32(1..29)
        ),
        _ => {
            let most = rng.usize(2..20);
            let words: Vec<_> =
                (0..rng.usize(1..most)).map(|_| WORDS[rng.usize(..WORDS.len())]).collect();
            format!(
                "{} ({serial}).{}",
                words.join(" "),
                ["docx", "pdf", "xlsx", "PDF"][rng.usize(..4)]
            )
        }
    })
}

/// This machine's system folders and cargo registry.
pub fn system_folders() -> Vec<PathBuf> {
    let cargo = std::env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or(std::env::home_dir().map(|home| home.join(".cargo")));
    let mut folders: Vec<PathBuf> = ["/usr", "/etc", "/opt"].map(PathBuf::from).into();
    folders.extend(cargo.map(|cargo| cargo.join("registry")));
    folders
}

/// The distinct names in the system folders, in the order found.
pub fn real_names() -> impl Iterator<Item = String> {
    let mut folders = system_folders();
    let mut names = Vec::new();
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.path());
            }
            names.extend(entry.file_name().into_string());
        }
    }
    let mut seen = HashSet::new();
    names.into_iter().filter(move |name| seen.insert(name.clone()))
}
