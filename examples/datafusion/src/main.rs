//! Runs SQL over a Parquet inventory of keys, which is the table `inventory`.
//!
//! ```sh
//! cargo run -p fileselect-datafusion -- examples/datafusion/inventory.parquet \
//!     "SELECT key FROM inventory WHERE file_matches(key, 'dir:ITEM*.csv')"
//! ```

use std::error::Error;
use std::process::ExitCode;

use datafusion::prelude::ParquetReadOptions;

async fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [inventory, query] = &arguments[..] else {
        return Err("give a Parquet file and a query of the table `inventory`".into());
    };
    // DataFusion takes a missing file for an empty table, and a path for a glob. A URL is neither.
    let path = std::fs::canonicalize(inventory).map_err(|error| format!("{inventory}: {error}"))?;
    let url = url::Url::from_file_path(path).map_err(|()| format!("{inventory} has no URL"))?;
    let session = fileselect_datafusion::session();
    let any_name = ParquetReadOptions::new().file_extension("");
    session.register_parquet("inventory", url, any_name).await?;
    Ok(session.sql(query).await?.show().await?)
}

#[tokio::main]
async fn main() -> ExitCode {
    match run().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
