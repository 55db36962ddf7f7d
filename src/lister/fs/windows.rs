//! Reads a folder with `FindFirstFileExW`, which gives the short names that `read_dir` hides.

#![allow(unsafe_code, reason = "Windows calls")]

use std::ffi::OsString;
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::{Component, Path, PathBuf, Prefix};
use std::time::{Duration, UNIX_EPOCH};

use windows_sys::Win32::Foundation::{
    ERROR_FILE_NOT_FOUND, ERROR_NO_MORE_FILES, HANDLE, INVALID_HANDLE_VALUE,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_ATTRIBUTE_DIRECTORY, FILE_ATTRIBUTE_HIDDEN, FILE_ATTRIBUTE_REPARSE_POINT,
    FILE_ATTRIBUTE_SYSTEM, FIND_FIRST_EX_LARGE_FETCH, FindClose, FindExInfoStandard,
    FindExSearchNameMatch, FindFirstFileExW, FindNextFileW, WIN32_FIND_DATAW,
};

use crate::listing::{Entry, EntryKind, Listing};

const BATCH_ENTRIES: usize = 2048;
/// The bit of a reparse tag that marks a link, as opposed to, say, a deduplicated file.
const NAME_SURROGATE: u32 = 0x2000_0000;
/// From 1601, where a `FILETIME` starts, to 1970.
const EPOCH_GAP: Duration = Duration::from_secs(11_644_473_600);

/// The `\\?\` form of a path, which may be longer than 260 characters.
pub(super) fn prepare(folder: &Path) -> io::Result<PathBuf> {
    let absolute = std::path::absolute(folder)?;
    let Some(Component::Prefix(prefix)) = absolute.components().next() else { return Ok(absolute) };
    let (verbatim, replaced) = match prefix.kind() {
        Prefix::Disk(_) => (r"\\?\", 0),
        Prefix::UNC(..) => (r"\\?\UNC\", 2),
        _ => return Ok(absolute),
    };
    let units = verbatim.encode_utf16().chain(absolute.as_os_str().encode_wide().skip(replaced));
    Ok(OsString::from_wide(&units.collect::<Vec<_>>()).into())
}

pub(super) struct Reader {
    /// `None` if there is nothing to list.
    search: Option<HANDLE>,
    /// The entry that is next.
    found: Option<WIN32_FIND_DATAW>,
}

impl Reader {
    pub fn open(folder: &Path) -> io::Result<Reader> {
        let mut pattern: Vec<u16> = folder.join("*").as_os_str().encode_wide().collect();
        if pattern.contains(&0) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "the path holds a NUL"));
        }
        pattern.push(0);
        let mut found = WIN32_FIND_DATAW::default();
        // SAFETY: `pattern` ends in a NUL, and `found` is what `FindExInfoStandard` writes to.
        let search = unsafe {
            FindFirstFileExW(
                pattern.as_ptr(),
                FindExInfoStandard,
                (&raw mut found).cast(),
                FindExSearchNameMatch,
                std::ptr::null(),
                FIND_FIRST_EX_LARGE_FETCH,
            )
        };
        if search != INVALID_HANDLE_VALUE {
            return Ok(Reader { search: Some(search), found: Some(found) });
        }
        let error = io::Error::last_os_error();
        // An empty root has not even a `.` to find.
        let empty = error.raw_os_error() == Some(ERROR_FILE_NOT_FOUND as i32) && folder.is_dir();
        if empty { Ok(Reader { search: None, found: None }) } else { Err(error) }
    }

    pub fn next_batch(&mut self) -> io::Result<Option<Listing>> {
        let mut batch = Listing::new();
        while batch.len() < BATCH_ENTRIES
            && let (Some(search), Some(found)) = (self.search, &mut self.found)
        {
            if let Some(entry) = entry_of(found) {
                batch.push(entry);
            }
            // SAFETY: `search` is open until we are dropped, and `found` is ours to write to.
            if unsafe { FindNextFileW(search, found) } == 0 {
                let error = io::Error::last_os_error();
                self.found = None;
                if error.raw_os_error() != Some(ERROR_NO_MORE_FILES as i32) {
                    return Err(error);
                }
            }
        }
        Ok((!batch.is_empty()).then_some(batch))
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        if let Some(search) = self.search {
            // SAFETY: it is open, and closed only here.
            unsafe { FindClose(search) };
        }
    }
}

fn entry_of(found: &WIN32_FIND_DATAW) -> Option<Entry> {
    let name = until_nul(&found.cFileName);
    if name == "." || name == ".." {
        return None;
    }
    let has = |attributes| found.dwFileAttributes & attributes != 0;
    let entry = |kind| {
        Entry::new(name.as_encoded_bytes(), kind)
            .short_name(until_nul(&found.cAlternateFileName).as_encoded_bytes())
            .hidden(has(FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM))
    };
    if has(FILE_ATTRIBUTE_REPARSE_POINT) && found.dwReserved0 & NAME_SURROGATE != 0 {
        // The size and time here are the link's own.
        return Some(entry(EntryKind::Unknown));
    }
    let joined = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    let ticks = joined(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime);
    let since_1601 = Duration::new(ticks / 10_000_000, (ticks % 10_000_000) as u32 * 100);
    let kind = if has(FILE_ATTRIBUTE_DIRECTORY) { EntryKind::Folder } else { EntryKind::File };
    let entry = entry(kind).size(joined(found.nFileSizeHigh, found.nFileSizeLow));
    Some(match (UNIX_EPOCH - EPOCH_GAP).checked_add(since_1601) {
        Some(modified) => entry.modified(modified),
        None => entry,
    })
}

fn until_nul(units: &[u16]) -> OsString {
    OsString::from_wide(units.split(|&unit| unit == 0).next().unwrap_or(units))
}
