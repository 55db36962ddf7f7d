//! Filters an inventory by a pattern, one Arrow batch at a time.
//!
//! `cargo run -p fileselect-arrow -- 'dir:ITEM*.csv' < examples/arrow/inventory.txt`
//!
//! The inventory has one file name a line. Spaces around a name don't count.

use std::error::Error;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::process::ExitCode;

use arrow_array::cast::AsArray;
use arrow_array::{Array, BooleanArray, GenericStringArray, OffsetSizeTrait, StringArray};
use arrow_buffer::{BooleanBuffer, Buffer};
use encoding_rs_io::DecodeReaderBytesBuilder;
use fileselect::Pattern;

/// The kernel: no name is copied, and a null stays a null.
fn matches<O>(
    pattern: &Pattern,
    names: &GenericStringArray<O>,
) -> Result<BooleanArray, fileselect::Error>
where
    O: OffsetSizeTrait + TryInto<usize>,
{
    let bitmap = pattern.matches_column(names.value_offsets(), names.value_data())?.to_bitmap();
    Ok(BooleanArray::new(
        BooleanBuffer::new(Buffer::from_vec(bitmap), 0, names.len()),
        names.nulls().cloned(),
    ))
}

fn run() -> Result<(), Box<dyn Error>> {
    let pattern = std::env::args().nth(1).ok_or("give a pattern, and names on standard input")?;
    let pattern: Pattern = pattern.parse()?;
    let text =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(io::stdin());
    let (mut lines, mut out) = (BufReader::new(text).lines(), BufWriter::new(io::stdout().lock()));
    loop {
        let some = lines.by_ref().take(8192).collect::<Result<Vec<_>, _>>()?;
        if some.is_empty() {
            return Ok(out.flush()?);
        }
        let names: Vec<_> = some.iter().flat_map(|line| line.split('\r')).map(str::trim).collect();
        let batch = StringArray::from(names);
        let taken = arrow_select::filter::filter(&batch, &matches(&pattern, &batch)?)?;
        taken.as_string::<i32>().iter().flatten().try_for_each(|name| writeln!(out, "{name}"))?;
    }
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

#[cfg(test)]
mod tests {
    use arrow_array::LargeStringArray;

    use super::*;

    #[test]
    fn the_kernel_takes_slices_nulls_and_large_offsets() {
        let names = [Some("x.csv"), Some("a.csv"), None, Some("b.txt"), Some("é.csv")];
        let expected = BooleanArray::from(vec![Some(true), None, Some(false), Some(true)]);
        let pattern = Pattern::glob("?.csv").unwrap();
        assert_eq!(
            matches(&pattern, &StringArray::from_iter(names).slice(1, 4)).unwrap(),
            expected
        );
        assert_eq!(
            matches(&pattern, &LargeStringArray::from_iter(names).slice(1, 4)).unwrap(),
            expected
        );
    }
}
