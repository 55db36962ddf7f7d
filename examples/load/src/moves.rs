//! Moving files to the archive, so that a crash or a sender can come between any two steps.
//!
//! The moves are written into the database first. A marker whose files have gone is in no
//! selection, so only that record lets the next run finish the work.
//!
//! A sender can replace a file just after it was checked. So a file first goes to a hidden name in
//! the archive, where no sender reaches it, and is checked again. If it is not the version that was
//! loaded, it goes back.

use std::ffi::OsString;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use fileselect::jiff::Timestamp;
use rusqlite::{Connection, TransactionBehavior::Immediate};
use serde::{Deserialize, Serialize};

use crate::event::{Event, Report};

/// Files that leave together, and then their markers.
#[derive(Default, Serialize, Deserialize)]
pub struct Group {
    pub files: Vec<Move>,
    pub markers: Vec<Move>,
}

/// Its paths are `OsString`s, which serde can store even if they aren't UTF-8.
#[derive(Serialize, Deserialize)]
pub struct Move {
    from: OsString,
    version: Version,
    via: OsString,
    to: OsString,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Version {
    size: u64,
    modified: i128,
}

impl Version {
    /// `None` if nothing is at `path`.
    pub fn of(path: &Path) -> Result<Option<Version>> {
        let metadata = match path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            metadata => metadata.with_context(|| format!("cannot examine `{}`", path.display()))?,
        };
        let modified = Timestamp::try_from(metadata.modified()?)?.as_nanosecond();
        Ok(Some(Version { size: metadata.len(), modified }))
    }
}

pub fn prepare(database: &Connection) -> Result<()> {
    Ok(database.execute_batch("CREATE TABLE IF NOT EXISTS fileselect_moves (groups_json TEXT)")?)
}

pub fn write_down(database: &Connection, groups: &[Group]) -> Result<()> {
    if !groups.is_empty() {
        let json = serde_json::to_string(groups)?;
        database.execute("INSERT INTO fileselect_moves VALUES (?)", [json])?;
    }
    Ok(())
}

/// Makes the moves that are written down. Returns the errors of the groups that had to stay.
pub fn finish(database: &mut Connection, report: &mut Report<'_>) -> Result<Vec<Error>> {
    // The transaction keeps a second run from moving the same files.
    let transaction = database.transaction_with_behavior(Immediate)?;
    let plans: Vec<String> = transaction
        .prepare("DELETE FROM fileselect_moves RETURNING groups_json")?
        .query_map([], |row| row.get(0))?
        .collect::<Result<_, _>>()?;
    let mut errors = Vec::new();
    let mut unfinished = Vec::new();
    for plan in plans {
        for group in serde_json::from_str::<Vec<Group>>(&plan)? {
            if let Err(error) = group.make(report) {
                errors.push(error);
                // If all its files are still in the inbox, the next run plans afresh.
                if group
                    .files
                    .iter()
                    .any(|file| !Path::new(&file.from).exists() || Path::new(&file.via).exists())
                {
                    unfinished.push(group);
                }
            }
        }
    }
    write_down(&transaction, &unfinished)?;
    transaction.commit()?;
    Ok(errors)
}

impl Group {
    fn make(&self, report: &mut Report<'_>) -> Result<()> {
        let mut all_gone = true;
        for file in &self.files {
            all_gone &= file.make(true, report)?;
        }
        self.markers.iter().try_for_each(|marker| marker.make(all_gone, report).map(drop))
    }
}

impl Move {
    pub fn new(from: &Path, version: Version, to: &Path, archive: &Path) -> Move {
        let via = archive.join(format!(".moving-{:016x}", RandomState::new().hash_one(from)));
        Move { from: from.into(), version, via: via.into(), to: to.into() }
    }

    /// Takes the move up wherever it stopped. One that hasn't begun is made only if `may_begin`.
    /// Returns whether the file has left the inbox.
    fn make(&self, may_begin: bool, report: &mut Report<'_>) -> Result<bool> {
        let [from, via, to] = [&self.from, &self.via, &self.to].map(Path::new);
        let mut steps = || -> Result<bool> {
            if Version::of(via)?.is_none() {
                let found = Version::of(from)?;
                if found != Some(self.version) || !may_begin {
                    return Ok(found.is_none());
                }
                fs::create_dir_all(to.parent().expect("it is in the archive"))?;
                report(Event::Leaving(from));
                fs::rename(from, via)?;
                report(Event::Left(from));
            }
            if Version::of(via)? != Some(self.version) {
                put_back(via, from)?;
                return Ok(false);
            }
            let place = free_place(to)?;
            fs::rename(via, &place)?;
            report(Event::Archived(&place));
            Ok(true)
        };
        steps().with_context(|| format!("cannot move `{}` to `{}`", from.display(), to.display()))
    }
}

/// Unlike a rename, a link never overwrites. If a still newer version has arrived, that one counts.
fn put_back(via: &Path, from: &Path) -> Result<()> {
    match fs::hard_link(via, from) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error.into()),
        _ => Ok(fs::remove_file(via)?),
    }
}

/// `a.csv`, or if that is taken `a.csv.2`, `a.csv.3` and so on.
fn free_place(wanted: &Path) -> Result<PathBuf> {
    let mut place = wanted.to_owned();
    let mut number = 1;
    while Version::of(&place)?.is_some() {
        number += 1;
        place = wanted.into();
        place.as_mut_os_string().push(format!(".{number}"));
    }
    Ok(place)
}
