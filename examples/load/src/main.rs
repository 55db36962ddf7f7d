//! The command line of the job, and what it prints.
//!
//! `cargo run -p fileselect-load -- items.db --config examples/load/job.toml`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use clap::{Parser, Subcommand};
use fileselect::{FileFolder, FileGroup, FileSelector, MultiFlatFile, Plan, SelectedFile};
use fileselect_load::{DoubtfulRows, Event, Job, Sources, Target};
use indicatif::{ProgressBar, ProgressStyle};
use rusqlite::Connection;

/// Loads CSV files into SQLite tables. Run it again, and it loads only what is new or changed.
#[derive(Parser)]
struct Arguments {
    database: PathBuf,
    /// The table for the one source that follows
    #[arg(required_unless_present = "config")]
    table: Option<String>,
    /// A TOML file with a set of sources, each with its table in `extra`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["table", "file_column", "doubtful_rows"])]
    config: Option<PathBuf>,
    /// Move the loaded files and their markers to this folder, on the same file system
    #[arg(long, value_name = "FOLDER")]
    archive: Option<PathBuf>,
    /// The column that holds each row's file name
    #[arg(long, default_value = "file_name")]
    file_column: String,
    /// What to do with a row that looks like a total, or like units below the header
    #[arg(long, default_value = "refuse")]
    doubtful_rows: DoubtfulRows,
    #[command(subcommand)]
    source: Option<Source>,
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
    fn plan(self) -> Result<Plan> {
        Ok(match self {
            Source::FileGroup { folder, source, extension, pattern } => {
                let builder = FileGroup::builder(folder, source, extension).pattern(pattern);
                builder.build()?.plan().clone()
            }
            Source::MultiFlatFile { connection, map_root } => {
                let mut builder = MultiFlatFile::builder(connection);
                for pair in map_root.chunks(2) {
                    builder = builder.map_root(&pair[0], &pair[1]);
                }
                builder.build()?.plan().clone()
            }
            Source::FileFolder { folder, filter } => {
                FileFolder::builder(folder).filter(filter).build()?.plan().clone()
            }
        })
    }
}

/// The progress bar, and a line for each file.
struct Printer {
    bar: ProgressBar,
    /// Where the bar stood when the current file was opened.
    start: u64,
    files: u64,
    rows: u64,
}

impl Printer {
    fn show(&mut self, event: Event<'_>) {
        match event {
            Event::Selected { bytes } => self.bar.set_length(bytes),
            Event::Opened(file) => {
                self.start = self.bar.position();
                self.bar.set_message(title(file).escape_debug().to_string());
            }
            Event::Read { bytes } => self.bar.set_position(self.start + bytes),
            Event::Loaded { file, rows } => {
                self.bar.set_position(self.start + file.size().unwrap_or(0));
                self.files += 1;
                self.rows += rows;
                self.print(format!("{}: {rows} rows", title(file)));
            }
            Event::Changed(file) => {
                self.print(format!("{}: is changing, so it waits for the next run", title(file)));
            }
            Event::Gap { source, missing } => {
                self.print(format!("{source}: waits for number {}", missing.start()));
            }
            Event::Archived(path) => self.print(format!("archived as {}", path.display())),
            Event::MovesPlanned | Event::Leaving(_) | Event::Left(_) => {}
        }
    }

    fn print(&self, line: String) {
        self.bar.suspend(|| println!("{line}"));
    }
}

fn title(file: SelectedFile<'_>) -> String {
    let path = file.relative_path();
    file.source().map_or(path.clone(), |source| format!("{source}: {path}"))
}

/// Returns the errors that left other sources to go on.
fn run(arguments: Arguments) -> Result<Vec<anyhow::Error>> {
    let Arguments { database, table, config, archive, file_column, doubtful_rows, source } =
        arguments;
    let sources = match (config, table, source) {
        (Some(config), None, None) => Sources::read(&config)?,
        (None, Some(table), Some(source)) => {
            Sources::one(source.plan()?, Target { table, file_column, doubtful_rows })
        }
        _ => bail!("give either `--config`, or a table and a source; `--help` lists the sources"),
    };
    let mut database = Connection::open(&database)
        .with_context(|| format!("cannot open `{}`", database.display()))?;
    let style = ProgressStyle::with_template("{bar:40} {bytes}/{total_bytes} {wide_msg}")?;
    let bar = ProgressBar::new(0).with_style(style);
    let mut printer = Printer { bar, start: 0, files: 0, rows: 0 };
    let job = Job { sources, archive };
    let errors = job.run(&mut database, SystemTime::now(), &mut |event| printer.show(event));
    printer.bar.finish_and_clear();
    if errors.as_ref().is_ok_and(Vec::is_empty) {
        println!("total: {} rows from {} files", printer.rows, printer.files);
    }
    errors
}

fn main() -> ExitCode {
    let errors = run(Arguments::parse()).unwrap_or_else(|error| vec![error]);
    errors.iter().for_each(|error| eprintln!("error: {error:#}"));
    if errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
