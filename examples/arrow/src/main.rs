//! Filters an inventory by a pattern, one Arrow batch at a time.
//!
//! `cargo run -p fileselect-arrow -- 'dir:ITEM*.csv' < examples/arrow/inventory.csv`
//!
//! The inventory is CSV with the columns `name` and `size`.

use std::error::Error;
use std::process::ExitCode;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, BooleanArray, GenericStringArray, OffsetSizeTrait};
use arrow_buffer::{BooleanBuffer, Buffer};
use arrow_schema::{DataType, Field, Schema};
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
    let pattern: Pattern = std::env::args()
        .nth(1)
        .ok_or("give a pattern, and the inventory on standard input")?
        .parse()?;
    let schema = Schema::new(vec![
        Field::new("name", DataType::Utf8, true),
        Field::new("size", DataType::UInt64, true),
    ]);
    let batches = arrow_csv::ReaderBuilder::new(Arc::new(schema))
        .with_header(true)
        .with_header_validation(true);
    let mut out = arrow_csv::Writer::new(std::io::stdout().lock());
    for batch in batches.with_batch_size(8192).build(std::io::stdin().lock())? {
        let batch = batch?;
        let wanted = matches(&pattern, batch.column(0).as_string::<i32>())?;
        out.write(&arrow_select::filter::filter_record_batch(&batch, &wanted)?)?;
    }
    Ok(())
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
    use arrow_array::{LargeStringArray, StringArray};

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
