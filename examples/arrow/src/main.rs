//! Filters an inventory by a pattern, one Arrow batch at a time.
//!
//! `cargo run -p fileselect-arrow -- 'dir:ITEM*.csv' < examples/arrow/inventory.txt`
//!
//! The inventory has one file name or path a line. Spaces around it don't count. A pattern with a
//! `/` between levels, such as `eu/**/*.csv`, is matched level by level.

use std::error::Error;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::process::ExitCode;

use arrow_array::cast::AsArray;
use arrow_array::{Array, BooleanArray, StringViewArray};
use arrow_buffer::{BooleanBuffer, Buffer};
use encoding_rs_io::DecodeReaderBytesBuilder;
use fileselect::{AnyPattern, Matches};

/// The kernel, for a column of any of Arrow's three string types. The column is read where it is,
/// and a null stays a null.
fn matches(pattern: &AnyPattern, column: &dyn Array) -> Result<BooleanArray, Box<dyn Error>> {
    let matches = if let Some(strings) = column.as_string_view_opt() {
        let views = strings.views().inner();
        match pattern {
            AnyPattern::Name(pattern) => pattern.matches_views(views, strings.data_buffers())?,
            AnyPattern::Path(pattern) => pattern.matches_views(views, strings.data_buffers())?,
        }
    } else if let Some(strings) = column.as_string_opt::<i32>() {
        by_offsets(pattern, strings.value_offsets(), strings.value_data())?
    } else if let Some(strings) = column.as_string_opt::<i64>() {
        by_offsets(pattern, strings.value_offsets(), strings.value_data())?
    } else {
        return Err(format!("a column of {} holds no names", column.data_type()).into());
    };
    let bits = BooleanBuffer::new(Buffer::from_vec(matches.to_bitmap()), 0, column.len());
    Ok(BooleanArray::new(bits, column.nulls().cloned()))
}

fn by_offsets<O>(
    pattern: &AnyPattern,
    offsets: &[O],
    bytes: &[u8],
) -> Result<Matches, fileselect::Error>
where
    O: Copy + PartialOrd + TryInto<usize>,
{
    match pattern {
        AnyPattern::Name(pattern) => pattern.matches_column(offsets, bytes),
        AnyPattern::Path(pattern) => pattern.matches_column(offsets, bytes),
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let pattern = std::env::args().nth(1).ok_or("give a pattern, and names on standard input")?;
    let pattern: AnyPattern = pattern.parse()?;
    let text =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(io::stdin());
    let (mut lines, mut out) = (BufReader::new(text).lines(), BufWriter::new(io::stdout().lock()));
    loop {
        let some = lines.by_ref().take(8192).collect::<Result<Vec<_>, _>>()?;
        if some.is_empty() {
            return Ok(out.flush()?);
        }
        let names: Vec<_> = some.iter().flat_map(|line| line.split('\r')).map(str::trim).collect();
        let batch = StringViewArray::from(names);
        let taken = arrow_select::filter::filter(&batch, &matches(&pattern, &batch)?)?;
        taken.as_string_view().iter().flatten().try_for_each(|name| writeln!(out, "{name}"))?;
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
    use arrow_array::{Int32Array, LargeStringArray, StringArray};

    use super::*;

    #[test]
    fn the_kernel_takes_slices_and_nulls_of_each_string_type() {
        let keys = [
            Some("x.csv"),
            Some("eu/a.csv"),
            None,
            Some("eu/north/b.csv"),
            Some("eu/Zürich_2027.csv"),
        ];
        let columns: [&dyn Array; 3] = [
            &StringArray::from_iter(keys),
            &LargeStringArray::from_iter(keys),
            &StringViewArray::from_iter(keys),
        ];
        for (pattern, [a, b, c]) in
            [("eu/*.csv", [true, false, true]), ("dir:*Ü*", [false, false, true])]
        {
            let expected = BooleanArray::from(vec![Some(a), None, Some(b), Some(c)]);
            for column in columns {
                let found = matches(&pattern.parse().unwrap(), &column.slice(1, 4)).unwrap();
                assert_eq!(found, expected, "{pattern} on {}", column.data_type());
            }
        }
    }

    #[test]
    fn a_column_of_numbers_is_an_error() {
        assert!(matches(&"*".parse().unwrap(), &Int32Array::from(vec![1])).is_err());
    }
}
