//! What the command-line examples share: printing, and ending with a one-line error.

use std::io::{self, Write};
use std::process::ExitCode;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub fn exit(outcome: Outcome) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // A reader such as `head` may have seen enough.
    if error
        .downcast_ref::<io::Error>()
        .is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe)
    {
        eprintln!("error: {error}");
    }
    ExitCode::FAILURE
}

/// Writes bytes, since a name need not be UTF-8.
pub fn print_lines(lines: impl IntoIterator<Item: AsRef<[u8]>>) -> Outcome {
    let mut out = io::BufWriter::new(io::stdout().lock());
    for line in lines {
        out.write_all(line.as_ref())?;
        out.write_all(b"\n")?;
    }
    Ok(out.flush()?)
}
