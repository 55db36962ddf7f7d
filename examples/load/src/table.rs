//! Writing a file's rows into its table.
//!
//! A table has a text column for each column of its files, the file column, and a column for each
//! value that a template reads from the files' names.

use anyhow::{Result, ensure};
use fileselect::Value;
use rusqlite::types::{ToSql, Value as SqlValue};
use rusqlite::{Connection, Statement, params_from_iter};

use crate::sources::Target;

/// Deletes the rows of a file's earlier version.
pub fn delete_rows(database: &Connection, target: &Target, label: &str) -> Result<()> {
    let Target { table, file_column, .. } = target;
    let columns = columns_of(database, table)?;
    // If the earlier version was empty, there may be no table yet.
    if columns.is_empty() {
        return Ok(());
    }
    let has_column = columns.iter().any(|column| column.name.eq_ignore_ascii_case(file_column));
    ensure!(has_column, "the table has no column {file_column:?}");
    // Without an index, each changed file would cost a pass over the whole table.
    let index = identifier(&format!("fileselect_rows_of_{table}"));
    let table = identifier(table);
    let column = identifier(file_column);
    database.execute(&format!("CREATE INDEX IF NOT EXISTS {index} ON {table} ({column})"), [])?;
    database.execute(&format!("DELETE FROM {table} WHERE {column} = ?"), [label])?;
    Ok(())
}

/// Inserts the rows of one file.
pub struct Inserter<'a> {
    statement: Statement<'a>,
    /// What all the rows end in: the file's label and its values.
    tail: Vec<SqlValue>,
}

impl<'a> Inserter<'a> {
    /// Creates the table, or makes sure that it has the file's columns, in whatever order and case.
    pub fn new(
        database: &'a Connection,
        target: &Target,
        header: &[String],
        label: &str,
        values: &[(&str, Value)],
    ) -> Result<Self> {
        let mut columns: Vec<&str> = header.iter().map(String::as_str).collect();
        columns.push(&target.file_column);
        let text_columns = columns.len();
        columns.extend(values.iter().map(|(name, _)| name));
        for (index, column) in columns.iter().enumerate() {
            ensure!(
                !has(&columns[..index], column),
                "there would be two columns called {column:?}"
            );
        }
        let quoted: Vec<_> = columns.iter().map(|column| identifier(column)).collect();
        let table = identifier(&target.table);
        let definitions = quoted[..text_columns].join(" TEXT, ");
        database
            .execute(&format!("CREATE TABLE IF NOT EXISTS {table} ({definitions} TEXT)"), [])?;

        let existing = columns_of(database, &target.table)?;
        let names: Vec<&str> = existing.iter().map(|column| &*column.name).collect();
        let needed = existing.iter().filter(|column| !column.has_default).map(|it| &*it.name);
        let missing: Vec<_> = needed.filter(|column| !has(&columns, column)).collect();
        let extra: Vec<_> = columns[..text_columns].iter().filter(|it| !has(&names, it)).collect();
        ensure!(
            missing.is_empty() && extra.is_empty(),
            "its columns differ from the table's: missing {missing:?}, extra {extra:?}"
        );
        // The default lets files without this value into the table.
        for (name, _) in values.iter().filter(|(name, _)| !has(&names, name)) {
            let column = identifier(name);
            database
                .execute(&format!("ALTER TABLE {table} ADD COLUMN {column} DEFAULT NULL"), [])?;
        }

        let places = vec!["?"; columns.len()].join(", ");
        let insert = format!("INSERT INTO {table} ({}) VALUES ({places})", quoted.join(", "));
        let mut tail = vec![SqlValue::Text(label.into())];
        tail.extend(values.iter().map(|(_, value)| sql_value(value)));
        Ok(Inserter { statement: database.prepare(&insert)?, tail })
    }

    pub fn insert(&mut self, row: &csv::StringRecord) -> Result<()> {
        let row: Vec<&str> = row.iter().collect();
        let row = row.iter().map(|text| text as &dyn ToSql);
        let tail = self.tail.iter().map(|value| value as &dyn ToSql);
        self.statement.execute(params_from_iter(row.chain(tail)))?;
        Ok(())
    }
}

/// A number that SQLite can hold is an integer. The rest is text, with dates as in ISO 8601.
fn sql_value(value: &Value) -> SqlValue {
    let number = value.as_int().and_then(|number| i64::try_from(number).ok());
    number.map_or_else(|| SqlValue::Text(value.to_string()), SqlValue::Integer)
}

struct Column {
    name: String,
    has_default: bool,
}

fn columns_of(database: &Connection, table: &str) -> Result<Vec<Column>> {
    let mut query =
        database.prepare_cached("SELECT name, dflt_value NOT NULL FROM pragma_table_info(?)")?;
    let columns = query
        .query_map([table], |row| Ok(Column { name: row.get(0)?, has_default: row.get(1)? }))?;
    Ok(columns.collect::<Result<_, _>>()?)
}

fn has(columns: &[&str], column: &str) -> bool {
    columns.iter().any(|other| other.eq_ignore_ascii_case(column))
}

/// A name stays a name in SQL, whatever characters it has.
fn identifier(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
