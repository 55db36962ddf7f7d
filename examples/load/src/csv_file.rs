//! A CSV file as its header and its rows.

use std::io::{BufRead, BufReader, Cursor, Read};

use anyhow::{Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord, StringRecordsIntoIter};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::doubtful::{DoubtfulRows, doubt_about};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// Text in UTF-8, or in UTF-16 with a byte order mark, as UTF-8.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

pub struct CsvFile<'a> {
    /// Empty if the file is.
    pub columns: Vec<String>,
    /// The header has spaces around its names, so those around values are padding too.
    padded: bool,
    has_rows: bool,
    doubtful_rows: DoubtfulRows,
    records: StringRecordsIntoIter<Box<dyn Read + 'a>>,
}

impl<'a> CsvFile<'a> {
    pub fn read(bytes: impl Read + 'a, doubtful_rows: DoubtfulRows) -> Result<Self> {
        let mut text = BufReader::new(decoded(bytes));
        let mut start = Vec::new();
        while start.trim_ascii().is_empty() && text.read_until(b'\n', &mut start)? > 0 {}
        let delimiter = match *start.trim_ascii() {
            // Excel's way to name it. An empty line in its place keeps the lines' numbers.
            [b's', b'e', b'p', b'=', delimiter] => {
                start.retain(|&byte| byte == b'\n');
                delimiter
            }
            _ => delimiter(&start)?,
        };
        let records = reader(delimiter)
            .from_reader(Box::new(Cursor::new(start).chain(text)) as Box<dyn Read>);

        let mut file = CsvFile {
            columns: Vec::new(),
            padded: false,
            has_rows: false,
            doubtful_rows,
            records: records.into_records(),
        };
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

    fn next_data(&mut self) -> Result<Option<StringRecord>> {
        while let Some(row) = self.next_record()? {
            let doubt = doubt_about(&row, !std::mem::replace(&mut self.has_rows, true));
            match (doubt, self.doubtful_rows) {
                (None, _) | (_, DoubtfulRows::Load) => return Ok(Some(row)),
                (Some(_), DoubtfulRows::Skip) => {}
                (Some(doubt), DoubtfulRows::Refuse) => bail!(
                    "line {} {doubt} and not data. Set `--doubtful-rows`, or `doubtful_rows` in \
                     the source's `extra`, to `skip` or `load`",
                    line_of(&row)
                ),
            }
        }
        Ok(None)
    }

    /// How many bytes have been read, counted as UTF-8.
    pub fn position(&self) -> u64 {
        self.records.reader().position().byte()
    }

    /// A row with one value for each column.
    pub fn next_row(&mut self) -> Result<Option<StringRecord>> {
        let Some(mut row) = self.next_data()? else { return Ok(None) };
        let line = line_of(&row);
        let columns = self.columns.len();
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

fn line_of(row: &StringRecord) -> u64 {
    row.position().map_or(0, csv::Position::line)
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
