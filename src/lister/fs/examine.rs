//! Looking up the kinds, sizes and times that a listing lacks.

use std::sync::{Mutex, PoisonError};
use std::{io, thread};

use super::facts::{Facts, is_circle, is_not_there};
use super::missing::still_listed;
use super::system::Folder;
use crate::listing::{EntryKind, Fields, Listing};
use crate::text::printable;

/// A thread pays for its start only with about this many lookups.
const LOOKUPS_FOR_A_THREAD: usize = 500;
/// A thread takes so many lookups at a time.
const LOOKUPS_AT_ONCE: usize = 64;
/// A name that is listed and then not found this often is no mere victim of a busy folder.
const TRIES: usize = 16;

enum Found {
    Entry(Facts),
    LinkTo(Facts),
    DanglingLink,
    Nothing(io::Error),
}

pub(super) fn fill_in(
    folder: &Folder,
    batch: &mut Listing,
    want: Fields,
    threads: impl Fn() -> usize,
) -> io::Result<()> {
    let mut rows = Vec::from_iter(0..batch.len());
    rows.retain(|&row| batch.entry(row).lacks(want));
    for tries_left in (0..TRIES).rev() {
        let mut not_found = Vec::new();
        for (&row, found) in rows.iter().zip(look_up_all(folder, batch, &rows, &threads)) {
            match found.map_err(|error| unexaminable(batch, row, error))? {
                Found::Entry(facts) => note(batch, row, facts),
                Found::LinkTo(facts) => {
                    batch.set_link(row);
                    note(batch, row, facts);
                }
                Found::DanglingLink => batch.set_kind(row, EntryKind::DanglingLink),
                Found::Nothing(error) => not_found.push((row, error)),
            }
        }
        folder.check_unmoved()?;
        if not_found.is_empty() {
            break;
        }
        rows.clear();
        let listed = still_listed(folder, not_found.iter().map(|(row, _)| batch.name(*row)))?;
        for ((row, error), is_listed) in not_found.into_iter().zip(listed) {
            match (is_listed, tries_left) {
                (false, _) => batch.set_kind(row, EntryKind::Vanished),
                (true, 0) => return Err(unexaminable(batch, row, io::Error::other(error))),
                (true, _) => rows.push(row),
            }
        }
    }
    Ok(())
}

fn look_up_all(
    folder: &Folder,
    batch: &Listing,
    rows: &[usize],
    threads: impl Fn() -> usize,
) -> Vec<io::Result<Found>> {
    let useful_threads = rows.len() / LOOKUPS_FOR_A_THREAD;
    let threads = if useful_threads < 2 { 1 } else { useful_threads.min(threads()) };
    if threads == 1 {
        return rows.iter().map(|&row| look_up(folder, batch.name(row))).collect();
    }
    let mut found: Vec<_> = rows.iter().map(|_| Ok(Found::DanglingLink)).collect();
    let shares = Mutex::new(rows.chunks(LOOKUPS_AT_ONCE).zip(found.chunks_mut(LOOKUPS_AT_ONCE)));
    let next_share = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        for (&row, found) in
            std::iter::from_fn(next_share).flat_map(|(rows, found)| rows.iter().zip(found))
        {
            *found = look_up(folder, batch.name(row));
        }
    };
    thread::scope(|scope| {
        // If the system has no more threads to give, fewer do the work.
        (1..threads).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
        folder.read_ahead();
        work();
    });
    found
}

fn look_up(folder: &Folder, name: &[u8]) -> io::Result<Found> {
    match folder.stat(name, false) {
        Ok(Facts { kind: EntryKind::Unknown, .. }) => match folder.stat(name, true) {
            Ok(facts) => Ok(Found::LinkTo(facts)),
            Err(error) if is_not_there(&error) || is_circle(&error) => Ok(Found::DanglingLink),
            Err(error) => Err(error),
        },
        Ok(facts) => Ok(Found::Entry(facts)),
        Err(error) if is_not_there(&error) => Ok(Found::Nothing(error)),
        Err(error) => Err(error),
    }
}

fn note(batch: &mut Listing, row: usize, facts: Facts) {
    batch.set_kind(row, facts.kind);
    batch.set_size_and_time(row, facts.size, facts.modified);
}

fn unexaminable(batch: &Listing, row: usize, cause: io::Error) -> io::Error {
    let name = printable(&batch.entry(row).name());
    // `NotFound` would say that the folder is missing.
    let kind = Some(cause.kind()).filter(|&kind| kind != io::ErrorKind::NotFound);
    io::Error::new(kind.unwrap_or(io::ErrorKind::Other), Unexaminable { name, cause })
}

#[derive(Debug, thiserror::Error)]
#[error("cannot examine `{name}`: {cause}")]
struct Unexaminable {
    name: String,
    cause: io::Error,
}
