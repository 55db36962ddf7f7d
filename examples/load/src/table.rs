//! The SQLite table, and the receipts of the files that are in it.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fileselect::Receipt;
use rusqlite::{Connection, TransactionBehavior, params_from_iter};

use crate::csv_file::CsvFile;

pub struct Table {
    database: Connection,
    name: String,
    file_column: String,
}

impl Table {
    pub fn open(database: &Path, name: String, file_column: String) -> Result<Table> {
        let database = Connection::open(database)
            .with_context(|| format!("cannot open `{}`", database.display()))?;
        database.execute_batch(
            "CREATE TABLE IF NOT EXISTS fileselect_receipts (
                table_name TEXT COLLATE NOCASE, receipt TEXT, PRIMARY KEY (table_name, receipt))",
        )?;
        Ok(Table { database, name, file_column })
    }

    pub fn receipts(&self) -> Result<HashSet<String>> {
        let mut query = self
            .database
            .prepare("SELECT receipt FROM fileselect_receipts WHERE table_name = ?")?;
        Ok(query.query_map([&self.name], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// Stores a file's rows and its receipt in one transaction, and returns the number of rows.
    /// `None` if another run has loaded the file in the meantime.
    pub fn load(
        &mut self,
        file_name: &str,
        receipt: &Receipt,
        mut csv: CsvFile<'_>,
    ) -> Result<Option<u64>> {
        let transaction =
            self.database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let claim = "INSERT OR IGNORE INTO fileselect_receipts VALUES (?, ?)";
        if transaction.execute(claim, [&self.name, &receipt.to_string()])? == 0 {
            return Ok(None);
        }
        let mut rows = 0;
        if !csv.columns.is_empty() {
            let columns = [&csv.columns[..], std::slice::from_ref(&self.file_column)].concat();
            let mut insert =
                transaction.prepare(&insert_statement(&transaction, &self.name, &columns)?)?;
            while let Some(row) = csv.next_row()? {
                insert.execute(params_from_iter(row.iter().chain([file_name])))?;
                rows += 1;
            }
        }
        transaction.commit()?;
        Ok(Some(rows))
    }
}

/// Creates the table, or makes sure that it has just these columns, in whatever order and case.
fn insert_statement(database: &Connection, table: &str, columns: &[String]) -> Result<String> {
    let has = |all: &[String], one: &str| all.iter().any(|other| other.eq_ignore_ascii_case(one));
    for (index, column) in columns.iter().enumerate() {
        ensure!(!has(&columns[..index], column), "there would be two columns called {column:?}");
    }
    let quoted: Vec<_> = columns.iter().map(|column| identifier(column)).collect();
    database.execute(
        &format!(
            "CREATE TABLE IF NOT EXISTS {} ({} TEXT)",
            identifier(table),
            quoted.join(" TEXT, ")
        ),
        [],
    )?;

    let mut query = database.prepare("SELECT name FROM pragma_table_info(?)")?;
    let existing: Vec<String> =
        query.query_map([table], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let missing: Vec<_> = existing.iter().filter(|column| !has(columns, column)).collect();
    let extra: Vec<_> = columns.iter().filter(|column| !has(&existing, column)).collect();
    ensure!(
        missing.is_empty() && extra.is_empty(),
        "its columns differ from the table's: missing {missing:?}, extra {extra:?}"
    );
    Ok(format!(
        "INSERT INTO {} ({}) VALUES ({})",
        identifier(table),
        quoted.join(", "),
        vec!["?"; columns.len()].join(", ")
    ))
}

/// A name stays a name in SQL, whatever characters it has.
fn identifier(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
