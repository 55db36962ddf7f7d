//! Seeded names like those of an ETL inbox, where one in thirty is an `ITEM*.csv`.

use fastrand::Rng;

const SOURCES: [&str; 15] = [
    "ITEM", "SALES", "CUSTOMER", "ORDERS", "report", "INVOICE", "stock", "Payment", "LEDGER",
    "export", "SUPPLIER", "Prices", "RETURNS", "audit", "SHIPMENT",
];
const REGIONS: [&str; 8] = ["DE", "FR", "US", "CH", "AT", "UK", "eu", "apac"];
const FOREIGN: [&str; 8] = ["Köln", "Zürich", "été", "España", "東京", "Москва", "ÖS", "Århus"];
const STAGES: [&str; 8] = ["", "", "", "", "_final", "_delta", "_v2", "_FULL"];
const EXTENSIONS: [&str; 10] =
    ["csv", "csv", "csv", "csv", "csv", "txt", "xml", "json", "xlsx", "parquet"];
const WORDS: [&str; 8] =
    ["daily", "Snapshot", "warehouse", "reconciled", "batch", "production", "NORTH", "online"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// About 30 bytes.
    Short,
    /// About 80 bytes.
    Long,
    /// Short, and a third aren't ASCII.
    Mixed,
}

impl Shape {
    pub const ALL: [Shape; 3] = [Shape::Short, Shape::Long, Shape::Mixed];
}

/// An endless stream of distinct names.
pub fn etl_names(shape: Shape) -> impl Iterator<Item = String> {
    let mut rng = Rng::with_seed(2024);
    (0u64..).map(move |serial| {
        let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
        let (source, stage, extension) = (pick(&SOURCES), pick(&STAGES), pick(&EXTENSIONS));
        let regions = [pick(&REGIONS), pick(&REGIONS), pick(&FOREIGN)];
        let words: String = (0..if shape == Shape::Long { 6 } else { 0 })
            .flat_map(|_| ["_", pick(&WORDS)])
            .collect();
        let region = regions[if shape == Shape::Mixed { rng.usize(..3) } else { 0 }];
        let (year, month, day) = (rng.u32(2019..2027), rng.u32(1..13), rng.u32(1..29));
        format!(
            "{source}_{region}_{year}{month:02}{day:02}{words}{stage}_{:x}.{extension}",
            scramble(serial)
        )
    })
}

/// Keeps names distinct without putting them in order.
fn scramble(serial: u64) -> u64 {
    serial & !0xF_FFFF | serial.wrapping_mul(0x9E37_79B1) & 0xF_FFFF
}
