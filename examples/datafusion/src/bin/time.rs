//! Times the functions beside DataFusion's own, over a generated Parquet inventory.
//!
//! `cargo run --release -p fileselect-datafusion --bin time -- [ROWS]`. Answers are compared first.

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use datafusion::arrow::array::{ArrayRef, RecordBatch, StringViewArray};
use datafusion::arrow::util::display::array_value_to_string;
use datafusion::parquet::arrow::ArrowWriter;
use datafusion::prelude::{ParquetReadOptions, SessionContext};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 5;
const BATCH: usize = 65_536;

/// A pattern, and the same test in DataFusion's own functions.
const FILTERS: [(&str, &[&str]); 5] = [
    ("**/*.csv", &["key LIKE '%.csv'", r"regexp_like(key, '\.csv$')"]),
    ("eu/**/*_final*", &["key LIKE 'eu/%\\_final%'", "regexp_like(key, '^eu/.*_final[^/]*$')"]),
    (
        "*/2026/0[1-3]/*/SALES_*.csv",
        &[r"regexp_like(key, '^[^/]*/2026/0[1-3]/[^/]*/SALES_[^/]*\.csv$')"],
    ),
    (
        "dir:item*.csv",
        &["key ILIKE '%/item%.csv'", r"regexp_like(key, '(?i)(^|/)item[^/]*\.csv$')"],
    ),
    ("dir:*_v1?_*", &["key ILIKE '%\\_v1_\\_%'", "regexp_like(key, '(?i)_v1[^/._]_[^/]*$')"]),
];

const OUR_SUM: &str = "sum(file_value(key, 'template:SALES_v{version:int}_*.csv', 'version'))";
const THEIR_SUM: &str =
    r"sum(try_cast(regexp_replace(key, '^.*/SALES_v(\d+)_[^/]*\.csv$', '\1') AS BIGINT))";

/// A key such as `eu/2026/03/17/SALES_v12_9f3a61c2_final.csv`. One in a hundred is null.
fn key(random: &mut fastrand::Rng) -> Option<String> {
    let mut pick = |words: &[&'static str]| words[random.usize(..words.len())];
    let region = pick(&["eu", "us", "apac", "latam"]);
    let source = pick(&["ITEM", "SALES", "ORDERS", "CUSTOMER", "stock", "Invoice"]);
    let end = pick(&[".csv", ".csv", ".parquet", ".json", "_final.csv", ".csv.gz"]);
    let (year, month, day) = (random.u16(2020..2027), random.u8(1..13), random.u8(1..29));
    let (version, id) = (random.u8(1..40), random.u32(..));
    let key = format!("{region}/{year}/{month:02}/{day:02}/{source}_v{version}_{id:08x}{end}");
    (random.u8(..100) > 0).then_some(key)
}

fn write_inventory(path: &Path, rows: usize) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut batch = |rows| {
        let keys: StringViewArray = (0..rows).map(|_| key(&mut random)).collect();
        RecordBatch::try_from_iter_with_nullable([("key", Arc::new(keys) as ArrayRef, true)])
    };
    let mut writer = ArrowWriter::try_new(File::create(path)?, batch(0)?.schema(), None)?;
    for start in (0..rows).step_by(BATCH) {
        writer.write(&batch(BATCH.min(rows - start))?)?;
    }
    writer.close()?;
    Ok(())
}

/// The one value that `query` gives.
async fn answer(session: &SessionContext, query: &str) -> Result<String> {
    let batches = session.sql(query).await?.collect().await?;
    Ok(array_value_to_string(batches[0].column(0), 0)?)
}

/// Prints the median time of each query. They take turns, and the first is ours.
async fn race(session: &SessionContext, queries: &[(&str, String)]) -> Result<()> {
    let expected = answer(session, &queries[0].1).await?;
    for (_, query) in &queries[1..] {
        assert_eq!(answer(session, query).await?, expected, "{query}");
    }
    let mut samples = vec![Vec::new(); queries.len()];
    for _ in 0..ROUNDS {
        for ((_, query), samples) in queries.iter().zip(&mut samples) {
            let start = Instant::now();
            answer(session, query).await?;
            samples.push(start.elapsed());
        }
    }
    let median = |samples: &mut Vec<_>| *samples.select_nth_unstable(ROUNDS / 2).1;
    let medians: Vec<std::time::Duration> = samples.iter_mut().map(median).collect();
    for ((label, _), time) in queries.iter().zip(&medians) {
        let ratio = time.div_duration_f64(medians[0]);
        println!("| `{label}` | {expected} | {} | {ratio:.2}x |", time.as_millis());
    }
    Ok(())
}

#[tokio::main]
async fn main() -> Result<()> {
    let rows = std::env::args().nth(1).map_or(Ok(50_000_000), |rows| rows.parse())?;
    let file = tempfile::Builder::new().suffix(".parquet").tempfile()?;
    write_inventory(file.path(), rows)?;
    let session = fileselect_datafusion::session();
    let path = file.path().to_string_lossy();
    session.register_parquet("inventory", path, ParquetReadOptions::new()).await?;

    println!("| Test | Answer | ms | Over ours |\n| --- | --: | --: | --: |");
    let count = |filter: &str| format!("SELECT count(*) FILTER (WHERE {filter}) FROM inventory");
    race(&session, &[("reading alone", count("key <> ''"))]).await?;
    for (pattern, theirs) in FILTERS {
        let mut queries = vec![(pattern, count(&format!("file_matches(key, '{pattern}')")))];
        queries.extend(theirs.iter().map(|&filter| (filter, count(filter))));
        race(&session, &queries).await?;
    }
    race(&session, &[OUR_SUM, THEIR_SUM].map(|sum| (sum, format!("SELECT {sum} FROM inventory"))))
        .await
}
