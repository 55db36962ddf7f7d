//! The table of receipts: which version of which file is in which table.
//!
//! Beside each receipt stand the file's *key*, which is the same for all its versions, and its
//! *label*, which is what its rows have in the file column. A label is the file's path below its
//! source's folder. If another file of the table has that label already, the key is used instead,
//! so that replacing one file's rows never touches another's.

use std::path::Path;

use anyhow::{Result, bail};
use fileselect::{Identity, Receipt, SelectedFile};
use rusqlite::{Connection, OptionalExtension, params};

/// Creates the table, or adds the keys and labels to one that has only receipts.
pub fn prepare(database: &Connection) -> Result<()> {
    database.execute_batch(
        "CREATE TABLE IF NOT EXISTS fileselect_receipts (
            table_name TEXT COLLATE NOCASE, receipt TEXT, PRIMARY KEY (table_name, receipt))",
    )?;
    if database.column_exists(None, "fileselect_receipts", "label")? {
        return Ok(());
    }
    database.execute_batch(
        "ALTER TABLE fileselect_receipts ADD COLUMN source TEXT;
         ALTER TABLE fileselect_receipts ADD COLUMN file_key TEXT;
         ALTER TABLE fileselect_receipts ADD COLUMN label TEXT;
         CREATE INDEX fileselect_keys ON fileselect_receipts (table_name, file_key);
         CREATE INDEX fileselect_labels ON fileselect_receipts (table_name, label)",
    )?;
    let mut query = database.prepare("SELECT rowid, receipt FROM fileselect_receipts")?;
    let rows = query.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?;
    for (row, line) in rows.collect::<Result<Vec<(i64, String)>, _>>()? {
        let receipt: Receipt = line.parse()?;
        let name = Path::new(split_hex(receipt.path()).0).file_name().unwrap_or_default();
        database
            .prepare_cached(
                "UPDATE fileselect_receipts SET file_key = ?, label = ? WHERE rowid = ?",
            )?
            .execute(params![tidied(receipt.path()), name.to_string_lossy(), row])?;
    }
    Ok(())
}

/// Answers for a whole batch with one query.
pub fn are_stored(database: &Connection, table: &str, batch: &[Receipt]) -> Result<Vec<bool>> {
    let lines: Vec<_> = batch.iter().map(Receipt::to_string).collect();
    let mut query = database.prepare_cached(
        "SELECT EXISTS (SELECT 1 FROM fileselect_receipts WHERE table_name = ? AND receipt = value)
         FROM json_each(?) ORDER BY key",
    )?;
    let answers = query.query_map([table, &serde_json::to_string(&lines)?], |row| row.get(0))?;
    Ok(answers.collect::<Result<_, _>>()?)
}

/// How a file's rows are known in their table.
pub struct Label {
    pub text: String,
    /// An earlier version of the file has been loaded.
    pub is_in_use: bool,
}

/// Stores the file's receipt in place of its earlier ones. `None` if another run has stored it.
pub fn store(database: &Connection, table: &str, file: SelectedFile<'_>) -> Result<Option<Label>> {
    let receipt = file.receipt()?;
    if are_stored(database, table, std::slice::from_ref(&receipt))?[0] {
        return Ok(None);
    }
    let key = key_of(file, &receipt);
    // The file may have been loaded under another identity, or before its root was mapped.
    let place = file.path().map_or(key.clone(), |path| tidied(&path.to_string_lossy()));
    let label = choose_label(database, table, file, [&key, &place])?;
    // An earlier version that is put back is then new again.
    database
        .prepare_cached(
            "DELETE FROM fileselect_receipts
             WHERE table_name = ? AND label = ? AND (source IS NULL OR source = ?)",
        )?
        .execute(params![table, label.text, file.source()])?;
    database
        .prepare_cached("INSERT INTO fileselect_receipts VALUES (?, ?, ?, ?, ?)")?
        .execute(params![table, receipt.to_string(), file.source(), key, label.text])?;
    Ok(Some(label))
}

fn choose_label(
    database: &Connection,
    table: &str,
    file: SelectedFile<'_>,
    [key, place]: [&str; 2],
) -> Result<Label> {
    let find = |query: &str, text: &str| {
        let mut query = database.prepare_cached(query)?;
        let values = [table, key, place, text];
        let values = rusqlite::params_from_iter(&values[..query.parameter_count()]);
        query.query_row(values, |row| row.get::<_, String>(0)).optional()
    };
    let other_holder = |label: &str| {
        let query = "SELECT file_key FROM fileselect_receipts
                     WHERE table_name = ? AND file_key NOT IN (?, ?) AND label = ?";
        find(query, label)
    };
    let own = "SELECT label FROM fileselect_receipts WHERE table_name = ? AND file_key IN (?, ?)";
    if let Some(text) = find(own, "")? {
        if let Some(other) = other_holder(&text)? {
            bail!(
                "it has changed, but its earlier rows can't be told from those of `{other}`, as \
                 both are labelled {text:?}. If both files are still there, delete the rows with that \
                 label from the table and from fileselect_receipts, and both are loaded again"
            );
        }
        return Ok(Label { text, is_in_use: true });
    }
    let numbered = (2..).map(|number| format!("{key} ({number})"));
    for text in [file.relative_path(), key.into()].into_iter().chain(numbered) {
        if other_holder(&text)?.is_none() {
            return Ok(Label { text, is_in_use: false });
        }
    }
    unreachable!("the numbers don't end")
}

fn key_of(file: SelectedFile<'_>, receipt: &Receipt) -> String {
    if receipt.identity().contains(Identity::FOLDER | Identity::NAME) {
        return tidied(receipt.path());
    }
    let source = file.source().unwrap_or_default();
    let path = file.relative_path();
    let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    format!("{source}:{}:{folder}{}", file.part(), file.name_bytes().escape_ascii())
}

/// A receipt's path without a leading `./`.
fn tidied(path: &str) -> String {
    let (text, hex) = split_hex(path);
    let text = text.trim_start_matches("./").trim_start_matches(r".\");
    hex.map_or(text.into(), |hex| format!("{text}//{}", hex.trim_start_matches("2e2f")))
}

/// A receipt's path that isn't UTF-8 is followed by its bytes in hex.
fn split_hex(path: &str) -> (&str, Option<&str>) {
    let parts = path.rsplit_once("//").filter(|(text, hex)| {
        text.contains(char::REPLACEMENT_CHARACTER) && hex.bytes().all(|it| it.is_ascii_hexdigit())
    });
    parts.map_or((path, None), |(text, hex)| (text, Some(hex)))
}
