//! Runs one child process for each file of a Lobster File folder source.
//!
//! `cargo run --example child_process -- examples/data 'ITEM*.csv' -- wc -l '$PATH_AND_FILE'`

#[expect(dead_code, reason = "the children do the printing")]
mod common;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::Parser;
use common::Outcome;
use fileselect::{FileFolder, FileSelector, FsLister};

/// Runs a command for each file, in order, and stops at the first that fails.
#[derive(Parser)]
struct Arguments {
    folder: PathBuf,
    /// A Java glob, or regex: and a Java regex
    filter: String,
    /// The program, and arguments in which $FILENAME and $PATH_AND_FILE are filled in
    #[arg(last = true, required = true)]
    command: Vec<String>,
}

fn main() -> ExitCode {
    common::exit(run(Arguments::parse()))
}

fn run(Arguments { folder, filter, command }: Arguments) -> Outcome {
    let (program, templates) = command.split_first().ok_or("no command is given")?;
    let source = FileFolder::builder(folder).filter(filter).build()?;
    for file in &source.select(&FsLister::new())? {
        // No shell is involved: a name is one argument, whatever characters it has.
        let mut child = Command::new(program);
        for template in templates {
            let argument = source.row(file).fill(template)?;
            // A file called `-rf` must not pass for an option.
            let poses_as_option =
                argument.as_encoded_bytes().starts_with(b"-") && !template.starts_with('-');
            child.arg(if poses_as_option {
                Path::new(".").join(argument).into()
            } else {
                argument
            });
        }
        let status = child.status().map_err(|error| format!("cannot run `{program}`: {error}"))?;
        if !status.success() {
            return Err(format!("`{program}` failed on `{}`: {status}", file.location()).into());
        }
    }
    Ok(())
}
