//! Loads the CSV files of a source into one SQLite table, each exactly once.
//!
//! `cargo run -p fileselect-load -- items.db item file-group examples/data ITEM .csv`

mod csv_file;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context as _, Result};
use clap::{Parser, Subcommand};
use fileselect::{Context, FileFolder, FileGroup, FileSelector, FsLister, MultiFlatFile};
use indicatif::{ProgressBar, ProgressStyle};

use crate::csv_file::CsvFile;
use crate::table::Table;

/// Loads CSV files one after another into one table. Run it again, and it loads only what is new.
#[derive(Parser)]
struct Arguments {
    database: PathBuf,
    table: String,
    /// The column that holds each row's file name
    #[arg(long, default_value = "file_name")]
    file_column: String,
    #[command(subcommand)]
    source: Source,
}

#[derive(Subcommand)]
enum Source {
    /// A biGENIUS File Group
    FileGroup {
        folder: PathBuf,
        source: String,
        extension: String,
        #[arg(default_value = "*")]
        pattern: String,
    },
    /// An SSIS MULTIFLATFILE connection
    MultiFlatFile {
        connection: String,
        /// Put a Windows drive or share onto a folder
        #[arg(long, num_args = 2, value_names = ["ROOT", "FOLDER"])]
        map_root: Vec<String>,
    },
    /// A Lobster File folder source
    FileFolder { folder: PathBuf, filter: String },
}

impl Source {
    fn selector(self) -> Result<Box<dyn FileSelector>> {
        Ok(match self {
            Source::FileGroup { folder, source, extension, pattern } => {
                Box::new(FileGroup::builder(folder, source, extension).pattern(pattern).build()?)
            }
            Source::MultiFlatFile { connection, map_root } => {
                let builder = MultiFlatFile::builder(connection);
                Box::new(
                    map_root
                        .chunks(2)
                        .fold(builder, |builder, pair| builder.map_root(&pair[0], &pair[1]))
                        .build()?,
                )
            }
            Source::FileFolder { folder, filter } => {
                Box::new(FileFolder::builder(folder).filter(filter).build()?)
            }
        })
    }
}

fn run(arguments: Arguments) -> Result<()> {
    let selector = arguments.source.selector()?;
    let mut table = Table::open(&arguments.database, arguments.table, arguments.file_column)?;
    let receipts = table.receipts()?;
    let context = Context::new().already_loaded(|receipt| receipts.contains(&receipt.to_string()));
    let selection = selector.select_with(&FsLister::new(), &context)?;

    let progress = ProgressBar::new(selection.iter().filter_map(|file| file.size()).sum());
    progress.set_style(ProgressStyle::with_template("{bar:40} {bytes}/{total_bytes} {wide_msg}")?);
    let (mut files, mut total) = (0, 0);
    for file in &selection {
        let name = file.name();
        progress.set_message(name.escape_debug().to_string());
        let mut load = || {
            let path = file.path().context("it is not on disk")?;
            let csv = CsvFile::read(progress.wrap_read(std::fs::File::open(path)?))?;
            table.load(&name, &file.receipt()?, csv)
        };
        if let Some(rows) = load().with_context(|| format!("cannot load `{}`", file.location()))? {
            progress.suspend(|| println!("{name}: {rows} rows"));
            (files, total) = (files + 1, total + rows);
        }
    }
    progress.finish_and_clear();
    println!("total: {total} rows from {files} files");
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
