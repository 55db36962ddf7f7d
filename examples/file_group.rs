//! Prints the files of a File Group, one name a line.
//!
//! `cargo run --example file_group -- examples/data ITEM .csv`

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use fileselect::{FileGroup, FileSelector, FsLister};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[OsString]) -> Result<(), Box<dyn Error>> {
    let settings = arguments.iter().skip(1).map(|argument| argument.to_str());
    let settings =
        settings.collect::<Option<Vec<_>>>().ok_or("only the folder may be other than UTF-8")?;
    let (source, extension, pattern) = match settings[..] {
        [source, extension] => (source, extension, "*"),
        [source, extension, pattern] => (source, extension, pattern),
        _ => return Err("usage: file_group FOLDER SOURCE EXTENSION [PATTERN]".into()),
    };
    let group =
        FileGroup::builder(Path::new(&arguments[0]), source, extension).pattern(pattern).build()?;

    let mut out = io::BufWriter::new(io::stdout().lock());
    for file in &group.select(&FsLister::new())? {
        out.write_all(file.name_bytes())?;
        out.write_all(b"\n")?;
    }
    Ok(out.flush()?)
}
