//! One run of the job: select, load each new file in a transaction of its own, and archive.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Error, Result, anyhow};
use fileselect::{SelectedFile, Selection};
use rusqlite::{Connection, TransactionBehavior::Immediate};

use crate::archive::Archive;
use crate::csv_file::CsvFile;
use crate::event::{Event, Report};
use crate::sources::{Source, Sources};
use crate::storage::{self, Lister};
use crate::table::{self, Inserter};
use crate::{moves, receipts};

const ROWS_PER_REPORT: u64 = 1000;

pub struct Job {
    pub sources: Sources,
    /// The folder that loaded files are moved to.
    pub archive: Option<PathBuf>,
}

impl Job {
    /// Returns the errors of single sources and moves, after which the others went on.
    pub fn run(
        &self,
        database: &mut Connection,
        now: SystemTime,
        report: &mut Report<'_>,
    ) -> Result<Vec<Error>> {
        let lister = &storage::lister()?;
        prepare(database).context("cannot prepare the database")?;
        // The last run may have died while it moved files.
        let mut errors = moves::finish(database, report)?;

        let selections = self.sources.select(lister, database, now, self.archive.is_some())?;
        let archive = self.archive.as_ref().map(|folder| Archive::new(folder, &selections));
        let archive = archive.transpose()?;
        let files = selections.iter().filter_map(|(_, files)| files.as_ref().ok()).flatten();
        report(Event::Selected { bytes: files.filter_map(|file| file.size()).sum() });

        for (source, selection) in selections {
            let mut loader = Loader { database, lister, source, report };
            match selection.map_err(Error::from).and_then(|files| loader.load_all(&files)) {
                Ok(()) => {}
                Err(error) if source.name.is_empty() => errors.push(error),
                Err(error) => errors.push(error.context(format!("source {:?}", source.name))),
            }
        }

        if let Some(archive) = archive {
            // What may move is decided by what is in the inbox and in the database now.
            let selections = self.sources.select(lister, database, now, true)?;
            if selections.iter().any(|(_, selection)| selection.is_err()) {
                errors.push(anyhow!("nothing is archived until every source can be selected"));
                return Ok(errors);
            }
            moves::write_down(database, &archive.plan(&selections, lister, database)?)?;
            report(Event::MovesPlanned);
            errors.extend(moves::finish(database, report)?);
        }
        Ok(errors)
    }
}

fn prepare(database: &mut Connection) -> Result<()> {
    let transaction = database.transaction_with_behavior(Immediate)?;
    receipts::prepare(&transaction)?;
    moves::prepare(&transaction)?;
    Ok(transaction.commit()?)
}

/// Loads the files of one source.
struct Loader<'a, 'r> {
    database: &'a mut Connection,
    lister: &'a Lister,
    source: &'a Source,
    report: &'a mut Report<'r>,
}

impl Loader<'_, '_> {
    /// Stops at the first file that can't be loaded, so that the files arrive in order.
    fn load_all(&mut self, selection: &Selection) -> Result<()> {
        for file in selection {
            if !self.load(file).with_context(|| format!("cannot load `{}`", file.location()))? {
                (self.report)(Event::Changed(file));
                break;
            }
        }
        if let Some(missing) = selection.gap() {
            (self.report)(Event::Gap { source: &self.source.name, missing });
        }
        Ok(())
    }

    /// Commits the file's rows and its receipt together, in place of those of its earlier version.
    /// Returns false, and commits nothing, if the file has changed since it was selected.
    fn load(&mut self, file: SelectedFile<'_>) -> Result<bool> {
        let target = &self.source.target;
        let transaction = self.database.transaction_with_behavior(Immediate)?;
        let Some(label) = receipts::store(&transaction, &target.table, file)? else {
            return Ok(true);
        };
        if label.is_in_use {
            table::delete_rows(&transaction, target, &label.text)?;
        }
        let mut copy_rows = || -> Result<u64> {
            let bytes = storage::open(self.lister, file)?;
            (self.report)(Event::Opened(file));
            let mut csv = CsvFile::read(bytes, target.doubtful_rows)?;
            if csv.columns.is_empty() {
                return Ok(0);
            }
            // On the command line, a filter's named groups only match.
            let values = if file.source().is_some() { file.values() } else { Vec::new() };
            let mut table =
                Inserter::new(&transaction, target, &csv.columns, &label.text, &values)?;
            let mut rows = 0;
            while let Some(row) = csv.next_row()? {
                table.insert(&row)?;
                if rows % ROWS_PER_REPORT == 0 {
                    (self.report)(Event::Read { bytes: csv.position() });
                }
                rows += 1;
            }
            Ok(rows)
        };
        let rows = copy_rows();
        // This comes before the error, as a file that is being written may well end in half a row.
        if !file.is_unchanged(self.lister)? {
            return Ok(false);
        }
        let rows = rows?;
        transaction.commit()?;
        (self.report)(Event::Loaded { file, rows });
        Ok(true)
    }
}
