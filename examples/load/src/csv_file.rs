//! A CSV file as its header and its rows.

use std::io::{BufRead, BufReader, Cursor, Read};

use anyhow::{Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord, StringRecordsIntoIter};
use encoding_rs_io::DecodeReaderBytesBuilder;

const DELIMITERS: [u8; 4] = *b",;\t|";

pub struct CsvFile<'a> {
    /// Empty if the file is.
    pub columns: Vec<String>,
    /// The header has spaces around its names, so those around values are padding too.
    padded: bool,
    records: StringRecordsIntoIter<Box<dyn Read + 'a>>,
}

impl<'a> CsvFile<'a> {
    pub fn read(bytes: impl Read + 'a) -> Result<Self> {
        let mut text = BufReader::new(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes),
        );
        let mut start = Vec::new();
        while start.trim_ascii().is_empty() && text.read_until(b'\n', &mut start)? > 0 {}
        let records = reader(delimiter(&start)?)
            .from_reader(Box::new(Cursor::new(start).chain(text)) as Box<dyn Read>);

        let mut file =
            CsvFile { columns: Vec::new(), padded: false, records: records.into_records() };
        let header = file.next_record()?.unwrap_or_default();
        file.padded = header.iter().any(|name| name != name.trim());
        file.columns = header.iter().map(|name| name.trim().into()).collect();
        // Spreadsheets save empty columns to the right.
        while file.columns.pop_if(|column| column.is_empty()).is_some() {}
        ensure!(
            !file.columns.iter().any(String::is_empty),
            "a column of its first line has no name"
        );
        Ok(file)
    }

    fn next_record(&mut self) -> Result<Option<StringRecord>> {
        let is_blank = |record: &StringRecord| record.iter().all(|value| value.trim().is_empty());
        Ok(self.records.find(|record| !record.as_ref().is_ok_and(is_blank)).transpose()?)
    }

    /// A row with one value for each column.
    pub fn next_row(&mut self) -> Result<Option<StringRecord>> {
        let Some(mut row) = self.next_record()? else { return Ok(None) };
        let (line, columns) = (row.position().map_or(0, csv::Position::line), self.columns.len());
        if row.len() < columns || row.iter().skip(columns).any(|value| !value.is_empty()) {
            bail!(
                "line {line} has {} values, but the header names {columns}: {}",
                row.len(),
                self.columns.join(", ")
            );
        }
        row.truncate(columns);
        if self.padded {
            row.trim();
        }
        Ok(Some(row))
    }
}

fn reader(delimiter: u8) -> ReaderBuilder {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    reader
}

/// The one that cuts the header into the most columns.
fn delimiter(header: &[u8]) -> Result<u8> {
    let columns = |&delimiter: &u8| {
        let mut records = reader(delimiter).from_reader(header).into_byte_records();
        records.next().and_then(Result::ok).map_or(0, |record| record.len())
    };
    let most = DELIMITERS.iter().map(columns).max().unwrap_or(0);
    match DELIMITERS.into_iter().filter(|delimiter| columns(delimiter) == most).collect::<Vec<_>>()
        [..]
    {
        [first, second, ..] if most > 1 => {
            bail!(
                "its header could be separated by {:?} or by {:?}",
                char::from(first),
                char::from(second)
            )
        }
        ref best => Ok(best[0]),
    }
}
